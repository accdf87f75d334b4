"""Rules on operators and containers, whose meaning in JavaScript depends on the kind of value.

Each lists what is safe, so a value of type Any is refused.
"""

import ast
from itertools import pairwise

from subset.module import Module, literal_of, rule

INTEGER = frozenset({"int", "bool"})
NUMBER = INTEGER | {"float"}
TEXT = frozenset({"text"})
NONE = frozenset({"none"})
TRUTH = TEXT | NONE | {"bool"}
ITERABLE = TEXT | {"list", "iterator"}

SAFE_METHODS = {
    "text": {"endswith", "find", "join", "lower", "replace", "rfind", "rsplit", "split", "startswith", "upper"},
    "list": {"append", "clear", "copy", "index", "insert", "pop", "reverse"},
}
METHOD_ADVICE = {
    "strip": "write `trim(text)`",
    "lstrip": "write `trim(text)` or `substitute`",
    "rstrip": "write `trim(text)` or `substitute`",
    "splitlines": 'write `split("\\n")`',
    "format": "write an f-string",
    "count": "write `count_of(text, part)`, or a loop",
    "sort": "write `sort_by(rows, key)`",
    "extend": "`append` in a loop, since a long list overflows the stack",
    "index": "write `find`",
    "remove": "write `pop(i)`, or a comprehension",
}


def _is_tested(node: ast.AST, module: Module) -> bool:
    parent = module.parents[node]
    match parent:
        case ast.If() | ast.While() | ast.IfExp():
            return node is parent.test
        case ast.comprehension():
            return node in parent.ifs
        case ast.UnaryOp():
            return isinstance(parent.op, ast.Not)
        case ast.BoolOp():
            return node is not parent.values[-1] or _is_tested(parent, module)
        case ast.Call():
            return node in parent.args and module.builtin_called(parent) == "bool"
    return False


@rule(ast.expr)
def truthiness(node: ast.expr, module: Module) -> str | None:
    # These give a bool, or have operands that are judged one by one.
    if isinstance(node, ast.BoolOp | ast.Compare) or (isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)):
        return None
    if _is_tested(node, module) and not module.kinds(node) <= TRUTH:
        return "only a bool or text may stand as a condition; write `len(xs) > 0`, `n != 0` or `x is not None`"
    return None


def _comparisons(node: ast.Compare, *operators: type[ast.cmpop]) -> list[tuple[ast.expr, ast.expr]]:
    pairs = zip(node.ops, pairwise([node.left, *node.comparators]), strict=True)
    return [pair for operator, pair in pairs if isinstance(operator, operators)]


