"""How a result leaves the program: to standard output, or to a file with a summary in the terminal."""

from session_analyzer.core.export.formats import file_name, summarise, write_as
from session_analyzer.core.export.wording import printable
from session_analyzer.core.report.schema import Result
from session_analyzer.targets.cli import terminal
from session_analyzer.targets.cli.browser import open_file, wants_browser
from session_analyzer.targets.cli.context import Context
from session_analyzer.targets.cli.language import load_messages, match_language
from session_analyzer.targets.cli.layout import summary_lines
from session_analyzer.targets.cli.output import output_path, write_file, write_stdout
from session_analyzer.targets.cli.resources import read_generated
from session_analyzer.targets.cli.results import redacted

TERMINAL_FINDINGS = 3


def deliver(context: Context, result: Result, inputs: list[str]) -> None:
    arguments = context.arguments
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
            terminal.warn(context.text("text.note.skipped", count=result["quality"]["skipped_lines"]))
        return
    path = output_path(arguments.out, file_name(result, arguments.format), inputs)
    write_file(path, text, [*inputs, *filter(None, [arguments.prices])])
    summary = summarise(result, context.messages, printable, TERMINAL_FINDINGS)
    terminal.show(
        [*summary_lines(summary, terminal.width()), ("", ""), (context.text("terminal.written", path=path), "bold")]
    )
    if is_page and wants_browser(arguments.open):
        open_file(path)
