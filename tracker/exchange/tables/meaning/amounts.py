"""Finds the phrases that move a number or stop casting, such as "take 2d6 damage" and "your Strength falls by 2"."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from tracker.exchange.tables.meaning.words import AMOUNT, HIS, YOU, YOUR, amount_of, pattern
from tracker.exchange.tables.plan import FULL, HALVED, SLOTS

Kind = Literal["damage", "heal", "change", "maximum", "bars"]

_A = rf"(?P<amount>{AMOUNT})"
_HP = r"(?:hit ?points?|hp|health(?: points?)?|life points?)"
# "1d6 extra damage" and "1d4 Strength damage" are no wound now.
_TYPE = (
    r"(?:points? (?:of )?)?(?!(?:extra|additional|more|less|bonus|temporary|critical|persistent|ongoing|continu"
    r"|times|thousand|third|str|dex|con|int|wis|cha)\w*\b)"
)
_DAMAGE = rf"{_A} {_TYPE}(?:[a-z/-]+ (?:or |and )?){{0,2}}?(?:damage|dmg|wounds?|(?<!\ba )hits)\b"
_DAMAGES = [
    pattern(rf"\b(?:tak(?:es?|ing)|suffer(?:s|ing)?|receiv(?:es?|ing)|sustain(?:s|ing)?|(?:is|are) dealt) {_DAMAGE}"),
    pattern(rf"\b(?:los(?:es?|ing)|sacrifices?) {_A} {_HP}\b(?! max)"),
    pattern(rf"\b(?:(?:is|are) (?:hit|struck|shocked|burned|burnt|blasted|zapped)\b[^,]{{0,40}}?) for {_DAMAGE}"),
]
_DAMAGES_TO_THE_CASTER = [
    pattern(rf"^\W*{_DAMAGE}(?= *[.,]| *$| and\b)"),
    pattern(rf"(?:\b(?:deal|do|inflict|caus)\w* |^\W*){_DAMAGE} to (?:{YOU}|yourself|himself|themselves)\b(?!')"),
    pattern(rf"\b(?:(?:deal|caus)\w* {YOU}|(?:hit|strik|burn|shock|blast|damag|zap)\w* {YOU} for) {_DAMAGE}"),
]
_MORE_DAMAGE = pattern(rf"(?:,? (?:and|plus)|,) {_DAMAGE}")
_REGAINS = r"(?:regain|heal|recover|restore)(?:s|ing|ed)?"
_HEALS = [
    pattern(
        rf"\b(?:{_REGAINS}|gains?)(?: yourself)?(?: for| by| an additional)? {_A} "
        rf"(?:lost |points of )?(?:{_HP}|wounds)\b(?! max)"
    ),
    pattern(rf"\bheal(?:s|ed)?(?: for| by)? {_A}(?: points)?(?: of)?(?: damage)?(?= *[.,]| *$)"),
]
_FULL_HEAL = pattern(
    rf"\b{_REGAINS} (?:to full(?: {_HP})?|all (?:of )?(?:{HIS} )?(?:lost |missing )?{_HP})"
    r"|\b(?:fully|completely) healed"
)
_DROPS_TO = pattern(
    rf"\b(?:drops?|falls?|(?:is|are) reduced) to (?P<amount>[01]) {_HP}"
    rf"|\b{YOUR} {_HP} (?:drops?|falls?) to (?P<own>[01])\b"
)
_HALF_THE_HP = pattern(rf"\blos(?:es?) half (?:of )?{HIS} (?:current |remaining )?{_HP}(?! max)")
_UP = r"increase|rise|raise|improve|grow|go(?:es)? up|boost"
_DOWN = r"decrease|reduce|drop|fall|lower|go(?:es)? down|drain|diminish"
_MOVES = rf"(?:is |are |gets? )?(?:\w+ly )?(?:(?P<up>{_UP})|{_DOWN})\w*(?: \w+ly)?"
_GAINS = (
    r"(?:(?P<up>gain|get|receiv|regain|recover|ha[sv]|tak|suffer|sustain|add)|los|remov|expend)"
    r"(?:es?|s|ing)?(?: an additional)?"
)
_MAX_HP = rf"(?:max(?:imum|\.)? {_HP}|{_HP} max(?:imum)?)"
# "+2 to Strength checks" leaves the score as it is.
_NO_SCORE = (
    r"(?! ?(?:sav|check|based|-based|mod|test|roll|skill|abilit|attack|bonus|\(|and \w+ (?:sav|check)|or\b"
    r"|, \w+,? (?:and|or)))"
)
_BAR = pattern(
    r"\b(?:can't|cannot|can not|can no longer|may not|(?:unable|not able) to|los(?:es?) (?:the|all|\w+) ability to"
    r"|(?:prevented|barred) from|incapable of) (?:\w+,? (?:or |nor )?){0,3}?(?:cast|use|us)(?:ing)?"
    r"(?: (?P<spell>(?:this|that|the(?: same)?) spell(?: again)?)"
    r"|(?: any| a| another| further)?(?: more)?(?: spells?| magic| powers| anything)"
    r"|(?<=cast)|(?<=casting))(?= *(?:[.,;]|$| (?:for|until|during|and|at all|or (?!use|cast))))"
    r"|\b(?:forgets?|los(?:es?)) (?P<forgotten>(?:this|that|the) spell)(?= (?:for|until))"
    r"|\bno (?:spell ?)?casting\b|\blos(?:es?|t) (?:all )?(?:\w+ )?(?:spell ?)?casting ability"
)
_ORDINAL = r"(?P<level>[1-9])(?:st|nd|rd|th)?[- ]level|level[- ](?P<level_after>[1-9])"
_SLOT = r"(?:spell ?)?slots?"
_SLOT_VERB = r"\b(?:(?P<up>regain|recover|restore|get back)|lose|expend|burn|spend)s? "
_SLOTS = {
    "all": pattern(rf"{_SLOT_VERB}all (?:of )?(?:{HIS} )?(?:expended |spent |used |remaining |unused )?{_SLOT}(?! of)"),
    "lowest": pattern(rf"{_SLOT_VERB}(?:one of )?(?:{HIS}|the) lowest(?:[- ]\w+){{0,3}}? {_SLOT}"),
    "highest": pattern(rf"{_SLOT_VERB}(?:one of )?(?:{HIS}|the) highest(?:[- ]\w+){{0,3}}? {_SLOT}"),
}
_SLOT_RETURNS = pattern(
    rf"\b(?:regain|recover|keep)s? the {_SLOT} (?:that )?(?:you |they )?(?:just )?(?:used|spent|expended)"
    rf"|\b(?:the|this|your) spell (?:does not|doesn't) (?:consume|expend|use|cost) (?:a|its|the) {_SLOT}"
    rf"|\b(?:the|your) {_SLOT} (?:\w+ ){{0,6}}?is (?:not (?:expended|consumed|spent|used)|refunded|restored)"
)
_SLOTS_OF_A_LEVEL = pattern(rf"{_SLOT_VERB}{_A} (?:expended |spent )?(?:{_ORDINAL}) {_SLOT}(?! or)")
_SCALES = pattern(
    r" ?(?:per\b|for (?:each|every)\b|/|[x×*+] ?\w|times\b|plus\b|equal\b|multiplied\b|or (?!half)"
    r"|from (?:all|any|each|\w+ attacks)"
    r"|to (?!you|yourself|the caster)|less\b|more\b|minus\b)"
)


class Amount(Struct, frozen=True):
    """`figure` is as a plan has it, and `dice_at` where its dice stand. One that `names_the_caster`, as "your
    Strength" does, is theirs whoever the subject is. One that `scales` goes on, as with "per level".
    """

    kind: Kind
    start: int
    end: int
    figure: str
    stat: str = ""
    dice_at: int | None = None
    names_the_caster: bool = False
    scales: bool = False


class StatPatterns:
    """The phrases for the stats of one ruleset. `names` gives each stat's key by its names in lower case."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = names
        one = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
        self.any = pattern(rf"\b(?:{one})\b")
        several = rf"(?:{one})(?:(?:,| and|, and| &) (?:{HIS} )?(?:{one}))*"
        stats = rf"(?P<stats>{_MAX_HP}|{several})\b(?: (?:ability )?(?:scores?|stats?))?"
        between = r"(?:(?:points?|levels?|ranks?|stacks?) (?:of|in|to|from) |(?:bonus |penalty )?to |in |from )?"
        self.patterns = [
            pattern(rf"(?<![\w)])(?P<sign>[+-]){_A} {between}(?:{HIS} )?{stats}{_NO_SCORE}"),
            pattern(rf"\b{_GAINS} {_A} {between}(?:{HIS} )?{stats}(?P<harm> damage| drain)?{_NO_SCORE}"),
            pattern(rf"\b(?P<his>{HIS}) {stats} {_MOVES} (?:by|(?P<to>to)) {_A}"),
            pattern(rf"\b(?P<his>{HIS}) {stats} (?P<to>becomes?|(?:is|are) (?:now|set to)) {_A}(?! \w*er\b)"),
            pattern(rf"\b(?P<his>{HIS}) {stats} (?:is |are )(?P<half>halved)"),
            pattern(rf"\b(?:(?P<up>{_UP})|{_DOWN})\w* (?P<his>{HIS}) {stats} (?:by|(?P<to>to)) {_A}"),
            pattern(rf"^\W*{stats} (?P<sign>[+-]){_A}"),
        ]


