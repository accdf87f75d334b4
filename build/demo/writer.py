"""Write transcripts in Claude Code's shape, with a fake clock and ids that are the same on every run.

    session = Session()
    session.prompt("Fix the cart")
    session.tool("Read", {"file_path": "/work/shop/cart.py"}, chars=9000)
    reviewer = session.agent("Review the cart")
    reviewer.call("Looks right.", seconds=40)
    session.join(reviewer)
    session.call("Done.", input=10, read=20_000, output=50)
    session.write(folder)

Every step moves its thread's clock by `seconds` and then writes. Keyword arguments that a step does not
know become fields of the record, and records are plain dicts in `records`, so any oddity can be written.
"""

from __future__ import annotations

import hashlib
import json
import re
import uuid
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any

Json = dict[str, Any]

CHARS_PER_TOKEN = 3
UNCACHED_TOKENS = 3
EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
MILLISECOND = timedelta(milliseconds=1)


def epoch_ms(stamp: str) -> int:
    return (datetime.fromisoformat(stamp.replace("Z", "+00:00")) - EPOCH) // MILLISECOND


def iso(at_ms: int) -> str:
    return (EPOCH + at_ms * MILLISECOND).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def filler(chars: int) -> str:
    line = "This text stands in for content that no report shows.\n"
    return (line * (chars // len(line) + 1))[:chars]


def jsonl(records: list[Json | str]) -> str:
    """A string is written as it is, which makes a damaged line."""
    return "".join((row if isinstance(row, str) else json.dumps(row, separators=(",", ":"))) + "\n" for row in records)


def write_files(root: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())


def use(tool: str, /, **arguments: Any) -> Json:
    """A tool_use block. It gets its id from the call that makes it."""
    return {"type": "tool_use", "id": "", "name": tool, "input": arguments}


def task(description: str, agent_type: str = "general-purpose", **arguments: Any) -> Json:
    """The tool_use block that spawns an agent."""
    defaults = {"description": description, "subagent_type": agent_type, "prompt": f"{description}, then report."}
    return use("Agent", **{**defaults, **arguments})


def thinking(chars: int) -> Json:
    return {"type": "thinking", "thinking": filler(chars), "signature": ""}


def counters(input: int = 0, write: int = 0, read: int = 0, output: int = 0, *, hour: bool = False) -> Json:
    """A `usage` object. With `hour`, the write goes to the one-hour cache."""
    return {
        "input_tokens": input,
        "cache_creation_input_tokens": write,
        "cache_read_input_tokens": read,
        "output_tokens": output,
        "cache_creation": {
            "ephemeral_5m_input_tokens": 0 if hour else write,
            "ephemeral_1h_input_tokens": write if hour else 0,
        },
    }


class Thread:
    """One conversation, with its own clock, context and prompt cache."""

    def __init__(self, session: Session, now_ms: int, model: str, startup_tokens: int, hour_cache: bool) -> None:
        self.session = session
        self.now_ms = now_ms
        self.model = model
        self.hour_cache = hour_cache
        self.records: list[Json | str] = []
        self.envelope: Json = {"isSidechain": False}  # fields of every later record
        self.last_uuid: str | None = None
        self.last_usage: Json = {}
        self.startup_tokens = startup_tokens
        self.context_tokens = startup_tokens
        self.cached_tokens = 0
        self._cached_until_ms = now_ms

    def wait(self, seconds: float) -> None:
        self.now_ms += round(seconds * 1000)

    def raw(self, record: Json | str) -> None:
        """Append exactly this record, or this line."""
        self.records.append(record)

    def record(self, kind: str, /, *, seconds: float = 0, **fields: Any) -> Json:
        """Append a record of any type, stamped and chained to the one before."""
        self.wait(seconds)
        record = {
            "parentUuid": self.last_uuid,
            **self.envelope,
            "cwd": self.session.cwd,
            "sessionId": self.session.id,
            "version": self.session.version,
            "type": kind,
            "uuid": str(uuid.UUID(self.session.new_id("", 32), version=4)),
            "timestamp": iso(self.now_ms),
            **fields,
        }
        self.last_uuid = record["uuid"]
        self.raw(record)
        return record

    def prompt(self, content: str | list[Json], *, seconds: float = 0, **fields: Any) -> Json:
        """A user record, typed or not."""
        self.context_tokens += len(content if isinstance(content, str) else json.dumps(content)) // CHARS_PER_TOKEN
        return self.record("user", seconds=seconds, message={"role": "user", "content": content}, **fields)

    def call(
        self,
        *blocks: str | Json,
        seconds: float = 2,
        input: int | None = None,
        write: int | None = None,
        read: int | None = None,
        output: int = 100,
        finished: bool = True,
        usage: Json | None = None,
        message: Json | None = None,
        **fields: Any,
    ) -> list[Json]:
        """One response, written as one line for each block; only the last has the final output count.

        Give any of `input`, `write` and `read`, and the others are 0. Give none, and they follow from the
        context and the cache. `usage` and `message` add to those objects, or override their fields.
        """
        if input is None and write is None and read is None:
            read = self.cached_tokens if self.now_ms <= self._cached_until_ms else 0
            input, write = UNCACHED_TOKENS, max(0, self.context_tokens - read - UNCACHED_TOKENS)
        input, write, read = input or 0, write or 0, read or 0
        self.last_usage = {**counters(input, write, read, output, hour=self.hour_cache), **(usage or {})}
        self.context_tokens, self.cached_tokens = input + write + read + output, write + read
        self._cached_until_ms = self.now_ms + (3_600_000 if self.hour_cache else 300_000)

        content = [{"type": "text", "text": block} if isinstance(block, str) else block for block in blocks or ["OK."]]
        uses = [block for block in content if block["type"] == "tool_use"]
        for block in uses:
            block["id"] = block["id"] or self.session.new_id("toolu_01", 22)
        message_id = self.session.new_id("msg_01", 22)
        fields = {"requestId": self.session.new_id("req_01", 22), **fields}
        start_ms, lines = self.now_ms, []
        for number, block in enumerate(content, 1):
            is_last = number == len(content)
            self.now_ms = start_ms + round(seconds * 1000 * number / len(content))
            body = {
                "id": message_id,
                "role": "assistant",
                "model": self.model,
                "content": [block],
                "stop_reason": ("tool_use" if uses else "end_turn") if is_last and finished else None,
                "usage": {**self.last_usage, **({} if is_last else {"output_tokens": min(output, 1)})},
                **(message or {}),
            }
            lines.append(self.record("assistant", message=body, **fields))
        return lines

    def result(
        self,
        tool_use: Json,
        content: str | int | list[Json] = 30,
        *,
        seconds: float = 1,
        error: bool = False,
        **fields: Any,
    ) -> Json:
        """The result of a tool use. A number stands for that many characters."""
        body = filler(content) if isinstance(content, int) else content
        block = {"type": "tool_result", "tool_use_id": tool_use["id"], "content": body, "is_error": error}
        return self.prompt([block], seconds=seconds, **fields)

    def tool(
        self, name: str, arguments: Json, *, chars: int = 30, runs: float = 1, error: bool = False, **call: Any
    ) -> Json:
        """A call that uses one tool, and the result `runs` seconds later. Other arguments go to `call`."""
        tool_use = use(name, **arguments)
        self.call(tool_use, **call)
        self.result(tool_use, chars, seconds=runs, error=error)
        return tool_use

    def spawn(self, tool_use: Json, *, model: str = "", startup_tokens: int = 10_000, seconds: float = 0) -> Agent:
        """Start the agent of a `task` block that was called, `seconds` from now."""
        agent = Agent(self, tool_use, model or self.model, startup_tokens)
        agent.prompt(tool_use["input"]["prompt"], seconds=seconds)
        if tool_use["input"].get("run_in_background"):
            launched = {"status": "async_launched", "agentId": agent.id, "prompt": tool_use["input"]["prompt"]}
            self.result(tool_use, "The agent is running.", seconds=0, toolUseResult=launched)
        return agent

    def agent(
        self,
        description: str,
        agent_type: str = "general-purpose",
        *,
        model: str = "",
        background: bool = False,
        **call: Any,
    ) -> Agent:
        """A call that spawns one agent. Other arguments go to `call`."""
        tool_use = task(description, agent_type, **({"run_in_background": True} if background else {}))
        self.call(tool_use, **call)
        return self.spawn(tool_use, model=model)

    def fan_out(self, *tasks: Json, model: str = "", **call: Any) -> list[Agent]:
        """A call that spawns several agents at once. Other arguments go to `call`."""
        self.call(*tasks, **call)
        return [self.spawn(tool_use, model=model) for tool_use in tasks]

    def join(self, *agents: Agent, chars: int = 30, error: bool = False) -> None:
        """Wait for each agent, and receive its result or, from the background, its notification."""
        for agent in sorted(agents, key=lambda agent: agent.now_ms):
            self.now_ms = max(self.now_ms, agent.now_ms)
            if agent.tool_use["input"].get("run_in_background"):
                self.prompt(agent.notification("failed" if error else "completed", chars))
            elif error:
                self.result(agent.tool_use, chars, seconds=0, error=True, toolUseResult="Error: the agent failed")
            else:
                self.result(agent.tool_use, chars, seconds=0, toolUseResult=agent.outcome())

    def compact(self, *, summary_tokens: int = 2000, seconds: float = 30) -> None:
        about = {"trigger": "auto", "preTokens": self.context_tokens}
        chain = {"parentUuid": None, "logicalParentUuid": self.last_uuid}
        self.record("system", seconds=seconds, subtype="compact_boundary", compactMetadata=about, **chain)
        self.context_tokens = self.startup_tokens
        self.cached_tokens = min(self.cached_tokens, self.startup_tokens)
        self.prompt(filler(summary_tokens * CHARS_PER_TOKEN), isCompactSummary=True)

    def api_error(self, *, seconds: float = 1) -> Json:
        """A failed attempt that Claude Code retries."""
        return self.record("system", seconds=seconds, subtype="api_error", level="error", error={"status": 529})

    def synthetic_error(self, text: str = "API Error: 529 Overloaded", *, seconds: float = 1) -> Json:
        """The message that Claude Code writes itself when it gives up."""
        body = {
            "id": self.session.new_id("", 32),
            "role": "assistant",
            "model": "<synthetic>",
            "content": [{"type": "text", "text": text}],
            "stop_reason": "stop_sequence",
            "usage": counters(),
        }
        return self.record("assistant", seconds=seconds, message=body, isApiErrorMessage=True)

    def interrupt(self, *, seconds: float = 1) -> Json:
        return self.prompt([{"type": "text", "text": "[Request interrupted by user]"}], seconds=seconds)


class Agent(Thread):
    """A sub-agent. Change `path` to move its file, or set `path` or `meta` to None to leave that file out."""

    def __init__(
        self, parent: Thread, tool_use: Json, model: str, startup_tokens: int = 10_000, agent_id: str = ""
    ) -> None:
        session = parent.session
        super().__init__(session, parent.now_ms, model, startup_tokens, False)
        self.id = agent_id or session.new_id("a", 16)
        self.tool_use = tool_use
        self.envelope = {"isSidechain": True, "agentId": self.id}
        self.path: str | None = f"{session.folder}/{session.id}/subagents/agent-{self.id}.jsonl"
        self.meta: Json | None = None
        if session.version.startswith("1."):
            self.path, self.records, self.envelope = None, session.records, {"isSidechain": True}
        elif session.version.startswith("2.0."):
            self.path = f"{session.folder}/agent-{self.id}.jsonl"
        elif tool_use:
            self.meta = {
                "agentType": tool_use["input"].get("subagent_type", ""),
                "description": tool_use["input"].get("description", ""),
                "toolUseId": tool_use["id"],
                **({"parentAgentId": parent.id} if isinstance(parent, Agent) else {}),
            }
        session.agents.append(self)

    def outcome(self) -> Json:
        """The `toolUseResult` of a completed agent, whose usage is that of its last call alone."""
        named = {"agentId": self.id} if "agentId" in self.envelope else {}
        used = {"usage": self.last_usage} if self.last_usage else {}
        return {"status": "completed", **named, "totalTokens": self.context_tokens, **used}

    def notification(self, status: str = "completed", chars: int = 30) -> str:
        tags = {"task-id": self.id, "tool-use-id": self.tool_use["id"], "status": status, "result": filler(chars)}
        body = "".join(f"<{tag}>{text}</{tag}>\n" for tag, text in tags.items())
        return f"<task-notification>\n{body}</task-notification>"


class Session(Thread):
    """A main thread and its agents. Ids follow from `name`; `version` chooses where agents are written."""

    def __init__(
        self,
        name: str = "session",
        *,
        start: str = "2026-06-01T09:00:00Z",
        cwd: str = "/work/shop",
        version: str = "2.1.200",
        model: str = "claude-sonnet-4-6",
        startup_tokens: int = 20_000,
        hour_cache: bool = False,
    ) -> None:
        super().__init__(self, epoch_ms(start), model, startup_tokens, hour_cache)
        self.name, self.cwd, self.version = name, cwd, version
        self.agents: list[Agent] = []
        self._id_count = 0
        self.id = str(uuid.UUID(self.new_id("", 32), version=4))
        self.folder = "projects/" + re.sub("[^A-Za-z0-9]", "-", cwd)

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.id}.jsonl"

    def new_id(self, prefix: str, digits: int) -> str:
        self._id_count += 1
        return prefix + hashlib.sha256(f"{self.name} {self._id_count}".encode()).hexdigest()[:digits]

    def title(self, text: str) -> None:
        self.raw({"type": "ai-title", "aiTitle": text, "sessionId": self.id})

    def sidechain(self, agent_id: str = "", *, model: str = "") -> Agent:
        """An empty thread that no call spawned, such as a warm-up or a workflow's agent."""
        return Agent(self, {}, model or self.model, agent_id=agent_id)

    def files(self) -> dict[str, str]:
        """Text by path, relative to a Claude Code folder: `projects/<project>/<id>.jsonl` and so on."""
        files = {self.path: jsonl(self.records)}
        for agent in self.agents:
            if agent.path:
                files[agent.path] = jsonl(agent.records)
            if agent.path and agent.meta is not None:
                files[agent.path.removesuffix(".jsonl") + ".meta.json"] = json.dumps(agent.meta)
        return files

    def write(self, root: Path) -> Path:
        """Write under `root`, which then serves as `--root`. Returns the main file."""
        write_files(root, self.files())
        return root / self.path
