"""Finding an effect or a row of a table by what was said aloud, such as "blind" or "your Puissance dropped"."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tracker.actions.guides.offers import Offer, not_told
from tracker.actions.prompts import Pick
from tracker.base.errors import Refused
from tracker.base.text import capitalised, fold, unaccented
from tracker.dice.syntax import as_written
from tracker.dice.unknown import UNTOLD
from tracker.engine.journal import wording
from tracker.engine.play import either
from tracker.engine.stats import fields
from tracker.engine.stats.untold import OR
from tracker.rules.lengths import is_vague, typed_length
from tracker.rules.remembered import per_ruleset
from tracker.rules.schema import EffectRule, Row, Ruleset
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import View

_FILLER = "a an the i am im my me you your youre are is was were has have got been go goes by of for can cant cannot it"
_FALLS = "dropped lowered lost loss lose fell falls down reduced less halved"
_RISES = "raised rose rises up more gained"
_ENDING = re.compile(r"(?<=\w{4})(?:ened|ness|ing|ed|s)$")
_SUBJECT = re.compile(r"^(?:you are|you're|i am|i'm) +", re.IGNORECASE)


class Meant(View, frozen=True):
    """An effect that the words may mean: the ruleset's own with this `key`, or else a new one to invent.

    `length` is what followed "for", as in "blind for some weeks".
    """

    key: str
    name: str
    text: str = ""
    length: str = ""


class _Terms(NamedTuple):
    """The words that find something, from those that say most surely that it is meant."""

    name: list[str]
    related: list[str]
    text: list[str]


@offered
def effects(reader: CampaignReader, mages: Sequence[Ref], said: str) -> list[Meant]:
    """The effects that the rulesets of all these mages have, the likeliest first; and last, one to invent."""
    rules, *others = [reader.rules(reader.mage(mage).ruleset) for mage in mages]
    terms = {key: each for key, each in _effect_terms(rules).items() if all(key in other.effects for other in others)}
    said = _SUBJECT.sub("", said.strip())
    name, _, length = said.partition(" for ")
    keys = _best(terms, said) or _best(terms, name)
    if not _is_a_length(length):
        name, length = said, ""
    if "invent".startswith(fold(name)):
        name = ""  # that asks for the form, and names nothing
    if reader.is_wizard and _leaves_it_open(terms, keys, name):
        keys.insert(0, OR.join(keys))
    found = [_meant(key, either.rule_for(rules, key), length) for key in keys]
    return [*found, Meant("", capitalised(name), length=length)]


@offered
def picks(reader: CampaignReader, table: Sequence[Pick], said: str) -> list[Offer]:
    """The table's effects and rows that the words may mean, the likeliest first; and that the row was not told.

    Enter alone must not settle which it was. So where the words fit several effects, the first offer is for any of
    them; and where they fit several rows, or none in full, it is that the row was not told.
    """
    known: dict[str, _Terms] = {}
    for ruleset in reader.rulesets_in_play():
        known |= _effect_terms(reader.rules(ruleset))
    terms = {}
    for pick in table:
        terms[pick.call] = _Terms(_words(pick.name), _words(pick.words), _words(pick.text))
        if pick.is_effect:
            terms[pick.call] = known.get(pick.call.removeprefix(UNTOLD), terms[pick.call])
    said = _SUBJECT.sub("", said.strip())
    name, _, length = said.partition(" for ")
    lasting = f" for {length}" if _is_a_span(length) else ""
    by_call = {pick.call: pick for pick in table}
    found = [by_call[call] for call in _best(terms, said) or _best(terms, name) or _nearest(terms, said)]
    if not found:
        return [not_told("no row has those words")]
    offers = [_offer(pick, lasting) for pick in found]
    fitting = [pick for pick in found if pick.is_effect]
    if _leaves_it_open(terms, [pick.call for pick in fitting], name):
        call = UNTOLD + OR.join(pick.call.removeprefix(UNTOLD) for pick in fitting)
        names = " or ".join(pick.name for pick in fitting)
        offers.insert(found.index(fitting[0]), Offer(call + lasting, names + lasting, "I was not told which"))
    if _are_one_result([by_call[call] for call in _surest(terms, said) or _surest(terms, name)]):
        return [*offers, not_told("which row it was")]
    return [not_told("which of these it was"), *offers]


def _are_one_result(fitting: Sequence[Pick]) -> bool:
    """Whether these are one row, or else effects and the rows that give them."""
    effects = {pick.call for pick in fitting if pick.is_effect}
    if not effects:
        return len(fitting) == 1
    return all(pick.is_effect or effects.intersection(pick.gives) for pick in fitting)


def _offer(pick: Pick, lasting: str) -> Offer:
    if pick.is_effect:
        return Offer(pick.call + lasting, pick.name + lasting, "by whichever row gives it")
    return Offer(pick.call, pick.name, pick.text)


def _leaves_it_open(terms: dict[str, _Terms], keys: Sequence[str], said: str) -> bool:
    """Whether the words fit several effects, and name none of them."""
    names = {key: _Terms(terms[key].name, [], []) for key in keys}
    return len(keys) > 1 and bool(said) and not _nearest(names, said) and not _best(names, said)


def _meant(key: str, rule: EffectRule, length: str) -> Meant:
    return Meant(key, wording.name_of(key, rule), as_written(rule.text), length)


def _is_a_length(text: str) -> bool:
    try:
        typed_length(text)
    except Refused:
        return is_vague(text)
    return True


def _is_a_span(text: str) -> bool:
    """Whether it is a length that needs no dice, and is no moment such as dawn."""
    try:
        length = typed_length(text)
    except Refused:
        return False
    return not (length.amount or length.until)


def _words(*texts: str) -> list[str]:
    return re.findall(r"\w+", re.sub("['’]", "", unaccented(" ".join(texts))))


def _best(terms: dict[str, _Terms], said: str) -> list[str]:
    """The keys of all that has each telling word, or another form of it."""
    return list(dict.fromkeys(key for rank in _ranks(terms, said) for key in rank))


def _surest(terms: dict[str, _Terms], said: str) -> list[str]:
    """Those of the `_best` that fit equally well."""
    return next(filter(None, _ranks(terms, said)), [])


def _ranks(terms: dict[str, _Terms], said: str) -> list[list[str]]:
    """The keys that the words find by a name, by related words, and by a text."""
    words = _words(said)
    telling = [word for word in words if word not in _FILLER.split()]
    stems = [_ENDING.sub("", word) for word in telling or words]

    def are_in(candidates: Iterable[str]) -> bool:
        return all(any(candidate.startswith(stem) for candidate in candidates) for stem in stems)

    start = " ".join(stems)
    named = [key for key, each in terms.items() if are_in(each.name)]
    return [
        sorted(named, key=lambda key: not " ".join(terms[key].name).startswith(start)),
        [key for key, each in terms.items() if are_in(each.name + each.related)],
        [key for key, each in terms.items() if are_in(each.name + each.related + each.text)],
    ]


def _nearest(terms: dict[str, _Terms], said: str) -> list[str]:
    """The keys of all that has any telling word, those with the most first. A GM seldom says a row's own words."""
    telling = [word for word in _words(said) if len(word) > 2 and word not in _FILLER.split()]
    return [key for key, _ in Counter(key for word in telling for key in _best(terms, word)).most_common()]


@per_ruleset
def _effect_terms(rules: Ruleset) -> dict[str, _Terms]:
    """An effect is also found by the stats that it moves, and by the rows that always give it."""
    terms = {}
    for key, rule in rules.effects.items():
        terms[key] = _Terms(_words(wording.name_of(key, rule), key), _stat_words(rules, rule), _words(rule.text))
    for table in rules.tables.values():
        for row in table.rows.values():
            for key in _sure_effects(rules, row):
                terms[key].name.extend(_words(row.name))
                terms[key].related.extend(_words(row.words))
                terms[key].text.extend(_words(row.text))
    return terms


def _sure_effects(rules: Ruleset, row: Row) -> list[str]:
    return [step["effect"] for step in row.steps if step.get("effect") in rules.effects and "if" not in step]


def _stat_words(rules: Ruleset, rule: EffectRule) -> list[str]:
    names = []
    for key in [*rule.stats, *rule.halves]:
        if key in rules.stats:
            names += [key, fields.label(key, rules.stats[key]), rules.stats[key].help]
    if rule.casting:
        names.append("casting penalty")
    if not names:
        return []
    if rule.helpful:
        return _words(*names, _RISES)
    return _words(*names, _FALLS)
