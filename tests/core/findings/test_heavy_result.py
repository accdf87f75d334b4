import pytest

from tests.engine import findings_of
from tests.transcripts import Session

KIND = "heavy_result"


def carried_once(tokens, output=0):
    """On Haiku 4.5 an input token costs one micro-dollar, and an output token five."""
    session = Session(model="claude-haiku-4-5")
    session.prompt("Show the log")
    session.tool("Bash", {"command": "cat big.log"}, chars=tokens, input=100, output=0)
    session.call(input=100 + tokens, output=output)
    return session


def test_it_names_the_result_and_its_line():
    [finding] = findings_of(carried_once(300_000), KIND)
    assert (finding["saving_micro_usd"], finding["tokens"], finding["count"]) == (300_000, 300_000, 1)
    assert (finding["label"], finding["evidence"][0]["line"]) == ("cat big.log", 3)


@pytest.mark.parametrize(("tokens", "raised"), [(250_000, 1), (249_999, 0)])
def test_it_takes_a_quarter_of_a_dollar(tokens, raised):
    assert len(findings_of(carried_once(tokens), KIND)) == raised


@pytest.mark.parametrize(("output", "raised"), [(949_960, 1), (949_961, 0)])
def test_it_takes_a_twentieth_of_the_session(output, raised):
    assert len(findings_of(carried_once(250_000, output), KIND)) == raised
