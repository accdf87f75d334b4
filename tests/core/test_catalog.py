import pytest

from session_analyzer.core.assemble.catalog import paths_to_glimpse, pick_transcripts
from session_analyzer.core.scan.paths import role_of


@pytest.mark.parametrize(
    ("path", "role"),
    [
        ("p/s.jsonl", "top"),
        ("p/agent-1.jsonl", "loose_agent"),
        ("p/s/subagents/agent-1.jsonl", "agent"),
        ("p/s/subagents/workflows/w/agent-1.jsonl", "agent"),
        ("p/s/subagents/agent-1.meta.json", "meta"),
        ("p/s/subagents/workflows/w/journal.jsonl", ""),
        ("p/._s.jsonl", ""),
        ("p/sessions-index.json", ""),
        ("/home/me/subagents/.claude/projects/p/s.jsonl", "top"),
    ],
)
def test_a_path_gives_its_files_role(path, role):
    assert role_of(path) == role


def test_of_a_whole_claude_folder_only_transcripts_are_opened():
    wanted = [".claude/projects/p/s.jsonl", ".claude/projects/p/s/subagents/agent-1.jsonl"]
    others = [".claude/history.jsonl", ".claude/.credentials.json", ".claude/projects/p/s/tool-results/out.jsonl"]
    assert pick_transcripts([*others, *wanted]) == wanted


def test_agents_are_glimpsed_only_to_name_a_session_whose_main_file_is_gone():
    paths = ["p/a.jsonl", "p/a/subagents/agent-1.jsonl", "p/b/subagents/agent-2.jsonl", "p/b/subagents/agent-3.jsonl"]
    assert paths_to_glimpse(paths) == ["p/a.jsonl", "p/b/subagents/agent-2.jsonl"]
