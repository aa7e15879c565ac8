"""The answers that are offered for a spell's target, its outcome or a ruleset's question, the likeliest first."""

from contextlib import suppress

from tracker.actions.changes.casts import Cast
from tracker.actions.previews import casting
from tracker.actions.prompts import NeedsAnswer
from tracker.base.errors import Refused
from tracker.dice.unknown import UNTOLD
from tracker.engine.play import retelling
from tracker.engine.stats import spell_details
from tracker.rules.spells import SpellDetails
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader
from tracker.views.records import MageView, View

BY_DICE = "Let the dice decide"
NOT_TOLD = "I was not told"
_OUTCOME_WORDS = {
    "success": "success worked works yes",
    "failure": "failure failed fails fizzled no",
    "miscast": "miscast backfired critical fumbled backlash surged mishap wrong",
}


class Offer(View, frozen=True):
    """`value` is the answer as it would be typed, and `words` are others that find it.

    One that `sums_up` repeats an earlier answer, which may name several.
    """

    value: str
    label: str
    detail: str = ""
    secret: bool = False
    words: str = ""
    sums_up: bool = False


BY_ITS_DICE = Offer("", "By its dice", words="roll")


@offered_to_seats
def targets(reader: CampaignReader, mage: MageView, does: SpellDetails, before: str) -> list[Offer]:
    """Whom the mage's spell could be aimed at. `before` is the target that the cast has so far."""
    to_harm = _is_hostile(reader, mage, does)
    people = casting.in_reach(reader, mage.uid, to_harm)
    if not to_harm:
        people.sort(key=lambda each: each.value != mage.uid)
    offers = [Offer(each.label, each.label, each.detail, each.secret) for each in people]
    for side, label in (("foe", "All foes"), ("party", "All the party")):
        names = [each.label for each in people if each.detail == side]
        has_room = all(len(names) <= int(most) for most in (does.targets, does.parts) if most.isdecimal())
        if _can_be_listed(names) and has_room:
            is_likeliest = _is_a_blast(does) and side == people[0].detail != mage.side
            offers.insert(0 if is_likeliest else len(offers), Offer(", ".join(names), label, f"{len(names)} of them"))
    if to_harm:
        nobody = Offer("", "Nobody yet" if does.lingers else "Nobody: only roll the dice")
        if people and people[0].detail != mage.side:
            offers.append(nobody)
        else:
            offers.insert(0, nobody)  # with no other side to aim at, the first offer must not burn a friend
    return _as_before(before) + offers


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
    others = [each for each in casting.in_reach(reader, mage.uid, to_harm) if each.value != mage.uid]
    if to_harm and reader.is_wizard:
        return any(each.detail != mage.side for each in others)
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


def answers(asked: NeedsAnswer, is_solo: bool, sides: dict[str, str]) -> list[Offer]:
    """`sides` are those of the people who are not of the party, by name."""
    offers = _known_answers(asked, is_solo, sides)
    if is_the_gms(asked):
        return [not_told(), *offers]
    return offers


def is_the_gms(asked: NeedsAnswer) -> bool:
    """Whether someone else's GM settled this, so that the player of a wizard may not know the answer."""
    return asked.may_be_untold and not asked.player


def _known_answers(asked: NeedsAnswer, is_solo: bool, sides: dict[str, str]) -> list[Offer]:
    if asked.choices:
        offers = [Offer(word, asked.words.get(word, word) or "(nothing)", words=word) for word in asked.choices]
        if is_solo or asked.by_dice:
            offers.append(Offer(BY_DICE, BY_DICE))
        return offers
    if not asked.people:
        sides = {}
    offers = [Offer(word, word, sides.get(word, "")) for word in asked.offers]
    if not asked.many:
        return offers
    if _can_be_listed(list(asked.offers)):
        offers.append(Offer(", ".join(asked.offers), "All of them", words="everyone"))
    return _as_before(asked.default) + offers


def _can_be_listed(names: list[str]) -> bool:
    """Whether there are several, and commas between them would not be ambiguous."""
    return len(names) > 1 and not any("," in name for name in names)


def _as_before(answer: str) -> list[Offer]:
    if not answer:
        return []
    return [Offer(answer, f"As before: {answer}", sums_up=True)]
