"""The strip beneath the header, which says whatever matters most at the moment."""

from collections.abc import Sequence

from rich.text import Text

from tracker.base.errors import Refused
from tracker.base.text import counted
from tracker.tui.advice import worded
from tracker.tui.drawings import campaign
from tracker.tui.layout import clickable, one_line, wrapped
from tracker.tui.widgets.panel import Caption
from tracker.tui.window import Window
from tracker.views.records import CampaignView

_LINES = 4  # what it has room for


class Strip(Caption):
    """A message stays until the next key. `trouble` is why the campaign cannot be read, and stays until it can."""

    def __init__(self, window: Window) -> None:
        super().__init__(id="strip")
        self._window = window
        self._message: Text | None = None
        self._progress = ""
        self.trouble: Refused | None = None

    def redraw(self) -> None:
        self.show(self._draw)

    def say(self, message: object, is_error: bool) -> None:
        if message:
            self._message = self._worded(message, is_error)
            self.redraw()
        elif self._message:
            self._message = None
            self.redraw()

    def show_progress(self, line: str) -> None:
        if line != self._progress:
            self._progress = line
            self.redraw()

    def _worded(self, message: object, is_error: bool) -> Text:
        # The advice names the GM's keys.
        text = str(message) if self._window.is_guest else worded(message)
        if is_error:
            return Text(f"! {text}", "harm.strong")
        return Text(one_line(text), "key")

    def _draw(self, width: int) -> Sequence[Text]:
        window = self._window
        if self._progress:
            return wrapped(self._progress, width - 1, " ", "key")
        if window.amount and window.mages:
            return wrapped(self._amount_so_far(), width - 1, " ")
        if self._message:
            return wrapped(self._message, width - 1, " ")
        if self.trouble:
            return wrapped(self._worded(self.trouble, is_error=True), width - 1, " ")
        if window.view is None:
            return [Text()]
        waiting = window.waits_for_me or window.waiting
        if waiting:
            return campaign.waiting(waiting[0], bool(window.waits_for_me), width)
        if window.offer_to_go_on:
            return [clickable(line, "time.go_on") for line in wrapped(window.offer_to_go_on, width - 1, " ", "key")]
        notices = campaign.notices(window.notices, bool(window.notices_for_me), width)
        lines = [*notices, *campaign.next_due(window.view, width)]
        return lines + self._draw_warnings(window.view, width, _LINES - len(lines))

    def _amount_so_far(self) -> Text:
        advice = "d damage, h healing, Esc cancels"
        stat = self._window.selected_stat
        if stat and not (stat.pool and stat in self._window.mage.health.stats):
            advice = f"- or + for {stat.label} (←→ for another), {advice}"
        return Text.assemble((self._window.amount, "key.badge"), f" then {advice}")

    def _draw_warnings(self, view: CampaignView, width: int, room: int) -> list[Text]:
        """They name the GM's files, so a screen that is turned to the players says only that there are some."""
        if not view.warnings:
            return []
        count = counted(len(view.warnings), "warning")
        if not self._window.is_in_charge:
            return wrapped(f"The GM's view has {count}.", width - 1, " ! ", "harm")
        blocks = [wrapped(worded(each), width - 1, " ! ", "harm") for each in view.warnings]
        lines = [line for block in blocks for line in block]
        if len(lines) <= room:
            return lines
        if len(blocks) > 1:
            lines = [block[0] for block in blocks]
        more = clickable(Text(f"   Press ! to read the {count} in full.", "key"), "looking.warnings")
        return [*lines[: room - 1], more]
