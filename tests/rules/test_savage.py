import pytest

from tests.support.game import DAY, HOUR


@pytest.fixture
def tam(game):
    game("add Tam --ruleset savage pp=20 skill=8", "learn Tam Bolt cost=3")
    return game


def backlash(game, dice, more=""):
    return game(f"cast Tam Bolt extra=1 --miscast --answer defile=no --answer recovered=yes --dice {dice} {more}")


def test_defaults(game):
    game("add Tam --ruleset savage")
    values = {key: stat["value"] for key, stat in game.mage()["stats"].items()}
    assert values == {
        "pp": 10,
        "skill": 6,
        "bonus": 0,
        "toughness": 5,
        "wounds": 0,
        "fatigue": 0,
        "wild_card": "yes",
        "pp_per_hour": 5,
    }


@pytest.mark.parametrize(
    ("stats", "cast", "outcome", "left"),
    [
        ("bonus=0", "--dice 4,1", "success", 17),
        ("bonus=0", "extra=2 --dice 1,4", "success", 15),
        ("bonus=0", "--dice 3,3", "failure", 19),
        ("bonus=1", "--dice 3,2", "success", 17),
        ("bonus=-1", "--dice 4,2", "failure", 19),
        ("bonus=0", "modifier=2 --dice 2,1", "success", 17),
        ("wounds=3 fatigue=2", "--dice 9,1", "success", 17),
        ("wounds=3 fatigue=2", "--dice 1,8", "failure", 19),
        ("wounds=9 fatigue=9", "--force --dice 9,1", "success", 17),
        ("wild_card=no", "--dice 4", "success", 17),
        ("wild_card=no bonus=9", "--dice 1,2", "failure", 19),
    ],
)
def test_the_casting_roll(tam, stats, cast, outcome, left):
    assert tam(f"set Tam {stats}", f"cast Tam Bolt {cast}")["outcome"] == outcome
    assert tam.stats("pp") == left


def test_eight_is_a_raise(tam):
    assert "A total of 7." in tam("cast Tam Bolt --dice 7,1")["text"]
    reply = tam("cast Tam Bolt --dice 1,8")
    assert "A total of 8: a raise!" in reply["text"]
    assert [roll["dice"] for roll in reply["rolls"]] == ["1d8!", "1d6!"]


@pytest.mark.parametrize("stats", ["bonus=20", "wild_card=no bonus=20"])
def test_two_ones_are_critical_whatever_the_modifiers(tam, stats):
    tam(f"set Tam {stats}")
    need = tam.fails("cast Tam Bolt --dice 1,1", 3)
    assert (need["needs"], need["choices"], need["dice"]) == ("defile", ["yes", "no"], [1, 1])


def test_defiling_wounds_an_ally_kills_the_land_and_rolls_again(tam):
    tam("add Uri --ruleset savage", "add Ila --ruleset spelljammer")
    reply = tam("cast Tam Bolt --dice 1,1,5,2 --answer defile=yes --answer ally=uri")
    assert (reply["outcome"], reply["rows"], tam.stats("pp"), tam.stats("wounds", name="Uri")) == ("success", [], 17, 1)
    assert tam.world() == [("defiled-land", None), ("dead-magic", 60)]
    assert tam.fails("cast Uri Bolt cost=1", 3)["needs"] == "on_defiled_land"
    assert "defiled land" in tam.refused("cast Tam Bolt --answer on_defiled_land=yes")
    tam("cast Ila Bolt cost=1 --dice 1")
    tam.lasts_exactly("dead-magic", HOUR)
    tam("cast Tam Bolt --dice 4,4", "advance 10000d")
    assert tam.world() == [("defiled-land", None)]


@pytest.mark.parametrize("ally", ["none", "Ila", "the mule"])
@pytest.mark.parametrize("again", ["2,3", "1,1"])
def test_any_failure_after_defiling_is_a_backlash(tam, ally, again):
    tam("add Ila --ruleset spelljammer")
    reply = tam(f"cast Tam Bolt --dice 1,1,{again},12 --answer defile=yes --answer 'ally={ally}'")
    assert (reply["outcome"], reply["rows"], tam.stats("wounds")) == ("miscast", ["12"], 0)
    assert (f"{ally} takes one wound, which cannot be soaked." in reply["text"]) == (ally != "none")
    assert any("running powers end" in line for line in reply["text"])


def test_the_ally_cannot_be_the_caster(tam):
    assert "cannot be the caster" in tam.refused("cast Tam Bolt --miscast --answer defile=yes --answer ally=tam")


@pytest.mark.parametrize(
    ("dice", "answers", "row", "stats", "effects"),
    [
        ("2", "catastrophe=hindrance detail=Twitchy", "2", (19, 0, 0), [("hindrance", None)]),
        ("2", "catastrophe=powerless days=3", "2", (19, 0, 0), [("powerless", 3 * DAY)]),
        ("2,13", "catastrophe=explosion", "2", (19, 2, 0), [("shaken", 60)]),
        ("2", "catastrophe=other detail=Imp", "2", (19, 0, 0), []),
        ("3", "likely_target=yes", "3", (16, 0, 0), []),
        ("3", "likely_target=no", "3", (19, 0, 0), [("stunned", 60)]),
        ("4,6", "", "4-5", (10, 0, 0), []),
        ("5,1", "", "4-5", (15, 0, 0), []),
        ("6", "", "6-8", (19, 0, 0), [("stunned", 60), ("rattled", 60)]),
        ("8", "", "6-8", (19, 0, 0), [("stunned", 60), ("rattled", 60)]),
        ("9,4", "", "9-10", (19, 0, 0), [("shaken", 60)]),
        ("10,5", "", "9-10", (19, 1, 0), [("shaken", 60)]),
        ("11", "", "11", (19, 0, 1), []),
        ("12", "", "12", (20, 0, 0), []),
    ],
)
def test_every_row(tam, dice, answers, row, stats, effects):
    reply = backlash(tam, dice, " ".join(f"--answer {each}" for each in answers.split()))
    assert (reply["rows"], tam.stats("pp", "wounds", "fatigue"), tam.effects()) == ([row], stats, effects)


