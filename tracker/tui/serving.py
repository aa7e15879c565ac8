"""The server for the players' phones. It is a process of its own, so that no flood of requests can slow the app."""

import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import msgspec

from tracker.base.errors import Refused

_SECONDS_TO_START = 60
_SECONDS_TO_END = 3


class _News(msgspec.Struct):
    """A line that `miscast serve --child` prints."""

    url: str = ""
    error: str = ""
    present: list[str] = []
    window: bool = False


class Serving:
    """A running `miscast serve`. It ends when its input closes, which the system does even for an app that is killed.

    `on_change` is called in another thread, whenever someone comes or goes, and if the server ends by itself.
    `tunnel` is where distant players reach it, if the GM has said so.
    """

    def __init__(self, saves: str, campaign: str, host: str, port: int, on_change: Callable[[], object]) -> None:
        """Waits until the server is ready, or refuses with its reason."""
        self.host = host
        self.url = ""
        self.tunnel = ""
        self.present: list[str] = []
        self.window_is_open = False
        self.has_ended = False
        self._error = ""
        self._on_change = on_change
        self._has_answered = threading.Event()
        program = [sys.executable, "-P", "-m", "tracker", f"--saves={saves}", f"--campaign={campaign}", "--json"]
        command = [*program, "serve", f"--host={host}", f"--port={port}", "--child"]
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # A Ctrl+C in the GM's editor must not reach it. The first is for POSIX, and the second for Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        threading.Thread(target=self._listen, daemon=True).start()
        self._has_answered.wait(_SECONDS_TO_START)
        if not self.url:
            self.stop()
            raise Refused(self._error or "The server did not start. To see why, run: miscast serve")

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                with suppress(msgspec.DecodeError):
                    self._hear(msgspec.json.decode(line, type=_News))
        self.present, self.window_is_open, self.has_ended = [], False, True
        self._has_answered.set()
        self._on_change()

    def _hear(self, news: _News) -> None:
        if news.url or news.error:
            self.url, self._error = news.url or self.url, news.error
            self._has_answered.set()
        else:
            self.present, self.window_is_open = news.present, news.window
            self._on_change()

    def stop(self) -> None:
        """The port is free again when this returns."""
        self._on_change = lambda: None
        assert self._process.stdin
        self._process.stdin.close()
        try:
            self._process.wait(_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
