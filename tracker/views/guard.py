"""How a face works with the truth, and never holds it.

A face holds only guards. It can pass one to a function that is marked as offered, which gets what is inside and answers
with views. Any other function asks for the thing itself, which a face cannot name: no face may import this module.
"""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, Generic, ParamSpec, TypeVar

from tracker.base.errors import NOT_FOR_A_SEAT, Refused

Inside = TypeVar("Inside", covariant=True)
Thing = TypeVar("Thing")
Rest = ParamSpec("Rest")
Result = TypeVar("Result")


class Guard(Generic[Inside]):
    """Keeps one thing from a face. `seat` is the uid of the mage whose player the face serves, if any."""

    def __init__(self, inside: Inside, seat: int = 0) -> None:
        self._inside = inside
        self._seat = seat

    @property
    def seat(self) -> int:
        return self._seat

    def _refuse_a_seat(self) -> None:
        if self._seat:
            raise Refused(NOT_FOR_A_SEAT)


def offered(
    function: Callable[Concatenate[Thing, Rest], Result],
) -> Callable[Concatenate[Thing | Guard[Thing], Rest], Result]:
    """Lets a face call the function, with a guard in place of its first argument. A seat is refused."""

    @wraps(function)
    def call(first: Thing | Guard[Thing], /, *args: Rest.args, **kwargs: Rest.kwargs) -> Result:
        if isinstance(first, Guard):
            first._refuse_a_seat()
            return function(first._inside, *args, **kwargs)
        return function(first, *args, **kwargs)

    return call


def offered_to_seats(
    function: Callable[Concatenate[Thing, Rest], Result],
) -> Callable[Concatenate[Thing | Guard[Thing], Rest], Result]:
    """As `offered`, and to a seat too. The function itself must refuse whatever is not that seat's."""

    @wraps(function)
    def call(first: Thing | Guard[Thing], /, *args: Rest.args, **kwargs: Rest.kwargs) -> Result:
        if isinstance(first, Guard):
            return function(first._inside, *args, **kwargs)
        return function(first, *args, **kwargs)

    return call
