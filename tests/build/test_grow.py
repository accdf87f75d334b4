from demo.grow import grow_history, grow_session
from session_analyzer import analyze
from tests.engine import report_of
from tests.transcripts import sample_session


def test_grown_copies_do_not_de_duplicate_away(tmp_path):
    one = report_of(sample_session())["totals"]
    history = list(grow_history(tmp_path / "history", 6).glob("projects/*/*.jsonl"))
    session = list(grow_session(tmp_path / "session", 6).glob("projects/*/*.jsonl"))
    assert len(history) > len(session) == 1
    for paths in (history, session):
        totals = analyze(paths)["totals"]
        assert (totals["calls"], totals["agents"]) == (len(history) * one["calls"], len(history) * one["agents"])
