"""What a link's page shows: the whole of it, the parts that follow the campaign, and those that load on demand."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from tracker.actions.campaigns.viewer import Viewer
from tracker.actions.graphs import query
from tracker.actions.previews import casting
from tracker.base.errors import Refused, SeatIsEmpty
from tracker.pages import phone
from tracker.views import overview
from tracker.views.guarded_reader import GuardedReader
from tracker.views.records import CampaignView, MageView
from tracker.web import telling


class _Sheets:
    """One viewer's sheets, kept from save to save. Odds take long, and most steps change only a mage or two."""

    def __init__(self) -> None:
        self.views = overview.MageViews()
        self._drawn_from: MageView | None = None
        self._own = ""

    def own(self, reader: GuardedReader, campaign: CampaignView) -> tuple[MageView | None, str]:
        """The seat's mage, and the HTML of its sheet."""
        mage = next((mage for mage in campaign.mages if mage.uid == reader.seat), None)
        if mage and mage is not self._drawn_from:
            self._own = phone.sheet(casting.sheet_with_odds(reader, mage.uid))
            self._drawn_from = mage
        return mage, self._own


_sheets: WeakKeyDictionary[Viewer, _Sheets] = WeakKeyDictionary()


def page(viewer: Viewer) -> str:
    return phone.page(parts(viewer), is_a_seat=bool(viewer.seat), is_wizard=viewer.is_own_wizard)


def parts(viewer: Viewer) -> dict[str, str]:
    """The HTML of each part, by its name. An empty seat has the same parts, with nothing of the campaign in them."""
    try:
        reader = viewer.reader()
    except SeatIsEmpty as empty:
        return phone.empty_seat(str(empty))
    sheets = _sheets.setdefault(viewer, _Sheets())
    campaign = overview.overview(reader, views=sheets.views)
    own, sheet = sheets.own(reader, campaign)
    return {"mage": sheet} | phone.standing(campaign, own) | telling.parts(reader)


def on_demand(viewer: Viewer, name: str, of: str) -> str | None:
    """A part that is too long or too slow to come with every change. `of` is a mage's name, or where to go on from."""
    if name not in _ON_DEMAND:
        return None
    try:
        return _ON_DEMAND[name](viewer.reader(), of)
    except Refused as refusal:
        return phone.refusal(str(refusal))


def _member(reader: GuardedReader, name: str) -> str:
    return phone.member(overview.one_mage(reader, name))


def _graph(reader: GuardedReader, whose: str) -> str:
    return phone.graph(query.graph(reader, whose or None))


_ON_DEMAND: dict[str, Callable[[GuardedReader, str], str]] = {
    "member": _member,
    "graph": _graph,
    "story": telling.earlier_story,
    "cards": telling.missed_cards,
    "missed": telling.missed_news,
    "diary": telling.earlier_diary,
}
