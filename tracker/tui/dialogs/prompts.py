"""Each roll and question of an action, as it arises. Nothing is saved until the last is given.

A seat's action is the exception: it is saved after each roll, and cannot step back across one.
"""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar, Literal, NamedTuple

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.actions.action import Action
from tracker.actions.campaigns.session import Session
from tracker.actions.changes.casts import Cast
from tracker.actions.changes.resuming import GoneOn, Resume
from tracker.actions.perform import perform
from tracker.actions.prompts import Given, Needs, NeedsAnswer, NeedsRoll, Waits
from tracker.base.errors import Fix, Refused, quoted
from tracker.tui.dialogs.dialog import Dialog, complaint
from tracker.tui.drawings import reports
from tracker.tui.layout import wrapped
from tracker.tui.widgets.finder import AnswerFinder, Option
from tracker.tui.widgets.panel import Caption, Panel
from tracker.views import overview
from tracker.views.records import Report

Stop = Needs | Refused
Answered = Report | Literal["back", "drop"]
_BY_DICE = "Let the dice decide"


def attempt(session: Session, action: Action, given: Given) -> Report | Stop | Waits:
    """Each attempt starts from the campaign as it is saved now, so another login's change is always heeded."""
    try:
        return perform(session, action, given)
    except (Needs, Refused, Waits) as stop:
        return stop


class _Stage(NamedTuple):
    """How far the action has come, and what stopped it there."""

    action: Action
    given: Given
    stop: Stop


def _options(asked: NeedsAnswer, solo: bool, sides: Mapping[str, str]) -> list[Option[str]]:
    """`sides` are those of the people who are not of the party."""
    if not asked.choices:
        before = (
            [Option(asked.default, f"As before: {asked.default}", sums_up=True)] if asked.many and asked.default else []
        )
        is_listable = asked.many and len(asked.offers) > 1 and not any("," in word for word in asked.offers)
        everyone = [Option(", ".join(asked.offers), "All of them", words="everyone")] if is_listable else []
        return [*before, *(Option(word, word, sides.get(word, "")) for word in asked.offers), *everyone]
    options = [Option(word, asked.words.get(word, word) or "(nothing)", words=word) for word in asked.choices]
    return [*options, Option(_BY_DICE, _BY_DICE)] if solo or asked.by_dice else options


class Prompts(Dialog[Answered]):
    AUTO_FOCUS = "Entry"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "OK"),
        Binding("asterisk", "force", "Force it", priority=True),
        Binding("greater_than_sign", "roll_the_rest", "Roll all the rest", priority=True),
        Binding("backspace", "back", "Step back", priority=True),
        Binding("shift+tab", "step_back", "Step back", key_display="Shift+Tab"),
        Binding("ctrl+x", "drop", "Drop the cast", priority=True),
        Binding("escape", "cancel", "Abandon"),
        Binding("escape", "leave", "Later"),
        Binding("escape", "close", "Close"),
    ]

    def __init__(
        self, session: Session, title: str, action: Action, given: Given, stop: Stop, subject: str = ""
    ) -> None:
        super().__init__(title)
        self.session = session
        self.subject = subject
        self.solo = session.reader().is_solo
        self._sides = overview.sides_outside_the_party(session.reader())
        self.trail = [_Stage(action, given, stop)]
        # A GM who takes up a player's roll or question stands in for them until the cast ends.
        is_the_players = isinstance(stop, NeedsRoll) or (isinstance(stop, NeedsAnswer) and bool(stop.player))
        self._speaks_for_the_player = bool(session.seat) or is_the_players
        self.transcript, self.question, self.advice = Panel(id="so-far"), Caption(), Caption()
        self.finder = AnswerFinder(id="offers")
        self.transcript.can_focus = self._has_typed = False

    def contents(self) -> ComposeResult:
        yield from (self.transcript, self.question, self.finder, self.advice)

    @property
    def stop(self) -> Stop:
        return self.trail[-1].stop

    def on_mount(self) -> None:
        self._show()

    def _show(self) -> None:
        stop, finder, self._has_typed = self.stop, self.finder, False
        lines = stop.lines if isinstance(stop, Needs) else ()
        self.transcript.top = len(lines) * 100
        self.transcript.show(lambda width: [*reports.lines(lines, self.subject, width), Text()] if lines else [])
        self.question.show(
            complaint(str(stop) if self.session.seat else stop)
            if isinstance(stop, Refused)
            else lambda width: wrapped(stop.text, width, style="title")
        )
        finder.display = isinstance(stop, Needs)
        finder.offer_names([], many=False)
        finder.other, finder.entry.placeholder, advice = None, "", ""
        if isinstance(stop, NeedsRoll):
            advice = f"Type {stop.hint}. Enter alone leaves this roll to the app."
        elif isinstance(stop, NeedsAnswer):
            self._offer(stop)
            advice = "A comma keeps a name and asks for another. Enter ends the list." if stop.many else ""
        self.set_focus(finder.entry if finder.display else None)
        self.advice.show(lambda width: wrapped(advice, width, style="muted") if advice else [])
        self.refresh_bindings()

    def _offer(self, asked: NeedsAnswer) -> None:
        options = _options(asked, self.solo, self._sides if asked.people else {})
        cursor = next((index for index, option in enumerate(options) if option.value == asked.default), 0)
        if asked.people:
            self.finder.offer_names(options, asked.many, cursor)
        elif options:
            self.finder.offer(options, cursor, None if asked.choices else lambda typed: Option(typed, quoted(typed)))
        self.finder.entry.placeholder = "Type to find" if options else asked.default or "Type the answer"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_waiting, is_gm = isinstance(self.trail[-1].action, Resume), not self.session.seat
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
            "roll_the_rest": isinstance(self.stop, NeedsRoll),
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
        elif not finder.rows:
            self._give(finder.typed or (stop.default if isinstance(stop, NeedsAnswer) else ""))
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
        if isinstance(stop, NeedsAnswer) and stop.choices and text == _BY_DICE:
            text = stop.by_dice or self.session.rng.choice(stop.choices)
        try:
            if text or isinstance(stop, NeedsAnswer):
                stop.check(text)
        except Refused as refusal:
            self._refuse(refusal)
            return
        if isinstance(stop, NeedsAnswer):
            self._try(action, replace(given, dice=stop.dice, answers=(*given.answers, (stop.key, text))))
        else:
            self._try(action, replace(given, dice=(*stop.dice, text)))

    def _try(self, action: Action, given: Given) -> None:
        self.work(partial(attempt, self.session, action, given), partial(self._go_on, action, given))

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
            self._try(action, replace(given, dice=stop.dice, ask_for_dice=False))

    def action_force(self) -> None:
        action, given, _ = self.trail[0]
        if isinstance(action, Cast):
            self._try(replace(action, force=True), given)

    def action_step_back(self) -> None:
        self.action_back()

    def action_back(self) -> None:
        if len(self.trail) == 1:
            self.finish("back")
        else:
            self.trail.pop()
            self._show()
