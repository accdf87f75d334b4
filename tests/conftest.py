import pytest


@pytest.fixture(autouse=True)
def _private_machine(tmp_path_factory, monkeypatch):
    """No test may see this machine's sessions, cache or locale."""
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path_factory.mktemp("claude")))
    monkeypatch.setenv("SESSION_ANALYZER_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
