"""One file of the core, as the rules see it."""

import ast
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from lower import is_type_only
from subset.inference import Kinds, Span, Value


class Module:
    def __init__(self, path: Path, values: dict[Span, Value], module_names: set[str]) -> None:
        self.path = path
        self.module_names = module_names
        self.source = path.read_text(encoding="utf-8")
        self.tree = ast.parse(self.source)
        self.parents = {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}
        self._values = values

    def value(self, node: ast.expr) -> Value:
        parent = self.parents[node]
        start = parent if isinstance(parent, ast.FormattedValue) else node  # mypy moves it there
        return self._values.get((start.lineno, start.col_offset, node.end_lineno, node.end_col_offset), Value())

    def kinds(self, node: ast.expr) -> Kinds:
        return self.value(node).kinds

    def builtin_called(self, node: ast.Call) -> str:
        """The built-in function that `node` calls, or ""."""
        package, _, name = self.value(node.func).origin.rpartition(".")
        return name if package == "builtins" else ""


# A rule looks at one node, and returns what to write instead if the node is outside the subset.
Rule = Callable[[Any, Module], str | None]
RULES: dict[str, tuple[tuple[type[ast.AST], ...], Rule]] = {}


def rule(*node_types: type[ast.AST]) -> Callable[[Rule], Rule]:
    def register(check: Rule) -> Rule:
        RULES[check.__name__.replace("_", "-")] = (node_types, check)
        return check

    return register


def is_name(node: ast.AST | None, *names: str) -> bool:
    return isinstance(node, ast.Name) and node.id in names


def literal_of(node: ast.expr | None) -> object:
    """The value of a literal such as `-1`, or None."""
    try:
        return None if node is None else ast.literal_eval(node)
    except (ValueError, TypeError):
        return None


def running_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """`node` and all below it, except the types that lowering removes."""
    yield node
    removed: list[object] = [getattr(node, "annotation", None), getattr(node, "returns", None)]
    if isinstance(node, ast.AnnAssign) and is_name(node.annotation, "TypeAlias"):
        removed.append(node.value)
    elif isinstance(node, ast.Call) and is_name(node.func, "TypeVar"):
        return
    elif isinstance(node, ast.Call) and is_name(node.func, "cast"):
        removed += [node.func, *node.args[:1]]
    elif isinstance(node, ast.ClassDef) and is_type_only(node):
        return
    for child in ast.iter_child_nodes(node):
        if child not in removed:
            yield from running_nodes(child)
