"""A report as text, by itself or inside its page."""

from session_analyzer.core.runtime import as_list, as_obj, get_keys, get_value, to_json

DATA_SLOT = "@REPORT_DATA@"
DATA_OPENING = '<script type="application/json" id="report-data">'


def write_json(report: object) -> str:
    """One record a line, so that `diff` is readable. Without `<`, no text can end the script element around it."""
    return _lines(report).replace("<", "\\u003c") + "\n"


def _lines(value: object) -> str:
    """Recurses through the report's few nested sections, never through its rows."""
    record = as_obj(value)
    if record is not None:
        keys = get_keys(record)
        if any([as_list(get_value(record, key)) is not None for key in keys]):
            return "{\n" + ",\n".join([to_json(key) + ":" + _lines(get_value(record, key)) for key in keys]) + "\n}"
    rows = as_list(value)
    if rows is not None and len(rows) > 0 and to_json(rows[0]).startswith(("{", "[", '"')):
        return "[\n" + ",\n".join([to_json(row) for row in rows]) + "\n]"
    return to_json(value)


def fill_page(shell: str, report: object) -> str:
    """The one way in which data enters a page."""
    before, after = shell.split(DATA_SLOT + "\n", 1)
    return before + write_json(report) + after
