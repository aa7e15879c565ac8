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
        terminal.wait_for("Taken back: Note: Mistaken")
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


def test_a_page_is_there_again_after_a_hang_up(game):
    with app(game) as terminal:
        terminal.wait_for("No mages yet")
        terminal.send("n\rThe abbot lies\x03")
        terminal.wait_for("Leave Miscast?")
        terminal.hang_up()
        terminal.wait_for_exit()
    with app(game) as terminal:
        terminal.wait_for("You left this unsaved", "The abbot lies")


def test_the_player_view_outlasts_the_app(game):
    game("add Ila --ruleset spelljammer", "add Lich --ruleset companion --hidden")
    with app(game) as terminal:
        terminal.wait_for("Lich")
        terminal.send("vq")
        assert terminal.wait_for_exit() == 0
    with app(game) as terminal:
        terminal.wait_for("Ila")
        assert b"Lich" not in terminal.received


def test_a_bare_modifier_leaves_a_card_open(game):
    game("add Ila --ruleset spelljammer", "learn Ila Bolt", "add Grom --ruleset companion", "dice typed")
    shift, control, caps_lock = "\x1b[57441;2u", "\x1b[57442;5u", "\x1b[57358;2u"
    with app(game) as terminal:
        terminal.wait_for("Grom")
        terminal.send(f"c@grom{ENTER}{ENTER}5{ENTER}")
        terminal.wait_for("the spell lands")
        terminal.send("Y")
        terminal.wait_for("The spell works")
        terminal.send(f"{shift}{control}{caps_lock}d")
        terminal.wait_for("Damage to Grom")
