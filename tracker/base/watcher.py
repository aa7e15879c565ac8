"""Notices at once when a campaign is saved, without waking its owner while nothing happens."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from tracker.base.file_events import on_replacement

# The system does not report what another machine writes to a network drive, so the watcher also looks this often.
SECONDS_BETWEEN_LOOKS = 0.5


class Watcher:
    """A thread that calls `tell` whenever `stamp` gives something new. A save in `folder` makes it ask at once."""

    def __init__(
        self, tell: Callable[[], object], folder: Callable[[], Path | None], stamp: Callable[[], object]
    ) -> None:
        self._is_stopped = False
        self._alarm = threading.Event()
        threading.Thread(target=self._watch, args=(tell, folder, stamp), daemon=True).start()

    def _watch(
        self, tell: Callable[[], object], folder: Callable[[], Path | None], stamp: Callable[[], object]
    ) -> None:
        known: object = None
        followed: Path | None = None
        with ExitStack() as following:
            while self._wait():
                wanted = folder()
                if wanted != followed:
                    following.close()
                    followed = wanted
                    if followed:
                        following.enter_context(on_replacement(followed, self._alarm.set))
                now = stamp()
                if now != known:
                    known = now
                    tell()

    def _wait(self) -> bool:
        """Waits until the next look is due. False means that there are to be no more."""
        self._alarm.wait(SECONDS_BETWEEN_LOOKS)
        self._alarm.clear()
        return not self._is_stopped

    def stop(self) -> None:
        self._is_stopped = True
        self._alarm.set()
