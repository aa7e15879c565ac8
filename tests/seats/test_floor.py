"""No face can come to hold the truth, and a seat's guards make its checks themselves."""

import ast
import importlib
import inspect
import pkgutil
import typing
from collections.abc import Callable
from pathlib import Path
from types import UnionType

import pytest

import tracker
from tracker.actions.campaigns import managing
from tracker.actions.campaigns.desk import Page, desk_of
from tracker.actions.campaigns.session import Session
from tracker.actions.campaigns.viewer import Home
from tracker.actions.changes import pools
from tracker.actions.changes.casts import Cast
from tracker.actions.changes.doing import Do
from tracker.actions.changes.mages import SetStats
from tracker.actions.changes.notes import WriteNote
from tracker.actions.changes.time import Advance
from tracker.actions.forms import ActionForm, choices_of
from tracker.actions.history import undoing
from tracker.actions.perform import perform
from tracker.actions.previews import any_action, casting, clock, loose_dice
from tracker.actions.prompts import NeedsAnswer, Waits
from tracker.actions.rulesets import forking, rulebook_text, scratch
from tracker.base.errors import Refused
from tracker.cli.invocation import Invocation
from tracker.engine.state import Campaign, Entity, Mage
from tracker.exchange import archive, sheet_export
from tracker.store.saves_directory import SavesDirectory
from tracker.views import guard, journal, overview
from tracker.views.reader import CampaignReader

SOURCE = Path(tracker.__file__).parent
FACES = ("tracker.cli", "tracker.tui")


def is_the_truth(kind):
    if not isinstance(kind, type):
        return False
    is_stored = kind.__module__.startswith("tracker.store")
    return is_stored or issubclass(kind, (Campaign, Entity, CampaignReader, Session))


def needs_the_truth(annotation):
    """Whether a face has no value of this type to give."""
    if typing.get_origin(annotation) in (typing.Union, UnionType):
        return all(map(needs_the_truth, typing.get_args(annotation)))
    return is_the_truth(annotation)


def is_offered(function):
    return function.__code__.co_filename == guard.__file__ and hasattr(function, "__wrapped__")


def one_step_from(thing):
    """The types and functions that whoever holds this one can get at directly."""
    if inspect.isfunction(thing):
        parameters = typing.get_type_hints(thing)
        result = parameters.pop("return", None)
        given = list(parameters.values())[1:] if is_offered(thing) else parameters.values()
        return [] if any(map(needs_the_truth, given)) else [result]
    if typing.get_origin(thing) is Callable:
        given, result = typing.get_args(thing)
        return [] if isinstance(given, list) and any(map(needs_the_truth, given)) else [result]
    if typing.get_origin(thing):
        return [typing.get_origin(thing), *typing.get_args(thing)]
    if isinstance(thing, type) and thing.__module__.startswith("tracker"):
        members = {name: inspect.getattr_static(thing, name) for name in dir(thing)} | typing.get_type_hints(thing)
        return [function_in(member) for name, member in members.items() if not name.startswith("_")]
    return []


def function_in(member):
    """A property's or a class method's function."""
    for attribute in ("fget", "func", "__func__"):
        if inspect.isfunction(getattr(member, attribute, None)):
            return getattr(member, attribute)
    return member


def ways_to_the_truth(*starts):
    ways, seen = [], {}
    paths = [[start] for start in starts]
    while paths:
        path = paths.pop()
        if is_the_truth(path[-1]):
            ways.append(" > ".join(getattr(each, "__qualname__", str(each)) for each in path))
        elif id(path[-1]) not in seen:
            seen[id(path[-1])] = path[-1]
            paths += [[*path, further] for further in one_step_from(path[-1])]
    return ways


