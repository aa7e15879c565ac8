"""The GM decides what would harm the party, and a blow does not wait for a cast."""

import shutil
from pathlib import Path

import pytest

from tests.support.app import on_the_loop, opened, seated
from tests.support.game import Game, install
from tests.support.seats import Seat


@pytest.fixture
def ila(party):
    return Seat(party, "Ila")


@pytest.fixture
def tam(party):
    party("add Orc --ruleset companion hp=30 --side foe")
    return Seat(party, "Tam")


def waits_before_any_die(seat, line):
    seat.rolls += [10]
    reply = seat.waits(line)
    assert (reply["needs"], reply["dice"], seat.rolls) == ("gm", [], [10])
    seat.rolls.clear()
    return reply


@pytest.mark.parametrize("aim", ["target=Grom", "TARGET=' gROM '", "target='a rat, grom'"])
def test_harm_to_the_party_waits_until_the_gm_allows_it(party, ila, aim):
    assert "harm or hinder Grom" in waits_before_any_die(ila, f"cast Ila Bolt {aim}")["error"]
    before = party.live_file.read_bytes()
    ila.waits("resume Ila")
    assert (party.live_file.read_bytes(), party.stats("sp")) == (before, 30)
    party("resume Ila --dice 10,4")
    assert (party.stats("sp"), party.stats("hp", name="Grom"), party("show")["waiting"]) == (28, 26, [])


def test_the_gm_drops_it_and_undoing_an_allowance_asks_again(party, ila):
    ila.waits("cast Ila Bolt target=Grom")
    party("resume Ila --dice 10,4", "undo")
    ila.waits("resume Ila")
    party("resume Ila --drop")
    assert (party.stats("sp"), party.stats("hp", name="Grom")) == (30, 30)
    ila.waits("cast Ila Bolt target=Grom")


@pytest.mark.parametrize(
    "does",
    [
        "--save --for 3r",
        "--attack",
        "--for 3r --gives con=-2",
        "--for 3r --gives con=1d4-1d4",
        "--for 3r --gives con=2-rank",
        "--inflicts blindness --for 3r",
    ],
)
def test_whatever_hinders_waits(party, ila, does):
    party("add Juno --ruleset spelljammer hp=9", f"learn Ila Hex rank=3 cost=1 chance=90 {does}")
    waits_before_any_die(ila, "cast Ila Hex target=Juno")


def test_more_of_a_bad_stat_hinders(party, tam):
    party("add Juno --ruleset savage", "learn Tam Tire --for 3r --gives fatigue=raise")
    waits_before_any_die(tam, "cast Tam Tire target=Juno")


@pytest.mark.parametrize(
    "line", ["Bolt target=Ila", "Bolt target=Orc", "Bolt target=rat", "Bolt", "Boon target=Juno", "Plain target=Grom"]
)
def test_nothing_else_waits(party, ila, tam, line):
    party("add Juno --ruleset spelljammer hp=9", "learn Ila Plain rank=1 cost=1 chance=90")
    party("learn Ila Boon rank=3 cost=1 chance=90 --for 3r --gives con=1d4+rank-4")
    ila.rolls += [10]
    assert ila(f"cast Ila {line}")["outcome"] == "success"


def test_a_cast_that_is_barred_is_refused_and_does_not_wait(party, ila):
    party("set Ila sp=0")
    assert "cannot cast" in ila.refused("cast Ila Bolt target=Grom")


def test_a_miscast_that_strays_onto_a_friend_needs_no_consent(party, ila):
    ila.rolls += [97, 48]
    ila.waits("cast Ila Bolt target=rat")
    assert party("resume Ila --answer nearby=Oren,Grom --dice 2,5")["landed"] == ["Grom"]


def test_a_target_who_is_renamed_or_hidden_meanwhile_is_still_the_target(party, ila):
    ila.waits("cast Ila Bolt target=Grom")
    party("rename Grom Ulf", "resume Ila --dice 10,4")
    assert party.stats("hp", name="Ulf") == 26
    ila.waits("cast Ila Bolt target=Ulf")
    party("hide Ulf", "rename Ulf Traitor", "resume Ila --dice 10,5")
    assert party.stats("hp", name="Traitor") == 21
    assert "Traitor" not in ila.text("log")


def test_dice_that_the_player_typed_are_kept_for_the_allowed_cast(party, ila):
    party("dice typed")
    ila.waits("cast Ila Bolt target=Grom --dice 10,4")
    assert [roll["total"] for roll in party("resume Ila")["rolls"]] == [10, 4]
    ila.waits("cast Ila Bolt target=Grom --dice 101")
    assert party.raw("resume Ila")[0] == 3
    ila("resume Ila --dice 10,6")
    assert party.stats("hp", name="Grom") == 20


