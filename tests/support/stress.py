"""Real processes that are killed while they write, or that write all at once."""

import json
import random
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from subprocess import PIPE

from tracker.actions.campaigns import managing
from tracker.actions.campaigns.session import SavesDirectory, open_campaign
from tracker.actions.changes.adding import Add
from tracker.actions.changes.spells import Learn
from tracker.actions.perform import perform
from tracker.views import journal, overview

# Each step changes two stats and the journal, so half a step would show.
STEP = "set Ila str+=1 dex+=1\n"
_POINTS = 1_000


def _campaign(saves):
    home = SavesDirectory(Path(saves))
    session = open_campaign(home, managing.create(home, "stress"))
    perform(session, Add(name="Ila", ruleset="spelljammer", stats={"str": "0", "dex": "0"}))
    return session


def _writer(saves, steps):
    script = Path(saves) / f"{steps}.txt"
    if not script.exists():
        script.write_text(STEP * steps)
    command = [sys.executable, "-m", "tracker", "--saves", str(saves), "--json", "run", str(script)]
    return subprocess.Popen(command, stdout=PIPE)


def _steps_saved(session, whole_journal):
    reader = open_campaign(session.home, "stress").reader()
    stats = {stat.key: stat.value for stat in overview.overview(reader).mages[0].stats}
    entries = sum(1 for _ in journal.reports(reader)) if whole_journal else reader.save.meta.entries
    assert stats["str"] == stats["dex"] == entries - 1, f"half a step: {stats}, {entries} entries"
    return stats["str"]


def kill_writers(saves, kills, seed=1):
    """Returns the steps that were saved, and how many kills fell between a commit and its reply."""
    session, rng, saved, unconfirmed = _campaign(saves), random.Random(seed), 0, 0
    for kill in range(1, kills + 1):
        with _writer(saves, 10_000) as writer:
            first = writer.stdout.readline()
            time.sleep(rng.uniform(0, 0.04))
            writer.kill()
            replies = (first + writer.stdout.read()).split(b"\n")[:-1]
        assert replies
        assert not any("error" in json.loads(reply) for reply in replies)
        before, saved = saved, _steps_saved(session, whole_journal=kill % 100 == 0 or kill == kills)
        assert saved - before - len(replies) in (0, 1), "a confirmed step was lost"
        unconfirmed += saved - before - len(replies)
    return saved, unconfirmed


def write_together(saves, processes, steps):
    """Returns the steps that were saved."""
    session = _campaign(saves)
    writers = [_writer(saves, steps) for _ in range(processes)]
    for writer in writers:
        replies, _ = writer.communicate()
        assert writer.returncode == 0, replies[-300:]
    return _steps_saved(session, whole_journal=True)


def cast_together(saves, seats, casts):
    """Shares the casts out among seats that all cast at once. Returns how many of them were saved."""
    home = SavesDirectory(Path(saves))
    session = open_campaign(home, managing.create(home, "stress"))
    shares = Counter(f"Mage{number % seats}" for number in range(casts))
    for name in shares:
        perform(session, Add(name=name, ruleset="spelljammer", stats={"sp": str(_POINTS)}))
        perform(session, Learn(mage=name, spell="Bolt", fields={"cost": "1", "rank": "16"}))  # it never backfires
    command = [sys.executable, "-m", "tracker", "--saves", str(saves), "--json", "--seat"]
    with ExitStack() as stack:
        players = {
            name: stack.enter_context(
                subprocess.Popen([*command, name, "run", "-"], stdin=PIPE, stdout=PIPE, text=True)
            )
            for name in shares
        }
        for player in players.values():
            print("upcoming", file=player.stdin, flush=True)
        for player in players.values():
            player.stdout.readline()  # so that none is done before the last has started
        with ThreadPoolExecutor(seats) as pool:
            told = dict(zip(shares, pool.map(_cast_at_a_seat, shares, players.values(), shares.values()), strict=True))
    reader = open_campaign(home, "stress").reader()
    saved = [report for report in journal.reports(reader) if report.kind == "cast"][::-1]
    for mage in overview.overview(reader).mages:
        assert [report.outcome for report in saved if report.seat == mage.name] == told[mage.name]
        points = next(stat.value for stat in mage.stats if stat.key == "sp")
        assert _POINTS - points == len(told[mage.name]) == shares[mage.name], f"{mage.name} has {points} points left"
    return len(saved)


def _cast_at_a_seat(name, player, casts):
    """The outcome of each cast, as its player was told it."""
    replies, _ = player.communicate(f"cast {name} Bolt\n" * casts)
    assert player.returncode == 0, replies[-300:]
    return [json.loads(reply)["outcome"] for reply in replies.splitlines()]
