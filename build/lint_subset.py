"""Check that `core/` keeps to the Python that means the same in JavaScript: `python build/lint_subset.py [CORE]`."""

import os
import sys
from pathlib import Path

from subset.check import check_core
from transpile import ROOT


def main(arguments: list[str]) -> int:
    violations = check_core(Path(arguments[0]) if arguments else ROOT / "core")
    for violation in violations:
        print(f"{os.path.relpath(violation.path)}:{violation.line}: {violation.advice} [{violation.rule}]")
    print(
        f"{len(violations)} outside the subset; see docs/subset.md" if violations else "The core is within the subset."
    )
    return 1 if violations else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
