import pytest

from tests.support.game import DAY, HOUR, WEEK
from tests.support.short_cuts import played_once

KNOWLEDGE_RANKS = [(0, 1, 5), (6, 10), (11, 15), (16, 20), (21,), (22,)]
ARCANE_RANKS = [(0, 1, 2), (3, 4), (5, 6), (7, 8), (9,), (10,)]
KNOWLEDGE = {"slow": "97 98 99m never never never", "fast": "94 96 97 98 99 100m"}
ARCANE = {"slow": "92 94 96 98 99m never", "fast": "91 93 95 97 99 100m"}
CELLS = [
    (kind, speed, ranks, cell)
    for kind, columns, table in [
        ("gk", KNOWLEDGE_RANKS, KNOWLEDGE),
        ("sk", KNOWLEDGE_RANKS, KNOWLEDGE),
        ("arcane", ARCANE_RANKS, ARCANE),
    ]
    for speed, cells in table.items()
    for ranks, cell in zip(columns, cells.split(), strict=True)
]


@pytest.fixture
@played_once
def ila(game):
    game("add Ila --ruleset spelljammer sp=100 hp=21 ma=18", "learn Ila Bolt rank=3 cost=2")
    return game


def backfire(game, dice, more=""):
    return game(f"cast Ila Bolt --miscast --dice {dice} {more}")


def test_defaults(game):
    game("add Ila --ruleset spelljammer")
    values = {key: stat["value"] for key, stat in game.mage()["stats"].items()}
    assert values == {"sp": 20, "hp": 20, "nl": 0, "sp_per_night": 20, "hp_per_night": 1} | dict.fromkeys(
        ["str", "dex", "con", "wp", "ma"], 15
    )
    game("learn Ila Bolt")
    assert game.mage()["spells"][0]["fields"] == {"kind": "gk", "rank": 1, "cost": 1, "chance": 50, "ritual": "no"}


@pytest.mark.parametrize(
    ("fields", "cost"),
    [
        ("kind=gk", 1),
        ("kind=sk", 2),
        ("kind=arcane", 3),
        ("ritual=yes", 10),
        ("kind=sk ritual=yes", 20),
        ("kind=arcane ritual=safe", 20),
    ],
)
def test_usual_costs(ila, fields, cost):
    ila(f"cast Ila Other {fields} --dice 60")
    assert ila.stats("sp") == 100 - cost


@pytest.mark.parametrize(("kind", "speed", "ranks", "cell"), CELLS)
def test_each_threshold_on_both_sides(ila, kind, speed, ranks, cell):
    for rank in ranks:
        cast = f"cast Ila Bolt kind={kind} rank={rank} speed={speed} chance=200 cost=0"
        if cell == "never":
            assert ila(f"{cast} --dice 100")["outcome"] == "failure"
            assert "never backfire" in ila.refused(f"{cast} --miscast")
            continue
        edge = int(cell.rstrip("m"))
        assert ila(f"{cast} --dice {edge - 1}")["outcome"] == ("success" if edge <= 96 else "failure")
        assert ila(f"{cast} --dice {edge}{'' if 'm' in cell else ',30'}")["rows"] == [
            "mild" if "m" in cell else "26-35"
        ]


@pytest.mark.parametrize(("fields", "highest"), [("chance=60", 60), ("chance=60 modifier=-15", 45), ("chance=120", 95)])
def test_the_roll_must_be_within_the_chance(ila, fields, highest):
    assert ila(f"cast Ila Bolt {fields} --dice {highest}")["outcome"] == "success"
    assert ila(f"cast Ila Bolt {fields} --dice {highest + 1}")["outcome"] == "failure"
    assert ila.stats("sp") == 96


def test_speed_follows_the_encounter(ila):
    assert ila("cast Ila Bolt --dice 94")["outcome"] == "failure"
    assert ila("encounter start", "cast Ila Bolt --dice 94,30")["outcome"] == "miscast"


@pytest.mark.parametrize("fields", ["rank=23", "kind=sk rank=23", "kind=arcane rank=11", "rank=-1", "cost=-1"])
def test_invalid_fields(ila, fields):
    assert "it must be from 0 to" in ila.refused(f"cast Ila Bolt {fields}")


