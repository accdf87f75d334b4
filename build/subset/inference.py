"""What mypy infers for each expression, reduced to the kinds of value that the rules tell apart.

This is the only user of mypy's internal API, and the reason why mypy is pinned.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mypy import build, nodes, types
from mypy.modulefinder import BuildSource
from mypy.options import Options
from mypy.server.subexpr import get_subexpressions

Kinds = frozenset[str]
Span = tuple[int, int, int | None, int | None]

UNKNOWN: Kinds = frozenset({"unknown"})

# The first of a class's bases that is listed here gives its kind.
CLASS_KINDS = {
    "builtins.bool": "bool",
    "builtins.int": "int",
    "builtins.float": "float",
    "builtins.str": "text",
    "builtins.bytes": "opaque",
    "typing.Mapping": "record",
    "typing.Sequence": "list",
    "typing.Iterable": "iterator",
}


@dataclass(frozen=True)
class Value:
    kinds: Kinds = UNKNOWN  # several for a union
    inner: Kinds = UNKNOWN  # of a container's items, or of a function's result
    is_literal: bool = False
    holds_float: bool = False
    origin: str = ""  # the full name behind a name, such as "builtins.len"


def infer(modules: dict[str, Path]) -> dict[str, dict[Span, Value]]:
    """The values in each of the named modules, by position. Type errors are left for mypy itself to report."""
    options = Options()
    options.export_types = options.preserve_asts = options.check_untyped_defs = True
    options.incremental = False  # a cached module has no expressions
    options.python_executable = None  # the installed package would bring in the targets and their libraries
    options.native_parser = False  # so that positions are those of `ast`
    result = build.build([BuildSource(str(path), name) for name, path in modules.items()], options)
    values: dict[str, dict[Span, Value]] = {name: {} for name in modules}
    for name in modules:
        for node in get_subexpressions(result.files[name]):
            if node in result.types:
                # Outer nodes come first, and those that mypy invents share their span.
                span = (node.line, node.column, node.end_line, node.end_column)
                values[name].setdefault(span, _value(node, result.types[node]))
    return values


def _value(node: nodes.Expression, inferred: types.Type) -> Value:
    members = list(_members(inferred))
    return Value(
        kinds=_kinds([inferred]),
        inner=_kinds([part for member in members for part in _parts(member)]),
        is_literal=all(_is_literal(member) for member in members),
        holds_float=_holds_float(inferred, set()),
        origin=node.fullname if isinstance(node, nodes.NameExpr) else "",
    )


def _members(inferred: types.Type) -> Iterator[types.ProperType]:
    proper = types.get_proper_type(inferred)
    if isinstance(proper, types.UnionType):
        for item in proper.items:
            yield from _members(item)
    elif isinstance(proper, types.TypeVarType):
        yield from _members(proper.upper_bound)
    elif not isinstance(proper, types.UninhabitedType):
        yield proper


def _kinds(inferred: list[types.Type]) -> Kinds:
    return frozenset(_kind(member) for each in inferred for member in _members(each))


def _kind(member: types.ProperType) -> str:
    match member:
        case types.NoneType():
            return "none"
        case types.LiteralType():
            return _kind(member.fallback)
        case types.TypedDictType():
            return "record"
        case types.TupleType():
            return "list"
        case types.FunctionLike() | types.TypeType():
            return "function"
        case types.Instance() if member.type.fullname == "builtins.object" or member.type.is_newtype:
            return "opaque"
        case types.Instance():
            bases = {base.fullname for base in member.type.mro}
            return next((kind for name, kind in CLASS_KINDS.items() if name in bases), "instance")
    return "unknown"


def _parts(member: types.ProperType) -> list[types.Type]:
    match member:
        case types.TupleType():
            return member.items
        case types.TypedDictType():
            return list(member.items.values())
        case types.CallableType():
            return [member.ret_type]
        case types.Instance() if member.type.fullname == "builtins.range":
            return list(member.type.bases[0].args)
        case types.Instance():
            return list(member.args[-1:] if _kind(member) == "record" else member.args[:1])
    return []


def _is_literal(member: types.ProperType) -> bool:
    if isinstance(member, types.Instance):
        return member.last_known_value is not None
    return isinstance(member, types.LiteralType)


def _holds_float(inferred: types.Type, seen: set[types.Type]) -> bool:
    if inferred in seen:
        return False
    seen.add(inferred)
    return any(
        _kind(member) == "float" or any(_holds_float(part, seen) for part in _parts(member))
        for member in _members(inferred)
    )
