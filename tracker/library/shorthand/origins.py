"""Where in the file each written-out step came from, so that its problems are told there."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from tracker.rules.schema import StepData, Steps
from tracker.rules.shape import Problem, parent_of


class Placed(dict[str, Any]):
    """A step that knows its `place` in the file. One that `is_made` does not stand there key for key."""

    def __init__(self, place: str, step: StepData, is_made: bool = True) -> None:
        super().__init__(step)
        self.place = place
        self.is_made = is_made


def with_inner_steps(step: StepData, change: Callable[[str, Steps], Steps]) -> StepData:
    """A copy of the step in which each list of inner steps is changed. `change` also gets the list's key."""
    changed = {key: list(change(key, step[key])) for key in ("then", "else", "steps") if key in step}
    if "cases" in step:
        cases = {word: list(change(f"cases.{word}", steps)) for word, steps in step["cases"].items()}
        return step | changed | {"cases": cases}
    return step | changed


def as_written(place: str, program: Steps) -> Steps:
    """The steps of the file, each with its place."""

    def placed(here: str, step: StepData) -> Placed:
        step = with_inner_steps(step, lambda key, steps: as_written(f"{here}.{key}", steps))
        return Placed(here, step, is_made=False)

    return tuple(placed(f"{place}[{number}]", step) for number, step in enumerate(program, 1))


class Origins:
    def __init__(self) -> None:
        self._origins: dict[str, tuple[str, bool]] = {}

    def note(self, place: str, origin: str, is_made: bool = True) -> None:
        if place != origin:
            self._origins[place] = origin, is_made

    def noted(self, place: str, program: Steps) -> Steps:
        """Notes the origin of each step that will stand at this place, and returns the steps as plain data."""

        def plain(here: str, step: StepData) -> StepData:
            if isinstance(step, Placed):
                self._origins[here] = step.place, step.is_made
            return with_inner_steps(step, lambda key, steps: self.noted(f"{here}.{key}", steps))

        return tuple(plain(f"{place}[{number}]", step) for number, step in enumerate(program, 1))

    def in_the_file(self, problems: list[Problem]) -> list[Problem]:
        """The problems at the places that the file has, each once."""
        return list(dict.fromkeys(replace(problem, place=self._origin_of(problem.place)) for problem in problems))

    def _origin_of(self, place: str) -> str:
        known = place
        while known and known not in self._origins:
            known = parent_of(known)
        if not known:
            return place
        origin, is_made = self._origins[known]
        return origin if is_made else origin + place.removeprefix(known)
