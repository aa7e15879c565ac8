"""The stream by which an open page follows the campaign, as server-sent events."""

import asyncio
from contextlib import suppress

import msgspec
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from tracker.base.errors import Refused
from tracker.web.guests import Guests, LinkIsDead, OpenPage, Visit

SECONDS_BETWEEN_BEATS = 15
_SECONDS_FOR_LAST_WORDS = 1
# The second asks a proxy to pass each event on as it comes.
_HEADERS = [(b"content-type", b"text/event-stream; charset=utf-8"), (b"x-accel-buffering", b"no")]


class Updates(Response):
    """`parts` has those whose HTML has changed, and at first all. `beat` shows that the line is alive.

    It ends when its link does, with `crowded` when the link has opened too many newer pages, and with `stopped` when
    serving ends.
    """

    def __init__(self, guests: Guests, visit: Visit) -> None:
        self._guests = guests
        self._visit = visit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        page = self._guests.open_page(self._visit)
        jobs = [self._follow(page, send), self._beat(send), _until_gone(receive), page.is_crowded_out.wait()]
        jobs.append(self._guests.serving_ends.wait())
        tasks = [asyncio.ensure_future(job) for job in jobs]
        try:
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            self._guests.close_page(self._visit, page)
        for task in ended:
            task.result()
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_FOR_LAST_WORDS):
                if page.is_crowded_out.is_set():
                    await _send_event(send, "crowded", {})
                if self._guests.serving_ends.is_set():
                    await _send_event(send, "stopped", {})
                await send({"type": "http.response.body"})

    async def _follow(self, page: OpenPage, send: Send) -> None:
        sent: dict[str, str] = {}
        while await page.is_stale.wait():
            page.is_stale.clear()
            try:
                parts = await self._visit.parts()
            except (LinkIsDead, Refused):
                return  # the page asks again, and is told which it was
            self._guests.tell_who_is_there()
            changed = {name: html for name, html in parts.items() if html != sent.get(name)}
            sent = parts
            if changed:
                await _send_event(send, "parts", changed)

    async def _beat(self, send: Send) -> None:
        """It keeps its own time, so that it tells nothing of when the campaign was saved."""
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_BEATS)
            self._guests.tell_who_is_there()
            await _send_event(send, "beat", {})


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _send_event(send: Send, name: str, data: dict[str, str]) -> None:
    body = b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data))
    await send({"type": "http.response.body", "body": body, "more_body": True})
