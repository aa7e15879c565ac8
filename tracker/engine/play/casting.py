"""One cast, from its input to its outcome."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from operator import add, methodcaller

from msgspec import Struct
from msgspec.structs import replace

from tracker.base.errors import Fix, Refused
from tracker.dice.syntax import parse
from tracker.engine import secrecy
from tracker.engine.expressions.functions import plain
from tracker.engine.expressions.scope import NoValueYet, Scope, Throw
from tracker.engine.journal.events import CastEnded, Warned
from tracker.engine.play import aiming, landing, questions, retelling, survey
from tracker.engine.play.fate import ON_TARGETS, Fate
from tracker.engine.play.figures import give_name, guises_of
from tracker.engine.play.inputs import InputSource, QuestionRequest, RollRequest, ScriptedInput
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.signals import NO_REASON, Barred, Ended
from tracker.engine.state import Mage, Values, Waiting
from tracker.engine.stats import blockers, fields, spell_details
from tracker.rules.outline import Writes
from tracker.rules.schema import Ruleset, Steps
from tracker.rules.spells import NO_DETAILS, SpellDetails
from tracker.rules.vocabulary import OUTCOMES


class Attempt(Struct, frozen=True):
    """A cast as it is asked for. `values` holds the spell's fields and the cast's, and `target` is as it was typed.

    With `miscast` it goes straight to one, and `picked` is the GM's row, by each table that has it. A `forced` cast
    passes every bar, and skips the ruleset's opening. One that `went` as a success or a failure makes no casting roll.
    """

    spell: str
    values: Values
    miscast: bool = False
    forced: bool = False
    picked: Mapping[str, str] | None = None
    does: SpellDetails = NO_DETAILS
    target: str = ""
    went: str = ""


class Reroll(Struct, frozen=True):
    """A cast is made again. Its `opening` goes as it went before, and only a roll of a higher grade counts."""

    opening: InputSource
    grade_to_beat: int


def cast_scope(scope: Scope, attempt: Attempt) -> Scope:
    """The mage's scope with every field of the cast filled in and checked."""
    if attempt.miscast and scope.rules.casting.always_rolls:
        raise Refused(f"In {scope.rules.name} only the dice make a miscast. Cast it plainly, with the dice you want.")
    scope = scope.with_values({**attempt.values, "spell": attempt.spell, "miscast": attempt.miscast})
    fields.complete({**scope.rules.spell, **scope.rules.cast}, scope.unchanging())
    return scope


def cast(ledger: Ledger, mage: Mage, attempt: Attempt, reroll: Reroll | None = None) -> str:
    """Casts the spell, and returns the outcome."""
    scope = cast_scope(ledger.scopes.of(mage), attempt)
    interpreter = Interpreter(ledger, scope, attempt.picked)
    fate = interpreter.fate = _fate_of(interpreter, attempt)
    aiming.check_cast(ledger, scope, fate)
    program = scope.rules.casting.steps
    if attempt.went:
        program = retelling.steps_to(scope.rules, attempt.went)
    opening_inputs = ledger.inputs
    if reroll:
        opening_inputs = reroll.opening
        fate.grade_to_beat = reroll.grade_to_beat
    try:
        if attempt.forced:
            with ledger.taking_from(opening_inputs):
                skip_opening(ledger, scope)
        elif not ledger.resumed:
            _check_blockers(ledger, scope, attempt.spell)
        _warn(ledger, scope)
        outcome = None
        if not attempt.forced:
            outcome = _open(interpreter, opening_inputs)
        if outcome is None:
            ledger.is_past_opening = True
            _leave_out_later_harm(interpreter)
            outcome = outcome_of(interpreter, program)
    except Barred as barred:
        raise Barred(f"{mage.name} cannot cast {attempt.spell}: {barred}.", Fix.FORCE_CAST) from None
    except NoValueYet:
        if not attempt.picked:
            raise
        raise Refused(
            "That row cannot come first: it needs what an earlier row rolls. Pick that one instead."
        ) from None
    if attempt.picked and not interpreter.rows.miscasts and outcome == "miscast":
        raise Refused(f"This cast of {scope.rules.name} rolls on no table, so there is no row to pick.")
    if attempt.miscast and outcome != "miscast":
        require_miscast_to_count(scope.rules)
    if attempt.went not in ("", outcome):
        raise Refused(f"By the rules of {scope.rules.name} this cast is a {outcome}, and cannot be a {attempt.went}.")
    spell = blockers.find_spell(mage, attempt.spell)
    if spell:
        spell.last_cast = ledger.uids.new("cast")
    _conclude(ledger, mage, fate, outcome)
    return outcome


