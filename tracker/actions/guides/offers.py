"""The answers that are offered for a spell's target, its outcome or a ruleset's question, the likeliest first."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from tracker.actions.changes.casts import Cast
from tracker.actions.guides.people import Person, in_order, person
from tracker.actions.previews import casting
from tracker.actions.prompts import NeedsAnswer
from tracker.base.errors import Refused
from tracker.base.text import fold
from tracker.dice.unknown import UNTOLD
from tracker.engine import sides
from tracker.engine.expressions.functions import split_names
from tracker.engine.play import retelling
from tracker.engine.state import Mage
from tracker.engine.stats import spell_details
from tracker.rules.spells import SpellDetails
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader
from tracker.views.records import HealthView, MageView, View

BY_DICE = "Let the dice decide"
NOT_TOLD = "I was not told"
_HEALING = SpellDetails(heals="1")
_NEED = {"hurt": 1, "badly hurt": 2}
_GROUPS = {"foe": "All foes", "party": "All the party"}
_OUTCOME_WORDS = {
    "success": "success worked works yes",
    "failure": "failure failed fails fizzled no",
    "miscast": "miscast backfired critical fumbled backlash surged mishap wrong",
}


class Offer(View, frozen=True):
    """`value` is the answer as it would be typed, and `words` are others that find it.

    One that `sums_up` repeats an earlier answer, which may name several. A person has their `health`, and is
    `dim` if they are down.
    """

    value: str
    label: str
    detail: str = ""
    secret: bool = False
    words: str = ""
    sums_up: bool = False
    health: HealthView | None = None
    dim: bool = False


BY_ITS_DICE = Offer("", "By its dice", words="roll")


def for_person(each: Person) -> Offer:
    return Offer(each.name, each.name, each.side, each.hidden, health=each.health, dim=each.is_out)


@offered_to_seats
def targets(reader: CampaignReader, mage: MageView, does: SpellDetails, before: str) -> list[Offer]:
    """Whom the mage's spell could be aimed at. `before` is the target that the cast has so far."""
    to_harm = _is_hostile(reader, mage, does)
    people = []
    for each in _in_reach(reader, mage, to_harm):
        is_helped = not to_harm and (each.side == "foe") == (mage.side == "foe")
        people.append(person(reader, each, does if is_helped else None))
    aimed_at = people[0].side if people else mage.side
    if not to_harm:
        people.sort(key=lambda each: each.uid != mage.uid)
    if does.heals and not to_harm:
        people.sort(key=lambda each: _NEED.get(each.health.level, 0) if each.side == mage.side else 0, reverse=True)
    people = in_order(people)
    likely = [each for each in people if each.is_likely]
    unlikely = [each for each in people if not each.is_likely]
    offers = list(map(for_person, likely))
    for side in sorted(_GROUPS, key=lambda side: side != aimed_at):
        names = [each.name for each in likely if each.side == side]
        has_room = all(len(names) <= int(most) for most in (does.targets, does.parts) if most.isdecimal())
        if _can_be_listed(names) and has_room:
            is_likeliest = _is_a_blast(does) and side == aimed_at != mage.side
            group = Offer(", ".join(names), _GROUPS[side], f"{len(names)} of them")
            offers.insert(0 if is_likeliest else len(offers), group)
    if to_harm:
        nobody = Offer("", "Nobody yet" if does.lingers else "Nobody: only roll the dice")
        if likely and likely[0].side == aimed_at != mage.side:
            offers.append(nobody)
        else:
            offers.insert(0, nobody)  # with no other side to aim at, the first offer must not burn a friend
    elif mage.hidden and not any(each.needs_it for each in likely):
        offers[:0] = [for_person(each) for each in unlikely if each.uid == mage.uid]  # nobody is hidden from themself
        unlikely = [each for each in unlikely if each.uid != mage.uid]
    return [*_as_before(before, people), *offers, *map(for_person, unlikely)]


@offered_to_seats
def to_hurt_or_heal(
    reader: CampaignReader, mages: Sequence[MageView], selected: MageView, heals: bool
) -> tuple[list[Offer], int]:
    """An offer of each mage's uid, and the default one's place: the `selected` one's, or if down a comrade's."""
    people = []
    for view in mages:
        is_helped = heals and (view.side == "party" or view.uid == selected.uid)
        mage = reader.visible.mages.get(view.uid)
        if mage:
            people.append(person(reader, mage, _HEALING if is_helped else None))
    people = in_order(people)
    offers = [replace(for_person(each), value=str(each.uid)) for each in people]
    likely = [each for each in people if each.is_likely]
    foes = [str(each.uid) for each in likely if each.side == "foe"]
    if len(foes) > 1 and not heals:
        offers.insert(len(likely), Offer(", ".join(foes), "All foes", f"{len(foes)} of them"))
    defaults = [each for each in people if each.uid == selected.uid and not each.is_out]
    defaults += [each for each in likely if each.side == selected.side]
    if not defaults:
        return offers, 0
    return offers, [offer.value for offer in offers].index(str(defaults[0].uid))


