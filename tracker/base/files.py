"""Reading users' files, and writing files so that a crash leaves the old one or the new one."""

import contextlib
import os
import stat
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO, TypeVar

from tracker.base.errors import Fix, Refused

Result = TypeVar("Result")
_BUSY_SECONDS = 3 if sys.platform == "win32" else 0


def typed_path(text: str) -> Path:
    """A path typed where no shell expands it."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises for an unknown user)


def is_terminal(stream: TextIO | None) -> bool:
    if not (stream and stream.isatty()):
        return False
    if sys.platform == "win32":
        # There isatty is true of NUL as well. Only a console has a mode.
        import msvcrt
        from ctypes import byref, windll, wintypes

        handle = wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno()))
        return bool(windll.kernel32.GetConsoleMode(handle, byref(wintypes.DWORD())))
    return True


def when_free(operation: Callable[[], Result]) -> Result:
    """Windows refuses to rename what any program has open, and to open what is being renamed. Both soon pass."""
    deadline = time.monotonic() + _BUSY_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(PermissionError):
            return operation()
        time.sleep(0.005)
    return operation()


def read_bytes(path: Path, most: int) -> bytes:
    data = bytearray()
    try:
        with when_free(lambda: path.open("rb")) as file:
            # In pieces, since one read of `most` bytes would reserve that much memory for even a small file.
            while len(data) <= most and file.peek():
                data += file.read(1 << 20)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > most:
        raise Refused(f"{path} is larger than the limit of {most:,} bytes.")
    return bytes(data)


def decode(data: bytes) -> str:
    """Text from a file that a person saved, with plain line ends."""
    from bs4 import UnicodeDammit  # slow to import, and most commands read no such file

    if not data:
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8"], is_html=True).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, most: int) -> str:
    return decode(read_bytes(path, most))


def read_stream(stream: BinaryIO, most: int) -> str:
    data = stream.read(most + 1)
    if len(data) > most:
        raise Refused(f"The text is larger than the limit of {most:,} bytes.")
    return decode(data)


def write_new(path: Path, data: bytes, overwrite: bool, secret: bool = False) -> None:
    """Writes an export or a ruleset. An existing file stays unless the user said to overwrite it."""
    try:
        if path.exists() and not path.is_file():
            raise Refused(f"{path} is not an ordinary file. Give a file's name.")
        if path.exists() and not overwrite:
            raise Refused(f"{path} exists already.", Fix.OVERWRITE)
        write_atomically(path.resolve(), data, shared=False, secret=secret)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from error


def write_atomically(
    path: Path,
    data: bytes,
    *,
    like: Path | None = None,
    durable: bool = True,
    shared: bool = True,
    secret: bool = False,
) -> None:
    """Replaces the file in one step, with the mode and group of `like` (by default, of the old file).

    A `durable` file is on the disk when this returns. Writers that hold a lock use one `shared` temporary name, so
    that a killed one leaves no litter for long.
    A `secret` file is private, as `make_private` means that, from its first moment.
    """
    model = like or path
    temporary = path.parent / ".writing"
    if not shared:
        temporary = path.parent / f".writing-{os.getpid()}"
    first_mode = 0o600 if secret else 0o666
    try:
        temporary.unlink(missing_ok=True)
        with open(temporary, "xb", opener=partial(os.open, mode=first_mode)) as file:
            if not secret:
                copy_access(model, temporary)
            elif model.exists():
                copy_access(model, temporary, _private_mode(model))
            else:
                share(temporary)
            file.write(data)
            file.flush()
            if durable:
                _sync(file.fileno())
        when_free(lambda: temporary.replace(path))
    except OSError:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
    if durable:
        sync_folder(path.parent)


def copy_access(source: Path, target: Path, mode: int | None = None) -> None:
    # A new file has no model, only a member may hand a file to a group, and some drives keep neither owners nor modes.
    with contextlib.suppress(OSError):
        model = source.stat()
        if sys.platform != "win32":
            owner = model.st_uid if os.geteuid() == 0 else -1  # only root can give a file away
            with contextlib.suppress(OSError):
                os.chown(target, owner, model.st_gid)
        target.chmod(mode or stat.S_IMODE(model.st_mode))


def make_private(path: Path) -> bool:
    """Leaves what is open to every account to its owner, and in a g+s folder to its group. Returns whether it changed.

    Any stricter mode was somebody's choice, and stays.
    """
    with contextlib.suppress(OSError):
        before = path.stat().st_mode
        if before & stat.S_IRWXO:
            path.chmod(_private_mode(path))
            return path.stat().st_mode != before
    return False


def _private_mode(path: Path) -> int:
    mode = stat.S_IMODE(path.stat().st_mode)
    if not mode & stat.S_IRWXO:
        return mode
    folder = path if path.is_dir() else path.parent
    if folder.stat().st_mode & stat.S_ISGID:
        return mode & ~stat.S_IRWXO
    return mode & ~(stat.S_IRWXO | stat.S_IRWXG)


def share(new: Path) -> None:
    """Keeps something new open to those who use its folder: the group of a g+s folder, and the owner after root."""
    # Some drives keep neither modes nor owners.
    with contextlib.suppress(OSError):
        folder = new.parent.stat()
        if folder.st_mode & stat.S_ISGID:
            rights = stat.S_IRWXG | stat.S_ISGID if new.is_dir() else stat.S_IRGRP | stat.S_IWGRP
            new.chmod(stat.S_IMODE(new.stat().st_mode) | folder.st_mode & rights)
        if sys.platform != "win32" and os.geteuid() == 0:
            os.chown(new, folder.st_uid, folder.st_gid, follow_symlinks=False)


def make_folder(path: Path) -> None:
    """Makes and shares the folder, and any above it, unless it is there."""
    for folder in reversed([path, *path.parents]):
        if not folder.exists():
            folder.mkdir(exist_ok=True)
            share(folder)


def sync_folder(folder: Path) -> None:
    # Windows and some network drives cannot sync a folder; the rename has happened all the same.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There fsync leaves the data in the drive's own cache. Network drives refuse to do more.
        with contextlib.suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
