"""What is known of a number or a time that the player was not told, and its words."""

from msgspec import Struct

from tracker.base.spans import DAY, HOUR, MINUTE, ROUND
from tracker.base.text import counted

_UNITS = {DAY: "day", HOUR: "hour", MINUTE: "minute", ROUND: "round"}


class Bounds(Struct, frozen=True, array_like=True):
    """The least and the greatest that a number can be. None is no limit."""

    least: int | None = None
    greatest: int | None = None

    @property
    def only(self) -> int | None:
        """The number, if it can be but one."""
        return self.least if self.least == self.greatest else None

    def __contains__(self, number: int) -> bool:
        return (self.least is None or self.least <= number) and (self.greatest is None or number <= self.greatest)

    def __str__(self) -> str:
        """Such as "16 to 26", "16 or more" or "?"."""
        if self.least is None and self.greatest is None:
            return "?"
        if self.least is None:
            return f"{self.greatest} or less"
        if self.greatest is None:
            return f"{self.least} or more"
        if self.least == self.greatest:
            return str(self.least)
        return f"{self.least} to {self.greatest}"


class Ending(Struct, frozen=True):
    """When something of unknown length ends, in seconds from now.

    With no `latest` there is no limit. It is as likely as not to be over within `even`, if dice decide that.
    """

    earliest: int = 0
    latest: int | None = None
    even: int | None = None

    @property
    def span(self) -> str:
        """Such as "4 to 60 days", "up to 3 hours" or "an unknown time". It is rounded outwards."""
        least, small_unit = _in_one_unit(self.earliest, round_up=False)
        if self.latest is None:
            return f"{counted(least, small_unit)} or more" if least else "an unknown time"
        most, large_unit = _in_one_unit(self.latest, round_up=True)
        if not least:
            return f"up to {counted(most, large_unit)}"
        if small_unit != large_unit:
            return f"{counted(least, small_unit)} to {counted(most, large_unit)}"
        if least == most:
            return counted(most, large_unit)
        return f"{least} to {counted(most, large_unit)}"

    @property
    def odds(self) -> str:
        """Such as "even odds within 32", to follow the `span`. It is empty where that would tell nothing more."""
        if self.even is None or self.even == self.latest:
            return ""
        count, unit = _in_one_unit(self.even, round_up=True)
        if self.span.endswith(f"{unit}s"):
            return f"even odds within {count}"
        return f"even odds within {counted(count, unit)}"

    @property
    def short(self) -> str:
        """For a narrow column, such as "4-60d", "4d+" or "?"."""
        least, small_unit = _in_one_unit(self.earliest, round_up=False)
        if self.latest is None:
            return f"{least}{small_unit[0]}+" if least else "?"
        most, large_unit = _in_one_unit(self.latest, round_up=True)
        if least and small_unit != large_unit:
            return f"{least}{small_unit[0]}-{most}{large_unit[0]}"
        if least == most:
            return f"{most}{large_unit[0]}"
        return f"{least}-{most}{large_unit[0]}"

    def __str__(self) -> str:
        """Such as "ends in 4 to 60 days, even odds within 32"."""
        if self.latest is None and not self.earliest:
            return "no end is known"
        if self.odds:
            return f"ends in {self.span}, {self.odds}"
        return f"ends in {self.span}"


def _in_one_unit(seconds: int, round_up: bool) -> tuple[int, str]:
    """The span as a count of the largest unit that it holds."""
    size = next((size for size in _UNITS if seconds >= size), ROUND)
    count, rest = divmod(seconds, size)
    if round_up and rest:
        count += 1
    return count, _UNITS[size]
