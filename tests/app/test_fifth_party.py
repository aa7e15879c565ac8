"""Setting up a fifth-edition party in the app, and resting it."""

import re

from tests.support.app import on_the_loop, opened


def labels(screen):
    """Those of a form's fields. Its last line is advice."""
    return re.findall(r"^│ [▸ ] (\S+(?: \S+)*)", screen, re.MULTILINE)[:-1]


@on_the_loop
async def test_the_form_for_a_new_mage_follows_the_class(game):
    async with opened(game, (80, 60)) as user:
        assert {"Wild", "Spell DC", "Level 1 slots"} <= set(labels(await user.keys("a =fifth enter")))
        fighter = labels(await user.keys("=Bram tab =fi"))
        assert not {"Wild", "Spell DC", "Level 1 slots", "Pact slots", "Temp HP", "Caster level"} & set(fighter)
        assert "Pact slots" in labels(await user.keys("=war"))
        assert {"Caster level", "Pact level", "Temp HP"} <= set(labels(await user.keys("ctrl+o")))
        await user.keys("enter", "Bram joins")
    assert game.stats("class", "pact_slots") == ("warlock", 1)


@on_the_loop
async def test_a_foe_is_a_name_and_hit_points(game):
    game("add Bram --ruleset fifth class=fighter")
    async with opened(game) as user:
        assert labels(await user.keys("F")) == ["Name", "HP", "AC", "How many", "Hidden"]
        screen = await user.keys("=Goblin tab 7 enter")
        assert re.search(r"foe +Goblin +HP +7/7$", screen, re.MULTILINE), screen
    assert game.mage("Goblin")["side"] == "foe"


@on_the_loop
async def test_a_fighter_is_offered_no_casters_actions_or_gains(game):
    game("add Bram --ruleset fifth class=fighter level=4 hp=36")
    async with opened(game) as user:
        screen = await user.keys("colon =action enter", "Short rest")
        assert "Arcane" not in screen
        assert "sorcery" not in screen
        assert labels(await user.keys("escape colon =level enter")) == [
            "HP max",
            "STR",
            "DEX",
            "CON",
            "INT",
            "WIS",
            "CHA",
        ]
        await user.keys("=+8 enter", "Bram reaches level 5")
    assert game.stats("level", "hp", "hit_dice", "con_save") == (5, 44, 5, 3)


@on_the_loop
async def test_only_a_ritual_is_offered_as_one(game):
    game(
        "add Ila --ruleset fifth class=wizard", "learn Ila Peek spell_level=1 ritual=yes", "learn Ila Zap spell_level=1"
    )
    async with opened(game) as user:
        assert "As ritual" not in await user.keys("c down", "Slot")
        await user.keys("up", "As ritual")
        await user.keys("tab tab y enter", "Ila casts Peek")
        assert "Prepared" not in user.sees("Ritual")
    assert game.stats("slots1") == 2


@on_the_loop
async def test_the_party_rests_in_one_dialog_and_one_step(game):
    game(
        "add Bram --ruleset fifth class=fighter level=5 hp=10/44 con=14",
        "add Vex --ruleset fifth class=warlock level=5 hp=20/38 pact_slots=0/2",
        "add Goblin --ruleset fifth hp=7 --side foe",
        "dice typed",
    )
    before = game("show")
    async with opened(game) as user:
        assert re.search(r"Vex +Pact .*0/2", user.screen)
        assert labels(await user.keys("colon =rest enter", "It takes 1 hour.", "HP 10/44, Hit dice 5/5")) == [
            "Bram",
            "Vex",
        ]
        await user.keys("6 enter", "with 5 in hand")
        await user.keys("backspace 1 tab 1 enter", "1d10")
        await user.keys("7 enter", "1d8")
        await user.keys("3 enter", "Short rest for the party", "09:00")
    assert (game.stats("hp", name="Bram"), game.stats("hp", "pact_slots", name="Vex")) == (19, (23, 2))
    assert game("undo", "show") == before


