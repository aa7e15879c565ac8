"""Learning and casting listed spells in the app."""

import pytest

from tests.support.app import on_the_loop, opened, seated
from tests.support.game import Game
from tests.support.hedge_list import hedge_game


@pytest.fixture
def game(tmp_path):
    return hedge_game(tmp_path)


def known(game, name="Ila"):
    return [spell["name"] for spell in game.mage(name)["spells"]]


@on_the_loop
async def test_the_mages_own_class_comes_first_and_each_spell_has_its_line(game):
    async with opened(game) as user:
        await user.keys("s =emb", "▸ Ember Cloak", "A spark flies at one foe.", "Wit +2 for 20 minutes")
        await user.keys("enter", "Ila learns Ember Cloak")
        await user.keys("j s =emb", "▸ Ember Dart")


@on_the_loop
async def test_several_are_ticked_and_learnt_as_one_step(game):
    game("note Ila first")
    async with opened(game) as user:
        await user.keys("s =dart tab =clo tab backspace =crones tab", "▸ Learn 2 spells", "✓ Ember Dart")
        await user.keys("=clo enter")
    assert known(game) == ["Ember Dart", "Crone's Eye", "Ember Cloak"]
    game("retract 3")
    assert len(known(game)) == 3
    game("undo 2")
    assert known(game) == []


@on_the_loop
async def test_a_spell_of_ones_own_may_have_a_listed_name(game):
    async with opened(game) as user:
        await user.keys("s =Ember_Dart down", "▸ Add Ember Dart")
        await user.keys("enter enter")
    assert "does" not in game.mage("Ila")["spells"][0]


@on_the_loop
async def test_another_mages_spell_is_copied_without_its_wear(game):
    game("learn Juno Bramble tier=3 uses=2 --harms 1d4")
    async with opened(game) as user:
        await user.keys("s =bra", "Juno's")
        await user.keys("enter")
    [spell] = game.mage("Ila")["spells"]
    assert (spell["does"], spell["fields"]) == ({"harms": "1d4"}, {"tier": 3, "quiet": "no", "uses": 0})


@on_the_loop
async def test_players_are_not_offered_a_foes_spells(game):
    game("learn Juno Bramble --harms 1d4", "side foe Juno")
    async with opened(game, player_view=True) as user:
        assert "Bramble" not in await user.keys("s =bra", "Add bra")


@on_the_loop
async def test_the_gm_finds_a_listed_spell_to_cast_and_a_seat_does_not(game):
    game("learn Ila Glim")
    async with seated(game, "Ila") as user:
        assert "Ember" not in await user.keys("c =emb", "Nothing matches")
    async with opened(game) as user:
        await user.keys("c =dart", "not learnt", "Deals 2d6 + 2")
        await user.keys("enter =Juno enter", "Ember Dart")
    assert game.stats("hp", name="Juno") <= 30 - 2 - 2
    assert known(game) == ["Glim"]


@on_the_loop
async def test_a_list_that_is_browsed_stays_while_its_spells_are_ticked(game):
    async with opened(game) as user:
        await user.keys("s down tab down tab up tab", "▸ Ember Cloak", "✓ Crone's Eye")
        await user.keys("=tier down tab", "▸ ✓ Ember Cloak", "Add tier")
        await user.keys("enter")
    assert known(game) == ["Crone's Eye", "Ember Cloak"]


def key_count(keys):
    return sum(len(word) - 1 if word.startswith("=") else 1 for word in keys.split())


@on_the_loop
async def test_fireball_is_its_first_letters_and_two_keys(tmp_path):
    game = Game(tmp_path, "new Moor", "add Ila --ruleset fifth class=wizard level=5", "learn Ila 'Fire Bolt'")
    async with opened(game) as user:
        assert "spellbook" not in await user.keys("s =fireb enter", "Ila learns Fireball")
    assert game.mage()["spells"][1]["does"]["on_save"] == "half"


# Each has the letters of a class, HP, AC, the six scores, and spells. The letters that are typed stand before a bar.
PARTY = {
    "Wren": (
        "so 32 12 8 14 14 10 12 18",
        "fire|Fire Bolt, ray|Ray of Frost, lig|Light, ma_m|Magic Missile, shi|Shield, chro|Chromatic Orb, "
        "sco|Scorching Ray, mist|Misty Step, has|Haste, fireb|Fireball",
    ),
    "Ila": (
        "wi 27 12 8 14 12 18 12 10",
        "fire|Fire Bolt, mag|Mage Hand, pre|Prestidigitation, det|Detect Magic, ma_a|Mage Armor, shi|Shield, "
        "sle|Sleep, web|Web, inv|Invisibility, cou|Counterspell, fireb|Fireball, fly|Fly",
    ),
    "Odo": (
        "cl 38 18 14 10 14 10 18 12",
        "sac|Sacred Flame, gui|Guidance, spa|Spare the Dying, ble|Bless, cur|Cure Wounds, hea|Healing Word, "
        "g_bo|Guiding Bolt, aid|Aid, spi|Spiritual Weapon, s_gu|Spirit Guardians, rev|Revivify",
    ),
    "Vex": (
        "war 38 13 8 14 14 12 10 18",
        "eld|Eldritch Blast, min|Minor Illusion, hex|Hex, hel|Hellish Rebuke, hol|Hold Person, hyp|Hypnotic Pattern",
    ),
    "Bram": ("fi 44 18 18 12 14 10 12 8", ""),
    "Pip": ("ro 33 15 10 18 12 12 12 14", ""),
}


@on_the_loop
async def test_six_characters_with_39_spells_are_typed_in_400_keys(tmp_path):
    game = Game(tmp_path, "new Moor")
    pressed, wanted = 0, {}
    async with opened(game) as user:
        for name, (sheet, book) in PARTY.items():
            letters, *numbers = sheet.split()
            spells = [spell.split("|") for spell in book.split(", ") if spell]
            keys = "a" if wanted else "a =fi enter"
            keys += " " + " tab ".join(f"={value}" for value in (name, letters, 5, *numbers)) + " enter"
            if spells:
                keys += " s " + " tab ".join(f"={typed}" for typed, _ in spells) + " enter"
            await user.keys(keys)
            pressed += key_count(keys)
            wanted[name] = [spell for _, spell in spells]
    assert {name: known(game, name) for name in PARTY} == wanted
    assert sum(map(len, wanted.values())) == 39
    assert game.stats("class", "level", "hp", "ac", "wis", name="Odo") == ("cleric", 5, 38, 18, 18)
    assert pressed <= 400
