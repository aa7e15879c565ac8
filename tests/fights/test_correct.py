"""Playing an old step again with another target or amount."""

import json

import pytest

from tests.fights.looks import hp, said
from tests.support.game import Game, step
from tests.support.seats import Seat
from tests.support.short_cuts import played_once

START = (
    "add Ila --ruleset spelljammer",
    "add Tam --ruleset savage",
    "add Wren --ruleset fifth hp=40",
    *(f"add {name} --ruleset companion hp=50" for name in ("Grom", "Bo", "Cy", "Di")),
    "learn Ila Bolt --harms 2d6+1",
    "learn Ila Fire --harms 4d6 --save",
    "learn Ila Mend --heals 1d8",
    "learn Tam Blast cost=2 --harms 2d6",
)
LATER = ("do Grom hurt amount=3", "cast Ila Bolt target=Bo --dice 10,4", "round 2")
FIRE = "cast Ila Fire target={} --dice 10,20 "


@pytest.fixture
@played_once
def party(game):
    game(*START)
    return game


def told(game, flags=""):
    return [(entry["text"], entry["lines"], entry["undone"]) for entry in game(f"log {flags}")["entries"]]


def answers(*words):
    return " ".join(f"--answer resisted={word}" for word in words)


@pytest.mark.parametrize(
    ("mistake", "change", "meant"),
    [
        ("do Grom hurt amount=7", "--amount 17", "do Grom hurt amount=17"),
        ("do Grom hurt amount=7", "--target bo", "do Bo hurt amount=7"),
        ("do Grom hurt amount=2d6 --dice 9", "--target Cy", "do Cy hurt amount=2d6 --dice 9"),
        ("do Grom heal amount=7", "--target Ila --amount 2", "do Ila heal amount=2"),
        ("damage 9 Grom --half Bo", "--amount 20", "damage 20 Grom --half Bo"),
        ("damage 9 Grom --half Bo", "--target Cy --instead-of Bo", "damage 9 Grom --half Cy"),
        ("damage 9 Grom Cy --half Bo", "--who grom --went half", "damage 9 Grom Cy Bo --half Bo --half Grom"),
        ("damage 9 Grom --half Bo", "--who Bo --went full", "damage 9 Grom Bo"),
        (
            FIRE.format("Grom,Bo,Cy") + answers("no", "no", "half"),
            "--who Bo --went Half",
            FIRE.format("Grom,Bo,Cy") + answers("no", "half", "half"),
        ),
        (
            FIRE.format("Grom,Bo,Cy") + answers("yes", "half", "half"),
            "--who Grom,Cy --went failed",
            FIRE.format("Grom,Bo,Cy") + answers("no", "half", "no"),
        ),
        ("damage 4d6 Grom Bo --dice 13", "--target Bo,Cy,Di", "damage 4d6 Bo Cy Di --dice 13"),
        ("cast Ila Bolt target=Grom --dice 10,7", "--target Cy", "cast Ila Bolt target=Cy --dice 10,7"),
        ("cast Ila Bolt target=Grom --dice 10,7", "--target Rat", "cast Ila Bolt target=Rat --dice 10,7"),
        (
            FIRE.format("Grom,Bo,Cy") + answers("no", "half", "yes"),
            "--target Di --instead-of Bo",
            FIRE.format('"Grom, Di, Cy"') + answers("no", "half", "yes"),
        ),
        (
            FIRE.format("Grom,Bo,Cy") + answers("no", "yes", "half"),
            "--target Cy,Grom",
            FIRE.format('"Cy, Grom"') + answers("half", "no"),
        ),
    ],
)
def test_the_campaign_is_as_if_the_step_had_been_right(party, tmp_path, mistake, change, meant):
    n = step(party, mistake)
    before = party(*LATER, "show")
    party(f"correct {n} {change} --preview")
    assert party("show") == before
    twin = Game(tmp_path / "twin", "new test", *START, meant, *LATER)
    assert party(f"correct {n} {change}", "show") == twin("show")
    assert told(party)[n - 1] == told(twin)[n - 1]
    assert party("graph Grom") == twin("graph Grom")
    assert party("undo", "show") == before
    assert party("redo", "show") == twin("show")


