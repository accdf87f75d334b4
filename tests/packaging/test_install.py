import shutil
import sys
import tarfile
import venv

import pytest

from tests.packaging.running import run, write_reports

pytestmark = pytest.mark.xdist_group("packaging")

PIP = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check"]
OFFLINE = ["--no-index", "--no-deps"]


def test_the_builds_find_neither_node_nor_java(bare_environment):
    found = [tool for tool in ("git", "node", "java") if shutil.which(tool, path=bare_environment["PATH"])]
    assert found == ["git"]


def test_the_wheel_installs_one_package_that_runs_outside_the_checkout(
    dist, bare_environment, transcript, package_reports, tmp_path
):
    home = tmp_path / "venv"
    venv.create(home, symlinks=sys.platform != "win32")
    scripts = home / ("Scripts" if sys.platform == "win32" else "bin")
    python = shutil.which("python", path=scripts)
    run([*PIP, "--python", python, "install", "--no-compile", *OFFLINE, *dist.glob("*.whl")], bare_environment)

    (site_packages,) = home.glob("[lL]ib/**/site-packages")
    assert {path.name.partition("-")[0] for path in site_packages.iterdir()} == {"session_analyzer"}
    assert (site_packages / "session_analyzer" / "py.typed").exists()
    assert write_reports([scripts / "session-analyzer"], transcript, bare_environment, tmp_path) == package_reports
    run([scripts / "session-analyzer", "demo", "-o", "demo.html"], bare_environment, tmp_path)
    assert (tmp_path / "demo.html").read_bytes().lower().startswith(b"<!doctype html>")


@pytest.mark.parametrize("source", ["sdist", "git"])
def test_pip_builds_the_very_same_wheel_from(source, repository, dist, bare_environment, tmp_path):
    (sdist,) = dist.glob("*.tar.gz")
    (wheel,) = dist.glob("*.whl")
    requirement = sdist if source == "sdist" else f"git+{repository.as_uri()}"
    run([*PIP, "wheel", "--no-build-isolation", "--no-cache-dir", *OFFLINE, requirement], bare_environment, tmp_path)
    assert (tmp_path / wheel.name).read_bytes() == wheel.read_bytes()


def test_the_sdist_holds_the_hook_and_no_generated_file(dist):
    (sdist,) = dist.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        names = [name.partition("/")[2] for name in archive.getnames()]
    assert "build/hook.py" in names
    assert [name for name in names if "dist/" in name] == []
