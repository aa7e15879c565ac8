"""Notices at once when a campaign is saved, without waking the app while nothing happens."""

import os
import threading
import time
from collections.abc import Callable

from textual.message import Message
from textual.message_pump import MessagePump

# Each look costs a tenth of a millisecond, mostly for waking up, and a table may have seven apps on one machine.
_SECONDS = 0.07


class Saved(Message):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Saved)


class HungUp(Message):
    """The terminal has gone. Usually a signal has ended the process by then, but not under nohup."""


class Watcher:
    """Posts `Saved` to its owner whenever `stamp` gives something new, or `slow_stamp`, which is asked once a second.

    A thread that looks at one file costs far less than a timer of Textual's, and works on a network drive too.
    """

    def __init__(self, owner: MessagePump, stamp: Callable[[], object], slow_stamp: Callable[[], object]) -> None:
        self._is_stopped = False
        self._had_a_terminal = not owner.app.is_headless and os.isatty(0)
        threading.Thread(target=self._watch, args=(owner, stamp, slow_stamp), daemon=True).start()

    def _watch(self, owner: MessagePump, stamp: Callable[[], object], slow_stamp: Callable[[], object]) -> None:
        known: object = None
        while not self._is_stopped:
            if self._had_a_terminal and not os.isatty(0):
                owner.post_message(HungUp())
            slow = slow_stamp()
            for _ in range(round(1 / _SECONDS)):
                time.sleep(_SECONDS)  # half the cost of waiting for an event
                if (now := (stamp(), slow)) != known:
                    known = now
                    owner.post_message(Saved())

    def stop(self) -> None:
        self._is_stopped = True
