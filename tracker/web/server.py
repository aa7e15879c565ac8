"""Runs the server until it is stopped."""

import asyncio
import logging
import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from tracker.actions.seats.door import Door
from tracker.base import limits
from tracker.base.watcher import Watcher
from tracker.web.boundary import HEADERS, Boundary
from tracker.web.connections import Connection
from tracker.web.guests import Announce, Guests
from tracker.web.listening import listen, url_of

_SECONDS_TO_STOP = 5


class _Server(uvicorn.Server):
    def __init__(self, guests: Guests) -> None:
        super().__init__(_config(guests))
        self._guests = guests

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """An open page would keep it waiting for ever. A step that loses its answer is sent again, and made once."""
        for server in self.servers:
            server.close()
        await self._guests.say_goodbye()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def serve(host: str, port: int, open_door: Callable[[str], Door], announce: Announce, is_a_child: bool) -> None:
    """`open_door` is given the url once the port is ours. A child also ends when its standard input does."""
    with listen(host, port) as listener:
        url = url_of(*listener.getsockname()[:2])
        door = open_door(url)
        guests = Guests(door, announce)
        server = _Server(guests)
        if is_a_child:
            threading.Thread(target=_stop_with_the_input, args=(server,), daemon=True).start()
        # The usual loop of Windows stops listening for good if a client hangs up while it is being accepted.
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            announce({"url": url})
            runner.run(_run(server, listener, door, guests))


def _config(guests: Guests) -> uvicorn.Config:
    logging.getLogger("uvicorn.error").disabled = True  # a stranger must not be able to write on the GM's screen
    return uvicorn.Config(
        Boundary(guests),
        http=Connection,
        ws="none",
        lifespan="off",
        interface="asgi3",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        headers=HEADERS,
        backlog=128,
        h11_max_incomplete_event_size=limits.REQUEST_HEAD_BYTES,
        timeout_graceful_shutdown=2,
    )


async def _run(server: _Server, listener: socket.socket, door: Door, guests: Guests) -> None:
    loop = asyncio.get_running_loop()
    watcher = Watcher(lambda: loop.call_soon_threadsafe(guests.note_a_save), door.watched_folder, door.save_stamp)
    try:
        await server.serve([listener])
    finally:
        watcher.stop()


def _stop_with_the_input(server: _Server) -> None:
    with suppress(OSError):
        while os.read(0, 4096):
            pass
    server.should_exit = True
    time.sleep(_SECONDS_TO_STOP)
    os._exit(1)  # it must never outlive the app, and a save is whole or not made
