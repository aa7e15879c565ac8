"""Each roll and question of an action, as it arises. Nothing is saved until the last is given.

A seat's action is the exception: it is saved after each roll, and cannot step back across one.
"""

from functools import partial
from typing import ClassVar, Literal, NamedTuple

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.actions.action import Action
from tracker.actions.campaigns.viewer import Viewer
from tracker.actions.changes.casts import Cast
from tracker.actions.changes.damage import Damage
from tracker.actions.changes.resuming import GoneOn, Resume
from tracker.actions.guides import by_word, offers, people
from tracker.actions.perform import perform
from tracker.actions.prompts import Given, Group, Needs, NeedsAnswer, NeedsRoll, Waits
from tracker.base.errors import Fix, Refused, quoted
from tracker.tui.dialogs.dialog import Dialog, complaint
from tracker.tui.dialogs.picker import Y_OR_N, options_for, place_of
from tracker.tui.drawings import reports
from tracker.tui.layout import wrapped
from tracker.tui.widgets.finder import AnswerFinder, Option
from tracker.tui.widgets.panel import Caption, Panel
from tracker.tui.widgets.ticks import ADVICE, Ticks
from tracker.views.records import Report
from tracker.views.so_far import row_heading

Stop = Needs | Refused
Answered = Report | Literal["back", "drop"]
_OWN_ROLL = "Type what you rolled, or press > to roll it here."


def attempt(viewer: Viewer, action: Action, given: Given) -> Report | Stop | Waits:
    """Each attempt starts from the campaign as it is saved now, so another login's change is always heeded."""
    try:
        return perform(viewer, action, given)
    except (Needs, Refused, Waits) as stop:
        return stop


class _Stage(NamedTuple):
    """How far the action has come, and what stopped it there."""

    action: Action
    given: Given
    stop: Stop


