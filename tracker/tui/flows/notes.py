"""The diary, and notes on mages."""

import re
from collections.abc import Sequence

from tracker.actions import registry
from tracker.actions.campaigns.desk import Page, desk_of
from tracker.actions.changes.notes import EditNote, WriteNote
from tracker.actions.previews.any_action import check_targets
from tracker.base.errors import Refused
from tracker.tui.dialogs.page_reader import PageReader
from tracker.tui.dialogs.picker import Picker
from tracker.tui.drawings import mages, pages
from tracker.tui.flows.acting import act, go_on_writing, play
from tracker.tui.flows.asking import ask, pick
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views import overview
from tracker.views.records import NoteView


async def write(window: Window) -> None:
    await act(window, WriteNote, f"The diary, {window.campaign.now}")


async def resume_drafts(window: Window) -> None:
    """A draft whose note, mage or world entry has gone meanwhile becomes a page of the diary."""
    for draft in desk_of(window.viewer).drafts():
        page = draft.page
        try:
            action = registry.recorded_action(page.command, page.known | {"text": page.text})
            check_targets(window.reader(), action)
        except Refused:
            action = WriteNote(text=page.text)
            draft.page = Page(WriteNote.command, {}, WriteNote.title, page.text)
        await go_on_writing(window, type(action), draft)


async def _pick_a_note(window: Window, title: str, add: str, notes: Sequence[NoteView]) -> int | None:
    """A note's uid, or 0 for a new one. The newest comes first, and any word of its text finds it."""
    options = [Option(0, add, words="new add write")]
    for note in reversed(notes):
        words = " ".join(set(re.findall(r"\w+", note.text)))
        body = pages.glimpse(note.text)
        options.append(Option(note.uid, note.dated, note.about, note.secret, words, body=body))
    picker = Picker(title, options)
    picker.add_class("full", "page")
    return await ask(window, picker)


async def pick_from_diary(window: Window) -> int | None:
    return await _pick_a_note(window, "The diary and the notes", "Write a page…", overview.notes(window.reader()))


async def diary(window: Window) -> None:
    uid = await pick_from_diary(window)
    if uid == 0:
        await write(window)
    elif uid:
        await edit(window, uid)


async def on_mage(window: Window) -> None:
    mage = window.mage
    uid: int | None = 0
    if mage.notes:
        uid = await _pick_a_note(window, f"Notes on {mage.name}", "Add a note…", mage.notes)
    if uid == 0:
        await act(window, WriteNote, f"A note on {mage.name}", mage=mage.uid)
    elif uid:
        await edit(window, uid)


async def edit(window: Window, uid: int) -> None:
    """Opens the note to read, and then does what the reader asks for."""
    reader = window.reader()
    reader.require_note(uid)
    asked = await ask(window, PageReader(overview.notes(reader), uid, may_change=not window.is_guest))
    match asked:
        case "edit", note:
            await _rewrite(window, note)
        case "more", note:
            await _manage(window, note)


async def _rewrite(window: Window, note: NoteView) -> None:
    await act(window, EditNote, "Edit the note", note=note.uid)


async def _manage(window: Window, note: NoteView) -> None:
    uid = note.uid
    options: list[Option[EditNote | str]] = [Option("edit", "Edit it")]
    if window.campaign.is_gm:
        label = "Make it public" if note.secret else "Make it secret"
        options.append(Option(EditNote(note=uid, public=note.secret), label, words="reveal hide"))
    options.append(Option(EditNote(note=uid, drop=True), "Drop it", words="delete remove"))
    chosen = await pick(window, f"A note from {note.when or 'earlier'}", options, lambda w: mages.notes([note], w))
    if isinstance(chosen, EditNote):
        await play(window, chosen)
    elif chosen:
        await _rewrite(window, note)
