"""The list of the kinds of step, which is kept by hand."""

from tracker.engine.play.step import Step
from tracker.engine.play.steps import KINDS


def test_each_class_of_step_is_listed_under_a_key_of_its_own():
    assert set(KINDS.values()) == set(Step.__subclasses__())
