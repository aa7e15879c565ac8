"""What a flow works with: the campaign that is open, and what the user has selected in it."""

from random import Random
from typing import TYPE_CHECKING, NamedTuple

from textual.screen import Screen

from tracker.actions.campaigns.viewer import Home, Viewer
from tracker.actions.guides import viewing
from tracker.base.errors import NOT_FOR_A_SEAT, Refused
from tracker.tui.commands import NOT_FOR_A_WIZARD, WATCHERS_TITLES, WIZARD_TITLES, AppCommand
from tracker.tui.guard import GuardedScreen
from tracker.tui.roster import RosterPanel
from tracker.views import journal, overview
from tracker.views.guarded_reader import GuardedReader
from tracker.views.records import CampaignView, MageView, NoticeView, Report, StatView, StepKey, WaitingView

if TYPE_CHECKING:
    from tracker.actions.changes.casts import Benny, Cast
    from tracker.actions.guides.advancing import Unfinished
    from tracker.tui.serving import Serving


class OwnCast(NamedTuple):
    """A cast that was made at this window, and what its card offers."""

    step: StepKey
    cast: "Cast | Benny"
    wishes: list[str]


class WindowScreen(GuardedScreen, Screen[None]):
    """What a window and the flows ask of the screen that draws it."""

    def redraw(self, select: int | None = None) -> None:
        """Draws everything. The cursor goes to the mage whose uid is `select`, or else stays on its mage."""
        raise NotImplementedError

    def show_change(self, select: int | None, from_the_top: bool) -> None:
        """Redraws after a reload. The sheet is shown `from_the_top` if a flow has moved the cursor."""
        raise NotImplementedError

    def greet(self) -> None:
        """A campaign has just been opened."""
        raise NotImplementedError

    async def has_room_for(self, report: Report) -> bool:
        """Whether the story's panel shows all of the report."""
        raise NotImplementedError

    def make_room_for_the_news(self) -> None:
        """Until the next key or step, the story's panel takes what it needs to show all of its newest entry."""
        raise NotImplementedError

    def note_the_guests(self) -> None:
        """The server has news of who is there. It may be called in any thread."""
        raise NotImplementedError

    async def perform(self, name: str, *uids: int) -> None:
        """Runs the command of that name, for the things with these uids if it was a click."""
        raise NotImplementedError


