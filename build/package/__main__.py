import sys

from session_analyzer.targets.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
