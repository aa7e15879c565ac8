"""A mage's new level."""

from typing import Annotated

from tracker.actions.action import Action
from tracker.actions.parameters import Known, Pairs, Parameter
from tracker.actions.targets import MageRef
from tracker.actions.transaction import Transaction
from tracker.actions.typed import stats, unclear
from tracker.base.errors import Refused
from tracker.base.text import find_id, match_id
from tracker.engine.journal.events import Headline
from tracker.engine.stats import fields
from tracker.engine.stats.sheet import Sheet
from tracker.engine.stats.shown import is_idle
from tracker.rules.vocabulary import LEVEL
from tracker.views.reader import CampaignReader
from tracker.views.records import FieldView

_GAIN_HELP = "What it gains, such as +6; or its new value."


def _gains(reader: CampaignReader, known: Known, typed: Pairs) -> list[FieldView]:
    """The pools' maxima and the scores, in the ruleset's order. What follows a formula rises by itself."""
    mage = reader.sheet_of(known["mage"])
    scope = reader.scope(mage)
    sheet = scope.sheet
    gains = []
    for key, rule in sheet.rules.items():
        if is_idle(scope, key):
            continue
        is_a_score = not (rule.pool or rule.text or rule.choices or rule.harm or rule.bookkeeping or key == LEVEL)
        label = fields.label(key, rule)
        if rule.pool and key not in mage.following:
            gains.append(FieldView(key, f"{label} max", str(sheet.base(key)), help=_GAIN_HELP))
        elif is_a_score and (key in mage.stats or not isinstance(rule.default, str)):
            gains.append(FieldView(key, label, str(sheet.base(key)), help=_GAIN_HELP))
    return gains


class GainLevel(Action, frozen=True, kw_only=True):
    """Record a new level, and what it brings. For a pool that is its maximum, whose new points come full.

    A stat or a counter that is called level rises by 1, unless you give it.
    """

    command = "level"
    example = "level Ila sp+=4 hp+=6 ma=19"
    title = "Gain a level"
    rolls = True

    mage: MageRef
    gains: Annotated[
        Pairs, Parameter("Gains", metavar="STAT=V", fields=_gains, check=unclear.check_stats, relative=True)
    ] = {}

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.sheet_of(self.mage)
        sheet = tx.scope_for_checks(mage).sheet
        gains = {_as_a_gain(sheet, word, mage.name): text for word, text in self.gains.items()}
        level = find_id(LEVEL, sheet.rules)
        if level and all(stats.split_sign(word)[0] != level for word in gains):
            gains = {level: _next_level(sheet, level)} | gains
        with tx.ledger.stats.watching(mage):
            done = [stats.set_stat(tx, mage, word, text) for word, text in gains.items()]
            tx.ledger.stats.fit_pools(mage)
        lead = f"{mage.name} gains a level"
        if level and level in gains:
            lead = f"{mage.name} reaches level {tx.scope_for_checks(mage).sheet.base(level)}"
            del done[list(gains).index(level)]
        return tx.sheet_headline(f"{lead}: {', '.join(done)}".removesuffix(": "), mage)


def _as_a_gain(sheet: Sheet, word: str, owner: str) -> str:
    """The word as `set` takes it, where "hp+" is "hp/max+"."""
    name, _ = stats.split_sign(word)
    key = match_id(name.removesuffix(stats.MAXIMUM), sheet.rules, f"{owner} has no stat")
    if sheet.rule(key).pool:
        key += stats.MAXIMUM
    return key + word.removeprefix(name)


def _next_level(sheet: Sheet, key: str) -> str:
    level = sheet.base(key)
    if not isinstance(level, int):
        raise Refused(f"This {key} is not a number. Say what it becomes, as in {key}=VALUE.")
    return str(level + 1)
