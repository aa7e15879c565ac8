"""Landing a spell that lingers once more."""

from typing import Annotated

from tracker.actions.action import Action
from tracker.actions.changes.casts import check_cast_question, check_names
from tracker.actions.changes.secrets import warn_of_what_has_landed
from tracker.actions.parameters import Known, Pairs, Parameter, Target
from tracker.actions.targets import MageRef
from tracker.actions.transaction import Transaction
from tracker.actions.typed import unclear
from tracker.base.errors import Fix, Refused, quoted
from tracker.base.text import find_id, fold
from tracker.engine.journal.events import CastEnded, Headline
from tracker.engine.play import landing
from tracker.engine.state import DelayedSpell, Effect, Mage
from tracker.engine.stats import fields
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import Choice, FieldView


def lingering(caster: Mage) -> list[Effect]:
    return [effect for effect in caster.effects.values() if effect.running and effect.running.again]


def _choices(reader: CampaignReader, known: Known) -> list[Choice]:
    return [Choice(area.uid, area.rule.name) for area in lingering(reader.visible_mage(known["mage"]))]


def _area(reader: CampaignReader, known: Known, ref: Ref) -> Effect:
    caster = reader.sheet_of(known["mage"])
    areas = lingering(reader.visible_mage(caster.uid))
    for area in areas:
        if ref == area.uid or fold(str(ref)) == fold(area.rule.name):
            return caster.effects[area.uid]
    if isinstance(ref, int):
        raise Refused(f"That spell of {caster.name}'s has ended. Cast it again.")
    advice = "Learn it with --lingers, and cast it first."
    if areas:
        advice = f"What lingers: {', '.join(area.rule.name for area in areas)}."
    raise Refused(f"{caster.name} keeps no lingering spell {quoted(ref)}. {advice}")


def _target_key(reader: CampaignReader, mage: Ref) -> str:
    return fields.target_key(reader.rules(reader.mage(mage).ruleset))


def _target_field(reader: CampaignReader, known: Known, typed: Pairs) -> list[FieldView]:
    return [FieldView(_target_key(reader, known["mage"]), "Target", help="Names, with commas between.")]


def _check_fields(reader: CampaignReader, known: Known, typed: Pairs) -> None:
    key = _target_key(reader, known["mage"])
    for word, names in typed.items():
        if not find_id(word, [key]):
            raise Refused(
                f"It lands with the values that it was cast with, so leave out {quoted(word)}. Give only {key}."
            )
        check_names(names, reader)
        unclear.check_names(reader, reader.mage(known["mage"]), names)


class Again(Action, frozen=True, kw_only=True):
    """Land a lingering spell again, with the values that it was cast with. It costs nothing, and cannot miscast."""

    command = "again"
    example = "again Ila Cloud target=Grom,Juno"
    title = "Land a lingering spell again"
    rolls = True
    for_seats = True

    mage: MageRef
    spell: Annotated[Ref, Parameter("Spell", target=Target("lingering spell", _area, _choices))]
    fields: Annotated[
        Pairs, Parameter("Target", metavar="target=NAMES", fields=_target_field, check=_check_fields)
    ] = {}

    def check_seat(self, seat: CampaignReader) -> None:
        seat.require_own(self.mage)

    def check_question(self, reader: CampaignReader, word: str) -> None:
        check_cast_question(reader, self.mage, word)

    def subject(self, reader: CampaignReader) -> str:
        return _area(reader, {"mage": self.mage}, self.spell).rule.name

    def as_it_was_cast(self, reader: CampaignReader) -> DelayedSpell:
        running = _area(reader, {"mage": self.mage}, self.spell).running
        assert running
        assert running.again
        return running.again

    def heading(self, reader: CampaignReader) -> str:
        return f"{reader.mage(self.mage).name}'s {self.subject(reader)} lands again"

    def apply(self, tx: Transaction) -> Headline:
        caster, ledger = tx.mage(self.mage), tx.ledger
        if caster.retired:
            raise Refused(f"{caster.name} is retired.", Fix.UNRETIRE)
        area, heading = _area(tx, {"mage": caster.uid}, self.spell), self.heading(tx)
        names = [name for typed in self.fields.values() for name in ledger.people.names_in(typed)]
        with ledger.rolled_by("player"):
            landed = landing.again(ledger, caster, area, names)
        ledger.journal.record(CastEnded(worked=True, landed=landed), caster)
        warn_of_what_has_landed(tx)
        return tx.headline(heading, caster, about=area)