def test_a_spells_amount_is_its_whole_damage_before_any_save(party):
    n = step(party, FIRE.format("Grom,Bo") + answers("no", "half"))
    party(f"correct {n} --amount 11")
    assert hp(party, "Grom", "Bo") == (50 - 11, 50 - 5)
    assert party("log")["entries"][n - 1]["rolls"] == [{"dice": "1d100", "total": 10}]


def test_a_question_that_only_the_new_target_needs_is_asked(party):
    n = step(party, FIRE.format("Grom") + answers("half"))
    assert "Does Bo save against" in party.refused(f"correct {n} --target Grom,Bo", code=3)
    party(f"correct {n} --target Grom,Bo --answer resisted=no")
    assert hp(party, "Grom", "Bo") == (40, 30)


def test_a_die_that_only_the_new_target_needs_is_rolled_and_kept(party):
    early = step(party, "do Bo hurt amount=1")
    n = step(party, "do Grom hurt amount=2d6 --dice 9")
    assert "--dice" in said(party(f"correct {n} --target Grom,Cy --preview"))
    party(f"correct {n} --target Grom,Cy --dice 4", f"retract {early}")
    assert hp(party, "Grom", "Cy", "Bo") == (41, 46, 50)


def test_a_new_target_who_concentrates_makes_their_save(party):
    party("set Wren level=5 slots1=4", "learn Wren Bless", "cast Wren Bless target=Bo")
    n = step(party, "do Grom hurt amount=6")
    party(f"correct {n} --target Wren --dice 1")
    assert (party.effects("Bo"), hp(party, "Wren", "Grom")) == ([], (34, 50))


def test_corrections_and_retractions_stack(party):
    first, n, last = (step(party, f"do {name} hurt amount=5") for name in ("Di", "Grom", "Di"))
    moved = step(party, f"correct {n} --target Bo")
    raised = step(party, f"correct {moved} --amount 8")
    assert hp(party, "Grom", "Bo", "Di") == (50, 42, 40)
    party(f"correct {first} --amount 1", f"retract {last}")
    assert hp(party, "Grom", "Bo", "Di") == (50, 42, 49)
    party(f"retract {raised}")
    assert (hp(party, "Grom", "Bo"), told(party)[n - 1][0]) == ((50, 45), "Bo takes 5 damage")
    assert said(party(f"retract {n}")).splitlines()[0] == "Taken back: Bo takes 5 damage"
    assert hp(party, "Grom", "Bo", "Di") == (50, 50, 49)
    assert "undone already" in party.refused(f"correct {n} --amount 2")


def test_a_cast_is_put_right_with_its_benny(party):
    early = step(party, "do Di hurt amount=1")
    n = step(party, "cast Tam Blast target=Grom --dice 2,3")
    benny = step(party, "benny Tam --dice 5,2,7")
    party(f"correct {benny} --target Bo")
    assert hp(party, "Grom", "Bo") == (50, 43)
    party(f"correct {n} --amount 10", f"retract {early}")
    assert hp(party, "Grom", "Bo", "Di") == (50, 40, 50)
    assert "Grom" not in json.dumps(told(party)[n - 1 : benny])


def test_a_target_goes_by_the_name_of_today(party):
    n = step(party, "cast Ila Bolt target=Grom --dice 10,7")
    party("rename Bo Boris", "rename Grom Gus", f"correct {n} --target Boris --instead-of Gus")
    assert hp(party, "Gus", "Boris") == (50, 42)


def test_a_stranger_who_has_joined_since_can_be_replaced(party):
    n = step(party, "cast Ila Bolt target=Rat --dice 10,7")
    party("add Rat --ruleset companion", f"correct {n} --target Bo --instead-of Rat")
    assert hp(party, "Bo") == 42


