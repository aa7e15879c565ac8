"""The commands `serve` and `link`, and the stream of updates."""

import asyncio
import json
import signal
import socket
import subprocess
import sys

import pytest

from tests.support.systems import posix_only
from tests.support.web import PATIENCE, Stream, ask, serving
from tracker.actions.campaigns.viewer import Home
from tracker.actions.seats.door import door_to
from tracker.base.errors import Refused
from tracker.web import parts
from tracker.web.guests import SECONDS_UNTIL_GONE, Guests


def started(game, *words):
    command = [sys.executable, "-m", "tracker", "--saves", str(game.saves), "serve", *words]
    return subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def refusal(game, *words):
    process = started(game, *words)
    printed, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, printed, errors.count("\n")) == (1, "", 1)
    return errors


@posix_only("SIGINT for one process")
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_it_prints_its_url_serves_loopback_and_ends_cleanly_with_a_page_open(demo, flags):
    process = started(demo, "--port", "0", *flags)
    try:
        ready = process.stdout.readline()
        link = demo("link Ila")["url"]  # with the address that was last served
        url, _, secret = link.rpartition("/")
        assert url.startswith("http://127.0.0.1:")
        assert url in ready
        stream = Stream(link)
        stream.next()
        process.send_signal(signal.SIGINT)
        printed, errors = process.communicate(timeout=PATIENCE)
    finally:
        process.kill()
    assert (process.returncode, errors, stream.next(), stream.next()) == (0, "", ("stopped", {}), None)
    assert secret not in printed
    if flags:
        assert json.loads(ready + printed)["url"] == url
    else:
        assert "Here: Ila" in printed


def test_a_taken_port_and_a_bad_address_each_get_one_clear_message(demo):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in refusal(demo, "--port", str(port))
    assert "is no IP address. Give one of this machine's: 127.0.0.1" in refusal(demo, "--host", "my laptop")
    assert "65535" in demo.refused("serve --port 70000")


def test_an_open_page_follows_a_rename_and_the_app_is_told_who_is_there(demo):
    with serving(demo) as server:
        link = server.link("Ila")
        streams = [Stream(link)]
        assert server.news()["present"] == ["Ila"]
        streams.append(Stream(server.link()))
        assert server.news()["window"] is True
        demo("campaign rename harbour", "rename Ila Isolde")
        assert all(stream.until("Isolde") for stream in streams)
        assert server.news()["present"] == ["Isolde"]
        streams[0].close()
        assert server.news()["present"] == []
        assert "Isolde" in ask(link).text


def test_a_rename_in_the_middle_of_drawing_a_page_does_not_end_its_stream(demo, monkeypatch):
    secret = demo("link Ila")["url"].rpartition("/")[2]
    visit = Guests(door_to(Home.at(demo.saves).open(None)), lambda news: None).visit_of(secret)
    draw = parts.parts

    def renamed_first(viewer):
        monkeypatch.setattr(parts, "parts", draw)
        demo("campaign rename harbour", "rename Ila Isolde")
        raise Refused("Its copy of a ruleset is lost.")

    monkeypatch.setattr(parts, "parts", renamed_first)
    assert "Isolde" in "".join(asyncio.run(visit.parts()).values())


def test_a_phone_that_falls_silent_is_gone_until_it_is_heard_again(demo):
    secret = demo("link Ila")["url"].rpartition("/")[2]
    told = []
    guests = Guests(door_to(Home.at(demo.saves).open(None)), lambda news: told.append(news["present"]))
    visit = guests.visit_of(secret)
    asyncio.run(visit.admitted())
    guests.open_page(visit)
    guests.hear_from(visit)
    visit.heard_at -= SECONDS_UNTIL_GONE + 1
    guests.tell_who_is_there()
    guests.hear_from(visit)
    assert told == [["Ila"], [], ["Ila"]]


def test_a_save_that_cannot_be_read_ends_no_link_and_names_no_file(demo):
    with serving(demo) as server:
        link = server.link("Ila")
        saved = demo.live_file.read_bytes()
        demo.live_file.write_bytes(b"{")
        answer = ask(link)
        assert answer.status == 503
        assert "cannot be read just now" in answer.text
        assert "campaign.json" not in answer.text
        demo.live_file.write_bytes(saved)
        assert ask(link).status == 200


def test_a_revoked_link_ends_an_open_page_and_the_next_link_is_new(demo):
    with serving(demo) as server:
        link = server.link("Ila")
        assert ask(link).status == 200
        stream = Stream(link)
        assert stream.next()[0] == "parts"
        assert server.news()["present"] == ["Ila"]
        assert demo("link Ila --revoke")["revoked"] is True
        assert stream.next() is None
        assert server.news()["present"] == []
        assert ask(link) == ask(server.url)
        assert ask(server.link("Ila")).status == 200
        assert ask(link).status == 404
