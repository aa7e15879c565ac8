"""Puts the pieces of a row together into its plan, and flags what it says and does not apply."""

from tracker.exchange.tables import written_dice
from tracker.exchange.tables.meaning.findings import Findings, TableContext
from tracker.exchange.tables.meaning.names import name_for
from tracker.exchange.tables.meaning.numbers import find_amounts
from tracker.exchange.tables.meaning.stated_lengths import ANY_LENGTH
from tracker.exchange.tables.meaning.subjects import Subject
from tracker.exchange.tables.meaning.timing import find_length
from tracker.exchange.tables.meaning.words import AMOUNT, YOU, amount_of, pattern
from tracker.exchange.tables.plan import MOST_AGAIN, Plan, Result

_IN_A_WORD = {"again": "1", "once more": "1", "twice": "2", "thrice": "3"}
_TIMES = rf"(?P<word>{'|'.join(_IN_A_WORD)})|(?P<count>{AMOUNT}) (?:more |additional )?times"
_THIS_TABLE = r"(?:on )?(?:this|the(?: same)?) (?:table|chart|list)"
_AGAIN = pattern(
    rf"^\W*(?:you (?:must )?)?(?:immediately )?(?:re-?)?roll (?:{_THIS_TABLE} )?(?:{_TIMES})(?: more| again)?"
    rf"(?: {_THIS_TABLE})?(?= *(?:[.,!;]|$| and\b| ignoring\b| re-?rolling\b))"
)
_REROLL = pattern(rf"\W*re-?roll(?: {_THIS_TABLE})?\W*")
_NOT_ITSELF = pattern(r"\b(?:ignor|disregard|re-?roll(?:ing)? (?:any|this|further|if|dupl))")
_A_CHOICE = pattern(r"\b(?:choose|choice|pick|either)\b")
_HARM_WORDS = pattern(
    r"\b(?:tak|suffer|los|regain|heal|recover|reduc|drop)\w* .{0,50}?"
    r"\b(?:damage|hit ?points?|hits|hp|wounds?|slots?)\b"
)
_LOSES_SOME = pattern(r"\b(?:loses?|regains?) \d\S* [a-z]")
_MOVES = pattern(r"\b(?:increas|decreas|reduc|los|gain|drop|drain|swap|switch|halv|doubl)\w*")
_BAR = pattern(
    r"\b(?:can't|cannot|can not|unable|incapable|ability|no longer|never|prevent\w*|barred)\b[^.·]{0,40}"
    r"\b(?:(?:spell)?cast(?:ing)?|magic|spells)\b|\bno (?:spells?|(?:spell)?casting|magic)\b"
)
# Also those that cannot be rolled, such as 2W6.
_ANY_DICE = pattern(r"\b\d*[dw](?:\d|%|\(\d)[^\s.,;:)·]*")
_SPELL_ON_THE_CASTER = pattern(rf"\b{YOU} (?:\w+ly )?casts? [^.]*\bon (?:your|him|her|them)sel")
# "Your attacks deal an extra 1d6"
_FOR_LATER_USE = pattern(r"\b(?:deals?|dealing|extra|additional|bonus|penalty|add|subtract|attacks?|can|may)\b")
_ROLL_A = pattern(r"\broll (?:an? )?$")
_GOES_ON = pattern(r"[^.,]{0,24}?\b(?:per|for each|for every)\b| \((?:exploding|rerolling)")


def plan_for(result: Result, context: TableContext) -> Plan:
    if not result.text:
        return Plan()
    row = Findings(result.text, context)
    find_length(row, result.has_links)
    find_amounts(row)
    _hang_on_the_save(row)
    if not result.has_links:
        _find_further_rolls(row)
    _flag_the_unread(row)
    _keep_dice_for_later(row)
    _flag_the_unapplied(row)
    if row.plan.lasts:
        row.plan.name = name_for(result, row.plan, " ".join(context.with_you(result.text).split()))
    return row.plan


