"""The graph: what has happened and what is coming, as each viewer may know it. A campaign starts on day 1 at 08:00."""

import shutil

import pytest
from rich.cells import cell_len

from tests.safety.test_saves import OLD_SAVES
from tests.support.game import Game, install
from tests.support.seats import Seat

SENILE_AND_BLIND = "cast Ila Bolt --dice 97,93,61,4"  # senility, covered by 4 weeks of blindness
DRAINED = "cast Oren Spark spent=4 --miscast --dice 18,9,4,5,7"  # by 9 + 4 for 4 weeks; unsteady for 5 days
FEVER = """
format = 3
name = "Fevers"
[stats.vigour]
default = 20
[actions.eat]
steps = [{ change = "vigour", by = 1 }]
[effects.fever]
lasts = "30 days"
periodic = { every = "10 days", text = "It burns", steps = [{ change = "vigour", by = "-1d4" }] }
[effects.chill]
lasts = "3 days"
stats = { vigour = -2 }
"""


@pytest.fixture
def ila(game):
    game("add Ila --ruleset spelljammer ma=18 sp=30", "learn Ila Bolt kind=sk rank=3 chance=65")
    return game


@pytest.fixture
def oren(game):
    game("add Oren --ruleset puissance puissance=20", "learn Oren Spark")
    return game


def points(graph, stat):
    return [(point["day"], point["value"], point["ahead"]) for point in graph["stats"][stat]]


def bars(graph, key="effects"):
    return [(bar["name"], bar["from"]["day"], bar["to"] and bar["to"]["day"]) for bar in graph[key]]


def test_senility_falls_each_week_before_today_and_after(ila):
    graph = ila("advance 2d", SENILE_AND_BLIND, "advance 14d", "graph Ila ma --ahead 2w")
    past = [(1, 18, False), (3, 16, False), (8, 14, False), (15, 12, False)]
    assert points(graph, "ma") == [*past, (22, 10, True), (29, 8, True)]
    assert bars(graph) == [("Blindness", 3, 31), ("Senility", 3, None)]
    assert list(graph["stats"]) == ["ma"]


def test_puissance_comes_back_a_point_a_day_and_the_graph_goes_on_to_the_last(oren):
    graph = oren(DRAINED, "graph Oren")
    returning = [(29 + point, 7 + point, True) for point in range(1, 14)]
    assert points(graph, "puissance") == [(1, 20, False), (1, 7, False), *returning]
    assert bars(graph) == [("Drained", 1, 42), ("Unsteady", 1, 6)]
    assert graph["to"] == {"day": 42, "time": "08:00"}


def test_what_was_foretold_is_what_then_happens(oren):
    foretold = oren(DRAINED, "graph Oren --ahead 50d")
    lived = oren("advance 33d", "advance 17d", "graph Oren --ahead 1m")
    for stat in ("puissance", "mp", "subdual"):
        assert [each[:2] for each in points(lived, stat)] == [each[:2] for each in points(foretold, stat)]
    assert lived["effects"] == foretold["effects"]


def test_a_cure_ends_the_bar_and_lifts_the_stat(ila):
    graph = ila(SENILE_AND_BLIND, "advance 9d", "cure Ila heal", "advance 1d", "graph Ila ma")
    assert points(graph, "ma") == [(1, 18, False), (1, 16, False), (8, 14, False), (10, 18, False)]
    assert ("Senility", 1, 10) in bars(graph)
    assert graph["to"]["day"] == 11 + 28


def test_going_back_a_span_starts_with_the_value_of_that_moment(ila):
    graph = ila(SENILE_AND_BLIND, "advance 30d", "cast Ila Bolt --dice 5", "graph Ila ma --back 1d --ahead 1d")
    assert (graph["from"]["day"], points(graph, "ma"), bars(graph)) == (30, [(30, 8, False)], [("Senility", 1, None)])
    assert (graph["casts"]["success"], graph["casts"]["miscast"]) == (1, 0)


def test_expected_adds_up_each_casts_own_chance(ila):
    ila("cast Ila Bolt --dice 5", "cast Ila Bolt --dice 80", "cast Ila Bolt speed=fast --dice 94,5")
    casts = ila("learn Ila Bolt rank=16", "cast Ila Bolt --dice 5", "graph Ila")["casts"]
    assert casts == {"success": 2, "failure": 1, "miscast": 1, "expected": 0.15, "with_chance": 4}  # 4 + 4 + 7 + 0%
    assert "4 casts: 1 miscast, 0.15 expected" in ila.text("graph Ila")


