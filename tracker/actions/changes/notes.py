"""Notes, and the marks between evenings of play."""

from typing import Annotated

from tracker.actions.action import Action, NothingToDo
from tracker.actions.parameters import Known, Parameter, for_the_gm, never
from tracker.actions.targets import ANY_NOTE, MAGE, NOTE, EntryRef, MageRef
from tracker.actions.transaction import Transaction
from tracker.base import limits
from tracker.base.errors import Refused
from tracker.base.text import clean_lines, clean_text, required
from tracker.engine import secrecy
from tracker.engine.journal.events import Headline
from tracker.engine.state import Mage, Note, WorldEntry
from tracker.views.reader import CampaignReader, Ref

_EVENING_HELP = "Optional. The journal can be exported from the last such mark."
Public = Annotated[bool, Parameter("Players see it", "Let the players read it.", option="public", shown=for_the_gm)]


def _cleaned(text: str) -> str:
    return required(clean_lines(text, "The note"), "A note")


def _new_note(tx: Transaction, text: str, public: bool) -> Note:
    """The GM's notes are secret unless made public. What players write is theirs to read, and a seat's only theirs."""
    note = Note(tx.ledger.uids.new("note"), _cleaned(text), tx.state.now)
    note.by = tx.seat
    if tx.seat or (tx.is_gm and not public):
        tx.state.secrets[note.key] = True
    return note


class WriteNote(Action, frozen=True, kw_only=True):
    """Write a page of the diary, or a note on a mage. A GM's is secret unless it is made public."""

    command = "note"
    example = 'note "Owes the harbourmaster a favour" --mage Ila'
    title = "Write a page of the diary"
    for_seats = True
    while_waiting = True

    text: Annotated[str, Parameter("Note", words=True, kind="lines")]
    mage: Annotated[
        Ref | None, Parameter("Mage", "Keep it on this mage's sheet too.", option="mage", metavar="NAME", target=MAGE)
    ] = None
    public: Public = False

    def check_seat(self, seat: CampaignReader) -> None:
        seat.require_own(self.mage or seat.seat)
        if self.public:
            raise Refused("Only you and the GM read your diary. The GM can make a page of it public.")
        written = sum(len(note.text) for _, note in seat.all_notes() if note.by == seat.seat)
        if written + len(_cleaned(self.text)) > limits.DIARY_LENGTH:
            raise Refused(f"A diary holds {limits.DIARY_LENGTH:,} characters. Ask the GM to drop some old pages.")

    def apply(self, tx: Transaction) -> Headline:
        note = _new_note(tx, self.text, self.public)
        if self.mage is None:
            tx.state.notes[note.uid] = note
            lead = f"{tx.seated.name}'s diary" if tx.seat else "Note"
            return tx.stamped(Headline(text=f"{lead}: {note.text}", note=note.uid), about=note)
        mage = tx.mage(self.mage)
        mage.notes[note.uid] = note
        return tx.stamped(Headline(text=f"Note on {mage.name}: {note.text}", note=note.uid), mage, about=note)


def _text(reader: CampaignReader, known: Known) -> str:
    return reader.any_note(known["note"]).text


def _is_public(reader: CampaignReader, known: Known) -> str:
    return "no" if reader.marked_secret(reader.any_note(known["note"]).key) else "yes"


def _take_back(tx: Transaction, note: Note) -> None:
    """A note that the GM drops leaves the players' journal too."""
    if tx.is_gm:
        tx.state.secrets[note.key] = True


