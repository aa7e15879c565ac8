"""How an action describes each of its parameters, so that a command and a form can be made from it."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from msgspec import Struct, structs

from tracker.engine.state import Entity
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import Choice, FieldView

Known = Mapping[str, Any]  # the parameters that have a value so far, by name
Pairs = dict[str, str]  # values as they were typed, by the key that was typed
Shape = Literal["text", "switch", "pairs", "list"]
_SHAPES: dict[object, Shape] = {
    str: "text",
    str | None: "text",
    Ref: "text",
    Ref | None: "text",
    bool: "switch",
    bool | None: "switch",
    Pairs: "pairs",
    tuple[str, ...]: "list",
    tuple[Ref, ...]: "list",
}


class Target(Struct, frozen=True):
    """A kind of thing that a parameter can name. If it `may_be_new`, `find` gives None for a new one."""

    noun: str
    find: Callable[[CampaignReader, Known, int | str], Entity | None]
    choices: Callable[[CampaignReader, Known], Sequence[Choice]]
    may_be_new: bool = False


class Parameter(Struct, frozen=True):
    """Stands in the `Annotated` type of an action's field. A field without one is for neither face to fill in.

    label: what a form calls it.
    help: a sentence about it, for both faces.
    option: the name of the command's flag. Without one it is an argument.
    metavar: what the command's help calls its value.
    hint: what a form shows while the field is empty.
    words: the command takes several words for it, so that they need no quotes.
    target: the kind of thing that it names. A typed name is turned into a uid before the action runs.
    choices: gives the values to pick from.
    fields: for `Pairs`, gives the form's fields from what is typed so far.
    current: gives the value that the form starts with.
    advice: gives the form a sentence that suits the mage, in place of `help`.
    shown: says whether the form has it.
    in_command: is false if only the app gives it.
    kind: how a form takes it: as a "value", as "lines" of text, or as a "path".
    relative: for `Pairs`, a key may end in + or - to change its value.
    whole_list: for a list that adds to what is there, a form's items take its place: an empty one goes before them.
    """

    label: str
    help: str = ""
    option: str = ""
    metavar: str = ""
    hint: str = ""
    words: bool = False
    target: Target | None = None
    choices: Callable[[CampaignReader, Known], Sequence[Choice]] | None = None
    fields: Callable[[CampaignReader, Known, Pairs], Sequence[FieldView]] | None = None
    current: Callable[[CampaignReader, Known], str] | None = None
    advice: Callable[[CampaignReader, Known], str] | None = None
    shown: Callable[[CampaignReader, Known], bool] | None = None
    in_command: bool = True
    kind: Literal["value", "lines", "path"] = "value"
    relative: bool = False
    whole_list: bool = False


class Slot(NamedTuple):
    """One parameter of one action, with what its type says. `words` are those that a `Literal` allows.

    A switch whose `default` is None can also be left as it is.
    """

    name: str
    parameter: Parameter
    shape: Shape
    required: bool
    words: tuple[str, ...]
    default: object


@cache
def slots_of(action: type[Struct]) -> list[Slot]:
    hints = get_type_hints(action, include_extras=True)
    slots = []
    for field in structs.fields(action):
        plain_type, *marks = get_args(hints[field.name]) or [None]
        for parameter in (mark for mark in marks if isinstance(mark, Parameter)):
            words = get_args(plain_type) if get_origin(plain_type) is Literal else ()
            slots.append(Slot(field.name, parameter, _shape(plain_type), field.required, words, field.default))
    return slots


def check_types(action: type) -> None:
    """Rejects a parameter of a type that a command or a form could not fill in."""
    for name, annotation in inspect.get_annotations(action).items():
        plain_type, *marks = get_args(annotation) or [None]
        if any(isinstance(mark, Parameter) for mark in marks):
            try:
                _shape(plain_type)
            except KeyError:
                advice = "Faces give text, so declare a str and read it in `apply`."
                raise TypeError(f"{action.__name__}.{name} cannot be of the type {plain_type}. {advice}") from None


def _shape(plain_type: object) -> Shape:
    if get_origin(plain_type) is Literal and all(isinstance(word, str) for word in get_args(plain_type)):
        return "text"
    return _SHAPES[plain_type]


def for_the_gm(reader: CampaignReader, known: Known) -> bool:
    return not reader.for_players
