"""The cards of casts that were made at other screens."""

from tracker.tui.dialogs.cast_result import PassingCard
from tracker.tui.window import Window
from tracker.views.records import Report, StepKey
from tracker.views.upshot import gets_card, is_told_by_target


class PassingCards:
    """Shows one window the card of the newest such cast that needs one, unless its user is in the middle of something.

    The GM then goes without. For a player it is `held_back` until they have closed their dialog.
    """

    def __init__(self, window: Window) -> None:
        self._window = window
        self._newest_seen = StepKey()
        self.held_back: Report | None = None

    def skip_the_past(self) -> None:
        self._newest_seen = max((report.step for report in self._window.reports), default=StepKey())

    def catch_up(self) -> None:
        window, app = self._window, self._window.screen.app
        card = self.held_back
        self.held_back = None
        news = [report for report in window.reports if report.step > self._newest_seen]
        if news and window.opened:
            self._newest_seen = news[0].step
            card = next(filter(self._has_a_card, news), None)
            if isinstance(app.screen, PassingCard) and window.screen.takes_keys:
                app.screen.dismiss(None)
            if is_told_by_target(news[0]) and window.wants_card(news[0]):
                window.screen.make_room_for_the_news()
        if card and window.is_idle:
            app.push_screen(PassingCard(card))
        elif card and window.viewer.seat:
            self.held_back = card

    def _has_a_card(self, report: Report) -> bool:
        is_anothers = report.step != self._window.viewer.last_step
        is_for_me = gets_card(report, self._window.viewer.seat)
        return is_anothers and is_for_me and not report.undone and self._window.wants_card(report)
