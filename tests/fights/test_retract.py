"""Taking one step out of the past, and playing the later ones again."""

import shutil

import pytest

from tests.fights.looks import hp, names, said, seen_by_players
from tests.safety.test_saves import OLD_SAVES
from tests.support.game import Game, install, step
from tests.support.short_cuts import played_once

START = (
    "add Ila --ruleset spelljammer",
    "add Tam --ruleset savage",
    "add Grom --ruleset companion hp=500",
    "learn Ila Bolt --harms 2d6",
    "learn Tam Blast cost=2",
)
HEDGE = """
format = 2
name = "Hedge"
stats.mana = { pool = true, default = 20 }
spell.cost = { default = 1 }
casting.steps = [{ change = "mana", by = "-cost" }]
"""


@pytest.fixture
@played_once
def party(game):
    game(*START)
    return game


def entries(game):
    return {entry["n"]: entry for entry in game("log")["entries"]}


@pytest.mark.parametrize(
    "mistake",
    [
        "set Ila hp-=5",
        "cast Ila Bolt target=Grom --dice 99,86",
        "advance 3h",
        "side foe Grom",
        "learn Ila Bolt cost=4",
        "add Juno --ruleset puissance",
    ],
)
def test_the_state_is_as_if_the_step_had_never_been_made(party, tmp_path, mistake):
    later = (
        "learn Ila Ward --for 2h --gives dex=2 --save",
        "cast Ila Ward target=Ila --dice 10 --answer resisted=no",
        "cast Ila Bolt target=Grom --dice 10,7",
        "cast Tam Blast --dice 1,1,7 --answer defile=no",
        "round 3",
    )
    n = step(party, mistake)
    party(*later, f"retract {n}")
    assert party("show") == Game(tmp_path / "twin", "new test", *START, *later)("show")


def test_later_steps_keep_the_dice_that_the_app_rolled(party):
    n = step(party, "do Grom hurt amount=5")
    party("learn Ila Bolt --harms 4d100", "cast Ila Bolt target=Grom --dice 10")
    left = hp(party, "Grom")
    party(f"retract {n}")
    assert hp(party, "Grom") == left + 5


def test_a_later_step_may_turn_out_otherwise_with_the_same_dice(party):
    n = step(party, "set Tam bonus=1")
    party("cast Tam Blast --dice 3,2", f"retract {n}")
    assert party.stats("pp", name="Tam") == 9


@pytest.mark.parametrize(
    ("mistake", "span", "clock"),
    [
        ("advance 2h", "morning", {"day": 2, "time": "04:00"}),
        ("invent Ila Dazzled --for 3h", "next", {"day": 1, "time": "11:00"}),
    ],
)
def test_later_advances_keep_their_resolved_span(party, mistake, span, clock):
    n = step(party, mistake)
    assert party(f"advance {span}", f"retract {n}", "show")["clock"] == clock


def test_later_steps_keep_their_copy_of_the_ruleset(party):
    install(party, HEDGE, "hedge")
    party("add Wren --ruleset hedge")
    n = step(party, "set Ila hp-=5")
    party("cast Wren Charm cost=1")
    install(party, HEDGE.replace("-cost", "-5 * cost"), "hedge")
    party(f"retract {n}")
    assert party.stats("mana", name="Wren") == 19


def test_a_later_import_keeps_its_content(party, tmp_path):
    party("export mage Ila ila.toml")
    n = step(party, "set Ila hp-=5")
    party("import mage ila.toml --as Wren")
    (tmp_path / "ila.toml").unlink()
    party(f"retract {n}")
    assert party.mage("Wren") == party.mage("Ila") | {"name": "Wren"}


def test_a_later_benny_is_played_again(party):
    n = step(party, "set Tam pp-=3")
    party("cast Tam Blast --dice 2,3", "benny Tam --dice 5,1", f"retract {n}")
    assert party.stats("pp", name="Tam") == 8


def test_undone_steps_are_skipped_and_earlier_retractions_hold(party):
    first, second = step(party, "set Grom hp-=1"), step(party, "set Grom hp-=2")
    party("set Grom hp-=4", "undo", "set Grom hp-=8", f"retract {second}", f"retract {first}")
    assert hp(party, "Grom") == 492


