"""The main screen at a player's seat: with their odds and their diary, and their questions put unasked."""

from textual.events import Key

from tracker.tui.commands import AT_A_SEAT, COMMANDS, SEAT_FOOTER
from tracker.tui.drawings import mages
from tracker.tui.main_screen import MainScreen
from tracker.tui.overview_panels import hint
from tracker.tui.seat_window import SeatWindow
from tracker.views import overview


class SeatScreen(MainScreen):
    window: SeatWindow

    def __init__(self, window: SeatWindow) -> None:
        super().__init__(window)
        self.add_class("seat")

    def on_key(self, event: Key) -> None:
        if any(event.key in command.keys.split(",") and name not in AT_A_SEAT for name, command in COMMANDS.items()):
            self.say("That key is the GM's. Press ? for yours.")

    def redraw(self, select: int | None = None) -> None:
        super().redraw(select)
        reader, own = self.window.shown_reader, self.window.own_uid
        if reader is None:
            self.window.roster.show_hint("The seat opens again by itself if the GM brings it back. Press q to leave.")
            return
        pages = [note for note in reversed(overview.notes(reader)) if note.by == own]
        self.panels.diary.show(lambda width: mages.notes(pages[:9], width) or hint("Press n to write a page.", width))

    def _badge(self) -> str:
        return self.window.own.name

    def _moves_points(self) -> bool:
        return self.window.selected_uid == self.window.own_uid

    def _shows_odds(self) -> bool:
        return self.window.selected_uid == self.window.own_uid

    def _footer_words(self) -> dict[str, str]:
        return SEAT_FOOTER

    def _other_stamp(self) -> object:
        """A seat reads no ruleset. It looks again while it is empty, or has something to show when it is idle."""
        if self.window.view is None or self.cards.held_back or self.window.has_a_new_question:
            return object()
        return None

    def follow_changes(self) -> None:
        """A question that has come round to the player is put without a key being pressed."""
        super().follow_changes()
        if self.window.has_a_new_question and self.window.is_idle:
            self.window.leave_waiting()
            self.dismiss_overlays()
            self.start("waiting.answer")
