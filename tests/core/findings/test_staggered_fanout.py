import pytest

from tests.engine import findings_of
from tests.transcripts import Session, task

KIND = "staggered_fanout"


def one_by_one(seconds, *, types=None, between=None, work=None):
    """Each agent runs for its seconds, and the next starts at once."""
    session = Session()
    session.prompt("Review it")
    for index, length in enumerate(seconds):
        if between and index == 2:
            between(session)
        agent = session.agent(f"Review {index}", types[index] if types else "reviewer", seconds=0)
        if work:
            work(agent, index)
        agent.call(seconds=length)
        session.join(agent)
    return session


def test_the_saving_is_the_whole_stretch_minus_the_longest_agent():
    [finding] = findings_of(one_by_one([100, 300, 200]), KIND)
    assert (finding["saving_ms"], finding["count"], finding["duration_ms"]) == (300_000, 3, 300_000)
    assert finding["what_if_end_ms"] == finding["start_ms"] + 300_000
    assert [each["line"] for each in finding["evidence"]] == [2, 4, 6]


@pytest.mark.parametrize(("seconds", "raised"), [([300, 300], 0), ([30, 30, 30], 1), ([30, 30, 29.999], 0)])
def test_it_takes_three_agents_and_a_minute(seconds, raised):
    assert len(findings_of(one_by_one(seconds), KIND)) == raised


def test_agents_of_different_types_are_a_pipeline():
    assert findings_of(one_by_one([99, 99, 99], types=["reviewer", "Plan", "reviewer"]), KIND) == []


@pytest.mark.parametrize(
    ("between", "raised"),
    [
        (lambda main: main.prompt("Now the next"), 0),
        (lambda main: main.tool("Edit", {"file_path": "/a"}), 0),
        (lambda main: main.tool("Read", {"file_path": "/a"}), 1),
    ],
)
def test_a_typed_prompt_or_an_edit_by_the_parent_breaks_the_chain(between, raised):
    assert len(findings_of(one_by_one([99, 99, 99], between=between), KIND)) == raised


@pytest.mark.parametrize(("last_reads", "raised"), [("/a", 0), ("/b", 1)])
def test_an_agent_that_touches_an_earlier_ones_edit_depends_on_it(last_reads, raised):
    def work(agent, index):
        agent.tool(["Write", "Grep", "Read"][index], {"file_path": ["/a", "/c", last_reads][index]})

    assert len(findings_of(one_by_one([99, 99, 99], work=work), KIND)) == raised


def test_rounds_that_follow_each_other_are_no_stagger():
    session = Session()
    session.prompt("Review it")
    for number in range(3):
        agents = session.fan_out(task(f"A{number}"), task(f"B{number}"))
        for agent in agents:
            agent.call(seconds=200)
        session.join(*agents)
    assert findings_of(session, KIND) == []


def test_retries_of_a_failed_agent_could_not_have_run_together():
    session = Session()
    session.prompt("Review it")
    for attempt in range(3):
        agent = session.agent("Review")
        agent.call(seconds=99)
        session.join(agent, error=attempt < 2)
    assert findings_of(session, KIND) == []


def test_agents_without_transcripts_are_not_assumed_independent():
    session = one_by_one([99, 99, 99])
    for agent in session.agents:
        agent.path = None
    assert findings_of(session, KIND) == []


def test_agents_that_cannot_edit_need_no_transcripts():
    session = one_by_one([99, 99, 99], types=["Explore"] * 3)
    for agent in session.agents:
        agent.path = None
    assert len(findings_of(session, KIND)) == 1


def test_searching_an_edited_file_touches_it():
    def work(agent, index):
        agent.tool(*(("Grep", {"pattern": "x", "path": "/a"}) if index else ("Write", {"file_path": "/a"})))

    assert findings_of(one_by_one([99, 99, 99], work=work), KIND) == []


def test_resuming_one_later_changes_nothing():
    session = one_by_one([100, 300, 200])
    session.agents[0].prompt("Again", seconds=9000)
    session.agents[0].call()
    assert [finding["saving_ms"] for finding in findings_of(session, KIND)] == [300_000]