def test_landing_again_and_renewing_wait_too(party, ila):
    party("learn Ila Cloud rank=1 cost=1 chance=90 --harms 1d6 --for 5r --lingers", "cast Ila Cloud --dice 10")
    waits_before_any_die(ila, "again Ila Cloud target=grom")
    party("resume Ila --dice 3")
    assert party.stats("hp", name="Grom") == 27
    party("learn Ila Charm rank=1 cost=1 chance=90 --save --for 3r --upkeep 1")
    party("cast Ila Charm target=Grom --dice 10 --answer resisted=no", "cast Ila Shield target=Grom --dice 10")
    ila("renew Ila Shield")
    for line in ("renew Ila Charm", "renew Grom Charm"):
        assert "renewal of Charm waits" in ila.waits(line)["error"]
        party("resume Ila")
    assert party.stats("sp") == 24


AIMED = """format = 3
name = "Aimed"
[stats]
hp = { pool = true, default = 9 }
[questions]
whom = { ask = "At whom?", people = "one", player = true }
[casting]
steps = [{ roll = "1d6", as = "die" }, { lands = "named", asks = "whom", on = "whom" }]
"""


def test_a_target_that_is_given_as_an_answer_waits(party):
    install(party, AIMED)
    party("add Wren --ruleset mine", "learn Wren Zap --harms 1d4")
    wren = Seat(party, "Wren")
    waits_before_any_die(wren, "cast Wren Zap --answer whom=grom")
    party("resume Wren --dice 1,2")
    wren.rolls += [5]
    wren.waits("cast Wren Zap")
    assert wren.waits("resume Wren --answer whom=grom")["dice"] == [5]
    party("resume Wren --dice 3")
    assert party.stats("hp", name="Grom") == 25


def test_a_retraction_plays_an_allowed_cast_again(party, ila):
    party("set Grom hp=20")
    mistake = party("log --last 1")["entries"][0]["n"]
    ila.waits("cast Ila Bolt target=Grom")
    party("resume Ila --dice 10,4", f"retract {mistake}")
    assert (party.stats("hp", name="Grom"), party("show")["waiting"]) == (26, [])


def defiles(tam):
    tam.rolls += [1, 1]
    return tam.waits("cast Tam Blast target=Orc --answer defile=yes")


def test_the_party_is_offered_as_the_ally_and_needs_no_consent(party, tam):
    party("add Guide --ruleset savage --side npc", "add Juno --ruleset savage")
    assert defiles(tam)["offers"] == ["Ila", "Oren", "Grom", "Juno"]
    tam.rolls += [5, 2, 3, 4]
    assert tam("resume Tam --answer ally=juno")["outcome"] == "success"
    assert party.stats("wounds", name="Juno") == 1


@pytest.mark.parametrize("ally", ["none", "NONE", "Orc", "Guide", "nobody"])
def test_any_other_ally_waits_with_the_dice(party, tam, ally):
    party("add Guide --ruleset savage --side npc")
    defiles(tam)
    reply = tam.waits(f"resume Tam --answer ally={ally}")
    assert (reply["needs"], reply["dice"], party.world()) == ("gm", [1, 1], [])
    assert [roll["total"] for roll in party("resume Tam --dice 5,2,3,4")["rolls"]][:4] == [1, 1, 5, 2]


def test_the_gm_can_name_another_ally_and_needs_no_consent_for_none(party, tam):
    party("add Juno --ruleset savage")
    defiles(tam)
    tam.waits("resume Tam --answer ally=none")
    party("resume Tam --answer ally=Juno --dice 5,2,3,4", "advance 2h")
    assert party.stats("wounds", name="Juno") == 1
    defiles(tam)
    assert party("resume Tam --answer ally=none --dice 5,2,3,4")["outcome"] == "success"


def test_a_ruleset_from_before_the_key_asks_for_an_ally_too(party):
    install(party, (Path(__file__).parents[1] / "rules/formats/2/savage.toml").read_text(encoding="utf-8"))
    party("add Wren --ruleset mine pp=9", "learn Wren Zap")
    wren = Seat(party, "Wren")
    wren.rolls += [1, 1]
    assert wren.waits("cast Wren Zap --answer defile=yes --answer ally=none")["needs"] == "gm"


def test_a_released_campaigns_own_copy_of_the_rules_asks_for_an_ally_too(tmp_path):
    """A seat reads no ruleset file, and the GM has made no step since the upgrade."""
    game = Game(shutil.copytree(Path(__file__).parents[1] / "safety/formats/2", tmp_path / "old"))
    tam = Seat(game, "Tam")
    tam.rolls += [1, 1]
    assert tam.waits("cast Tam Blast --answer defile=yes --answer ally=none")["needs"] == "gm"


