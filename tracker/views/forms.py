"""The fields of forms that come from a ruleset."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from tracker.base.errors import Refused
from tracker.engine.expressions.scope import Scope
from tracker.engine.state import Values
from tracker.engine.stats import fields
from tracker.engine.stats.shown import is_shown
from tracker.rules.schema import Field
from tracker.views.records import FieldView

AMOUNT_HELP = "A number, or dice such as 2d6+1."


def field_views(specs: Mapping[str, Field], scope: Scope, values: Values) -> list[FieldView]:
    """A line for each field, with its present value and what it takes if it is left empty."""
    views = []
    for key, field in specs.items():
        try:
            default = str(scope.default(field))
        except Refused:
            default = str(field.default)  # dice, which are rolled if the field is left empty
        views.append(
            FieldView(
                key=key,
                label=fields.label(key, field),
                value=str(values.get(key, "")),
                default=default,
                help=field.help,
                choices=tuple(map(str, field.choices)),
                words=field.words,
                kind="text" if field.text else "value",
                folded=not is_shown(scope, field.shown) and str(values.get(key, default)) == default,
            )
        )
    return views


def first_field_views(specs: Mapping[str, Field], scope: Scope) -> list[FieldView]:
    """For a new mage or spell. A wizard's numbers are on a real sheet, so the ruleset's defaults are only guesses."""
    return [replace(view, needs_consent=scope.campaign.wizard) for view in field_views(specs, scope, {})]


def readable(specs: Mapping[str, Field], typed: Mapping[str, str]) -> Values:
    """What is valid so far of a form that is being typed."""
    values: Values = {}
    for key in specs.keys() & typed.keys():
        with suppress(Refused):
            values[key] = fields.parse_value(key, specs[key], typed[key])
    return values
