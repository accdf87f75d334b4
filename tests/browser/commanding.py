"""Overviews and comparisons, made by the command line."""

import json

from session_analyzer.targets.cli.main import main

HOSTILE = "</script><img src=x onerror=alert(1)>"


def result_of(folder, *arguments):
    out = folder / "result.json"
    options = ["--root", folder, "--no-cache", "--format", "json", "-o", out]
    assert main([str(each) for each in (*arguments, *options)]) == 0
    return json.loads(out.read_bytes())


def spend(session, dollars):
    """One prompt and one call. A million tokens of input cost $1 on claude-haiku-4-5."""
    session.prompt("Spend")
    session.call(input=dollars * 1_000_000, output=0, seconds=60)
    return session
