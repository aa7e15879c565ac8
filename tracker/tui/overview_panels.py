"""The main screen's panels about the whole campaign: the story so far, what is coming, and the world."""

from collections.abc import Collection, Sequence

from rich.text import Text

from tracker.base.text import listed
from tracker.tui.drawings import campaign, reports
from tracker.tui.layout import clickable, cut_short, wrapped
from tracker.tui.widgets.panel import Panel
from tracker.views.records import CampaignView, Report


def hint(text: str, width: int) -> list[Text]:
    return wrapped(text, width, style="muted")


def follow_ups(wishes: Collection[str], width: int) -> list[Text]:
    """The keys that lead on from a cast."""
    on_its_card = ["see dice"]
    if "hurt" in wishes:
        on_its_card.append("apply")
    if "retry" in wishes:
        on_its_card.append("roll again")
    offer = listed(on_its_card, "or")
    line = clickable(Text.assemble(("Y ", "key"), (f"to {offer}", "muted")), "casting.card")
    if "benny" in wishes:
        line = Text.assemble(clickable(Text.assemble(("b ", "key"), ("Benny  ", "muted")), "casting.benny"), line)
    return wrapped(line, width, "  ")


class _Lately(Panel):
    def on_resize(self) -> None:
        """Drawing it again scrolls it to the newest entry, which a smaller panel would leave below its edge."""
        self.show(self._drawing)

    def decorated(self, index: int, line: Text) -> Text:
        if self.lines_below and index == self.top + self.room - 1:
            return cut_short(line, self.size.width - self._margins)
        return line

    def height_for_the_newest(self, width: int) -> int:
        return len(self.lines(width - self._margins)) - self.top + self.edges


class OverviewPanels:
    def __init__(self) -> None:
        self.latest = _Lately(title="Lately", id="latest")
        self.coming = Panel(title="Coming up", id="coming")
        self.world = Panel(title="World", id="world")
        self.diary = Panel(title="Your diary", id="diary")

    def show(self, view: CampaignView, newest_first: list[Report], wide: bool, wishes: Collection[str]) -> None:
        """`wishes` are those that the card of the newest step offers, if that is a cast."""
        self.latest.show(lambda width: self._draw_latest(newest_first, width, wide, wishes))
        coming = view.worth_watching
        self.coming.show(lambda width: _leading_to("looking.upcoming", campaign.upcoming(coming, width)))
        self.world.show(lambda width: campaign.world(view.world, width, "one line" if wide else "none"))

    def _draw_latest(self, newest_first: list[Report], width: int, wide: bool, wishes: Collection[str]) -> list[Text]:
        """Oldest first, and scrolled to where the newest entry begins."""
        blocks = reports.feed(newest_first[::-1], width, wide)
        self.latest.top = sum(map(len, blocks[:-1]))
        lines = _leading_to("looking.journal", [line for block in blocks for line in block])
        if wishes:
            lines += follow_ups(wishes, width)
        return lines or hint("Whatever happens shows here.", width)


def _leading_to(flow: str, lines: Sequence[Text]) -> list[Text]:
    return [clickable(line, flow) for line in lines]
