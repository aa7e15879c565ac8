"""Whom a spell is aimed at: the list on its form, and what comes back from it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.actions.guides import offers
from tracker.actions.guides.offers import Offer
from tracker.actions.previews import casting
from tracker.base import limits
from tracker.base.errors import Refused
from tracker.base.text import listed, whole_number
from tracker.rules.spells import SpellDetails
from tracker.views import journal
from tracker.views.guarded_reader import GuardedReader
from tracker.views.records import MageView
from tracker.web.play.records import Picks, Typed

NEEDED = ("aim", "needed")  # kept by a form that has its list in sight
_NOBODY = "(nobody)"  # fields.js knows it too
_STEPS_REMEMBERED = 30


def picks(reader: GuardedReader, mage: MageView, does: SpellDetails, typed: Typed) -> Picks:
    """The likeliest side is in sight. No new guess may move what the player has seen picked."""
    offered = offers.targets(reader, mage, does, before="")
    people = [offer for offer in offered if offer.health]
    groups = [offer for offer in offered if offer.value and not offer.health]
    guess = [offer.value for offer in offered[:1] if offer.value]
    if groups and groups[0].value in guess:
        guess = groups[0].value.split(", ")
    sides = {offer.detail for offer in people if offer.value in guess}
    likely = [offer for offer in people if offer.detail in sides]
    unlikely = [replace(offer, value=_NOBODY) for offer in offered if not offer.value]
    unlikely += [offer for offer in people if offer.detail not in sides]
    picked = [offer.value for offer in (*likely, *unlikely) if offer.value in typed.all("target")]
    unlisted = typed.one("unlisted")
    if not (picked or unlisted):
        picked = guess
        if len(guess) == 1 and mage.side not in sides:
            picked = _last_target(reader, mage, likely) or guess
    made = Picks("target", "On whom?", likely, picked, unlikely=unlikely, aims=True)
    made = made._replace(other="Someone who is not listed", unlisted=unlisted)
    if does.targets == "1":
        return made
    return made._replace(many=True, groups=groups, parts=bool(does.parts))


def folded(targets: Picks, typed: Typed) -> Picks:
    """For a spell that does the right thing if it names nobody."""
    return targets._replace(picked=typed.all("target"), folded=True, aims=False)


def in_words(targets: Picks) -> str:
    names = [name for name in (*targets.picked, targets.unlisted) if name]
    if names == [_NOBODY]:
        return "On nobody"
    return f"On {listed(names)}" if names else ""


def require_a_choice(typed: Typed) -> None:
    if NEEDED in typed.pairs and not _chosen(typed):
        raise Refused("Tap whom the spell is aimed at.")


def fields(reader: GuardedReader, typed: Typed) -> dict[str, str]:
    """The field that names the targets, if there are any. One who takes several parts is named for each."""
    names = [name for name in _chosen(typed) if name != _NOBODY]
    for name, count in typed.under("parts:").items():
        if name in names:
            times = whole_number(count, f"The share for {name}")
            if not 1 <= times <= limits.TARGETS:
                raise Refused(f"The share for {name} is from 1 to {limits.TARGETS}.")
            names += [name] * (times - 1)
    if not names:
        return {}
    return {casting.target_field(reader, reader.seat): ", ".join(names)}


def _chosen(typed: Typed) -> list[str]:
    return [name for name in (*typed.all("target"), typed.one("unlisted")) if name.strip()]


def _last_target(reader: GuardedReader, mage: MageView, among: Sequence[Offer]) -> list[str]:
    """The one of them whom the mage's spells have reached or missed last, and who still stands."""
    standing = {offer.value for offer in among if not offer.dim}
    for report in journal.recent(reader, _STEPS_REMEMBERED, standing=True):
        if report.kind == "cast" and report.who == mage.name:
            for name in (*report.landed, *(blow.who for blow in report.blows)):
                if name in standing:
                    return [name]
    return []
