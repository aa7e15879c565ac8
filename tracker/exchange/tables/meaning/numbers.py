"""Decides which of a row's amounts of damage, healing and the like fall on the caster, once and now."""

import re

from msgspec.structs import replace

from tracker.exchange.tables.meaning.amounts import Amount, amounts_in
from tracker.exchange.tables.meaning.findings import UNCLEAR_SAVE, Findings
from tracker.exchange.tables.meaning.sentences import Reading, Sentence
from tracker.exchange.tables.meaning.stated_lengths import ANY_LENGTH, UNIT
from tracker.exchange.tables.meaning.subjects import Subject
from tracker.exchange.tables.meaning.words import YOU, pattern
from tracker.exchange.tables.plan import NO_END

# These four are tried on the words of a clause that stand before the amount.
_DONE_TO_THE_CASTER = pattern(
    rf"\b(?:(?:caus|forc|mak|leav|grant|giv)\w*|and|but|then) {YOU} (?:to |an? |\w+ly |also |are |is )?$"
)
_SOMEONE_ELSE = pattern(r"\b(?:that|which|who|it|any\w+|every\w+|(?<!and all )(?<!and each )creatures?(?! within))\b")
_OPTIONAL = pattern(
    r"\b(?:can|may|might|could|would|choose to|able to|to)\b(?!'t| not| no longer)(?: \w+ly)? ?$"
    r"|\b(?:can|may|might|could|would)\b(?!'t| not| no longer| see)"
)
_DENIED = pattern(r"\b(?:not|n't|never|no longer|cannot|only) (?:\w+ )?$")

_COMPELLED = pattern(r"\b(?:caus|forc)\w+ \w+ to ")
_MEANWHILE = pattern(r"\W*while (?:in this|so|transformed|an?)\b")
_HINTS_AT_AN_END = pattern(
    r"\b(?:while|as long as|for \w+ \w+s|(?:regain|recover|return|restor|revert|last|fad|heal|sleep)\w*|rests?"
    rf"|(?:com|grow|get)\w* (?:\w+ )?back|wears? off|(?:each|every) {UNIT})\b"
)
_BEGINS_WITH_A_LENGTH = pattern(r"\W*(?:for|over|during|until)\b")
_GOES_ON_FOR = pattern(
    r" ?(?:for|over|until) (?!half)|\W*(?:temporarily|(?:which|that|they|it|this|these)(?: \w+){0,2} "
    r"(?:return|comes? back|goes away|fade|wears? off|last))"
)


def find_amounts(row: Findings) -> None:
    host, reading = row.context.host, row.reading
    harms = {key for key, stat in host.rules.stats.items() if stat.harm}
    for amount in amounts_in(reading.bare, row.context.stats, harms, host.slots):
        sentence = reading.sentence_at(amount.start)
        if not _is_the_casters(reading, amount, sentence):
            continue
        if amount.start in row.save.passed or not _is_now(reading, amount, sentence):
            continue
        row.settle(amount.start, amount.end)
        reason = _fault_in(row, amount, sentence)
        if reason:
            row.doubt(reason)
        else:
            _apply(row, amount)


def _is_the_casters(reading: Reading, amount: Amount, sentence: Sentence) -> bool:
    clause = sentence.clause_at(amount.start)
    before = reading.bare[clause.start : amount.start]
    if amount.names_the_caster or _DONE_TO_THE_CASTER.search(before):
        return True
    is_among_them = "including" in reading.text[clause.start : amount.start].lower()
    return clause.subject is Subject.CASTER and (is_among_them or not _SOMEONE_ELSE.search(before))


