"""A new action, in a new module, works in every face after one line in the registry."""

from typing import Annotated

import pytest

from tests.support.app import on_the_loop, opened
from tracker.actions import registry
from tracker.actions.action import Action
from tracker.actions.parameters import Parameter
from tracker.actions.targets import MAGE, MageRef
from tracker.cli.commands import table
from tracker.views.reader import Ref


def forget_the_registry():
    registry.actions.cache_clear()
    table.sections.cache_clear()


@pytest.fixture
def party(game, monkeypatch):
    monkeypatch.setitem(registry.SECTIONS, "Mages", [*registry.SECTIONS["Mages"], "tests.play.tithes:Tithe"])
    forget_the_registry()
    game(*(f"add {name} --ruleset companion hp=20/50" for name in ("Ila", "Juno", "Oren")))
    yield game
    forget_the_registry()


def hit_points(game):
    return [mage["stats"]["hp"]["value"] for mage in game("show")["mages"]]


def test_it_is_a_command_with_help_and_undo(party):
    assert "Move hit points from one mage to another." in party.text("--help")
    assert "How many are lost on the way." in party.text("tithe --help")
    assert party("tithe ila oren 5")["text"][0] == "Ila pays 5 to Oren"
    assert hit_points(party) == [15, 20, 24]
    assert party("tithe Juno Ila ' +3 ' --fee −2 --no-aloud")["text"][0] == "Juno pays 3"
    assert hit_points(party) == [20, 17, 24]
    party("undo 2")
    assert hit_points(party) == [20, 20, 20]
    party("redo")
    assert hit_points(party) == [15, 20, 24]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("Ila Oren lots", 'Points must be a whole number, not "lots".'),
        ("Ila Oren 3 --fee 0.5", 'Fee must be a whole number, not "0.5".'),
        ("Ila Oren 99999999", "Points is past the limit of 1,000,000."),
        ("Ila Oren -3", "A tithe is 1 point or more."),
        ("Ila Orren 3", 'There is no mage "Orren". Did you mean "Oren"?'),
    ],
)
def test_its_bad_input_gets_the_usual_messages(party, words, message):
    assert party.refused(f"tithe {words}") == message


@on_the_loop
async def test_the_app_asks_for_its_second_mage_and_its_numbers(party):
    async with opened(party) as user:
        await user.keys("down colon =tithe enter =oren enter", "Points", "Fee", "How many are paid.")
        await user.keys("=x enter", 'Points must be a whole number, not "x".')
        await user.keys("backspace =4 enter", "Juno pays 4 to Oren")
        assert hit_points(party) == [20, 16, 23]
        await user.keys("u")
    assert hit_points(party) == [20, 20, 20]


def test_a_retraction_plays_it_again(party):
    slip = party("set Ila hp=40", "log")["entries"][-1]["n"]
    party("tithe Ila Oren 5 --fee 2", "rename Oren Wren", f"retract {slip}")
    assert hit_points(party) == [15, 20, 23]


@pytest.mark.parametrize(
    ("annotation", "message"),
    [
        (Annotated[float, Parameter("Count")], "cannot be of the type"),
        (Annotated[list[str], Parameter("Count")], "cannot be of the type"),
        (Annotated[dict[str, int], Parameter("Count")], "cannot be of the type"),
        (Annotated[Ref, Parameter("Count")], "cannot be of the type"),
        (Annotated[int, Parameter("Count", target=MAGE)], "cannot be of the type"),
        (Annotated[bool, Parameter("Count")], "is a switch"),
        (int, "must be Annotated"),
        (MageRef | None, "must be Annotated"),
    ],
)
def test_a_parameter_that_no_face_could_fill_in_is_rejected_as_its_class_is_made(annotation, message):
    with pytest.raises(TypeError, match=rf"Tally\.count {message}"):

        class Tally(Action, frozen=True, kw_only=True):
            command = "tally"

            count: annotation
