"""What an action is. To add one, subclass `Action` in a module of `changes`, and list it in `registry.py`."""

from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from tracker.actions.parameters import check_types, slots_of
from tracker.actions.transaction import Transaction
from tracker.base.errors import NOT_FOR_A_SEAT, Refused
from tracker.base.text import match_id
from tracker.dice.two_readings import refuse_two_readings
from tracker.engine.journal.events import Headline
from tracker.engine.play.landing import question_keys
from tracker.views.reader import CampaignReader


class Action(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One undoable step. Its fields are its parameters, and its docstring is the command's help.

    command: its words on the command line. Saves know the action by them, so they never change.
    example: a whole command, for the help.
    title: what the app's palette calls it.
    kind: the `kind` of its journal entry, if that is not the first word of `command`.
    rolls: it may roll dice or ask questions.
    for_seats: a player's seat may do it, within what `check_seat` allows.
    while_waiting: it may do so even while its cast waits.
    """

    command: ClassVar[str]
    example: ClassVar[str]
    title: ClassVar[str]
    kind: ClassVar[str] = ""
    rolls: ClassVar[bool] = False
    for_seats: ClassVar[bool] = False
    while_waiting: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        check_types(cls)

    @property
    def journal_kind(self) -> str:
        return self.kind or self.command.split()[0]

    def check_seat(self, seat: CampaignReader) -> None:
        """Refuses whatever is not this seat's to do. The action's targets have been found."""
        raise Refused(NOT_FOR_A_SEAT)

    def subject(self, reader: CampaignReader) -> str:
        """What it is called while it waits."""
        return self.title

    def apply(self, tx: Transaction) -> Headline:
        """Changes the campaign, and says what was done. To refuse, raise `Refused`: nothing is saved then."""
        raise NotImplementedError

    def heading(self, reader: CampaignReader) -> str:
        """What the app calls this very action while it asks for rolls and answers."""
        return self.title

    def resolved(self, reader: CampaignReader) -> Self:
        """The same action with nothing left in it that could come to mean something else: each target is a uid."""
        known = asdict(self)
        for slot in slots_of(type(self)):
            target, value = slot.parameter.target, known[slot.name]
            if slot.shape == "pairs":
                for typed in value.values():
                    refuse_two_readings(typed)
            if target is None or value is None:
                continue
            found = [(ref, target.find(reader, known, ref)) for ref in (value if slot.shape == "list" else [value])]
            uids = tuple(thing.uid if thing else ref for ref, thing in found)
            known[slot.name] = uids if slot.shape == "list" else uids[0]
        return replace(self, **known)

    def as_played(self, tx: Transaction) -> Self:
        """What the journal keeps of the action once it has been applied."""
        return self

    def check_question(self, reader: CampaignReader, word: str) -> None:
        """Refuses an answer to a question that could never come up."""
        in_play = [reader.rules(ruleset) for ruleset in reader.rulesets_in_play()]
        questions = [key for rules in in_play for key in (*rules.questions, *question_keys(rules))]
        match_id(word, questions, "No ruleset in play has the question")


class NothingToDo(Exception):
    """The action would change nothing, which is no error and no step. The message says why."""