@pytest.mark.parametrize(("rule", "damage"), [("double", 4), ("single", 2), ("none", 0)])
def test_mild_backfire(ila, rule, damage):
    reply = ila(f"rule spelljammer mild_damage={rule}", "cast Ila Bolt rank=11 --miscast")
    assert (reply["rows"], reply["rolls"], ila.stats("sp", "nl")) == (["mild"], [], (96, damage))


def test_a_safe_ritual_cannot_backfire_unless_forced(ila):
    assert ila("cast Ila Bolt ritual=safe --dice 100")["outcome"] == "failure"
    ila.refused("cast Ila Bolt ritual=safe --miscast")
    assert backfire(ila, 5, "ritual=safe --force")["rows"] == ["1-10"]


@pytest.mark.parametrize(
    ("row", "with_extra", "with_total"),
    [
        ("1-10", 2, 2),
        ("11-17", 3, 2),
        ("18-22", 4, 3),
        ("23-24", 5, 4),
        ("25", 6, 5),
        ("26-35", 1, 1),
        ("36-45", 3, 2),
        ("56-60", 1, 1),
    ],
)
def test_rows_that_cost_points(ila, row, with_extra, with_total):
    for rule, times in (("extra", with_extra), ("total", with_total)):
        for roll in row.split("-"):
            ila("set Ila sp=100", f"rule spelljammer surcharge={rule}")
            assert backfire(ila, roll)["rows"] == [row]
            assert (ila.stats("sp"), ila.effects()) == (100 - 2 * times, [])


@pytest.mark.parametrize(("roll", "row"), [(46, "46-50"), (50, "46-50"), (51, "51-55"), (55, "51-55")])
def test_a_stray_spell_lands_on_someone_nearby(ila, roll, row):
    reply = backfire(ila, f"{roll},2", "--answer 'nearby=Tam, the cook,Oren'")
    assert (reply["rows"], reply["rolls"][-1]) == ([row], {"dice": "1d3", "total": 2})
    assert reply["text"][-3::2] == ["Who is within range? Tam, the cook, Oren", "The spell lands on the cook."]
    assert len(backfire(ila, roll, "--answer nearby=Tam")["rolls"]) == 1


def test_nearby_offers_the_other_mages(ila):
    ila("add Tam --ruleset savage")
    need = ila.fails("cast Ila Bolt --miscast --dice 48", 3)
    assert (need["needs"], need["offers"], need["dice"]) == ("nearby", ["Tam"], [48])