class _CameUpSince(Exception):
    """The opening has a question that it did not have when the cast began."""


class _AsItBegan:
    """The dice and answers of an opening that is played a second time."""

    def __init__(self, inputs: InputSource, waited: Waiting) -> None:
        self._inputs = inputs
        self._asked = {key for key, _ in waited.answers}

    def roll(self, request: RollRequest) -> Throw:
        return self._inputs.roll(request)

    def answer(self, request: QuestionRequest) -> str:
        if request.key not in self._asked:
            raise _CameUpSince
        return self._inputs.answer(request)


def _open(interpreter: Interpreter, inputs: InputSource) -> str | None:
    """Runs the opening. A cast that has waited past it is not held up by what has befallen its caster since."""
    ledger, opening = interpreter.ledger, interpreter.rules.casting.opening
    if not (ledger.waited and ledger.waited.is_past_opening):
        with ledger.taking_from(inputs):
            return _early_outcome(interpreter, opening)
    for step in opening:
        with ledger.taking_from(_AsItBegan(inputs, ledger.waited)), suppress(_CameUpSince):
            outcome = _early_outcome(interpreter, (step,))
            if outcome:
                return outcome
    return None


def _leave_out_later_harm(interpreter: Interpreter) -> None:
    """A wound that was taken while the cast waited does not count against a roll that was made before it."""
    waited, scope = interpreter.ledger.waited, interpreter.scope
    if waited is None:
        return
    for key, now in harm_of(scope).items():
        since = now - waited.harm.get(key, now)
        if since > 0:
            figure = interpreter.narrator.figure(methodcaller("whole", key), None)
            give_name(scope, key, figure.changed(partial(add, -since)))


def harm_of(scope: Scope) -> dict[str, int]:
    """The mage's counts of harm, such as wounds, before any effect."""
    return {key: int(scope.sheet.base(key)) for key, stat in scope.rules.stats.items() if stat.harm and not stat.text}


def _fate_of(interpreter: Interpreter, attempt: Attempt) -> Fate:
    ledger, scope = interpreter.ledger, interpreter.scope
    values = {key: plain(value) for key, value in scope.variables.items()}
    # A field that was not given follows its default, which may read a secret.
    as_given = ledger.scopes.of(scope.mage).with_values(attempt.values)
    for key, field in (scope.rules.spell | scope.rules.cast).items():
        if isinstance(field.default, str):
            scope.guises |= guises_of({key: interpreter.narrator.figure(methodcaller("plain", key), None, as_given)})
    does = spell_details.as_cast(attempt.does, scope)
    fate = Fate(attempt.spell, does, ledger.people.names_in(attempt.target), values, dict(scope.guises))
    fate.is_retold = bool(attempt.went)
    if attempt.miscast:
        fate.grade = -1  # the roll that is skipped went critically wrong, whatever is rolled after it
    return fate


def _conclude(ledger: Ledger, mage: Mage, fate: Fate, outcome: str) -> None:
    """The spell lands last, after everything else that the cast does."""
    rules = ledger.scopes.rulebook(mage.ruleset)
    casting, was_sure = rules.casting, not survey.can_fail(rules)
    ended = CastEnded(grade=fate.grade_for_reroll, words=casting.words.get(outcome, ""), was_sure=was_sure)
    course = fate.course
    if course is None and (outcome == "success" or (outcome == "miscast" and casting.still_works)):
        course = ON_TARGETS
    if fate.course_is_untold or (fate.row_is_untold and course is None):
        ended.worked = None
    elif course:
        # The spell's own dice are rolled for a player only if their casting roll was.
        is_rolled_here = isinstance(ledger.inputs, ScriptedInput) and ledger.inputs.own_rolls
        with ledger.rolled_by("player" if is_rolled_here else "gm"):
            ended.landed = landing.land(ledger, mage, fate, course)
        won = [key for key, offer in course.offered.items() if offer.value and casting.offers[key].max == 1]
        ended.extras = [fields.label(key, casting.offers[key]) for key in won]
        ended.worked = course.on == "targets" and not course.reversed
    ledger.journal.record(ended, mage)


