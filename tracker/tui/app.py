"""The app: its theme, and the order of its keys."""

import asyncio
import contextlib
import os
from random import Random
from typing import ClassVar

from rich.console import Console
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.message_pump import MessagePump

from tracker.actions.session import Home, open_campaign
from tracker.base.errors import Refused
from tracker.tui import themes
from tracker.tui.desk import Desk

WIDE = 120


class Miscast(App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "Miscast"
    # The stock palette can write a screenshot to disk, and its cursor blinks. The app has its own.
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(
        self,
        home: Home,
        campaign: str | None = None,
        player_view: bool | None = None,
        rng: Random | None = None,
        watching: bool = False,
        mage: str | None = None,
    ) -> None:
        no_color = "NO_COLOR" in os.environ
        super().__init__(ansi_color=no_color or None)
        self.animation_level = "none"
        self.watched_mage = mage
        for theme in themes.THEMES.values():
            self.register_theme(theme)
        self.theme = themes.first_theme(home.settings().theme, Console(force_terminal=True), no_color)
        self.keys: asyncio.Queue[events.Event] = asyncio.Queue()
        self.desk = Desk(home, campaign, True if watching else player_view, rng, watching)
        if watching:
            # A crash report prints local values, and among them would be the secrets.
            self.error_console = Console(quiet=True)

    def get_default_screen(self) -> Desk:
        return self.desk

    def on_mount(self) -> None:
        desk = self.desk
        try:
            session = open_campaign(desk.home, desk.wanted, desk.player_view, desk.rng)
            look = session.look()
            desk.only_mage = look.mage(self.watched_mage).uid if self.watched_mage else None
            if desk.player_view is False and look.seen.solo:
                session.player_view = None
                desk.start("secrets.view")
            desk.open(session)
        except Refused as refusal:
            if desk.watching:
                desk.say(refusal, is_error=True)
            else:
                desk.start("campaigns.welcome")
        self.run_worker(self._feed_keys())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.keys.put_nowait(event)
        else:
            await super().on_event(event)

    async def _feed_keys(self) -> None:
        """A slow link delivers keys in bursts. Each waits for the one before, which may be opening its dialog."""
        while True:
            event = await self.keys.get()
            await self.settled()
            if self.screen is self.desk:
                self.desk.wake()
            await super().on_event(event)
            await self.settled()
            self.keys.task_done()

    async def settled(self) -> None:
        while True:
            screen, focused = self.screen, self.focused
            nodes = (focused or screen).ancestors_with_self
            for node in nodes:
                await _caught_up(node)
            is_same = self.screen is screen and self.focused is focused
            if is_same and getattr(screen, "takes_keys", True) and not any(node.message_queue_size for node in nodes):
                return
            await asyncio.sleep(0.002)


async def _caught_up(node: MessagePump) -> None:
    """Waits until the node has handled every message that it holds now, or has closed."""
    reached = asyncio.Event()
    is_open = node.call_later(reached.set)
    while is_open and node.is_running and not reached.is_set():
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(reached.wait(), 0.01)
