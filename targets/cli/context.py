"""What the commands share: the options, the library, and how a result leaves the program."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial

from session_analyzer.core.export.formats import file_name, summarise, write_as
from session_analyzer.core.export.wording import printable, say, word
from session_analyzer.core.report.build import DEFAULT_IDLE_MINUTES, Options
from session_analyzer.core.report.schema import Result
from session_analyzer.targets.cli import terminal
from session_analyzer.targets.cli.browser import open_file, wants_browser
from session_analyzer.targets.cli.files import find_roots
from session_analyzer.targets.cli.language import load_messages, match_language
from session_analyzer.targets.cli.layout import summary_lines
from session_analyzer.targets.cli.library import Library
from session_analyzer.targets.cli.output import output_path, write_file, write_stdout
from session_analyzer.targets.cli.prices import PriceList, read_prices
from session_analyzer.targets.cli.reader import Reader
from session_analyzer.targets.cli.resources import read_generated
from session_analyzer.targets.cli.results import redacted

TERMINAL_FINDINGS = 3


def options_of(arguments: Namespace) -> Options:
    return {
        "idle_minutes": arguments.idle_minutes or DEFAULT_IDLE_MINUTES,
        "zone": arguments.tz or "",
        "language": arguments.lang or "",
        "sample": arguments.command == "demo",
    }


class Context:
    def __init__(self, arguments: Namespace) -> None:
        self.arguments = arguments
        self.messages = load_messages(arguments.lang)

    @cached_property
    def prices(self) -> PriceList:
        return read_prices(self.arguments.prices)

    def text(self, key: str, **values: object) -> str:
        return say(self.messages, key, [(name, str(value)) for name, value in values.items()])

    @contextmanager
    def library(self) -> Iterator[Library]:
        roots = find_roots(self.arguments.root)
        progress = partial(terminal.progress, word(self.messages, "terminal.reading"))
        with Reader(use_cache=not self.arguments.no_cache, parallel=True, progress=progress) as reader:
            try:
                yield Library(roots, reader)
            finally:
                for path, reason in reader.problems.items():
                    terminal.warn(self.text("terminal.unreadable", path=path, reason=reason))

    def note_saved_input(self) -> None:
        if self.arguments.prices or self.arguments.idle_minutes:
            terminal.warn(self.text("terminal.fixed_options"))

    def deliver(self, result: Result, inputs: list[str]) -> None:
        arguments = self.arguments
        if arguments.redact:
            result = redacted(result)
        is_page = arguments.format == "html"
        shell = read_generated("report.html").decode() if is_page else ""
        # Like every format, Markdown must not depend on this machine's locale.
        language = match_language(result["detail"]["display"]["language"]) or "en"
        text = write_as(result, arguments.format, shell, load_messages(language))
        if arguments.out == "-" or (arguments.out is None and not is_page):
            write_stdout(text)
            if result["kind"] != "comparison" and result["quality"]["skipped_lines"]:
                terminal.warn(self.text("text.note.skipped", count=result["quality"]["skipped_lines"]))
            return
        path = output_path(arguments.out, file_name(result, arguments.format), inputs)
        write_file(path, text, [*inputs, *filter(None, [arguments.prices])])
        summary = summarise(result, self.messages, printable, TERMINAL_FINDINGS)
        terminal.show(
            [*summary_lines(summary, terminal.width()), ("", ""), (self.text("terminal.written", path=path), "bold")]
        )
        if is_page and wants_browser(arguments.open):
            open_file(path)