class Window:
    """One user's window on a campaign. It draws nothing itself; its `screen` does.

    `wanted`, `player_view` and `rng` are the campaign, the view and the dice that the command line asked for.
    A window that is `watching` is the players' own, and changes nothing. It may show `only_mage`.
    One that `is_guest` belongs to a player. It keeps no settings, and does not tell of the GM's files.
    """

    screen: WindowScreen

    def __init__(
        self,
        home: Home | None,
        wanted: str | None = None,
        player_view: bool | None = None,
        rng: Random | None = None,
        watching: bool = False,
    ) -> None:
        self._home = home
        self.wanted = wanted
        self.player_view = watching or player_view
        self.rng = rng
        self.watching = watching
        self.is_guest = watching or home is None
        self.only_mage: int | None = None
        self.opened: Viewer | None = None
        self.view: CampaignView | None = None
        self.reports: list[Report] = []  # the newest entries of the journal, newest first
        self.unfinished: Unfinished | None = None
        self.own_cast: OwnCast | None = None
        self.serving: Serving | None = None
        self.roster = RosterPanel()
        self.stat_cursor = 0
        self.amount = ""  # the digits that were typed before a command
        self.amount_for: tuple[int, str] | None = None  # the mage and the stat that were selected then
        self.shown_reader: GuardedReader | None = None
        self._mage_views = overview.MageViews()

    # The campaign

    @property
    def home(self) -> Home:
        if self._home is None:
            raise Refused(NOT_FOR_A_SEAT)
        return self._home

    @property
    def viewer(self) -> Viewer:
        assert self.opened
        return self.opened

    def reader(self) -> GuardedReader:
        return self.viewer.reader()

    @property
    def campaign(self) -> CampaignView:
        assert self.view
        return self.view

    @property
    def mages(self) -> tuple[MageView, ...]:
        """There are none while no campaign is open."""
        return self.view.mages if self.view else ()

    def mage_with(self, uid: int) -> MageView | None:
        return next((mage for mage in self.campaign.mages if mage.uid == uid), None)

    def open(self, viewer: Viewer) -> bool:
        """Shows the campaign, and returns whether the user is to be asked about looking behind a solo game's veil."""
        wants_to_look = viewing.open_as_left(viewer)
        if self.opened and self.opened.name != viewer.name:
            self.stop_serving()
        self.opened = viewer
        self.view = self.shown_reader = self.unfinished = self.own_cast = None
        self.reload()
        if not self.is_guest:
            self.home.remember(campaign=viewer.name)
        self.screen.greet()
        return wants_to_look

    def close(self) -> None:
        self.stop_serving()
        self.opened = self.view = self.shown_reader = None
        self.screen.redraw()

    def stop_serving(self) -> None:
        if self.serving:
            self.serving.stop()
            self.serving = None

    def reload(self, select: int | None = None) -> None:
        """Shows the campaign as it is saved now, and keeps the cursor on the same mage or moves it to that uid."""
        if self.opened is None:
            return
        selected = select or self.selected_uid
        reader = viewing.reader_after(self.opened, self.view)
        if reader is not self.shown_reader:
            self._read(reader)
        elif select is None:
            return
        moved_to = self.mage_with(select or 0)
        if moved_to and moved_to.side == "away":
            self.roster.unfolded = True
        self.screen.show_change(selected, from_the_top=moved_to is not None)

    def _read(self, reader: GuardedReader) -> None:
        # Each entry takes time, so only about as many are read as the terminal can show.
        entries = min(max(8, self.screen.app.size.height - 16), 30)
        self.reports = journal.recent(reader, entries, without_others=self.only_mage)
        self.view = overview.overview(reader, views=self._mage_views)
        if self.only_mage is not None:
            self.view = self.view.of_one_mage(self.only_mage)
        self.shown_reader = reader

    @property
    def is_in_charge(self) -> bool:
        """Whether this is the GM in their own view, or a solo player, who has no GM."""
        return not self.is_guest and (self.campaign.solo or not self.campaign.player_view)

    @property
    def offer_to_go_on(self) -> str:
        if self.view and self.unfinished and self.unfinished.stopped == self.view.now:
            return f"The clock stopped early. Press > to go on to {self.unfinished.goal}."
        return ""

    @property
    def waiting(self) -> list[WaitingView]:
        return list(self.view.waiting) if self.view else []

    @property
    def waits_for_me(self) -> list[WaitingView]:
        if self.watching:
            return []
        return [each for each in self.waiting if not each.for_player]

    @property
    def notices(self) -> list[NoticeView]:
        return list(self.view.notices) if self.view and not self.watching else []

    @property
    def notices_for_me(self) -> list[NoticeView]:
        """Those that this user can answer."""
        return [] if self.is_guest else self.notices

    def leave_waiting(self) -> None:
        """The user has seen what waits, and has left it for later."""

    def wants_card(self, report: Report) -> bool:
        """Whether a cast that was made at another screen may show its card here."""
        return self.is_guest or bool(report.seat)

    @property
    def cast_to_follow_up(self) -> OwnCast | None:
        """The user's own cast, while it is the last step."""
        if self.own_cast and self.reports and self.reports[0].step == self.own_cast.step:
            return self.own_cast
        return None

    # The selection

    @property
    def selected(self) -> MageView | None:
        return self.roster.selected if self.view else None

    @property
    def selected_uid(self) -> int | None:
        return self.selected.uid if self.selected else None

    @property
    def selected_ruleset(self) -> str | None:
        return self.selected.ruleset if self.selected else None

    @property
    def mage(self) -> MageView:
        """The selected mage, for a command that needs one."""
        assert self.roster.selected
        return self.roster.selected

    @property
    def actor(self) -> MageView:
        """Whom a ruleset's action is for."""
        return self.mage

    @property
    def stat_stops(self) -> list[StatView]:
        """Where ← and → stop, in the sheet's order, and last at what a fight leaves off the sheet.

        Hit points that come first stand for no choice, so that a stray - spends nothing else.
        """
        mage = self.mage
        others = [stat for stat in mage.gauges[1:] if not mage.is_hit_points(stat)]
        others.sort(key=lambda stat: (mage.in_a_fight and not mage.counts_in_a_fight(stat), stat.group))
        return mage.gauges[:1] + others

    @property
    def selected_stat(self) -> StatView | None:
        stops = self.stat_stops
        if not stops:
            return None
        return stops[self.stat_cursor % len(stops)]

    # The user

    def say(self, message: object, is_error: bool = False) -> None:
        self.screen.say(message, is_error)

    @property
    def is_idle(self) -> bool:
        """Whether the user is in the middle of nothing."""
        is_on_top = self.screen.app.screen is self.screen
        return is_on_top and self.screen.takes_keys and not self.amount and self.view is not None

    @property
    def is_wizards(self) -> bool:
        """Whether a wizard's campaign is open."""
        return self.view is not None and self.view.wizard

    def offers(self, command: AppCommand) -> bool:
        """Whether this kind of window and of campaign has the command at all."""
        if self.watching:
            return command.watchable
        return not (self.is_wizards and command.name in NOT_FOR_A_WIZARD)

    def available(self, command: AppCommand) -> bool:
        if not self.offers(command):
            return False
        if command.name == "serving.stop":
            return self.serving is not None
        if command.needs == "mage":
            return bool(self.mages)
        return command.needs == "nothing" or self.view is not None

    def title_of(self, command: AppCommand) -> str:
        if self.watching:
            return WATCHERS_TITLES.get(command.name, command.title)
        if self.is_wizards:
            return WIZARD_TITLES.get(command.name, command.title)
        selected = self.roster.selected
        if selected and selected.side == "foe":
            return command.title.replace("this mage", "this foe")
        return command.title
