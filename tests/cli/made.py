"""Small sessions for the command's tests."""

from tests.transcripts import Session


def small(name="a", *, tokens=100, agents=0, **options):
    session = Session(name, **options)
    session.prompt(f"Task {name}")
    session.call(input=tokens, output=0)
    for number in range(agents):
        agent = session.agent(f"Part {number}", input=0, output=0)
        agent.call(input=1, output=0)
        session.join(agent)
    return session


def with_teammate(name="lead", day="2026-06-01"):
    lead = Session(name, start=f"{day}T09:00:00Z")
    lead.prompt("Lead")
    lead.call(input=1, output=0)
    for _ in range(2):  # so that the spawn is at neither end of the file
        lead.tool("Read", {"file_path": "/a"}, chars=90_000, input=0, output=0)
        if len(lead.records) < 5:
            lead.tool("Agent", {"name": "rev", "team_name": "shop", "prompt": "Review"}, input=0, output=0)
    mate = Session(f"{name}'s mate", start=f"{day}T09:00:08Z")
    mate.envelope.update(agentName="rev", teamName="shop")
    mate.prompt("<teammate-message>Review</teammate-message>")
    mate.call(input=20, output=0)
    return lead, mate