def test_a_catastrophe_keeps_its_detail(tam):
    backlash(tam, 2, "--answer catastrophe=hindrance --answer 'detail={Green} hair'")
    assert tam.mage()["effects"][0]["detail"] == "{Green} hair"
    backlash(tam, 2, "--answer catastrophe=other --answer 'detail=An imp'")
    assert "An imp" in tam("log")["entries"][-1]["lines"]


def test_powerless_bars_casting_for_its_days(tam):
    backlash(tam, 2, "--answer catastrophe=powerless --answer days=2")
    assert "Powerless" in tam.refused("cast Tam Bolt")
    tam.lasts_exactly("powerless", 2 * DAY)


def test_a_short_circuit_stops_at_zero(tam):
    tam("set Tam pp=5")
    backlash(tam, "4,6")
    assert tam.stats("pp") == 0


@pytest.mark.parametrize(
    ("damage", "was_shaken", "wounds", "shaken"),
    [
        (9, False, 0, False),
        (9, True, 0, True),
        (10, False, 0, True),
        (13, True, 1, True),
        (14, True, 1, True),
        (18, False, 2, True),
    ],
)
def test_damage_against_toughness(tam, damage, was_shaken, wounds, shaken):
    tam("set Tam toughness=10")
    if was_shaken:
        tam("afflict Tam shaken")
    reply = backlash(tam, f"9,{damage - 4}", "--force")
    assert reply["rolls"][-1]["dice"] == "2d6!"
    assert (tam.stats("wounds"), tam.effects()) == (wounds, [("shaken", 60)] if shaken else [])


def test_a_stunned_caster_is_asked_and_rattled_never_stacks(tam):
    backlash(tam, 7)
    tam("afflict Tam shaken")
    assert tam.fails("cast Tam Bolt", 3)["needs"] == "recovered"
    assert "still Stunned" in tam.refused("cast Tam Bolt --answer recovered=no")
    backlash(tam, 7)
    assert sorted(dict(tam.effects())) == ["rattled", "stunned"]
    assert tam("cast Tam Bolt --answer recovered=yes --dice 5,1")["outcome"] == "failure"
    assert tam("cast Tam Bolt --dice 6,1")["outcome"] == "success"
    assert tam.effects() == [("rattled", 60)]


@pytest.mark.parametrize(
    ("stats", "barred"),
    [
        ("wounds=3 fatigue=2", None),
        ("wounds=4", "Incapacitated"),
        ("fatigue=3", "Incapacitated"),
        ("wild_card=no wounds=1", "Incapacitated"),
    ],
)
def test_incapacitated(tam, stats, barred):
    tam(f"set Tam {stats}")
    assert tam.mage()["barred"] == barred


def test_the_full_cost_must_be_in_hand(tam):
    tam("set Tam pp=4")
    assert "it takes 5 PP" in tam.refused("cast Tam Bolt extra=2")


def test_rest_counts_full_hours_since_the_last_loss(tam):
    tam("advance 25m", "set Tam pp=3 wounds=1", "advance 30m", "set Tam fatigue=2", "advance 29m")
    assert tam.stats("pp", "fatigue") == (3, 2)
    tam("advance 1m")
    assert tam.stats("pp", "fatigue") == (8, 2)
    tam("advance 30m")
    assert tam.stats("pp", "fatigue") == (8, 1)
    tam("set Tam pp-=1", "advance 30m", "set Tam pp+=1", "advance 29m")
    assert tam.stats("pp") == 8
    tam("advance 1m")
    assert tam.stats("pp", "fatigue") == (13, 0)
    tam("advance 1d")
    assert tam.stats("pp", "fatigue", "wounds") == (20, 0, 1)


def test_without_rest_the_count_starts_again(tam):
    tam("set Tam pp=0 fatigue=1", "advance 50m", "advance 3h5m --no-rest", "advance 59m")
    assert tam.stats("pp", "fatigue") == (0, 1)
    tam("advance 1m")
    assert tam.stats("pp", "fatigue") == (5, 0)


def test_another_catastrophe_becomes_a_note_on_the_mage(tam):
    backlash(tam, 2, "--answer catastrophe=other --answer 'detail=An {imp}'")
    assert tam.mage()["notes"] == [{"text": "An {imp}", "secret": True}]


def test_dead_magic_warns_a_caster_of_another_ruleset_and_asks_only_its_own(tam):
    tam("add Ila --ruleset spelljammer", "world add dead-magic place=Mill")
    assert "Dead magic (Mill): magic is dead on the land that was defiled" in tam.text("cast Ila Bolt cost=1 --dice 1")
    assert "may not work" not in tam.text("cast Tam Bolt --answer on_defiled_land=no --dice 4,4")
    tam("advance 1h")
    assert "Dead magic" not in tam.text("cast Ila Bolt cost=1 --dice 1")


@pytest.mark.parametrize(("soak", "wounds", "effects"), [("soaked=2", 0, []), ("soaked=1", 1, ["shaken"])])
def test_soaking_every_wound_ends_shaken(game, soak, wounds, effects):
    game("add Tam --ruleset savage toughness=5", "encounter start", "do Tam hurt amount=13", f"do Tam soak {soak}")
    assert (game.stats("wounds"), list(dict(game.effects("Tam")))) == (wounds, effects)
