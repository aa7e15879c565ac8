"""The rulesets at hand, to list and to load."""

from itertools import chain, count
from pathlib import Path

from tracker.actions.campaigns.session import Place, Session
from tracker.actions.parameters import Known
from tracker.base.errors import Refused
from tracker.base.text import find_id, label_of
from tracker.library.ruleset_files import Library, is_bundled, is_example
from tracker.rules.schema import Ruleset
from tracker.rules.tables import table_name
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader
from tracker.views.records import Choice, View


class RulesetView(View, frozen=True):
    id: str
    name: str
    about: str
    path: str
    bundled: bool
    problem: str | None = None
    tables: dict[str, str] = {}


def available(library: Library) -> list[RulesetView]:
    """Every ruleset file. A broken one is listed with its problem, and harms no other."""
    return [_view(library, key, path) for key, path in library.paths().items()]


@offered
def without_file(reader: CampaignReader) -> list[RulesetView]:
    """The rulesets in play that only the campaign has, since they were imported or their file is gone."""
    paths = reader.library.paths()
    return [_view_of_rules(key, reader.rules(key), None) for key in reader.rulesets_in_play() if key not in paths]


def view_of(library: Library, word: str) -> RulesetView:
    key = library.find(word)
    return _view(library, key, library.paths()[key])


def _view(library: Library, key: str, path: Path) -> RulesetView:
    try:
        rules = library.snapshot(key).rules
    except Refused as refusal:
        return RulesetView(key, label_of(key), "", str(path), is_bundled(path), str(refusal))
    return _view_of_rules(key, rules, path)


def _view_of_rules(key: str, rules: Ruleset, path: Path | None) -> RulesetView:
    tables = {table_key: table_name(table_key, table) for table_key, table in rules.tables.items()}
    return RulesetView(key, rules.name, rules.about, str(path or ""), is_bundled(path), None, tables)


@offered
def choices(reader: CampaignReader, known: Known) -> list[Choice]:
    """The rulesets to pick from. Those in play come first, and the examples last."""
    in_play = reader.rulesets_in_play()
    views = [*available(reader.library), *without_file(reader)]
    examples = [key for key, path in reader.library.paths().items() if is_example(path)]
    views.sort(key=lambda view: (view.id not in in_play, view.id in examples, not view.tables))
    return [Choice(view.id, view.name, "Its file has problems." if view.problem else view.about) for view in views]


def load(place: Place, word: str) -> tuple[str, Ruleset]:
    """A ruleset's id and rules; with a campaign open, as that campaign plays it."""
    if isinstance(place, Session):
        reader = place.reader()
        key = reader.ruleset_id(word)
        return key, reader.rules(key)
    key = place.library.find(word)
    return key, place.library.snapshot(key).rules


def free_id(library: Library, wanted: str) -> str:
    """The id itself if no ruleset has it, and otherwise the id with the first number that makes it new."""
    paths = library.paths()
    candidates = chain([wanted], (f"{wanted}-{number}" for number in count(2)))
    return next(candidate for candidate in candidates if not find_id(candidate, paths))
