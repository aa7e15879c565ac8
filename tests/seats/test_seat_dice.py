"""A seat's loose rolls, and real dice for one mage."""

from random import Random

import pytest

from tests.support.app import on_the_loop, opened, seated
from tests.support.seats import Loaded, Seat
from tracker.actions.campaigns.viewer import Home
from tracker.views.overview import overview


@pytest.fixture
def ila(party):
    return Seat(party, "Ila")


@pytest.fixture
def tam(party):
    return Seat(party, "Tam")


def test_everyone_reads_a_seats_roll(party, ila, tam):
    ila.rolls += [4, 5]
    reply = ila("roll 2d6+3 stealth")
    assert (reply["total"], reply["rolls"], reply["rows"]) == (12, [{"dice": "2d6", "total": 9}], [])
    assert reply["text"] == ["Ila rolls 2d6+3 (stealth) = 12", "2d6 = 9, rolled by the app (4+5)"]
    for log in (party.text("log"), party.text("--player-view log"), tam.text("log")):
        assert "Ila rolls 2d6+3 (stealth) = 12" in log


def test_a_private_roll_changes_nothing_that_the_others_receive(party, ila, tam, tmp_path):
    def received():
        party(f"--player-view export campaign {tmp_path / 'players.json'} --force")
        party(f"--player-view export journal {tmp_path / 'log.md'} --force")
        looks = [tam(line) for line in ("show", "log", "recap", "graph")]
        return looks, party("--player-view log"), [(tmp_path / name).read_text() for name in ("players.json", "log.md")]

    before = received()
    ila.rolls += [17]
    assert ila("roll 1d20 --private")["total"] == 17
    assert received() == before
    assert "Ila rolls 1d20 = 17, in private" in ila.text("log")
    assert "Ila rolls 1d20 = 17, in private" in party.text("log")


def test_private_rolls_leave_no_gap_in_the_numbers_of_sealed_pages(party, ila, tam, tmp_path):
    before = tam.text("log")
    script = tmp_path / "rolls"
    script.write_text("--seat Ila roll 1d6 --private\n" * 220)
    party.text(f"run {script}")
    assert tam.text("log") == before
    assert ila.text("log --last 300").count("in private") == 220


def test_undo_and_redo_pass_over_a_roll(party, ila):
    party("damage 5 Grom")
    ila("roll 1d6")
    party("undo")
    assert party.stats("hp", name="Grom") == 30
    ila("roll 1d6")
    party("redo")
    assert party.stats("hp", name="Grom") == 25
    assert "undone" not in "".join(line for line in party.text("log").splitlines() if "rolls" in line)


def test_a_benny_and_a_retraction_pass_over_a_roll(party, ila, tmp_path):
    party("damage 5 Grom")
    blow = len(party("log")["entries"])
    assert party("cast Tam Blast --dice 2,2")["outcome"] == "failure"
    ila("roll 1d6")
    assert party("benny Tam --dice 5,3")["outcome"] == "success"
    party(f"retract {blow}")
    assert party.stats("hp", name="Grom") == 30
    assert "changed nothing" in party.refused(f"retract {blow + 2}")
    party(f"export campaign {tmp_path / 'all.json'}", f"import campaign {tmp_path / 'all.json'} --as Copy")
    assert "Ila rolls 1d6" in party.text("log")


def test_a_roll_counts_against_the_days_steps(ila, monkeypatch):
    monkeypatch.setattr("tracker.base.limits.SEAT_STEPS_PER_DAY", 2)
    ila("roll 1d6", "roll 1d6 --private")
    assert "2 steps a day" in ila.refused("roll 1d6")


def test_the_gms_roll_stays_out_of_the_story(party):
    before = party("log")
    party("roll 1d20")
    assert party("log") == before


def test_one_seat_has_real_dice_through_a_rename_and_back(party, ila, tam):
    party("dice typed --mage Ila", "rename Ila Isla", "undo", "redo")
    isla = Seat(party, "Isla")
    assert isla("cast Isla Bolt --dice 70")["outcome"] == "failure"
    assert isla("roll 1d20 --dice 20")["text"][1] == "1d20 = 20, real dice"
    assert "the app rolls" in tam.refused("cast Tam Blast --dice 5,3")
    party("dice app --mage Isla")
    assert "the app rolls" in isla.refused("cast Isla Bolt --dice 70")


def test_one_seat_has_the_apps_dice_until_the_campaign_is_switched(party, ila, tam):
    party("dice typed", "dice app --mage Ila")
    assert tam("roll 1d6 --dice 6")["total"] == 6
    ila.refused("roll 1d6 --dice 6")
    ila.refused("dice typed --mage Ila")
    party("dice typed")
    assert ila("roll 1d6 --dice 6")["total"] == 6


@on_the_loop
async def test_a_terminal_seat_rolls_in_the_open_or_in_private(party, tam):
    async with seated(party, "Ila", rng=Loaded([3, 6], 1)) as user:
        await user.keys("escape r =1d8 enter", "Ila rolls 1d8 = 3")
        await user.keys("escape r =1d10 tab right enter", "Ila rolls 1d10 = 6, in private")
    assert "1d8" in tam.text("log")
    assert "1d10" not in tam.text("log")


@on_the_loop
async def test_the_gms_app_asks_only_for_that_mages_dice(party):
    async with opened(party) as user:
        await user.command("own_dice", "The app asks for Ila's dice.")
        await user.keys("c =bolt", "Real dice, for Ila.")
        await user.keys("enter =grom enter", "1d100")
        await user.keys("=70 enter", "FAILURE")
        await user.keys("down c", "The app rolls.")
        await user.keys("enter =grom enter", "Tam casts Blast")
    assert "Tam casts Blast" in party.text("log")


@pytest.mark.parametrize("is_senile", [False, True])
def test_a_seats_real_casting_roll_is_read_by_that_seat_and_the_gm_alone(party, ila, tam, is_senile):
    if is_senile:
        party("afflict Ila senility")
    assert "may guess a secret penalty" in party.text("dice typed --mage Ila")
    assert ila("cast Ila Shield --dice 85")["rolls"] == [{"dice": "1d100", "total": 85}]
    assert all("1d100 = 85" in reader.text("log") for reader in (ila, party))
    assert not any("1d100" in log for log in (tam.text("log"), party.text("--player-view log")))


def test_real_dice_are_no_risk_under_rules_without_a_secret_penalty(party):
    assert "secret" not in party.text("dice typed --mage Tam")


def test_only_its_own_seat_reads_the_dice_of_a_waiting_cast_each_with_its_reason(party, ila):
    def waiting(name):
        home = Home.at(party.saves)
        return overview(home.seat_by_name(None, name, Random(1)).reader()).waiting[0]

    party("dice typed --mage Ila", "add Wolf --ruleset companion --side foe")
    ila.waits("cast Ila Bolt target=Wolf --dice 10,7")
    assert waiting("Ila").rolled == ("10 (the casting roll)",)
    assert (waiting("Tam").rolled, waiting("Tam").dice) == ((), ())
