"""Joins the three faces, so that none imports another and a command loads neither Textual nor the server."""

import contextlib
import gc
import os
import sys
from typing import Any

from tracker.base import progress

# Starting up makes many objects and no garbage, so Python's usual 700 only slows it down.
OBJECTS_BETWEEN_COLLECTIONS = 250_000


def _open_app(**launch: Any) -> int:
    # Textual waits one of its frames before it draws, and reads their rate once, as it is imported.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    from tracker.tui.launch import launch_app

    with progress.shown_by(lambda line: None):  # the command's own line would be drawn across the app
        return launch_app(**launch)


def _serve(**settings: Any) -> None:
    from tracker.web.server import serve

    serve(**settings)


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    from tracker.cli.main import run_command_line

    code = run_command_line(sys.argv[1:], _open_app, _serve)
    # Python's own way out frees every object and module in turn, which takes a fifth of a `show`.
    with contextlib.suppress(OSError):
        print(end="", flush=True)
    os._exit(code)


if __name__ == "__main__":
    main()
