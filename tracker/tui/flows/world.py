"""World entries."""

from tracker.actions.action import Action
from tracker.actions.changes.creatures import BringToFight
from tracker.actions.changes.notes import AnnotateEntry
from tracker.actions.changes.secrets import HideEntry, RevealEntry
from tracker.actions.changes.world import AddEntry, EditEntry, ResolveEntry, entry_kinds
from tracker.tui.drawings import campaign
from tracker.tui.flows import mages
from tracker.tui.flows.acting import act
from tracker.tui.flows.asking import options_of, pick, pick_if_several, read
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views import overview
from tracker.views.records import WorldView


async def manage(window: Window, uid: int | None = None) -> None:
    resolved = [entry for entry in overview.overview(window.reader(), everything=True).world if entry.resolved]
    entries = window.campaign.world
    options: list[Option[WorldView | str]] = [Option(each, each.name, each.since.date, each.secret) for each in entries]
    options.append(Option("add", "Add an entry…", words="new"))
    if resolved:
        options.append(Option("resolved", "See resolved entries"))
    chosen: WorldView | str | None = next((each for each in entries if each.uid == uid), None)
    if chosen is None:
        chosen = await pick(window, "The world", options)
    if isinstance(chosen, WorldView):
        await _act_on(window, chosen)
    elif chosen == "add":
        await _add(window)
    elif chosen:
        await read(window, "Resolved", lambda width: campaign.world(resolved, width))


async def _act_on(window: Window, entry: WorldView) -> None:
    options: list[Option[type[Action]]] = [
        Option(EditEntry, "Name it, or edit it", words="edit rename"),
        Option(BringToFight, "Bring it into the fight, as a foe", words="fight foe roster attack"),
        Option(AnnotateEntry, "Add a note", words="note"),
        Option(ResolveEntry, "Mark it resolved", words="resolve done delete remove"),
    ]
    if entry.secret:
        options.append(Option(RevealEntry, "Reveal it to the players"))
    elif window.campaign.is_gm:
        options.append(Option(HideEntry, "Hide it from the players"))
    action = await pick(window, "In the world", options, lambda width: campaign.world([entry], width))
    if action is BringToFight:
        await mages.add_from_the_world(window, entry)
    elif action:
        await act(window, action, entry.name, entry=entry.uid)


async def _add(window: Window) -> None:
    kinds = options_of(entry_kinds(window.reader()))
    key = await pick_if_several(window, "A world entry", [Option("", "One of your own"), *kinds])
    if key == "":
        await act(window, AddEntry, "A world entry")
    elif key:
        await act(window, AddEntry, next(kind.label for kind in kinds if kind.value == key), name=key)
