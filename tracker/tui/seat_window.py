"""The window at a player's seat. It offers only the commands that are listed for a seat."""

from tracker.actions.campaigns.viewer import Viewer
from tracker.base.errors import SeatIsEmpty
from tracker.tui.commands import AT_A_SEAT, SEAT_TITLES, AppCommand
from tracker.tui.window import Window
from tracker.views.records import CampaignView, MageView, WaitingView


class SeatWindow(Window):
    def __init__(self, seat: Viewer) -> None:
        super().__init__(home=None, player_view=True)
        self.own_uid = seat.seat
        self._stage_asked = 0

    @property
    def campaign(self) -> CampaignView:
        """The GM can empty the seat in the middle of any dialog."""
        if self.view is None:
            raise SeatIsEmpty
        return self.view

    @property
    def own(self) -> MageView:
        return next(mage for mage in self.campaign.mages if mage.uid == self.own_uid)

    @property
    def actor(self) -> MageView:
        return self.own

    def reload(self, select: int | None = None) -> None:
        was_empty = self.view is None
        if was_empty:
            select = self.own_uid
        try:
            super().reload(select)
        except SeatIsEmpty:
            self._empty()
            raise
        if was_empty:
            self.say("")

    def _empty(self) -> None:
        self.view = self.shown_reader = None
        self.screen.redraw()
        on_top = self.screen.app.screen
        if on_top is not self.screen:
            on_top.dismiss(None)

    @property
    def waiting(self) -> list[WaitingView]:
        return [each for each in super().waiting if each.mage == self.own_uid]

    @property
    def waits_for_me(self) -> list[WaitingView]:
        return [each for each in self.waiting if each.for_player]

    @property
    def has_a_new_question(self) -> bool:
        return any(each.stage != self._stage_asked for each in self.waits_for_me)

    def leave_waiting(self) -> None:
        self._stage_asked = self.waiting[0].stage if self.waiting else 0

    def available(self, command: AppCommand) -> bool:
        is_open = self.view is not None or command.name == "looking.leave"
        return command.name in AT_A_SEAT and is_open and super().available(command)

    def title_of(self, command: AppCommand) -> str:
        return SEAT_TITLES.get(command.name, command.title)
