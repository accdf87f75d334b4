import pytest

from tests.engine import findings_of
from tests.transcripts import Session

KIND = "wasted_agent"


def ending(end, tokens=200_000, background=False):
    """On Haiku 4.5 an input token costs one micro-dollar."""
    session = Session(model="claude-haiku-4-5")
    session.prompt("Go")
    agent = session.agent("Migrate", background=background)
    agent.tool("Bash", {"command": "migrate"}, input=tokens, output=0)
    end(session, agent)
    return session


def fail(main, agent):
    main.join(agent, error=True)


@pytest.mark.parametrize(("tokens", "savings"), [(100_000, [100_000]), (99_999, [])])
def test_it_takes_ten_cents(tokens, savings):
    assert [each["saving_micro_usd"] for each in findings_of(ending(fail, tokens), KIND)] == savings


@pytest.mark.parametrize(
    ("end", "background"),
    [
        (fail, True),
        (lambda main, agent: agent.interrupt(), False),
        (lambda main, agent: agent.synthetic_error(), False),
        (lambda main, agent: main.prompt(agent.notification("killed"), seconds=60), True),
    ],
)
def test_an_error_or_an_interruption_wastes_an_agent(end, background):
    assert len(findings_of(ending(end, background=background), KIND)) == 1


def finish(main, agent):
    agent.call(input=1)
    main.join(agent)


def resume(main, agent):
    agent.interrupt()
    main.join(agent, error=True)
    agent.prompt("Carry on", seconds=60)
    agent.call(input=1)


@pytest.mark.parametrize("end", [finish, resume, lambda main, agent: None])
def test_one_that_finished_was_resumed_or_still_runs_is_not_wasted(end):
    assert findings_of(ending(end), KIND) == []
