"""A campaign to try things on, of which nothing is ever saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from tracker.actions.campaigns.session import Place, Session, home_of
from tracker.actions.campaigns.viewer import Viewer
from tracker.store.campaign_directory import CampaignDirectory
from tracker.store.save import Save
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader


class ScratchSession(Session):
    """Each action gets a fresh copy of the campaign at `source`, as its viewer knows it; or else an empty one.

    The copy has no journal, and the players' holds no secret, so all that is done to it can be told in the GM's view.
    """

    def __init__(self, source: Place, rng: Random | None) -> None:
        home = home_of(source)
        super().__init__(home, CampaignDirectory(home.path / ".scratch"), player_view=False, rng=rng)
        self._source = source

    def reader(self) -> CampaignReader:
        return self.reader_of(self._copy())

    @contextmanager
    def changing(self, is_an_action: bool = False) -> Iterator[Save]:
        yield self._copy()

    def _copy(self) -> Save:
        save = Save.empty()
        if not isinstance(self._source, Session):
            return save
        reader = self._source.reader_of(self._source.folder.read())
        save.campaign = reader.visible.clone()
        save.rulesets = reader.save.rulesets
        if reader.for_players:
            _set_pools_as_known(self.reader_of(save))
        return save


@offered
def scratch_viewer(place: Place, rng: Random | None = None) -> Viewer:
    """A viewer whose actions are tried on a copy of the open campaign, if there is one, and never saved."""
    return Viewer(ScratchSession(place, rng))


def _set_pools_as_known(reader: CampaignReader) -> None:
    """A secret may have filled a pool past the maximum that the players know, or keep them from knowing it at all."""
    for mage in reader.mages():
        sheet = reader.scope(mage).sheet
        for key in mage.maxima:
            known = sheet.reading(key).value
            mage.stats[key] = sheet.maximum(key) if known is None else known
