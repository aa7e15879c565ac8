"""Ctrl+C, while the app has handed its terminal over."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def ignoring_ctrl_c() -> Iterator[None]:
    """A program that is started meanwhile still gets it, as it would not with SIG_IGN."""
    usual = signal.signal(signal.SIGINT, lambda number, frame: None)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
