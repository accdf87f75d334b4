"""Take the README's picture, docs/report.png, from the demo: `python build/screenshot.py`."""

import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from chromium import launch

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "report.png"
WIDTH_PX = 1280
MARGIN_PX = 16


def take(picture: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder) / "demo.html"
        command = Path(sys.executable).with_name("session-analyzer")
        subprocess.run([command, "demo", "--no-open", "--out", report], check=True, stdout=subprocess.DEVNULL)
        page = launch(playwright).new_page(
            viewport={"width": WIDTH_PX, "height": 1400},
            device_scale_factor=2,
            color_scheme="light",
            locale="en-US",
            timezone_id="UTC",
        )
        page.goto(report.as_uri())
        bottom_px = page.locator("#timeline").evaluate("timeline => timeline.getBoundingClientRect().bottom")
        page.screenshot(path=picture, clip={"x": 0, "y": 0, "width": WIDTH_PX, "height": bottom_px + MARGIN_PX})


if __name__ == "__main__":
    take(PICTURE)
