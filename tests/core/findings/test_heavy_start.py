import pytest

from tests.engine import findings_of
from tests.transcripts import Session

KIND = "heavy_start"


def started_with(tokens, calls, before=None):
    """On Haiku 4.5 an input token costs one micro-dollar."""
    session = Session(model="claude-haiku-4-5")
    if before:
        before(session)
    session.prompt("Hello")
    for _ in range(calls):
        session.call(input=tokens, output=0)
    return session


def test_the_saving_is_the_start_ups_bill():
    [finding] = findings_of(started_with(120_000, 10), KIND)
    assert (finding["saving_micro_usd"], finding["tokens"], finding["count"]) == (1_200_000, 120_000, 10)


@pytest.mark.parametrize(("tokens", "calls", "raised"), [(100_000, 10, 1), (99_999, 20, 0), (111_111, 9, 0)])
def test_it_takes_a_hundred_thousand_tokens_and_a_dollar(tokens, calls, raised):
    assert len(findings_of(started_with(tokens, calls), KIND)) == raised


@pytest.mark.parametrize(
    "before",
    [
        lambda main: main.record("system", subtype="turn_duration", parentUuid="in-a-file-that-is-gone"),
        lambda main: main.compact(),
    ],
)
def test_a_continued_conversation_is_large_because_of_its_history(before):
    assert findings_of(started_with(120_000, 10, before), KIND) == []


def test_an_agents_start_is_not_the_sessions():
    session = Session(model="claude-haiku-4-5")
    session.prompt("Hello")
    agent = session.agent("Read it all", input=10)
    agent.call(input=2_000_000)
    assert findings_of(session, KIND) == []