def _in_reach(reader: CampaignReader, mage: MageView, to_harm: bool) -> list[Mage]:
    reader.require_own(mage.uid)
    return sides.in_reach(reader.visible.roster(), reader.mage(mage.uid), to_harm)


def _is_hostile(reader: CampaignReader, mage: MageView, does: SpellDetails) -> bool:
    return spell_details.is_hostile(does, map(reader.rules, [mage.ruleset, *reader.rulesets_in_play()]))


def _is_a_blast(does: SpellDetails) -> bool:
    """Whether the spell is made to harm many at once."""
    return bool(does.harms and does.names_its_save) and not (does.targets or does.parts or does.attack or does.lingers)


@offered_to_seats
def has_a_choice_of_targets(reader: CampaignReader, mage: MageView, does: SpellDetails) -> bool:
    """Without one, a spell that names nobody does the right thing: it helps its caster, or harms nobody on the roster.

    One wizard's foes are seldom on the roster, and the friends who are need not be offered for harm.
    """
    to_harm = _is_hostile(reader, mage, does)
    others = [each for each in _in_reach(reader, mage, to_harm) if each.uid != mage.uid]
    if to_harm and reader.is_wizard:
        return any(each.side != mage.side for each in others)
    return bool(others)


@offered_to_seats
def outcomes(reader: CampaignReader, cast: Cast) -> list[Offer]:
    """How a cast can have gone at someone else's table; and last `BY_ITS_DICE`, if the rules have a casting roll.

    There are none in any other campaign, or where only the dice can tell.
    """
    if not reader.is_wizard:
        return []
    rules = reader.rules(reader.caster(cast.mage).ruleset)
    keys = retelling.outcomes(rules)
    found = [Offer(key, rules.casting.words.get(key, key.title()), words=_OUTCOME_WORDS[key]) for key in keys]
    with suppress(Refused):
        odds = casting.chances(reader, cast)
        if odds.success == 1:
            return found[:1]
        if odds.at_the_table:
            return found
    if len(found) < 2:
        return []
    return [*found, BY_ITS_DICE]


def not_told(detail: str = "") -> Offer:
    return Offer(UNTOLD, NOT_TOLD, detail, words=UNTOLD)


def answers(asked: NeedsAnswer, is_solo: bool, roster: Mapping[str, Person]) -> list[Offer]:
    """`roster` has each person by name, if the question asks for people."""
    offers = _known_answers(asked, is_solo, roster)
    if is_the_gms(asked):
        return [not_told(), *offers]
    return offers + [Offer(word, word, "waits for the GM") for word in asked.proposals]


def is_the_gms(asked: NeedsAnswer) -> bool:
    """Whether someone else's GM settled this, so that the player of a wizard may not know the answer."""
    return asked.may_be_untold and not asked.player


def _known_answers(asked: NeedsAnswer, is_solo: bool, roster: Mapping[str, Person]) -> list[Offer]:
    if asked.choices:
        offers = [Offer(word, asked.words.get(word, word) or "(nothing)", words=word) for word in asked.choices]
        if is_solo or asked.by_dice:
            offers.append(Offer(BY_DICE, BY_DICE))
        return offers
    if not asked.people:
        return [Offer(word, word) for word in asked.offers]
    people = in_order(roster[word] for word in asked.offers if word in roster)
    offers = [for_person(each) for each in people if each.is_likely]
    offers += [Offer(word, word) for word in asked.offers if word not in roster]
    unlikely = [for_person(each) for each in people if not each.is_likely]
    if not asked.many:
        return offers + unlikely
    names = [offer.value for offer in offers]
    if _can_be_listed(names):
        offers.append(Offer(", ".join(names), "All of them", words="everyone"))
    return _as_before(asked.default, people) + offers + unlikely


def _can_be_listed(names: list[str]) -> bool:
    """Whether there are several, and commas between them would not be ambiguous."""
    return len(names) > 1 and not any("," in name for name in names)


def _as_before(answer: str, people: Sequence[Person]) -> list[Offer]:
    """The earlier answer, without those who are down by now."""
    down = {fold(each.name) for each in people if each.is_out}
    if fold(answer) in down:
        return []
    if down:
        answer = ", ".join(name for name in split_names(answer) if fold(name) not in down)
    if not answer:
        return []
    return [Offer(answer, f"As before: {answer}", sums_up=True)]
