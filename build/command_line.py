"""The command's parser, loaded from the sources, since the package is not installed while it is being built."""

import argparse
import sys
from types import ModuleType

from transpile import ROOT


def load_parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    """The whole parser, and each command's own."""
    package = ModuleType("session_analyzer")
    package.__path__ = [str(ROOT)]
    sys.modules.setdefault("session_analyzer", package)
    from session_analyzer.targets.cli.arguments import build_parser, command_parsers

    parser = build_parser()
    return parser, command_parsers(parser)
