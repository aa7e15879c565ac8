"""A link is a boundary: what each kind of request can read and change, over real HTTP."""

import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest

from tests.support.game import Game
from tests.support.seats import PARTY, Seat
from tests.support.web import PATIENCE, Stream, ask, serving, step
from tracker.base import limits
from tracker.web import parts, playing
from tracker.web.routes import ROUTES, _files

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "BREW")
NAMES = {"/parts/{name}": parts._ON_DEMAND, "/form/{name}": playing._FORMS, "/step/{name}": playing._STEPS}
# All that a form could name, and every way of saying that it is Ila's.
AS_ILA = (
    "mage=Ila&seat=Ila&of=Ila&field:mage=Ila&spell=Bolt&target=Rat&stat=sp&sign=-&action=hurt&field:amount=1&text=Hm"
)
HIDDEN = ("Villain", "Butler", "Senility", "harbourmaster")


@pytest.fixture
def party(game):
    game(*PARTY, "add Villain --ruleset companion hp=9 --hidden", "note Butler", "afflict Ila senility level=3")
    Seat(game, "Ila")("note harbourmaster")
    return game


def every_path():
    """The application's own routes, with each name that they take."""
    paths = [f"?file={name}" for name in _files()]
    for route in ROUTES:
        names = NAMES[route.path] if route.param_convertors else [""]
        paths += [f"{route.path.format(name=name)}?{AS_ILA}" for name in names]
    return paths


def walk(link, methods=METHODS):
    for number, path in enumerate(["", "/nothing", "/../", "/%2e%2e/events", "?file=../__init__.py", *every_path()]):
        for method in methods:
            if method == "GET" and path.startswith("/events") and ask(link + path, "HEAD").status == 200:
                stream = Stream(link)
                stream.next()
                stream.close()
                yield method, path, (200, [], stream.received[0])
                continue
            body = f"{AS_ILA}&key=key{number}" if method == "POST" else None
            answer = ask(link + path, method, body)
            while answer.status == 429:
                time.sleep(0.1)
                answer = ask(link + path, method, body)
            yield method, path, answer


def files_of(game):
    return {path: path.read_bytes() for path in game.saves.rglob("*") if path.is_file()}


def test_without_a_live_link_every_route_and_method_gets_the_same_404(party):
    with serving(party) as server:
        live, revoked = server.link("Ila"), server.link("Tam")
        assert ask(revoked).status == 200
        party("link Tam --revoke")
        before = files_of(party)
        nothing = ask(server.url)
        assert nothing.status == 404
        assert not re.search(r"(?i)miscast|uvicorn|python|test|\bdate\b|\bserver\b", str(nothing))
        wrong = [f"{server.url}/{'A' * 22}", live[:-1], f"{live}A", f"{server.url}/%C3%A9%00"]
        for link in (server.url, revoked, *wrong):
            for method, path, answer in walk(link + "/" * (link == server.url)):
                expected = nothing._replace(body=b"") if method == "HEAD" else nothing
                assert answer == expected, (link, method, path)
    assert files_of(party) == before


def test_the_window_reads_no_secret_and_changes_nothing(party):
    with serving(party) as server:
        link = server.link()
        before = files_of(party)
        assert "Grom" in ask(link).text
        for method, path, (status, _, body) in walk(link, ("GET", "POST", "PUT")):
            assert not [word for word in HIDDEN if word.encode() in body], (method, path)
            if method != "GET" or path.startswith(("/form", "/step")):
                assert status == 404, (method, path)
    assert files_of(party) == before


def test_a_seat_reads_no_secret_and_acts_only_as_its_own_mage(party):
    before = party.mage("Ila")
    entries = len(party("log")["entries"])
    with serving(party) as server:
        assert "harbourmaster" in ask(server.link("Ila")).text
        for method, path, (status, _, body) in walk(server.link("Tam"), ("GET", "POST", "PUT")):
            assert status in (200, 404), (method, path)
            assert not [word for word in HIDDEN if word.encode() in body], (method, path)
    log = party("log")["entries"]
    assert len(log) > entries
    assert {entry["seat"] for entry in log if entry["n"] > entries} == {"Tam"}
    assert party.mage("Ila") == before


def test_every_answer_sends_no_referrer_is_never_cached_and_allows_only_its_own_script(party):
    with serving(party) as server:
        link = server.link("Ila")
        answers = [ask(link), ask(f"{link}?file=follow.js"), ask(f"{link}/events", "HEAD"), ask(server.url)]
        for answer in [*answers, step(link, "note", {"text": "Hm"})]:
            headers = dict(answer.headers)
            assert headers["referrer-policy"] == "no-referrer"
            assert headers["cache-control"] == "no-store"
            assert "default-src 'none'; script-src 'self';" in headers["content-security-policy"]
            assert not {"server", "date", "set-cookie"} & set(headers)
            assert link.rpartition("/")[2] not in str(answer)


SECRET_STEPS = [
    "add Villain --ruleset companion hp=9 --hidden",
    "afflict Ila senility level=3",
    "note Butler --mage Ila",
    "world add Trap --secret",
    "remind Ambush --in 9d --secret",
    "do Villain hurt amount=2",
]