def _is_now(reading: Reading, amount: Amount, sentence: Sentence) -> bool:
    before = reading.bare[sentence.clause_at(amount.start).start : amount.start]
    if sentence.branch is not None:
        return False
    if amount.kind == "bars":
        is_meanwhile = not sentence.follows_a_trigger and bool(_MEANWHILE.match(reading.bare, sentence.start))
        return sentence.trigger is None or sentence.trigger > amount.end or is_meanwhile
    if _OPTIONAL.search(_COMPELLED.sub("", before)) or _DENIED.search(before) or sentence.follows_a_trigger:
        return False
    if sentence.trigger is None:
        return True
    between = reading.bare[amount.end : sentence.trigger]
    return bool(re.search(r",? (?:and|but) ", between))


def _fault_in(row: Findings, amount: Amount, sentence: Sentence) -> str:
    plan = row.plan
    quoted = row.quote(amount.start, amount.end)
    if amount.scales:
        return f"{quoted} depends on something more, so it is not applied."
    if row.save.is_unclear:
        return UNCLEAR_SAVE
    if pattern(r"\bor $").search(row.reading.bare, 0, amount.start) and amount.start not in row.save.failed:
        return f"{quoted} is one of several things that may happen."
    if amount.stat == "hp" and "hp" not in row.context.host.rules.stats:
        return f"The ruleset has no hit points for {quoted}."
    if _has_no_clear_end(row, amount, sentence):
        return f"It is not clear how long {quoted} lasts, so it is not applied."
    is_taken = (amount.kind == "damage" and plan.damage) or (amount.kind == "heal" and plan.heal)
    if is_taken or amount.stat in plan.changes:
        return f"{quoted} is a second amount of its kind, and only the first is applied."
    return ""


def _has_no_clear_end(row: Findings, amount: Amount, sentence: Sentence) -> bool:
    """Whether the row may mean it to pass or to recur, while applying it would do so once and for good."""
    plan, text = row.plan, row.reading.bare
    stat = row.context.host.rules.stats.get(amount.stat)
    ends_with_the_effect = amount.kind in ("bars", "maximum") or bool(stat and not (stat.pool or stat.harm))
    if not ends_with_the_effect:
        is_timed = _BEGINS_WITH_A_LENGTH.match(text, sentence.start) or _GOES_ON_FOR.match(text, amount.end)
        return bool(is_timed) or text[: amount.start].lower().endswith("temporarily ")
    if row.has_unread_length or plan.in_world or (amount.kind == "bars" and not plan.lasts):
        return True
    if plan.lasts:
        return plan.lasts == NO_END and bool(ANY_LENGTH.search(row.unsettled))
    has_a_length = row.reading.lengths or ANY_LENGTH.search(row.reading.text)
    return bool(has_a_length or _HINTS_AT_AN_END.search(row.unsettled))


def _apply(row: Findings, amount: Amount) -> None:
    plan = row.plan
    if amount.kind in ("damage", "heal") and _is_for_good(row.reading.bare.lower(), amount):
        sign = "-" if amount.kind == "damage" else "+"
        amount = replace(amount, kind="maximum", figure=sign + amount.figure, stat="hp")
    if amount.kind == "damage":
        plan.damage = amount.figure
    elif amount.kind == "heal":
        plan.heal = amount.figure
    elif amount.kind == "bars":
        plan.bars = "spell" if amount.figure == "spell" else "casting"
    else:
        plan.changes[amount.stat] = amount.figure
    if amount.kind == "maximum":
        plan.maxima.add(amount.stat)
        if plan.in_world or not plan.lasts:
            plan.dice_at.pop("lasts", None)
            plan.lasts = NO_END
            plan.in_world = False
    if amount.dice_at is not None and amount.dice_at not in plan.dice_at.values():
        plan.dice_at[amount.stat or amount.kind] = amount.dice_at
    row.note("damage" if amount.kind == "damage" else "effect", amount.start)


def _is_for_good(text: str, amount: Amount) -> bool:
    """Hit points that are lost "permanently" come off the maximum."""
    says_so = text[: amount.start].endswith("permanently ") or text.startswith(" permanently", amount.end)
    return says_so and "damage" not in text[amount.start : amount.end]
