"""Everything is built once, in a copy of the checkout, with this environment's build tools and no network."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.packaging.running import run, write_reports
from tests.transcripts import Session
from transpile import ROOT

SOURCE_FILES = [".gitignore", "LICENSE", "README.md", "pyproject.toml"]
SOURCE_FOLDERS = ["build", "core", "locales", "targets"]


@pytest.fixture(scope="session")
def bare_environment(tmp_path_factory):
    """Variables for a machine with an empty home, and only git on its PATH."""
    home = tmp_path_factory.mktemp("home")
    git = Path(shutil.which("git"))
    if os.name != "nt":  # there git has a folder to itself, and cannot leave it
        (home / "git").symlink_to(git)
        git = home / "git"
    homes = dict.fromkeys(["HOME", "USERPROFILE", "LOCALAPPDATA", "CLAUDE_CONFIG_DIR"], str(home))
    kept = {name: os.environ[name] for name in ["SYSTEMROOT", "TEMP", "PATHEXT"] if name in os.environ}
    return {**kept, **homes, "PATH": str(git.parent)}


@pytest.fixture(scope="session")
def repository(tmp_path_factory, bare_environment):
    folder = tmp_path_factory.mktemp("repository")
    for name in SOURCE_FILES:
        shutil.copy(ROOT / name, folder)
    for name in SOURCE_FOLDERS:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("dist", "__pycache__"))
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Snapshot"]):
        run([*git, *command], bare_environment)
    return folder


@pytest.fixture(scope="session")
def dist(repository, bare_environment):
    """What `make dist` writes."""
    run([sys.executable, "-m", "hatchling", "build"], bare_environment, repository)
    (wheel,) = repository.glob("dist/*.whl")
    run([sys.executable, "build/one_file.py", wheel], bare_environment, repository)
    return repository / "dist"


@pytest.fixture(scope="session")
def transcript(tmp_path_factory):
    session = Session("packaging")
    session.prompt("Rename the 仓库 module 😀")
    session.call("Looking.")
    agent = session.agent("Find its users", "Explore")
    agent.call(seconds=40)
    session.join(agent)
    session.call("Done.")
    return session.write(tmp_path_factory.mktemp("claude"))


@pytest.fixture(scope="session")
def package_reports(tmp_path_factory, transcript, bare_environment):
    """By format, from the package with all its libraries."""
    folder = tmp_path_factory.mktemp("expected")
    command = [Path(sysconfig.get_path("scripts"), "session-analyzer")]
    return write_reports(command, transcript, bare_environment, folder)
