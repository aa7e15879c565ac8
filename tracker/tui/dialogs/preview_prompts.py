"""The rolls and questions that a correction needs before it can be previewed."""

from functools import partial

from tracker.actions.action import Action
from tracker.actions.history import rewinding
from tracker.actions.prompts import Given, Needs
from tracker.base.errors import Refused
from tracker.tui.dialogs.prompts import Prompts, Stop
from tracker.views.records import Report


class PreviewPrompts(Prompts):
    """Saves nothing. Once it has returned a report, `preview` holds that with all that was given."""

    preview: rewinding.Preview | None = None

    def _try(self, action: Action, given: Given) -> None:
        self.work(partial(self._previewed, action, given), partial(self._go_on, action, given))

    def _previewed(self, action: Action, given: Given) -> Report | Stop:
        try:
            self.preview = rewinding.preview(self.viewer, action, given)
        except (Needs, Refused) as stop:
            return stop
        return self.preview.report
