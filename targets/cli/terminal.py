"""Printing for people. A terminal gets colour and progress from rich; a pipe gets the same plain text."""

import sys
import time
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import ModuleType
from typing import TextIO

from session_analyzer.core.export.summary import Grid, Summary
from session_analyzer.core.export.wording import printable
from session_analyzer.targets.cli.reading import Advance

Line = tuple[str, str]  # text and its rich style

_PROGRESS_AFTER_SECONDS = 0.4
_MAX_CELL_COLUMNS = 56


def _rich(stream: TextIO) -> ModuleType | None:
    if not stream.isatty():
        return None
    try:
        import rich.console
        import rich.progress
    except ImportError:
        return None
    return rich


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def show(lines: list[Line]) -> None:
    rich = _rich(sys.stdout)
    console = rich and rich.console.Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    for text, style in lines:
        if console:
            console.print(printable(text), style=style or None)
        else:
            print(printable(text))


def _columns(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF") for char in text)


def _shortened(text: str) -> str:
    if _columns(text) <= _MAX_CELL_COLUMNS:
        return text
    while _columns(text) >= _MAX_CELL_COLUMNS:
        text = text[:-1]
    return text + "…"


def grid_lines(grid: Grid) -> list[Line]:
    """The last column is never cut: it holds a title or a command to copy."""
    rows = [[*map(_shortened, row[:-1]), row[-1]] for row in [grid["header"], *grid["rows"]] if row]
    widths = [max(map(_columns, column)) for column in zip(*rows, strict=True)]
    lines: list[Line] = []
    for row in rows:
        cells = []
        for cell, width, side in zip(row, widths, grid["align"], strict=True):
            padding = " " * (width - _columns(cell))
            cells.append(padding + cell if side == "r" else cell + padding)
        lines.append(("  " + "  ".join(cells).rstrip(), "bold" if grid["header"] and not lines else ""))
    return lines


def summary_lines(summary: Summary) -> list[Line]:
    lines = [(summary["title"], "bold")]
    if summary["subtitle"]:
        lines.append((summary["subtitle"], "dim"))
    for grid in summary["grids"]:
        lines += [("", ""), *grid_lines(grid)]
    if summary["findings_heading"]:
        lines += [("", ""), ("  " + summary["findings_heading"], "bold" if summary["findings"] else "")]
        rows = [[advice["size"], advice["sentence"]] for advice in summary["findings"]]
        lines += (
            [(text, "yellow") for text, _ in grid_lines({"header": [], "rows": rows, "align": "ll"})] if rows else []
        )
    if summary["notes"]:
        lines += [("", ""), *(("  " + note, "dim") for note in summary["notes"])]
    return lines


@contextmanager
def progress(label: str, total_bytes: int) -> Iterator[Advance]:
    """Appears on standard error once the work has proved to be long."""
    started = time.monotonic()
    done_bytes = 0
    draw: Advance | None = None

    with ExitStack() as stack:

        def advance(more_bytes: int) -> None:
            nonlocal done_bytes, draw
            done_bytes += more_bytes
            if draw is None and time.monotonic() - started >= _PROGRESS_AFTER_SECONDS:
                draw = stack.enter_context(_bar(label, total_bytes))
            if draw is not None:
                draw(min(done_bytes, total_bytes))

        yield advance


@contextmanager
def _bar(label: str, total_bytes: int) -> Iterator[Advance]:
    if rich := _rich(sys.stderr):
        columns = (label, rich.progress.BarColumn(), rich.progress.DownloadColumn())
        with rich.progress.Progress(*columns, console=rich.console.Console(stderr=True), transient=True) as bar:
            task = bar.add_task(label, total=total_bytes)
            yield lambda done_bytes: bar.update(task, completed=done_bytes)
    elif sys.stderr.isatty():
        try:
            yield lambda done_bytes: print(
                f"\r{label} {done_bytes // 10**6}/{total_bytes // 10**6} MB", end="", file=sys.stderr, flush=True
            )
        finally:
            print(file=sys.stderr)
    else:
        yield lambda done_bytes: None
