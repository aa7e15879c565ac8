"""A seat's cast that cannot end waits in the save, and its dice are never rolled again."""

import pytest

from tests.support.game import install
from tests.support.seats import Seat


@pytest.fixture
def party(party):
    """Grom is fair game here: a spell that would harm one of the party waits for consent first."""
    party("side npc Grom")
    return party


@pytest.fixture
def ila(party):
    return Seat(party, "Ila")


@pytest.fixture
def tam(party):
    return Seat(party, "Tam")


def strays(ila):
    """97 backfires, and 48 sends the spell to someone nearby."""
    ila.rolls += [97, 48]
    return ila.waits("cast Ila Bolt target=Grom")


def test_a_cast_that_asks_nothing_is_one_step_in_the_seats_name(party, ila):
    ila.rolls += [10, 4]
    assert ila("cast Ila Bolt target=Grom modifier=5")["landed"] == ["Grom"]
    entries = party("log --last 2")["entries"]
    assert [entry["seat"] for entry in entries] == [None, "Ila"]
    assert "modifier: 5" in " ".join(entries[1]["lines"]).lower()
    assert party.stats("hp", name="Grom") == 26


def test_the_gms_question_waits_and_the_gm_ends_the_cast(party, ila):
    reply = strays(ila)
    assert (reply["needs"], reply["dice"]) == ("nearby", [])  # the app made the casting roll
    assert party("show")["waiting"] == [{"mage": "Ila", "spell": "Bolt", "action": None, "needs": "nearby"}]
    assert ila("show")["waiting"] == party("show")["waiting"]
    assert party.stats("sp") == 30
    done = party("resume Ila --answer nearby=Oren,Grom --dice 2,5")
    assert (done["rows"], done["landed"]) == (["46-50"], ["Grom"])
    assert (party.stats("sp"), party.stats("hp", name="Grom"), party("show")["waiting"]) == (28, 25, [])


def test_undoing_a_resume_makes_it_wait_again_with_the_same_dice(party, ila):
    strays(ila)
    party("resume Ila --answer nearby=Oren,Grom --dice 2,5", "undo")
    assert (party.stats("sp"), len(party("show")["waiting"])) == (30, 1)
    assert party("resume Ila --answer nearby=Grom")["rows"] == ["46-50"]


def test_while_it_waits_a_seat_only_looks_writes_and_takes_damage(party, ila):
    strays(ila)
    for line in ("cast Ila Bolt", "set Ila sp-=1", "set Ila hp-=-1", "do Ila heal amount=1", "roll 1d6"):
        assert "still waiting" in ila.refused(line)
    assert "not a question of yours" in ila.refused("resume Ila --answer nearby=Grom")
    ila.refused("resume Ila --drop")
    ila("do Ila hurt amount=1", "set Ila hp-=1", "note 'Oh dear'", "odds Ila Bolt", "log")
    before = party.live_file.read_bytes()
    assert (ila.waits("resume Ila")["dice"], party.live_file.read_bytes()) == ([], before)


def test_the_gm_drops_it(party, ila):
    strays(ila)
    party("resume Ila --drop")
    assert (party.stats("sp"), party("show")["waiting"]) == (30, [])
    assert "Nothing of Ila's is waiting" in party.refused("resume Ila")


def test_a_player_answers_their_own_questions_and_the_gm_the_rest(party, tam):
    tam.rolls += [1, 1]
    reply = tam.waits("cast Tam Blast target=Grom")
    assert (reply["needs"], reply["choices"], reply["dice"]) == ("defile", ["yes", "no"], [1, 1])
    assert tam.waits("resume Tam --answer defile=yes")["needs"] == "ally"
    tam.rolls += [5, 2, 3, 4]
    assert tam("resume Tam --answer ally=Oren")["outcome"] == "success"
    assert (party.stats("pp", name="Tam"), party.stats("hp", name="Grom")) == (13, 23)


def test_an_answer_given_ahead_is_kept_for_its_question(party, tam):
    tam.rolls += [1, 1]
    tam.waits("cast Tam Blast --answer ally=Oren")
    tam.rolls += [5, 2]
    assert tam("resume Tam --answer defile=yes")["outcome"] == "success"


def test_a_bad_answer_after_the_roll_is_no_way_out(party, tam):
    tam.rolls += [1, 1]
    reply = tam.waits("cast Tam Blast --answer defile=perhaps")
    assert (reply["needs"], reply["dice"]) == ("defile", [1, 1])
    assert "perhaps" in reply["error"]
    assert tam.waits("resume Tam --answer defile=maybe")["dice"] == [1, 1]
    assert "perhaps" in party.refused("resume Tam --answer defile=perhaps")


def test_a_question_of_the_players_before_any_die_saves_nothing(party, tam):
    party("afflict Tam stunned")
    assert "waiting" not in tam.fails("cast Tam Blast", 3)
    assert "still Stunned" in tam.refused("cast Tam Blast --answer recovered=no")


