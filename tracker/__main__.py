"""Joins the two faces, so that neither imports the other and a command never loads Textual."""

import sys
from typing import Any

from tracker.cli.main import run_command_line


def _open_app(**launch: Any) -> int:
    from tracker.tui.launch import launch_app

    return launch_app(**launch)


def main() -> None:
    sys.exit(run_command_line(sys.argv[1:], _open_app))


if __name__ == "__main__":
    main()
