import pytest

from tests.transcripts import Session


@pytest.fixture
def session():
    """Its calls have 1, 10 and 100 input tokens, so a total shows which were read."""
    session = Session()
    session.title("Fix the cart")
    session.prompt("Go")
    agent = session.agent("Look", input=1)
    agent.call(input=10)
    session.join(agent)
    session.call(input=100)
    return session


@pytest.fixture
def transcript(session, tmp_path):
    return session.write(tmp_path / "claude")


@pytest.fixture
def folder(tmp_path):
    """An empty one, for output."""
    (tmp_path / "out").mkdir()
    return tmp_path / "out"
