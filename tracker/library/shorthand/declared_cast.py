"""A cast that is declared, as "roll this, succeed on that, miscast on that", and the steps that it stands for."""

import re
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from tracker.base.errors import Refused
from tracker.base.text import label_of
from tracker.dice.evaluate import fixed_dice
from tracker.dice.ranges import Range, parse_ranges
from tracker.dice.syntax import Node
from tracker.library.shorthand.origins import Placed, as_written
from tracker.rules.outline import Reads, nodes_in
from tracker.rules.schema import Casting, Ruleset, StepData, Steps
from tracker.rules.shape import Problems
from tracker.rules.tables import condition_for
from tracker.rules.vocabulary import BEFORE_MODIFIERS, CASTING_ROLL, FACE_FUNCTIONS, ROLL

_HOOKS = ("on_roll", "on_success", "on_failure", "on_miscast")
_WITH_A_ROLL = ("why", "success", "miscast", *_HOOKS)
_NATURAL = re.compile(r"(?:natural|nat) +", re.IGNORECASE)
_READS_FACES = re.compile(rf"(?:{'|'.join(FACE_FUNCTIONS)}) *\( *\\?['\"]roll\\?['\"]", re.IGNORECASE)


def written_out(rules: Ruleset, problems: Problems) -> Casting:
    """The cost is paid first; then come the file's own `steps`, the roll, and what follows from it."""
    casting = rules.casting
    steps: list[StepData] = []
    for stat, cost in casting.cost.items():
        by = -cost if isinstance(cost, int) else f"-({cost})"
        steps.append(Placed(f"casting.cost.{stat}", {"change": stat, "by": by}))
    steps += as_written("casting.steps", casting.steps)
    can_miscast = _can_miscast(casting)
    if casting.roll is None:
        for key in _WITH_A_ROLL:
            if getattr(casting, key):
                problems.add(f"casting.{key}", 'This goes with a casting roll. Add one, as in roll = "1d20".')
    else:
        if casting.miscast is None and (casting.table or casting.on_miscast):
            problems.warn("casting", 'No roll is a miscast. Say which is, as in miscast = "natural 1".')
        always_rolls = casting.always_rolls or not can_miscast
        casting = replace(casting, always_rolls=always_rolls, about=casting.about or _in_words(casting))
        rolling = _rolling(casting, _reads_faces(rules), problems)
        if not always_rolls:
            rolling = [Placed("casting.roll", {"if": "not miscast", "then": rolling})]
        steps += [*rolling, *_hook(casting, "on_miscast")]
    if casting.table:
        steps.append(Placed("casting.table", {"table": casting.table}))
    elif casting.roll is not None and can_miscast:
        steps.append({"end": "miscast"})
    unsaid = {key: getattr(Casting(), key) for key in ("cost", "roll", "table", *_WITH_A_ROLL)}
    return replace(casting, steps=tuple(steps), **unsaid)


def _can_miscast(casting: Casting) -> bool:
    hooks = repr([getattr(casting, key) for key in _HOOKS])
    return casting.miscast is not None or bool(casting.table or casting.on_miscast) or "'miscast'" in hooks


def _hook(casting: Casting, key: str) -> Steps:
    return as_written(f"casting.{key}", getattr(casting, key))


def _reads_faces(rules: Ruleset) -> bool:
    """Whether anything in the ruleset asks after the faces of the casting roll."""
    return bool(_READS_FACES.search(msgspec.json.encode(rules).decode()))


def _rolling(casting: Casting, with_faces: bool, problems: Problems) -> list[StepData]:
    """The roll, and the end of every cast that is no miscast."""
    is_plain_dice = all(tree.kind in ("dice", "d66") for tree in Reads("", casting.roll).trees())
    usual_why = CASTING_ROLL if is_plain_dice else CASTING_ROLL + BEFORE_MODIFIERS
    roll = {"roll": casting.roll, "as": ROLL, "why": casting.why or usual_why}
    if with_faces:
        roll["faces"] = True
    endings: list[StepData] = [*_hook(casting, "on_success"), {"end": "success"}]
    if casting.success is not None:
        test = _condition("casting.success", casting, casting.success, problems)
        endings = [Placed("casting.success", {"if": test, "then": endings}), *_hook(casting, "on_failure")]
        endings.append({"end": "failure"})
    elif casting.on_failure:
        problems.add("casting.on_failure", 'No cast can fail yet. Say what succeeds, as in success = "10+".')
    if casting.miscast is not None:
        test = _condition("casting.miscast", casting, casting.miscast, problems)
        endings = [Placed("casting.miscast", {"if": test, "then": [], "else": endings})]
    return [Placed("casting.roll", roll), *_hook(casting, "on_roll"), *endings]


def _condition(place: str, casting: Casting, totals: str | int, problems: Problems) -> str:
    """A range is of the roll's total, or with "natural" of its dice alone. Anything else is a condition already."""
    text = str(totals).strip()
    numbers = _NATURAL.sub("", text)
    ranges = parse_ranges(numbers)
    if not ranges:
        return text
    throws = [node for node in nodes_in(casting.roll) if node.kind in ("dice", "d66")]
    if numbers != text:
        if len(throws) > 1 or any(node.kind == "d66" for node in throws):
            text = "The roll has several kinds of dice, so it is not clear which is natural. Roll the others in steps."
            problems.add(place, text)
        elif throws and not _can_show(throws[0], ranges):
            problems.add(place, f"The dice of {casting.roll} cannot show {numbers}.")
        return condition_for("natural('roll')", numbers)
    is_plain_dice = all(tree.kind == "dice" for tree in Reads("", casting.roll).trees())
    if is_plain_dice and throws and not _can_show(throws[0], ranges):
        problems.add(place, f"{casting.roll} cannot come to {numbers}.")
    if text.isdigit() and (place.endswith("success") or not is_plain_dice):
        problems.add(place, f'This could mean several things. Say "{text}+", "{text} or less" or "natural {text}".')
    return condition_for("roll", numbers)


def _can_show(throw: Node, ranges: Sequence[Range]) -> bool:
    try:
        dice = fixed_dice(throw)
    except Refused:
        return True  # the check of the roll itself tells of that
    return dice is None or any(each.high >= dice.lowest and (dice.aces or each.low <= dice.highest) for each in ranges)


def _when(totals: str | int) -> str:
    if parse_ranges(_NATURAL.sub("", str(totals).strip())):
        return f"on {totals}"
    return f"if {totals}"


def _in_words(casting: Casting) -> str:
    sentences = []
    if casting.cost:
        costs = " and ".join(f"{label_of(stat).lower()} ({amount})" for stat, amount in casting.cost.items())
        sentences.append(f"Each cast costs {costs}.")
    sentences.append(f"Roll {casting.roll}.")
    success = "It succeeds"
    if casting.miscast is not None:
        works = ", and the spell still works" if casting.still_works else ""
        sentences.append(f"It is a miscast {_when(casting.miscast)}{works}.")
        success = "Otherwise it succeeds"
    if casting.success is not None:
        success += f" {_when(casting.success)}"
    sentences.append(f"{success}.")
    if casting.still_works and casting.miscast is None:
        sentences.append("After a miscast, the spell still works.")
    return " ".join(sentences)
