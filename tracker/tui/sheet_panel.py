"""The sheet's panel, which draws a mage for the room that it has, and fills in the odds once it has been drawn."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.text import Text
from textual.geometry import Size

from tracker.base.errors import Refused
from tracker.tui.background import Latest
from tracker.tui.drawings.sheet import sheet
from tracker.tui.overview_panels import hint
from tracker.tui.widgets.panel import Panel
from tracker.views.guarded_reader import GuardedReader
from tracker.views.records import CampaignView, MageView, OddsView

_SHARE_OF_A_PHONE = 0.55
_LEFT_BELOW = 4  # the lines that a lone mage's sheet leaves to the other panels
_LEFT_BELOW_IF_FRAMED = 8

_Answer = tuple[GuardedReader, MageView]


class SheetPanel(Panel):
    """That of a mage who is alone stands above the other panels, and takes nearly all of the screen if it needs to."""

    def __init__(self) -> None:
        super().__init__(title="Sheet", id="sheet")
        self._mage: MageView | None = None
        self._gauge = -1
        self._most_lines = 0
        self._odds: dict[int, OddsView | None] = {}  # by the spell's uid
        self._odds_belong_to: object = None
        self._asked: tuple[GuardedReader, int] | None = None
        self._working: Latest[_Answer] = Latest(self, self._take_odds)

    def show_nobody(self) -> None:
        self._mage = self._asked = None
        self.heading = "Sheet"
        self.show(lambda width: hint("The selected mage's stats, effects and spells show here.", width))

    def show_mage(self, mage: MageView, gauge: int) -> None:
        """`gauge` is the stat that - and + move, or -1 for none."""
        self._mage, self._gauge = mage, gauge
        self.heading = f"{mage.name} · {mage.ruleset_name}"
        if mage.hidden:
            self.heading += " · hidden"
        if self._odds:
            spells = [replace(spell, odds=self._odds.get(spell.uid)) for spell in mage.spells]
            mage = replace(mage, spells=tuple(spells))
        self.show(lambda width: sheet(mage, gauge, width, self._most_lines - self.edges))

    # The odds

    def keep_odds_of(self, campaign: CampaignView) -> None:
        """Odds stay until the next are known, so that the table does not flicker; but never those of another view."""
        owner = campaign.name, campaign.player_view
        if owner != self._odds_belong_to:
            self._odds_belong_to = owner
            self.forget_odds()

    def forget_odds(self) -> None:
        self._odds, self._asked = {}, None

    def ask_for_odds(self, reader: GuardedReader, mage: MageView) -> None:
        if mage.spells and self._asked != (reader, mage.uid):
            self._asked = reader, mage.uid
            self.call_after_refresh(self._work_out_odds, reader, mage.uid)

    def _work_out_odds(self, reader: GuardedReader, uid: int) -> None:
        from tracker.actions.previews import casting  # it loads the engine, which the first frame does without

        self._working.work_out(lambda: (reader, casting.sheet_with_odds(reader, uid)))

    def _take_odds(self, answer: _Answer | Refused) -> None:
        if isinstance(answer, Refused) or self._mage is None:
            return
        reader, found = answer
        odds = self._odds | {spell.uid: spell.odds for spell in found.spells}
        if self._asked == (reader, found.uid) and odds != self._odds:
            self._odds = odds
            self.show_mage(self._mage, self._gauge)

    # Its height

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        most = self._most_lines_in(container.height)
        if most != self._most_lines:
            self._most_lines = most
            self._drawn = self._painted_for = None
            self.refresh()
        return super().get_content_height(container, viewport, width)

    def _most_lines_in(self, height: int) -> int:
        if self.screen.has_class("alone"):
            below = _LEFT_BELOW_IF_FRAMED if self.framed else _LEFT_BELOW
            return max(height - below, height * 2 // 3)
        if self.screen.has_class("-phone"):
            return int(height * _SHARE_OF_A_PHONE)
        return height

    def _height_for(self, lines: Sequence[Text]) -> int:
        if self.screen.has_class("alone") or self.screen.has_class("-phone"):
            return min(len(lines) + self.edges, self._most_lines)
        return self._most_lines
