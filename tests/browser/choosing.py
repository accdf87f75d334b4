"""What the drop page's and the picker's tests do to a page."""

from pathlib import Path

from tests.transcripts import Session

FORMATS = {"csv": "CSV", "md": "Markdown", "trace": "Trace", "json": "JSON"}


def session(title, day=1, cwd="/work/shop", agents=0, **options):
    made = Session(title, start=f"2026-06-{day:02}T09:00:00Z", cwd=cwd, **options)
    made.prompt(title)
    made.call()
    for number in range(agents):
        agent = made.agent(f"Part {number}", "Explore")
        agent.call(seconds=20)
        made.join(agent)
    return made


def drop(page, *paths):
    """As from a file manager: the browser is given real paths."""
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 200, "data": data})


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def titles(page):
    return page.locator(".sessions .row-name")


def heading(page):
    return page.locator(".result h1")


def select(page, *names):
    for name in names:
        page.get_by_label(f"Select {name}", exact=True).check()


def download(page, name="Download"):
    """The name and the bytes of what a button saves."""
    with page.expect_download() as waiting:
        page.get_by_role("button", name=name).first.click()
    assert page.locator(".notice.error-tone").all_text_contents() == []
    return waiting.value.suggested_filename, Path(waiting.value.path()).read_bytes()


def export(page, form, redact=False):
    press(page, "Export")
    page.get_by_label("Redact private text").set_checked(redact)
    return download(page, FORMATS[form])
