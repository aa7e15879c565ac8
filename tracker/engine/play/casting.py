"""One cast, from its input to its outcome."""

from collections.abc import Mapping
from operator import methodcaller

from msgspec import Struct
from msgspec.structs import replace

from tracker.base.errors import Fix, Refused
from tracker.dice.syntax import parse
from tracker.engine import secrecy
from tracker.engine.expressions.functions import plain
from tracker.engine.expressions.scope import NoValueYet, Scope
from tracker.engine.journal.events import CastEnded, Warned
from tracker.engine.play import landing, questions, survey
from tracker.engine.play.fate import ON_TARGETS, Fate
from tracker.engine.play.figures import guises_of
from tracker.engine.play.inputs import InputSource
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.signals import NO_REASON, Barred, Ended
from tracker.engine.state import NO_DETAILS, Guises, Mage, SpellDetails, Values
from tracker.engine.stats import blockers, fields, spell_details
from tracker.rules.outline import Writes
from tracker.rules.schema import Ruleset, Steps
from tracker.rules.vocabulary import OUTCOMES


class Attempt(Struct, frozen=True):
    """`values` holds the spell's fields and the cast's. `picked` is the GM's row in each table that has it.

    `target` is as it was typed.
    """

    spell: str
    values: Values
    miscast: bool = False
    forced: bool = False
    picked: Mapping[str, str] | None = None
    does: SpellDetails = NO_DETAILS
    target: str = ""


class Reroll(Struct, frozen=True):
    """A cast is made again. Its `opening` goes as it went before, and only a roll of a higher grade counts."""

    opening: InputSource
    grade_to_beat: int


def cast_scope(scope: Scope, attempt: Attempt) -> Scope:
    """The mage's scope with every field of the cast filled in and checked."""
    if attempt.miscast and scope.rules.casting.always_rolls:
        raise Refused(f"In {scope.rules.name} only the dice make a miscast. Cast it plainly, with the dice you want.")
    scope = scope.with_values({**attempt.values, "spell": attempt.spell, "miscast": attempt.miscast})
    fields.complete({**scope.rules.spell, **scope.rules.cast}, scope)
    return scope


def cast(ledger: Ledger, mage: Mage, attempt: Attempt, reroll: Reroll | None = None) -> str:
    """Casts the spell, and returns the outcome."""
    scope = cast_scope(ledger.scopes.of(mage), attempt)
    interpreter = Interpreter(ledger, scope, attempt.picked)
    values = {key: plain(value) for key, value in scope.variables.items()}
    scope.guises |= _guises_of_defaults(interpreter, attempt)
    does = spell_details.as_cast(attempt.does, scope)
    fate = interpreter.fate = Fate(
        attempt.spell, does, landing.names_in(ledger, attempt.target), values, dict(scope.guises)
    )
    fate.grade_to_beat = reroll.grade_to_beat if reroll else None
    try:
        if attempt.forced:
            with ledger.taking_from(reroll.opening if reroll else ledger.inputs):
                skip_opening(ledger, scope)
        elif not ledger.resumed:
            _check_blockers(ledger, scope, attempt.spell)
        _warn(interpreter)
        outcome = _resolve(interpreter, attempt.forced, reroll.opening if reroll else None)
    except Barred as barred:
        raise Barred(f"{mage.name} cannot cast {attempt.spell}: {barred}.", Fix.FORCE_CAST) from None
    except NoValueYet:
        if not attempt.picked:
            raise
        raise Refused(
            "That row cannot come first: it needs what an earlier row rolls. Pick that one instead."
        ) from None
    if attempt.picked and not interpreter.rows_hit and outcome == "miscast":
        raise Refused(f"This cast of {scope.rules.name} rolls on no table, so there is no row to pick.")
    if attempt.miscast and outcome != "miscast":
        require_miscast_to_count(scope.rules)
    if spell := blockers.find_spell(mage, attempt.spell):
        spell.last_cast = ledger.uids.new("cast")
    _conclude(ledger, mage, fate, outcome)
    return outcome


def _guises_of_defaults(interpreter: Interpreter, attempt: Attempt) -> Guises:
    """A field that was not given follows its default, which may read a secret."""
    rules = interpreter.rules
    bare = interpreter.ledger.scopes.of(interpreter.mage).with_values(attempt.values)
    following = [key for key, field in (rules.spell | rules.cast).items() if isinstance(field.default, str)]
    return guises_of({key: interpreter.narrator.figure(methodcaller("plain", key), None, bare) for key in following})


