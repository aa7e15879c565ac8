"""The cards of casts that were made at other screens."""

from typing import TYPE_CHECKING

from tracker.views.records import Report

if TYPE_CHECKING:
    from tracker.tui.main_screen import MainScreen


class PassingCards:
    """Shows one screen the card of the newest such cast, unless its user is in the middle of something.

    The GM then goes without. For a player it is `held_back` until they have closed their dialog.
    """

    def __init__(self, screen: "MainScreen") -> None:
        self._screen = screen
        self._newest_seen = 0
        self.held_back: Report | None = None

    def skip_the_past(self) -> None:
        self._newest_seen = max((report.number for report in self._screen.panels.reports), default=0)

    def catch_up(self) -> None:
        screen = self._screen
        card, self.held_back = self.held_back, None
        news = [report for report in screen.panels.reports if report.number > self._newest_seen]
        if news and screen.opened:
            self._newest_seen = news[0].number
            card = next(filter(self._has_a_card, news), None)
            if screen.app.screen is not screen and screen.takes_keys:
                self._take_down()
        if card and screen.is_idle:
            self._show(card)
        elif card and screen.session.seat:
            self.held_back = card

    def _has_a_card(self, report: Report) -> bool:
        is_anothers = report.number != self._screen.session.last_step
        return is_anothers and report.kind == "cast" and not report.undone and self._screen.wants_card(report)

    def _show(self, report: Report) -> None:
        from tracker.tui.dialogs.cast_result import PassingCard  # the first frame does without the dialogs

        self._screen.app.push_screen(PassingCard(report))

    def _take_down(self) -> None:
        from tracker.tui.dialogs.cast_result import PassingCard

        if isinstance(top := self._screen.app.screen, PassingCard):
            top.dismiss(None)