def amounts_in(text: str, stats: StatPatterns, harms: set[str], slots: list[str]) -> list[Amount]:
    """In the text's order, and none inside another. `harms` are the stats of which more is worse."""
    found = [*_stat_changes(text, stats, harms), *_damage(text), *_hit_points(text), *_bars(text), *_slots(text, slots)]
    kept: list[Amount] = []
    for amount in sorted(found, key=lambda each: (each.start, -each.end)):
        # One phrase may name several stats.
        is_another_stat = kept and amount.start == kept[-1].start and amount.stat not in ("", kept[-1].stat)
        if not kept or amount.start >= kept[-1].end or is_another_stat:
            kept.append(amount)
    return kept


def _matches(patterns: list[re.Pattern[str]], text: str) -> Iterator[re.Match[str]]:
    for each in patterns:
        yield from each.finditer(text)


def _amount(kind: Kind, match: re.Match[str], sign: str = "", stat: str = "", theirs: bool = False) -> Iterator[Amount]:
    """The amount in the match, if it can be read. With `theirs`, the phrase names the caster."""
    is_vague = match["amount"].lower() in ("a", "an") and match.end("amount") == match.end()
    figure = amount_of(match["amount"])
    if figure and not is_vague:
        dice_at = None if figure.isdigit() else match.start("amount")
        scales = bool(_SCALES.match(match.string, match.end()))
        yield Amount(kind, *match.span(), sign + figure, stat, dice_at, theirs, scales)


