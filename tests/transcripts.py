"""The transcript builder and the sample session, for tests. build/demo/writer.py documents the builder."""

import sys
from pathlib import Path

# build/ is no package: that name belongs to the packaging tool.
sys.path.append(str(Path(__file__).resolve().parent.parent / "build"))

from demo.session import render_sample, sample_session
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
    "render_sample",
    "sample_session",
    "task",
    "thinking",
    "use",
    "write_files",
]
