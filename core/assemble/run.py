"""Digests to a run."""

from session_analyzer.core.assemble.agents import settle_agent
from session_analyzer.core.assemble.copies import claim_entries
from session_analyzer.core.assemble.drafts import Draft, draft_actors
from session_analyzer.core.assemble.families import Family, distinct_transcripts, group_families
from session_analyzer.core.assemble.history import write_histories
from session_analyzer.core.assemble.links import Roster, find_agent, link_agents
from session_analyzer.core.assemble.model import Actor, Run, Session, tools_of
from session_analyzer.core.assemble.names import first_cwd, project_name, title_of
from session_analyzer.core.errors import InputError
from session_analyzer.core.runtime import Table, new_table, sort_by
from session_analyzer.core.scan.digest import Digest, Meta
from session_analyzer.core.scan.scanner import require_transcript


def assemble(digests: list[Digest]) -> Run:
    transcripts = distinct_transcripts(digests)
    readable = [digest for digest in transcripts if digest["recognised"]]
    if len(readable) == 0:
        if len(transcripts) > 0:
            require_transcript(transcripts[0])
        raise InputError("no_transcripts", "")
    families = sort_by(group_families(readable), lambda family: family["session_id"])
    metas: Table[Meta] = new_table()
    for digest in digests:
        if digest["meta"] is not None:
            metas.put(digest["path"], digest["meta"])

    drafts = [draft for index, family in enumerate(families) for draft in draft_actors(family, index, metas)]
    write_histories(drafts, claim_entries(drafts), [_first_stamp_ms(family) for family in families])
    drafts = [draft for draft in drafts if not _is_only_a_copy(draft)]
    roster = link_agents(drafts, [notice for digest in readable for notice in digest["notices"]])
    for draft in drafts:
        if draft["actor"]["kind"] != "main":
            settle_agent(draft)

    sessions = _describe_sessions(families, drafts)
    actors = _in_tree_order(drafts, roster, sessions)
    calls = sort_by([call for actor in actors for call in actor["calls"]], lambda call: call["end_ms"])
    tools = sort_by([tool for actor in actors for tool in tools_of(actor)], lambda tool: tool["start_ms"])
    for index, call in enumerate(calls):
        call["index"] = index
    for index, tool in enumerate(tools):
        tool["index"] = index
    return {
        "sessions": sort_by(sessions, lambda session: session["main"]),
        "actors": actors,
        "calls": calls,
        "tools": tools,
        "skipped_lines": sum([digest["skipped_lines"] for digest in transcripts]),
    }


def _first_stamp_ms(family: Family) -> int:
    for group in [family["own"], family["others"]]:
        stamps_ms = [digest["first_ms"] for digest in group if digest["first_ms"] > 0]
        if len(stamps_ms) > 0:
            return min(stamps_ms)
    return 0


def _is_only_a_copy(draft: Draft) -> bool:
    actor = draft["actor"]
    if actor["kind"] == "main" or len(actor["calls"]) > 0:
        return False
    return not actor["has_transcript"] or len(actor["after"]) == 0


def _describe_sessions(families: list[Family], drafts: list[Draft]) -> list[Session]:
    stamps_ms: list[list[int]] = [[] for _ in families]
    for draft in drafts:
        actor = draft["actor"]
        if actor["on_clock"] and actor["first_ms"] > 0:
            stamps_ms[actor["session"]].append(actor["first_ms"])
            stamps_ms[actor["session"]].append(actor["last_ms"])
    sessions: list[Session] = []
    for index, family in enumerate(families):
        known_ms = stamps_ms[index] if len(stamps_ms[index]) > 0 else [_first_stamp_ms(family)]
        logged: int | None = None
        for digest in sort_by(family["own"], lambda file: file["last_ms"]):
            if digest["logged_cost_micro_usd"] is not None:
                logged = digest["logged_cost_micro_usd"]
        sessions.append(
            {
                "id": family["session_id"],
                "title": title_of(family),
                "project": project_name(first_cwd(family)),
                "start_ms": min(known_ms),
                "end_ms": max(known_ms),
                "main": 0,
                "logged_cost_micro_usd": logged,
            }
        )
    return sessions


def _start_ms(actor: Actor) -> int:
    if not actor["has_transcript"] and actor["spawn"] is not None:
        return actor["spawn"]["start_ms"]
    return actor["first_ms"]


def _parents(drafts: list[Draft], roster: Roster) -> list[int]:
    """By index into `drafts`. An agent that cannot be linked, or closes a cycle, hangs under its main thread."""
    mains: Table[int] = new_table()
    for index, draft in enumerate(drafts):
        _number(draft["actor"], index)
        if draft["actor"]["kind"] == "main":
            mains.put(f"{draft['actor']['session']}", index)
    homes: list[int] = []
    parents: list[int] = []
    for draft in drafts:
        actor = draft["actor"]
        home = mains.find(f"{actor['session']}")
        homes.append(0 if home is None else home)
        named = find_agent(roster, draft, draft["meta"]["parent_agent_id"])
        if actor["spawn"] is not None:
            parents.append(actor["spawn"]["actor"])
        elif named is not None:
            parents.append(named["actor"]["index"])
        else:
            parents.append(-1 if actor["kind"] == "main" else homes[actor["index"]])
    walks = [-1 for _ in drafts]
    for start in range(len(drafts)):
        at = start
        while at >= 0 and walks[at] < 0:
            walks[at] = start
            at = parents[at]
        if at >= 0 and walks[at] == start:
            parents[at] = homes[at]
    return parents


def _number(actor: Actor, index: int) -> None:
    actor["index"] = index
    for call in actor["calls"]:
        call["actor"] = index
        for tool in call["tools"]:
            tool["actor"] = index


def _in_tree_order(drafts: list[Draft], roster: Roster, sessions: list[Session]) -> list[Actor]:
    parents = _parents(drafts, roster)
    children: list[list[Actor]] = [[] for _ in drafts]
    waiting: list[Actor] = []
    for index, draft in enumerate(drafts):
        siblings = waiting if parents[index] < 0 else children[parents[index]]
        siblings.append(draft["actor"])
    waiting = _backwards(sort_by(waiting, lambda main: sessions[main["session"]]["start_ms"]))
    ranks = [0 for _ in sessions]
    for position, main in enumerate(waiting):
        ranks[main["session"]] = len(waiting) - 1 - position
    ordered: list[Actor] = []
    taken: Table[bool] = new_table()
    while len(waiting) > 0:
        actor = waiting.pop()
        own = sort_by(children[actor["index"]], lambda child: (_start_ms(child), child["id"]))
        _number(actor, len(ordered))
        if actor["kind"] == "main":
            sessions[actor["session"]]["main"] = actor["index"]
        actor["session"] = ranks[actor["session"]]
        if taken.has(actor["id"]):
            actor["id"] += f"~{actor['index']}"
        taken.put(actor["id"], True)
        ordered.append(actor)
        for child in _backwards(own):
            child["parent"] = actor["index"]
            waiting.append(child)
    return ordered


def _backwards(actors: list[Actor]) -> list[Actor]:
    return [actors[len(actors) - 1 - index] for index in range(len(actors))]
