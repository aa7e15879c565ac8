"""A real server on loopback, and a plain client of it."""

import http.client
import json
import os
import subprocess
import sys
from contextlib import closing, contextmanager
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

PATIENCE = 60


class Answer(NamedTuple):
    status: int
    headers: list
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Server:
    """`miscast serve` as the app starts it, for the game's default campaign."""

    def __init__(self, game, port=0, flags=()):
        self.game = game
        words = ["--saves", str(game.saves), *flags, "serve", "--port", str(port), "--child"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([sys.executable, "-m", "tracker", *words], **pipes)
        self.url = self.news()["url"]
        self.port = urlsplit(self.url).port

    def news(self):
        """The next line that it prints."""
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read().decode()
        return json.loads(line)

    def link(self, name="--window"):
        return self.game(["link", name, "--url", self.url])["url"]

    def stop(self):
        """Returns all that it has yet to print, and its errors."""
        return self.process.communicate(timeout=PATIENCE)


@contextmanager
def serving(game, port=0, flags=()):
    server = Server(game, port, flags)
    try:
        yield server
    finally:
        errors = server.stop()[1]
    assert not errors, errors.decode()


def _sent(url, method="GET", body=None, headers=None):
    address = urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc, timeout=PATIENCE)
    connection.request(method, url.removeprefix(f"http://{address.netloc}") or "/", body, headers or {})
    return connection


def ask(url, method="GET", body=None, headers=None):
    with closing(_sent(url, method, body, headers)) as connection:
        reply = connection.getresponse()
        return Answer(reply.status, reply.getheaders(), reply.read())


def step(link, name, fields=(), key=None):
    """Posts a form as the page's script does. `fields` is a dict or a list of pairs."""
    pairs = list(fields.items() if isinstance(fields, dict) else fields)
    body = urlencode([*pairs, ("key", key or os.urandom(8).hex())])
    return ask(f"{link}/step/{name}", "POST", body, {"Content-Type": "application/x-www-form-urlencoded"})


class Stream:
    """An open page's updates. `received` has the bytes of each event so far, but for the beats."""

    def __init__(self, link):
        self._connection = _sent(f"{link}/events")
        self._reply = self._connection.getresponse()
        assert self._reply.status == 200
        self.received = []

    def next(self):
        """The name and the data of the next event that is no beat, or None when the stream has ended."""
        for _ in range(4):
            try:
                name, data, _ = (self._reply.readline() for _ in range(3))
            except (http.client.IncompleteRead, ConnectionError):
                return None
            if not name:
                return None
            if name != b"event: beat\n":
                self.received.append(name + data)
                return name.decode().removeprefix("event: ").strip(), json.loads(data.removeprefix(b"data: "))
        raise TimeoutError("The stream has sent only beats.")

    def until(self, text):
        """The parts of the next update that holds the text."""
        while True:
            _, parts = self.next()
            if any(text in html for html in parts.values()):
                return parts

    def close(self):
        self._reply.close()
        self._connection.close()
