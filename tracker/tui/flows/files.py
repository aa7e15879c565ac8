"""Imports and exports."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.actions.changes.sheet_import import ImportMage
from tracker.base import files
from tracker.exchange import archive, journal_export, markdown, sheet_export
from tracker.tui.dialogs.form import Typed
from tracker.tui.flows.acting import act
from tracker.tui.flows.asking import FILE, YES, fill, path_in, switch
from tracker.tui.window import Window
from tracker.views import journal
from tracker.views.records import FieldView

_LENGTH_HELP = "The brief one is the story, to post to the group. The full one has every roll."
_NEWEST_EVENINGS = 4  # older ones go by their number alone


class _Document(NamedTuple):
    """One that `has_secrets` is closed to other accounts. `remark` is said once it is written."""

    text: str
    has_secrets: bool
    remark: str = ""


async def _export(
    window: Window, title: str, file_name: str, export: Callable[[Typed], _Document], more: Sequence[FieldView] = ()
) -> None:
    """Asks for a path and any `more` fields, and writes there what `export` makes of them."""

    def submit(typed: Typed) -> str:
        path, document = path_in(typed), export(typed)
        files.write_new(path, document.text.encode(), typed["overwrite"] == YES, secret=document.has_secrets)
        if document.remark:
            return f"Wrote {path.resolve()}. {document.remark}"
        return f"Wrote {path.resolve()}"

    suggested = re.sub(r"[^\w.]+|^\.", "-", file_name)
    fields = [replace(FILE, value=suggested), *more, switch("overwrite", "Overwrite")]
    window.say(await fill(window, title, fields, submit))


async def _export_in_this_view(window: Window, what: str, file_name: str, export: Callable[[], str]) -> None:
    has_secrets = not window.viewer.player_view
    whose = "secrets included" if has_secrets else "without its secrets"
    await _export(window, f"Export {what}, {whose}", file_name, lambda typed: _Document(export(), has_secrets))


async def export_mage(window: Window) -> None:
    mage = window.mage
    await _export_in_this_view(
        window, mage.name, f"{mage.name}.toml", lambda: sheet_export.export(window.viewer, mage.uid)
    )


async def export_journal(window: Window) -> None:
    def document(typed: Typed) -> _Document:
        evening = "" if typed["evening"] == "all" else typed["evening"]
        part = markdown.Part(typed["first"], typed["last"], evening)
        is_brief = typed["length"] != "full"
        with_secrets = typed.get("secrets") == YES
        told = journal_export.export(window.reader(), part, is_brief, with_secrets)
        return _Document(told.text, told.has_secrets, told.remark)

    evenings = [each for each in journal.evenings(window.reader()) if each.number]
    numbers = [str(number) for number in range(1, len(evenings) + 1)]
    words = {str(each.number): f"{each.number} {each.title}".strip() for each in evenings[-_NEWEST_EVENINGS:]}
    more = [
        FieldView("length", "Length", default="brief", help=_LENGTH_HELP, choices=("brief", "full")),
        FieldView("evening", "Evening", default="all", choices=("all", *numbers), words=words),
    ]
    if not window.campaign.player_view:
        more.append(switch("secrets", "With secrets", "Say no for the players."))
    more += [FieldView("first", "From day", default="the first"), FieldView("last", "To day", default="the last")]
    await _export(window, "Export the journal", f"{window.campaign.name}.md", document, more)


async def export_campaign(window: Window) -> None:
    file_name = f"{window.campaign.name}.json"
    await _export_in_this_view(window, "the campaign", file_name, lambda: archive.export(window.viewer))


async def import_mage(window: Window) -> None:
    report = await act(window, ImportMage)
    if report:
        window.reload(select=report.mage)
