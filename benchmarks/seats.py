"""The GM's app and six seats, open on one campaign."""

import os
import select
import time
from contextlib import ExitStack
from itertools import cycle, islice
from statistics import median
from typing import NamedTuple

from tests.support.terminal import MISCAST, Terminal
from tracker.actions.changes.adding import Add
from tracker.actions.changes.mages import Rename
from tracker.actions.changes.spells import Learn
from tracker.actions.perform import perform

SEATS = 6
CASTS = 30
_QUIET = 0.5  # seconds without a byte, after which every screen has caught up


class Figures(NamedTuple):
    """The median seconds until a cast shows at its own seat, and at the last of the other screens; and idling."""

    own: float
    slowest: float
    idle_bytes: int
    idle_share: float


def measure(session, idle_seconds=10):
    names = [f"Player {number + 1}" for number in range(SEATS)]
    for name in names:
        # This game asks the GM nothing, and at this rank no backfire comes to bar the next cast.
        perform(session, Add(name=name, ruleset="spelljammer"))
        perform(session, Learn(mage=name, spell="Bolt", fields={"rank": "16"}))
    command = [*MISCAST, "--saves", str(session.home.path)]
    with ExitStack() as stack:
        seats = [stack.enter_context(Terminal([*command, "play", name])) for name in names]
        screens = [*seats, stack.enter_context(Terminal(command))]
        for screen in screens:
            screen.wait_for("Where things stood")
            screen.send("k")
        times = []
        for number, place in enumerate(islice(cycle(range(SEATS)), SEATS + CASTS)):
            # A new name tells this cast from the earlier ones that are still on the screens.
            perform(session, Rename(mage=names[place], new=f"Caster {number}"))
            names[place] = f"Caster {number}"
            times.append(_cast_seen(seats[place], screens, f"{names[place]} casts Bolt"))
        own, slowest = map(median, zip(*times[SEATS:], strict=True))  # each seat's first cast only warms it up
        return Figures(own, slowest, *_idle(screens, idle_seconds))


def _cast_seen(caster, screens, title):
    """The seconds from Enter until the title is on the caster's screen, and until it is on all the others."""
    _catch_up(screens)
    caster.send("c")
    caster.wait_for("Enter Cast")
    _catch_up(screens)
    assert not any(title in screen.text for screen in screens)
    start, seen = time.perf_counter(), {}
    caster.send("\r")
    while len(seen) < len(screens):
        assert time.perf_counter() - start < 60, f"{title} never showed on every screen"
        for screen, arrived, data in _until_quiet(screens):
            screen.stream.feed(data)
            if screen not in seen and title in screen.text:
                seen[screen] = arrived - start
    caster.send("\x1b")
    return seen.pop(caster), max(seen.values())


def _until_quiet(screens):
    """Each piece of output, with its screen and its time. Emulating a terminal is slow, and so is left until later."""
    by_master, pieces = {screen.master: screen for screen in screens}, []
    while ready := select.select(list(by_master), [], [], _QUIET)[0]:
        pieces += [(by_master[master], time.perf_counter(), os.read(master, 1 << 16)) for master in ready]
    return pieces


def _catch_up(screens):
    for screen, _, data in _until_quiet(screens):
        screen.stream.feed(data)


def _idle(screens, seconds):
    """The bytes that all the screens send, and the share of a core that they use."""
    _catch_up(screens)
    before = sum(screen.processor_seconds() for screen in screens)
    time.sleep(seconds)
    used = sum(screen.processor_seconds() for screen in screens) - before
    return sum(len(data) for _, _, data in _until_quiet(screens)), used / seconds
