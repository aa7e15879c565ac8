"""Playing the recorded steps again, on an empty campaign, gives the saved state."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.properties.plays import (
    accepted_ruleset,
    any_command,
    attempt,
    install,
    new_game,
    reader_of,
    seeds,
    standing_steps,
)
from tracker.actions.history.later_steps import play_again
from tracker.store.save import Save
from tracker.views.reader import CampaignReader


def replayed(reader):
    empty = Save.empty()
    empty.rulesets = reader.save.rulesets
    for step in standing_steps(reader.save):
        play_again(CampaignReader("again", empty, reader.library, False), step.played)
    return empty.campaign


@pytest.mark.parametrize("seed", seeds(10))
def test_the_recorded_steps_give_the_saved_state(tmp_path, seed):
    rng = Random(seed)
    game = new_game(tmp_path / "saves", accepted_ruleset(rng))
    sheet = tmp_path / "sheet.toml"
    for upheaval in rng.sample(["edit", "import", "rename", "retire"], 4):
        mages = [mage.name for mage in reader_of(game).state.mages.values()]
        for _ in range(6):
            attempt(game, any_command(rng, mages))
        mage = rng.choice(mages)
        if upheaval == "edit":
            install(game, accepted_ruleset(rng))
        elif upheaval == "import":
            attempt(game, f"export mage {mage} {sheet.name}")
            attempt(game, f"import mage {sheet.name} --as Wren")
            sheet.unlink(missing_ok=True)
        elif upheaval == "rename":
            attempt(game, f"rename {mage} Tam")
        else:
            attempt(game, f"{rng.choice(['retire', 'remove'])} {mage}")
            attempt(game, "add Juno --ruleset generated")

    reader = reader_of(game)
    assert len(standing_steps(reader.save)) > 5
    assert replace(replayed(reader), serial=0) == replace(reader.state, serial=0)