class Prompts(Dialog[Answered]):
    AUTO_FOCUS = "Entry"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "OK"),
        Binding("asterisk", "force", "Force it", priority=True),
        Binding("greater_than_sign", "roll_the_rest", "Roll all the rest", priority=True),
        Binding("greater_than_sign", "not_told_the_rest", "Not told the rest", priority=True),
        Binding("greater_than_sign", "roll_it_here", "Roll it here", priority=True),
        Binding("backspace", "back", "Step back", priority=True),
        Binding("shift+tab", "step_back", "Step back", key_display="Shift+Tab"),
        Binding("ctrl+x", "drop", "Drop the cast", priority=True),
        Binding("escape", "cancel", "Abandon"),
        Binding("escape", "leave", "Later"),
        Binding("escape", "close", "Close"),
    ]

    def __init__(self, viewer: Viewer, title: str, action: Action, given: Given, stop: Stop, subject: str = "") -> None:
        """`stop` is what the action met with what was `given`. `subject` is the mage whom its lines need not name."""
        super().__init__(title)
        self.viewer = viewer
        self.subject = subject
        self._headed_by = title.partition(": ")[0]
        self.solo = viewer.reader().is_solo
        self.is_wizard = viewer.reader().is_wizard
        self.trail = [_Stage(action, given, stop)]
        # A GM who takes up a player's roll or question stands in for them until the cast ends.
        is_the_players = isinstance(stop, NeedsRoll) or (isinstance(stop, NeedsAnswer) and bool(stop.player))
        self._speaks_for_the_player = bool(viewer.seat) or is_the_players
        self._has_typed = False
        self.transcript = Panel(id="so-far")
        self.transcript.can_focus = False
        self.row, self.question, self.advice = Caption(), Caption(), Caption()
        self.finder = AnswerFinder(id="offers")
        self.ticks = Ticks(classes="found")

    def contents(self) -> ComposeResult:
        yield from (self.row, self.transcript, self.question, self.finder, self.ticks, self.advice)

    @property
    def stop(self) -> Stop:
        return self.trail[-1].stop

    @property
    def _is_own_roll(self) -> bool:
        """Whether the player of a wizard is asked for a roll that was theirs to make. Enter alone makes none up."""
        return self.is_wizard and isinstance(self.stop, NeedsRoll) and not self.stop.may_be_untold

    @property
    def _group(self) -> Group | None:
        """Those who are ticked in one go. A player who may not have been told is asked about each by themself."""
        if isinstance(self.stop, NeedsAnswer) and not self.stop.may_be_untold:
            return self.stop.group
        return None

    def on_mount(self) -> None:
        self._show()

    def _show(self) -> None:
        stop, finder = self.stop, self.finder
        self._has_typed = False
        finder.display = isinstance(stop, Needs) and not self._group
        self.ticks.display = bool(self._group)
        finder.search = None
        finder.offer_names([], many=False)
        finder.other = None
        finder.entry.placeholder = ""
        self.transcript.top = 0
        self.transcript.show(lambda width: [])
        self.advice.show(lambda width: [])
        self._name_the_row()
        if isinstance(stop, Refused):
            # The advice that goes with a refusal names the GM's keys.
            self.question.show(complaint(str(stop) if self.viewer.seat else stop))
            self.set_focus(None)
        else:
            self._ask(stop)
            self.set_focus(self.ticks if self._group else finder.entry)
        self.refresh_bindings()

    def _name_the_row(self) -> None:
        """It stands above the lines so far, whose beginning may have scrolled out of sight."""
        heading = row_heading(self.stop.lines) if isinstance(self.stop, Needs) else ""
        self.row.display = bool(heading)
        self.row.show(lambda width: wrapped(heading, width, style="title"))

    def _must_say_whose(self, need: NeedsRoll) -> bool:
        """The dice of damage come first, and are everyone's."""
        is_shared = isinstance(self.trail[-1].action, Damage) and not need.lines
        return need.whose not in ("", self.subject, self._headed_by) and not is_shared

    def _ask(self, need: Needs) -> None:
        if need.lines:
            self.transcript.top = len(need.lines) * 100  # past its end, so that the newest line shows
            self.transcript.show(lambda width: [*reports.lines(need.lines, self.subject, width), Text()])
        group, text = self._group, need.text
        if group:
            text = text.replace(group.lead, group.lead_for_all, 1)
        elif isinstance(need, NeedsRoll) and self._must_say_whose(need):
            text = f"{need.whose}, {text}"
        self.question.show(lambda width: wrapped(text, width, style="title"))
        if group:
            self.ticks.offer(group, people.by_name(self.viewer.reader()))
            self._advise(ADVICE)
        elif isinstance(need, NeedsRoll) and need.may_be_untold:
            self.finder.search = partial(self._in_place_of, need)
            self.finder.offer([])
            word = ", or a word for what happened" if need.picks else ""
            self._advise(f"If you know it, type {need.hint}{word}.")
        elif self._is_own_roll:
            self._advise(_OWN_ROLL)
        elif isinstance(need, NeedsRoll):
            self._advise(f"Type {need.hint}. Enter alone leaves this roll to the app.")
        elif isinstance(need, NeedsAnswer):
            self._offer(need)
            if need.many:
                self._advise("A comma keeps a name and asks for another. Enter ends the list.")

    def _in_place_of(self, roll: NeedsRoll, typed: str) -> list[Option[str]]:
        """What a player may give for a roll that was made at someone else's table. A number needs no list."""
        if typed in ("", "?"):
            return [*options_for([offers.not_told()]), Option("", "Roll it here")]
        if not roll.picks or typed[0].isdecimal():
            return []
        return options_for(by_word.picks(self.viewer.reader(), roll.picks, typed))

    def _advise(self, advice: str) -> None:
        self.advice.show(lambda width: wrapped(advice, width, style="muted"))

    def _offer(self, asked: NeedsAnswer) -> None:
        roster = people.by_name(self.viewer.reader()) if asked.people else {}
        options = options_for(offers.answers(asked, self.solo, roster))
        cursor = 0 if offers.is_the_gms(asked) or asked.people else place_of(asked.default, options)
        is_from_a_list = bool(asked.choices or asked.offers)
        self.finder.other_is_usual = self.is_wizard or not is_from_a_list  # one wizard meets mostly strangers
        if asked.people:
            self.finder.offer_names(options, asked.many, cursor)
        elif asked.choices:
            self.finder.offer(options, cursor)
        elif options:
            self.finder.offer(options, cursor, other=lambda typed: Option(typed, quoted(typed)))
        if set(asked.choices) == {"yes", "no"}:
            self.finder.entry.placeholder = Y_OR_N
        elif is_from_a_list:
            self.finder.entry.placeholder = "Type to find"
        elif options:
            self.finder.entry.placeholder = "Type the answer"
        else:
            self.finder.entry.placeholder = asked.default or "Type the answer"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_waiting, is_gm = isinstance(self.trail[-1].action, Resume), not self.viewer.seat
        if isinstance(self.stop, GoneOn):
            return action in ("submit", "close")
        return {
            "close": False,
            "cancel": not is_waiting,
            "leave": is_waiting,
            "drop": is_waiting and is_gm,
            # Once something has been typed, a Backspace too many must not leave the question.
            "back": not (self._has_typed or self.finder.kept or is_waiting),
            "step_back": self._has_typed and not is_waiting,
            "force": is_gm and isinstance(self.stop, Refused) and self.stop.fix is Fix.FORCE_CAST,
            "roll_the_rest": isinstance(self.stop, NeedsRoll) and not self.is_wizard,
            "roll_it_here": self._is_own_roll,
            "not_told_the_rest": isinstance(self.stop, NeedsRoll | NeedsAnswer) and self.stop.may_be_untold,
        }.get(action, True)

    def on_input_changed(self) -> None:
        self._has_typed = self._has_typed or bool(self.finder.entry.value or self.finder.kept)
        self.refresh_bindings()

    def on_menu_chosen(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        stop, finder = self.stop, self.finder
        if isinstance(stop, GoneOn):
            self.finish(None)
        elif isinstance(stop, Refused):
            action, given, _ = self.trail.pop()
            self._try(action, given)
        elif isinstance(stop, NeedsAnswer) and self._group:
            self._answer(stop, self.ticks.answers)
        elif isinstance(stop, NeedsAnswer) and not finder.rows:
            self._give(finder.typed or stop.default)
        elif self._is_own_roll and not finder.typed:
            self._refuse(_OWN_ROLL)
        elif not finder.rows:
            self._give(finder.typed)
        elif finder.answer is not None:
            self._give(finder.answer)
        elif finder.other:
            self._refuse(f"Nobody is called {quoted(finder.typed)}. For a stranger, press ↓ and Enter.", select=False)
        else:
            self._refuse(f"{quoted(finder.typed)} is no answer to this question.")

    def _refuse(self, message: object, select: bool = True) -> None:
        self.advice.show(complaint(message))
        if select:
            self.finder.entry.select_all()

    def _give(self, text: str) -> None:
        action, given, stop = self.trail[-1]
        assert isinstance(stop, Needs)
        if isinstance(stop, NeedsAnswer) and stop.choices and text == offers.BY_DICE:
            text = stop.by_dice or self.viewer.choose(stop.choices)
        try:
            if text or isinstance(stop, NeedsAnswer):
                stop.check(text)
        except Refused as refusal:
            self._refuse(refusal)
            return
        if isinstance(stop, NeedsAnswer):
            self._answer(stop, [text])
        else:
            self._try(action, replace(given, dice=(*stop.dice, text)))

    def _answer(self, asked: NeedsAnswer, texts: list[str]) -> None:
        action, given, _ = self.trail[-1]
        answers = (*given.answers, *((asked.key, text) for text in texts))
        self._try(action, replace(given, dice=asked.dice, answers=answers))

    def _try(self, action: Action, given: Given) -> None:
        self.work(partial(attempt, self.viewer, action, given), partial(self._go_on, action, given))

    def _go_on(self, action: Action, given: Given, result: Report | Stop | Waits) -> None:
        if isinstance(result, Report):
            self.finish(result)
        elif not isinstance(result, Waits):
            self.trail.append(_Stage(action, given, result))
            self._show()
        elif result.to_answer and (self._speaks_for_the_player or not result.view.for_player):
            self.trail = [_Stage(Resume.of(result.view), replace(given, dice=(), answers=()), result.to_answer)]
            self._show()
        else:
            self.finish(None)

    def action_leave(self) -> None:
        self.finish(None)

    action_close = action_leave

    def action_drop(self) -> None:
        self.finish("drop")

    def action_roll_the_rest(self) -> None:
        action, given, stop = self.trail[-1]
        if isinstance(stop, NeedsRoll):
            self._try(action, replace(given, dice=stop.dice, ask_for_dice=False, other_dice=()))

    def action_not_told_the_rest(self) -> None:
        action, given, stop = self.trail[-1]
        if isinstance(stop, Needs):
            self._try(action, replace(given, dice=stop.dice, ask_for_dice=False, rest_untold=True))

    def action_roll_it_here(self) -> None:
        self._give("")

    def action_force(self) -> None:
        action, given, _ = self.trail[0]
        if isinstance(action, Cast):
            self._try(replace(action, force=True), given)

    def action_back(self) -> None:
        if len(self.trail) == 1:
            self.finish("back")
        else:
            self.trail.pop()
            self._show()

    def action_step_back(self) -> None:
        self.action_back()
