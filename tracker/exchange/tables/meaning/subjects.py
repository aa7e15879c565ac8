"""Says whom the words of a clause are about."""

from enum import Enum, auto

from tracker.exchange.tables.meaning.words import CASTER, YOU, YOUR, pattern


class Subject(Enum):
    CASTER = auto()
    CASTERS_THING = auto()  # a part of them, or something that clings to them
    OTHER = auto()
    UNSURE = auto()


# "For the next minute, whenever"
_FRONT = pattern(
    r"\W*(?:(?:for|until|during|over|within|in) (?:the )?(?:next |end of |rest of )?.{0,24}?"
    r"(?:round|turn|minute|hour|day|week|dawn|rest|time|duration|combat)s?\b,? ?|from now on,? ?"
    rf"|as {YOU} casts? (?:the|this|your) spell,? )?"
    r"(?:(?:if|when(?:ever)?|while|(?:the \w+|each|every|any) ?time|suddenly|then|also|on a fail\w*(?: save)?),? )*"
)
_SELF = pattern(rf"\W*(?:both )?{YOU}\b(?!'s)")
# "You summon a wolf", "You cast sleep on a creature"
_MAKES = pattern(
    rf"\W*{YOU} (?:\w+ly )?(?:summon|conjure|create|animate|call|inflict|open)s?\b(?! an? (?:\w+ )?(?:aura|shield))"
    rf"|\W*{YOU} (?:\w+ly )?casts? .* (?:on|at) (?:an?|the|all|each|every\w*) (?!.*\byou \w)"
    rf"|\W*{YOU} causes? [^,]* to appear (?:in|on|around) (?:your surroundings|the)\b"
    rf"|\W*{YOUR} (?:spell|magic) (?:creates|summons|conjures|opens)"
)
_OWN = pattern(rf"\W*(?:(?:one|all|both|each|any|some|none|half)(?: of)? |the \w+ of )?{YOUR}\b")
_PEOPLE = (
    r"(?:targets?|creatures?|all(?:y|ies)|enem(?:y|ies)|opponents?|foes?|(?:every|any|some)(?:one|body)|persons?"
    r"|people|humanoids?|party|companions?|monsters?|npcs?|victims?|familiar|animals?|beings?|others)"
)
_OWN_PEOPLE = pattern(rf"{_OWN.pattern} (?:\w+ )?{_PEOPLE}\b")
_DOES_TO_OTHERS = pattern(
    r".*\b(?:caus|mak|made|turn|forc|send|put|giv|grant|transform|polymorph|render|banish|charm|blind|frighten)\w* "
    rf"(?:(?:an?|the|all|each|every|one|your|any) )(?:\w+ ){{0,2}}{_PEOPLE}\b"
)
_OTHERS = pattern(rf"\W*(?:(?!you\b)\S+ ){{0,4}}?{_PEOPLE}\b")
_WITH_THE_CASTER = pattern(
    rf"\b(?:including|includes|and) (?:you|yourself|{CASTER})\b(?! (?!takes?|suffers?|gains?|must)\w)"
)
# "Creatures have advantage against you"
_AGAINST_THE_CASTER = pattern(
    rf"\bagainst (?:{YOU}\b(?!')|{YOUR} (?:next |spells|attacks)|the next spell)|\bby {YOUR}\b"
)
_PRONOUN = pattern(r"\W*(?:it|its|they|their|he|his|she|her|this|these|both|the (?:\w+ )?(?:effects?|curse|change))\b")
_PERSONAL = pattern(r"\W*(?:they|he|she)\b")
# A clause with no subject, such as "Take 1d6 damage" or "Blinded for a minute", speaks to the caster.
_ORDER = pattern(
    r"\W*(?:\w+ly )?(?:take|gain|lose|suffer|regain|heal|recover|restore|make|(?:re-?)?roll|become|turn|grow|fall|add"
    r"|reduce|increase|decrease|get|receive|save|succeed|pass|be|can't|cannot|unable|no|immune|advantage|disadvantage"
    r"|resistan\w+|vulnerab\w+|transform|shrink|forget|speak|glow|(?:develop|grow|gain|become|turn)s?|"
    r"(?:dc ?\d+ )?\w+ sav\w+|[+-]\d+"
    r"|\w+ed(?= (?:for|until|and)\b))\b"
)
_BARE_STATE = pattern(r"\W*(?!(?:a|an|the|all|it|\d+)\b)\S+(?: (?:for|until)\b|$)")
_APPEARS = pattern(r"\b(?:appear|spawn|materiali[sz]e|summon|erupt|spring|form|open|burst|fill)\w*")
# "within 30 feet of you": the caster is only the place from which something else is measured.
_AS_A_LANDMARK = pattern(
    r"\b(?:(?:feet|foot|ft\.?|'|yards?|miles?|meters?|paces|range|reach|sight|radius|front|top)(?: away)? "
    r"(?:of|from|around|above|behind)|near(?:est)?(?: to)?|next to|closest to|adjacent to|beside"
    rf"|cent(?:e|re)r?e?d on|except(?: for)?|but|other than|between) {YOU}\b(?!')"
    rf"|\b{YOU} (?:can see|choose|designate)"
    rf"|\b(?:of|under|beneath|at|around|on|from) {YOUR} (?:choice|command|control|location|position)"
    rf"|\b(?:under|beneath|at) {YOUR} feet|{YOUR} spell (?:save )?dc|{YOUR} next turn"
    rf"|{YOUR} (?:\w+ )?{_PEOPLE}\b"
    rf"|\b(?:attacks?|defends?|serves?|obeys?|hostile to(?:wards?)?|friendly to(?:wards?)?) {YOU}"
)
_THE_CASTER = pattern(rf"\b(?:{YOU}|{YOUR}|yourself)\b")
_IS_ON_THEM = pattern(
    rf"\b(?:on|from|over|in|into|out of|around|above|through|throughout) {YOUR}|wherever"
    rf"|\b(?:around|over|with|onto) {YOU}\b"
    r"|\b(?:follow|orbit|surround|circle|cover|envelop|engulf|shroud|encase|coat|protect|grant|giv)\w* "
    rf"(?:{YOU}|{YOUR})\b"
)
_IS_THEIR_DOING = pattern(
    rf"(?<!or )\b{YOU} (?!for\b|until\b|and\b|in\b)[a-z]|\b{YOUR}\b|\b(?:against|only|to|at) {YOU}\b"
)
_BODY = (
    r"(?:limbs?|arms?|legs?|hands?|eyes?|hair|skin|tongue|head|feet|voice|fingers?|teeth|ears?|nose|neck|back|body|face"
    r"|forehead|chest|mouth)"
)
_PART_OF_THE_CASTER = pattern(rf"\W*(?:\S+ ){{0,3}}?(?:spells?|attacks?|{_BODY})\b")
_THEIR_BODY = pattern(rf"\b{YOUR} (?:\w+ )?{_BODY}\b")
_SCENERY = pattern(
    r"\b(?:feet|foot|ft|yards?|miles?|meters?|radius|area|nearby|near\w*|vicinity|room|ground|floor|earth|sky|air|sun|moon"
    r"|weather|wind|rain|snow|storm|fog|mist|cloud|smoke|darkness|light|fire|flame|water|wall|plant|tree|grass|door|gravity"
    r"|time|portal|zone|field|sphere|circle|object|item|weapon|music|illusion|spell|magic)s?\b"
)
_NAMES_A_THING = pattern(r"\W*(?:the|an?|all) ")
# "A random ally", "The river runs"; but not "A smoky halo for" or "Invisible to enemies".
_NAMED_OTHER = pattern(
    rf"\W*(?:(?!(?:to|by|from|of|with|against|for)\b)\S+ ){{0,3}}?{_PEOPLE}\b"
    r"|\W*(?:the|all|any|each|every\w*|no|nearby)\b|\W*(?:an?|one|\d\S*) .*? (?:is|are|[a-z]+[^\Ws']s)\b(?! for| until)"
)
_A_PERSON = pattern(rf"\b{_PEOPLE}\b")


