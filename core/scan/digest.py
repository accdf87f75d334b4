"""A digest: what one file says, as plain data, without message bodies. Later stages never change one.

A time of 0 means that no stamp was logged.
"""

from typing import Literal, TypeAlias, TypedDict

from session_analyzer.core.scan.paths import Place


class Usage(TypedDict):
    input: int
    cache_write: int
    cache_write_1h: int  # the part of `cache_write` that lives for an hour
    cache_read: int
    output: int


class Iteration(TypedDict):
    model: str
    usage: Usage


class Snapshot(TypedDict):
    """One statement of a call's usage. A call is logged several times, and one snapshot wins whole."""

    model: str
    usage: Usage
    rank: int  # the highest wins
    context: Usage  # of the last iteration, where the counters are a sum of several
    added: list[Iteration]  # billed beside the counters
    fast: bool
    in_us: bool
    batch: bool
    searches: int


class Spawn(TypedDict):
    agent_type: str
    description: str
    prompt_key: str
    teammate: str
    team: str
    resumes: str  # an agent id


class ToolUse(TypedDict):
    id: str
    tool: str
    label: str  # short, for people
    target: str  # equal for uses that ask the same thing
    path: str
    timeout_ms: int
    at_ms: int
    line: int
    spawn: Spawn | None


class Response(TypedDict):
    kind: Literal["call"]
    id: str
    at_ms: int  # its first line
    start_ms: int
    end_ms: int
    file: str
    line: int
    copied_from: str
    snapshot: Snapshot
    stopped: bool
    chars: int  # written on lines without a stop reason
    miss_reason: str
    uses: list[ToolUse]


class Outcome(TypedDict):
    """What a spawning tool reported."""

    status: str
    agent_id: str
    teammate_id: str  # name@team
    workflow: str
    last_call: Snapshot | None


class Result(TypedDict):
    kind: Literal["result"]
    id: str  # of its tool use
    at_ms: int
    file: str
    line: int
    chars: int
    has_document: bool
    error: bool
    interrupted: bool
    searches: int
    outcome: Outcome | None


class Note(TypedDict):
    """Anything else that entered a thread or happened to it.

    `prompt` and `command` were typed, or are an agent's task; `message` came from another agent; `injected` is
    Claude Code's own text; `retry` is a failed attempt at a call and `error` a call given up.
    """

    kind: Literal[
        "prompt", "command", "message", "injected", "interrupt", "compaction", "microcompaction", "retry", "error"
    ]
    id: str
    at_ms: int
    file: str
    line: int
    chars: int
    has_document: bool
    text: str  # the first line, of prompts and commands only


Entry: TypeAlias = Response | Result | Note


class Thread(TypedDict):
    """One actor's records in one file."""

    source: Literal["main", "agent", "progress"]
    agent_id: str
    spawn_id: str  # progress records name the tool use that they belong to
    continues: bool  # its first record follows one that is not in this file
    has_user_record: bool
    first_prompt_key: str
    is_warmup: bool
    is_teammate: bool
    latest_ms: int  # among its user and assistant records
    entries: list[Entry]
    uuids: list[str]  # of every record, "" where it has none
    stamps_ms: list[int]  # parallel to `uuids`


class Notice(TypedDict):
    """A background task ended."""

    task_id: str
    spawn_id: str
    status: str
    at_ms: int


class Meta(TypedDict):
    agent_type: str
    description: str
    teammate: str
    spawn_id: str
    parent_agent_id: str


class Summary(TypedDict):
    text: str
    leaf_uuid: str


class Digest(TypedDict):
    path: str
    place: Place
    session_id: str
    logged_session_id: str  # the last that a record named
    lines: int  # that are not blank
    skipped_lines: int
    recognised: bool
    cwd: str
    teammate_id: str  # name@team, if this top-level file is a teammate's
    custom_title: str
    ai_title: str
    summaries: list[Summary]
    logged_cost_micro_usd: int | None
    first_ms: int
    last_ms: int
    threads: list[Thread]
    notices: list[Notice]
    spawns: list[ToolUse]  # these two are among the threads' entries too
    outcomes: list[Result]
    meta: Meta | None
