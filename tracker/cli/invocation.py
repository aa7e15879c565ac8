"""What the global flags said, and what follows from them."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import click
from msgspec import Struct

from tracker.actions.campaigns.viewer import Home, Viewer
from tracker.base.errors import NOT_FOR_A_SEAT, Refused
from tracker.base.files import is_terminal

_ONE_SEAT = "A seat cannot take another seat."


class Invocation(Struct):
    """One command line. Its fields from `saves` to `seat_id` are the values of the global flags.

    open_app: starts the full-screen app, and returns its exit code.
    serve: serves links until it is stopped.
    flags: the names of the global flags on this line alone, without those that a script's line inherits.
    opened: the viewer that the command has used, if any.
    made_campaign: the command has changed which campaign is the default one.
    in_script: it is a line of `run`; and `in_seats_script`, of a script that a seat runs.
    """

    open_app: Callable[..., int]
    saves: Path | None = None
    campaign: str | None = None
    json: bool = False
    rng: Random | None = None
    player_view: bool | None = None
    seat: str | None = None
    seat_id: str | None = None
    flags: frozenset[str] = frozenset()
    opened: Viewer | None = None
    made_campaign: bool = False
    in_script: bool = False
    in_seats_script: bool = False
    serve: Callable[..., None] | None = None

    def take_flag(self, name: str, value: Any) -> None:
        self.flags |= {name}
        if name in ("seat", "seat_id"):
            if len(value) > 1 or self.is_seated:
                raise Refused(_ONE_SEAT)
            setattr(self, name, value[0])
        elif name in ("player_view", "gm_view"):
            if {"player_view", "gm_view"} <= self.flags:
                raise click.UsageError("Give --player-view or --gm-view, not both.")
            self.player_view = name == "player_view"
        elif name == "seed":
            self.rng = Random(value)
        else:
            setattr(self, name, value)

    @property
    def is_seated(self) -> bool:
        return self.seat is not None or self.seat_id is not None

    def take_seat(self, name: str) -> None:
        if self.is_seated and self.viewer.reader().mage_uid(name) != self.viewer.seat:
            raise Refused(_ONE_SEAT)
        self.seat = name
        self.check_seat_flags()

    def check_seat_flags(self) -> None:
        barred = {"seed", "gm_view"}
        if self.in_seats_script:
            barred |= {"seat", "seat_id", "saves", "campaign"}
        given = sorted(barred & self.flags)
        if self.is_seated and given:
            raise Refused(f"A player's seat cannot give --{given[0].replace('_', '-')}.")

    @property
    def home(self) -> Home:
        if self.is_seated:
            raise Refused(NOT_FOR_A_SEAT)
        return Home.at(self.saves)

    @property
    def interactive(self) -> bool:
        return not (self.json or self.in_script) and is_terminal(sys.stdin) and is_terminal(sys.stdout)

    @property
    def viewer(self) -> Viewer:
        if self.opened is None:
            self.opened = self._open()
        return self.opened

    def _open(self) -> Viewer:
        if self.seat_id is not None:
            return Home.at(self.saves).seat_by_id(self.seat_id, self.rng)
        if self.seat is not None:
            return Home.at(self.saves).seat_by_name(self.campaign, self.seat, self.rng)
        viewer = self.home.open(self.campaign, self.player_view, self.rng)
        if self.player_view is False and self.interactive and viewer.reader().is_solo:
            click.confirm("This solo campaign keeps secrets from you. Look behind them?", abort=True)
        return viewer

    def place(self) -> Viewer | Home:
        """For commands that need no campaign, but follow its rules if there is one."""
        try:
            self.viewer.reader()
        except Refused:
            if self.campaign or self.is_seated:
                raise
            self.opened = None
            return self.home
        return self.viewer

    def launch(self, watching: bool = False, mage: str | None = None) -> int:
        if not self.interactive and self.is_seated:
            raise Refused("A seat needs a terminal, and runs no command. Log in with ssh -t.")
        if not self.interactive:
            raise Refused("The app needs a terminal; over SSH, use ssh -t. For the commands, see: miscast --help")
        if not is_terminal(sys.stderr):
            print("The app draws on standard error. Start it without redirecting that.")
            return 1
        if os.environ.get("TERM") == "dumb":
            raise Refused("The app cannot draw with TERM=dumb. Set TERM, or use the commands: miscast --help")
        if self.is_seated:
            self.viewer.reader()  # an empty seat is refused before the app starts
            return self.open_app(home=None, seat=self.viewer)
        return self.open_app(
            home=self.home,
            campaign=self.campaign,
            player_view=self.player_view,
            rng=self.rng,
            watching=watching,
            mage=mage,
        )