def test_a_seats_own_damage_is_moved_by_the_gm_alone(party):
    party("hide Cy")
    seat = Seat(party, "Ila")
    seat("do Ila hurt amount=7")
    n = len(START) + 2
    assert "seat" in seat.refused(f"correct {n} --amount 1")
    assert "seat" in seat.refused(f"correct {n} --amount 1 --preview")
    party(f"correct {n} --target Bo,Cy")
    assert hp(party, "Bo", "Cy") == (43, 43)


def test_in_a_wizards_campaign_an_amount_that_was_not_told_is_given(game):
    game("wizard on", "add Ila --ruleset spelljammer", "add Bo --ruleset companion hp=50", "learn Ila Mend --harms 1d8")
    game(f"correct {step(game, 'cast Ila Mend target=Bo --dice 10,?')} --amount 6")
    assert hp(game, "Bo") == 44


def test_a_later_steps_new_question_is_asked_once(party):
    other, n = step(party, "do Cy hurt amount=1"), step(party, "do Grom hurt amount=6")
    before = party("cast Tam Blast target=Bo --dice 5,2,7", "show")
    _, printed = party.raw(f"correct {n} --target Tam", "--json")
    assert json.loads(printed)["needs"] == "recovered"
    assert party("show") == before
    assert "is now asked. The answer is yes." in said(party(f"correct {n} --target Tam --answer recovered=yes"))
    party(f"retract {other}")
    assert hp(party, "Grom", "Bo", "Cy") == (50, 43, 50)


def test_it_is_refused_if_a_later_step_no_longer_fits(party):
    n = step(party, "do Grom hurt amount=6")
    before = party("cast Tam Blast target=Bo --dice 5,2,7", "show")
    assert f"miscast retract {n + 1}" in party.refused(f"correct {n} --target Tam --answer recovered=no")
    assert party("show") == before


@pytest.mark.parametrize(
    ("line", "change", "message"),
    [
        ("round", "--amount 3", "Only a cast, damage or healing"),
        ("do Grom hurt amount=7", "", "true target, its true amount"),
        ("do Grom hurt amount=7", "--went saved", "Change its amount instead"),
        ("damage 7 Grom Bo", "--went half", "Say for whom"),
        ("damage 7 Grom Bo", "--who Cy --went half", "It named Grom, Bo"),
        ("damage 7 Grom Bo", "--who Bo --went full", "stands already"),
        ("damage 7 Grom Bo", "--who Bo --went missed", "half or full"),
        ("damage 7 Grom Bo", "--who Bo --went hlaf", "half"),
        (FIRE.format("Grom") + answers("no"), "--went failed", "stands already"),
        (FIRE.format("Grom") + answers("no"), "--went missed", "no attack for Grom"),
        (FIRE.format("Grom") + answers("no"), "--went saved,saved", "Give one word"),
        ("do Grom hurt amount=7", "--amount 7", "stands already"),
        ("do Grom hurt amount=7", "--target Grom", "stands already"),
        ("do Grom hurt amount=7", "--target Gromm", "no mage"),
        ("do Grom hurt amount=7", "--target Late", "joined the campaign after"),
        ("do Grom hurt amount=7", "--target Cy --instead-of Bo", "It named Grom"),
        ("do Grom hurt amount=7", "--amount 50%", "number of points"),
        ("do Grom hurt amount=7", "--amount 3 --player-view", "may be secret"),
        ("cast Ila Bolt target=Grom --dice 80", "--amount 3", "no damage or healing"),
        ("cast Ila Bolt target=Grom --dice 10,7", "--amount 3,4", "Give one number"),
        ("cast Ila Bolt target=Grom --dice 10,7", "--amount=-3", "0 or more"),
    ],
)
def test_what_cannot_be_put_right(party, line, change, message):
    n = step(party, line)
    before = party("add Late --ruleset companion", "log")
    assert message in party.refused(f"correct {n} {change}")
    assert party("log") == before


def test_to_players_a_blow_that_goes_to_someone_hidden_was_taken_back(party, tmp_path):
    twin = Game(tmp_path / "twin", "new test", *START)
    for game, line in ((party, "correct {} --target Cy"), (twin, "retract {}")):
        game("hide Cy")
        game(line.format(step(game, "do Grom hurt amount=7")))
    assert told(party, "--player-view") == told(twin, "--player-view")