@pytest.mark.parametrize("roll", range(61, 73))
def test_timed_curses(ila, roll):
    curse, days = ["blindness", "deafness", "muteness", "insomnia"][(roll - 61) // 3], 7 * (1 + (roll - 61) % 3)
    assert backfire(ila, f"{roll},4")["rows"] == [str(roll)]
    assert ila.mage()["effects"][0]["level"] == 3
    ila.lasts_exactly(curse, 4 * days * DAY)


@pytest.mark.parametrize(
    ("row", "curse", "stats"),
    [
        ("73-75", "skin-disease", {"wp": 12}),
        ("76-80", "spasms", {"dex": 10, "con": 7}),
        ("81-85", "migraines", {"wp": 14, "ma": 15}),
        ("86-90", "arthritis", {"con": 7, "hp": 10, "dex": 11, "str": 12}),
    ],
)
def test_lasting_curses(ila, row, curse, stats):
    healthy = {"str": 15, "dex": 15, "con": 15, "wp": 15, "ma": 18, "hp": 21}
    for roll in row.split("-"):
        assert backfire(ila, roll)["rows"] == [row]
        ila("advance 10000d")
        assert dict(zip(healthy, ila.stats(*healthy), strict=True)) == healthy | stats
        assert [(each["id"], each["minutes_left"], each["level"]) for each in ila.mage()["effects"]] == [
            (curse, None, 3)
        ]
        ila(f"end Ila {curse}")
        assert ila.stats(*healthy) == tuple(healthy.values())
        ila("advance 1d")


@pytest.mark.parametrize("roll", ["96", "100", "00"])
def test_amnesia_bars_casting(ila, roll):
    assert backfire(ila, f"{roll},0")["rows"] == ["96-100"]
    assert ila.mage()["barred"] == "Amnesia"
    assert "Amnesia" in ila.refused("cast Ila Bolt")
    ila.lasts_exactly("amnesia", 10 * DAY)
    assert ila.mage()["barred"] is None


def test_muteness_warns_and_does_not_bar(ila):
    backfire(ila, "67,1")
    assert "Muteness: this spell may need speech." in ila("cast Ila Bolt --dice 5")["text"]


def test_effects_subtract_first_and_then_halve_once_each(ila):
    ila("invent Ila Fever con=-1")
    backfire(ila, 76)
    backfire(ila, 76)
    assert ila.stats("con", "dex") == (3, 5)
    backfire(ila, 76)
    backfire(ila, 76)
    assert ila.stats("con", "dex") == (0, 0)


def test_arthritis_gives_back_what_it_took(ila):
    ila("set Ila hp=9")
    backfire(ila, 86)
    assert ila.mage()["stats"]["hp"] == {"value": 4, "max": 10, "base": 21}
    ila("set Ila hp-=1", "end Ila arthritis")
    assert ila.mage()["stats"]["hp"] == {"value": 8, "max": 21}
    backfire(ila, 86)
    ila("set Ila hp=3/6", "end Ila arthritis")
    assert ila.stats("hp") == 6
    ila("set Ila hp=-3")
    backfire(ila, 86, "--force")
    ila("end Ila arthritis")
    assert ila.stats("hp") == -3


def test_missing_points_are_damage(ila):
    ila("set Ila sp=5")
    reply = backfire(ila, "25,22")
    assert reply["rolls"][-1] == {"dice": "7d4", "total": 22}
    assert (ila.stats("sp", "hp"), ila.mage()["barred"]) == ((0, -1), "down")
    ila("set Ila sp=9 hp=0")
    assert "down" in ila.refused("cast Ila Bolt")
    assert ila("set Ila hp=1 nl=99", "cast Ila Bolt --dice 1")["outcome"] == "success"


def test_missing_points_in_a_ritual_are_non_lethal(ila):
    ila("set Ila sp=22")
    backfire(ila, 5, "ritual=yes cost=20")
    assert ila.stats("sp", "nl", "hp") == (0, 18, 21)


def test_forcing_forgives_what_cannot_be_paid(ila):
    ila("set Ila sp=1")
    assert "it takes 2 SP, with 1 in hand" in ila.refused("cast Ila Bolt")
    ila("cast Ila Bolt --force --dice 10")
    assert ila.stats("sp", "hp") == (0, 21)
    assert ila("set Ila sp=2", "cast Ila Bolt --dice 10")["outcome"] == "success"


@pytest.mark.parametrize("roll", [26, 36, 46, 51, 60])
def test_a_result_that_makes_no_sense_for_a_ritual_is_a_headache(ila, roll):
    assert ila.fails(f"cast Ila Bolt ritual=yes --miscast --dice {roll}", 3)["needs"] == "makes_sense"
    for _ in range(2):
        backfire(ila, roll, "ritual=yes --answer makes_sense=no")
    assert (ila.stats("sp"), ila.effects()) == (96, [("headache", None)])
    assert ila("odds Ila Bolt")["success"] == "9/20"


def test_a_headache_lasts_until_a_night_without_insomnia(ila):
    backfire(ila, 30, "ritual=yes --answer makes_sense=no")
    backfire(ila, "70,1")
    ila("advance 7d")
    assert ila.effects() == [("headache", None)]
    ila("advance 21h59m")
    assert ila.effects() == [("headache", None)]
    assert ila("advance 30d")["events"][0] | {"date": ""} == {
        "day": 9,
        "time": "06:00",
        "date": "",
        "text": "Ila: Headache ends",
        "mage": "Ila",
        "secret": False,
    }


def test_sleep(ila):
    ila("set Ila sp=0 hp=2 nl=5 sp_per_night=7 hp_per_night=3", "sleep")
    assert ila.stats("sp", "hp", "nl") == (7, 5, 0)
    ila("afflict Ila insomnia", "afflict Ila insomnia", "sleep Ila")
    assert ila.stats("sp", "hp") == (11, 7)


def test_nightly_points_follow_the_maximum_until_set(ila):
    ila("set Ila sp=0/140", "advance morning")
    assert ila.stats("sp", "sp_per_night") == (140, 140)
    ila("set Ila sp_per_night=5", "set Ila sp=0/60")
    assert ila.stats("sp_per_night") == 5
    ila("set Ila sp_per_night=")
    assert ila.stats("sp_per_night") == 60


@pytest.mark.parametrize("roll", [91, 95])
def test_senility_hides_behind_a_row_of_69_or_less(ila, roll):
    reply = backfire(ila, f"{roll},70,93,100,69,2")
    assert reply["rows"] == ["91-95", "69"]
    assert (ila.effects(), ila.stats("ma")) == ([("senility", None), ("muteness", 42 * DAY)], 16)
    assert [ila(f"cast Ila Bolt --dice {each}")["outcome"] for each in (40, 41)] == ["success", "failure"]


@pytest.mark.parametrize(("rule", "first"), [("calendar", 4 * DAY + 16 * HOUR), ("onset", WEEK)])
def test_senility_deepens_weekly(ila, rule, first):
    ila(f"rule spelljammer senility_weeks={rule}", "advance 2d")
    backfire(ila, "91,30")
    ila("rule spelljammer senility_weeks=" + {"calendar": "onset", "onset": "calendar"}[rule])
    for wait, aptitude in ((first - 1, 16), (1, 14), (WEEK - 1, 14), (1, 12), (20 * WEEK, 0)):
        ila(f"advance {wait}m")
        assert ila.stats("ma") == aptitude
    assert "may mark a spell as forgotten" in ila("advance next")["events"][0]["text"]


def test_a_forgotten_spell_stays_barred_after_the_cure(ila):
    backfire(ila, "91,30")
    reply = ila("forget Ila Bolt", "advance 2w", "cure Ila heal")
    assert "To be learnt again: Bolt." in reply["text"]
    assert ila.stats("ma") == 18
    assert "forgotten, and must be learnt again" in ila.refused("cast Ila Bolt")
    ila("learn Ila bolt", "cast Ila Bolt")
    assert ila.mage()["spells"][0]["fields"]["rank"] == 3


@pytest.mark.parametrize("how", ["cure Ila cure-disease", "end Ila skin-disease", "retime Ila skin-disease 1m"])
def test_skin_disease_leaves_marks_after_its_first_hour(ila, how):
    backfire(ila, 73)
    ila("advance 59m", how, "advance 1m")
    assert ila.effects() == []
    backfire(ila, 73)
    ila("advance 61m", how)
    if "retime" in how:
        ila("advance 1m")
    ila.lasts_exactly("ugly", DAY)


CURSES = "blindness deafness muteness insomnia skin-disease spasms migraines arthritis senility amnesia headache ugly"
REMEDIES = {
    "potion-of-healing": "migraines",
    "potion-of-extra-healing": "migraines spasms arthritis",
    "cure-serious-wounds": "migraines spasms arthritis",
    "cure-critical-wounds": "senility migraines spasms arthritis",
    "cure-disease": "skin-disease",
    "heal": "senility amnesia migraines spasms arthritis skin-disease",
    "remove-curse": "amnesia blindness deafness muteness insomnia",
}


@pytest.mark.parametrize("remedy", REMEDIES)
def test_every_remedy_against_every_curse(ila, remedy):
    ila(*(f"afflict Ila {curse}" for curse in CURSES.split()), f"cure Ila {remedy}")
    assert set(dict(ila.effects())) == set(CURSES.split()) - set(REMEDIES[remedy].split())


def test_a_remedy_can_be_aimed_at_one_effect(ila):
    ila("afflict Ila blindness --for 1d", "afflict Ila blindness --for 2d", "afflict Ila spasms")
    assert "What does: potion-of-extra-healing" in ila.refused("cure Ila remove-curse spasms")
    ila("cure Ila 'Remove Curse' blindness")
    assert ila.effects() == [("blindness", 2 * DAY), ("spasms", None)]
    assert "It finds nothing to cure." in ila("cure Ila cure-disease")["text"]


@pytest.mark.parametrize(("non_lethal", "warned"), [(20, False), (21, True)])
def test_a_cast_warns_once_non_lethal_damage_has_reached_hit_points(ila, non_lethal, warned):
    ila(f"set Ila nl={non_lethal}")
    assert ("has reached HP" in ila.text("cast Ila Bolt --dice 1")) == warned
