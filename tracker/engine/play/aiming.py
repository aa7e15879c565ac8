"""Whom a spell is aimed at: how many it may have, and how its parts are dealt out among them."""

from contextlib import suppress
from itertools import cycle, islice
from typing import NamedTuple

from tracker.base.errors import Refused, nearest
from tracker.base.text import clean_name, counted, fold
from tracker.dice.unknown import NotTold
from tracker.engine import secrecy
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import StrangerNamed
from tracker.engine.play.fate import Fate
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import Mage
from tracker.engine.stats import fields
from tracker.engine.stats.spell_details import MOST_PARTS
from tracker.rules.spells import SpellDetails


class Target(NamedTuple):
    """A stranger has no `mage`."""

    name: str
    mage: Mage | None = None

    @property
    def uid(self) -> int:
        return self.mage.uid if self.mage else 0

    @property
    def identity(self) -> int | str:
        return self.uid or fold(self.name)


def target_called(ledger: Ledger, name: str, does: SpellDetails) -> Target:
    mage = ledger.people.find(name)
    if mage:
        return Target(mage.name, mage)
    if does.acts:
        name = clean_name(name, "A target's name")
    return Target(name)


def distinct(targets: list[Target]) -> list[Target]:
    unique: dict[int | str, Target] = {}
    for target in targets:
        unique.setdefault(target.identity, target)
    return list(unique.values())


def count(scope: Scope, source: str) -> int:
    """How many targets or parts a spell has."""
    return max(1, min(scope.whole(source), MOST_PARTS))


def check_cast(ledger: Ledger, scope: Scope, fate: Fate) -> None:
    """Refuses more names than the spell could take, even with the best that its casting roll can offer."""
    if fate.does.targets or fate.does.parts:
        best = {key: fields.bounds(offer, scope)[1] for key, offer in scope.rules.casting.offers.items()}
        check_names(ledger, [scope, scope.with_values(best)], fate.spell, fate.does, fate.targets)


def check_names(ledger: Ledger, scopes: list[Scope], spell: str, does: SpellDetails, names: list[str]) -> None:
    """Refuses more names than the spell takes in any of these scopes. Players are held to what they know."""
    if ledger.for_players:
        scopes = [ledger.scopes.as_seen(scope) for scope in scopes]
    people = len(distinct([target_called(ledger, name, does) for name in names]))
    for source, noun, named in ((does.targets, "target", people), (does.parts, "part", len(names))):
        if not source:
            continue
        with suppress(NotTold):
            most = max(count(scope.without_asking(), source) for scope in scopes)
            if named > most:
                raise Refused(f"{spell} has {counted(most, noun)} at most, and {named} are named. Name fewer.")


def within_limit(scope: Scope, does: SpellDetails, named: list[Target]) -> list[Target]:
    """Without the last names, if the casting roll has allowed fewer targets than it might have."""
    if does.targets:
        with suppress(NotTold):
            most = count(scope.without_asking(), does.targets)
            allowed = {target.identity for target in distinct(named)[:most]}
            return [target for target in named if target.identity in allowed]
    return named


def dealt(parts: int, named: list[Target]) -> list[Target]:
    """The target of each part."""
    return list(islice(cycle(named), parts))


def tell_of_stranger(narrator: Narrator, name: str, always: bool) -> None:
    """Of a spell that does nothing here, a target that is not even close to a name is only a description."""
    ledger = narrator.ledger
    present = ledger.people.to_suggest()
    known = [mage.name for mage in present if not secrecy.is_secret(ledger.campaign, mage.key)]
    event = StrangerNamed(name=name, text=nearest(name, [mage.name for mage in present]))
    if not (always or event.text):
        return
    mage = ledger.people.find(event.text) if event.text else None
    if mage and event.text not in known:
        event.cover, event.clouded_by = nearest(name, known), [mage.key]
        if not (always or event.cover):
            event.causes = [mage.key]
        ledger.people.note_names_in(event.cover)
    narrator.tell(event)
