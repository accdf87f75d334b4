"""The context bill as a report shows it: the costliest results by name, and the rest folded per tool."""

from session_analyzer.core.explain.context_bill import BillLine
from session_analyzer.core.explain.facts import place_of_result
from session_analyzer.core.report.interning import Names, index_of
from session_analyzer.core.report.schema import ContextItem, ContextRow
from session_analyzer.core.runtime import Table, new_table, sort_by

NAMED_ROWS = 50
NAMED_ITEMS = 300
NAMED_ITEMS_PER_ACTOR = 3


def _tool_of(line: BillLine) -> str:
    return "" if line["tool"] is None else line["tool"]["use"]["tool"]


def _label_of(line: BillLine) -> str:
    return "" if line["tool"] is None else line["tool"]["use"]["label"]


def row_label(tool: str, label: str) -> str:
    return tool if label == "" else f"{tool} {label}"


def context_rows(lines: list[BillLine]) -> list[ContextRow]:
    """Across actors, with every result of one file or command in one row."""
    labels = [row_label(_tool_of(line), _label_of(line)) for line in lines]
    named: Table[bool] = new_table()
    for row in [each for each in _add_up(lines, labels) if each["category"] == "tool"][:NAMED_ROWS]:
        named.put(row["label"], True)
    return _add_up(lines, [label if named.has(label) else _tool_of(lines[at]) for at, label in enumerate(labels)])


def _add_up(lines: list[BillLine], labels: list[str]) -> list[ContextRow]:
    rows: Table[ContextRow] = new_table()
    for index, line in enumerate(lines):
        key = line["category"] + ":" + labels[index]
        row = rows.find(key)
        if row is None:
            rows.put(key, {"category": line["category"], "label": labels[index], "cost_micro_usd": line["cost"]})
        else:
            row["cost_micro_usd"] += line["cost"]
    return sort_by([row for row in rows.all_values() if row["cost_micro_usd"] > 0], lambda row: -row["cost_micro_usd"])


def context_items(lines: list[BillLine], actor_count: int, files: Names) -> list[ContextItem]:
    leaves: Table[ContextItem] = new_table()
    named = [0 for _ in range(actor_count)]
    for rank, line in enumerate(sort_by(lines, lambda each: (-each["cost"], -each["carried_tokens"]))):
        tool = line["tool"]
        if _label_of(line) == "" or (rank >= NAMED_ITEMS and named[line["actor"]] >= NAMED_ITEMS_PER_ACTOR):
            tool = None
        key = f"{line['actor']}:{line['category']}:{_tool_of(line)}" if tool is None else f"{rank}"
        leaf = leaves.find(key)
        if leaf is None:
            leaf = _new_leaf(line)
            leaves.put(key, leaf)
        if tool is not None:
            named[line["actor"]] += 1
            place = place_of_result(tool)
            leaf["label"] = tool["use"]["label"]
            leaf["at_ms"] = tool["end_ms"]
            leaf["file"] = index_of(files, place["file"])
            leaf["line"] = place["line"]
        leaf["count"] += line["count"]
        leaf["size_tokens"] += line["size_tokens"]
        leaf["carried_tokens"] += line["carried_tokens"]
        leaf["cost_micro_usd"] += line["cost"]
    return sort_by(leaves.all_values(), lambda each: each["actor"])


def _new_leaf(line: BillLine) -> ContextItem:
    return {
        "actor": line["actor"],
        "category": line["category"],
        "tool": _tool_of(line),
        "label": "",
        "count": 0,
        "size_tokens": 0,
        "carried_tokens": 0,
        "cost_micro_usd": 0,
        "at_ms": 0,
        "file": -1,
        "line": 0,
    }
