"""The line that locks a player's SSH key to a seat."""

import os
import re
import shlex
import sys
from pathlib import Path

from tracker.actions.campaigns.session import Session
from tracker.actions.seats.public_keys import public_key
from tracker.base.errors import CONTROL, NO_SEATS, Refused
from tracker.views.guard import offered
from tracker.views.reader import Ref

KEY_BYTES = 20_000


@offered
def key_line(session: Session, mage: Ref, key_text: str) -> str:
    """The line for `authorized_keys`. Of what the player sent, only the key itself is in it."""
    if session.reader().is_wizard:
        raise Refused(NO_SEATS)
    if os.name == "nt":
        raise Refused("The line is for an SSH server on Linux or macOS. Keep the campaign on one, and invite there.")
    key = public_key(key_text)
    seated = session.reader().mage(mage)
    with session.changing() as save:  # which also gives an old save its id
        save.meta.seat_steps.setdefault(seated.uid, ("", 0))
        session.reader_of(save).refresh_copies()
    program = [sys.executable, "-P", "-m", "tracker"]
    seat_id = f"{session.reader().save.meta.id}-{seated.uid}"
    words = [*program, "--saves", str(session.home.path.resolve()), "--seat-id", seat_id, "play"]
    for word in words:
        if re.search(CONTROL, word) or re.search(r"[\\\n\t]", word):
            raise Refused(f"A line for SSH cannot hold the path {Path(word)}. Move it to a plainer one.")
    command = shlex.join(words).replace('"', r"\"")
    comment = re.sub(r"[^A-Za-z0-9]+", "-", f"miscast {seated.name}").strip("-")
    return f'restrict,pty,command="{command}" {key} {comment}'
