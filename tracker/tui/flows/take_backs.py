"""Taking back a seat's step: the player asks at their screen, and the GM decides at the GM's."""

from functools import partial
from itertools import islice

from rich.text import Text

from tracker.actions.changes.take_backs import AskToTakeBack, LetStand
from tracker.actions.history import rewinding
from tracker.actions.history.retraction import Retract
from tracker.actions.perform import NOTHING_GIVEN, perform
from tracker.actions.seats import allowance
from tracker.base.errors import Fix, Refused
from tracker.tui.advice import worded
from tracker.tui.background import with_progress
from tracker.tui.dialogs.verdict import RefillVerdict, Say, Verdict
from tracker.tui.drawings import reports
from tracker.tui.flows.asking import ask, pick
from tracker.tui.layout import wrapped
from tracker.tui.seat_window import SeatWindow
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views.own_steps import own_steps
from tracker.views.records import NoticeView

_STEPS_OFFERED = 10


async def request(window: SeatWindow) -> None:
    allowance.require_not_waiting(window.reader())
    steps = list(islice(own_steps(window.reader()), _STEPS_OFFERED))
    if not steps:
        raise Refused("You have made no step lately that could be taken back.")
    options = [Option(step.number, step.title, step.outcome_in_words) for step in steps]
    number = await pick(window, "Ask the GM to take back which step?", options, "Nothing changes until the GM agrees.")
    if number:
        window.say(perform(window.viewer, AskToTakeBack(mage=window.own_uid, number=str(number))).title)


async def decide(window: Window, notice: NoticeView) -> None:
    if not notice.number:
        raise Refused("The GM answers that with the secrets in view.", Fix.GM_VIEW)
    retract = Retract(number=str(notice.number))
    refills = [each for each in window.notices if each.about == "refill"]
    says: list[Say] = ["stand"]
    if notice in refills and len(refills) > 1:
        says.append("all")
    outlook: rewinding.Preview | Refused
    try:
        outlook = await with_progress(window.screen, partial(rewinding.preview, window.viewer, retract, NOTHING_GIVEN))
        says.append("back")
    except Refused as refusal:
        outlook = refusal

    def drawing(width: int) -> list[Text]:
        lines = [*wrapped(notice.step_in_words, width, style="bold"), Text()]
        if isinstance(outlook, Refused):
            return [*lines, *wrapped(f"It cannot be taken back. {worded(outlook)}", width, style="harm")]
        return [*lines, Text("If it is taken back:", "muted"), *reports.lines(outlook.report.lines, "", width)]

    verdict = RefillVerdict if notice in refills else Verdict
    say = await ask(window, verdict(notice.lead, drawing, says))
    if say:
        action = {"back": retract, "stand": LetStand.of(notice), "all": LetStand.of(*refills)}[say]
        report = await with_progress(window.screen, partial(perform, window.viewer, action))
        window.say(report.title)