@pytest.mark.parametrize(
    ("before", "mistake", "cast"),
    [
        pytest.param(["set Tam pp=0"], "set Tam pp=10", "cast Tam Blast --dice 5,1", id="refused"),
        pytest.param([], "set Tam skill=8", "cast Tam Blast --dice 5,1", id="another die"),
        pytest.param([], "set Tam wild_card=no", "cast Tam Blast --dice 5", id="one more die"),
        pytest.param(["afflict Tam stunned"], "end Tam stunned", "cast Tam Blast --dice 5,1", id="a new answer"),
    ],
)
def test_a_later_step_that_no_longer_fits_is_named_and_nothing_changes(party, before, mistake, cast):
    party(*before)
    n = step(party, mistake)
    party(cast, "round")
    assert "Blast" in party.refused(f"retract {n}")


def test_the_entry_is_marked_and_later_entries_keep_their_text(party):
    n = step(party, "set Ila sp-=5")
    party("cast Ila Bolt target=Grom --dice 10,7")
    before = entries(party)
    retraction = step(party, f"retract {n}")
    after = entries(party)
    assert list(after) == [*before, retraction]
    assert {number: after[number] for number in before} == before | {n: before[n] | {"undone": True}}


def test_a_preview_lists_the_differences_and_changes_nothing(party):
    n = step(party, "set Grom hp-=100")
    party("set Grom hp-=23")
    before = party("show"), party("log")
    preview = said(party(f"retract {n} --preview"))
    assert (party("show"), party("log")) == before
    for differences in (preview, said(party(f"retract {n}")), str(party("log")["entries"][-1])):
        assert all(word in differences for word in ("Grom", "377", "477"))


def test_a_retraction_is_one_step_that_can_be_undone(party):
    n = step(party, "set Grom hp-=1")
    party("set Grom hp-=2", f"retract {n}", "undo")
    assert (hp(party, "Grom"), entries(party)[n]["undone"]) == (497, False)
    party("redo")
    assert (hp(party, "Grom"), entries(party)[n]["undone"]) == (498, True)


@pytest.mark.parametrize(
    ("before", "mistake", "secret"),
    [
        ([], "invent Ila Hexed dex=-3 --secret", "Hexed"),
        (["hide Grom"], "set Grom hp-=3", "Grom"),
        (["side foe Grom"], "set Grom hp-=3", "497"),
    ],
)
def test_a_retraction_is_veiled_like_any_other_step(party, before, mistake, secret):
    party(*before)
    n = step(party, mistake)
    party("round", f"retract {n}")
    for look in ("log", "recap", "export journal", "undo"):
        assert secret not in str(seen_by_players(party, look)), look


def test_the_players_entries_are_numbered_without_gaps(party):
    party("note Secret", "invent Ila Hexed --secret", "round")
    numbers = [entry["n"] for entry in party("log --player-view")["entries"]]
    assert numbers == list(range(1, len(START) + 2))


def test_a_retraction_is_refused_in_the_player_view(party):
    party.refused(f"retract {step(party, 'set Grom hp-=1')} --player-view")


def test_solo_play_needs_the_gms_view(party):
    party("solo on")
    n = step(party, "set Grom hp-=1")
    party.refused(f"retract {n}")
    party(f"retract {n} --gm-view")
    assert hp(party, "Grom") == 500


def test_an_undo_a_redo_and_an_undone_step_cannot_be_retracted(party):
    undone, undo = step(party, "set Grom hp-=1"), step(party, "undo")
    party.refused(f"retract {undone}")
    party.refused(f"retract {undo}")
    party.refused(f"retract {step(party, 'redo')}")
    party(f"retract {undone}")
    party.refused(f"retract {undone}")


@pytest.mark.parametrize("number", ["0", "999", "last"])
def test_a_step_that_does_not_exist_cannot_be_retracted(party, number):
    party.refused(f"retract {number}")


def test_a_retraction_does_not_reach_across_a_restore(party):
    old = step(party, "set Grom hp-=1")
    party("round", "restore latest")
    new = step(party, "set Grom hp-=2")
    assert "restore" in party.refused(f"retract {old}").lower()
    party(f"retract {new}")
    assert hp(party, "Grom") == 499


def test_a_retraction_does_not_reach_a_step_from_save_format_one(tmp_path):
    old = Game(shutil.copytree(OLD_SAVES / "1", tmp_path / "old"))
    standing = [n for n, entry in entries(old).items() if not entry["undone"] and entry["kind"] not in ("undo", "redo")]
    new = step(old, "add Grom --ruleset companion")
    old.refused(f"retract {standing[-1]}")
    old("round", f"retract {new}")
    assert "Grom" not in names(old)
