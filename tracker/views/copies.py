"""The order of a list in which some people are copies of others."""

import re
from collections.abc import Iterable
from typing import Protocol, TypeVar


class _Listed(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def side(self) -> str: ...


Listed = TypeVar("Listed", bound=_Listed)


def stem_of(name: str) -> str:
    """The name without a copy's number."""
    return re.sub(r" \d+$", "", name)


def together(people: Iterable[Listed]) -> list[Listed]:
    """Puts "Ghoul 2" after "Ghoul" on the same side, whoever joined between them."""
    kinds: dict[tuple[str, str], list[Listed]] = {}
    for each in people:
        kinds.setdefault((each.side, stem_of(each.name)), []).append(each)
    return [each for kind in kinds.values() for each in kind]
