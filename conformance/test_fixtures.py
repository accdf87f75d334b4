"""What is checked on every folder under fixtures/."""

import shutil

import pytest

from conformance.invariants import check_invariants
from conformance.reports import FIXTURES, fixture_names, report_of, stages_of, transcripts_in
from conformance.runtimes import Call, in_python
from conformance.snapshots import render, snapshot_path

pytestmark = pytest.mark.parametrize("fixture", fixture_names())


def written_json(paths):
    return in_python(Call("write_json", report_of(paths)))


def test_both_runtimes_give_the_same_bytes(node, fixture):
    assert node.agree(stages_of(transcripts_in(FIXTURES / fixture)))["report"]["sessions"]


def test_the_report_matches_its_snapshot(fixture):
    text = render(in_python(report_of(transcripts_in(FIXTURES / fixture))))
    assert text == snapshot_path(fixture).read_text(encoding="utf-8"), "if meant: python -m conformance.snapshots"


def test_the_invariants_hold(fixture):
    check_invariants(in_python(report_of(transcripts_in(FIXTURES / fixture))))


def test_file_order_changes_nothing(fixture):
    paths = transcripts_in(FIXTURES / fixture)
    assert written_json(reversed(paths)) == written_json(paths)


def test_a_file_given_twice_changes_nothing(fixture):
    paths = transcripts_in(FIXTURES / fixture)
    assert written_json(paths + paths) == written_json(paths)


def test_a_backup_of_the_folder_changes_no_total(fixture, tmp_path):
    shutil.copytree(FIXTURES / fixture, tmp_path / "backup")
    paths = transcripts_in(FIXTURES / fixture)
    alone, doubled = (in_python(report_of(given)) for given in (paths, paths + transcripts_in(tmp_path)))
    for part in ("sessions", "totals", "time", "actors", "calls"):
        assert doubled[part] == alone[part]
