"""The GM's app, the server that it has started, and six pages, open on one campaign."""

import os
import re
import select
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.support.terminal import MISCAST, Terminal
from tests.support.web import Stream, ask, step
from tracker.actions.changes.adding import Add
from tracker.actions.changes.mages import Rename
from tracker.actions.changes.spells import Learn
from tracker.actions.perform import perform
from tracker.actions.seats import links
from tracker.views import journal, overview
from tracker.web.updates import SECONDS_BETWEEN_BEATS

PAGES = 6
CASTS = 24
RUSH = 500
IDLE_SECONDS = 2 * SECONDS_BETWEEN_BEATS
_POINTS = 900
_QUIET = 0.4  # seconds without a byte, after which everyone has caught up
_BOLT = {"spell": "Bolt"}


class Figures(NamedTuple):
    """Sizes are in bytes, and the two times are medians in seconds."""

    first_page: int
    on_pages: float
    at_a_seat: float
    idle_share: float
    server_memory: int
    app_memory: int
    saved: int


class Page:
    """Follows a link's updates as a browser would, and notes when each one arrives."""

    def __init__(self, link):
        self.link = link
        self.updates = []
        threading.Thread(target=self._follow, args=(Stream(link),), daemon=True).start()

    def _follow(self, stream):
        while True:
            with suppress(TimeoutError):
                event = stream.next()
                if event is None:
                    return
                self.updates.append((time.perf_counter(), event[1]))

    def first_had(self, text):
        return next((when for when, parts in self.updates if any(text in html for html in parts.values())), None)


def measure(session):
    names = [f"Player {number + 1}" for number in range(PAGES)]
    for name in names:
        # This game asks the GM nothing, and at this rank no backfire comes to bar the next cast.
        perform(session, Add(name=name, ruleset="spelljammer", stats={"sp": str(_POINTS)}))
        perform(session, Learn(mage=name, spell="Bolt", fields={"cost": "1", "rank": "16"}))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        links.note_address(session, f"http://127.0.0.1:{probe.getsockname()[1]}")
    command = [*MISCAST, "--saves", str(session.home.path)]
    with Terminal(command) as gm:
        gm.wait_for("Where things stood")
        gm.send("Imachine only\r")
        gm.wait_for("Scan to play")
        gm.send("\x1b")
        gm.wait_for("SERVING")
        server = _child_of(gm.process.pid)
        everyone = [mage.name for mage in overview.overview(session.reader()).mages]
        first_page = max(_first_page(links.link(session, name)) for name in everyone)
        pages = [Page(links.link(session, name)) for name in names]
        with Terminal([*command, "play", "Mage 1"]) as seat:
            seat.wait_for("Where things stood")
            seat.send("k")
            times = []
            for number, place in enumerate(islice(cycle(range(PAGES)), PAGES + CASTS)):
                # A new name tells this cast from the earlier ones that are still in the story.
                perform(session, Rename(mage=names[place], new=f"Caster {number}"))
                names[place] = f"Caster {number}"
                times.append(_cast_seen(pages[place], pages, seat, gm, f"{names[place]} casts Bolt"))
        on_pages, at_a_seat = map(median, zip(*times[PAGES:], strict=True))  # each page's first cast only warms it up
        idle_share = _idle(server, pages, gm)
        saved = _rush(session, dict(zip(names, pages, strict=True)), gm)
        memory = _peak_memory(server), _peak_memory(gm.process.pid)
        return Figures(first_page, on_pages, at_a_seat, idle_share, *memory, saved)


def _first_page(link):
    """The bytes of the page, and of each file that it or one of its files names."""
    size, seen, wanted = 0, set(), [""]
    while wanted:
        answer = ask(link + wanted.pop())
        assert answer.status == 200
        size += len(answer.body)
        named = set(re.findall(r"\?file=[\w-]+\.\w+", answer.text)) - seen
        seen |= named
        wanted += named
    return size


def _cast_seen(caster, pages, seat, gm, title):
    """The seconds from sending the cast until the last page has its title, and until the terminal seat has."""
    for _, data in _until_quiet(seat, gm):
        seat.stream.feed(data)
    for page in pages:
        page.updates.clear()
    start, at_the_seat = time.perf_counter(), None
    threading.Thread(target=step, args=(caster.link, "cast", _BOLT)).start()
    while not (at_the_seat and all(page.first_had(title) for page in pages)):
        assert time.perf_counter() - start < 60, f"{title} never reached everyone"
        for arrived, data in _until_quiet(seat, gm):
            seat.stream.feed(data)
            if not at_the_seat and title in seat.text:
                at_the_seat = arrived
    return max(page.first_had(title) for page in pages) - start, at_the_seat - start


def _until_quiet(seat, gm):
    """Each piece of the seat's output, with its time. The GM's is dropped. Emulating a terminal is left until later."""
    pieces = []
    while ready := select.select([seat.master, gm.master], [], [], _QUIET)[0]:
        for master in ready:
            data = os.read(master, 1 << 16)
            if master == seat.master:
                pieces.append((time.perf_counter(), data))
    return pieces


def _drop_output(gm, seconds):
    while select.select([gm.master], [], [], seconds)[0]:
        os.read(gm.master, 1 << 16)


def _idle(server, pages, gm):
    """Each page answers each beat, as its script does."""
    _drop_output(gm, 2)
    before = _processor_seconds(server)
    for _ in range(IDLE_SECONDS // SECONDS_BETWEEN_BEATS):
        for page in pages:
            ask(f"{page.link}/events", "HEAD")
        time.sleep(SECONDS_BETWEEN_BEATS)
    return (_processor_seconds(server) - before) / IDLE_SECONDS


def _rush(session, pages, gm):
    """All the pages cast at once. Returns how many of the casts were saved."""
    shares = Counter(islice(cycle(pages), RUSH))
    points, casts = _points(session), _casts(session)
    with ThreadPoolExecutor(PAGES) as pool:
        players = [pool.submit(_cast_often, pages[name].link, share) for name, share in shares.items()]
        while not all(player.done() for player in players):
            _drop_output(gm, 0.2)
    for player in players:
        player.result()
    saved, left = _casts(session) - casts, _points(session)
    assert saved == shares, f"{saved} were saved"
    assert {name: points[name] - left[name] for name in shares} == shares, f"{left} points are left"
    return saved.total()


def _cast_often(link, casts):
    """Every fifth is sent again, as after a lost answer."""
    for number in range(casts):
        for _ in range(2 if number % 5 == 0 else 1):
            while (answer := step(link, "cast", _BOLT, key=f"rush-{number}")).status == 429:
                time.sleep(0.1)
            assert answer.status == 200


def _casts(session):
    return Counter(report.seat for report in journal.reports(session.reader()) if report.kind == "cast")


def _points(session):
    mages = overview.overview(session.reader()).mages
    return {mage.name: stat.value for mage in mages for stat in mage.stats if stat.key == "sp"}


def _child_of(pid):
    (child,) = " ".join(thread.read_text() for thread in Path(f"/proc/{pid}/task").glob("*/children")).split()
    return child


def _processor_seconds(pid):
    return sum(int(thread.read_text().split()[0]) for thread in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def _peak_memory(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024
