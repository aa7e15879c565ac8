"""No resent request, double tap or killed server makes a step twice, or gets a second roll."""

import http.client
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest

from tests.support.seats import PARTY
from tests.support.web import Server, serving, step
from tracker.actions.campaigns.viewer import Home
from tracker.actions.changes.rolling import RollDice
from tracker.actions.perform import perform
from tracker.base import limits

SPEND = {"stat": "sp", "sign": "-", "field:amount": "1"}


@pytest.fixture
def party(game):
    game(*PARTY, "learn Ila Glow rank=1 cost=1 chance=65", "add Rat --ruleset companion hp=90 --side foe")
    return game


def steps_of(game):
    return [entry for entry in game("log")["entries"] if entry["seat"]]


def test_a_key_that_comes_six_times_at_once_makes_one_step_and_one_roll(party):
    with serving(party) as server, ThreadPoolExecutor(6) as pool:
        link = server.link("Ila")
        answers = set(pool.map(lambda _: step(link, "roll", {"field:.dice": "1d20000"}, "tap").text, range(6)))
        assert len(answers) == len(steps_of(party)) == 1
        answers = set(pool.map(lambda _: step(link, "pool", SPEND, "spend").text, range(6)))
        assert len(answers) == 1
        assert step(server.link("Tam"), "note", {"text": "Mine"}, "tap").status == 200  # each seat has its own keys
    assert party.stats("sp", name="Ila") == 29
    assert len(steps_of(party)) == 3


def test_a_cast_that_waits_keeps_its_die_when_it_is_sent_again(party):
    with serving(party) as server:
        link = server.link("Oren")
        cast = {"spell": "Spark", "field:spent": "2"}
        first = step(link, "cast", cast, "spark")
        saved = party.live_file.read_bytes()
        assert step(link, "cast", cast, "spark") == first
        assert party.live_file.read_bytes() == saved
        party("resume Oren --answer result=success")
        step(link, "cast", cast, "spark")
    assert party("show")["waiting"] == []
    assert party.stats("mp", name="Oren") == 14


@pytest.mark.parametrize("way_back", ["undo", "restore"])
def test_a_step_that_the_gm_took_back_is_not_made_again_by_its_old_request(party, way_back):
    backup = party.live_file.with_name("campaign (conflict).json")
    with serving(party) as server:
        link = server.link("Ila")
        backup.write_bytes(party.live_file.read_bytes())
        step(link, "pool", SPEND, "spend")
        assert party.stats("sp", name="Ila") == 29
        party(["undo"] if way_back == "undo" else ["restore", backup.stem])
        assert step(link, "pool", SPEND, "spend").status == 200
    assert party.stats("sp", name="Ila") == 30


def test_a_server_that_is_killed_in_the_midst_of_steps_loses_and_doubles_none(party):
    rng = Random(1)
    keys = [f"key{number}" for number in range(24)]
    unanswered = list(keys)
    port = 0
    for _ in range(3):
        server = Server(party, port)
        port, link = server.port, server.link("Ila")
        step(link, "pool", SPEND, unanswered[0])
        killer = threading.Timer(rng.uniform(0, 0.1), server.process.kill)
        killer.start()
        with suppress(OSError, http.client.HTTPException):
            while len(unanswered) > 1:
                assert step(link, "pool", SPEND, unanswered[0]).status == 200
                unanswered.pop(0)
        killer.join()
        server.stop()
    with serving(party, port):
        for key in keys:
            assert step(link, "pool", SPEND, key).status == 200
    assert party.stats("sp", name="Ila") == 30 - 24


def test_the_save_keeps_only_the_latest_keys(party, monkeypatch):
    monkeypatch.setattr(limits, "STEP_KEYS_PER_SEAT", 2)
    seat = Home.at(party.saves).seat_by_name(None, "Ila")
    for key in ("c-first", "b-second", "a-third", "b-second", "a-third"):
        perform(seat, RollDice(dice="1d6"), key=key)
    assert len(steps_of(party)) == 3
    assert "c-first" not in party.live_file.read_text(encoding="utf-8")
