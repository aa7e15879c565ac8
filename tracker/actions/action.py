"""What an action is. To add one, subclass `Action` in a module of `changes`, and name it in `registry.py`."""

from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from tracker.actions.parameters import Known, Target, check_annotations, slots_of
from tracker.actions.transaction import Transaction
from tracker.base.errors import NOT_FOR_A_SEAT, Refused
from tracker.base.text import match_id
from tracker.dice.two_readings import refuse_two_readings
from tracker.engine.journal.events import Headline
from tracker.engine.play.spell_questions import question_keys
from tracker.views.reader import CampaignReader, Ref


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
        if "command" in vars(cls):  # or no face will fill it in
            check_annotations(cls)

    @property
    def journal_kind(self) -> str:
        return self.kind or self.command.split()[0]

    def is_damage(self, seat: CampaignReader) -> bool:
        """Whether it records a blow, which cannot be put off while a cast waits."""
        return False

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
        """The same action, checked, with nothing left in it that could come to mean something else.

        Each target becomes a uid. A step that is played again has been through this already.
        """
        known = asdict(self)
        given = [slot for slot in slots_of(type(self)) if known[slot.name] is not None]
        for slot in given:
            if slot.parameter.check:
                slot.parameter.check(reader, known, known[slot.name])
        for slot in given:
            target, value = slot.parameter.target, known[slot.name]
            if slot.shape == "pairs":
                for typed in value.values():
                    refuse_two_readings(typed)
            elif target and slot.shape == "list":
                known[slot.name] = tuple(_uid(reader, known, target, ref) for ref in value)
            elif target:
                known[slot.name] = _uid(reader, known, target, value)
        return replace(self, **known).completed(reader)

    def completed(self, reader: CampaignReader) -> Self:
        """The last part of `resolved`, for an action that must look something up first, such as a file's text."""
        return self

    def as_played(self, tx: Transaction) -> Self:
        """What the journal keeps of the action once it has been applied."""
        return self

    def check_question(self, reader: CampaignReader, word: str) -> None:
        """Refuses an answer to a question that could never come up."""
        questions: list[str] = []
        for rules in map(reader.rules, reader.rulesets_in_play()):
            questions += [*rules.questions, *question_keys(rules)]
        match_id(word, questions, "No ruleset in play has the question")


def _uid(reader: CampaignReader, known: Known, target: Target, ref: Ref) -> Ref:
    """The name of something new stays as it was typed."""
    thing = target.find(reader, known, ref)
    return thing.uid if thing else ref


class NothingToDo(Exception):
    """The action would change nothing, which is no error and no step. The message says why."""
