import json
import sys

import pytest

from one_file import PROGRAMS, write_programs
from tests.packaging.running import run, write_reports

pytestmark = pytest.mark.xdist_group("packaging")

BARE_PYTHON = [sys.executable, "-I", "-S"]


def test_the_standard_library_alone_gives_the_bytes_of_the_package(
    dist, bare_environment, transcript, package_reports, tmp_path
):
    program = [*BARE_PYTHON, dist / "analyze_and_report.py"]
    assert write_reports(program, transcript, bare_environment, tmp_path) == package_reports
    assert json.loads(package_reports["json"])["totals"]["agents"] == 1


def test_without_arguments_it_reports_on_the_newest_session(dist, bare_environment, transcript, tmp_path):
    environment = {**bare_environment, "CLAUDE_CONFIG_DIR": str(transcript.parents[2])}
    run([*BARE_PYTHON, dist / "analyze_and_report.py"], environment, tmp_path)
    (report,) = tmp_path.glob("session-report-*.html")
    assert transcript.stem.encode() in report.read_bytes()


def test_it_lists_sessions(dist, bare_environment, transcript, tmp_path):
    environment = {**bare_environment, "CLAUDE_CONFIG_DIR": str(transcript.parents[2])}
    listing = run([*BARE_PYTHON, dist / "analyze_and_report.py", "--list"], environment, tmp_path)
    assert transcript.stem[:8].encode() in listing


def test_a_second_build_gives_the_same_bytes(dist, tmp_path):
    (wheel,) = dist.glob("*.whl")
    rebuilt = {path.name: path.read_bytes() for path in write_programs(wheel, tmp_path)}
    assert rebuilt == {name: (dist / name).read_bytes() for name in PROGRAMS}
