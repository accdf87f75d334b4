from argparse import Namespace

from session_analyzer.core.report.comparison import build_comparison
from session_analyzer.core.report.saved import require_run
from session_analyzer.targets.cli.context import Context, options_of
from session_analyzer.targets.cli.results import open_sessions


def run(arguments: Namespace) -> None:
    context = Context(arguments)
    options = options_of(arguments)
    with context.library() as library:
        before = open_sessions(library, [arguments.before], context.prices.table, options)
        after = open_sessions(library, [arguments.after], context.prices.table, options)
    if before.was_saved or after.was_saved:
        context.note_saved_input()
    runs = require_run(before.result, arguments.before), require_run(after.result, arguments.after)
    context.deliver(build_comparison(*runs, options), before.inputs + after.inputs)
