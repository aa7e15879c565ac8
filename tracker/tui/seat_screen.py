"""The main screen at a player's seat. It has only the commands that are listed for a seat."""

from functools import partial

from msgspec.structs import replace
from textual.events import Key

from tracker.actions.campaigns.session import Session
from tracker.actions.previews import casting
from tracker.base.errors import Refused, SeatIsEmpty
from tracker.tui.background import Latest
from tracker.tui.commands import AT_A_SEAT, COMMANDS, SEAT_FOOTER, AppCommand
from tracker.tui.drawings import mages
from tracker.tui.main_screen import RESUME_DRAFTS, MainScreen
from tracker.tui.overview_panels import hint
from tracker.views import overview
from tracker.views.reader import CampaignReader
from tracker.views.records import CampaignView, MageView, OddsView, Report, WaitingView, percent

Odds = dict[int, OddsView]


class SeatScreen(MainScreen):
    def __init__(self, seat: Session) -> None:
        super().__init__(seat.home, seat.name, True, None, watching=False)
        self.seat = seat
        self.is_guest = True
        self.add_class("seat")
        self._odds: Odds = {}
        self._odds_for: CampaignReader | None = None
        self._working: Latest[Odds] = Latest(self, self._show_odds)
        self._stage_asked = 0

    @property
    def campaign(self) -> CampaignView:
        """The GM can empty the seat in the middle of any dialog."""
        if self.view is None:
            raise SeatIsEmpty
        return self.view

    @property
    def own(self) -> MageView:
        return next(mage for mage in self.campaign.mages if mage.uid == self.seat.seat)

    @property
    def own_wait(self) -> WaitingView | None:
        return next((each for each in self.view.waiting if each.mage == self.seat.seat), None) if self.view else None

    def reload(self, select: int | None = None) -> None:
        is_back = self.view is None
        try:
            super().reload(self.seat.seat if is_back else select)
        except SeatIsEmpty:
            self._empty()
            raise
        if is_back:
            self.say("")
        reader = self.seat.reader()
        if reader is not self._odds_for:
            self._odds_for = reader
            self._working.work_out(partial(casting.spellbook_odds, reader, self.seat.seat))

    def _empty(self) -> None:
        self.view = self._reader = None
        self.redraw()
        if self.app.screen is not self:
            self.app.screen.dismiss(None)

    def on_key(self, event: Key) -> None:
        if any(event.key in command.keys.split(",") and name not in AT_A_SEAT for name, command in COMMANDS.items()):
            self.say("That key is the GM's. Press ? for yours.")

    def _show_odds(self, odds: Odds | Refused) -> None:
        if isinstance(odds, dict) and odds != self._odds:
            self._odds = odds
            self._draw_sheet()

    def as_on_the_sheet(self, mage: MageView) -> MageView:
        """The player's own spells have their odds in the first columns."""
        if mage.uid != self.seat.seat:
            return mage
        spells = [replace(each, columns=_in_columns(self._odds.get(each.uid)) | each.columns) for each in mage.spells]
        return replace(mage, spells=tuple(spells))

    def redraw(self, select: int | None = None) -> None:
        super().redraw(select)
        if self.view is None:
            self.roster.show_hint("The seat opens again by itself if the GM brings it back. Press q to leave.")
            return
        assert self._reader
        pages = [note for note in overview.notes(self._reader) if note.by == self.seat.seat][::-1]
        self.panels.diary.show(lambda width: mages.notes(pages[:9], width) or hint("Press N to write a page.", width))

    @property
    def badge(self) -> str:
        return self.own.name

    @property
    def actor(self) -> MageView:
        return self.own

    @property
    def moves_points(self) -> bool:
        return self.selected_uid == self.seat.seat

    @property
    def waits_for_me(self) -> list[WaitingView]:
        return [self.own_wait] if self.own_wait and self.own_wait.for_player else []

    @property
    def waiting(self) -> list[WaitingView]:
        return [self.own_wait] if self.own_wait else []

    def available(self, command: AppCommand) -> bool:
        is_open = self.view is not None or command.name == "looking.leave"
        return command.name in AT_A_SEAT and is_open and super().available(command)

    def title_of(self, command: AppCommand) -> str:
        return AT_A_SEAT[command.name].title or command.title

    def footer_words(self) -> dict[str, str]:
        return SEAT_FOOTER

    async def perform(self, name: str, *uids: int) -> None:
        if name == RESUME_DRAFTS:
            await super().perform(name)
        elif self.available(COMMANDS[name]):
            await super().perform(AT_A_SEAT[name].flow or name, *uids)

    def other_stamp(self) -> object:
        """A seat reads no ruleset. It looks again while it is empty, or has something to show when it is idle."""
        is_asked = any(each.stage != self._stage_asked for each in self.waits_for_me)
        is_pending = self.view is None or self.cards.held_back or is_asked
        return object() if is_pending else None

    def wants_card(self, report: Report) -> bool:
        return report.outcome == "miscast" or report.mage == self.seat.seat

    def follow_changes(self) -> None:
        """A question that has come round to the player is put without a key being pressed."""
        super().follow_changes()
        for waiting in self.waits_for_me:
            if waiting.stage != self._stage_asked and self.is_idle:
                self.leave_waiting()
                self.dismiss_overlays()
                self.start("waiting.answer")

    def leave_waiting(self) -> None:
        self._stage_asked = self.own_wait.stage if self.own_wait else 0


def _in_columns(odds: OddsView | None) -> dict[str, str]:
    if odds is None or odds.at_the_table:
        return {"Success": "", "Miscast": ""}
    return {"Success": percent(odds.success), "Miscast": percent(odds.miscast)}