def test_a_cast_that_is_given_by_its_outcome_had_the_usual_chance(ila):
    casts = ila("cast Ila Bolt --success", "cast Ila Bolt --failure", "cast Ila Bolt --row 5", "graph Ila")["casts"]
    assert casts["expected"] == 0.12


def test_the_chance_is_that_of_the_spell_before_the_cast_used_it_up(game):
    game("add Pip --ruleset mausritter", "learn Pip Bolt", "cast Pip Bolt power=3 --dice 4+5+4")
    assert game("graph Pip")["casts"]["expected"] == pytest.approx(1 - (5 / 6) ** 3, abs=1e-6)


def test_a_roll_that_the_table_makes_has_no_chance(oren):
    oren("cast Oren Spark --answer result=success", "rule puissance check=d20", "cast Oren Spark --dice 15")
    casts = oren("graph Oren")["casts"]
    assert (casts["success"], casts["expected"], casts["with_chance"]) == (2, 0.05, 1)


def test_a_cast_and_its_benny_are_one_cast(game):
    game("add Tam --ruleset savage", "learn Tam Bolt", "cast Tam Bolt --dice 2,2", "benny Tam --dice 5,3")
    casts = game("graph Tam")["casts"]
    assert (casts["success"], casts["failure"], casts["with_chance"]) == (1, 0, 1)


def test_the_players_see_only_the_cover_until_the_secret_is_out(ila):
    ila(SENILE_AND_BLIND, "advance 9d")
    for graph in (ila("graph Ila ma --player-view"), Seat(ila, "Ila")("graph Ila ma")):
        assert (points(graph, "ma"), bars(graph)) == ([(1, 18, False)], [("Blindness", 1, 29)])
    graph = ila("reveal Ila senility", "graph Ila ma --ahead 1w --player-view")
    assert points(graph, "ma") == [(1, 18, False), (1, 16, False), (8, 14, False), (15, 12, True)]


def test_the_players_know_neither_the_size_nor_the_length_of_a_weakening(oren):
    oren("cast Oren Spark spent=4 --miscast --dice 16,20,5,3", "advance 2d")
    assert points(oren("graph Oren"), "puissance") == [(1, 20, False), (1, 13, False), (21, 20, True)]
    graph = oren("graph Oren --player-view")
    assert points(graph, "puissance") == [(1, 20, False), (1, None, False)]
    assert (bars(graph), graph["to"]["day"]) == ([("Weakened", 1, None)], 31)
    assert "░" in oren.text("graph Oren --player-view")


def test_a_foe_has_effects_and_no_stats_for_the_players(ila):
    ila("add Cultist --ruleset spelljammer --side foe", "learn Cultist Hex", "cast Cultist Hex --dice 97,61,1")
    graph = ila("graph Cultist --player-view")
    assert (graph["stats"], graph["casts"]["expected"]) == ({}, 0)
    ila.refused("graph Cultist sp --player-view")


def test_everyone_has_the_effects_the_timers_and_the_reminders(ila):
    ila(SENILE_AND_BLIND, "world add Storm --for 3d", "world add Trap --for 2d --secret", "remind Rent --every 10d")
    graph = ila("advance 4d", "graph --ahead 20d")
    assert [effect["mage"] for effect in graph["effects"]] == ["Ila", "Ila"]
    assert (graph["stats"], bars(graph, "world")) == ({}, [("Storm", 1, 4), ("Trap", 1, 3)])
    assert [time["day"] for time in graph["reminders"][0]["times"]] == [11, 21]
    assert bars(ila("graph --player-view"), "world") == [("Storm", 1, 4)]


def test_the_future_stops_where_a_roll_would_fall_and_only_for_that_mage(oren):
    install(oren, FEVER)
    oren("add Pia --ruleset mine", "afflict Pia fever", "afflict Pia chill", DRAINED)
    before = oren.live_file.read_bytes()
    graph = oren("graph Pia")
    assert points(graph, "vigour") == [(1, 20, False), (1, 18, False), (4, 20, True)]
    assert [(stop["mage"], stop["day"]) for stop in graph["stops"]] == [("Pia", 11)]
    assert "Pia's future stops at Day 11: a roll of 1d4 falls there." in oren.text("graph Pia")
    assert points(oren("graph Oren"), "puissance")[-1] == (42, 20, True)
    assert oren.live_file.read_bytes() == before


