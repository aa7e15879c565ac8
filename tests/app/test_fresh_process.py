"""The app as a user starts it: in a process of its own, which has imported nothing for an earlier test."""

from tests.support.game import install
from tests.support.seats import Seat
from tests.support.terminal import MISCAST, Terminal

ENTER = "\r"
OMENS = """
format = 2
name = "Omens"
[stats]
luck = { default = 3 }
[questions]
omen = { ask = "What is the omen?", choices = ["good", "bad"] }
[actions.divine]
steps = [{ roll = "1d6", as = "sign" }, { ask = "omen" }, { change = "luck", by = 1 }]
"""


def app(game, *flags):
    return Terminal([*MISCAST, "--saves", game.saves, *flags])


def test_a_step_is_retracted_across_actions_that_the_app_has_not_used(game, tmp_path):
    game("add Ila --ruleset spelljammer", "export mage Ila ila.toml", "note Mistaken", "learn Ila Bolt")
    game("import mage ila.toml --as Wren")
    with app(game) as terminal:
        terminal.wait_for("Wren")
        terminal.send("lMistaken")
        terminal.wait_for("Journal, newest first", "Search  Mistaken")
        terminal.send(ENTER)
        terminal.wait_for("Take back only this? Note: Mistaken")
        terminal.send("y" + ENTER)
        terminal.wait_for("Retracted: Note: Mistaken")
    assert game("notes")["notes"] == []
    assert [mage["name"] for mage in game("show")["mages"]] == ["Ila", "Wren"]


def test_a_seats_waiting_action_is_answered(game):
    install(game, OMENS)
    game("add Ila --ruleset mine")
    Seat(game, "Ila").waits("do Ila divine")
    with app(game) as terminal:
        terminal.wait_for("WAITING")
        terminal.send("i")
        terminal.wait_for("What is the omen?")
        terminal.send("good" + ENTER)
        terminal.wait_for("3 → 4")
    assert game.stats("luck") == 4