# The first letters of each class; then HP, AC and the six scores, of which a 10 is left as it is.
PARTY = {
    "Sable": ("so", "32 12 8 14 14 10 12 18"),
    "Ila": ("wi", "32 12 8 14 14 18 12 10"),
    "Oren": ("c", "38 18 14 10 14 10 18 12"),
    "Vex": ("w", "38 14 8 14 14 12 10 18"),
    "Bram": ("p", "44 18 18 10 14 8 10 14"),
    "Pip": ("ro", "38 15 8 18 14 12 12 10"),
}
SPELLS = {
    "Sable": "Fire Bolt, Ray of Frost, Shield, Magic Missile, Misty Step, Scorching Ray, Fireball, Haste",
    "Ila": "Fire Bolt, Mage Hand, Mage Armor, Detect Magic, Sleep, Web, Invisibility, Counterspell, Fireball, Fly",
    "Oren": "Sacred Flame, Guidance, Bless, Cure Wounds, Healing Word, Guiding Bolt, Aid, Hold Person, "
    "Spirit Guardians, Revivify",
    "Vex": "Eldritch Blast, Minor Illusion, Hex, Hellish Rebuke, Darkness, Hypnotic Pattern, Fear",
    "Bram": "Divine Smite, Command, Heroism, Shield of Faith",
    "Pip": "",
}
# What is typed where the first three letters find another spell first.
TYPED = {
    "Fireball": "fireb",
    "Mage Armor": "arm",
    "Magic Missile": "miss",
    "Guiding Bolt": "bol",
    "Spirit Guardians": "spi_g",
    "Divine Smite": "div_s",
    "Shield of Faith": "fai",
}


def keys_for(name):
    (letters, numbers), spells = PARTY[name], SPELLS[name]
    keys = ["a", *name, "tab", *letters, "tab", "5"]
    for number in numbers.split():
        keys += ["tab", *number.removeprefix("10")]
    keys.append("enter")
    if spells:
        keys.append("s")
        for spell in spells.split(", "):
            keys += [*TYPED.get(spell, spell[:3].lower()), "tab"]
        keys[-1] = "enter"
    return ["space" if key == "_" else key for key in keys]


@on_the_loop
async def test_six_characters_with_39_spells_take_400_keys_at_most(game):
    keys = [key for name in PARTY for key in keys_for(name)]
    keys.insert(1, "enter")  # only the first of them is asked for a ruleset
    async with opened(game) as user:
        await user.keys(" ".join(keys))
    learnt = {mage["name"]: sorted(spell["name"] for spell in mage["spells"]) for mage in game("show")["mages"]}
    assert learnt == {name: sorted(filter(None, spells.split(", "))) for name, spells in SPELLS.items()}
    assert game.stats("class", "level", "hp", "ac", "wis", "spell_dc", name="Oren") == ("cleric", 5, 38, 18, 18, 15)
    assert sum(map(len, learnt.values())) == 39
    assert len(keys) <= 400


@on_the_loop
async def test_hex_is_aimed_at_one_foe_and_offers_no_renewal(game):
    game("add Vex --ruleset fifth class=warlock", "learn Vex Hex")
    game("add Ogre --ruleset fifth --side foe", "add Wolf --ruleset fifth --side foe")
    async with opened(game) as user:
        assert "All foes" not in await user.keys("c enter", "on whom?")
        await user.keys("enter", "Ogre: Hex for 1 hour")
    assert [key for key, _ in game.effects("Ogre")] == ["spell", "hexed"]
    async with opened(game) as user:
        assert "Renew" not in await user.keys("e enter", "End it")


@on_the_loop
async def test_a_rest_asks_first_while_someone_is_dying(game):
    game("add Bram --ruleset fifth hp=10", "add Rook --ruleset fifth hp=10", "do Rook hurt amount=10")
    before = game("show")
    async with opened(game) as user:
        await user.keys("colon =rest enter", "Let time pass?", "Dying for Rook")
        await user.keys("escape")
    assert game("show") == before
