"""The app: its theme, and the order of its keys."""

import asyncio
import contextlib
import os
import re
import signal
from random import Random

from rich.console import Console
from textual import events
from textual.app import App, ScreenStackError
from textual.message_pump import MessagePump

from tracker.actions.session import SavesDirectory, Session, open_campaign
from tracker.base.errors import CONTROL, Refused
from tracker.tui import themes
from tracker.tui.main_screen import MainScreen


class Miscast(App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "Miscast"
    # The stock palette can write a screenshot to disk, and its cursor blinks. The app has its own.
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-phone"), (70, "-narrow"), (120, "-wide")]

    def __init__(
        self,
        home: SavesDirectory,
        campaign: str | None = None,
        player_view: bool | None = None,
        rng: Random | None = None,
        watching: bool = False,
        mage: str | None = None,
        seat: Session | None = None,
    ) -> None:
        no_color = bool(os.environ.get("NO_COLOR"))
        if not no_color:
            os.environ.pop("NO_COLOR", None)  # an empty one asks for nothing, but Textual would heed it
        super().__init__(ansi_color=no_color or None)
        self.animation_level = "none"
        self.watched_mage = mage
        for theme in themes.THEMES.values():
            self.register_theme(theme)
        self.seat = seat
        self._start_with(
            themes.first_theme("" if seat else home.settings().theme, Console(force_terminal=True), no_color)
        )
        self.keys: asyncio.Queue[events.Event] = asyncio.Queue()
        if seat:
            from tracker.tui.seat_screen import SeatScreen  # it loads the engine, which the GM's first frame must not

            self.main_screen: MainScreen = SeatScreen(seat)
        else:
            self.main_screen = MainScreen(home, campaign, True if watching else player_view, rng, watching)
        if self.main_screen.is_guest:
            # A crash report prints local values, and among them would be the secrets.
            self.error_console = Console(quiet=True)

    def _start_with(self, theme: str) -> None:
        """A change of theme parses the styles a second time. From one dark theme to another, that can be spared."""
        if theme == themes.NIGHT:
            self.set_reactive(Miscast.theme, theme)
            self.stylesheet.set_variables(self.get_css_variables())
        else:
            self.theme = theme

    def get_default_screen(self) -> MainScreen:
        return self.main_screen

    def on_mount(self) -> None:
        main_screen = self.main_screen
        try:
            session = self.seat or open_campaign(
                main_screen.home, main_screen.wanted, main_screen.player_view, main_screen.rng
            )
            reader = session.reader()
            main_screen.only_mage = reader.mage(self.watched_mage).uid if self.watched_mage else None
            if main_screen.player_view is False and reader.is_solo:
                session.player_view = None
                main_screen.start("secrets.view")
            main_screen.open(session)
        except Refused as refusal:
            if main_screen.is_guest:
                main_screen.say(refusal, is_error=True)
            else:
                main_screen.start("campaigns.welcome")
        self.run_worker(self._feed_keys())
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh(layout=True))
        if not self.is_headless:
            with contextlib.suppress(NotImplementedError):  # on Windows
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif isinstance(event, events.Key) and event.key == "ctrl+c":
            self.exit()
        elif isinstance(event, events.Key) and event.key == "ctrl+z":
            # A player's login must not reach a shell.
            if not self.main_screen.is_guest:
                self.action_suspend_process()
        else:
            self.keys.put_nowait(event)

    async def _feed_keys(self) -> None:
        """A slow link delivers keys in bursts. Each waits for the one before, which may be opening its dialog."""
        with contextlib.suppress(ScreenStackError):  # the app is closing
            while True:
                event = await self.keys.get()
                await self.settled()
                await self._make_way_for(event)
                await super().on_event(self._fit_for_the_focus(event))
                await self.settled()
                self.keys.task_done()

    async def _make_way_for(self, event: events.Event) -> None:
        """Puts away what only tells of something, so that it does not swallow the key."""
        lets_through = getattr(self.screen, "lets_through", None)
        if isinstance(event, events.Key) and lets_through and lets_through(event.key):
            self.screen.dismiss(None)
            await self.settled()
        if self.screen is self.main_screen:
            self.main_screen.dismiss_overlays()

    def _fit_for_the_focus(self, event: events.Event) -> events.Event:
        """A paste keeps all its words: as lines where the focus takes several, and otherwise on one."""
        if not isinstance(event, events.Paste):
            return event
        lines = ["\t".join(re.sub(CONTROL, "", cell) for cell in line.split("\t")) for line in event.text.splitlines()]
        takes_lines = getattr(self.focused, "takes_lines", False)
        return events.Paste("\n".join(lines) if takes_lines else " ".join(" ".join(lines).split()))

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
