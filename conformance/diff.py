"""Compare two JSON values field by field."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

MISSING = object()
SHOWN_CHARS = 160


@dataclass(frozen=True)
class Difference:
    path: str
    python: object
    javascript: object

    def __str__(self) -> str:
        python, javascript, place = self.python, self.javascript, self.path
        if isinstance(python, str) and isinstance(javascript, str) and max(len(python), len(javascript)) > SHOWN_CHARS:
            parting = next(at for at, (left, right) in enumerate(zip_longest(python, javascript)) if left != right)
            start = max(0, parting - SHOWN_CHARS // 2)
            python, javascript, place = python[start:], javascript[start:], f"{place} from character {start}"
        return f"{place}: Python {_show(python)}, JavaScript {_show(javascript)}"


def _show(value: object) -> str:
    text = "has nothing" if value is MISSING else json.dumps(value, default=repr)
    return text if len(text) <= SHOWN_CHARS else text[:SHOWN_CHARS] + "..."


def diff(python: object, javascript: object, path: str = "$") -> Iterator[Difference]:
    """1 equals 1.0, which JavaScript cannot tell apart, but not True."""
    if isinstance(python, dict) and isinstance(javascript, dict):
        for key in {**python, **javascript}:
            yield from diff(python.get(key, MISSING), javascript.get(key, MISSING), f"{path}.{key}")
    elif isinstance(python, list | tuple) and isinstance(javascript, list):
        for index, (left, right) in enumerate(zip_longest(python, javascript, fillvalue=MISSING)):
            yield from diff(left, right, f"{path}[{index}]")
    elif python != javascript or isinstance(python, bool) != isinstance(javascript, bool):
        yield Difference(path, python, javascript)
