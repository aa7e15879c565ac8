"""The diary, and notes on mages."""

from collections.abc import Sequence

from tracker.actions import registry
from tracker.actions.campaigns.desk import Desk, Page
from tracker.actions.changes.notes import EditNote, WriteNote
from tracker.base.errors import Refused
from tracker.tui.drawings import mages
from tracker.tui.flows.acting import act, go_on_writing, play
from tracker.tui.flows.asking import pick
from tracker.tui.main_screen import MainScreen
from tracker.tui.widgets.finder import Option
from tracker.views import overview
from tracker.views.records import NoteView


async def write(screen: MainScreen) -> None:
    await act(screen, WriteNote, f"The diary, {screen.campaign.now}")


async def resume_drafts(screen: MainScreen) -> None:
    """A draft whose note, mage or world entry has gone meanwhile becomes a page of the diary."""
    for draft in Desk.of(screen.session).drafts():
        page = draft.page
        try:
            action = registry.recorded_action(page.command, page.known | {"text": page.text})
            action.resolved(screen.session.reader())
        except Refused:
            action = WriteNote(text=page.text)
            draft.page = Page(WriteNote.command, {}, WriteNote.title, page.text)
        await go_on_writing(screen, type(action), draft)


async def _choose(screen: MainScreen, title: str, add: str, notes: Sequence[NoteView]) -> int | None:
    """A note's uid, or 0 for a new one. The list is the reading too: it shows each note whole, newest first."""
    options = [Option(each.uid, str(each.when or "Undated"), each.about, each.secret, body=each.text) for each in notes]
    return await pick(screen, title, [Option(0, add, words="new add"), *options[::-1]])


async def diary(screen: MainScreen) -> None:
    uid = await _choose(screen, "The diary and the notes", "Write a page…", overview.notes(screen.session.reader()))
    if uid == 0:
        await write(screen)
    elif uid:
        await edit(screen, uid)


async def on_mage(screen: MainScreen) -> None:
    mage = screen.mage
    uid = await _choose(screen, f"Notes on {mage.name}", "Add a note…", mage.notes) if mage.notes else 0
    if uid == 0:
        await act(screen, WriteNote, f"A note on {mage.name}", mage=mage.uid)
    elif uid:
        await edit(screen, uid)


async def edit(screen: MainScreen, uid: int) -> None:
    reader = screen.session.reader()
    reader.any_note(uid)
    note = next(each for each in overview.notes(reader) if each.uid == uid)
    options: list[Option[EditNote | str]] = [Option("edit", "Edit it")]
    if not screen.campaign.player_view:
        label = "Make it public" if note.secret else "Make it secret"
        options.append(Option(EditNote(note=uid, public=note.secret), label, words="reveal hide"))
    options.append(Option(EditNote(note=uid, drop=True), "Drop it", words="delete remove"))
    chosen = await pick(screen, f"A note from {note.when or 'earlier'}", options, lambda w: mages.notes([note], w))
    if isinstance(chosen, EditNote):
        await play(screen, chosen)
    elif chosen:
        await act(screen, EditNote, "Edit the note", note=uid)
