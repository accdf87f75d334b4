import sys

import pytest

from tests.serving import serving

pytestmark = pytest.mark.xdist_group("packaging")


def test_the_one_file_picker_serves_its_page_and_the_packages_report(dist, transcript, package_reports):
    with serving(transcript.parents[2], command=[sys.executable, "-I", "-S", dist / "serve_report.py"]) as served:
        assert b'id="settings"' in served.get("/").body
        saved = served.events("/result", kind="report", id=transcript.stem, format="html")["done"]
    assert saved["text"].encode() == package_reports["html"]
