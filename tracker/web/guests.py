"""Who is being served: each link's turn at the campaign, its rate of requests and its open pages."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from tracker.actions.campaigns.viewer import Viewer
from tracker.actions.seats.door import Door, Guest
from tracker.base import limits
from tracker.base.errors import Refused
from tracker.web import parts

Result = TypeVar("Result")
Announce = Callable[[dict[str, Any]], None]
SECONDS_UNTIL_GONE = 40  # a page answers each beat of its stream
_SECONDS_FOR_GOODBYE = 0.1


class LinkIsDead(Exception):
    """The link has been revoked, or never led to this campaign."""


class OpenPage:
    """One stream of updates. `is_stale` is set when the campaign may have changed."""

    def __init__(self) -> None:
        self.is_stale = asyncio.Event()
        self.is_stale.set()
        self.is_crowded_out = asyncio.Event()


class Visit:
    """All that the server keeps of one link. `guest` is whom it let in last."""

    def __init__(self, secret: str, door: Door, worker: ThreadPoolExecutor) -> None:
        self.guest: Guest | None = None
        self.pages: list[OpenPage] = []
        self.heard_at = time.monotonic()
        self._secret = secret
        self._door = door
        self._worker = worker
        self._turn = asyncio.Lock()
        self._queued = 0
        self._allowance = float(limits.LINK_REQUESTS_AT_ONCE)
        self._counted_at = time.monotonic()
        self._parts: tuple[int, dict[str, str]] | None = None
        self._admitted_at: int | None = None

    @property
    def is_there(self) -> bool:
        """The line to a phone that has left the network can seem open for many minutes."""
        return bool(self.pages) and time.monotonic() - self.heard_at < SECONDS_UNTIL_GONE

    def is_within_its_rate(self) -> bool:
        """Counts a request. Those that still wait for their turn count too, or slow ones could pile up without end."""
        now = time.monotonic()
        earned = (now - self._counted_at) * limits.LINK_REQUESTS_PER_SECOND
        self._allowance = min(self._allowance + earned, limits.LINK_REQUESTS_AT_ONCE - self._queued)
        self._counted_at = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True

    async def admitted(self) -> Guest:
        """It waits for no turn if nothing has been saved since the link was last found live."""
        if self.guest and self._admitted_at == self._door.save_stamp():
            return self.guest
        return await self._in_turn(self._admit)

    async def run(self, work: Callable[[Viewer], Result]) -> Result:
        """Works at the campaign, if the link is still live when its turn comes."""
        return await self._in_turn(lambda: work(self._admit().viewer))

    async def parts(self) -> dict[str, str]:
        """They are drawn once for each save, however many pages the link has open."""
        stamp = self._door.save_stamp()
        try:
            return await self.run(self._drawn)
        except (LinkIsDead, Refused):
            if stamp == self._door.save_stamp():
                raise
        return await self.run(self._drawn)  # the campaign may have been renamed while it was being read

    async def _in_turn(self, work: Callable[[], Result]) -> Result:
        """Each link has one place in the worker's queue, so that none can crowd out another."""
        self._queued += 1
        try:
            async with self._turn:
                return await asyncio.get_running_loop().run_in_executor(self._worker, work)
        finally:
            self._queued -= 1

    def _admit(self) -> Guest:
        stamp = self._door.save_stamp()
        guest = self._door.admit(self._secret)
        self.guest = guest
        self._admitted_at = stamp
        if guest is None:
            raise LinkIsDead
        return guest

    def _drawn(self, viewer: Viewer) -> dict[str, str]:
        stamp = self._door.save_stamp()
        if self._parts is None or self._parts[0] != stamp:
            self._parts = stamp, parts.parts(viewer)
        return self._parts[1]


class Guests:
    """Every link that has been used. `announce` is told whenever those who are there have changed."""

    def __init__(self, door: Door, announce: Announce) -> None:
        self.serving_ends = asyncio.Event()
        self._door = door
        self._announce = announce
        self._announced: dict[str, Any] = {"present": [], "window": False}
        self._visits: dict[str, Visit] = {}
        self._worker = ThreadPoolExecutor(max_workers=1)

    def visit_of(self, secret: str) -> Visit:
        if not self._door.may_open(secret):
            raise LinkIsDead
        if secret not in self._visits:
            self._visits[secret] = Visit(secret, self._door, self._worker)
        return self._visits[secret]

    def hear_from(self, visit: Visit) -> None:
        visit.heard_at = time.monotonic()
        self.tell_who_is_there()

    def note_a_save(self) -> None:
        for visit in self._visits.values():
            for page in visit.pages:
                page.is_stale.set()

    def open_page(self, visit: Visit) -> OpenPage:
        """The oldest page gives way, since it is most often one that a sleeping phone has left behind."""
        if len(visit.pages) >= limits.LINK_PAGES:
            visit.pages.pop(0).is_crowded_out.set()
        page = OpenPage()
        visit.pages.append(page)
        return page

    def close_page(self, visit: Visit, page: OpenPage) -> None:
        with suppress(ValueError):
            visit.pages.remove(page)
        self.tell_who_is_there()

    async def say_goodbye(self) -> None:
        """Gives the open pages a moment to hear that serving ends."""
        self.serving_ends.set()
        if any(visit.pages for visit in self._visits.values()):
            await asyncio.sleep(_SECONDS_FOR_GOODBYE)

    def tell_who_is_there(self) -> None:
        there = [visit.guest for visit in self._visits.values() if visit.is_there and visit.guest]
        names = sorted(guest.name for guest in there if guest.name)
        news = {"present": names, "window": any(not guest.viewer.seat for guest in there)}
        if news != self._announced:
            self._announced = news
            self._announce(news)
