"""World entries and notes."""

from collections.abc import Callable

from tracker.actions import forms, overview, secrets, world
from tracker.actions.views import FieldView, Report, WorldView
from tracker.tui.desk import Desk
from tracker.tui.dialogs.form import Typed
from tracker.tui.dialogs.picker import Option
from tracker.tui.drawings import campaign
from tracker.tui.flows.asking import YES, confirm, fill, given, pick, read, secrecy_option, switch


async def manage(desk: Desk) -> None:
    resolved = [each for each in overview.overview(desk.session.look(), everything=True).world if each.resolved]
    options: list[Option[WorldView | str]] = [Option(each, each.name, each.origin) for each in desk.campaign.world]
    options += [Option("add", "Add an entry…", key="a")]
    options += [Option("resolved", "See resolved entries", key="r")] if resolved else []
    chosen = await pick(desk, "The world", options)
    if isinstance(chosen, WorldView):
        await _act_on(desk, chosen)
    elif chosen == "add":
        await _add(desk)
    elif chosen:
        await read(desk, "Resolved", lambda width: campaign.world(resolved, width))


async def _act_on(desk: Desk, entry: WorldView) -> None:
    options = [
        Option("note", "Add a note", key="n"),
        Option("resolve", "Mark it resolved", key="d"),
        secrecy_option(entry.secret),
    ]
    wish = await pick(desk, entry.name, options, lambda width: campaign.world([entry], width))
    if wish == "note":
        await _write(
            desk,
            f"A note on {entry.name}",
            lambda text, public: world.annotate_entry(desk.session, entry.ref, text, public),
        )
    elif wish == "resolve":
        world.resolve_entry(desk.session, entry.ref)
    elif wish:
        secrets.set_entry_hidden(desk.session, entry.ref, wish == "hide")


async def _add(desk: Desk) -> None:
    kinds = forms.entry_forms(desk.session.look())
    options = [Option("", "One of your own"), *(Option(key, title) for key, (title, _) in kinds.items())]
    if (key := await pick(desk, "A world entry", options) if kinds else "") is None:
        return
    fields = [*(kinds[key][1] if key else [FieldView("--title", "Name")]), FieldView("--text", "Text")]
    fields += [
        FieldView("--left", "Lasts", help="A span such as 3d, if it ends by itself."),
        switch("--secret", "Secret"),
    ]

    def submit(typed: Typed) -> Report:
        return world.add_entry(
            desk.session,
            key or typed["--title"],
            given(typed),
            typed["--left"],
            typed["--text"],
            typed["--secret"] == YES,
        )

    await fill(desk, kinds[key][0] if key else "A world entry", fields, submit)


async def _write(desk: Desk, title: str, keep: Callable[[str, bool], Report]) -> None:
    fields = [FieldView("text", "Note"), *[switch("public", "Players see it")] * (not desk.campaign.player_view)]
    await fill(desk, title, fields, lambda typed: keep(typed["text"], typed.get("public") == YES))


async def note(desk: Desk) -> None:
    await _write(desk, "A note in the journal", lambda text, public: world.note(desk.session, text, None, public))


async def mage_notes(desk: Desk) -> None:
    mage = desk.mage
    listed = [Option(number, each.text) for number, each in enumerate(mage.notes, 1)]
    choices = [Option(0, "Add a note…", key="a"), *listed]
    number = await pick(desk, f"Notes on {mage.name}", choices) if listed else 0
    if number == 0:
        await _write(
            desk, f"A note on {mage.name}", lambda text, public: world.note(desk.session, text, mage.name, public)
        )
    elif number and await confirm(
        desk, "Take this note off the sheet?", mage.notes[number - 1].text, "Take it off", "Keep it"
    ):
        world.drop_note(desk.session, mage.name, number)


async def evening(desk: Desk) -> None:
    field = FieldView("title", "Title", help="Optional. The journal can be exported from the last such mark.")
    await fill(desk, "A new evening of play", [field], lambda typed: world.mark_evening(desk.session, typed["title"]))
