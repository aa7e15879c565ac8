"""Starting Miscast with less than it would like. Both work for root too, which file modes do not bind."""

import os
import shutil
import sys

from tests.support.terminal import MISCAST


def without_room(most_bytes):
    """No file can grow past that size, as on a disk that has just filled."""
    limit = f"import os,resource,sys;resource.setrlimit(resource.RLIMIT_FSIZE,({most_bytes},)*2)"
    no_bytecode = "os.environ['PYTHONDONTWRITEBYTECODE']='1'"  # or Python would leave its own cache files cut short
    return [sys.executable, "-Bc", f"{limit};{no_bytecode};os.execv(sys.argv[1],sys.argv[1:])", *MISCAST]


def bound_by_file_modes():
    """None if that cannot be arranged here."""
    if os.geteuid():
        return MISCAST
    return shutil.which("setpriv") and ["setpriv", "--bounding-set=-all", "--inh-caps=-all", *MISCAST]


def set_writable(folder, writable):
    for path in (folder, *folder.rglob("*")):
        path.chmod((0o555 if path.is_dir() else 0o444) | (0o200 if writable else 0))
