"""Which dice a found table is rolled on, as its file states or its ranges show, and whether its rows fit them."""

import itertools
import re

from msgspec import Struct

from tracker.base import limits
from tracker.base.errors import Fix, Refused, quoted
from tracker.dice.chances import Explorer
from tracker.dice.evaluate import DiceOnly, evaluate
from tracker.dice.ranges import OPEN, Range, cuts_of
from tracker.dice.syntax import Node, parse
from tracker.exchange.tables import written_dice
from tracker.exchange.tables.meaning.stated_lengths import without_lengths
from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.strip_markup import strip_markup
from tracker.library.check_tables import misfits, stretch_chances

_LONGEST = 1_000
_LEAD = re.compile(r"^\W*(?:dice|roll)\b[: ]*|[.: ]+$", re.IGNORECASE)
_WHOLE_FORMULA = re.compile(r"\d*[dw](?:\d|%|f\b)[^\s+]*(?: ?[+*x×] ?[\d(d][^\s+]*| adv\w*| dis\w*)*", re.IGNORECASE)
_TWO_DICE = re.compile(r"\d*d\d+ ?(?:/|or) ?\d*d\d+", re.IGNORECASE)
_ADDED_NAME = re.compile(r" ?\+ ?(?:\d+ ?[x×*] ?)?[(\[@?{]*[^\W\d][\w .'’@{}-]*")
_ADVANTAGE = re.compile(r" \(?(?:with |at )?(advantage|disadvantage)\b", re.IGNORECASE)
_REAL_DICE = (4, 6, 8, 10, 12, 20, 100)
# Rows that show dice to be read digit by digit, or from 0: the dice as people write them, and as they are rolled.
_READ_BY_DIGITS = {
    Range(11, 44): ("1d44", "1d4 x 10 + 1d4"),
    Range(11, 66): ("1d66", "1d6 x 10 + 1d6"),
    Range(11, 88): ("1d88", "1d8 x 10 + 1d8"),
    Range(111, 666): ("1d666", "1d6 x 100 + 1d6 x 10 + 1d6"),
    Range(0, 9): ("1d10", "1d10 % 10"),
    Range(0, 99): ("1d100", "1d100 % 100"),
    Range(0, 999): ("1d1000", "1d1000 % 1000"),
}


class Fit(Struct):
    """A table's dice, the totals that have no row, and the rows that no total reaches without a modifier."""

    dice: str
    gaps: list[Range]
    unreachable: list[Range]

    @property
    def has_modifier(self) -> bool:
        """Whether the dice name the cast's modifier already."""
        return written_dice.MODIFIER in self.dice


class StatedDice(Struct, frozen=True):
    """Dice as the file has them, and in Miscast's notation. `dice` is None if they cannot be read."""

    written: str
    dice: str | None


def stated_dice(table: FoundTable) -> StatedDice | None:
    if table.formula:
        return StatedDice(table.formula, written_dice.table_formula(table.formula[:_LONGEST]))
    return next(filter(None, map(_dice_in, table.dice)), None)


def _dice_in(header: str) -> StatedDice | None:
    text = _LEAD.sub("", without_lengths(strip_markup(header[:_LONGEST], "The header")))
    if _TWO_DICE.fullmatch(text):
        return StatedDice(text, None)
    if _WHOLE_FORMULA.fullmatch(text):
        return StatedDice(text, written_dice.notation(text) or written_dice.table_formula(text))
    match = written_dice.DICE.search(re.sub(r"(?<![^\W\d])[wW](?=\d)", "d", text))
    if not match:
        return None
    added = _ADDED_NAME.match(text, match.end())
    if added:
        dice = written_dice.with_modifier(f"{match[0]} + {written_dice.MODIFIER}")
        return StatedDice(text[match.start() : added.end()].strip(), dice)
    advantage = _ADVANTAGE.match(text, match.end())
    if advantage:
        return StatedDice(text[match.start() : advantage.end()], written_dice.notation(f"{match[0]} {advantage[1]}"))
    return StatedDice(match[0], written_dice.notation(match[0]))


def _listed(ranges: list[Range]) -> str:
    shown = [str(span) for span in ranges]
    if len(shown) > 12:
        shown[12:] = ["…"]
    return ", ".join(shown)


def fit_dice(table: FoundTable, given: str | None, notes: list[str]) -> Fit:
    """Fits the rows to the dice that the GM has `given`, or else to the file's. What it infers is added to `notes`."""
    ranges = sorted({covered for row in table.rows for covered in row.ranges})
    span = Range(ranges[0].low, max(covered.high for covered in ranges))
    dice = _file_dice(table, span, ranges, notes) if given is None else _given_dice(given)
    as_written, by_digits = _READ_BY_DIGITS.get(span, ("", ""))
    if dice == as_written:
        dice = by_digits
        notes.append(f"The rows run {span}, so the roll is read as {dice}.")
    rolled = _rolled_stretches(written_dice.unmodified(dice), cuts_of(ranges))
    fit = Fit(dice, *misfits(ranges, rolled))
    rolls_past_the_rows = any(gap.low not in span for gap in fit.gaps)
    has_idle_rows = bool(fit.unreachable) and not fit.has_modifier
    if rolls_past_the_rows or (given is None and (fit.gaps or has_idle_rows)):
        if table.is_counted_off:
            raise Refused(f"Its {span.high:,} unnumbered rows do not fit {dice}. Number them, or correct the dice.")
        raise _misfit(fit, span, can_keep=not rolls_past_the_rows)
    if fit.gaps:
        notes.append(f"The file has no row for {_listed(fit.gaps)}, so nothing happens there.")
    if has_idle_rows:
        notes.append(f"{_listed(fit.unreachable)} cannot come up on {dice} alone. The cast's modifier is added to it.")
    return fit


