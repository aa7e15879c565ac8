"""Opening the graph."""

from functools import partial

from tracker.actions.graphs import query
from tracker.tui.background import with_progress
from tracker.tui.dialogs.graph import GraphScreen
from tracker.tui.flows.asking import ask
from tracker.tui.window import Window


async def show(window: Window) -> None:
    """A window that shows only one mage has no graph of everyone."""
    reader, uid = window.reader(), window.only_mage or window.selected_uid
    graph = await with_progress(window.screen, partial(query.graph, reader, uid))
    mages = [mage.uid for mage in window.mages]
    await ask(window, GraphScreen(reader, graph, mages, uid, has_everyone=window.only_mage is None))
