"""What is loose in the world comes to fight."""

from typing import Annotated

from tracker.actions.action import Action
from tracker.actions.changes.adding import add_mages, new_stats
from tracker.actions.changes.world import seen_entry
from tracker.actions.guides.newcomers import party_ruleset, unused_name
from tracker.actions.parameters import Known, Pairs, Parameter, check_secret, for_the_gm
from tracker.actions.rulesets import ruleset_files
from tracker.actions.targets import EntryRef
from tracker.actions.transaction import Transaction
from tracker.base.errors import Refused
from tracker.base.text import listed
from tracker.engine import secrecy
from tracker.engine.journal.events import Headline
from tracker.views.reader import CampaignReader
from tracker.views.records import FieldView


def _name(reader: CampaignReader, known: Known) -> str:
    return unused_name(reader, seen_entry(reader, known).name)


def _count(reader: CampaignReader, known: Known) -> str:
    return str(seen_entry(reader, known).values.get("count", 1))


def _foes_stats(reader: CampaignReader, known: Known, typed: Pairs) -> list[FieldView]:
    return new_stats(reader, {**known, "side": "foe"}, typed)


def _is_secret(reader: CampaignReader, known: Known) -> bool:
    return reader.is_gm and secrecy.is_secret_entry(reader.state, reader.entry(known["entry"]))


def _party_game(reader: CampaignReader, known: Known) -> str:
    ruleset = party_ruleset(reader)
    return reader.rules(ruleset).name if ruleset else ""


_RULESET = Parameter(
    "Ruleset", "By default, the party's.", "ruleset", "ID", choices=ruleset_files.choices, current=_party_game
)
_HIDDEN = Parameter(
    "Hidden",
    "Players see nothing of a hidden foe. One that comes from a secret entry starts hidden.",
    "hidden",
    check=check_secret,
    current=lambda reader, known: "yes" if _is_secret(reader, known) else "no",
    shown=for_the_gm,
)


class BringToFight(Action, frozen=True, kw_only=True):
    """Put an entry's creatures on the roster as foes, and resolve the entry."""

    command = "world fight"
    example = "world fight monster hp=40"
    title = "Bring a world entry into the fight"

    entry: EntryRef
    name: Annotated[str, Parameter("Name", "By default, the entry's.", "name", current=_name)] = ""
    count: Annotated[str, Parameter("How many", "By default, the entry's count.", "count", "N", current=_count)] = ""
    ruleset: Annotated[str, _RULESET] = ""
    stats: Annotated[Pairs, Parameter("Stats", metavar="STAT=V", fields=_foes_stats)] = {}
    hidden: Annotated[bool | None, _HIDDEN] = None

    def apply(self, tx: Transaction) -> Headline:
        entry, known = tx.entry(self.entry), {"entry": self.entry}
        ruleset = self.ruleset or party_ruleset(tx)
        if not ruleset:
            raise Refused("The party has no one game, so name the foes' ruleset.")
        hidden = self.hidden
        if hidden is None:
            hidden = _is_secret(tx, known)

        name, count = self.name.strip() or _name(tx, known), self.count.strip() or _count(tx, known)
        foes = add_mages(tx, name, count, ruleset, self.stats, hidden, "foe")
        entry.resolved = True
        join = "joins" if len(foes) == 1 else "join"
        return tx.headline(f"{listed([foe.name for foe in foes])} {join} the fight", foes[0])
