"""The form for an action, made from its declaration."""

import re
from functools import partial
from itertools import chain
from typing import Any

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.guides.relative_numbers import typed_pair
from tracker.actions.parameters import Known, Pairs, Slot, slots_of
from tracker.actions.seats import allowance
from tracker.views.guard import offered_to_seats
from tracker.views.guarded_reader import GuardedReader
from tracker.views.reader import CampaignReader
from tracker.views.records import Choice, FieldView

_OWN = "."  # in front of a parameter's name, which no field of a ruleset can have
_UNUSED = ("", "no")


class ActionForm:
    """The fields for the parameters that are not `known`, and the way back from what is typed in them."""

    def __init__(self, reader: GuardedReader | CampaignReader, action: type[Action], known: Known) -> None:
        unknown = [slot for slot in slots_of(action) if slot.name not in known]
        self._known = known
        self._fields_of = partial(_shown_fields, reader, action, known)
        self._by_name = self._fields_of(unknown, {})
        self._slots = [slot for slot in unknown if slot.name in self._by_name]
        self.fields = list(chain(*self._by_name.values()))

    def following(self, typed: Pairs) -> list[FieldView]:
        """The ruleset's fields again, since their defaults may follow what is typed; and those that it may unfold."""
        slots = [slot for slot in self._slots if slot.shape == "pairs" or slot.parameter.after]
        return list(chain(*self._fields_of(slots, typed).values()))

    def values(self, typed: Pairs) -> dict[str, Any]:
        """The parameters with which to make the action."""
        values = dict(self._known)
        for slot in self._slots:
            parameter, fields = slot.parameter, self._by_name[slot.name]
            if slot.shape == "pairs":
                # Only what was edited is sent, so that another login's change to the rest stands.
                edited = [field for field in fields if field.is_proposed or typed[field.key] != field.value]
                values[slot.name] = dict(typed_pair(field, typed[field.key], parameter.relative) for field in edited)
                continue
            [field] = fields
            text = typed[field.key]
            if field.choices and not text:
                text = field.default
            if slot.shape == "switch":
                values[slot.name] = text == "yes"
            elif slot.shape == "list":
                items = [item for item in re.split(r";|,(?=[^,;()]*=)", text) if item.strip()]
                values[slot.name] = ("", *items) if parameter.whole_list else tuple(items)
            elif text or slot.required or (parameter.current and slot.shape == "text"):
                values[slot.name] = slot.of_one(text)
        return values


@offered_to_seats
def choices_of(reader: CampaignReader, action: type[Action], name: str, known: Known) -> list[Choice] | None:
    """What the parameter of this name can be. None if it is typed."""
    _admit(reader, action, known)
    [parameter] = [slot.parameter for slot in slots_of(action) if slot.name == name]
    if parameter.choices:
        return list(parameter.choices(reader, known))
    if parameter.target and not parameter.target.may_be_new:
        return list(parameter.target.choices(reader, known))
    return None


@offered_to_seats
def _shown_fields(
    reader: CampaignReader, action: type[Action], known: Known, slots: list[Slot], typed: Pairs
) -> dict[str, list[FieldView]]:
    """The fields of each slot that the form shows, by its name."""
    _admit(reader, action, known)
    fields = {}
    for slot in slots:
        if not _is_shown(reader, slot, known):
            continue
        if slot.parameter.fields:
            fields[slot.name] = list(slot.parameter.fields(reader, known, typed))
        elif slot.shape == "pairs":
            fields[slot.name] = []
        else:
            field = _field(reader, action, slot, known)
            is_in_use = field.value not in _UNUSED or typed.get(_OWN + slot.parameter.after, "") not in _UNUSED
            fields[slot.name] = [replace(field, folded=slot.parameter.folded and not is_in_use)]
    return fields


def _admit(reader: CampaignReader, action: type[Action], known: Known) -> None:
    if reader.seat:
        allowance.require_open(reader, action)
    if known.get("mage"):
        reader.require_own(known["mage"])


def _is_shown(reader: CampaignReader, slot: Slot, known: Known) -> bool:
    if slot.parameter.shown:
        return slot.parameter.shown(reader, known)
    return slot.required or not slot.parameter.target


def _field(reader: CampaignReader, action: type[Action], slot: Slot, known: Known) -> FieldView:
    parameter = slot.parameter
    field = FieldView(_OWN + slot.name, parameter.label, "", parameter.hint, parameter.help, kind=parameter.kind)
    if parameter.current:
        field = replace(field, value=parameter.current(reader, known))
    if parameter.advice:
        field = replace(field, help=parameter.advice(reader, known) or parameter.help)
    if slot.shape == "switch":
        return replace(field, default="yes" if slot.default is True else "no", choices=("no", "yes"))
    words = slot.words or tuple(choice.label for choice in choices_of(reader, action, slot.name, known) or ())
    if words:
        return replace(field, default=str(slot.default) if slot.default in words else words[0], choices=words)
    if slot.shape == "number" and isinstance(slot.default, int):
        return replace(field, default=str(slot.default))
    return field
