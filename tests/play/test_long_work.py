"""Long work says how far it has come, and a retraction's work for each step does not grow with the roster."""

import cProfile
import re
from itertools import count

import pytest

from benchmarks.campaigns import with_long_past
from tests.support.game import Game
from tracker.base import progress


@pytest.fixture
def slow(monkeypatch):
    """Each look at the clock finds it half a second later."""
    ticks = count()
    monkeypatch.setattr(progress, "monotonic", lambda: next(ticks) / 2)


@pytest.mark.usefixtures("slow")
def test_progress_begins_after_a_second_and_is_taken_away_even_by_an_error():
    lines = []

    def work():
        for number in progress.through(range(10), "Counting"):
            list(progress.through(range(number), "Part of it"))
            if number == 2:
                raise KeyError

    with progress.shown_by(lines.append), pytest.raises(KeyError):
        work()
    assert lines == ["Counting: 0%", "Counting: 10%", "Counting: 20%", ""]


def test_work_within_the_first_second_shows_nothing(monkeypatch):
    times, lines = iter([0, 0, 0.3, 0.6, 0.99]), []
    monkeypatch.setattr(progress, "monotonic", lambda: next(times))
    with progress.shown_by(lines.append):
        list(progress.through("abc", "Counting"))
    assert lines == []


@pytest.mark.usefixtures("slow")
@pytest.mark.parametrize(
    ("line", "doing"),
    [
        ("retract 1", "Going back to that step"),
        ("retract 1 --preview", "Playing the later steps again"),
        ("undo 4", "Undoing"),
        ("advance 4w", "Time is passing"),
        ("export journal", "Writing the journal"),
        ("export journal --brief", "Reading the journal"),
        ("export campaign", "Reading the journal"),
        ("export campaign --player-view", "Reading the journal"),
        ("import campaign all.json --as Copy", "Importing the journal"),
    ],
)
def test_a_long_command_shows_its_progress_and_wipes_it(game, monkeypatch, line, doing):
    game(
        "note First", "add Ila --ruleset spelljammer", "afflict Ila senility", "advance 2w", "export campaign all.json"
    )
    monkeypatch.setattr("tracker.cli.progress_line.is_terminal", lambda stream: True)
    drawn, _, reply = game.text(line).rpartition("\r")
    shares = [int(share) for share in re.findall(rf"{doing}: (\d+)%", drawn)]
    assert 0 < max(shares) <= 100
    assert (drawn.rpartition("\r")[2].strip(), doing in reply) == ("", False)


@pytest.mark.usefixtures("slow")
def test_nothing_is_drawn_where_there_is_no_terminal(game):
    game("add Ila --ruleset spelljammer", "afflict Ila senility")
    assert "\r" not in game.text("advance 4w")


@pytest.mark.parametrize("for_players", [False, True])
def test_ten_times_the_steps_and_mages_take_at_most_15_times_the_calls(tmp_path, for_players):
    """Calls stand in for time. A copy of a campaign makes some for each of its mages and effects."""

    def calls(steps, mages):
        session, note = with_long_past(tmp_path / str(mages), steps, mages, for_players)
        game, profile = Game(session.home.path), cProfile.Profile()
        game(f"retract {note} --preview")
        profile.runcall(game, f"retract {note} --preview")
        return sum(function.callcount for function in profile.getstats())

    assert calls(500, 30) <= 15 * calls(50, 3)
