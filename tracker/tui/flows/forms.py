"""The form for an action, made from its declaration."""

import re
from typing import Any

from msgspec.structs import replace

from tracker.actions.parameters import Known, Slot
from tracker.tui.dialogs.form import Typed
from tracker.tui.flows.asking import YES, switch
from tracker.views.reader import CampaignReader
from tracker.views.records import Choice, FieldView

_OWN = "."  # in front of a parameter's name, which no field of a ruleset can have


def choices_of(reader: CampaignReader, slot: Slot, known: Known) -> list[Choice] | None:
    """None if the parameter is typed."""
    target, choices = slot.parameter.target, slot.parameter.choices
    if choices:
        return list(choices(reader, known))
    return list(target.choices(reader, known)) if target and not target.may_be_new else None


def pair(field: FieldView, text: str, is_relative: bool) -> tuple[str, str]:
    """A number with a sign changes the one that is shown. With = in front, it is taken as it stands."""
    signed = re.fullmatch(r"([-+−]) *(\d{1,9})", text.strip())
    shown = re.fullmatch(r"(-?\d+)(/\d+)?", field.value or field.default)
    if field.kind != "value" or field.choices:
        return field.key, text
    if not (signed and shown):
        return field.key, text.strip().removeprefix("=")
    if is_relative:
        return field.key + ("+" if signed[1] == "+" else "-"), signed[2]
    return field.key, str(int(shown[1]) + (int(signed[2]) if signed[1] == "+" else -int(signed[2])))


class ActionForm:
    """The fields for an action's open parameters, and the way back from what is typed in them."""

    def __init__(self, reader: CampaignReader, slots: list[Slot], known: Known) -> None:
        self.reader = reader
        self.known = known
        self.lines = [(slot, self._fields(slot, {})) for slot in slots if self._is_shown(slot)]
        self.fields = [field for _, fields in self.lines for field in fields]

    def following(self, typed: Typed) -> list[FieldView]:
        """The ruleset's fields again, since their defaults may follow what is typed."""
        return [field for slot, _ in self.lines if slot.shape == "pairs" for field in self._fields(slot, typed)]

    def values(self, typed: Typed) -> dict[str, Any]:
        values = dict(self.known)
        for slot, fields in self.lines:
            if slot.shape == "pairs":
                # Only what was edited is sent, so that another login's change to the rest stands.
                edited = [field for field in fields if typed[field.key] != field.value]
                values[slot.name] = dict(pair(field, typed[field.key], slot.parameter.relative) for field in edited)
                continue
            text = typed[fields[0].key] or (fields[0].default if fields[0].choices else "")
            if slot.shape == "switch":
                values[slot.name] = text == YES
            elif slot.shape == "list":
                items = [item for item in re.split(r";|,(?=[^,;()]*=)", text) if item.strip()]
                values[slot.name] = ("", *items) if slot.parameter.whole_list else tuple(items)
            elif text or slot.required or slot.parameter.current:
                values[slot.name] = text
        return values

    def _is_shown(self, slot: Slot) -> bool:
        parameter = slot.parameter
        if parameter.shown:
            return parameter.shown(self.reader, self.known)
        return slot.required or not parameter.target

    def _fields(self, slot: Slot, typed: Typed) -> list[FieldView]:
        parameter, key = slot.parameter, _OWN + slot.name
        if slot.shape == "pairs":
            return list(parameter.fields(self.reader, self.known, typed)) if parameter.fields else []
        value = parameter.current(self.reader, self.known) if parameter.current else ""
        if slot.shape == "switch":
            return [switch(key, parameter.label, parameter.help, value)]
        advice = parameter.advice(self.reader, self.known) if parameter.advice else ""
        field = FieldView(key, parameter.label, value, parameter.hint, advice or parameter.help, kind=parameter.kind)
        words = slot.words or tuple(choice.label for choice in choices_of(self.reader, slot, self.known) or ())
        return [replace(field, default=words[0], choices=words) if words else field]