class EditNote(Action, frozen=True, kw_only=True):
    """Rewrite a note, make it public or secret, or drop it. NUMBER is its number in `miscast notes`."""

    command = "renote"
    example = 'renote 1 "Owes the harbourmaster two favours" --public'
    title = "Edit a note"
    kind = "note"

    note: Annotated[Ref, Parameter("Note", metavar="NUMBER", target=ANY_NOTE)]
    text: Annotated[str | None, Parameter("Note", words=True, kind="lines", current=_text)] = None
    public: Annotated[
        bool | None,
        Parameter("Players see it", "Let the players read it.", "public", current=_is_public, shown=for_the_gm),
    ] = None
    drop: Annotated[bool, Parameter("Drop it", "Take the note away.", "drop", shown=never)] = False

    def apply(self, tx: Transaction) -> Headline:
        note = tx.any_note(self.note)
        holder = self._holder(tx, note)
        if self.drop:
            del (holder or tx.state).notes[note.uid]
            _take_back(tx, note)
            return self._headline(tx, holder, note, "Note dropped")
        if self.public is False:
            tx.require_secrets()
        was_secret = not tx.for_players and secrecy.is_secret(tx.state, note.key)
        is_secret = was_secret
        if self.public is not None and not tx.is_wizard:
            is_secret = not self.public
        text = note.text if self.text is None else _cleaned(self.text)
        if text == note.text and is_secret == was_secret:
            raise NothingToDo("The note stays as it is")
        if text == note.text:
            tx.state.secrets[note.key] = is_secret
            return self._headline(tx, holder, note, "Note made secret" if is_secret else "Note made public")
        note.text = text
        note.version = tx.ledger.uids.new("version")
        if is_secret:
            tx.state.secrets[note.key] = True
        return self._headline(tx, holder, note, "Note rewritten")

    def _holder(self, tx: Transaction, note: Note) -> Mage | WorldEntry | None:
        holders: list[Mage | WorldEntry] = [*tx.state.mages.values(), *tx.state.world.values()]
        return next((holder for holder in holders if note.uid in holder.notes), None)

    def _headline(self, tx: Transaction, holder: Mage | WorldEntry | None, note: Note, verb: str) -> Headline:
        headline = Headline(text=f"{verb}: {note.text}", causes=[note.key], note=note.uid)
        if isinstance(holder, Mage):
            return tx.stamped(headline, holder)
        return tx.stamped(headline, about=holder)


class DropNote(Action, frozen=True, kw_only=True):
    """Take a note off a mage's sheet."""

    command = "unnote"
    example = "unnote Ila 1"
    title = "Take a note off this mage's sheet"
    kind = "note"

    mage: MageRef
    note: Annotated[Ref, Parameter("Note", metavar="NUMBER", target=NOTE)]

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.mage(self.mage)
        note = mage.notes.pop(tx.note(mage, self.note).uid)
        _take_back(tx, note)
        headline = Headline(text=f"Note taken off {mage.name}'s sheet: {note.text}", note=note.uid)
        return tx.stamped(headline, mage, about=note)


class AnnotateEntry(Action, frozen=True, kw_only=True):
    """Keep a note on an entry."""

    command = "world note"
    example = 'world note monster "A crab the size of a barn"'
    title = "Write a note on a world entry"
    kind = "note"

    entry: EntryRef
    text: Annotated[str, Parameter("Note", kind="lines")]
    public: Public = False

    def apply(self, tx: Transaction) -> Headline:
        entry, note = tx.entry(self.entry), _new_note(tx, self.text, self.public)
        entry.notes[note.uid] = note
        headline = Headline(text=f"Note on {entry.name}: {note.text}", causes=[note.key], note=note.uid)
        return tx.stamped(headline, about=entry)


class MarkEvening(Action, frozen=True, kw_only=True):
    """Mark the start of an evening of play in the journal."""

    command = "evening"
    example = 'evening "Into the vault"'
    title = "Mark a new evening of play"

    name: Annotated[str, Parameter("Title", _EVENING_HELP, metavar="TITLE", words=True)] = ""

    def apply(self, tx: Transaction) -> Headline:
        name = clean_text(self.name)
        text = f"A new evening of play: {name}" if name else "A new evening of play"
        return tx.stamped(Headline(text=text, subject=name))
