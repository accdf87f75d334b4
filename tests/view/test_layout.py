"""Runs the JavaScript tests in this folder, which cover the view's arithmetic and need no browser."""

import subprocess
from pathlib import Path

import pytest

FILES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_the_javascript_tests_pass(path):
    run = subprocess.run(["node", "--test", path], capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stdout + run.stderr
