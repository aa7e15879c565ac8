"""What a link's page shows: the whole of it, the parts that follow the campaign, and those that load on demand."""

from collections.abc import Callable

from tracker.actions.campaigns.viewer import Viewer
from tracker.actions.graphs import query
from tracker.actions.previews import casting
from tracker.base.errors import Refused, SeatIsEmpty
from tracker.pages import phone
from tracker.views import overview
from tracker.views.guarded_reader import GuardedReader
from tracker.web import telling


def page(viewer: Viewer) -> str:
    return phone.page(parts(viewer), is_a_seat=bool(viewer.seat))


def parts(viewer: Viewer) -> dict[str, str]:
    """The HTML of each part, by its name. An empty seat has the same parts, with nothing of the campaign in them."""
    try:
        reader = viewer.reader()
    except SeatIsEmpty as empty:
        return phone.empty_seat(str(empty))
    campaign = overview.overview(reader)
    own = None
    if reader.seat:
        own = casting.sheet_with_odds(reader, reader.seat)
    return phone.standing(campaign, own) | telling.parts(reader)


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
    "diary": telling.earlier_diary,
}
