"""Expressions that make a report from files, and the folders of the fixtures."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from conformance.runtimes import Call
from session_analyzer.core.api import role_of

FIXTURES = Path(__file__).resolve().parent / "fixtures"
PRICES = Call("load_prices", (files("session_analyzer.core.measure") / "prices.json").read_text(encoding="utf-8"), "")
OPTIONS = {"idle_minutes": 20, "zone": "", "language": "", "sample": False}


def fixture_names() -> list[str]:
    """Each is `<Claude Code version>/<name>`."""
    return sorted(folder.relative_to(FIXTURES).as_posix() for folder in FIXTURES.glob("*/*") if folder.is_dir())


def transcripts_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and role_of(path.as_posix()))


def digests_of(paths: Iterable[Path]) -> list[Call]:
    return [Call("scan_file", path.as_posix()) for path in paths]


def report_of(paths: Iterable[Path], **options: object) -> Call:
    return Call("build_report", digests_of(paths), PRICES, {**OPTIONS, **options})


def stages_of(paths: Iterable[Path], **options: object) -> dict[str, object]:
    """Digests, report and written JSON, so that the first difference shows in which stage it began."""
    report = report_of(paths, **options)
    return {"digests": report.args[0], "report": report, "json": Call("write_json", report)}
