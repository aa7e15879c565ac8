"""The main screen: the roster, the selected mage's sheet, the story so far, the world and what is coming."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from random import Random
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.screen import Screen

from tracker.actions.campaigns.desk import Desk
from tracker.actions.campaigns.session import SavesDirectory, Session
from tracker.base.errors import Refused
from tracker.base.text import counted
from tracker.tui.advice import worded
from tracker.tui.commands import COMMANDS, FOOTER, IN_A_FIGHT, AppCommand
from tracker.tui.drawings import campaign, mages
from tracker.tui.guard import GuardedScreen, as_refusal, guarded, top_screen
from tracker.tui.layout import clickable, one_line, wrapped
from tracker.tui.overview_panels import OverviewPanels, hint
from tracker.tui.passing_cards import PassingCards
from tracker.tui.roster import RosterPanel
from tracker.tui.watcher import Watcher
from tracker.tui.widgets.keybar import KeyBar
from tracker.tui.widgets.panel import Caption, Panel
from tracker.views import overview
from tracker.views.reader import CampaignReader
from tracker.views.records import CampaignView, MageView, Moment, Report, StatView, WaitingView

_WARNING_LINES = 3  # what the strip has room for
RESUME_DRAFTS = "notes.resume_drafts"


class Unfinished(NamedTuple):
    """An advance that stopped early, and where it was heading."""

    stopped: Moment
    goal: Moment
    with_rest: bool


class MainScreen(GuardedScreen, Screen[None]):
    AUTO_FOCUS = "#roster"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(each.keys, f"run('{each.name}')") for each in COMMANDS.values() if each.keys),
        Binding("left", "select_stat(-1)", show=False),
        Binding("right", "select_stat(1)", show=False),
        *(Binding(digit, f"digit('{digit}')", show=False) for digit in "0123456789"),
        Binding("escape", "select_stat(0)", show=False),
    ]

    def __init__(
        self, home: SavesDirectory, wanted: str | None, player_view: bool | None, rng: Random | None, watching: bool
    ) -> None:
        """`wanted` and `player_view` are the campaign and the view that the command line asked for.

        A screen that `is_guest` belongs to a player. It keeps no settings, and does not tell of the GM's files.
        """
        super().__init__()
        self.home, self.wanted, self.player_view, self.rng, self.watching = home, wanted, player_view, rng, watching
        self.is_guest = watching
        self.only_mage: int | None = None
        self.opened: Session | None = None
        self.view: CampaignView | None = None
        self.stat_cursor = 0
        self.amount = ""
        self.amount_for: tuple[int, str] | None = None
        self.unfinished: Unfinished | None = None
        self._reader: CampaignReader | None = None
        self._mage_views = overview.MageViews()
        self._message: Text | None = None
        self._progress = ""
        self._trouble: Refused | None = None
        self._desk: Desk | None = None
        self._drafts_are_due = False
        self.cards = PassingCards(self)
        self.header, self.strip = Caption(id="header"), Caption(id="strip")
        self.roster = RosterPanel()
        self.sheet = Panel(title="Sheet", id="sheet")
        self.panels = OverviewPanels()

    def compose(self) -> ComposeResult:
        panels = self.panels
        outlook = Container(panels.coming, panels.world, panels.diary, id="outlook")
        yield from (self.header, self.strip, self.roster, panels.recap)
        yield Container(self.sheet, Container(panels.latest, outlook, id="rest"), id="lower")
        yield KeyBar(self._footer)

    def on_mount(self) -> None:
        self._watcher = Watcher(self, self._folder, self._stamp)
        self.redraw()

    def on_unmount(self) -> None:
        self._watcher.stop()

    # What the flows use

    @property
    def session(self) -> Session:
        assert self.opened
        return self.opened

    @property
    def campaign(self) -> CampaignView:
        assert self.view
        return self.view

    @property
    def mage(self) -> MageView:
        assert self.roster.selected
        return self.roster.selected

    def mage_with(self, uid: int) -> MageView | None:
        return next((mage for mage in self.campaign.mages if mage.uid == uid), None)

    @property
    def selected_uid(self) -> int | None:
        return self.roster.selected.uid if self.view and self.roster.selected else None

    @property
    def offer_to_go_on(self) -> str:
        if self.view is None or self.unfinished is None or self.unfinished.stopped != self.view.now:
            return ""
        return f"The clock stopped early. Press > to go on to {self.unfinished.goal}."

    @property
    def selected_stat(self) -> StatView | None:
        gauges = mages.gauges(self.mage)
        return gauges[self.stat_cursor % len(gauges)] if gauges else None

    def open(self, session: Session) -> bool:
        """Shows the campaign in the session's view, or else in the one in which the user left it.

        Solo play always opens veiled. This returns whether the user is to be asked about looking behind the veil.
        """
        is_solo = session.reader().is_solo
        if session.player_view is None:
            session.player_view = Desk.of(session).view_to_open(is_solo)
        wants_to_look = is_solo and session.player_view is False
        if wants_to_look:
            session.player_view = None
        self.opened, self.view, self._reader, self.unfinished = session, None, None, None
        self.reload()
        self.cards.skip_the_past()
        if not self.is_guest:
            self.home.remember(campaign=session.name)
        self.set_class(bool(self.view and self.view.mages) and not self.watching, "recapping")
        return wants_to_look

    def close(self) -> None:
        self.opened = self.view = self._reader = self._trouble = None
        self.redraw()

    def reload(self, select: int | None = None) -> None:
        """Shows the campaign as it is saved now, and keeps the cursor on the same mage or moves it to that uid."""
        if self.opened is None:
            return
        selected = select or self.selected_uid
        reader = self.opened.reader()
        if self.view and self.view.player_view and self.opened.player_view is None and not reader.for_players:
            # Solo play has ended, perhaps by an undo. That alone must not show the secrets.
            self.opened.player_view = True
            reader = self.opened.reader()
        if reader is not self._reader:
            self.panels.read_story(reader, self.app.size.height, self.only_mage)
            self.view = overview.overview(reader, views=self._mage_views)
            if self.only_mage is not None:
                self.view = self.view.of_one_mage(self.only_mage)
            self._reader = reader
        elif select is None:
            return
        if select and (mage := self.mage_with(select)):
            self.roster.unfolded = self.roster.unfolded or mage.side == "away"
            self.stat_cursor = self.sheet.top = 0
        self.redraw(selected)
        if not self.watching:
            self._take_up_the_desk(reader)

    def _take_up_the_desk(self, reader: CampaignReader) -> None:
        """The view is noted as it changes, since a terminal that is closed leaves no time for that."""
        desk = Desk.of(self.session)
        if desk == self._desk:
            return
        self._desk, self._drafts_are_due = desk, True
        if not self.is_guest:
            with guarded(self.app):
                desk.remember_view(reader.is_solo)

    def say(self, message: object, is_error: bool = False) -> None:
        if not (message or self._message):
            return
        self._message = None
        if message:
            self._message = self._worded(message, is_error)
        self.strip.show(self._draw_strip)

    def _worded(self, message: object, is_error: bool) -> Text:
        text = str(message) if self.is_guest else worded(message)
        if is_error:
            return Text(f"! {text}", "harm.strong")
        return Text(one_line(text), "key")

    def show_progress(self, line: str) -> None:
        if line != self._progress:
            self._progress = line
            self.strip.show(self._draw_strip)

    def available(self, command: AppCommand) -> bool:
        has = {"nothing": True, "campaign": bool(self.view), "mage": bool(self.view and self.view.mages)}
        return has[command.needs] and (command.watchable or not self.watching)

    # What a seat's screen does otherwise

    @property
    def badge(self) -> str:
        """What the header says of the view, if that is not the usual."""
        return "WATCHING" if self.watching else ""

    @property
    def actor(self) -> MageView:
        """Whom a command is for."""
        return self.mage

    @property
    def moves_points(self) -> bool:
        return not self.watching

    @property
    def waiting(self) -> list[WaitingView]:
        return list(self.view.waiting) if self.view else []

    @property
    def waits_for_me(self) -> list[WaitingView]:
        return [] if self.watching else [each for each in self.waiting if not each.for_player]

    def leave_waiting(self) -> None:
        """The user has seen what waits, and has left it for later."""

    def title_of(self, command: AppCommand) -> str:
        return command.title

    def footer_words(self) -> dict[str, str]:
        return IN_A_FIGHT | FOOTER if self.view and self.view.round else FOOTER

    def as_on_the_sheet(self, mage: MageView) -> MageView:
        return mage

    def wants_card(self, report: Report) -> bool:
        """Whether a cast that was made at another screen shows its card here."""
        return bool(report.seat) or (self.watching and report.outcome == "miscast")

    async def perform(self, name: str, *uids: int) -> None:
        """Runs the flow of that name, or the plain form of the action that has that command."""
        module, dot, function = name.partition(".")
        if dot:
            await getattr(import_module(f"tracker.tui.flows.{module}"), function)(self, *uids)
        else:
            await import_module("tracker.tui.flows.palette").plain_action(self, name)

    # Drawing

    def redraw(self, select: int | None = None) -> None:
        view = self.view
        is_alone = bool(view and len(view.mages) == 1)
        self.set_class(is_alone, "alone")
        self.set_class(view is None, "closed")
        if view is None:
            self.header.show(lambda width: [Text(" ✦ Miscast", "title")])
            self.roster.show_hint("No campaign is open. Press o to open or make one.")
        elif view.mages:
            self.roster.show_mages(view.mages, select or self.selected_uid)
        else:
            self.roster.show_hint(
                "No mage is in sight." if self.watching else "No mages yet. Press a to add the first."
            )
        if view:
            badge, waiting = self.badge, self.waiting
            self.header.show(lambda width: campaign.header(view, badge, waiting, width))
            self.panels.show(view, wide=self.has_class("-wide"))
        if self.is_mounted:
            self._keep_the_focus_in_sight(is_alone)
        self._draw_sheet()
        self.refresh_bindings()

    def _keep_the_focus_in_sight(self, is_alone: bool) -> None:
        """With one mage there is no roster, and the arrows scroll the sheet."""
        if self.roster.can_focus == is_alone:
            self.roster.can_focus = not is_alone
            self.set_focus(self.sheet if is_alone else self.roster)

    def _footer(self) -> dict[str, str]:
        words = ({"waiting.answer": "Answer"} if self.waits_for_me else {}) | self.footer_words()
        return {f"run('{flow}')": word for flow, word in words.items() if flow != "time.go_on" or self.offer_to_go_on}

    def _draw_sheet(self) -> None:
        self.strip.show(self._draw_strip)
        if not (self.view and self.view.mages):
            self.sheet.heading = "Sheet"
            self.sheet.show(lambda width: hint("The selected mage's stats, effects and spells show here.", width))
            return
        mage, stat = self.mage, self.selected_stat
        gauge = mages.gauges(mage).index(stat) if stat and self.moves_points else -1
        shown = self.as_on_the_sheet(mage)
        self.sheet.heading = f"{mage.name} · {mage.ruleset_name}{' · hidden' if mage.hidden else ''}"
        roomy = self.has_class("-wide") or (self.has_class("alone") and not self.has_class("-phone"))
        self.sheet.show(lambda width: mages.sheet(shown, gauge, width, roomy))

    def _draw_strip(self, width: int) -> Sequence[Text]:
        if self._progress:
            return wrapped(self._progress, width - 1, " ", "key")
        if self.amount and self.view and self.campaign.mages:
            moves = f"- or + for {stat.label} (←→ for another), " if (stat := self.selected_stat) else ""
            advice = f" then {moves}D damage, P healing, Esc cancels"
            return wrapped(Text.assemble((self.amount, "key.badge"), advice), width - 1, " ")
        if self._message:
            return wrapped(self._message, width - 1, " ")
        if self._trouble:
            return wrapped(self._worded(self._trouble, is_error=True), width - 1, " ")
        if self.view is None:
            return [Text()]
        if waiting := self.waits_for_me or self.waiting:
            return campaign.waiting(waiting[0], bool(self.waits_for_me), width)
        if offer := self.offer_to_go_on:
            return [clickable(line, "time.go_on") for line in wrapped(offer, width - 1, " ", "key")]
        return [*campaign.next_due(self.view, width), *self._draw_warnings(self.view, width)]

    @property
    def shows_warnings(self) -> bool:
        """They name the GM's files, so a screen that is turned to the players says only that there are some."""
        return not self.is_guest and (self.campaign.solo or not self.campaign.player_view)

    def _draw_warnings(self, view: CampaignView, width: int) -> list[Text]:
        if not view.warnings:
            return []
        count = counted(len(view.warnings), "warning")
        if not self.shows_warnings:
            return wrapped(f"The GM's view has {count}.", width - 1, " ! ", "harm")
        blocks = [wrapped(worded(each), width - 1, " ! ", "harm") for each in view.warnings]
        lines = [line for block in blocks for line in block]
        if len(lines) <= _WARNING_LINES:
            return lines
        if len(blocks) > 1:
            lines = [block[0] for block in blocks]
        more = clickable(Text(f"   Press ! to read the {count} in full.", "key"), "looking.warnings")
        return [*lines[: _WARNING_LINES - 1], more]

    # Events

    def _folder(self) -> Path | None:
        return opened.folder.path if (opened := self.opened) else None

    def _stamp(self) -> object:
        return opened.folder.stamp() if (opened := self.opened) else None, self.other_stamp()

    def other_stamp(self) -> object:
        """Differs when something other than the save needs another look."""
        return self.home.library.stamp()

    def on_saved(self) -> None:
        if top_screen(self.app).is_working:
            self.set_timer(0.05, self.on_saved)
        else:
            self.follow_changes()

    @property
    def is_idle(self) -> bool:
        """Whether the user is in the middle of nothing."""
        return self.app.screen is self and self.takes_keys and not self.amount and self.view is not None

    def follow_changes(self) -> None:
        before = self.view
        if not self._look_again():
            return
        if self.takes_keys and before not in (None, self.view):
            self.say("")  # it was said of the campaign as it stood before
        top_screen(self.app).follow_the_campaign()
        self._offer_drafts()
        self.cards.catch_up()

    def _look_again(self) -> bool:
        """Reloads, and returns whether that worked. What went wrong stays on the screen until it does work."""
        old_trouble, self._trouble = self._trouble, None
        try:
            self.reload()
        except (Refused, OSError) as error:
            self._trouble = as_refusal(error)
        if old_trouble or self._trouble:
            self.strip.show(self._draw_strip)
        return self._trouble is None

    def _offer_drafts(self) -> None:
        """Opens the unsaved pages of a campaign or a view that the user has just come to."""
        if self._drafts_are_due and self._desk and self.is_idle:
            self._drafts_are_due = False
            if self._desk.drafts():
                self.dismiss_overlays()
                self.start(RESUME_DRAFTS)

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def dismiss_overlays(self) -> None:
        """Any key or click puts the recap and the last message away, and still does its own work."""
        self.remove_class("recapping")
        self.say("")

    def on_click(self) -> None:
        self.dismiss_overlays()

    def on_caption_clicked(self, event: Caption.Clicked) -> None:
        """A target is "gauge" or a flow's name, and perhaps a number."""
        name, *numbers = event.target.split()
        if name == "gauge":
            self.stat_cursor = int(numbers[0])
            self._selection_moved()
        elif self.takes_keys and (self.available(COMMANDS[name]) if name in COMMANDS else not self.is_guest):
            self.start(name, *map(int, numbers))

    def on_menu_moved(self) -> None:
        self.stat_cursor = self.sheet.top = 0
        self._selection_moved()

    def _selection_moved(self) -> None:
        """A typed amount is for what the user has selected, whatever another login does to the roster meanwhile."""
        stat = self.selected_stat if self.selected_uid else None
        self.amount_for = (self.mage.uid, stat.key) if stat else None
        self._draw_sheet()

    def on_menu_chosen(self) -> None:
        self.action_run("casting.cast")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "run":
            return self.available(COMMANDS[str(parameters[0])])
        return action not in ("select_stat", "digit") or self.available(COMMANDS["mages.spend"])

    def action_select_stat(self, by: int) -> None:
        self.stat_cursor += by
        if not by:
            self.amount = ""
        self._selection_moved()

    def action_digit(self, digit: str) -> None:
        if not self.amount:
            self._selection_moved()
        self.amount = (self.amount + digit).lstrip("0")[:6]
        self._draw_sheet()

    def action_run(self, flow: str) -> None:
        if self.takes_keys and self.available(COMMANDS[flow]):
            self.start(flow)

    def start(self, flow: str, *uids: int) -> None:
        self.takes_keys = False
        self.run_worker(self._run(flow, *uids))

    async def _run(self, flow: str, *uids: int) -> None:
        with guarded(self.app):
            await self.perform(flow, *uids)
        self.takes_keys, self.amount = True, ""
        if self._look_again():
            self._offer_drafts()
        self.strip.show(self._draw_strip)
        self.refresh_bindings()
