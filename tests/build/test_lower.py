import pytest

from lower import lower


@pytest.mark.parametrize(
    ("typed", "lowered"),
    [
        ("from typing import Any\nfrom collections.abc import Sequence\nfrom a import b", "from a import b"),
        ("class Row(TypedDict, total=False):\n    a: int", "Row = None"),
        ("class Sized(Protocol):\n    def size(self) -> int: ...", "Sized = None"),
        ('class Wide(ImportedRow):\n    """Wider."""\n    b: int', "Wide = None"),
        ('class Both(Left, Right):\n    """Joined."""', "Both = None"),
        ("Key: TypeAlias = str | None", "Key = None"),
        ("T = TypeVar('T', bound=int)", "T = None"),
        ("a: list[int] = cast(list[int], cast(object, b))", "a = b"),
        ("def f(a: int, b: str = '') -> int:\n    c: int", "def f(a, b=''):\n    pass"),
        ("a = (b is None, b is not None, b is c)", "a = (b == None, b != None, b is c)"),
    ],
)
def test_types_are_removed_and_none_is_compared_loosely(typed, lowered):
    assert lower(typed) == lowered + "\n"


@pytest.mark.parametrize("source", ['class Refusal(Exception):\n    """No."""\n', "class Box(Base):\n    size = 1\n"])
def test_a_class_that_runs_is_kept(source):
    assert lower(source) == source
