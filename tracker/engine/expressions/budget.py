"""The bound on the work that a ruleset can ask for, so that none can hang the app."""

from tracker.base import limits
from tracker.base.errors import Refused


class OverLimit(Refused):
    """The rules asked for too much. This refuses the whole action, even where a failing rule would only be noted."""


class Budget:
    """Each `with` block is one level of nesting."""

    def __init__(self, work: int = limits.WORK_PER_CAST) -> None:
        self.left = work
        self.depth = 0

    def spend(self, work: int = 1) -> None:
        self.left -= work
        if self.left < 0:
            raise OverLimit(
                "The rules went past their limit of steps and dice. Simplify the ruleset, or do less at once."
            )

    def __enter__(self) -> None:
        self.spend()
        if self.depth >= limits.NESTING:
            raise OverLimit(f"The rules called themselves more than {limits.NESTING} deep. Give them a way out.")
        self.depth += 1

    def __exit__(self, *_: object) -> None:
        self.depth -= 1
