"""What a cast is sure to do, however its dice fall."""

from collections.abc import Iterator
from contextlib import suppress

from tracker.base.errors import Refused
from tracker.engine.expressions.scope import Scope
from tracker.engine.play import steps, survey
from tracker.engine.play.steps.spells import ReleaseStep
from tracker.engine.stats.blockers import surely_holds
from tracker.rules.outline import Runs, Stops
from tracker.rules.schema import Steps


def releases(scope: Scope) -> set[str]:
    """What a cast with this scope lets go of before anything can stop it: "sustained", or all "spells"."""
    casting = scope.rules.casting
    return {*_releases(scope, casting.opening), *_releases(scope, casting.steps)}


def _releases(scope: Scope, program: Steps) -> Iterator[str]:
    for data in program:
        step = steps.step_of(data)
        within = [use.steps for use in step.outline() if isinstance(use, Runs)]
        with suppress(Refused):  # its condition may read a roll that is not made yet
            if isinstance(step, ReleaseStep) and surely_holds(scope, step.if_):
                yield step.release
            elif within and surely_holds(scope, step.if_):
                yield from _releases(scope, within[0])
        if any(isinstance(use, Stops) for use in survey.all_uses(scope.rules, (data,))):
            return
