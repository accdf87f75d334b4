"""Writing results."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress

from session_analyzer.targets.cli.errors import CommandError, describe

_C1_CONTROLS = re.compile("[\x7f-\x9f]")


def write_stdout(text: str) -> None:
    """A pipe gets UTF-8 with LF on every system. A terminal gets what it can show."""
    if sys.stdout.isatty():
        sys.stdout.write(_C1_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode())


def output_path(out: str | None, default_name: str) -> str:
    if out is None:
        return default_name
    out = os.path.expanduser(out)
    return os.path.join(out, default_name) if os.path.isdir(out) or out.endswith(("/", os.sep)) else out


def write_file(path: str, text: str, inputs: Iterable[str]) -> None:
    """Atomically, readable by its owner only, and never over an input or any transcript."""
    try:
        if os.path.exists(path):
            if os.path.realpath(path).endswith(".jsonl") or any(_is_same(path, source) for source in inputs):
                raise CommandError(f"{path} is an input, and is only ever read. Name another file with -o.")
            if not os.path.isfile(path):  # such as /dev/null, which must not be replaced
                with open(path, "wb") as stream:
                    stream.write(text.encode())
                return
        _replace(os.path.realpath(path), text.encode())
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {describe(error)}. Choose another place with -o.") from error


def _is_same(path: str, source: str) -> bool:
    return os.path.exists(source) and os.path.samefile(path, source)


def _replace(path: str, content: bytes) -> None:
    import tempfile

    os.makedirs(os.path.dirname(path), exist_ok=True)
    descriptor, partial = tempfile.mkstemp(prefix=".session-analyzer-", dir=os.path.dirname(path))
    try:
        with open(descriptor, "wb") as stream:
            stream.write(content)
        os.replace(partial, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(partial)


def open_in_browser(url: str, wanted: bool | None) -> None:
    """Unless told either way, only for a person at a terminal."""
    if wanted is None:
        # Without a display, `webbrowser` would start a text browser over the summary.
        has_display = sys.platform in ("darwin", "win32") or any(
            map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
        )
        wanted = sys.stdout.isatty() and has_display
    if wanted:
        import webbrowser

        webbrowser.open(url)