def _given_dice(given: str) -> str:
    parse(given)
    dice = written_dice.with_modifier(given)
    if dice is None or not parse(dice).rolls_dice():
        raise Refused(f"The dice cannot be {quoted(given)}. Give dice such as 1d20 or 2d6.")
    return dice


def _file_dice(table: FoundTable, span: Range, ranges: list[Range], notes: list[str]) -> str:
    stated = stated_dice(table)
    if stated is None:
        dice = _inferred(span, ranges)
        notes.append(f"The dice are {dice}, going by the ranges.")
        return dice
    if stated.dice is None or not parse(stated.dice).rolls_dice():
        example = f"1d{span.high}" if 1 < span.high <= limits.SIDES else "1d20"
        raise Refused(f"The file's dice, {quoted(stated.written)}, cannot be read.", Fix.GIVE_DICE, example)
    if written_dice.MODIFIER in stated.dice:
        notes.append(f"The file's dice are {quoted(stated.written)}, read as {stated.dice}, with the cast's modifier.")
    else:
        notes.append(f"The dice are {stated.dice}, as the file says.")
    return stated.dice


def _rolled_stretches(dice: str, cuts: list[int]) -> list[Range]:
    """The stretches between the cuts that the dice can reach, in order."""
    tree = parse(dice)
    if not all(map(_leaves_no_holes, tree.walk())):
        return sorted(stretch_chances(dice, cuts, Explorer()) or ())
    # Working out the chances of 10,000 rows would take far longer than looking at the two ends.
    lowest = int(str(evaluate(tree, DiceOnly(lambda thrown: thrown.lowest))))
    highest = int(str(evaluate(tree, DiceOnly(lambda thrown: thrown.highest))))
    stretches = [Range(low, end - 1) for low, end in itertools.pairwise([-OPEN, *cuts, OPEN + 1])]
    return [stretch for stretch in stretches if stretch.low <= highest and lowest <= stretch.high]


def _leaves_no_holes(node: Node) -> bool:
    """Whether a sum made of such nodes takes every total between its lowest and its highest."""
    if node.kind == "-":
        return not node.parts[1].rolls_dice()
    if node.kind == "dice":
        return not node.value and [part.kind for part in node.parts] == ["value", "value"]
    return node.kind in ("+", "value")


def _misfit(fit: Fit, span: Range, *, can_keep: bool) -> Refused:
    """The refusal of rows that do not fit their dice. With `can_keep`, naming those dice would settle it."""
    faults = []
    if fit.gaps:
        faults.append(f"no row covers {_listed(fit.gaps)}")
    if fit.unreachable:
        faults.append(f"{_listed(fit.unreachable)} cannot come up")
    message = f"The rows run {span}, and do not fit {fit.dice}: {' and '.join(faults)}."
    one_die = f"1d{span.high}"
    suggests_one_die = span.low == 1 and span.high <= limits.SIDES and fit.dice != one_die
    if can_keep and suggests_one_die:
        message += f" The rows suggest {one_die}."
    if can_keep:
        return Refused(message, Fix.KEEP_DICE, fit.dice.replace(" ", ""))
    if suggests_one_die:
        return Refused(message, Fix.SUGGESTED_DICE, one_die)
    return Refused(f"{message} Correct the file, or give other dice.")


def _inferred(span: Range, ranges: list[Range]) -> str:
    top = ranges[-1].low if span.high >= OPEN else span.high
    bottom = ranges[0].high if span.low <= -OPEN else span.low
    if bottom == 1 and top > limits.SIDES:
        raise Refused(f"The rows run to {top:,}, but no die has over {limits.SIDES:,} sides.", Fix.GIVE_DICE, "2d10000")
    if bottom == 1 and (span.high < OPEN or top in _REAL_DICE):
        return f"1d{top}"
    if span in _READ_BY_DIGITS:
        return _READ_BY_DIGITS[span][0]
    guesses = [f"1d{top - bottom + 1}"]
    if bottom != 1:
        guesses[0] += f"{bottom - 1:+}"
    if 1 < bottom < 10 and top % bottom == 0:
        guesses.insert(0, f"{bottom}d{top // bottom}")
    fault = f"The file does not say which dice to roll, and rows from {bottom} to {top} could be {' or '.join(guesses)}"
    raise Refused(f"{fault}, or others.", Fix.GIVE_DICE, guesses[0])
