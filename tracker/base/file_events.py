"""The system's own reports of changes in a folder."""

import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from watchdog.events import FileMovedEvent, FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer


class _Caller(FileSystemEventHandler):
    def __init__(self, call: Callable[[], None]) -> None:
        self._call = call

    def dispatch(self, event: FileSystemEvent) -> None:
        self._call()


def on_replacement(folder: Path, call: Callable[[], None]) -> ExitStack:
    """Until the result is closed, calls from another thread whenever a file in the folder is renamed into place.

    Nothing is reported on Windows, nor if the folder has gone, or the system will watch no more folders.
    """
    observing = ExitStack()
    if os.name == "nt":
        # There a folder that has just been renamed raises in a thread of watchdog's, where nothing can catch it.
        return observing
    with suppress(OSError):
        observer = Observer()
        observer.schedule(_Caller(call), folder.resolve(), event_filter=[FileMovedEvent])
        observing.enter_context(observer)
    return observing
