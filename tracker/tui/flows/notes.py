"""The diary, and notes on mages."""

from collections.abc import Sequence

from tracker.actions import registry
from tracker.actions.campaigns.desk import Page, desk_of
from tracker.actions.changes.notes import EditNote, WriteNote
from tracker.actions.previews.any_action import check_targets
from tracker.base.errors import Refused
from tracker.tui.drawings import mages
from tracker.tui.flows.acting import act, go_on_writing, play
from tracker.tui.flows.asking import pick, pick_if_several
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


def _options(add: str, notes: Sequence[NoteView]) -> list[Option[int]]:
    """0 for a new note, and then each one's uid. The list is the reading too: it shows each whole, newest first."""
    options = [Option(each.uid, str(each.when or "Undated"), each.about, each.secret, body=each.text) for each in notes]
    return [Option(0, add, words="new add"), *reversed(options)]


async def pick_from_diary(window: Window, notes: Sequence[NoteView]) -> int | None:
    return await pick(window, "The diary and the notes", _options("Write a page…", notes))


async def diary(window: Window) -> None:
    uid = await pick_from_diary(window, overview.notes(window.reader()))
    if uid == 0:
        await write(window)
    elif uid:
        await edit(window, uid)


async def on_mage(window: Window) -> None:
    mage = window.mage
    uid = await pick_if_several(window, f"Notes on {mage.name}", _options("Add a note…", mage.notes))
    if uid == 0:
        await act(window, WriteNote, f"A note on {mage.name}", mage=mage.uid)
    elif uid:
        await edit(window, uid)


async def edit(window: Window, uid: int) -> None:
    reader = window.reader()
    reader.require_note(uid)
    note = next(each for each in overview.notes(reader) if each.uid == uid)
    options: list[Option[EditNote | str]] = [Option("edit", "Edit it")]
    if not window.campaign.player_view:
        label = "Make it public" if note.secret else "Make it secret"
        options.append(Option(EditNote(note=uid, public=note.secret), label, words="reveal hide"))
    options.append(Option(EditNote(note=uid, drop=True), "Drop it", words="delete remove"))
    chosen = await pick(window, f"A note from {note.when or 'earlier'}", options, lambda w: mages.notes([note], w))
    if isinstance(chosen, EditNote):
        await play(window, chosen)
    elif chosen:
        await act(window, EditNote, "Edit the note", note=uid)
