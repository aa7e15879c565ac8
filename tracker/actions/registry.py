"""Every action that the faces offer. To add one, add its line to `SECTIONS`."""

from functools import cache
from pkgutil import resolve_name
from typing import Any

import msgspec

from tracker.actions.action import Action
from tracker.actions.changes.spell_picks import LearnPicked
from tracker.actions.changes.together import Together
from tracker.base.errors import Refused

# Each action's module and class, in the order of the help. They are named and not imported, so that one line is enough.
SECTIONS = {
    "Casting": [
        "tracker.actions.changes.casts:Cast",
        "tracker.actions.changes.casts:Benny",
        "tracker.actions.changes.lingering:Again",
        "tracker.actions.changes.doing:Do",
        "tracker.actions.changes.damage:Damage",
        "tracker.actions.changes.resuming:Resume",
        "tracker.actions.changes.take_backs:AskToTakeBack",
        "tracker.actions.changes.take_backs:LetStand",
    ],
    "Time": [
        "tracker.actions.changes.time:NextRound",
        "tracker.actions.changes.time:Advance",
        "tracker.actions.changes.resting:Rest",
        "tracker.actions.changes.time:Sleep",
        "tracker.actions.changes.time:StartEncounter",
        "tracker.actions.changes.time:EndEncounter",
        "tracker.actions.changes.dates:SetDate",
        "tracker.actions.changes.dates:Remind",
        "tracker.actions.changes.dates:DropReminder",
        "tracker.actions.changes.calendar:SetCalendar",
    ],
    "Mages": [
        "tracker.actions.changes.adding:Add",
        "tracker.actions.changes.mages:SetStats",
        "tracker.actions.changes.levels:GainLevel",
        "tracker.actions.changes.mages:Counter",
        "tracker.actions.changes.mages:Rename",
        "tracker.actions.changes.mages:SetSide",
        "tracker.actions.changes.adding:Copy",
        "tracker.actions.changes.mages:Remove",
        "tracker.actions.changes.mages:Retire",
        "tracker.actions.changes.mages:Unretire",
        "tracker.actions.changes.converting:Convert",
        "tracker.actions.changes.spells:Learn",
        "tracker.actions.changes.spells:Forget",
        "tracker.actions.changes.spells:Relearn",
        "tracker.actions.changes.spells:Unlearn",
    ],
    "Effects, the world and notes": [
        "tracker.actions.changes.cures:Cure",
        "tracker.actions.changes.cures:End",
        "tracker.actions.changes.cures:Renew",
        "tracker.actions.changes.cures:Retime",
        "tracker.actions.changes.afflictions:Afflict",
        "tracker.actions.changes.afflictions:Invent",
        "tracker.actions.changes.told:Told",
        "tracker.actions.changes.world:AddEntry",
        "tracker.actions.changes.world:EditEntry",
        "tracker.actions.changes.world:ResolveEntry",
        "tracker.actions.changes.creatures:BringToFight",
        "tracker.actions.changes.notes:WriteNote",
        "tracker.actions.changes.notes:EditNote",
        "tracker.actions.changes.notes:DropNote",
        "tracker.actions.changes.notes:AnnotateEntry",
        "tracker.actions.changes.notes:MarkEvening",
        "tracker.actions.changes.secrets:Hide",
        "tracker.actions.changes.secrets:Reveal",
        "tracker.actions.changes.secrets:HideEntry",
        "tracker.actions.changes.secrets:RevealEntry",
    ],
    "Campaigns": [
        "tracker.actions.history.retraction:Retract",
        "tracker.actions.history.correction:Correct",
        "tracker.actions.changes.settings:SetHouseRules",
        "tracker.actions.changes.settings:SetSolo",
        "tracker.actions.changes.settings:SetWizard",
    ],
    "Files": ["tracker.actions.changes.sheet_import:ImportMage"],
}


def sections() -> dict[str, list[type[Action]]]:
    """The actions under each title of the help."""
    return {title: list(map(resolve_name, names)) for title, names in SECTIONS.items()}


@cache
def actions() -> dict[str, type[Action]]:
    """Each action, by its command."""
    return {action.command: action for section in sections().values() for action in section}


def recorded_action(command: str, parameters: dict[str, Any]) -> Action:
    """The action that a journal entry, a seat's waiting step or a draft has kept."""
    playable = actions() | {each.command: each for each in (Together, LearnPicked)}  # these have no command or form
    del playable["retract"], playable["correct"]  # these play the others again, and are never played again themselves
    try:
        return msgspec.convert(parameters, playable[command])
    except (KeyError, msgspec.ValidationError) as error:
        raise Refused("Its record cannot be read.") from error
