"""Putting new people on the roster."""

from typing import Annotated

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.changes.mages import SIDE_HELP, free_name
from tracker.actions.guides.newcomers import first_of_several, next_names
from tracker.actions.parameters import Known, Pairs, Parameter, check_secret, for_the_gm
from tracker.actions.rulesets import ruleset_files
from tracker.actions.targets import MageRef
from tracker.actions.transaction import Transaction
from tracker.actions.typed import stats
from tracker.base import limits
from tracker.base.errors import Refused
from tracker.base.text import clean_name, listed, whole_number
from tracker.engine import secrecy, sides
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import Headline
from tracker.engine.state import Mage, Side
from tracker.engine.stats import health
from tracker.views.forms import first_field_views, readable
from tracker.views.reader import CampaignReader
from tracker.views.records import FieldView


def enrol(tx: Transaction, mage: Mage, hidden: bool, side: Side) -> None:
    if len(tx.state.mages) >= limits.MAGES:
        raise Refused(f"A campaign can hold {limits.MAGES:,} mages at most. Remove one first.")
    tx.state.mages[mage.uid] = mage
    sides.start_on_side(tx.state, mage, side)
    if hidden:
        secrecy.keep(tx.state, mage.key)


def add_mages(
    tx: Transaction, name: str, count: str, ruleset: str, typed: Pairs, hidden: bool, side: Side
) -> list[Mage]:
    """Puts `count` new people on the roster, with the stats that were `typed`. Several are numbered."""
    wanted = _how_many(count)
    if wanted > 1:
        name = first_of_several(tx, clean_name(name, "A mage's name"))
    first = Mage(tx.ledger.uids.new("mage"), free_name(tx, name), tx.ruleset_id(ruleset))
    stats.fill_sheet(tx, first, typed, tx.rules(first.ruleset).stats)
    enrol(tx, first, hidden, side)
    return [first, *_add_copies(tx, first, wanted - 1)]


def _how_many(count: str) -> int:
    wanted = whole_number(count.strip() or "1", "The number to add")
    if not 1 <= wanted <= limits.COPIES:
        raise Refused(f"Add from 1 to {limits.COPIES} at once, not {wanted:,}.")
    return wanted


def _add_copies(tx: Transaction, original: Mage, wanted: int) -> list[Mage]:
    copies = [_copy_of(tx, original, name) for name in next_names(tx, original.name, wanted)]
    tx.ledger.journal.mentions |= {copy.name: copy.uid for copy in copies}
    return copies


def _copy_of(tx: Transaction, original: Mage, name: str) -> Mage:
    copy = Mage(tx.ledger.uids.new("mage"), free_name(tx, name), original.ruleset)
    copy.stats = dict(original.stats)
    copy.maxima = dict(original.maxima)
    copy.following = list(original.following)
    copy.rested_since = dict(original.rested_since)
    copy.counters = dict(original.counters)
    for spell in original.spells.values():
        uid = tx.ledger.uids.new(f"spell of {copy.uid}")
        copy.spells[uid] = replace(spell, uid=uid, fields=dict(spell.fields), last_cast=0)
    enrol(tx, copy, hidden=tx.state.secrets.get(original.key, False), side=original.side)
    if original.side == "away" and not tx.is_wizard:
        tx.state.secrets[secrecy.sheet_key(copy.uid)] = tx.state.secrets.get(secrecy.sheet_key(original.uid), False)
    tx.ledger.stats.fit_pools(copy)
    return copy


def new_stats(reader: CampaignReader, known: Known, typed: Pairs) -> list[FieldView]:
    if not known.get("ruleset"):
        return []
    ruleset = reader.ruleset_id(known["ruleset"])
    rules = reader.rules(ruleset)
    maxima = {key: text.rpartition("/")[2] for key, text in typed.items()}
    side = known.get("side", "party")
    mage = Mage(0, "", ruleset, readable(rules.stats, maxima), side=side)
    # A group is long, and its pools mostly follow another stat, so it comes last.
    in_order = sorted(rules.stats.items(), key=lambda pair: bool(pair[1].group))
    asked = {key: stat for key, stat in in_order if not stat.bookkeeping}
    scope = Scope(reader.visible, rules, mage)
    views = first_field_views(asked, scope)
    if side == "foe":
        return _for_a_foe(scope, views)
    return views


def _for_a_foe(scope: Scope, views: list[FieldView]) -> list[FieldView]:
    """What it takes to fell them comes first."""
    pools = [key for key in health.measures(scope) if scope.rules.stats[key].pool]
    first, rest = [], []
    for view in views:
        stat = scope.rules.stats[view.key]
        if stat.for_foes:
            first.append(replace(view, value=stat.for_foes, is_proposed=True))
        elif stat.defence or view.key in pools:
            first.append(view)
        else:
            rest.append(view)
    return first + rest


def _is_a_foe(reader: CampaignReader, known: Known) -> bool:
    return known.get("side") == "foe"


_HOW_MANY = Parameter("How many", "Several are numbered from 1.", "count", "N", hint="1", shown=_is_a_foe)


class Add(Action, frozen=True, kw_only=True):
    """Add a mage. sp=30 is a full pool, and sp=12/30 a partly spent one."""

    command = "add"
    example = "add Wren --ruleset spelljammer sp=12/30 ma=18"
    title = "Add a mage"

    name: Annotated[str, Parameter("Name", "Fields left empty take the value shown. A pool may be 30, or 12/30.")]
    ruleset: Annotated[
        str, Parameter("Ruleset", "The id of the mage's ruleset.", "ruleset", "ID", choices=ruleset_files.choices)
    ]
    stats: Annotated[Pairs, Parameter("Stats", metavar="STAT=V", fields=new_stats)] = {}
    count: Annotated[str, _HOW_MANY] = ""
    side: Annotated[Side, Parameter("Side", SIDE_HELP, option="side")] = "party"
    hidden: Annotated[
        bool,
        Parameter(
            "Hidden", "Players see nothing of a hidden mage.", option="hidden", check=check_secret, shown=for_the_gm
        ),
    ] = False

    def apply(self, tx: Transaction) -> Headline:
        added = add_mages(tx, self.name, self.count, self.ruleset, self.stats, self.hidden, self.side)
        join = "joins" if len(added) == 1 else "join"
        game = tx.rules(added[0].ruleset).name
        return tx.headline(f"{listed([mage.name for mage in added])} {join} the roster ({game})", added[0])


class Copy(Action, frozen=True, kw_only=True):
    """Add copies of a mage, with the same stats, spells and side."""

    command = "copy"
    example = "copy Juno 3"
    title = "Add copies of this mage"

    mage: MageRef
    count: Annotated[str, Parameter("How many copies", "Effects and notes are not copied.", metavar="N", hint="1")] = (
        "1"
    )

    def apply(self, tx: Transaction) -> Headline:
        original = tx.mage(self.mage)
        copies = _add_copies(tx, original, _how_many(self.count))
        made = "A copy" if len(copies) == 1 else f"{len(copies)} copies"
        return tx.headline(f"{made} of {original.name}: {listed([copy.name for copy in copies])}", original)
