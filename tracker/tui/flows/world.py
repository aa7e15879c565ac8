"""World entries."""

from tracker.actions.changes.notes import AnnotateEntry
from tracker.actions.changes.secrets import HideEntry, RevealEntry
from tracker.actions.changes.world import AddEntry, EditEntry, ResolveEntry, entry_kinds
from tracker.tui.drawings import campaign
from tracker.tui.flows.acting import act
from tracker.tui.flows.asking import options_of, pick, read
from tracker.tui.main_screen import MainScreen
from tracker.tui.widgets.finder import Option
from tracker.views import overview
from tracker.views.records import WorldView


async def manage(screen: MainScreen, uid: int | None = None) -> None:
    resolved = [entry for entry in overview.overview(screen.session.reader(), everything=True).world if entry.resolved]
    entries = screen.campaign.world
    options: list[Option[WorldView | str]] = [Option(each, each.name, each.since.date, each.secret) for each in entries]
    options.append(Option("add", "Add an entry…", words="new"))
    if resolved:
        options.append(Option("resolved", "See resolved entries"))
    chosen: WorldView | str | None = next((each for each in entries if each.uid == uid), None)
    if chosen is None:
        chosen = await pick(screen, "The world", options)
    if isinstance(chosen, WorldView):
        await _act_on(screen, chosen)
    elif chosen == "add":
        await _add(screen)
    elif chosen:
        await read(screen, "Resolved", lambda width: campaign.world(resolved, width))


async def _act_on(screen: MainScreen, entry: WorldView) -> None:
    options: list[Option[type[EditEntry | AnnotateEntry | ResolveEntry | HideEntry | RevealEntry]]] = [
        Option(EditEntry, "Name it, or edit it", words="edit rename"),
        Option(AnnotateEntry, "Add a note", words="note"),
        Option(ResolveEntry, "Mark it resolved", words="resolve done delete remove"),
    ]
    if entry.secret:
        options.append(Option(RevealEntry, "Reveal it to the players"))
    elif not screen.campaign.player_view:
        options.append(Option(HideEntry, "Hide it from the players"))
    if action := await pick(screen, entry.name, options, lambda width: campaign.world([entry], width)):
        await act(screen, action, entry.name, entry=entry.uid)


async def _add(screen: MainScreen) -> None:
    kinds = options_of(entry_kinds(screen.session.reader()))
    key = await pick(screen, "A world entry", [Option("", "One of your own"), *kinds]) if kinds else ""
    if key == "":
        await act(screen, AddEntry, "A world entry")
    elif key:
        await act(screen, AddEntry, next(kind.label for kind in kinds if kind.value == key), name=key)
