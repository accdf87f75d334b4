"""Two ways to run the command: in this process, which is quick, and as a process of its own."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from session_analyzer.targets.cli.main import main

PROGRAM = [sys.executable, "-m", "session_analyzer"]


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def run(*words):
    out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8"), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main([str(word) for word in words])
    out.flush()
    return Ran(status, out.buffer.getvalue().decode(), err.getvalue())


def output_of(*words):
    ran = run(*words)
    assert ran.status == 0, ran.err
    return ran.out


def refusal_of(*words):
    """The one line with which it fails."""
    ran = run(*words)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (1, "", 1), ran
    return ran.err