def evening(game, has_secrets):
    """Every byte that Ila's link and the window's receive. A secret step comes before each open one."""
    game("new test", *PARTY, "add Rat --ruleset companion hp=90 --side foe", "dice typed")
    with serving(game) as server:
        links = [server.link("Ila"), server.link()]
        streams = [Stream(link) for link in links]
        for stream in streams:
            stream.next()
        ila = links[0]
        answers = []
        open_steps = [
            lambda: game("do Grom hurt amount=3"),
            lambda: answers.append(step(ila, "cast", {"spell": "Bolt", "target": "Rat", "die": "10", "rest": ""})),
            lambda: answers.append(step(ila, "resume", {"asked": "die", "reply": "4"})),
            lambda: game("advance 1h"),
            lambda: game(f"cast Ila Bolt --dice {'97,93,61,4' if has_secrets else '97,61,4'}"),
            lambda: game("add Pip --ruleset companion hp=4"),
        ]
        for secret, open_step in zip(SECRET_STEPS, open_steps, strict=True):
            if has_secrets:
                game(secret)
                Seat(game, "Tam")("note 'I am the spy'")
            # The server has looked at the secret step before it answers these.
            answers += [ask(link) for link in links]
            open_step()
            for stream in streams:
                stream.next()
        for link in links:
            answers += [ask(f"{link}/parts/member?of=Villain"), ask(f"{link}/parts/graph?of=Villain")]
            answers += [answer for _, _, answer in walk(link, ["GET"])]
        game("link Ila --revoke", "link --window --revoke")
        for stream in streams:
            assert stream.next() is None
        answers += [answer for _, _, answer in walk(server.link("Ila"), ["POST"])]
    return answers, [stream.received for stream in streams]


def test_twin_campaigns_receive_the_same_bytes_and_a_secret_step_sends_nothing(tmp_path):
    with_secrets = evening(Game(tmp_path / "with"), has_secrets=True)
    without = evening(Game(tmp_path / "without"), has_secrets=False)
    assert with_secrets == without
    assert "Blind" in str(without[1])
    assert "Bolt" in without[0][7].text  # the result of the cast on the page


def said(server, data):
    """The first line of the answer to these bytes."""
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        connection.sendall(data)
        return connection.makefile("rb").readline().strip()


def test_a_request_that_is_too_large_or_malformed_is_refused_and_changes_nothing(party):
    with serving(party) as server:
        link = server.link("Ila")
        path = link.removeprefix(server.url).encode()
        post = b"POST %s/step/note HTTP/1.1\r\nHost: a\r\n" % path
        before = files_of(party)
        assert b" 413 " in said(server, post + b"Content-Length: 9999999999\r\n\r\n")  # with none of it sent
        pieces = (b"a" * 10_000 for _ in range(limits.REQUEST_BYTES // 10_000 + 1))
        assert ask(f"{link}/step/note", "POST", pieces).status == 413
        assert ask(link, headers={"Cookie": "a" * limits.REQUEST_HEAD_BYTES}).status == 400
        for nonsense in (b"\x16\x03\x01\x02\x00\r\n\r\n", b"GET\r\n\r\n", post + b"Content-Length: -1\r\n\r\n"):
            assert b" 400 " in said(server, nonsense)
        bodies = [b"", b"text=Hm", b"text=Hm&key=", b"text=Hm&key=a&key=b", b"text=Hm&key=" + b"a" * 65, b'{"key":"a"}']
        bodies += [b"key=a&text=\xff", b"key=a&text=%ED%A0%80", b"key=a&text=Hm" + b"&a=" * limits.REQUEST_FIELDS]
        for body in bodies:
            assert ask(f"{link}/step/note", "POST", body).status == 400, body
        assert files_of(party) == before
        assert step(link, "note", {"text": "🜂" * limits.PAGE_LENGTH}).status == 200
    assert "🜂" * limits.PAGE_LENGTH in Seat(party, "Ila").text("notes").replace("\n", "").replace(" ", "")


def test_too_many_requests_slow_only_their_own_link(party):
    with serving(party) as server, ThreadPoolExecutor(4) as pool:
        ila, tam = server.link("Ila"), server.link("Tam")
        assert set(pool.map(lambda _: ask(f"{server.url}/guess").status, range(300))) == {404}
        assert ask(ila).status == 200
        answers = pool.map(lambda _: ask(f"{ila}?file=icon.svg"), range(4 * limits.LINK_REQUESTS_AT_ONCE))
        statuses = [answer.status for answer in answers]
        assert set(statuses) == {200, 429}
        assert statuses.count(200) >= limits.LINK_REQUESTS_AT_ONCE - 1
        assert ask(tam).status == 200
        time.sleep(1)
        assert ask(ila).status == 200


def is_cut(connection):
    with suppress(ConnectionError):
        return connection.recv(1) == b""
    return True


def test_silent_and_slow_connections_are_cut_and_keep_no_player_out(party):
    with serving(party) as server, ExitStack() as held:
        link = server.link("Ila")
        stream = Stream(link)
        stream.next()

        def connected(data):
            connection = held.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
            connection.sendall(data)
            return connection

        silent = [connected(b"") for _ in range(limits.IDLE_CONNECTIONS + 20)]
        assert ask(link).status == 200
        silent[0].settimeout(limits.REQUEST_SECONDS / 2)
        assert is_cut(silent[0])
        post = f"POST {link.removeprefix(server.url)}/step/note HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n"
        slow = [connected(b"GET / HT"), connected(f"{post}key=a&text=Half".encode())]
        assert all(map(is_cut, [silent[-1], *slow]))
        party("add Pip --ruleset companion hp=4")
        assert stream.until("Pip")
    assert "Half" not in party.text("notes")


def test_a_page_that_reconnects_takes_the_place_of_the_oldest(party):
    with serving(party) as server:
        link = server.link("Ila")
        streams = []
        for _ in range(limits.LINK_PAGES + 1):
            streams.append(Stream(link))
            assert streams[-1].next()[0] == "parts"
        assert streams[0].next() == ("crowded", {})
        assert streams[0].next() is None
        party("add Pip --ruleset companion hp=4")
        assert all(stream.until("Pip") for stream in streams[1:])