def _conclude(ledger: Ledger, mage: Mage, fate: Fate, outcome: str) -> None:
    """The spell lands last, after everything else that the cast does."""
    ended = CastEnded(grade=fate.grade if fate.grade is not None and fate.grade >= 0 else None)
    casting = ledger.scopes.rulebook(mage.ruleset).casting
    ended.words = casting.words.get(outcome, "")
    course = fate.course
    if course is None and (outcome == "success" or (outcome == "miscast" and casting.still_works)):
        course = ON_TARGETS
    if course:
        ended.landed = landing.land(ledger, mage, fate, course)
        won = [key for key, offer in course.offered.items() if offer.value and casting.offers[key].max == 1]
        ended.extras = [fields.label(key, casting.offers[key]) for key in won]
        ended.worked = course.on == "targets" and not course.reversed
    ledger.journal.record(ended, mage)


def _resolve(interpreter: Interpreter, forced: bool, opening_inputs: InputSource | None) -> str:
    casting, ledger = interpreter.rules.casting, interpreter.ledger
    try:
        with ledger.taking_from(opening_inputs or ledger.inputs):
            _run_as_the_cast(interpreter, () if forced else casting.opening)
    except Ended as ended:
        return _outcome(interpreter, ended.how)
    return outcome_of(interpreter, casting.steps)


def outcome_of(interpreter: Interpreter, program: Steps) -> str:
    """Runs a cast's steps, and returns its outcome."""
    try:
        _run_as_the_cast(interpreter, program)
    except Ended as ended:
        return _outcome(interpreter, ended.how)
    return _outcome(interpreter, "success")


def _run_as_the_cast(interpreter: Interpreter, program: Steps) -> None:
    interpreter.ledger.cast = interpreter
    try:
        interpreter.run(program)
    finally:
        interpreter.ledger.cast = None


def _outcome(interpreter: Interpreter, ending: str) -> str:
    if interpreter.rows_hit:
        return "miscast"
    return ending if ending in OUTCOMES else "success"


def skip_opening(ledger: Ledger, scope: Scope) -> None:
    """A forced cast is not asked the opening's questions, but its steps may read their answers."""
    rules = scope.rules
    uses = survey.all_uses(rules, rules.casting.opening)
    asked = {use.name for use in uses if isinstance(use, Writes) and use.is_answer}
    for key in sorted(asked and asked & survey.names_read(rules, rules.casting.steps)):
        questions.take_as_answered(ledger, scope, key, rules.questions[key])


def require_miscast_to_count(rules: Ruleset) -> None:
    """Refuses to go straight to a miscast in a ruleset that would make its casting roll all the same."""
    if "miscast" not in survey.names_read(rules, rules.casting.opening + rules.casting.steps):
        raise Refused(
            f'{rules.name} cannot go straight to a miscast or a row, because its casting steps never test "miscast". '
            'Put its casting roll under if = "not miscast".'
        )


def warnings(scope: Scope) -> list[str]:
    """What the ruleset itself warns this caster of."""
    return [caution.text for caution in scope.rules.casting.warnings if scope.holds(caution.if_)]


def _check_blockers(ledger: Ledger, scope: Scope, spell: str) -> None:
    reason = blockers.cast_blocker(scope, spell)
    if reason and ledger.for_players:
        seen = ledger.scopes.as_seen(scope)
        seen.mage = replace(scope.mage, effects={e.uid: e for e in secrecy.effects_seen(scope.campaign, scope.mage)})
        reason = blockers.cast_blocker(seen, spell) or NO_REASON
    if reason:
        raise Barred(reason)


def _warn(interpreter: Interpreter) -> None:
    ledger, scope = interpreter.ledger, interpreter.scope
    for source, name, warning in blockers.warning_sources(scope):
        with ledger.journal.caused_by(source):
            ledger.journal.record(Warned(name=name, text=warning), scope.mage)
    true, seen = warnings(scope), warnings(ledger.scopes.as_seen(scope))
    for text in dict.fromkeys(true + seen):
        event = Warned(text=text if text in true else "")
        if (text in true) != (text in seen):
            tests = [parse(caution.if_) for caution in scope.rules.casting.warnings if caution.text == text]
            event.cover = text if text in seen else ""
            event.clouded_by = ledger.scopes.secrets_read(scope.mage, tests) or ledger.scopes.secrets_of(scope.mage)
        ledger.journal.record(event, scope.mage)
