"""Whether a user sees the GM's view or the players', as a campaign opens and as it changes under them."""

from tracker.actions.campaigns.desk import desk_of
from tracker.actions.campaigns.viewer import Viewer
from tracker.views.guarded_reader import GuardedReader
from tracker.views.records import CampaignView


def open_as_left(viewer: Viewer) -> bool:
    """Turns to the view in which the user left the campaign, unless they have asked for one.

    Solo play always opens veiled. This returns whether the user is to be asked about looking behind the veil.
    """
    is_solo = viewer.reader().is_solo
    if viewer.player_view is None:
        viewer.player_view = desk_of(viewer).view_to_open(is_solo)
    wants_to_look = is_solo and viewer.player_view is False
    if wants_to_look:
        viewer.player_view = None
    return wants_to_look


def reader_after(viewer: Viewer, shown: CampaignView | None) -> GuardedReader:
    """The reader to follow what was `shown`. The end of solo play, perhaps by an undo, must not show the secrets."""
    reader = viewer.reader()
    if shown and shown.player_view and viewer.player_view is None and not reader.for_players:
        viewer.player_view = True
        return viewer.reader()
    return reader


def is_veiled_solo(shown: CampaignView) -> bool:
    """Whether the user keeps secrets from themselves, and so is to be asked before any is shown."""
    return shown.solo and shown.player_view


def turn(viewer: Viewer, shown: CampaignView) -> None:
    """Changes to the view that is not `shown`."""
    if shown.player_view:
        viewer.player_view = False
    elif shown.solo:
        viewer.player_view = None  # the campaign's own default, which follows an undo or another login's change
    else:
        viewer.player_view = True
