"""Everyday steps of a coding agent, with sizes and durations that vary as real ones do."""

from random import Random

from demo.writer import CHARS_PER_TOKEN, Agent, Json, Thread, filler, task, thinking, use

TOKENS_PER_SECOND = {"opus": 50, "sonnet": 65, "haiku": 130}
MAX_BASH_MS = 1_200_000


class Worker:
    """Drives one thread. Paths are relative to the project."""

    def __init__(self, thread: Thread, dice: Random) -> None:
        self.thread = thread
        self.dice = dice

    def between(self, low: int, high: int) -> int:
        # Only `random()` is promised to give the same numbers in every Python version.
        return low + int(self.dice.random() * (high - low))

    def respond(self, *blocks: str | Json, tokens: int, thought_tokens: int = 0) -> None:
        output = tokens + thought_tokens
        seconds = self.between(1200, 3000) / 1000 + output / TOKENS_PER_SECOND[self.thread.model.split("-")[1]]
        thought = [thinking(thought_tokens * CHARS_PER_TOKEN)] if thought_tokens else []
        self.thread.call(*thought, *blocks, output=output, seconds=seconds)

    def act(self, tool_use: Json, chars: int, seconds: float, *, tokens: int = 0, error: bool = False) -> None:
        thought_tokens = self.between(150, 900) if self.dice.random() < 0.5 else 0
        self.respond(tool_use, tokens=tokens or self.between(140, 220), thought_tokens=thought_tokens)
        self.thread.result(tool_use, chars, seconds=seconds, error=error)

    def read(self, *paths: str, chars: int = 0) -> None:
        for path in paths:
            self.act(use("Read", file_path=self._absolute(path)), chars or self.between(3000, 14_000), 0.06)

    def search(self, *patterns: str) -> None:
        for pattern in patterns:
            self.act(use("Grep", pattern=pattern), self.between(400, 3500), self.between(100, 700) / 1000)

    def edit(self, *paths: str) -> None:
        for path in paths:
            tokens = self.between(400, 1500)
            change = {"old_string": filler(tokens), "new_string": filler(tokens * 2)}
            self.act(use("Edit", file_path=self._absolute(path), **change), 180, 0.1, tokens=tokens)

    def create(self, *paths: str) -> None:
        for path in paths:
            tokens = self.between(1200, 3200)
            content = filler(tokens * CHARS_PER_TOKEN)
            self.act(use("Write", file_path=self._absolute(path), content=content), 120, 0.1, tokens=tokens)

    def run(self, command: str, seconds: float, *, chars: int = 0, fails: bool = False) -> None:
        patience = {"timeout": MAX_BASH_MS} if seconds > 100 else {}
        self.act(use("Bash", command=command, **patience), chars or self.between(500, 3000), seconds, error=fails)

    def answer(self, tokens: int, *, thought_tokens: int = 0) -> None:
        self.respond(filler(tokens * CHARS_PER_TOKEN), tokens=tokens, thought_tokens=thought_tokens)

    def delegate(self, agent_type: str, model: str, *descriptions: str, background: bool = False) -> list["Worker"]:
        """Spawn agents in one message."""
        tasks = [
            task(text, agent_type, prompt=f"{text}.\n{filler(self.between(900, 1800))}", run_in_background=background)
            for text in descriptions
        ]
        self.respond(*tasks, tokens=480 * len(tasks), thought_tokens=self.between(200, 700))
        startup_tokens = self.between(11_000, 16_000)
        return [
            Worker(self.thread.spawn(one, model=model, startup_tokens=startup_tokens, seconds=0.4 * place), self.dice)
            for place, one in enumerate(tasks, 1)
        ]

    def collect(self, *workers: "Worker", thought_tokens: int = 0) -> None:
        """Let each agent write its report, and wait for them all."""
        tokens = self.between(700, 1200)
        for worker in workers:
            worker.answer(tokens, thought_tokens=thought_tokens)
        self.thread.join(*(worker.agent for worker in workers), chars=tokens * CHARS_PER_TOKEN)

    @property
    def agent(self) -> Agent:
        assert isinstance(self.thread, Agent)
        return self.thread

    def _absolute(self, path: str) -> str:
        return f"{self.thread.session.cwd}/{path}"
