from argparse import Namespace

from session_analyzer.core.report.build import build_report
from session_analyzer.targets.cli.context import Context, options_of
from session_analyzer.targets.cli.sample import sample_digests


def run(arguments: Namespace) -> None:
    context = Context(arguments)
    context.deliver(build_report(sample_digests(), context.prices.table, options_of(arguments)), [])