def _damage(text: str) -> Iterator[Amount]:
    for match in _matches(_DAMAGES + _DAMAGES_TO_THE_CASTER, text):
        theirs = match.re in _DAMAGES_TO_THE_CASTER
        more = _MORE_DAMAGE.match(text, match.end())
        if more:
            first, second = amount_of(match["amount"]), amount_of(more["amount"])
            scales = bool(_SCALES.match(text, more.end())) or not (first and second)
            figure = f"{first}+{second}"
            yield Amount("damage", match.start(), more.end(), figure, names_the_caster=theirs, scales=scales)
        elif match["amount"].lower() not in ("a", "an") or "wound" in match[0].lower():
            yield from _amount("damage", match, theirs=theirs)


def _hit_points(text: str) -> Iterator[Amount]:
    """Healing, and the losses that are not damage."""
    for match in _matches(_HEALS, text):
        yield from _amount("heal", match)
    for match in _FULL_HEAL.finditer(text):
        yield Amount("heal", *match.span(), FULL)
    for match in _DROPS_TO.finditer(text):
        if not pattern(r"\b(?:until|or)\b").search(text, max(0, match.start() - 20), match.start()):
            left = match["amount"] or match["own"]
            yield Amount("change", *match.span(), f"={left}", "hp", names_the_caster=bool(match["own"]))
    for match in _HALF_THE_HP.finditer(text):
        yield Amount("change", *match.span(), HALVED, "hp")


def _bars(text: str) -> Iterator[Amount]:
    for match in _BAR.finditer(text):
        if match["spell"] or match["forgotten"]:
            yield Amount("bars", *match.span(), "spell")
        else:
            yield Amount("bars", *match.span(), "casting")


def _stat_changes(text: str, stats: StatPatterns, harms: set[str]) -> Iterator[Amount]:
    for match in _matches(stats.patterns, text):
        parts = match.groupdict()
        kind: Kind = "change"
        keys = [stats.names[name.lower()] for name in stats.any.findall(match["stats"])]
        if pattern(_MAX_HP).match(match["stats"]):
            kind, keys = "maximum", ["hp"]
        theirs = bool(pattern(YOUR).fullmatch(parts.get("his") or "")) or not text[: match.start()].strip()
        for key in keys:
            sign = _sign(parts, match[0], is_harm=key in harms)
            if parts.get("half"):
                yield Amount(kind, *match.span(), HALVED, key, names_the_caster=theirs)
            elif sign:
                yield from _amount(kind, match, sign, key, theirs)


def _sign(parts: Mapping[str, str | None], phrase: str, is_harm: bool) -> str:
    """Empty where the verb leaves it open, as in "you have 3 Strength"."""
    if parts.get("to"):
        return "="
    if parts.get("sign"):
        return str(parts["sign"])
    if parts.get("harm") or "penalty" in phrase.lower():
        return "-"
    verb = (parts.get("up") or "").lower()
    if not verb or (is_harm and verb in ("regain", "recover")):
        return "-"
    if verb.startswith(("ha", "tak", "suffer", "sustain")) and not is_harm:
        return ""
    return "+"


def _slots(text: str, pools: list[str]) -> Iterator[Amount]:
    if not pools:
        return
    for which, each in _SLOTS.items():
        for match in each.finditer(text):
            yield Amount("change", *match.span(), _slot_sign(match) + which, SLOTS)
    for match in _SLOT_RETURNS.finditer(text):
        yield Amount("change", *match.span(), "+spent", SLOTS, names_the_caster=True)
    for match in _SLOTS_OF_A_LEVEL.finditer(text):
        level = match["level"] or match["level_after"]
        for pool in pools:
            if re.sub(r"\D", "", pool) == level:
                yield from _amount("change", match, _slot_sign(match), pool)


def _slot_sign(match: re.Match[str]) -> str:
    return "+" if match["up"] else "-"
