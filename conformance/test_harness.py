"""The suite itself can fail, and says where."""

import pytest

from conformance.__main__ import check_folder, main
from conformance.diff import diff
from conformance.invariants import check_invariants
from conformance.reports import FIXTURES, PRICES, report_of, stages_of, transcripts_in
from conformance.runtimes import BUNDLE, Call, ConformanceError, Node, in_python

FOLDER = FIXTURES / "2.1.200" / "nested-agents"


@pytest.fixture
def tampered(node, tmp_path):
    """Starts Node on the fresh bundle with one function wrapped: `result` is what it gave, and may be changed."""

    def start(name, change):
        patch = f"""
            const original = SessionCore.{name};
            SessionCore.{name} = (...args) => {{ let result = original(...args); {change}; return result; }};
        """
        (tmp_path / "core.js").write_bytes(BUNDLE.read_bytes() + patch.encode())
        return Node(tmp_path / "core.js")

    return start


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("build_report", "result.actors[2].tokens.input += 1", "actors[2].tokens.input: Python 2000, JavaScript 2001"),
        ("build_report", "result.totals.calls = NaN", '$.report.totals.calls: Python 5, JavaScript "<NaN>"'),
        ("build_report", "delete result.time.wall_ms", "$.report.time.wall_ms: Python 62000, JavaScript has nothing"),
        ("write_json", "result += ' '", "$.json from character"),
        ("finish_scan", "null.field", "JavaScript threw: TypeError"),
    ],
)
def test_an_injected_divergence_is_reported(tampered, name, change, message):
    with tampered(name, change) as node, pytest.raises(ConformanceError) as failure:
        node.agree(stages_of(transcripts_in(FOLDER)))
    assert message in str(failure.value)


def test_a_folder_is_checked_by_session_and_merged(tampered, capsys):
    with tampered("build_report", "result.totals.calls += 1") as node:
        assert check_folder(node, FIXTURES / "2.1.200" / "unmarked-copies") == 3 + 1
    assert capsys.readouterr().out.count("$.report.totals.calls") == 3 + 1


def test_the_command_passes_a_folder_that_conforms_and_fails_an_empty_one(node, tmp_path):
    assert main(["--no-build", str(FOLDER)]) == 0
    assert main(["--no-build", str(tmp_path)]) == 1


def test_a_missing_node_is_a_failure(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ConformanceError, match="needs Node"):
        Node()


def test_both_runtimes_refuse_a_foreign_file_by_name(node, tmp_path):
    (tmp_path / "notes.jsonl").write_text('{"name": "not a transcript"}\n')
    _, subject = node.agree(report_of([tmp_path / "notes.jsonl"]))["InputError"]
    assert "notes.jsonl" in subject


def test_a_name_that_the_bundle_lacks_is_a_failure(node):
    with pytest.raises(ConformanceError, match="JavaScript has no unknown"):
        node.evaluate(Call("unknown", PRICES))


@pytest.mark.parametrize(
    ("python", "javascript", "paths"),
    [
        ({"a": (1.0, "x")}, {"a": [1, "x"]}, []),
        ({"a": True}, {"a": 1}, ["$.a"]),
        ({"a": None}, {"b": None}, ["$.a", "$.b"]),
        ([1], [1, 2], ["$[1]"]),
        ([], {}, ["$"]),
    ],
)
def test_the_diff_names_each_path(python, javascript, paths):
    assert [difference.path for difference in diff(python, javascript)] == paths


@pytest.mark.parametrize(
    "path",
    [
        ("actors", 1, "cost_micro_usd"),
        ("time", "active_ms"),
        ("time", "bill", "other_ms"),
        ("context_bill", 0, "cost_micro_usd"),
        ("detail", "critical_path", 0, 2),
    ],
)
def test_the_invariants_notice_a_number_that_is_off_by_one(path):
    report = holder = in_python(report_of(transcripts_in(FOLDER)))
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] += 1
    with pytest.raises(AssertionError):
        check_invariants(report)
