"""The recap: when you last played, what happened then, and how everyone stands."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.seats import Seat
from tracker.actions import recording
from tracker.actions.campaigns.session import open_campaign
from tracker.store.saves_directory import SavesDirectory
from tracker.views import recap

BLINDED = "cast Ila Bolt --dice 98,61,4"  # for 4 weeks
WORKS = "cast Ila Ward --dice 5"


@pytest.fixture
def ila(game):
    game("add Ila --ruleset spelljammer sp=30 ma=18", "learn Ila Bolt cost=2", "learn Ila Ward cost=1")
    return game


@pytest.fixture
def play(ila, monkeypatch):
    """Runs commands as if it were some days ago."""

    def run(days_ago, *lines):
        then = datetime.now().replace(hour=12) - timedelta(days=days_ago)
        monkeypatch.setattr(recording, "timestamp", lambda: f"{then.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}")
        ila(*lines)

    return run


def told(game, flags=""):
    return " ".join(each["text"] for each in game(f"recap {flags}")["evening"]["happenings"])


def test_a_campaign_that_is_only_set_up_has_no_last_evening(ila):
    reply = ila("recap")
    assert (reply["last_played"], reply["evening"]) == (None, None)
    assert reply["stats"]["Ila"]["sp"] == {"value": 30, "max": 30}
    assert "last played" not in ila.text("recap")


def test_the_last_evening_is_told_by_its_title_without_bookkeeping(ila, play):
    play(14, "evening The wreck", WORKS)
    play(7, "evening The cistern", BLINDED, "advance 3d", "set Ila ma=17", "learn Ila Light", WORKS, "undo")
    text = ila.text("recap")
    assert "You last played 7 days ago, on " in text
    assert "The last evening: The cistern (Day 1 to Day 4)\n  Ila miscasts Bolt. Blindness for 28 days.\n\n" in text
    assert "Blindness since Day 1; ends Day 29, in 25 days" in text
    assert "Ila: Blindness ends" in text.partition("Due next")[2]
    assert ila("recap")["last_played"]["days_ago"] == 7


@pytest.mark.parametrize(
    ("days", "words"), [(0, "today."), (1, "yesterday."), (21, "3 weeks ago, on"), (183, "6 months ago, on")]
)
def test_when_you_last_played(ila, play, days, words):
    play(days, WORKS)
    assert f"You last played {words}" in ila.text("recap")


def test_an_evening_that_was_not_marked_is_found_by_the_break_before_it(ila, play):
    play(14, "evening The wreck", WORKS)
    play(7, BLINDED)
    assert ila("recap")["evening"]["title"] is None
    assert told(ila) == "Ila miscasts Bolt. Blindness for 28 days."


def test_a_marked_evening_may_be_copied_in_at_two_sittings(ila, play):
    play(8, "evening The wreck", WORKS)
    play(7, BLINDED)
    assert ila("recap")["evening"]["title"] == "The wreck"
    assert "casts Ward" in told(ila)


def test_preparing_the_next_evening_is_not_playing(ila, play):
    play(7, "evening The wreck", BLINDED)
    play(1, "add Wolf --ruleset companion", "evening The lair", "note 'The wolf is a prince'")
    reply = ila("recap")
    assert (reply["last_played"]["days_ago"], reply["evening"]["title"]) == (7, "The wreck")
    assert "The next evening is marked: The lair" in ila.text("recap")


@pytest.mark.parametrize("viewer", ["players", "seat", "solo"])
def test_what_was_played_in_secret_leaves_no_trace(ila, play, viewer):
    play(7, "add Lich --ruleset spelljammer --hidden", "learn Lich Doom", "evening The wreck", BLINDED)
    if viewer == "solo":
        play(7, "solo on")
    reader = Seat(ila, "Ila") if viewer == "seat" else ila
    look = "recap --player-view" if viewer == "players" else "recap"
    before = reader(look), reader.text(look)
    play(1, "cast Lich Doom --dice 5 --gm-view", "invent Ila Doomed ma=-2 --secret --gm-view")
    assert (reader(look), reader.text(look)) == before
    assert ila("recap --gm-view")["last_played"]["days_ago"] == 1


def test_what_a_wizard_was_not_told_is_a_range(ila):
    ila("wizard on", "cast Ila Bolt --dice 98,61,?", "advance 10d")  # 1d10 weeks
    text = ila.text("recap")
    assert "Ila miscasts Bolt. Blindness for 7 to 70 days." in text
    assert "Blindness since Day 1; ends in 4 to 60 days" in text
    assert "By Day 71, 08:00 (in 4 to 60 days)  Ila: Blindness ends" in text


def test_a_seat_hears_of_its_own_mage_first(demo):
    assert next(iter(Seat(demo, "Tam")("recap")["stats"])) == "Tam"


def test_the_keys_of_2_0_hold_what_they_did(demo):
    reply = demo("recap")
    assert len(reply["entries"]) == len(reply["events"]) == 5
    assert reply["entries"][-1]["text"] == "Tam casts Blast"
    assert reply["afflictions"]["Ila"][1].startswith("Blindness: 18 days 19 hours left")


def test_a_long_page_is_cut_and_its_json_is_whole(ila):
    page = "A long walk in the dark. " * 1000 + "The end."
    ila(["note", page])
    assert ila("recap")["diary"]["text"] == page
    text = ila.text("recap")
    assert len(text) < 2_000
    assert "For the rest, see: miscast notes" in text


@pytest.mark.parametrize(("lines", "most"), [(["evening Two", WORKS], 2), ([WORKS] * 6, 5)])
def test_only_the_end_of_the_journal_is_read(ila, monkeypatch, lines, most):
    monkeypatch.setattr(recap, "_MOST_STEPS", 5)
    ila(WORKS, WORKS, *lines)
    reader = open_campaign(SavesDirectory(ila.saves), "test", False).reader()
    read = []
    entry = reader.save.journal.entry
    monkeypatch.setattr(reader.save.journal, "entry", lambda number: read.append(number) or entry(number))
    assert recap.recap_of(reader).evening
    assert len(set(read)) == most
