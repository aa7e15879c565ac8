"""Rolling a line of dice as it was typed, such as "2d6+3 fire"."""

from collections.abc import Callable

from tracker.dice import chat
from tracker.dice.evaluate import DiceOnly, evaluate
from tracker.dice.rolls import Dice, Roll
from tracker.dice.syntax import COMPARISONS, Node, parse
from tracker.dice.tree import constant
from tracker.dice.two_readings import refuse_a_range, refuse_two_readings
from tracker.engine.expressions.budget import Budget
from tracker.engine.expressions.scope import Scope
from tracker.engine.play.inputs import RollRequest, ScriptedInput
from tracker.views.records import View

_COMPARISON_WORDS = {
    "==": "exactly {}",
    "!=": "other than {}",
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
}


class RollView(View, frozen=True):
    what: str
    total: int
    rolls: tuple[tuple[str, int, str], ...]  # dice, total and faces
    row: str = ""
    text: str = ""
    notes: tuple[str, ...] = ()  # what a comparison compared


class Throws:
    """Throws dice, and keeps what each throw showed."""

    def __init__(self, inputs: ScriptedInput) -> None:
        self.inputs = inputs
        self.shown: list[tuple[str, int, str]] = []
        self._budget = Budget()

    def throw(self, dice: Dice) -> Roll:
        self._budget.spend(dice.count)
        rolled = self.inputs.known_roll(RollRequest(dice, str(dice)))
        faces = rolled.called()
        if rolled.dropped:
            faces += f" (dropped {', '.join(map(str, rolled.dropped))})"
        self.shown.append((str(dice), rolled.total, faces))
        return rolled


def roll_dice(typed: str, throws: Throws) -> RollView:
    source, flavour = chat.dice_and_flavour(typed)
    total, notes = _total_and_notes(source, throws.throw)
    what = f"{source} ({flavour})" if flavour else source
    return RollView(what, total, tuple(throws.shown), notes=notes)


def _total_and_notes(source: str, throw: Callable[[Dice], Roll]) -> tuple[int, tuple[str, ...]]:
    refuse_two_readings(source)
    refuse_a_range(source)
    tree = parse(source)
    context = DiceOnly(lambda thrown: throw(thrown).total)
    if tree.kind not in COMPARISONS:
        return Scope.as_whole(evaluate(tree, context)), ()
    total, target = (Scope.as_whole(evaluate(side, context)) for side in tree.parts)
    holds = Scope.as_whole(evaluate(Node(tree.kind, (constant(total), constant(target))), context))
    wanted = _COMPARISON_WORDS[tree.kind].format(target)
    return holds, (f"This compares the total: {total} {'is' if holds else 'is not'} {wanted}.",)
