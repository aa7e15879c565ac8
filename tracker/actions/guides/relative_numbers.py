"""A number that is typed with a sign changes the one that a form shows. With = in front, it is taken as it stands."""

import re

from tracker.views.records import FieldView

_SIGNED = re.compile(r"(?P<sign>[-+−]) *(?P<amount>\d{1,9})")
_NUMBER_OR_POOL = re.compile(r"(?P<number>-?\d+)(/\d+)?")


def typed_pair(field: FieldView, text: str, is_relative: bool) -> tuple[str, str]:
    """The key and the value to give an action for what was typed in the field.

    An action that `is_relative` takes a key such as "hp+" and does the sum itself, so another login's change stands.
    """
    if field.kind != "value" or field.choices:
        return field.key, text
    signed = _SIGNED.fullmatch(text.strip())
    shown = _NUMBER_OR_POOL.fullmatch(field.value or field.default)
    if not (signed and shown):
        return field.key, text.strip().removeprefix("=")
    sign = signed["sign"].replace("−", "-")
    if is_relative:
        return field.key + sign, signed["amount"]
    return field.key, str(int(shown["number"]) + int(sign + signed["amount"]))