def all_that_the_faces_import():
    """Each function and class that a face imports by name, or that is public in a module which it imports."""
    for path in [*(SOURCE / "cli").rglob("*.py"), *(SOURCE / "tui").rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            is_ours = isinstance(node, ast.ImportFrom) and node.module.startswith("tracker")
            if is_ours and not node.module.startswith(FACES):
                for alias in node.names:
                    yield from imported(node.module, alias.name)


def imported(module, name):
    try:
        return defined_in(importlib.import_module(f"{module}.{name}"))
    except ModuleNotFoundError:
        return [pkgutil.resolve_name(f"{module}:{name}")]


def defined_in(module):
    public = [value for name, value in vars(module).items() if not name.startswith("_")]
    return [value for value in public if getattr(value, "__module__", None) == module.__name__]


def test_nothing_that_a_face_imports_leads_to_the_truth():
    starts = list(all_that_the_faces_import())
    assert all(each in starts for each in (Home, perform, overview.overview))
    assert ways_to_the_truth(*starts) == []


def test_nor_does_anything_that_is_offered_to_a_face_to_come():
    names = [each.name for each in pkgutil.walk_packages(tracker.__path__, "tracker.")]
    offered = []
    for name in names:
        if not name.startswith(FACES):
            functions = filter(inspect.isfunction, defined_in(importlib.import_module(name)))
            offered += filter(is_offered, functions)
    assert perform in offered
    assert ways_to_the_truth(*offered) == []


def test_the_search_finds_a_leak():
    @guard.offered
    def roster(reader: CampaignReader) -> dict[str, list[Mage] | None]: ...

    def unguarded(reader: CampaignReader) -> Campaign: ...

    def home_at(path: str) -> Callable[[], SavesDirectory]: ...

    assert [len(ways_to_the_truth(each)) for each in (roster, unguarded, home_at)] == [1, 0, 1]


@pytest.fixture
def seat(party):
    return Home.at(party.saves).seat_by_name(None, "Ila")


def test_a_guard_has_only_plain_values_in_the_open(party, seat):
    for each in (Home.at(party.saves), seat, seat.reader()):
        values = [value for name, value in vars(each).items() if not name.startswith("_")]
        assert all(isinstance(value, str | int) for value in values)


TAMS = Cast(mage="Tam", spell="Blast")
CLOSED = {
    "why": lambda viewer: overview.why(viewer.reader(), "Tam", "pp"),
    "odds": lambda viewer: casting.chances(viewer.reader(), TAMS),
    "outlook": lambda viewer: casting.outlook(viewer.reader(), TAMS),
    "cost": lambda viewer: casting.cost(viewer.reader(), TAMS),
    "form": lambda viewer: casting.cast_form(viewer.reader(), "Tam", "Blast", {}),
    "rows": lambda viewer: casting.rows(viewer.reader(), "Ila"),
    "preview": lambda viewer: clock.preview(viewer.reader(), "1d"),
    "targets": lambda viewer: any_action.check_targets(viewer.reader(), Advance(span="1d")),
    "table": lambda viewer: loose_dice.roll_at(viewer, "spelljammer"),
    "typed dice": lambda viewer: loose_dice.roll_at(viewer, "1d6", ("6",)),
    "rules": lambda viewer: rulebook_text.manual(viewer, "fifth"),
    "fork": lambda viewer: forking.fork(viewer, "savage", "mine"),
    "scratch": scratch.scratch_viewer,
    "backups": managing.backups,
    "archive": archive.export,
    "sheet": lambda viewer: sheet_export.export(viewer, "Ila"),
    "undo": lambda viewer: undoing.pending(viewer, "undo"),
    "advance": lambda viewer: perform(viewer, Advance(span="1d")),
    "folder": lambda viewer: viewer.folder_path,
    "as the GM": lambda viewer: viewer.as_gm(),
    "the GM's view": lambda viewer: setattr(viewer, "player_view", False),
}


@pytest.mark.parametrize("name", CLOSED)
def test_a_seat_is_refused_with_no_check_by_its_face(party, seat, name):
    with pytest.raises(Refused):
        CLOSED[name](seat)
    CLOSED[name](Home.at(party.saves).open(None))


def test_a_viewer_has_the_same_reader_until_something_changes(party, seat):
    reader = seat.reader()
    assert seat.reader() is reader
    party("advance 1h")
    assert seat.reader() is not reader


def test_the_question_that_a_seats_face_gets_lacks_the_gms_wording(party):
    seat = Home.at(party.saves).seat_by_name(None, "Oren")
    with pytest.raises(Waits) as raised:
        perform(seat, Cast(mage="Oren", spell="Spark"))
    assert (raised.value.need.key, raised.value.need.gm_text) == ("result", "")


OTHERS = {
    "choices": lambda reader: choices_of(reader, Cast, "spell", {"mage": "Tam"}),
    "form": lambda reader: ActionForm(reader, SetStats, {"mage": "Tam"}),
    "targets": lambda reader: any_action.check_targets(reader, TAMS),
    "heading": lambda reader: any_action.heading_of(reader, Do(mage="Tam", action="hurt")),
    "pool": lambda reader: pools.ruled_by(reader, "Tam", "pp", "-"),
}


@pytest.mark.parametrize("name", OTHERS)
def test_a_seats_forms_and_previews_are_for_its_own_mage(party, seat, name):
    with pytest.raises(Refused, match="Your seat is Ila's"):
        OTHERS[name](seat.reader())
    OTHERS[name](Home.at(party.saves).seat_by_name(None, "Tam").reader())


@pytest.mark.parametrize("flag", ["seat", "seat_id"])
def test_a_seats_command_line_has_no_home(party, flag):
    with pytest.raises(Refused):
        _ = Invocation(print, party.saves, **{flag: "Ila"}).home


def test_the_players_scratch_campaign_has_no_secret_step(party):
    party("note 'The duke did it'")
    players = Home.at(party.saves).open(None, player_view=True)
    assert list(journal.reports(scratch.scratch_viewer(players).reader(), "duke")) == []


def test_a_seats_reports_are_numbered_without_the_secret_steps(party, seat):
    before = journal.recent(seat.reader(), 1)[0]
    party("note 'The duke did it'", "note 'With the knife'")
    made = perform(seat, WriteNote(text="Dear diary"))
    assert made.number == before.number + 1
    assert [each.number for each in journal.reports(seat.reader())] == list(range(made.number, 0, -1))
    assert before.step < made.step == seat.last_step
    assert repr(before.step) == repr(made.step)


def test_a_search_by_name_does_not_confirm_the_name_that_a_mage_had_while_hidden(party, seat):
    party("add Duke --ruleset spelljammer", "hide Duke", "do Duke hurt amount=1")
    party("rename Duke Stranger", "reveal Stranger")
    assert list(journal.reports(seat.reader(), mage="Stranger"))
    assert list(journal.reports(seat.reader(), mage="Duke")) == []


def test_a_seats_desk_does_not_lead_to_the_gms_drafts(party, seat):
    desk_of(Home.at(party.saves).open(None)).new_draft(Page("note", {}, "Note")).keep("The duke did it")
    desk = desk_of(seat)
    assert desk.drafts() == []
    assert [name for name in dir(desk) if not (name.startswith("_") or callable(getattr(desk, name)))] == []


def test_the_question_that_the_players_face_gets_lacks_the_gms_wording(party):
    with pytest.raises(NeedsAnswer) as raised:
        perform(Home.at(party.saves).open(None, player_view=True), Cast(mage="Oren", spell="Spark"))
    assert (raised.value.key, raised.value.gm_text) == ("result", "")
