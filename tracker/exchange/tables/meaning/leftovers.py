"""What a row says and does not apply: flags for what was not understood, and the dice that stay text."""

from tracker.exchange.tables import prose
from tracker.exchange.tables.meaning.findings import Findings
from tracker.exchange.tables.meaning.stated_lengths import UNIT
from tracker.exchange.tables.meaning.subjects import Subject
from tracker.exchange.tables.meaning.words import AMOUNT, YOU, pattern

_HARM_WORDS = pattern(
    r"\b(?:tak|suffer|los|regain|heal|recover|reduc|drop)\w* .{0,50}?"
    r"\b(?:damage|hit ?points?|hits|hp|wounds?|slots?)\b"
)
_LOSES_SOME = pattern(r"\b(?:loses?|regains?) \d\S* [a-z]")
_MOVES = pattern(r"\b(?:increas|decreas|reduc|los|gain|drop|drain|swap|switch|halv|doubl)\w*")
LENGTH = pattern(
    rf"(?:{AMOUNT}|\b\d\S*|\b(?:next|following|few|several|some|many|per|the|all|for))(?: \w+)??[ -]?(?<![a-z]){UNIT}"
    r"|\b(?:\w+ ){0,3}(?:(?:round|minute|hour|day|week|month|year)s|(?:of|in) turns)\b"
    r"|\b(?:seconds|tendays?|fortnights?|decades?|centur\w+|perman[ae]nt\w*|temporar\w+(?! h)|overnight|a while)\b"
    r"|\b(?:today|tonight|(?:this|for the) (?:night|scene|session|encounter|fight|combat|battle))\b"
    r"|\b(?:until|till|for the (?:rest|remainder|duration))\b[^.,;()·]{0,30}"
)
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


def flag_the_unread(row: Findings) -> None:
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


def flag_the_unapplied(row: Findings) -> None:
    """Flags each length, bar and dice that is left over, whoever's it is and whenever it comes."""
    places = [(each.start, each.end) for each in row.reading.lengths if row.unsettled[each.start] != "·"]
    for place in places:
        row.settle(*place)
    for kind in (LENGTH, _BAR, _ANY_DICE):
        for match in kind.finditer(row.unsettled):
            places.append(match.span())
            row.settle(*match.span())
    if places:
        quotes = dict.fromkeys(row.quote(*place) for place in sorted(places))
        row.doubt(f"Left as text: {', '.join(quotes)}.")


def keep_dice_for_later(row: Findings) -> None:
    """Dice stay text where they recur, wait, belong to one outcome of several, or would hide an amount or a length."""
    reading, plan = row.reading, row.plan
    for match in prose.DICE.finditer(reading.text):
        at, sentence = match.start(), reading.sentence_at(match.start())
        if at in plan.dice_at.values():
            continue
        clause = sentence.clause_at(at)
        is_unconditional = sentence.trigger is None and not sentence.follows_a_trigger
        picks_a_branch = is_unconditional and _ROLL_A.search(reading.text, 0, at)
        waits = not sentence.is_now or row.is_after_failure(at) or row.is_after_success(at)
        may_be_kept = clause.subject is not Subject.OTHER or plan.lasts
        is_a_gift = may_be_kept and at > clause.start and _FOR_LATER_USE.search(reading.bare, clause.start, clause.end)
        is_an_amount = row.unsettled[at] == "·" or any(each.dice_at == at for each in reading.lengths)
        if (waits and not picks_a_branch) or is_a_gift or is_an_amount or _GOES_ON.match(reading.text, match.end()):
            plan.unrolled.add(at)