def test_the_past_has_the_rolls_within_an_advance(game):
    install(game, FEVER)
    graph = game("add Pia --ruleset mine", "afflict Pia fever", "advance 25d --dice 3,1", "graph Pia")
    assert points(graph, "vigour") == [(1, 20, False), (11, 17, False), (21, 16, False)]


@pytest.mark.parametrize("view", ["--gm-view", "--player-view"])
def test_undone_and_retracted_steps_leave_no_trace(ila, tmp_path, view):
    clean = Game(shutil.copytree(ila.saves, tmp_path / "clean"))
    later = ["advance 9d", "cast Ila Bolt --dice 5", "afflict Ila migraines", "advance 3d"]
    clean(*later)
    slip = ila(SENILE_AND_BLIND, "log")["entries"][-1]["n"]
    ila(*later, "cast Ila Bolt --dice 97,88", "undo", f"retract {slip}")
    assert ila(f"graph Ila {view}") == clean(f"graph Ila {view}")
    assert ("Blindness", 1, 29) in bars(ila("undo", f"graph Ila {view}"))


def test_the_past_keeps_its_distance_when_the_date_is_set(ila):
    graph = ila("advance 2d", "afflict Ila migraines", "advance 3d", "end Ila migraines", "date 106", "graph Ila ma")
    assert points(graph, "ma") == [(101, 18, False), (103, 15, False), (106, 18, False)]
    assert bars(graph) == [("Migraines", 103, 106)]


def test_a_players_export_draws_what_it_holds(ila, tmp_path):
    ila(SENILE_AND_BLIND, "advance 9d", f"export campaign {tmp_path / 'seen.json'} --player-view")
    other = Game(tmp_path / "other", f"import campaign {tmp_path / 'seen.json'}")
    graph = other("graph Ila")
    assert (bars(graph), graph["known_since"]["day"]) == ([("Blindness", 1, 29)], 10)


@pytest.mark.parametrize("release", ["1", "2"])
def test_an_old_save_draws_from_its_first_day(tmp_path, release):
    old = Game(shutil.copytree(OLD_SAVES / release, tmp_path / "saves"))
    standing = [entry for entry in old("log")["entries"] if entry["kind"] == "cast" and not entry["undone"]]
    assert (old("graph")["known_since"], old("graph")["casts"]["with_chance"]) == (None, 0)
    assert 0 < sum(old("graph")["casts"][outcome] for outcome in ("success", "failure", "miscast")) <= len(standing)
    for mage in old("show")["mages"]:
        graph = old(["graph", mage["name"]])
        for key, drawn in graph["stats"].items():
            assert [point["value"] for point in drawn if not point["ahead"]][-1] == mage["stats"][key]["value"]
    assert [value for _, value, _ in points(old("graph Ila ma"), "ma")][:3] == [18, 16, 14]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("Ola", 'no mage "Ola"'),
        ("Ila luck", "no stat"),
        ("Ila --back 2d6w", "rolls nothing"),
        ("Ila --ahead soon", "soon"),
        ("Ila --ahead 999y", "200 years"),
    ],
)
def test_bad_input_is_refused(ila, words, told):
    assert told in ila.refused(f"graph {words}")


@pytest.mark.parametrize("width", [45, 80, 140])
def test_the_text_fits_the_terminal(demo, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    demo("rename Oren 魔法使いのマージョリー", f"invent Ila {'長' * 60} --for 3d")
    for name in ("", "Ila", "魔法使いのマージョリー"):
        lines = demo.text(f"graph {name}").splitlines()[1:]
        assert "today" in lines[0]
        assert width - 5 < max(map(cell_len, lines)) <= width


def test_the_sheets_page_has_the_graph_as_its_reader_may_know_it(ila):
    ila(SENILE_AND_BLIND, "invent Ila '<b>Odd</b>' --for 2d", "advance 1d")
    ila("export mage Ila seen.html", "export mage Ila all.html --gm-view")
    seen, whole = (
        (ila.saves.parent / name).read_text(encoding="utf-8").partition("<figure")[2].partition("</figure>")[0]
        for name in ("seen.html", "all.html")
    )
    assert all(words in seen for words in ("Blindness", "until Day 29", "&lt;b&gt;Odd", "1 miscast, 0.04 expected"))
    assert ("Senility" in seen, ">MA<" in seen) == (False, False)
    assert ("Senility" in whole, "16 today" in whole) == (True, True)
