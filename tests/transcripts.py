"""The transcript builder for tests. It lives in build/demo/writer.py, which documents it."""

import sys
from pathlib import Path

# build/ is no package: that name belongs to the packaging tool.
sys.path.append(str(Path(__file__).resolve().parent.parent / "build"))

from demo.writer import (
    Agent,
    Session,
    Thread,
    counters,
    epoch_ms,
    filler,
    iso,
    jsonl,
    task,
    thinking,
    use,
    write_files,
)

__all__ = [
    "Agent",
    "Session",
    "Thread",
    "counters",
    "epoch_ms",
    "filler",
    "iso",
    "jsonl",
    "task",
    "thinking",
    "use",
    "write_files",
]
