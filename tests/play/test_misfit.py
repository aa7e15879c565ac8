"""Undo, redo and retract never write a step's values over a state that the step did not leave."""

import re
import shutil

import msgspec
import pytest

from tests.safety.test_saves import OLD_SAVES
from tests.support.game import Game
from tracker.actions.campaigns.session import SavesDirectory, open_campaign
from tracker.engine.state import Mage


def without_a_step(game, change):
    with open_campaign(SavesDirectory(game.saves), "test").changing() as save:
        change(save.campaign)


def give_600_gold(campaign):
    (ila,) = campaign.mages.values()
    (gold,) = ila.counters
    ila.stats[gold] = 600


@pytest.fixture
def ila(game):
    game("add Ila --ruleset spelljammer", "counter Ila Gold 5", "note Plot", "set Ila gold=10", "set Ila hp=7")
    return game


def test_undo_goes_as_far_as_the_steps_fit(ila):
    without_a_step(ila, give_600_gold)
    assert "After 1 step, the next one to undo does not fit the campaign" in ila.refused("undo 2")
    ila("undo")
    assert "The step to undo does not fit the campaign" in ila.refused("undo")
    assert ila.stats("hp") == 20


def test_redo_is_refused_likewise(ila):
    ila("undo 2")
    without_a_step(ila, give_600_gold)
    assert "The step to redo does not fit the campaign" in ila.refused("redo")


@pytest.mark.parametrize("line", ["retract 3", "retract 3 --preview"])
def test_a_retraction_names_the_step_that_does_not_fit(ila, line):
    without_a_step(ila, give_600_gold)
    assert ila.refused(line).startswith('The step "Ila')


def test_a_step_of_a_mage_who_is_gone_is_refused(ila):
    without_a_step(ila, lambda campaign: campaign.mages.clear())
    assert "does not fit" in ila.refused("undo")


def test_redo_does_not_overwrite_what_the_step_did_not_find(ila):
    ila("encounter start", "undo")
    without_a_step(ila, lambda campaign: setattr(campaign, "encounter_ends", campaign.now + 60))
    assert "does not fit" in ila.refused("redo")


def test_the_refusal_tells_the_players_no_secret(ila):
    ila("note Treason")
    without_a_step(ila, lambda campaign: campaign.notes.clear())
    assert "Treason" not in ila.refused("undo --player-view")


def test_the_uid_counter_and_values_at_their_defaults_are_no_misfit(ila):
    ila("add Tam --ruleset savage", "undo", "hide Ila", "reveal Ila", "side foe Ila", "side party Ila")
    shown = ila("advance 1d", "retract 3", "show")
    assert ila("undo 11", "show")["mages"] == []
    assert ila("redo 11", "show") == shown


@pytest.mark.parametrize("version", ["1", "2"])
def test_every_step_of_an_old_save_fits_after_its_mages_are_renamed(tmp_path, version):
    old = Game(shutil.copytree(OLD_SAVES / version, tmp_path / "saves"))
    for number, mage in enumerate(old("show --all")["mages"]):
        old(["rename", mage["name"], f"Other {number}"])
    shown = old("show --all")
    steps = int(re.search(r"only (\d+)", old.refused("undo 9999"))[1])
    assert old(f"undo {steps}", "show --all")["mages"] == []
    assert old(f"redo {steps}", "show --all") == shown


def test_a_step_that_spells_out_a_default_still_fits(game):
    """As a migrated step may."""
    game("add Ila --ruleset spelljammer", "add Tam --ruleset savage", "undo")
    with open_campaign(SavesDirectory(game.saves), "test").changing() as save:
        step = save.journal.entry(2)
        (added,) = step.changes
        added.new = added.new | {"retired": False, "notes": {}}
        save.meta.head = save.journal.append(step)
        save.campaign.mages[2] = msgspec.convert(added.new, Mage, str_keys=True)
    assert [mage["name"] for mage in game("undo", "show")["mages"]] == ["Ila"]
