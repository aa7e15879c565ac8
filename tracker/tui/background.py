"""Work in another thread: what must not hold up the keys, such as odds, and what may take long enough to show it."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from textual.dom import DOMNode

from tracker.base import progress
from tracker.base.errors import Refused
from tracker.tui.guard import GuardedScreen, as_refusal

Answer = TypeVar("Answer")
PREVIEWS = "previews"  # the group of their workers
_NO_FIGURE = "Working…"  # between the parts of a job that count their items, or while it waits for the lock


class Latest(Generic[Answer]):
    """Works out one thing at a time. What is asked for meanwhile replaces whatever still waits."""

    def __init__(self, owner: DOMNode, show: Callable[[Answer | Refused], None]) -> None:
        self._owner = owner
        self._show = show
        self._wanted: Callable[[], Answer] | None = None
        self._is_busy = False

    def work_out(self, job: Callable[[], Answer]) -> None:
        self._wanted = job
        if not self._is_busy:
            self._is_busy = True
            self._owner.run_worker(self._work(), group=PREVIEWS)

    async def _work(self) -> None:
        while self._wanted:
            job = self._wanted
            answer = await or_refusal(_in_a_thread(job))
            if self._wanted is job:
                self._wanted = None
                self._show(answer)
        self._is_busy = False


async def or_refusal(work: Awaitable[Answer]) -> Answer | Refused:
    try:
        return await work
    except (Refused, OSError) as error:
        return as_refusal(error)


async def with_progress(screen: GuardedScreen, job: Callable[[], Answer]) -> Answer:
    """Does a job that the user waits for. If it takes long, the screen shows how far it has come."""
    has_shown = threading.Event()

    def show(line: str = "") -> None:
        has_shown.set()
        screen.call_later(screen.show_progress, line or _NO_FIGURE)

    def break_the_silence() -> None:
        if not has_shown.is_set():
            show()

    def watched_job() -> Answer:
        with progress.shown_by(show):
            return job()

    screen.is_working = True
    first_line = asyncio.get_running_loop().call_later(progress.QUIET_SECONDS, break_the_silence)
    try:
        return await _in_a_thread(watched_job)
    finally:
        screen.is_working = False
        first_line.cancel()
        screen.call_later(screen.show_progress, "")


async def _in_a_thread(job: Callable[[], Answer]) -> Answer:
    """The thread is a daemon, so that quitting does not wait for a long preview."""
    result: Future[Answer] = Future()

    def run() -> None:
        if not result.set_running_or_notify_cancel():
            return
        try:
            result.set_result(job())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(result)