def _is_none(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def _are_like_scalars(kinds: frozenset[str]) -> bool:
    return kinds <= NUMBER | NONE or kinds <= TEXT | NONE


@rule(ast.Compare)
def equality(node: ast.Compare, module: Module) -> str | None:
    for left, right in _comparisons(node, ast.Eq, ast.NotEq):
        if not (_is_none(right) or _are_like_scalars(module.kinds(left) | module.kinds(right))):
            return "`==` is loose across types and is identity on containers; compare two numbers or two texts"
    return None


@rule(ast.Compare)
def identity(node: ast.Compare, module: Module) -> str | None:
    for left, right in _comparisons(node, ast.Is, ast.IsNot):
        is_singleton = _is_none(right) or isinstance(literal_of(right), bool)
        if _is_none(left) or not (is_singleton or module.kinds(right).isdisjoint({"int", "float", "text"})):
            return "`is` compares numbers and text by value in JavaScript; write `==`, or `x is None`"
    return None


def _is_ascii_literal(node: ast.expr) -> bool:
    value = literal_of(node)
    return isinstance(value, str) and value.isascii()


@rule(ast.Compare)
def ordering(node: ast.Compare, module: Module) -> str | None:
    for left, right in _comparisons(node, ast.Lt, ast.LtE, ast.Gt, ast.GtE):
        against_ascii = _is_ascii_literal(left) or _is_ascii_literal(right)
        if not (against_ascii or module.kinds(left) | module.kinds(right) <= NUMBER):
            return "text orders by UTF-16 unit, and tuples as text; compare numbers, or write `sort_by(rows, key)`"
    return None


@rule(ast.Compare)
def membership(node: ast.Compare, module: Module) -> str | None:
    for item, container in _comparisons(node, ast.In, ast.NotIn):
        value = module.value(container)
        in_list = value.kinds <= {"list"} and _are_like_scalars(module.kinds(item) | value.inner)
        if not (in_list or value.kinds <= TEXT):
            return "`in` works on text and on lists of numbers or text; write `table.has(key)`, or a loop"
    return None


def _operand_kinds(node: ast.BinOp | ast.AugAssign, module: Module) -> frozenset[str]:
    left, right = (node.left, node.right) if isinstance(node, ast.BinOp) else (node.target, node.value)
    return module.kinds(left) | module.kinds(right)


@rule(ast.BinOp, ast.AugAssign)
def arithmetic(node: ast.BinOp | ast.AugAssign, module: Module) -> str | None:
    kinds = _operand_kinds(node, module)
    if isinstance(node.op, ast.Add) and not (kinds <= NUMBER or kinds <= TEXT):
        return "`+` turns lists into text; add two numbers or two texts, and `append` in a loop"
    if isinstance(node.op, ast.Sub | ast.Mult | ast.Div) and not kinds <= NUMBER:
        return "`-`, `*` and `/` work on numbers only; write a comprehension, or `join`"
    if isinstance(node.op, ast.FloorDiv | ast.Mod) and not kinds <= INTEGER:
        return "`//` and `%` work on integers only; write `floor(a / b)`, or an f-string"
    return None


@rule(ast.BinOp, ast.AugAssign)
def power(node: ast.BinOp | ast.AugAssign, module: Module) -> str | None:
    if isinstance(node.op, ast.Pow):
        operands = [literal_of(node.left), literal_of(node.right)] if isinstance(node, ast.BinOp) else [None]
        if not all(isinstance(operand, int) and operand >= 0 for operand in operands):
            return "`**` may round differently; multiply, or write it between literals, as in `10**6`"
    return None


@rule(ast.BinOp, ast.AugAssign, ast.UnaryOp)
def bit_operator(node: ast.BinOp | ast.AugAssign | ast.UnaryOp, module: Module) -> str | None:
    if isinstance(node.op, ast.LShift | ast.RShift | ast.BitOr | ast.BitAnd | ast.BitXor | ast.Invert):
        return "bit operators wrap at 32 bits; write arithmetic, `and` or `or`, and mark a type with `: TypeAlias`"
    return None


@rule(ast.Subscript)
def subscript(node: ast.Subscript, module: Module) -> str | None:
    kinds = module.kinds(node.value)
    if kinds <= {"record"}:
        is_literal = isinstance(node.slice, ast.Constant) or module.value(node.slice).is_literal
        return None if is_literal else "a record is read with literal keys; put keys that come from data in a `Table`"
    if not kinds <= {"list", "text"}:
        return "only a list or a record has items; write a seam getter, and mark a type with `: TypeAlias`"
    return None


@rule(ast.Subscript)
def text_slice(node: ast.Subscript, module: Module) -> str | None:
    if "text" in module.kinds(node.value):
        return "text is cut by UTF-16 unit; write `clip`, `split` or `captures`, or say why not: `# subset: REASON`"
    return None


@rule(ast.Subscript)
def list_slice(node: ast.Subscript, module: Module) -> str | None:
    if not (isinstance(node.slice, ast.Slice) and "list" in module.kinds(node.value)):
        return None
    if node.slice.step or isinstance(node.ctx, ast.Store):
        return "write a comprehension, `reversed` or a loop in place of a slice that steps or is assigned"
    start = node.slice.lower
    # A start of 1 passes the end only of an empty list, which has no last item to keep.
    if start is None or isinstance(start, ast.UnaryOp) or literal_of(start) in (0, 1):
        return None
    return "a start past the end keeps the last item; loop over a `range`, or say why it cannot be: `# subset: REASON`"


@rule(ast.expr)
def iteration(node: ast.expr, module: Module) -> str | None:
    parent = module.parents[node]
    if isinstance(parent, ast.For | ast.comprehension) and node is parent.iter and not module.kinds(node) <= ITERABLE:
        return "a record cannot be looped over; write `table.all_keys()`, or `get_keys(obj)` for parsed JSON"
    return None


@rule(ast.Attribute)
def method(node: ast.Attribute, module: Module) -> str | None:
    for kind in sorted(module.kinds(node.value) - {"instance", "function", "none"}):
        if kind == "record":
            return f'a record has no `.{node.attr}`; write `record["key"]`, or use a `Table`'
        if node.attr not in SAFE_METHODS.get(kind, ()):
            advice = METHOD_ADVICE.get(node.attr, "write `captures`, a loop, or a function in the seam")
            return f"`.{node.attr}` is missing or different in JavaScript; {advice}"
    return None


@rule(ast.Call)
def method_arguments(node: ast.Call, module: Module) -> str | None:
    if not isinstance(node.func, ast.Attribute):
        return None
    name, owner = node.func.attr, module.value(node.func.value)
    if name == "index" and "list" in owner.kinds and not (len(node.args) == 1 and _are_like_scalars(owner.inner)):
        return "`index` finds containers by identity, and ignores a start; write a loop"
    if "text" not in owner.kinds:
        return None
    if name in ("split", "rsplit") and not (node.args and module.kinds(node.args[0]) <= TEXT):
        return f"the runtimes disagree on what is white space; write `{name}(separator)`"
    if name == "replace" and len(node.args) > 2:
        return "`replace` miscounts; write it with two arguments, or `split(old, 1)` and `join`"
    if len(node.args) > {"find": 2, "rfind": 1, "startswith": 1, "endswith": 1}.get(name, 2):
        return f"`{name}` reads these positions differently; leave them out"
    return None


@rule(ast.JoinedStr)
def formatted_value(node: ast.JoinedStr, module: Module) -> str | None:
    values = [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
    if not all(module.kinds(value) <= TEXT | {"int"} for value in values):
        return "only text and integers print alike; write `floor(x)`, or choose the words with `if`"
    return None
