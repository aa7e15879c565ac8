"""The life of a world entry: how it is sized, placed and ends."""

from tracker.base.errors import Refused
from tracker.base.grammar import how_long
from tracker.base.spans import MINUTE
from tracker.engine import secrecy
from tracker.engine.expressions.functions import plain
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal import wording
from tracker.engine.journal.events import EntryPlaced
from tracker.engine.journal.recorder import mentions_in
from tracker.engine.play import landing, sentences, sizing
from tracker.engine.play.figures import Figure, Figures, guises_of, true_values, with_figures
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import WorldEntry
from tracker.engine.time.agenda import entry_ending, next_morning
from tracker.rules.lengths import parse_length
from tracker.rules.schema import WorldRule

NO_SUCH_END = "Only an effect can last for the encounter, or until sleep. Give a length such as 1 hour."


def new_entry(ledger: Ledger, key: str, rule: WorldRule, secret: bool = False) -> WorldEntry:
    """An entry that is not yet sized or in the world, but whose secrecy already holds."""
    entry = WorldEntry(
        uid=ledger.uids.new(f"entry {key}"),
        id=key,
        name=wording.name_of(key, rule),
        started=ledger.campaign.now,
        announce=rule.announce,
        warning=rule.warning,
        open_in_solo=rule.secret,
    )
    if secret or rule.secret:
        secrecy.keep(ledger.campaign, entry.key)
    return entry


def roll_size(
    narrator: Narrator, entry: WorldEntry, rule: WorldRule, given: Figures, lasts: str | None, why: str | None = None
) -> int | None:
    """Rolls what is not given of the entry's values, and returns its length."""
    values = sizing.roll_values(narrator, entry.name, rule, given, why)
    why = why or how_long(entry.name)
    scope = with_figures(narrator.scope, values)
    text = sentences.filled_in(narrator, rule.text, why, scope)
    length: Figure[int | None] = Figure(None)
    if lasts:
        length = narrator.figure(lambda scope: seconds_for(scope, lasts), why, scope)
    entry.text = text.value
    entry.values = {key: plain(value) for key, value in true_values(values).items() if value != ""}
    entry.guises = guises_of(values, "values.") | guises_of({"text": text, "length": length})
    return length.value


def seconds_for(scope: Scope, lasts: str) -> int | None:
    """How long an entry of this length lasts from now; None if it has no end."""
    match parse_length(lasts).until:
        case None:
            return scope.length(lasts)
        case "dawn":
            return next_morning(scope.campaign.now) - scope.campaign.now
        case "ended":
            return None
    raise Refused(NO_SUCH_END)


def place(ledger: Ledger, entry: WorldEntry, seconds: int | None, harmless: bool) -> None:
    if seconds is not None:
        seconds = seconds or MINUTE
        entry.ends = entry.started + seconds
    entry.mentions = mentions_in([entry.text, entry.values], ledger.journal.mentions)
    ledger.campaign.world[entry.uid] = entry
    ledger.arrivals.append(entry)
    with ledger.journal.caused_by(entry):
        placed = EntryPlaced(name=entry.name, values=entry.values, seconds=seconds, is_countdown=bool(entry.announce))
        placed.harmless, placed.guises = harmless, secrecy.guise_of_values(entry)
        if "length" in entry.guises:
            placed.guises["seconds"] = entry.guises["length"]
        ledger.journal.record(placed)


def end(ledger: Ledger, entry: WorldEntry) -> None:
    with ledger.journal.caused_by(entry):
        ledger.journal.record(entry_ending(entry))
    del ledger.campaign.world[entry.uid]
    if entry.spell:
        landing.go_off(ledger, entry, entry.spell)
