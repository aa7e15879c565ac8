"""What a form on a page is made of, and what comes back from one."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.actions.guides.offers import Offer
from tracker.views.records import FieldView

Pairs = Sequence[tuple[str, str]]
_FIELD = "field:"  # in front of a field's key, since a ruleset may call one anything


class Typed:
    """The values of a form, in their order. A name may come several times."""

    def __init__(self, pairs: Pairs) -> None:
        self.pairs = pairs

    def all(self, name: str) -> list[str]:
        return [value for each, value in self.pairs if each == name]

    def one(self, name: str) -> str:
        """The last value of that name which is not blank."""
        return next((value for value in reversed(self.all(name)) if value.strip()), "")

    def under(self, prefix: str) -> dict[str, str]:
        """The values that are not blank, by what follows the prefix in their names."""
        found = [(name, value) for name, value in self.pairs if name.startswith(prefix) and value.strip()]
        return {name.removeprefix(prefix): value for name, value in found}

    @property
    def fields(self) -> dict[str, str]:
        return self.under(_FIELD)

    def in_fields(self, views: Sequence[FieldView]) -> list[FieldView]:
        """The fields, each with what has been typed into it."""
        fields = self.fields
        return [replace(view, value=fields.get(view.key, view.value)) for view in views]


class Link(NamedTuple):
    """A button that opens another form, with these values."""

    form: str
    label: str
    detail: str = ""
    values: Pairs = ()


class Button(NamedTuple):
    """A button that sends the form, and with it one more value."""

    label: str
    name: str = ""
    value: str = ""


class Picks(NamedTuple):
    """A list to pick one of, or `many`. With `parts`, each has a count. `other` labels a line for what is unlisted.

    The `groups` pick several at once. The `unlikely` offers are out of sight until they are asked for. In a list that
    `aims` a spell, the first tap takes the place of what is `picked`, and no tap leaves it empty. Its line for
    what is `unlisted` is sent under that name.
    """

    name: str
    label: str
    offers: Sequence[Offer]
    picked: Sequence[str] = ()
    many: bool = False
    parts: bool = False
    unlikely: Sequence[Offer] = ()
    groups: Sequence[Offer] = ()
    other: str = ""
    aims: bool = False
    folded: bool = False
    unlisted: str = ""

    @property
    def has_an_unlikely_pick(self) -> bool:
        return bool(self.unlisted) or any(offer.value in self.picked for offer in self.unlikely)


class Form(NamedTuple):
    """Its `buttons` make the `step` of that name, with the values that it has `kept`.

    One that `is_live` is drawn again as it is filled in. `facts` are lines to read, each with its label.
    """

    title: str
    step: str = ""
    buttons: Sequence[Button] = ()
    kept: Pairs = ()
    about: Sequence[str] = ()
    picks: Sequence[Picks] = ()
    fields: Sequence[FieldView] = ()
    links: Sequence[Link] = ()
    facts: Sequence[tuple[str, str]] = ()
    is_live: bool = False
