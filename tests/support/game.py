"""Plays a campaign through the command line, in this process. Every command reads the save afresh."""

import contextlib
import io
import itertools
import json
import re
import shlex

from tracker.cli.invocation import Invocation
from tracker.cli.main import execute

HOUR, DAY, WEEK = 60, 1440, 10080
_WINDOWS_PATH = re.compile(r"(?<= )[A-Z]:\\\S+")


def words_of(line):
    """Splits a line as a shell does, but keeps the backslashes of a path on Windows."""
    if not isinstance(line, str):
        return [str(word) for word in line]
    return shlex.split(_WINDOWS_PATH.sub(lambda path: shlex.quote(path[0]), line))


class Game:
    def __init__(self, saves, *lines):
        self.saves = saves
        self.seeds = itertools.count()  # every run of a test rolls the same dice
        self(*lines)

    @property
    def live_file(self):
        return next(self.saves.glob("*/campaign.json"))

    def flags(self):
        return ["--seed", str(next(self.seeds))]

    def rng(self):
        return None

    def raw(self, line, *flags):
        """The exit code, and all that was printed."""
        words = words_of(line)
        printed = io.StringIO()
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            arguments = ["--saves", str(self.saves), *self.flags(), *flags, *words]
            code = execute(arguments, Invocation(open_app=None, rng=self.rng()))
        return code, printed.getvalue()

    def __call__(self, *lines):
        """Runs commands that must succeed, and returns the last one's JSON."""
        reply = None
        for line in lines:
            code, printed = self.raw(line, "--json")
            assert code == 0, f"{line}: {printed}"
            reply = json.loads(printed)
        return reply

    def text(self, line):
        code, printed = self.raw(line)
        assert code == 0, f"{line}: {printed}"
        return printed

    def fails(self, line, code=1):
        """Runs a command that must fail and change nothing, and returns its JSON."""
        before = {path: path.read_bytes() for path in self.saves.rglob("*.json")}
        got, printed = self.raw(line, "--json")
        assert got == code, f"{line}: {printed}"
        assert {path: path.read_bytes() for path in self.saves.rglob("*.json")} == before
        return json.loads(printed)

    def refused(self, line, code=1):
        return self.fails(line, code)["error"]

    def mage(self, name=None, flags=""):
        mages = self(f"show {flags}")["mages"]
        return next(mage for mage in mages if name in (None, mage["name"]))

    def stats(self, *keys, name=None):
        stats = self.mage(name)["stats"]
        values = tuple(stats[key]["value"] for key in keys)
        return values if len(keys) > 1 else values[0]

    def effects(self, name=None):
        return [(effect["id"], effect["minutes_left"]) for effect in self.mage(name)["effects"]]

    def world(self):
        return [(entry["id"], entry["minutes_left"]) for entry in self("show")["world"]]

    def lasts_exactly(self, effect, minutes, name=None):
        """The effect is there on its last minute, and gone on the next."""
        self(f"advance {minutes - 1}m")
        assert (effect, 1) in self.effects(name) + self.world()
        self("advance 1m")
        assert effect not in dict(self.effects(name) + self.world())


def install(game, text, name="mine"):
    """Writes a ruleset into the game's own folder of rulesets."""
    path = game.saves / "_rulesets" / f"{name}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="")
    return path


def step(game, line):
    """Runs a command, and returns the number of its journal entry."""
    return game(line, "log --gm-view")["entries"][-1]["n"]
