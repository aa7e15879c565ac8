"""Connections that say nothing, or say it slowly, for which uvicorn has no limit of its own."""

import asyncio
import socket
from contextlib import suppress
from typing import cast

from uvicorn.protocols.http.h11_impl import H11Protocol

from tracker.base import limits


class Connection(H11Protocol):
    """It is cut unless each request arrives whole in time. When too many are idle, the oldest of those is cut."""

    idle_since = 0.0
    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        with suppress(OSError):  # macOS refuses it once the client has hung up
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._await_a_request()
        idle = [each for each in cast(set[Connection], self.connections) if each.is_idle]
        if len(idle) > limits.IDLE_CONNECTIONS:
            min(idle, key=lambda each: each.idle_since).transport.abort()

    def on_response_complete(self) -> None:
        self._await_a_request()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        super().connection_lost(exc)

    @property
    def is_idle(self) -> bool:
        """It has no whole request that is being answered."""
        if self.transport.is_closing():
            return False
        return self.cycle is None or self.cycle.more_body or self.cycle.response_complete

    def _await_a_request(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.idle_since = self.loop.time()
        self._timer = self.loop.call_later(limits.REQUEST_SECONDS, self._cut_if_idle)

    def _cut_if_idle(self) -> None:
        if self.is_idle:
            self.transport.abort()