def speaks_of_the_caster(words: str) -> bool:
    return bool(_THE_CASTER.search(_AS_A_LANDMARK.sub("", words)))


def speaks_of_others(words: str) -> bool:
    """Whether it names another creature, or brings something into being away from the caster's body."""
    appears = (_APPEARS.search(words) or _MAKES.match(words)) and not _THEIR_BODY.search(_AS_A_LANDMARK.sub("", words))
    return bool(appears or _A_PERSON.search(words))


def speaks_of_the_world(words: str) -> bool:
    return speaks_of_others(words) or bool(_SCENERY.search(words) or _NAMES_A_THING.match(words))


def names_its_subject(clause: str, is_another: bool) -> bool:
    """Whether the clause says that it is about the caster or, with `is_another`, about something else."""
    words = _without_front(clause)
    if not is_another:
        return speaks_of_the_caster(words) or bool(_ORDER.match(words))
    return any(form.match(words) for form in (_SELF, _OWN_PEOPLE, _NAMED_OTHER)) or bool(_APPEARS.search(words))


def _without_front(clause: str) -> str:
    words = " ".join(clause.split())
    if words.startswith(("+", "-")):
        return words
    return _FRONT.sub("", words, count=1)


def subject_of(clause: str, with_asides: str, earlier: Subject | None, says_you: bool) -> Subject:
    """`earlier` is the subject of the clause before, to which a pronoun points. In a row that `says_you` to the
    caster, "they" and "she" are someone else.
    """
    words = _without_front(clause)
    if _MAKES.match(words) or _OWN_PEOPLE.match(words) or (_SELF.match(words) and _DOES_TO_OTHERS.match(words)):
        return Subject.OTHER
    if _SELF.match(words):
        return Subject.CASTER
    if _OWN.match(words):
        return Subject.CASTERS_THING
    if _ORDER.match(words):
        goes_on_about_another = earlier is Subject.OTHER and not words[:1].isupper()
        return Subject.OTHER if goes_on_about_another else Subject.CASTER
    if says_you and _PERSONAL.match(words) and earlier is Subject.CASTER:
        return Subject.UNSURE
    if _PRONOUN.match(words) and earlier:
        if earlier is Subject.CASTER and not _PERSONAL.match(words):
            return Subject.CASTERS_THING
        return earlier
    if _OTHERS.match(words):
        if _WITH_THE_CASTER.search(with_asides):
            return Subject.CASTER
        return Subject.CASTERS_THING if _AGAINST_THE_CASTER.search(words) else Subject.OTHER
    rest = _AS_A_LANDMARK.sub("", words)
    appears = _APPEARS.search(words)
    if _THE_CASTER.search(rest):
        if _IS_ON_THEM.search(rest) or _THEIR_BODY.search(rest) or (_IS_THEIR_DOING.search(rest) and not appears):
            return Subject.CASTERS_THING
        return Subject.OTHER if appears else Subject.UNSURE
    if _PART_OF_THE_CASTER.match(words) and not appears and earlier is not Subject.OTHER:
        return Subject.CASTERS_THING
    if _BARE_STATE.match(words) and not speaks_of_the_world(words.split()[0]):
        return Subject.CASTER
    return Subject.OTHER