def test_a_question_of_the_gms_before_any_die_waits(party):
    assert Seat(party, "Oren").waits("cast Oren Spark spent=2")["needs"] == "result"
    assert party("resume Oren --answer result=success")["outcome"] == "success"
    assert party.stats("mp", name="Oren") == 14


def test_dice_are_typed_only_where_the_campaign_says_so(party, ila):
    assert "the app rolls" in ila.refused("cast Ila Bolt --dice 10")
    party("dice typed")
    assert "101" in ila.refused("cast Ila Bolt --dice 101")
    assert ila("cast Ila Bolt target=Grom --dice 10,4,99,99")["rolls"] == [
        {"dice": "1d100", "total": 10},
        {"dice": "1d6", "total": 4},
    ]


def test_a_bad_later_die_waits_for_a_good_one(party, ila):
    party("dice typed")
    reply = ila.waits("cast Ila Bolt target=Grom --dice 10,7")
    assert (reply["needs"], reply["dice"]) == ("dice", [10])
    ila("resume Ila --dice 6")
    assert party.stats("hp", name="Grom") == 24


def test_the_app_rolls_a_table_that_holds_a_secret(party, ila):
    party("dice typed")
    ila.rolls += [5]
    assert ila("cast Ila Bolt --dice 97,30")["rows"] == ["1-10"]


def test_a_resume_skips_the_bars(party, ila):
    strays(ila)
    party("set Ila hp=0 sp=0")
    assert party("resume Ila --answer nearby=Grom")["outcome"] == "miscast"


def test_dice_that_no_longer_fit_are_told_to_the_gm_and_stay(party, tam):
    tam.rolls += [1, 1]
    tam.waits("cast Tam Blast")
    party("set Tam skill=12")
    assert "no longer fit. You can drop" in party.refused("resume Tam --answer defile=no")
    assert (tam.waits("resume Tam --answer defile=no")["needs"], tam.waits("resume Tam")["dice"]) == ("gm", [1, 1])
    party("resume Tam --drop")


def test_the_gm_can_name_a_hidden_mage_whom_the_seat_does_not_learn_of(party, ila):
    party("add Lurker --ruleset companion hp=10 --hidden")
    strays(ila)
    party("resume Ila --answer nearby=lurker,Grom --dice 1,5")
    assert party.stats("hp", name="Lurker") == 5
    assert "urker" not in ila.text("log") + ila.text("log --json") + ila.text("show")


def test_a_resumed_cast_is_played_again_by_a_retraction_and_a_benny(party, ila, tam):
    party("set Grom hp=20")
    mistake = party("log --last 1")["entries"][0]["n"]
    strays(ila)
    ila("note 'Oh dear'")
    party("resume Ila --answer nearby=Oren,Grom --dice 2,5", f"retract {mistake}")
    assert (party.stats("hp", name="Grom"), party("show")["waiting"]) == (25, [])
    assert "Oh dear" not in tam.text("notes")
    party("learn Tam Blast --save")
    tam.rolls += [5, 2, 3, 3]
    tam.waits("cast Tam Blast target=Grom")
    party("resume Tam --answer resisted=no", "benny Tam --dice 9,2,10 --answer resisted=no")
    assert (party.stats("hp", name="Grom"), party("show")["waiting"]) == (15, [])


RISKY = """format = 2
name = "Risky"
[stats]
hp = { pool = true, default = 9 }
[questions]
where = { ask = "Where does the imp hide?", text = true }
[casting]
steps = [{ table = "t" }]
[tables.t]
dice = "1d2"
rows.1 = { text = "A flash.", steps = [{ refuse = "the stars are wrong" }] }
rows.2 = { text = "An imp.", secret = true, steps = [{ ask = "where" }] }
[actions.gamble]
steps = [{ roll = "1d6", as = "r" }, { ask = "where" }, { change = "hp", by = "-r" }]
"""


@pytest.fixture
def wren(game):
    install(game, RISKY)
    game("add Wren --ruleset mine", "learn Wren Zap")
    return Seat(game, "Wren")


def test_a_rule_that_refuses_after_the_roll_is_no_way_out(game, wren):
    wren.rolls += [1]
    assert wren.waits("cast Wren Zap")["needs"] == "gm"
    assert "the stars are wrong" in game.text("show")


def test_a_question_that_only_a_secret_row_asks_is_not_named(game, wren):
    wren.rolls += [2]
    told = str(wren.waits("cast Wren Zap")) + wren.text("show") + wren.text("show --json") + wren.text("log")
    assert not any(word in told for word in ("where", "imp"))
    assert game("show")["waiting"][0]["needs"] == "where"


def test_an_action_waits_likewise(game, wren):
    wren.rolls += [4]
    assert wren.waits("do Wren gamble")["dice"] == [4]
    assert game("resume Wren --answer where=here")["rolls"] == [{"dice": "1d6", "total": 4}]
    assert game.stats("hp") == 5


def test_a_seat_plays_by_the_rules_as_of_the_gms_last_step(game, wren):
    wren("set Wren hp-=1")
    install(game, RISKY.replace("Risky", "Riskier"))
    game("note Changed")
    assert "Riskier" in wren.text("rules")