def test_to_players_a_blow_that_comes_from_someone_hidden_is_a_new_one(party, tmp_path):
    party("hide Cy")
    party(f"correct {step(party, 'do Cy hurt amount=7')} --target Grom")
    twin = Game(tmp_path / "twin", "new test", *START, "hide Cy", "do Grom hurt amount=7")
    assert told(party, "--player-view") == told(twin, "--player-view")
    party(f"correct {len(START) + 2} --amount 9")
    assert "takes 7" not in party.text("export journal --player-view")


@pytest.mark.parametrize("line", ["do Cy hurt amount=7", "damage 7 Grom Cy"])
def test_players_hear_nothing_of_a_change_among_the_hidden(party, line):
    party("hide Cy", "hide Di")
    n = step(party, line)
    before = told(party, "--player-view")
    party(f"correct {n} --target Di --instead-of Cy")
    assert told(party, "--player-view") == before


def test_a_cast_from_the_player_view_is_moved_to_someone_hidden_without_their_name(party):
    party("hide Cy")
    party(f"correct {step(party, 'cast Ila Bolt target=Grom --dice 10,7 --player-view')} --target Cy")
    assert hp(party, "Grom", "Cy") == (50, 42)
    assert not any("Cy" in json.dumps(each) for each in told(party, "--player-view")[len(START) - 1 :])


def test_the_exports_tell_the_corrected_step(party, tmp_path):
    n = step(party, "do Grom hurt amount=7")
    party(f"correct {n} --target Bo --amount 9")
    journal = party.text("export journal")
    assert ("Bo takes 9 damage" in journal, "takes 7" in journal) == (True, False)
    party(f"export campaign {tmp_path}/c.json", f"import campaign {tmp_path}/c.json --as other")
    party(f"correct {n} --amount 4 --campaign other")
    assert "46" in party.text("show Bo --campaign other")


@pytest.mark.parametrize(
    ("revision", "lowest"), [("retract {}", 38), ("correct {} --amount 1", 37), ("correct {} --target Cy", 38)]
)
@pytest.mark.parametrize("later", ["", "do Grom heal amount=50"])
def test_the_recap_and_the_story_give_the_figures_that_a_revision_has_left(party, tmp_path, revision, lowest, later):
    def accounts():
        page = tmp_path / "story.html"
        party(f"export journal {page} --force")
        return [party.text("recap"), party.text("recap --player-view"), page.read_text(encoding="utf-8")]

    number = step(party, "do Grom hurt amount=7")
    party("do Grom hurt amount=12", "do Bo hurt amount=5", *filter(None, [later]), revision.format(number))
    for account in accounts():
        assert f"Grom is hurt: HP 50 → {lowest}{' → 50' if later else ''}" in account
        assert "Bo is hurt: HP 50 → 45" in account
    party("undo")
    assert all("Grom is hurt: HP 50 → 31" in account for account in accounts())


def test_the_recap_follows_one_revision_after_another(party):
    first, second = step(party, "do Grom hurt amount=7"), step(party, "do Grom hurt amount=12")
    party("do Grom hurt amount=10")
    fatal = step(party, f"correct {first} --amount 28")
    assert "Grom goes down: HP 50 → 0." in party.text("recap")
    assert "HP 10 → 0" in party.text("log")
    party(f"correct {second} --amount 2")
    assert "Grom is hurt: HP 50 → 10." in party.text("recap")
    party(f"retract {fatal}")
    assert "Grom is hurt: HP 50 → 31." in party.text("recap")
    party(f"correct {second} --amount 12")
    assert "Grom is hurt: HP 50 → 21." in party.text("recap")


def test_to_players_a_blow_that_is_moved_from_someone_hidden_falls_when_it_is_moved(party):
    party("add Spy --ruleset companion --hidden")
    number = step(party, "do Spy hurt amount=7")
    party("do Grom hurt amount=12", f"correct {number} --target Grom")
    assert "Grom is hurt: HP 50 → 31." in party.text("recap")
    assert "Grom is hurt: HP 50 → 31." in party.text("recap --player-view")
