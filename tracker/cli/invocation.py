"""What the global flags said, and what follows from them."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec import Struct

from tracker.actions.campaigns.session import SavesDirectory, Session, open_campaign
from tracker.base.errors import Refused
from tracker.base.files import is_terminal
from tracker.views.reader import CampaignReader

if TYPE_CHECKING:
    from random import Random


class Invocation(Struct):
    """`opened` is the session that the command used; `in_script` is true for a line of `run`.

    `seat` or `seat_id` names a player's seat. `flags` are the global flags of this line alone, and a line of a seat's
    own script is `in_seats_script`.
    """

    open_app: Callable[..., int]
    saves: Path | None = None
    campaign: str | None = None
    json: bool = False
    rng: "Random | None" = None
    player_view: bool | None = None
    in_script: bool = False
    made_campaign: bool = False
    opened: Session | None = None
    seat: str | None = None
    seat_id: str | None = None
    flags: frozenset[str] = frozenset()
    in_seats_script: bool = False

    @property
    def is_seated(self) -> bool:
        return self.seat is not None or self.seat_id is not None

    def take_seat(self, name: str) -> None:
        if self.is_seated and self.session.reader().mage(name).uid != self.session.seat:
            raise Refused("A seat cannot take another seat.")
        self.seat = name
        self.check_seat_flags()

    def check_seat_flags(self) -> None:
        barred = {"seed", "gm_view", *(("seat", "seat_id", "saves", "campaign") if self.in_seats_script else ())}
        if self.is_seated and (given := sorted(barred & self.flags)):
            raise Refused(f"A player's seat cannot give --{given[0].replace('_', '-')}.")

    @property
    def home(self) -> SavesDirectory:
        return SavesDirectory(self.saves)

    @property
    def interactive(self) -> bool:
        return not (self.json or self.in_script) and is_terminal(sys.stdin) and is_terminal(sys.stdout)

    @property
    def session(self) -> Session:
        if self.opened is None and self.is_seated:
            self.opened = self._seat_session()
        if self.opened is None:
            self.opened = open_campaign(self.home, self.campaign, self.player_view, self.rng)
            if self.player_view is False and self.interactive and self.opened.reader().is_solo:
                click.confirm("This solo campaign keeps secrets from you. Look behind them?", abort=True)
        return self.opened

    def _seat_session(self) -> Session:
        from tracker.actions.seats import seating

        if self.seat_id is not None:
            return seating.by_id(self.home, self.seat_id, self.rng)
        return seating.by_name(open_campaign(self.home, self.campaign, player_view=True), str(self.seat), self.rng)

    def reader_if_any(self) -> CampaignReader | None:
        """For commands that need no campaign, but follow its rules if there is one."""
        try:
            return self.session.reader()
        except Refused:
            if self.campaign or self.is_seated:
                raise
            self.opened = None
            return None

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
            self.session.reader()
            return self.open_app(home=self.home, seat=self.session)
        return self.open_app(
            home=self.home,
            campaign=self.campaign,
            player_view=self.player_view,
            rng=self.rng,
            watching=watching,
            mage=mage,
        )
