"""One blow that reaches several people."""

from typing import Annotated, Self

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.changes.doing import Do, added_up, has_dice, rolled
from tracker.actions.changes.together import as_one_step
from tracker.actions.parameters import Known, Parameter
from tracker.actions.targets import MAGE
from tracker.actions.transaction import Transaction
from tracker.actions.typed import unclear
from tracker.base.errors import Refused, quoted
from tracker.engine import secrecy
from tracker.engine.journal.events import Headline
from tracker.engine.state import Mage
from tracker.engine.stats import fields
from tracker.rules.schema import Field
from tracker.rules.vocabulary import AMOUNT, CRITICAL, HURT
from tracker.views.reader import CampaignReader, Ref


def _check_amount(reader: CampaignReader, known: Known, typed: str) -> None:
    if reader.find_mage(typed) and not (has_dice(typed) or typed.isdecimal()):
        raise Refused(f"The amount comes before the names, as in: damage 7 {quoted(typed)}.")
    unclear.check_action_fields(reader, known, {AMOUNT: typed})
    unclear.check_amount(reader, known, typed)
    if not has_dice(typed) and _number(typed) < 0:
        raise Refused(f"Damage is 0 or more, and not {quoted(typed)}.")


def _number(typed: str) -> int:
    return int(fields.parse_value(AMOUNT, Field(), added_up(typed)))


_HALF = Parameter("Half", "One who takes half, rounded down. Give it for each.", "half", "NAME", target=MAGE)


class Damage(Action, frozen=True, kw_only=True):
    """Damage several people at once, each by their own ruleset. Dice are rolled once for all of them."""

    command = "damage"
    example = "damage 8d6 Grom Tam --half Juno"
    title = "Damage several at once"
    kind = "do"
    rolls = True
    for_seats = True

    amount: Annotated[str, Parameter("Amount", "A number, or dice such as 8d6.", check=_check_amount)]
    mages: Annotated[tuple[Ref, ...], Parameter("Who", metavar="NAME", target=MAGE)] = ()
    half: Annotated[tuple[Ref, ...], _HALF] = ()
    critical: Annotated[bool, Parameter("Critical hit", "For the rulesets that count one.", option="critical")] = False

    @property
    def everyone(self) -> list[Ref]:
        """Whoever takes half may be among the `mages` too."""
        return list(dict.fromkeys((*self.mages, *self.half)))

    def is_damage(self, seat: CampaignReader) -> bool:
        return True

    def resolved(self, reader: CampaignReader) -> Self:
        listed = replace(self, mages=_apart(reader, self.mages), half=_apart(reader, self.half))
        return Action.resolved(listed, reader)

    def completed(self, reader: CampaignReader) -> Self:
        if not self.everyone:
            raise Refused("Name at least one who takes the damage, after its amount.")
        return self

    def check_seat(self, seat: CampaignReader) -> None:
        for ref in self.everyone:
            seat.require_own(ref)

    def subject(self, reader: CampaignReader) -> str:
        return "Damage"

    def heading(self, reader: CampaignReader) -> str:
        return f"Damage to {', '.join(reader.mage(ref).name for ref in self.everyone)}"

    def apply(self, tx: Transaction) -> Headline:
        mages = [tx.mage(ref) for ref in self.everyone]
        if has_dice(self.amount):
            with tx.ledger.rolled_by("player"):
                whole = max(0, rolled(tx, _best_seen(tx, mages), self.amount, "the damage"))
        else:
            whole = _number(self.amount)
        return as_one_step([self._blow(tx, mage, whole) for mage in mages]).apply(tx)

    def _blow(self, tx: Transaction, mage: Mage, whole: int) -> Do:
        """As with a spell, an amount past the bounds of the ruleset's action stops at them."""
        amount = whole // 2 if mage.uid in self.half else whole
        given = {}
        rule = tx.rules(mage.ruleset).actions.get(HURT)
        if rule:
            least, most = fields.bounds(rule.fields[AMOUNT], tx.ledger.scopes.of(mage))
            amount = max(least, min(amount, most))
            if self.critical and CRITICAL in rule.fields:
                given[CRITICAL] = "yes"
        return Do(mage=mage.uid, action=HURT, fields={AMOUNT: str(amount), **given})


def _apart(reader: CampaignReader, refs: tuple[Ref, ...]) -> tuple[Ref, ...]:
    """Names may come with commas between them, as a spell's targets do."""
    found: list[Ref] = []
    for ref in refs:
        if isinstance(ref, int) or reader.find_mage(ref):
            found.append(ref)
        else:
            found += [name.strip() for name in ref.split(",") if name.strip()]
    return tuple(found)


def _best_seen(tx: Transaction, mages: list[Mage]) -> Mage:
    """A roll is as secret as its mage, so one that is shared goes to whoever the players know best."""
    return min(mages, key=lambda mage: (secrecy.is_secret(tx.state, mage.key), secrecy.is_closed(tx.state, mage.uid)))
