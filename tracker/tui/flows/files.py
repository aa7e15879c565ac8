"""Imports and exports."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace
from rich.text import Text

from tracker.actions.changes.sheet_import import ImportMage
from tracker.actions.previews.arrival import Arrival, arrival_of
from tracker.base import files
from tracker.exchange import archive, readable, sheet_export
from tracker.exchange.readable import Document
from tracker.tui.dialogs.form import Typed
from tracker.tui.dialogs.reader import Proposal
from tracker.tui.flows.acting import Begun, begin, complete, play
from tracker.tui.flows.asking import FILE, YES, ask, fill, path_in, switch
from tracker.tui.layout import wrapped
from tracker.tui.window import Window
from tracker.views import journal
from tracker.views.part import Part
from tracker.views.records import FieldView, joined

_LENGTH_HELP = "The brief one is the story, to post to the group. The full one has every roll."
_NEWEST_EVENINGS = 4  # older ones go by their number alone
_LENGTH = FieldView("length", "Length", default="brief", help=_LENGTH_HELP, choices=("brief", "full"))
_PAGE = ".html"
_IMPORT_HELP = "A sheet of Miscast's, or the JSON of Foundry VTT or D&D Beyond."
_OTHER_NAME = FieldView("name", "Under the name", default="its own", help="Give it another name.")


async def _export(
    window: Window,
    title: str,
    file_name: str,
    export: Callable[[Path, Typed], Document],
    more: Sequence[FieldView] = (),
) -> None:
    """Asks for a path and any `more` fields, and writes there what `export` makes of them."""
    is_for_a_page = file_name.endswith(_PAGE)

    def submit(typed: Typed) -> str:
        path = path_in(typed)
        if is_for_a_page and not (readable.names_a_page(path) or path.is_dir()):
            path = path.with_name(path.name + _PAGE)  # a browser goes by the ending
        document = export(path, typed)
        files.write_new(path, document.text.encode(), typed["overwrite"] == YES, secret=document.is_private)
        return joined(". ", f"Wrote {path.name}, in {path.resolve().parent}", document.remark)

    suggested = re.sub(r"[^\w.]+|^\.", "-", file_name)
    fields = [replace(FILE, value=suggested), *more, switch("overwrite", "Overwrite")]
    window.say(await fill(window, title, fields, submit))


def _in_this_view(window: Window, what: str) -> str:
    """The title of a form that exports all that this viewer knows."""
    if window.campaign.wizard:
        return f"Export {what}"
    if window.viewer.player_view:
        return f"Export {what}, without its secrets"
    return f"Export {what}, secrets included"


def _secrets_switch(window: Window) -> list[FieldView]:
    if not window.campaign.is_gm:
        return []
    return [switch("secrets", "With secrets", "Say no for the players.")]


async def export_mage(window: Window) -> None:
    mage = window.mage

    def document(path: Path, typed: Typed) -> Document:
        if readable.names_a_page(path):
            return readable.sheet(window.reader(), mage.uid, with_secrets=False)
        return Document(sheet_export.export(window.viewer, mage.uid), is_private=not window.viewer.player_view)

    await _export(window, _in_this_view(window, mage.name), f"{mage.name}.toml", document)


async def sheet_page(window: Window) -> None:
    mage = window.mage

    def document(path: Path, typed: Typed) -> Document:
        return readable.sheet(window.reader(), mage.uid, with_secrets=typed.get("secrets") == YES)

    await _export(window, f"{mage.name}'s sheet, as a page", mage.name + _PAGE, document, _secrets_switch(window))


async def export_journal(window: Window) -> None:
    await _export_journal(window, "Export the journal", ".md", [_LENGTH])


async def story_page(window: Window) -> None:
    await _export_journal(window, "The story, as a page", _PAGE, [])


async def _export_journal(window: Window, title: str, ending: str, first_fields: list[FieldView]) -> None:
    def document(path: Path, typed: Typed) -> Document:
        evening = "" if typed["evening"] == "all" else typed["evening"]
        part = Part(typed["first"], typed["last"], evening)
        form = readable.form_for(path, is_brief=typed.get("length") != "full")
        return readable.journal(window.reader(), part, form, with_secrets=typed.get("secrets") == YES)

    evenings = [each for each in journal.evenings(window.reader()) if each.number]
    numbers = [str(number) for number in range(1, len(evenings) + 1)]
    words = {str(each.number): f"{each.number} {each.title}".strip() for each in evenings[-_NEWEST_EVENINGS:]}
    more = [
        *first_fields,
        FieldView("evening", "Evening", default="all", choices=("all", *numbers), words=words),
        *_secrets_switch(window),
        FieldView("first", "From day", default="the first"),
        FieldView("last", "To day", default="the last"),
    ]
    await _export(window, title, window.campaign.name + ending, document, more)


async def export_campaign(window: Window) -> None:
    def document(path: Path, typed: Typed) -> Document:
        readable.refuse_a_page(path)
        return Document(archive.export(window.viewer), is_private=not window.viewer.player_view)

    await _export(window, _in_this_view(window, "the campaign"), f"{window.campaign.name}.json", document)


async def import_mage(window: Window) -> None:
    """Another tool's character is saved only once its notes have been seen."""

    def submit(typed: Typed) -> tuple[ImportMage, Arrival | Begun]:
        action = ImportMage(file=typed["file"], name=typed["name"].strip() or None)
        return action, arrival_of(window.reader(), action) or begin(window, action)

    submitted = await fill(window, ImportMage.title, [replace(FILE, help=_IMPORT_HELP), _OTHER_NAME], submit)
    if submitted is None:
        return
    action, outcome = submitted
    if not isinstance(outcome, Arrival):
        report = await play(window, action, outcome)
    elif await _agrees(window, outcome):
        report = await complete(window, replace(action, update=outcome.is_update))
    else:
        return
    if report:
        window.reload(select=report.mage)


async def _agrees(window: Window, arrival: Arrival) -> bool:
    def notes(width: int) -> list[Text]:
        return [line for note in arrival.notes for line in wrapped(note, width, "· ")]

    verb = "Update" if arrival.is_update else "Add"
    return bool(await ask(window, Proposal(f"{verb} {arrival.name}, from {arrival.tool}?", notes)))
