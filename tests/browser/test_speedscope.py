"""The trace, in speedscope's own importer."""

import json
from pathlib import Path

from playwright.sync_api import expect

from session_analyzer.core.export.trace import write_trace

SPEEDSCOPE = Path(__file__).resolve().parents[2] / "node_modules/speedscope/dist/release/index.html"


def test_speedscope_imports_each_track_with_every_slice_whole(browser, sample, tmp_path):
    path = tmp_path / "sample.trace.json"
    path.write_bytes(write_trace(sample).encode())
    slices = [event for event in json.loads(path.read_bytes())["traceEvents"] if event["ph"] == "X"]
    complaints = []
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.on("console", lambda message: "Tried to" in message.text and complaints.append(message.text))
        page.goto(SPEEDSCOPE.as_uri())
        page.locator("input[type=file]").set_input_files(path)
        expect(page.get_by_text("Export")).to_be_visible(timeout=30_000)
        with page.expect_download() as download:
            page.get_by_text("Export").click()
        profiles = json.loads(download.value.path().read_bytes())["profiles"]
    assert complaints == []
    assert len(profiles) == len(sample["actors"])
    moments = [event["at"] * (1 if event["type"] == "C" else -1) for each in profiles for event in each["events"]]
    assert sum(moments) == sum(event["dur"] for event in slices)
