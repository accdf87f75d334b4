"""The wheel hook: generate the web files, and put the top-level folders under `session_analyzer`."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGED_FOLDERS = ("core", "targets", "locales")


class PackageHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        subprocess.run([sys.executable, root / "build" / "generate.py"], check=True)
        top_files = [path for path in (root / "build" / "package").iterdir() if path.is_file()]
        if version == "editable":
            _link_package(root / ".dev" / "session_analyzer", [*top_files, *(root / name for name in PACKAGED_FOLDERS)])
        else:
            build_data["force_include"].update({str(path): path.name for path in top_files})


def _link_package(package: Path, members: list[Path]) -> None:
    shutil.rmtree(package, ignore_errors=True)
    package.mkdir(parents=True)
    for member in members:
        (package / member.name).symlink_to(member, target_is_directory=member.is_dir())
