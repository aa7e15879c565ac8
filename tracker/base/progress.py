"""How long work tells its user how far it has come, without knowing which face is watching."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

QUIET_SECONDS = 1.0
SECONDS_BETWEEN_LINES = 0.1

Item = TypeVar("Item")


class _Watcher:
    def __init__(self, show: Callable[[str], None]) -> None:
        self.show = show
        self.quiet_until = monotonic() + QUIET_SECONDS
        self.task: Task | None = None


_watcher: ContextVar[_Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def shown_by(show: Callable[[str], None]) -> Iterator[None]:
    """Watches the work that this thread does in the block, once the block has run for a second.

    `show` gets a line such as "Reading rows: 40%" up to ten times a second, and "" when that line is to go.
    """
    token = _watcher.set(_Watcher(show))
    try:
        yield
    finally:
        _watcher.reset(token)


class Task:
    """A piece of work that may be long, as a `with` block. Tasks inside it are part of it, and show nothing."""

    def __init__(self, doing: str, total: int) -> None:
        self._doing = doing
        self._total = max(total, 1)
        self._watcher = _watcher.get()
        self._next_line = monotonic() + SECONDS_BETWEEN_LINES
        self._is_shown = False

    def __enter__(self) -> "Task":
        if self._watcher and self._watcher.task:
            self._watcher = None
        if self._watcher:
            self._watcher.task = self
        return self

    def __exit__(self, *error: object) -> None:
        if self._watcher:
            self._watcher.task = None
            if self._is_shown:
                self._watcher.show("")

    def reach(self, done: int) -> None:
        """Says how much of the total is done. It is cheap enough to call for every item."""
        now = monotonic()
        if self._watcher and now >= max(self._next_line, self._watcher.quiet_until):
            self._next_line = now + SECONDS_BETWEEN_LINES
            self._is_shown = True
            self._watcher.show(f"{self._doing}: {100 * done // self._total}%")


def through(items: Collection[Item], doing: str) -> Iterator[Item]:
    """The items, for a `for` loop that is one task."""
    with Task(doing, len(items)) as task:
        for done, item in enumerate(items):
            task.reach(done)
            yield item
