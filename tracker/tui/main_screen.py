"""The main screen. It draws a window's panels, keeps them up to date, and starts a flow for each key or click."""

from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.message import Message

from tracker.actions.campaigns.desk import Desk, desk_of
from tracker.base.errors import Refused
from tracker.base.watcher import Watcher
from tracker.tui import commands
from tracker.tui.commands import COMMANDS, STRAY_LETTERS
from tracker.tui.drawings import header, pages, reports
from tracker.tui.guard import as_refusal, guarded, top_screen
from tracker.tui.overview_panels import OverviewPanels
from tracker.tui.passing_cards import PassingCards
from tracker.tui.recap_panel import RecapPanel
from tracker.tui.sheet_panel import SheetPanel
from tracker.tui.strip import Strip
from tracker.tui.widgets.keybar import KeyBar
from tracker.tui.widgets.panel import Caption
from tracker.tui.window import Window, WindowScreen
from tracker.views.records import Report

_LEAST_ROSTER = 4  # lines that it keeps while the story takes the rest
_ROOM_FOR_MORE = 60  # columns


class Saved(Message):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Saved)


class GuestsChanged(Message):
    """Someone has opened or closed a page, or the server has ended."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, GuestsChanged)


class MainScreen(WindowScreen):
    AUTO_FOCUS = "#roster"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(each.keys, f"run('{each.name}')") for each in COMMANDS.values() if each.keys),
        *(Binding(letter, f"stray_key('{letter}')", show=False) for letter in STRAY_LETTERS),
        Binding("left", "select_stat(-1)", show=False),
        Binding("right", "select_stat(1)", show=False),
        *(Binding(digit, f"digit('{digit}')", show=False) for digit in "0123456789"),
        Binding("escape", "select_stat(0)", show=False),
    ]

    def __init__(self, window: Window) -> None:
        super().__init__()
        self.window = window
        window.screen = self
        self.cards = PassingCards(window)
        self.header = Caption(id="header")
        self.strip = Strip(window)
        self.sheet = SheetPanel()
        self.recap = RecapPanel(window)
        self.panels = OverviewPanels()
        self._desk: Desk | None = None
        self._drafts_are_due = False

    def compose(self) -> ComposeResult:
        panels = self.panels
        outlook = Container(panels.coming, panels.world, panels.diary, id="outlook")
        yield from (self.header, self.strip, self.window.roster, self.recap)
        yield Container(self.sheet, Container(panels.latest, outlook, id="rest"), id="lower")
        yield KeyBar(self._footer)

    def on_mount(self) -> None:
        self._watcher = Watcher(lambda: self.post_message(Saved()), self._folder, self._stamp)
        self.redraw()

    def on_unmount(self) -> None:
        self._watcher.stop()
        self.window.stop_serving()

    # Drawing

    def say(self, message: object, is_error: bool = False) -> None:
        self.strip.say(message, is_error)

    def show_progress(self, line: str) -> None:
        self.strip.show_progress(line)

    def greet(self) -> None:
        self.cards.skip_the_past()
        self.set_class(bool(self.window.mages) and not self.window.watching, "recapping")
        if self.has_class("recapping"):
            self.recap.sketch()
        self.call_after_refresh(self._fill_in)

    def _fill_in(self) -> None:
        """Adds what the first frame does not wait for."""
        pages.load_markdown()
        self.recap.may_read_the_journal = True
        self.redraw()

    def show_change(self, select: int | None, from_the_top: bool) -> None:
        self._give_the_room_back()
        if from_the_top:
            self.window.stat_cursor = self.sheet.top = 0
        self.redraw(select)
        if not self.window.watching:
            self._take_up_the_desk()

    def redraw(self, select: int | None = None) -> None:
        window, view = self.window, self.window.view
        is_alone = len(window.mages) == 1
        self.set_class(is_alone, "alone")
        self.set_class(view is None, "closed")
        self.set_class(not (view and view.world), "calm")
        self._draw_roster(select)
        if view:
            badge = self._badge()
            waiting = len(window.waiting) + sum(notice.about == "asked" for notice in window.notices)
            serving = self._serving()
            self.header.show(lambda width: header.header(view, badge, waiting, serving, width))
            self._draw_panels()
            if self.has_class("recapping"):
                self.recap.follow()
        else:
            self.header.show(lambda width: [Text(" ✦ Miscast", "title")])
        if window.opened is None:
            self.strip.trouble = None
        if self.is_mounted and window.roster.can_focus == is_alone:
            # With one mage there is no roster, and the arrows scroll the sheet.
            window.roster.can_focus = not is_alone
            self.set_focus(self.sheet if is_alone else window.roster)
        self._draw_sheet()
        self.refresh_bindings()

    def _serving(self) -> Text:
        window, serving = self.window, self.window.serving
        if serving:
            return header.serving(serving.present, serving.window_is_open, serving.has_ended)
        has_players = any(mage.side == "party" for mage in window.mages) and not window.is_wizards
        if has_players and not (window.campaign.player_view or window.campaign.solo):
            return header.INVITATION
        return Text()

    def _draw_panels(self) -> None:
        window, own = self.window, self.window.cast_to_follow_up
        self.panels.show(window.campaign, window.reports, self.has_class("-wide"), own.wishes if own else ())

    def _draw_roster(self, select: int | None) -> None:
        window = self.window
        if window.mages:
            window.roster.show_mages(window.mages, select or window.selected_uid)
        elif window.view is None:
            window.roster.show_hint("No campaign is open. Press o to open or make one.")
        elif window.watching:
            window.roster.show_hint("No mage is in sight.")
        else:
            window.roster.show_hint("No mages yet. Press a to add the first.")

    def _draw_sheet(self) -> None:
        self.strip.redraw()
        if not self.window.mages:
            self.sheet.show_nobody()
            return
        window = self.window
        mage, stat = window.mage, window.selected_stat
        gauge = -1
        if stat and self._moves_points() and not mage.is_hit_points(stat):
            gauge = mage.gauges.index(stat)
        self.sheet.keep_odds_of(window.campaign)
        if self._shows_odds() and window.shown_reader:
            self.sheet.ask_for_odds(window.shown_reader, mage)
        else:
            self.sheet.forget_odds()
        self.sheet.show_mage(mage, gauge)

    def _footer(self) -> dict[str, str]:
        """The keys that matter now."""
        pressing = {}
        if self.window.waits_for_me or self.window.notices_for_me:
            pressing["waiting.answer"] = "Answer"
        if self.window.offer_to_go_on:
            pressing["time.go_on"] = "Go on"
        words = pressing | self._footer_words() | commands.EVERY_FOOTER
        if self.app.size.width < _ROOM_FOR_MORE:
            del words["palette.palette"]  # the help leads there too
        return {f"run('{name}')": word for name, word in words.items()}

    async def has_room_for(self, report: Report) -> bool:
        latest = self.panels.latest
        if not latest.size.height:
            # The key that put the recap away may have done its work before the panel had its place.
            self.refresh(layout=True)
            await self.wait_for_refresh()
        return len(reports.brief(report, max(20, latest.size.width - 4))) <= latest.room

    def make_room_for_the_news(self) -> None:
        self.remove_class("recapping")
        self._draw_panels()
        self.call_after_refresh(self._widen_the_story)

    def _widen_the_story(self) -> None:
        latest = self.panels.latest
        if latest.size.height and not latest.lines_below:
            return
        self.add_class("telling")
        above_and_below = self.header.size.height + self.strip.size.height + self.query_one(KeyBar).size.height
        left = self.size.height - above_and_below - latest.height_for_the_newest(self.size.width)
        self.window.roster.styles.max_height = max(_LEAST_ROSTER, left)

    def _give_the_room_back(self) -> None:
        if self.has_class("telling"):
            self.remove_class("telling")
            self.window.roster.styles.max_height = None

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    # What a seat's screen does otherwise

    def _badge(self) -> str:
        """What the header says of the view, if that is not the usual."""
        return "WATCHING" if self.window.watching else ""

    def _moves_points(self) -> bool:
        return not self.window.watching

    def _shows_odds(self) -> bool:
        """A party's sheets go without, so that a move down the roster draws each only once."""
        return len(self.window.mages) == 1 or self.window.campaign.wizard

    def _footer_words(self) -> dict[str, str]:
        window = self.window
        if window.watching:
            return commands.WATCHERS_FOOTER
        if not window.mages:
            return commands.EMPTY_FOOTER
        words = commands.WIZARD_FOOTER if window.is_wizards else commands.FOOTER
        if window.campaign.round:
            words = commands.FIGHT_FOOTER
        if any(kept.lingers for mage in window.mages for kept in mage.keeping):
            usual = list(words.items())
            # Undo moves up, so that it is not the key that makes way.
            return dict([*usual[:2], ("fights.go_again", "Again"), *usual[2:4], ("history.undo", "Undo"), *usual[4:]])
        return words

    def _other_stamp(self) -> object:
        """Differs when something other than the save needs another look."""
        return self.window.home.library.stamp()

    # Following what is saved elsewhere. The watcher calls `_folder` and `_stamp` in its own thread.

    def _folder(self) -> Path | None:
        opened = self.window.opened
        return opened.watched_folder if opened else None

    def _stamp(self) -> object:
        opened = self.window.opened
        if opened is None:
            return None
        return opened.save_stamp(), self._other_stamp()

    def on_saved(self) -> None:
        if top_screen(self.app).is_working:
            self.set_timer(0.05, self.on_saved)
        else:
            self.follow_changes()

    def note_the_guests(self) -> None:
        self.post_message(GuestsChanged())

    def on_guests_changed(self) -> None:
        if top_screen(self.app).is_working:
            self.set_timer(0.05, self.on_guests_changed)
        else:
            self.redraw()
            top_screen(self.app).follow_the_campaign()

    def follow_changes(self) -> None:
        before = self.window.view
        if not self._look_again():
            return
        if self.takes_keys and before not in (None, self.window.view):
            self.say("")  # it was said of the campaign as it stood before
        top_screen(self.app).follow_the_campaign()
        self._offer_drafts()
        self.cards.catch_up()

    def _look_again(self) -> bool:
        """Reloads, and returns whether that worked. What went wrong stays on the screen until it does work."""
        old_trouble = self.strip.trouble
        self.strip.trouble = None
        try:
            self.window.reload()
        except (Refused, OSError) as error:
            self.strip.trouble = as_refusal(error)
        if old_trouble or self.strip.trouble:
            self.strip.redraw()
        return self.strip.trouble is None

    def _take_up_the_desk(self) -> None:
        """The view is noted as it changes, since a terminal that is closed leaves no time for that."""
        desk = desk_of(self.window.viewer)
        if desk == self._desk:
            return
        self._desk = desk
        self._drafts_are_due = True
        if not self.window.is_guest:
            with guarded(self.app):
                desk.remember_view(self.window.campaign.solo)

    def _offer_drafts(self) -> None:
        """Opens the unsaved pages of a campaign or a view that the user has just come to."""
        if self._drafts_are_due and self._desk and self.window.is_idle:
            self._drafts_are_due = False
            if self._desk.drafts():
                self.dismiss_overlays()
                self.start("notes.resume_drafts")

    # Keys and clicks

    def dismiss_overlays(self) -> None:
        """Any key or click puts the recap and the last message away, and still does its own work."""
        self.remove_class("recapping")
        self._give_the_room_back()
        self.say("")

    def on_click(self) -> None:
        self.dismiss_overlays()

    def on_caption_clicked(self, event: Caption.Clicked) -> None:
        """A target is "gauge" or a flow's name, and perhaps a number."""
        name, *numbers = event.target.split()
        if name == "gauge":
            self._select_gauge(int(numbers[0]))
        elif name in COMMANDS:
            self.action_run(name, *map(int, numbers))
        elif self.takes_keys and not self.window.is_guest:
            self.start(name, *map(int, numbers))

    def _select_gauge(self, index: int) -> None:
        for stop, stat in enumerate(self.window.stat_stops):
            if self.window.mage.gauges.index(stat) == index:
                self.window.stat_cursor = stop
        self._selection_moved()

    def on_menu_moved(self) -> None:
        self.window.stat_cursor = self.sheet.top = 0
        self._selection_moved()

    def _selection_moved(self) -> None:
        """A typed amount is for what the user has selected, whatever another login does to the roster meanwhile."""
        window = self.window
        window.amount_for = None
        if window.selected and window.selected_stat:
            window.amount_for = window.selected.uid, window.selected_stat.key
        self._draw_sheet()

    def on_menu_chosen(self) -> None:
        self.action_run("casting.cast")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "run":
            return self.window.available(COMMANDS[str(parameters[0])])
        if action in ("select_stat", "digit"):
            return self.window.available(COMMANDS["mages.spend"])
        return True

    def action_select_stat(self, by: int) -> None:
        self.window.stat_cursor += by
        if not by:
            self.window.amount = ""
        self._selection_moved()

    def action_digit(self, digit: str) -> None:
        if not self.window.amount:
            self._selection_moved()
        self.window.amount = (self.window.amount + digit).lstrip("0")[:6]
        self._draw_sheet()

    def action_run(self, name: str, *uids: int) -> None:
        if self.takes_keys and self.window.available(COMMANDS[name]):
            self.start(name, *uids)

    def action_stray_key(self, letter: str) -> None:
        if self.takes_keys and not self.window.watching:
            self.start("helping.stray_key", ord(letter))

    def start(self, name: str, *uids: int) -> None:
        """Keys wait until the flow has opened a dialog or has ended."""
        self.takes_keys = False
        self.run_worker(self._run(name, *uids))

    async def _run(self, name: str, *uids: int) -> None:
        with guarded(self.app):
            await self.perform(name, *uids)
        self.takes_keys = True
        self.window.amount = ""
        if self._look_again():
            self._offer_drafts()
        self.strip.redraw()
        self.refresh_bindings()

    async def perform(self, name: str, *uids: int) -> None:
        from tracker.tui.flows import table  # it loads the engine, which the first frame does without

        await table.run(self.window, name, *uids)
