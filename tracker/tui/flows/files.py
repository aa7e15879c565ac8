"""Imports and exports."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from tracker.actions.changes.sheet_import import ImportMage
from tracker.base import files
from tracker.base.text import required
from tracker.exchange import archive, journal_export, markdown, sheet_export
from tracker.tui.dialogs.form import Typed
from tracker.tui.flows.acting import act
from tracker.tui.flows.asking import YES, fill, switch
from tracker.tui.flows.campaigns import enter
from tracker.tui.main_screen import MainScreen
from tracker.views import journal
from tracker.views.records import FieldView

_FILE = FieldView(
    "file", "File", help="A path, from the folder in which Miscast was started. Tab completes it.", kind="path"
)
_LENGTH_HELP = "The brief one is the story, to post to the group. The full one has every roll."
_NEWEST_EVENINGS = 4  # older ones go by their number alone
_OTHER_NAME = FieldView("name", "Under the name", default="its own")


def _path(typed: Typed) -> Path:
    return files.typed_path(required(typed["file"].strip(), "The file's name"))


def _whose(for_players: bool | None) -> str:
    return ", without its secrets" if for_players else ", secrets included"


class _Document(NamedTuple):
    """One that `has_secrets` is closed to other accounts. `remark` is said once it is written."""

    text: str
    has_secrets: bool
    remark: str = ""


async def _export(
    screen: MainScreen, title: str, file_name: str, export: Callable[[Typed], _Document], more: Sequence[FieldView] = ()
) -> None:
    def submit(typed: Typed) -> str:
        path, document = _path(typed), export(typed)
        files.write_new(path, document.text.encode(), typed["overwrite"] == YES, secret=document.has_secrets)
        if document.remark:
            return f"Wrote {path.resolve()}. {document.remark}"
        return f"Wrote {path.resolve()}"

    suggested = re.sub(r"[^\w.]+|^\.", "-", file_name)
    fields = [
        FieldView("file", "File", suggested, help=_FILE.help, kind="path"),
        *more,
        switch("overwrite", "Overwrite"),
    ]
    screen.say(await fill(screen, title, fields, submit))


async def export_mage(screen: MainScreen) -> None:
    mage = screen.mage

    def document(typed: Typed) -> _Document:
        return _Document(sheet_export.export(screen.session, mage.uid), has_secrets=not screen.session.player_view)

    await _export(screen, f"Export {mage.name}{_whose(screen.session.player_view)}", f"{mage.name}.toml", document)


async def export_journal(screen: MainScreen) -> None:
    evenings = [each for each in journal.evenings(screen.session.reader()) if each.number]
    words = {str(each.number): f"{each.number} {each.title}".strip() for each in evenings[-_NEWEST_EVENINGS:]}

    def document(typed: Typed) -> _Document:
        part = markdown.Part(typed["first"], typed["last"], "" if typed["evening"] == "all" else typed["evening"])
        is_brief, with_secrets = typed["length"] != "full", typed.get("secrets") == YES
        told = journal_export.export(screen.session.reader(), part, is_brief, with_secrets)
        return _Document(told.text, told.has_secrets, told.remark)

    more = [
        FieldView("length", "Length", default="brief", help=_LENGTH_HELP, choices=("brief", "full")),
        FieldView(
            "evening", "Evening", default="all", choices=("all", *map(str, range(1, len(evenings) + 1))), words=words
        ),
        *([] if screen.campaign.player_view else [switch("secrets", "With secrets", "Say no for the players.")]),
        FieldView("first", "From day", default="the first"),
        FieldView("last", "To day", default="the last"),
    ]
    await _export(screen, "Export the journal", f"{screen.campaign.name}.md", document, more)


async def export_campaign(screen: MainScreen) -> None:
    await _export(
        screen,
        f"Export the campaign{_whose(screen.session.player_view)}",
        f"{screen.campaign.name}.json",
        lambda _: _Document(archive.export(screen.session), has_secrets=not screen.session.player_view),
    )


async def import_mage(screen: MainScreen) -> None:
    if report := await act(screen, ImportMage):
        screen.reload(select=report.mage)


async def import_campaign(screen: MainScreen) -> None:
    def submit(typed: Typed) -> archive.Imported:
        return archive.import_campaign(screen.home, _path(typed), typed["name"])

    imported = await fill(screen, "Import a campaign", [_FILE, _OTHER_NAME], submit)
    if imported:
        await enter(screen, imported.name)
        screen.say(" ".join(imported.remarks))
