"""Starts the app from the command line."""

import os
import sys
import threading
import time
from typing import Any

from tracker.tui.app import Miscast


def _end_with_the_terminal() -> None:
    """Does what the hang-up signal does, for a process that gets none, as under nohup.

    An orderly exit could wait for ever, since Textual queues its output for a thread that has died with the terminal.
    """
    while os.isatty(0):
        time.sleep(1)
    os._exit(1)


def launch_app(**options: Any) -> int:
    threading.Thread(target=_end_with_the_terminal, daemon=True).start()
    app = Miscast(**options)
    app.run()
    if app.return_code and app.window.is_guest:
        print("Miscast has stopped because of a fault. Tell the GM.", file=sys.stderr)
    return app.return_code or 0
