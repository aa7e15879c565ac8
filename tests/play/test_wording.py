"""The lines that the app writes are ones that a person would say."""

import pytest

from tests.support.game import Game, install
from tracker.base import grammar


def playing(tmp_path, ruleset, *lines):
    return Game(tmp_path, "new test", f"add Ila --ruleset {ruleset}", f"add Juno --ruleset {ruleset}", *lines)


@pytest.mark.parametrize("words", ["an 8", "an 11", "an 18", "an 80", "an 11,000", "a 110", "a 1d8", "a 7", "an hour"])
def test_the_article_goes_by_the_sound(words):
    assert grammar.with_article(words.partition(" ")[2]) == words


@pytest.mark.parametrize("name", ["Migraines", "Swarms of bees", "Splendid ideas", "Two left feet", "Undead (mill)"])
def test_a_name_of_several(name):
    assert grammar.is_plural(name)


@pytest.mark.parametrize(
    "name", ["Blindness", "Arthritis", "Chaos", "Gas", "Bonus", "Omen", "Mouthful of moths", "Detect Thoughts", ""]
)
def test_a_name_of_one(name):
    assert not grammar.is_plural(name)


@pytest.mark.parametrize(
    ("label", "value", "said"),
    [
        ("days", 26, "26 days"),
        ("days", 1, "1 day"),
        ("bodies", 1, "1 body"),
        ("puissance lost", 10, "10 puissance lost"),
        ("curse level", 2, "curse level 2"),
        ("move speed", 30, "move speed 30"),
        ("count", 12, "12 of them"),
    ],
)
def test_an_amount_stands_where_it_is_said(label, value, said):
    assert grammar.amount_of(label, value) == said


def test_a_verb_agrees_with_an_effect_or_an_entry(tmp_path):
    game = playing(tmp_path, "spelljammer", "afflict Ila migraines")
    assert "Ila's Migraines now have 2 days left" in game.text("retime Ila migraines 2d")
    assert "Rats enter the world" in game.text("world add Rats --for 1d")
    assert [event["text"] for event in game("upcoming")["events"]] == ["Rats end", "Ila: Migraines end"]


def test_a_spell_is_one_thing_to_everyone(tmp_path):
    game = playing(tmp_path, "spelljammer", "learn Ila Wings --for '2 rounds'", "encounter start")
    game("cast Ila Wings --success", "round", "round")
    for view in ("--gm-view", "--player-view"):
        log = game.text(f"log {view}")
        assert "Wings is in its last round\n" in log
        assert "Wings ends\n" in log


def test_death_is_no_recovery_from_dying(tmp_path):
    game = playing(tmp_path, "fifth", "do Ila hurt amount=8", "do Ila hurt amount=8")
    for view in ("--gm-view", "--player-view"):
        assert "Dead takes the place of Dying\n" in game.text(f"log {view}")


def test_a_landing_lists_its_targets(tmp_path):
    game = playing(tmp_path, "puissance", "learn Ila Bolt --harms 1")
    told = game("cast Ila Bolt target=Ila,Juno --success")["text"]
    assert {"Target: Ila, Juno", "The spell lands on Ila and Juno."} <= set(told)
    assert "It reaches nobody." in game("cast Ila Bolt --row Reversal")["text"]
    assert "The spell lands on Juno, and does the opposite." in game("cast Ila Bolt target=Juno --row Reversal")["text"]


def test_what_is_whole_says_so(tmp_path):
    game = playing(tmp_path, "spelljammer")
    assert "Ila: SP cannot go any higher" in game.text("set Ila sp+=6")
    assert "There is nothing to heal." in game.text("do Ila heal amount=6")


def test_an_effects_values_are_said_in_order(tmp_path):
    game = playing(tmp_path, "puissance")
    told = game("afflict Ila drained --dice 5,20")["text"]
    assert {"3d6 = 5, puissance lost to Drained: 5 + 1 = 6", "4d10 = 20, weeks of Drained"} <= set(told)
    assert "6 puissance lost, 20 weeks" in game.text("show")
    game("advance 1d", "end Ila drained")
    assert "Ila is no longer Drained" in game.text("recap")


def test_cures_are_worded_alike(tmp_path):
    game = playing(tmp_path, "spelljammer", "afflict Ila amnesia")
    for command in ("show", "recap"):
        assert "cured by heal or remove curse" in game.text(command).lower()


def test_a_rulesets_article_fits_the_number_after_it(tmp_path):
    game = Game(tmp_path, "new test")
    call = 'actions.call = { fields.amount = {}, steps = [{ say = "A {amount}! Ila {amount} has a {amount}." }] }'
    install(game, f'format = 3\nname = "Mine"\nextends = "companion"\n{call}\n')
    game("add Ila --ruleset mine")
    assert "An 8! Ila 8 has an 8." in game.text("do Ila call amount=8")
    assert "A 7! Ila 7 has a 7." in game.text("do Ila call amount=7")
