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
from textual.widgets import Input, TextArea
from textual.worker import WorkerFailed

from tracker.actions.campaigns.viewer import Home, Viewer
from tracker.base.errors import CONTROL, Refused
from tracker.tui import themes
from tracker.tui.guard import Guarded, GuardedScreen, guarded, tell_of, top_screen
from tracker.tui.main_screen import MainScreen
from tracker.tui.seat_window import SeatWindow
from tracker.tui.window import Window

_LEAVING = ("ctrl+c", "ctrl+q")
# Under the kitty protocol a terminal reports these as keys of their own.
_MODIFIER = re.compile(r"(.*\+)?((left|right)_(shift|control|alt|super|hyper|meta)|iso_level\d_shift|\w+_lock)")


class Miscast(Guarded, App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "Miscast"
    # The stock palette can write a screenshot to disk, and its cursor blinks. The app has its own.
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-phone"), (70, "-narrow"), (120, "-wide")]

    def __init__(
        self,
        home: Home | None,
        campaign: str | None = None,
        player_view: bool | None = None,
        rng: Random | None = None,
        watching: bool = False,
        mage: str | None = None,
        seat: Viewer | None = None,
    ) -> None:
        """It opens at the `seat`, or else in the `home`. If it is only `watching`, it may follow one `mage`."""
        no_color = bool(os.environ.get("NO_COLOR"))
        if not no_color:
            os.environ.pop("NO_COLOR", None)  # an empty one asks for nothing, but Textual would heed it
        super().__init__(ansi_color=no_color or None)
        self.animation_level = "none"
        self.watched_mage = mage
        self.seat = seat
        self.keys: asyncio.Queue[events.Event] = asyncio.Queue()
        self._asks_about_leaving = False
        for theme in themes.THEMES.values():
            self.register_theme(theme)
        remembered_theme = ""
        if seat:
            from tracker.tui.seat_screen import SeatScreen  # it loads the engine, which the GM's first frame must not

            self.main_screen: MainScreen = SeatScreen(SeatWindow(seat))
        else:
            self.main_screen = MainScreen(Window(home, campaign, player_view, rng, watching))
            remembered_theme = self.main_screen.window.home.theme
        self.window = self.main_screen.window
        self.theme = themes.first_theme(remembered_theme, Console(force_terminal=True), no_color)
        if self.window.is_guest:
            # A crash report prints local values, and among them would be the secrets.
            self.error_console = Console(quiet=True)

    def get_default_screen(self) -> MainScreen:
        return self.main_screen

    def on_mount(self) -> None:
        self.run_worker(self._feed_keys())
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh(layout=True))
        if not self.is_headless:
            with contextlib.suppress(NotImplementedError):  # on Windows
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        try:
            self._open_the_campaign()
        except Refused:
            if self.window.is_guest:
                raise
            self.main_screen.start("campaigns.welcome")

    def _open_the_campaign(self) -> None:
        window = self.window
        if window.watching:
            viewer = window.home.watch(window.wanted)
        else:
            viewer = self.seat or window.home.follow(window.wanted, window.player_view, window.rng)
        if self.watched_mage:
            window.only_mage = viewer.reader().mage_uid(self.watched_mage)
        if window.open(viewer):
            self.main_screen.start("secrets.view")
        self.main_screen.follow_changes()

    def _handle_exception(self, error: Exception) -> None:
        """Textual calls this with what a timer, a callback or a worker raises, to end the app."""
        cause = error.error if isinstance(error, WorkerFailed) else error
        if isinstance(cause, Refused | OSError):
            tell_of(self, cause)
        else:
            super()._handle_exception(error)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            self._take_key(event)
        elif isinstance(event, events.Paste) and not event.is_forwarded:
            self.keys.put_nowait(event)
        elif not (isinstance(event, events.MouseEvent) and self._is_working):
            await super().on_event(event)

    @property
    def _is_working(self) -> bool:
        return bool(self.screen_stack) and top_screen(self).is_working

    def _take_key(self, event: events.Key) -> None:
        if event.key in _LEAVING and self._is_working:
            self.exit()
        elif event.key == "ctrl+z":
            # A player's login must not reach a shell.
            if not self.window.is_guest:
                self.action_suspend_process()
        elif not _MODIFIER.fullmatch(event.key):
            self.keys.put_nowait(event)

    async def _feed_keys(self) -> None:
        """A slow link delivers keys in bursts. Each waits for the one before, which may be opening its dialog."""
        with contextlib.suppress(ScreenStackError):  # the app is closing
            while True:
                event = await self.keys.get()
                await self.settled()
                with guarded(self):
                    await self._deliver(event)
                await self.settled()
                self.keys.task_done()

    async def _deliver(self, event: events.Event) -> None:
        key, focused = getattr(event, "key", ""), self.focused
        if key == "ctrl+c" and isinstance(focused, Input | TextArea) and focused.selected_text:
            self.copy_to_clipboard(focused.selected_text)
        elif key in _LEAVING:
            self._leave()
        else:
            await self._make_way_for(key)
            await super().on_event(self._fit_for_the_focus(event))

    def _leave(self) -> None:
        """Asks first if something is unsaved. The same key again says yes."""
        for screen in reversed(self.screen_stack):
            assert isinstance(screen, GuardedScreen)
            question = screen.question_before_leaving()
            if question and not self._asks_about_leaving:
                self._asks_about_leaving = True
                self.push_screen(question, self._leave_if)
                return
        self.exit()

    def _leave_if(self, agreed: bool | None) -> None:
        self._asks_about_leaving = False
        if agreed:
            self.exit()

    async def _make_way_for(self, key: str) -> None:
        """Puts away what only tells of something, so that it does not swallow the key."""
        if key and top_screen(self).lets_through(key):
            self.screen.dismiss(None)
            await self.settled()
        top_screen(self).say("")
        if self.screen is self.main_screen:
            self.main_screen.dismiss_overlays()

    def _fit_for_the_focus(self, event: events.Event) -> events.Event:
        """A paste keeps all its words: as lines where the focus takes several, and otherwise on one."""
        if not isinstance(event, events.Paste):
            return event
        lines = ["\t".join(re.sub(CONTROL, "", cell) for cell in line.split("\t")) for line in event.text.splitlines()]
        text = "\n".join(lines)
        if not getattr(self.focused, "takes_lines", False):
            text = " ".join(text.split())
        return events.Paste(text)

    async def settled(self) -> None:
        while True:
            while self._is_working:
                await asyncio.sleep(0.002)
            screen, focused = self.screen, self.focused
            nodes = (focused or screen).ancestors_with_self
            for node in nodes:
                await _caught_up(node)
            is_same = self.screen is screen and self.focused is focused
            if is_same and top_screen(self).takes_keys and not any(node.message_queue_size for node in nodes):
                return
            await asyncio.sleep(0.002)


async def _caught_up(node: MessagePump) -> None:
    """Waits until the node has handled every message that it holds now, or has closed."""
    reached = asyncio.Event()
    is_open = node.call_later(reached.set)
    while is_open and node.is_running and not reached.is_set():
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(reached.wait(), 0.01)