def test_a_lone_caster_is_told_that_none_is_the_gms_to_allow(game):
    game("add Tam --ruleset savage", "learn Tam Blast", "add Guide --ruleset savage --side npc")
    tam = Seat(game, "Tam")
    tam.rolls += [1, 1]
    _, asked = tam.raw("cast Tam Blast --answer defile=yes")
    assert "If the GM allows it: none" in asked
    assert "Guide" not in asked
    assert "Choices: Guide, none" in game.raw("resume Tam")[1]


def test_waiting_tells_nothing_of_a_hidden_mage(party, tam, tmp_path):
    twin = Game(shutil.copytree(party.saves, tmp_path / "twin"))
    twin("add Lurker --ruleset savage --hidden")
    told = []
    for game in (party, twin):
        seat = Seat(game, "Tam")
        seat.rolls += [5, 2, 3, 4]
        replies = [seat.raw("cast Tam Blast target=Lurker"), defiles(seat), seat.raw("resume Tam --answer ally=Lurker")]
        told.append([*replies, seat.text("show")])
    assert told[0] == told[1]


def test_a_wound_does_not_change_the_cast_that_waits(party, tam):
    """A 4 succeeds, and would not with a wound. The blow also leaves Tam Shaken, which bars a new cast."""
    party("learn Tam Blast --save", "set Orc hp=29")
    mistake = party("log --last 1")["entries"][0]["n"]
    tam.rolls += [4, 2, 3, 3]
    tam.waits("cast Tam Blast target=Orc")
    tam("do Tam hurt amount=9")
    assert party("resume Tam --answer resisted=no")["outcome"] == "success"
    party(f"retract {mistake}")
    assert (party.stats("wounds", name="Tam"), party.stats("hp", name="Orc")) == (1, 24)
    assert "shaken" in dict(party.effects("Tam"))


PAINFUL = (
    AIMED
    + """[questions.where]
text = true
[actions.hurt]
fields.amount = {}
steps = [{ roll = "1d4", as = "more" }, { ask = "where" }, { change = "hp", by = "-amount - more" }]
"""
)


@pytest.mark.parametrize(("ending", "hp"), [("--answer where=leg", 6), ("--drop", 9)])
def test_damage_that_has_to_wait_sets_the_cast_aside(party, ending, hp):
    install(party, PAINFUL)
    party("add Wren --ruleset mine", "learn Wren Zap --harms 1d4")
    wren = Seat(party, "Wren")
    wren.rolls += [5, 2]
    wren.waits("cast Wren Zap")
    assert wren.waits("damage 1 Wren")["needs"] == "where"
    assert "still waiting" in wren.refused("damage 1 Wren")
    party(f"resume Wren {ending}")
    assert party.stats("hp", name="Wren") == hp
    assert wren("resume Wren --answer whom=rat")["rolls"][0]["total"] == 5
    assert party("show")["waiting"] == []


@on_the_loop
async def test_the_gm_allows_or_drops_it_in_the_app(party, ila):
    ila.waits("cast Ila Bolt target=Grom")
    async with opened(party) as user:
        await user.keys("escape", "Press i to allow or drop it")
        await user.keys("i", "harm or hinder Grom")
        await user.keys("=drop enter", "The GM drops Ila's Bolt")
        ila.waits("cast Ila Bolt target=Grom")
        await user.until("WAITING")
        await user.keys("i", "harm or hinder Grom")
        assert "WAITING" not in await user.keys("ctrl+x", "The GM drops Ila's Bolt")
        ila.waits("cast Ila Bolt target=Grom")
        await user.until("WAITING")
        await user.keys("i enter", "Ila casts Bolt")
    assert not any(each["needs"] == "gm" for each in party("show")["waiting"])


@on_the_loop
async def test_whoever_a_benny_makes_it_land_on_gets_a_card(party, tam):
    tam.waits("cast Tam Blast target=Ila")
    assert party("resume Tam --dice 2,2")["outcome"] == "failure"
    async with seated(party, "Ila") as user:
        await user.keys("escape")
        party("benny Tam --dice 5,3,4")
        await user.until("Tam's spell lands on Ila.")


@on_the_loop
async def test_whoever_it_lands_on_gets_a_card_and_takes_damage_while_waiting(party, ila):
    ila.waits("cast Ila Bolt target=Tam")
    Seat(party, "Tam").waits("cast Tam Blast target=Grom")
    async with seated(party, "Tam") as user:
        await user.keys("escape d =2 enter", "2 damage")
        party("resume Ila --dice 10,4")
        await user.until("Ila's spell lands on Tam.", "Tab: the dice")
