"""The spells that a ruleset lists, and those that a mage could learn by name."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.base.text import fold, unaccented
from tracker.engine.expressions.scope import Scope
from tracker.engine.state import Campaign, Mage, Spell
from tracker.engine.stats import fields, ready_spells
from tracker.rules.remembered import per_ruleset
from tracker.rules.schema import Ruleset
from tracker.rules.vocabulary import CLASS
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import SpellView, View
from tracker.views.sheets import place_in_the_book, spell_view


class SpellOffer(View, frozen=True):
    """A spell to pick. Its `pick` is its name on the list, or the uid of the one that its `owner` has.

    `grade` is such as "level 3". It `suits` a mage of its classes. `name_form` and `other_words` are what finds it.
    """

    pick: Ref
    name: str
    line: str
    grade: str
    name_form: str
    other_words: str
    owner: str = ""
    suits: bool = False


def search_form(text: str) -> str:
    """Words with a space before each, so that the start of one is found by looking for a space and its letters."""
    plain = unaccented(text).replace("’", "").replace("'", "")
    return " " + " ".join("".join(each if each.isalnum() else " " for each in plain).split())


def _offer(rules: Ruleset, spell: Spell, pick: Ref, classes: Iterable[str] = ()) -> SpellOffer:
    grades = {key: spell.fields[key] for key in rules.ordering_fields[:1] if key in spell.fields}
    grade = "".join(f"{label} {value}" for label, value in fields.in_words(rules.spell, grades).items())
    marks = [key for key, value in spell.fields.items() if value == "yes"]
    words = search_form(" ".join([grade, *classes, *marks]))
    return SpellOffer(pick, spell.name, spell.does.text, grade, search_form(spell.name), words)


@per_ruleset
def _listed_offers(rules: Ruleset) -> list[SpellOffer]:
    spells = [ready_spells.as_listed(rules, name) for name in rules.spells]
    spells.sort(key=lambda spell: place_in_the_book(rules, spell))
    return [_offer(rules, spell, spell.name, rules.spells[spell.name].classes) for spell in spells]


def _begins(starts: list[str], name_form: str) -> bool:
    """Whether each of these begins a further word of the name, as "ma m" does in Magic Missile but not Mage Hand."""
    words = iter(name_form.split())
    return all(any(word.startswith(start) for word in words) for start in starts)


def named(offers: Iterable[SpellOffer], typed: str) -> list[SpellOffer]:
    """Those whose name has words that begin with the typed ones. The very name is first, and then the mage's class."""
    form = search_form(typed)
    if not form.strip():
        return []
    starts = form.split()
    found = [offer for offer in offers if f" {starts[0]}" in offer.name_form and _begins(starts, offer.name_form)]
    return sorted(found, key=lambda each: (each.name_form != form, not each.suits, not each.name_form.startswith(form)))


def described(offers: Iterable[SpellOffer], typed: str) -> list[SpellOffer]:
    """Those that have each word in their name, class or grade; or if none has, in their line as well."""
    words = search_form(typed).split()
    found, by_line = [], []
    for offer in offers:
        lacking = [word for word in words if word not in offer.name_form and f" {word}" not in offer.other_words]
        if not lacking:
            found.append(offer)
        elif all(word in offer.line.casefold() for word in lacking):
            by_line.append(offer)
    return found or by_line


def listing(rules: Ruleset, words: str) -> list[SpellView]:
    """The listed spells that the words find, in the ruleset's order. One of just that name comes first."""
    scope = Scope(Campaign(), rules, Mage(0, "", ""))
    offers = described(_listed_offers(rules), words)
    exact = ready_spells.find(rules, words)
    offers.sort(key=lambda offer: offer.name != exact)
    spells = [ready_spells.as_listed(rules, offer.name) for offer in offers]
    return [replace(spell_view(scope, spell, at_its_lowest=True, for_anyone=True), barred=None) for spell in spells]


@offered
def unlearnt(reader: CampaignReader, ref: Ref) -> list[SpellOffer]:
    """The listed spells that the mage lacks, those of their class first."""
    mage = reader.visible_mage(reader.caster(ref).uid)
    rules = reader.rules(mage.ruleset)
    own_class = ""
    if CLASS in rules.stats:
        own_class = fold(str(reader.scope(mage).sheet.base(CLASS)))
    known = {search_form(spell.name) for spell in mage.spells.values()}
    offers = [
        replace(offer, suits=own_class in rules.spells[offer.name].classes)
        for offer in _listed_offers(rules)
        if offer.name_form not in known
    ]
    return sorted(offers, key=lambda offer: not offer.suits)


@offered
def to_learn(reader: CampaignReader, ref: Ref) -> list[SpellOffer]:
    """As `unlearnt`, with the further spells of others, if their rulesets give a spell the same fields."""
    mage = reader.visible_mage(reader.caster(ref).uid)
    rules = reader.rules(mage.ruleset)
    known = {fold(spell.name) for spell in mage.spells.values()}
    seen = [(name, ready_spells.details_of(ready)) for name, ready in rules.spells.items()]
    of_others = []
    for owner in reader.visible.mages.values():
        theirs = reader.rules(owner.ruleset)
        if theirs.spell.keys() != rules.spell.keys():
            continue
        for learnt in owner.spells.values():
            spell = ready_spells.corrected(learnt, theirs)
            if fold(spell.name) not in known and (spell.name, spell.does) not in seen:
                seen.append((spell.name, spell.does))
                of_others.append(replace(_offer(rules, spell, spell.uid), owner=owner.name))
    listed = unlearnt(reader, ref)
    # A spell of the campaign's own comes before the rest of the list, but never before the listed one of its name.
    twins = [offer for offer in of_others if ready_spells.find(rules, offer.name)]
    new = [offer for offer in of_others if offer not in twins]
    return sorted([*new, *listed, *twins], key=lambda offer: not offer.suits)


@offered
def in_full(reader: CampaignReader, ref: Ref, pick: Ref) -> SpellView | None:
    """An offered spell as it would be for this mage, at its own level. None if there is no such spell."""
    scope = reader.scope(reader.caster(ref))
    if isinstance(pick, str):
        name = ready_spells.find(scope.rules, pick)
        return spell_view(scope, ready_spells.as_listed(scope.rules, name), at_its_lowest=True) if name else None
    for owner in reader.visible.mages.values():
        if pick in owner.spells:
            return spell_view(reader.scope(owner), owner.spells[pick], at_its_lowest=True)
    return None
