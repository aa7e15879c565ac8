"""Each kind of step, with its keys, its check and its run. To add a kind, write its class and add it to the list."""

import msgspec

from tracker.base.errors import Refused, quoted
from tracker.engine.play.step import Step
from tracker.engine.play.steps import changes, flow, spells, telling, values
from tracker.rules.schema import StepData

_CLASSES: list[type[Step]] = [
    values.RollStep,
    values.LetStep,
    values.AskStep,
    telling.SayStep,
    telling.HintStep,
    telling.NoteStep,
    changes.ChangeStep,
    changes.DoStep,
    changes.EffectStep,
    changes.RemoveStep,
    changes.WorldStep,
    spells.LandsStep,
    spells.GradeStep,
    spells.ReleaseStep,
    spells.ForgetStep,
    flow.TableStep,
    flow.RunStep,
    flow.RefuseStep,
    flow.EndStep,
    flow.ThenStep,
    flow.RepeatStep,
    flow.ChooseStep,
]
KINDS = {kind.__struct_encode_fields__[0]: kind for kind in _CLASSES}  # by the key that names each in a file


def step_of(data: StepData) -> Step:
    """The step that a file's table of keys describes."""
    for key in data:
        if key in KINDS:
            try:
                return msgspec.convert(data, KINDS[key])
            except msgspec.ValidationError:
                break
    raise Refused(f"The saved step {quoted(data)} cannot be read. Fix the ruleset.")
