"""How an app hears of a save that it did not make."""

import errno
import queue
from contextlib import contextmanager

from watchdog.observers import Observer

from tests.support.systems import posix_only
from tracker.base import files, watcher
from tracker.base.watcher import Watcher

PATIENCE = 60


@contextmanager
def watching(monkeypatch, folders, seconds_between_looks):
    """The messages of a watcher of the file `save` in the last of the folders, after its first look."""
    messages = queue.Queue()

    def stamp():
        monkeypatch.setattr(watcher, "SECONDS_BETWEEN_LOOKS", seconds_between_looks)
        return files.when_free((folders[-1] / "save").read_bytes)

    running = Watcher(lambda: messages.put("saved"), lambda: folders[-1], stamp)
    try:
        messages.get(timeout=PATIENCE)
        yield messages
    finally:
        running.stop()


def saved(folder, content):
    folder.mkdir(exist_ok=True)
    files.write_atomically(folder / "save", content)
    return folder


@posix_only("reports that the watcher uses")
def test_a_save_is_told_without_waiting_for_the_next_look(tmp_path, monkeypatch):
    folder = saved(tmp_path / "one", b"first")
    with watching(monkeypatch, [folder], seconds_between_looks=3600) as messages:
        saved(folder, b"second")
        assert messages.get(timeout=PATIENCE) == "saved"


@posix_only("reports that the watcher uses")
def test_the_watcher_moves_on_to_the_campaign_that_is_opened_next(tmp_path, monkeypatch):
    folders = [saved(tmp_path / "one", b"first")]
    with watching(monkeypatch, folders, seconds_between_looks=3600) as messages:
        folders.append(saved(tmp_path / "two", b"other"))
        saved(folders[0], b"this stands in for the next look")
        messages.get(timeout=PATIENCE)
        saved(folders[1], b"changed")
        assert messages.get(timeout=PATIENCE) == "saved"


def test_a_save_is_still_noticed_where_the_system_will_watch_no_more(tmp_path, monkeypatch):
    def refuse(observer):
        raise OSError(errno.EMFILE, "inotify instance limit reached")

    monkeypatch.setattr(Observer, "on_thread_start", refuse)
    folder = saved(tmp_path / "one", b"first")
    with watching(monkeypatch, [folder], seconds_between_looks=0.01) as messages:
        saved(folder, b"second")
        assert messages.get(timeout=PATIENCE) == "saved"
