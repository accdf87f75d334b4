import gzip
import json

import pytest

from conformance.reports import report_of, transcripts_in
from conformance.runtimes import in_python
from tests.transcripts import render_sample, write_files


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    root = tmp_path_factory.mktemp("sample")
    write_files(root, json.loads(gzip.decompress(render_sample()["sample.json.gz"])))
    return in_python(report_of(transcripts_in(root)))


def agents_of(report, kind):
    names = {actor["id"]: actor["description"] for actor in report["actors"]}
    (finding,) = (finding for finding in report["findings"] if finding["kind"] == kind)
    return [names[actor] for actor in finding["actor_ids"]]


def test_the_sample_is_the_same_every_time_and_small_enough_to_embed():
    assert render_sample() == render_sample()
    assert len(render_sample()["sample.json.gz"]) < 150_000


def test_the_sample_is_a_whole_session_with_twenty_agents(report):
    assert report["totals"]["agents"] == 20
    assert not any(report["quality"].values())


def test_the_first_three_findings_are_the_main_patterns(report):
    assert [finding["kind"] for finding in report["findings"][:3]] == ["staggered_fanout", "context_churn", "long_pole"]


def test_only_the_reviewers_are_staggered(report):
    assert [name.split()[0] for name in agents_of(report, "staggered_fanout")] == ["Review"] * 4


def test_the_long_poles_cache_expires_while_it_waits(report):
    assert agents_of(report, "long_pole")[:1] == agents_of(report, "cache_rebuild") == ["Redeem cards at checkout"]
    assert [finding["cause"] for finding in report["findings"] if "cause" in finding] == ["expired"]


def test_the_coffee_break_is_the_only_idle_time(report):
    assert report["time"]["wall_ms"] - report["time"]["active_ms"] == 33 * 60_000


def test_there_is_a_fan_out_a_nested_agent_and_a_compaction(report):
    main = report["actors"][0]["id"]
    assert report["time"]["peak_agents"] >= 4
    assert sum(actor["parent_id"] not in (None, main) for actor in report["actors"]) == 1
    assert [marker["kind"] for marker in report["detail"]["markers"]].count("compaction") == 1