def outcome_of(interpreter: Interpreter, program: Steps) -> str:
    """Runs a cast's steps, and returns its outcome."""
    return _early_outcome(interpreter, program) or _outcome(interpreter, "success")


def _early_outcome(interpreter: Interpreter, program: Steps) -> str | None:
    """Runs steps as the cast's own. It has an outcome if one of them ends it."""
    interpreter.ledger.cast_rows = interpreter.rows
    try:
        with interpreter.ledger.rolled_by("gm" if _was_rolled_at_the_table(interpreter) else "player"):
            interpreter.run(program)
    except Ended as ended:
        return _outcome(interpreter, ended.how)
    finally:
        interpreter.ledger.cast_rows = None
    return None


def _was_rolled_at_the_table(interpreter: Interpreter) -> bool:
    return bool(interpreter.scope.variables.get("miscast") or (interpreter.fate and interpreter.fate.is_retold))


def _outcome(interpreter: Interpreter, ending: str) -> str:
    if interpreter.rows.miscasts:
        return "miscast"
    if ending in OUTCOMES:
        return ending
    return "success"


def skip_opening(ledger: Ledger, scope: Scope) -> None:
    """A forced cast is not asked the opening's questions, but its steps may read their answers."""
    rules = scope.rules
    uses = survey.all_uses(rules, rules.casting.opening)
    asked = {use.name for use in uses if isinstance(use, Writes) and use.is_answer}
    for key in sorted(asked):
        if survey.can_read(rules, rules.casting.steps, key):
            questions.take_as_answered(ledger, scope, key, rules.questions[key])


def require_miscast_to_count(rules: Ruleset) -> None:
    """Refuses to go straight to a miscast in a ruleset that would make its casting roll all the same."""
    if not survey.can_read(rules, rules.casting.opening + rules.casting.steps, "miscast"):
        raise Refused(
            f'{rules.name} cannot go straight to a miscast or a row, because its casting steps never test "miscast". '
            'Put its casting roll under if = "not miscast".'
        )


def warnings(scope: Scope) -> list[str]:
    """What the ruleset itself warns this caster of."""
    return [caution.text for caution in scope.rules.casting.warnings if blockers.surely_holds(scope, caution.if_)]


def _check_blockers(ledger: Ledger, scope: Scope, spell: str) -> None:
    reason = blockers.cast_blocker(scope, spell)
    if reason and ledger.for_players:
        seen = ledger.scopes.as_seen(scope)
        seen.mage = replace(scope.mage, effects={e.uid: e for e in secrecy.effects_seen(scope.campaign, scope.mage)})
        reason = blockers.cast_blocker(seen, spell) or NO_REASON
    if reason:
        raise Barred(reason)


def _warn(ledger: Ledger, scope: Scope) -> None:
    for source, name, warning in blockers.warning_sources(scope):
        with ledger.journal.caused_by(source):
            ledger.journal.record(Warned(name=name, text=warning), scope.mage)
    true, seen = warnings(scope), warnings(ledger.scopes.as_seen(scope))
    for text in dict.fromkeys(true + seen):
        if text not in seen:
            event = Warned(text=text, clouded_by=_secrets_behind_warning(ledger, scope, text))
        elif text not in true:
            event = Warned(cover=text, clouded_by=_secrets_behind_warning(ledger, scope, text))
        else:
            event = Warned(text=text)
        ledger.journal.record(event, scope.mage)


def _secrets_behind_warning(ledger: Ledger, scope: Scope, text: str) -> list[str]:
    """Why only the GM, or only the players, are given this warning."""
    tests = [parse(caution.if_) for caution in scope.rules.casting.warnings if caution.text == text]
    return ledger.scopes.secrets_read(scope.mage, tests) or ledger.scopes.secrets_of(scope.mage)
