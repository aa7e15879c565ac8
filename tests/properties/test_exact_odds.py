"""The odds, which skip the steps that do not decide a cast, are those of casting with every throw of the dice."""

from collections import Counter
from fractions import Fraction
from math import prod
from random import Random

import msgspec
import pytest

from tests.properties.plays import ANSWERS, accepted_ruleset, attempt, new_game, reader_of, seeds
from tests.properties.rulesets import EFFECTS, SmallCastMaker
from tracker.actions.changes.casts import Cast
from tracker.engine.journal.events import RowHit
from tracker.engine.play import casting
from tracker.engine.play.inputs import Given, ScriptedInput
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.player import STEP_PLAYER
from tracker.engine.state import Campaign

MOST_THROWS = 200
GIVEN = Given(answers=tuple(tuple(pair.split("=")) for pair in ANSWERS.split()[1::2]))


class Odometer:
    """Stands in for `Random`. Each `turn` moves on to the next sequence of faces, until all have been shown."""

    def __init__(self):
        self.dice = []  # each as the faces that it has still to show, and its number of sides
        self.thrown = 0

    def randint(self, lowest, highest):
        if self.thrown == len(self.dice):
            self.dice.append((list(range(lowest, highest + 1)), highest - lowest + 1))
        self.thrown += 1
        return self.dice[self.thrown - 1][0][-1]

    @property
    def chance(self):
        return Fraction(1, prod(sides for _, sides in self.dice))

    def turn(self):
        self.thrown = 0
        while self.dice and len(self.dice[-1][0]) == 1:
            self.dice.pop()
        if self.dice:
            self.dice[-1][0].pop()
        return bool(self.dice)


def first_miscast_row(ledger, caster, tables):
    """Neither another mage's rows count, nor those that a secret effect has rolled."""
    hits = [event for event in ledger.journal.events if isinstance(event, RowHit) and event.mage == caster]
    for hit in hits:
        is_a_secrets = hit.row.startswith("dreams:") and set(hit.causes) & set(hit.was_secret)
        if hit.row.partition(":")[0] in tables and not is_a_secrets:
            return hit.row
    return None


def counted_odds(game, mage, spell):
    """The chance of each outcome, and of each first row; or None if there are too many throws to play."""
    reader = reader_of(game)
    uid, cast = reader.mage(mage).uid, Cast(mage=mage, spell=spell, force=True).attempt(reader)
    tables = [key for key, table in reader.rules("generated").tables.items() if table.miscast]
    saved, dice, chances = msgspec.json.encode(reader.state), Odometer(), Counter()
    for _ in range(MOST_THROWS):
        state = msgspec.json.decode(saved, type=Campaign)
        ledger = Ledger(state, reader.rules, ScriptedInput(GIVEN, dice), STEP_PLAYER)
        chances[casting.cast(ledger, state.mages[uid], cast)] += dice.chance
        if row := first_miscast_row(ledger, uid, tables):
            chances[row] += dice.chance
        if not dice.turn():
            return dict(chances)
    return None


def stated_odds(game, mage, spell):
    reply = game(f"odds {mage} {spell} {ANSWERS}")
    chances = {outcome: reply[outcome] for outcome in ("success", "failure", "miscast")} | reply["rows"]
    return {key: Fraction(chance) for key, chance in chances.items() if Fraction(chance)}


@pytest.mark.parametrize("seed", seeds(16))
def test_the_odds_are_those_of_playing_every_throw(tmp_path, seed):
    rng = Random(seed)
    for trial in range(20):
        game = new_game(tmp_path / str(trial), accepted_ruleset(rng, SmallCastMaker, versions=[3]))
        attempt(game, f"cast Ila Aura --force {ANSWERS}")
        for effect in rng.sample(EFFECTS, 2):
            attempt(game, f"afflict Ila {effect} {ANSWERS}")
        spell = rng.choice(["Bolt", "Aura"])
        if counted := counted_odds(game, "Ila", spell):
            assert stated_odds(game, "Ila", spell) == counted
            return
    raise AssertionError("The generated casts roll too many dice.")