def _hang_on_the_save(row: Findings) -> None:
    plan = row.plan
    if not row.hanging:
        return
    if row.hanging & row.certain:
        row.plan = Plan(doubts=plan.doubts)
        row.doubt("Part of it hangs on a save and part does not, so nothing is applied.")
        return
    plan.save = row.save.name
    if row.certain:
        plan.hangs = "damage" if "damage" in row.hanging else "effect"
    elif row.save.halves and plan.damage:
        plan.hangs = "half"
    # These dice are rolled only once the save has failed.
    plan.dice_at = {what: at for what, at in plan.dice_at.items() if at not in row.save.failed}


def _find_further_rolls(row: Findings) -> None:
    """Finds an order to roll on the same table again, such as "Roll twice, ignoring this result"."""
    reading = row.reading
    for sentence in reading.sentences:
        words = reading.bare[sentence.start : sentence.end]
        if _REROLL.fullmatch(words):
            words = "Roll again"
        found = _AGAIN.match(words)
        if not found or sentence.trigger is not None or row.save.name:
            continue
        if sentence.branch is not None and not _A_CHOICE.search(words):
            continue
        count = _IN_A_WORD[found["word"].lower()] if found["word"] else amount_of(found["count"]) or ""
        if _A_CHOICE.search(reading.text) or not (count.isdigit() and int(count) <= MOST_AGAIN):
            row.doubt("It rolls on the table again in a way that is left to you.")
        else:
            row.plan.again = int(count)
            row.plan.not_itself = bool(_NOT_ITSELF.search(reading.text))


def _flag_the_unread(row: Findings) -> None:
    """Flags what reads like a consequence for the caster, and was not understood."""
    for sentence in (each for each in row.reading.sentences if each.is_now):
        for clause in (each for each in sentence.clauses if each.subject is not Subject.OTHER):
            words = row.unsettled[clause.start : clause.end]
            harms = clause.subject is Subject.CASTER and (_HARM_WORDS.search(words) or _LOSES_SOME.search(words))
            moves_a_stat = row.context.stats.any.search(words) and _MOVES.search(words)
            if harms or moves_a_stat:
                row.doubt(f"{row.quote(clause.start, clause.end)} may change a number, and is not applied.")
            elif _SPELL_ON_THE_CASTER.search(words):
                row.doubt("It casts a spell on the caster, which is left to you.")


def _flag_the_unapplied(row: Findings) -> None:
    """Flags each length, bar and dice that is left over, whoever's it is and whenever it comes."""
    places = [(each.start, each.end) for each in row.reading.lengths if row.unsettled[each.start] != "·"]
    for place in places:
        row.settle(*place)
    for kind in (ANY_LENGTH, _BAR, _ANY_DICE):
        for match in kind.finditer(row.unsettled):
            places.append(match.span())
            row.settle(*match.span())
    if places:
        quotes = dict.fromkeys(row.quote(*place) for place in sorted(places))
        row.doubt(f"Left as text: {', '.join(quotes)}.")


def _keep_dice_for_later(row: Findings) -> None:
    """Dice stay text where they recur, wait, belong to one outcome of several, or would hide an amount or a length."""
    reading, plan = row.reading, row.plan
    for match in written_dice.DICE.finditer(reading.text):
        at = match.start()
        sentence = reading.sentence_at(at)
        if at in plan.dice_at.values():
            continue
        clause = sentence.clause_at(at)
        is_unconditional = sentence.trigger is None and not sentence.follows_a_trigger
        picks_a_branch = is_unconditional and _ROLL_A.search(reading.text, 0, at)
        waits = not sentence.is_now or at in row.save.failed or at in row.save.passed
        may_be_kept = clause.subject is not Subject.OTHER or plan.lasts
        is_a_gift = may_be_kept and at > clause.start and _FOR_LATER_USE.search(reading.bare, clause.start, clause.end)
        is_an_amount = row.unsettled[at] == "·" or any(each.dice_at == at for each in reading.lengths)
        if (waits and not picks_a_branch) or is_a_gift or is_an_amount or _GOES_ON.match(reading.text, match.end()):
            plan.unrolled.add(at)
