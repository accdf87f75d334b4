import pytest

from tests.engine import findings_of
from tests.transcripts import Session

KIND = "repeated_read"
FILE = {"file_path": "/work/shop/cart.py"}


def reads(count=3, tokens=50_000, between=None, last=FILE, last_chars=0):
    """On Haiku 4.5 an input token costs one micro-dollar. The last read is carried once, the one before it twice."""
    session = Session(model="claude-haiku-4-5")
    session.prompt("Look")
    for number in range(count):
        is_last = number == count - 1
        if is_last and between:
            between(session)
        chars = (last_chars if is_last else 0) or tokens
        session.tool("Read", last if is_last else FILE, chars=chars, input=100 + number * tokens, output=0)
    session.call(input=100 + count * tokens, output=0)
    return session


def test_the_saving_is_the_bill_of_all_reads_but_the_first():
    [finding] = findings_of(reads(), KIND)
    assert (finding["saving_micro_usd"], finding["count"], finding["label"]) == (150_000, 3, "cart.py")


@pytest.mark.parametrize(("count", "tokens", "raised"), [(2, 200_000, 0), (3, 33_334, 1), (3, 33_333, 0)])
def test_it_takes_three_reads_and_ten_cents(count, tokens, raised):
    assert len(findings_of(reads(count, tokens), KIND)) == raised


def edit_by_an_agent(main):
    agent = main.agent("Fix it", input=100_100, output=0)
    agent.tool("Write", FILE, input=0)
    main.join(agent)


@pytest.mark.parametrize(
    ("between", "raised"),
    [
        (lambda main: main.tool("Edit", FILE, input=100_100, output=0), 0),
        (lambda main: main.tool("Edit", {"file_path": "/other.py"}, input=100_100, output=0), 1),
        (edit_by_an_agent, 0),
        (lambda main: main.record("system", subtype="microcompact_boundary"), 0),
    ],
)
def test_a_change_or_a_compaction_makes_another_read_necessary(between, raised):
    assert len(findings_of(reads(between=between), KIND)) == raised


def test_another_range_is_another_read():
    assert findings_of(reads(last={**FILE, "offset": 200}), KIND) == []


def test_a_result_of_another_size_shows_that_a_command_changed_the_file():
    assert findings_of(reads(last_chars=50_100), KIND) == []
