"""The recap that a campaign opens on."""

from tracker.tui.drawings.recap import recap
from tracker.tui.widgets.panel import Panel
from tracker.tui.window import Window
from tracker.views.guarded_reader import GuardedReader
from tracker.views.recap import present, recap_of
from tracker.views.records.recap import Recap


class RecapPanel(Panel):
    """The first frame has a sketch of it, and does not wait for the last evening to be read."""

    def __init__(self, window: Window) -> None:
        super().__init__(title="Where things stood", id="recap")
        self._window = window
        self._read_from: GuardedReader | None = None
        self.may_read_the_journal = False

    def sketch(self) -> None:
        self._read_from = None
        self.may_read_the_journal = False
        self._draw(present(self._window.campaign, self._window.selected_uid))

    def follow(self) -> None:
        """Draws the whole recap, if the campaign has changed since it was last drawn."""
        reader = self._window.shown_reader
        if self.may_read_the_journal and reader and reader is not self._read_from:
            self._read_from = reader
            self._draw(recap_of(reader, sheet_marks=False))

    def _draw(self, view: Recap) -> None:
        under_a_roster = len(self._window.mages) > 1
        self.show(lambda width: recap(view, width, self.room, under_a_roster))

    def on_resize(self) -> None:
        """A drawing is kept for its width, and this one depends on the height too."""
        self.show(self._drawing)
