import signal

import pytest

# A shell's `&` starts the tests with Ctrl+C ignored, which the commands that they interrupt would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _private_machine(tmp_path_factory, monkeypatch):
    """No test may see this machine's sessions, cache or locale."""
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path_factory.mktemp("claude")))
    monkeypatch.setenv("SESSION_ANALYZER_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
