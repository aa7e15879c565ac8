"""The one rule that keeps the app open: a refusal or a file's error is a message, wherever it is raised."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from textual.app import App
from textual.message import Message
from textual.message_pump import MessagePump
from textual.screen import Screen

from tracker.base.errors import Refused


class Guarded(MessagePump):
    """Textual closes whatever raises while it handles a message. This goes on to its next message instead."""

    async def _dispatch_message(self, message: Message) -> None:
        with guarded(self.app):
            await super()._dispatch_message(message)


class GuardedScreen(Guarded):
    """What the app expects of each of its screens.

    Keys wait until the screen on top `takes_keys`. While it `is_working`, another thread has the campaign.
    """

    takes_keys = True
    is_working = False

    def say(self, message: object, is_error: bool = False) -> None:
        """Shows a message until the next key."""
        raise NotImplementedError

    def show_progress(self, line: str) -> None:
        raise NotImplementedError

    def follow_the_campaign(self) -> None:
        """The campaign or a ruleset may have been changed elsewhere."""

    def lets_through(self, key: str) -> bool:
        """Whether this key closes the screen, and then does its own work on the one beneath."""
        return False

    def question_before_leaving(self) -> Screen[bool | None] | None:
        """What to ask before the app ends, if this screen holds unsaved work."""
        return None


def top_screen(app: App[Any]) -> GuardedScreen:
    screen = app.screen
    assert isinstance(screen, GuardedScreen)
    return screen


def as_refusal(error: Refused | OSError) -> Refused:
    if isinstance(error, Refused):
        return error
    return Refused(f"{error.filename or 'Input or output'}: {error.strerror}.")


def tell_of(app: App[Any], error: Refused | OSError) -> None:
    if app.screen_stack:  # there is none while the app closes
        top_screen(app).say(as_refusal(error), is_error=True)


@contextmanager
def guarded(app: App[Any]) -> Iterator[None]:
    try:
        yield
    except (Refused, OSError) as error:
        tell_of(app, error)
