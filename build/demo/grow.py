"""Large inputs for the benchmark, made of copies of the sample with fresh ids and dates."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from demo.session import sample_session

# The last four hex digits of uuids and of call, request, tool and agent ids.
_ID_ENDING = re.compile(r"(-[0-9a-f]{8}|\b(?:msg|req|toolu)_01[0-9a-f]{18}|\ba[0-9a-f]{12})[0-9a-f]{4}\b")
_DAY = re.compile(r'(?<="timestamp":")[0-9-]{10}')
_FIRST_DAY = date(2026, 4, 1)


def _copies(size_mb: int, days: int) -> Iterator[tuple[str, dict[str, str]]]:
    """Each copy's session id and files."""
    sample = sample_session()
    files = sample.files()
    count = max(1, round(size_mb * 10**6 / sum(map(len, files.values()))))
    for number in range(count):
        ending = rf"\g<1>{number:04x}"
        day = (_FIRST_DAY + timedelta(number % days)).isoformat()
        copy = {
            _ID_ENDING.sub(ending, path): _DAY.sub(day, _ID_ENDING.sub(ending, text)) for path, text in files.items()
        }
        yield _ID_ENDING.sub(ending, sample.id), copy


def _append(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as stream:
        stream.write(text.encode())


def grow_history(root: Path, size_mb: int) -> Path:
    for _, files in _copies(size_mb, 90):
        for path, text in files.items():
            _append(root / path, text)
    return root


def grow_session(root: Path, size_mb: int) -> Path:
    """One session that goes on for a day per copy."""
    own = "00000000-0000-4000-8000-000000000000"
    for session_id, files in _copies(size_mb, 10_000):
        for path, text in files.items():
            _append(root / path.replace(session_id, own), text.replace(session_id, own))
    return root
