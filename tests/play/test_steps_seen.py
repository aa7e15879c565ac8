"""The query of veiled events, on which a view of the past is built."""

from tests.support.game import Game
from tracker.actions.campaigns.session import open_campaign
from tracker.engine.journal.events import StatChanged
from tracker.store.saves_directory import SavesDirectory
from tracker.views import journal


def reader_of(game, player_view):
    return open_campaign(SavesDirectory(game.saves), "test", player_view).reader()


def past_of(game, stat, player_view):
    """The stat's changes, oldest first, each as its minute of the game and its new value."""
    steps = list(journal.steps_seen(reader_of(game, player_view)))[::-1]
    start = steps[0].title.time
    return [
        ((event.time - start) // 60, event.after.value)
        for step in steps
        for event in step.events
        if isinstance(event, StatChanged) and event.stat == stat
    ]


def started(tmp_path):
    return Game(tmp_path, "new test", "add Ila --ruleset spelljammer ma=15")


def test_undone_and_retracted_steps_are_left_out(tmp_path):
    game = started(tmp_path)
    game("set Ila ma=14", "advance 5m", "set Ila ma=13", "set Ila ma=12", "undo")
    assert past_of(game, "ma", player_view=False) == [(0, 14), (5, 13)]
    game("redo")
    assert past_of(game, "ma", player_view=False) == [(0, 14), (5, 13), (5, 12)]
    game("retract 2")
    assert past_of(game, "ma", player_view=False) == [(5, 13), (5, 12)]


def test_players_get_a_secret_change_only_once_it_is_revealed(tmp_path):
    game = started(tmp_path)
    game("invent Ila Limp ma=-2 --secret", "advance 5m", "set Ila ma=10")
    assert past_of(game, "ma", player_view=False) == [(0, 13), (5, 8)]
    assert past_of(game, "ma", player_view=True) == [(5, 10)]
    game("reveal Ila limp")
    assert past_of(game, "ma", player_view=True) == [(0, 13), (5, 8)]


def test_no_entry_is_read_before_it_is_needed(tmp_path, monkeypatch):
    game = started(tmp_path)
    game("set Ila ma=14", "set Ila ma=13")
    reader = reader_of(game, player_view=True)
    read = []
    entry = reader.save.journal.entry
    monkeypatch.setattr(reader.save.journal, "entry", lambda number: read.append(number) or entry(number))
    assert next(journal.steps_seen(reader)).number == 3
    assert read == [3]
