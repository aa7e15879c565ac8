"""Each kind of step, with its keys, its check and its run. To add a kind, add its class to a module here."""

from typing import Any

import msgspec

from tracker.base.errors import Refused, quoted
from tracker.engine.play.step import Step
from tracker.engine.play.steps import changes, flow, spells, telling, values

KINDS: dict[str, type[Step]] = {
    kind.__struct_encode_fields__[0]: kind
    for module in (values, telling, changes, spells, flow)
    for kind in Step.__subclasses__()
    if kind.__module__ == module.__name__
}


def step_of(data: dict[str, Any]) -> Step:
    """The step that a file's table of keys describes."""
    for key in data:
        if key in KINDS:
            try:
                return msgspec.convert(data, KINDS[key])
            except msgspec.ValidationError:
                break
    raise Refused(f"The saved step {quoted(data)} cannot be read. Fix the ruleset.")


def play(data: dict[str, Any], interpreter: Any) -> None:
    step_of(data).play(interpreter)
