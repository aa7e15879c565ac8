"""Every action that can be played again from its record, by the section of the help in which it stands."""

from typing import Any

import msgspec

from tracker.actions.action import Action
from tracker.actions.changes.afflictions import Afflict, Invent
from tracker.actions.changes.calendar import SetCalendar
from tracker.actions.changes.casts import Benny, Cast
from tracker.actions.changes.converting import Convert
from tracker.actions.changes.cures import Cure, End, Renew, Retime
from tracker.actions.changes.dates import DropReminder, Remind, SetDate
from tracker.actions.changes.doing import Do
from tracker.actions.changes.mages import Add, Copy, Counter, Remove, Rename, Retire, SetSide, SetStats, Unretire
from tracker.actions.changes.notes import AnnotateEntry, DropNote, EditNote, MarkEvening, WriteNote
from tracker.actions.changes.resuming import Resume
from tracker.actions.changes.secrets import Hide, HideEntry, Reveal, RevealEntry
from tracker.actions.changes.settings import SetHouseRules, SetSolo
from tracker.actions.changes.sheet_import import ImportMage
from tracker.actions.changes.spells import Forget, Learn, Relearn, Unlearn
from tracker.actions.changes.time import Advance, EndEncounter, NextRound, Sleep, StartEncounter
from tracker.actions.changes.together import Together
from tracker.actions.changes.world import AddEntry, EditEntry, ResolveEntry
from tracker.base.errors import Refused

SECTIONS: dict[str, list[type[Action]]] = {
    "Casting": [Cast, Benny, Do, Resume],
    "Time": [NextRound, Advance, Sleep, StartEncounter, EndEncounter, SetDate, Remind, DropReminder, SetCalendar],
    "Mages": [
        Add,
        SetStats,
        Counter,
        Rename,
        SetSide,
        Copy,
        Remove,
        Retire,
        Unretire,
        Convert,
        Learn,
        Forget,
        Relearn,
        Unlearn,
    ],
    "The GM's hand": [
        Cure,
        End,
        Renew,
        Retime,
        Afflict,
        Invent,
        AddEntry,
        EditEntry,
        ResolveEntry,
        WriteNote,
        EditNote,
        DropNote,
        AnnotateEntry,
        MarkEvening,
        Hide,
        Reveal,
        HideEntry,
        RevealEntry,
    ],
    "Campaigns": [SetHouseRules, SetSolo],
    "Files": [ImportMage],
}
RECORDED = {action.command: action for section in SECTIONS.values() for action in section}
RECORDED[Together.command] = Together  # it is in no section, since only the app makes one


def recorded_action(command: str, parameters: dict[str, Any]) -> Action:
    """The action that a journal entry, or a seat's waiting step, has kept."""
    try:
        return msgspec.convert(parameters, RECORDED[command])
    except (KeyError, msgspec.ValidationError) as error:
        raise Refused("Its record cannot be read.") from error
