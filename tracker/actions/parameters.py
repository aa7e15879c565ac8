"""How an action describes each of its parameters, so that a command and a form can be made from it."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

from msgspec import Struct, structs

from tracker.base.text import whole_number
from tracker.engine.state import Entity
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import Choice, FieldView

T = TypeVar("T")
Unasked = Annotated[T, "unasked"]  # a field with a default that only code fills in, as in `stage: Unasked[int] = 0`
Known = Mapping[str, Any]  # the parameters that have a value so far, by name
Pairs = dict[str, str]  # values as they were typed, by the key that was typed
Shape = Literal["text", "number", "switch", "pairs", "list"]
_SHAPES: dict[object, Shape] = {
    str: "text",
    str | None: "text",
    int: "number",
    int | None: "number",
    bool: "switch",
    bool | None: "switch",
    Pairs: "pairs",
    tuple[str, ...]: "list",
}
_SHAPES_WITH_A_TARGET: dict[object, Shape] = {Ref: "text", Ref | None: "text", tuple[Ref, ...]: "list"}


class Target(Struct, frozen=True):
    """A kind of thing that a parameter can name. If it `may_be_new`, `find` gives None for a new one."""

    noun: str
    find: Callable[[CampaignReader, Known, Ref], Entity | None]
    choices: Callable[[CampaignReader, Known], Sequence[Choice]]
    may_be_new: bool = False


class Parameter(Struct, frozen=True):
    """Stands in the `Annotated` type of an action's field.

    label: what a form calls it, and what a refusal calls a number.
    help: a sentence about it, for both faces.
    option: the name of the command's flag. Without one it is an argument.
    metavar: what the command's help calls its value.
    hint: what a form shows while the field is empty.
    words: the command takes several words for it, so that they need no quotes.
    target: the kind of thing that a `Ref` names. A typed name is turned into a uid before the action runs.
    check: refuses a value that will not do. A step that is played again is not checked, so it keeps its meaning.
    choices: gives the values to pick from.
    fields: for `Pairs`, gives the form's fields from what is typed so far.
    current: gives the value that the form starts with.
    advice: gives the form a sentence that suits the mage, in place of `help`.
    shown: says whether the form has it. By default it has all but an optional target.
    in_command: is false if only the app gives it.
    kind: how a form takes it: as a "value", as "lines" of text, or as a "path".
    relative: for `Pairs`, a key may end in + or - to change its value.
    folded: a form keeps it out of sight while it is empty, until the parameter that it comes `after` is filled in.
    whole_list: for a list that adds to what is there, a form's items take its place: an empty one goes before them.
    """

    label: str
    help: str = ""
    option: str = ""
    metavar: str = ""
    hint: str = ""
    words: bool = False
    target: Target | None = None
    check: Callable[[CampaignReader, Known, Any], None] | None = None
    choices: Callable[[CampaignReader, Known], Sequence[Choice]] | None = None
    fields: Callable[[CampaignReader, Known, Pairs], Sequence[FieldView]] | None = None
    current: Callable[[CampaignReader, Known], str] | None = None
    advice: Callable[[CampaignReader, Known], str] | None = None
    shown: Callable[[CampaignReader, Known], bool] | None = None
    in_command: bool = True
    kind: Literal["value", "lines", "path"] = "value"
    relative: bool = False
    whole_list: bool = False
    folded: bool = False
    after: str = ""


class Slot(NamedTuple):
    """One parameter of one action, with what its type says. `words` are those that a `Literal` allows."""

    name: str
    parameter: Parameter
    shape: Shape
    words: tuple[str, ...]
    required: bool = False
    default: object = None

    def of_one(self, value: str | int) -> object:
        """The parameter's value, from one thing that was typed or picked."""
        if self.shape == "list":
            return (value,)
        if self.shape == "number":
            return whole_number(str(value), self.parameter.label)
        return value


@cache
def slots_of(action: type[Struct]) -> list[Slot]:
    annotations = get_type_hints(action, include_extras=True)
    slots = []
    for field in structs.fields(action):
        slot = _slot(action, field.name, annotations[field.name])
        if slot:
            slots.append(slot._replace(required=field.required, default=field.default))
    return slots


def first_mage(action: type[Struct]) -> Slot | None:
    """The parameter that a face fills in with its selected mage. It asks for any other mage."""
    for slot in slots_of(action):
        if slot.required and slot.parameter.target and slot.parameter.target.noun == "mage":
            return slot
    return None


def check_annotations(action: type) -> None:
    """Rejects each field that a command or a form could not fill in as its annotation says."""
    for name, annotation in inspect.get_annotations(action, eval_str=True).items():
        origin: object = get_origin(annotation)
        is_unasked = origin is ClassVar or "unasked" in get_args(annotation)
        if not (is_unasked or _slot(action, name, annotation)):
            raise TypeError(f"{action.__name__}.{name} must be Annotated with a Parameter, or be Unasked.")


def _slot(action: type, name: str, annotation: object) -> Slot | None:
    """None for a field with no `Parameter`."""
    marks = get_args(annotation)
    if not (marks and isinstance(marks[-1], Parameter)):
        return None
    plain_type, parameter = marks[0], marks[-1]
    if get_origin(plain_type) is Literal and all(isinstance(word, str) for word in get_args(plain_type)):
        return Slot(name, parameter, "text", words=get_args(plain_type))
    shapes = _SHAPES_WITH_A_TARGET if parameter.target else _SHAPES
    if plain_type not in shapes:
        advice = "Use a str, an int, a bool, a Literal, Pairs or a tuple of str; or, with a target, a Ref."
        raise TypeError(f"{action.__name__}.{name} cannot be of the type {plain_type}. {advice}")
    if shapes[plain_type] == "switch" and not parameter.option:
        raise TypeError(f"{action.__name__}.{name} is a switch, so its Parameter needs an option.")
    return Slot(name, parameter, shapes[plain_type], words=())


def for_the_gm(reader: CampaignReader, known: Known) -> bool:
    return reader.is_gm


def with_secrets(reader: CampaignReader, known: Known) -> bool:
    return not reader.is_wizard


def check_secret(reader: CampaignReader, known: Known, is_secret: bool) -> None:
    if is_secret:
        reader.require_secrets()


secret_flag = partial(Parameter, "Secret", "Keep it from the players.", option="secret", check=check_secret)


def never(reader: CampaignReader, known: Known) -> bool:
    """As a parameter's `shown`: the app gives it by a choice of its own, and not in the form."""
    return False
