"""What the table is asked as a spell lands: whether it hits, who resists it, and what a miscast has scaled."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tracker.dice.unknown import UNTOLD, Amount, NotTold
from tracker.engine import secrecy
from tracker.engine.expressions import loosely, templates
from tracker.engine.journal.events import GM_ONLY
from tracker.engine.play import questions
from tracker.engine.play.aiming import Target
from tracker.engine.play.figures import Figure, with_figures
from tracker.engine.play.inputs import Group, QuestionRequest
from tracker.engine.play.narrator import Narrator
from tracker.engine.stats import spell_details
from tracker.rules.schema import Expression, Question, Ruleset
from tracker.rules.spells import SpellDetails

_ASPECTS = ("amount", "duration", "other")
_HIT = ("yes", "no", "critical")
_RESISTED = ("no", "half", "yes")
_WHAT_IS_LEFT = {"half": "half: saves, and gets half", "yes": "yes: saves, and gets none of it"}
_SAVED = "saved"
_NO_TERMS = Figure("")


class QuestionKeys(NamedTuple):
    """What the questions about a landing are called."""

    resisted: str
    aspect: str
    noticed: str
    hit: str
    cured: str


def question_keys(rules: Ruleset) -> QuestionKeys:
    """A ruleset's own question keeps its name."""
    keys = [f"spell_{key}" if key in rules.questions else key for key in QuestionKeys._fields]
    return QuestionKeys(*keys)


def aspect(narrator: Narrator, does: SpellDetails, scale: str | None) -> str:
    """Asks what is doubled or halved, if the spell has anything that could be."""
    if scale is None or not (does.has_amount or does.lasts):
        return ""
    scaled = "doubled" if scale == "double" else "halved"
    key = question_keys(narrator.scope.rules).aspect
    answer = _answer(narrator, key, f"Which aspect of the spell is {scaled}?", _ASPECTS)
    if answer == UNTOLD:
        raise NotTold
    return answer


def goes_unnoticed(narrator: Narrator, spell: str, target: Target) -> bool:
    """Whether what stays of a spell is secret. A hidden mage's is on anyone else, unless the GM says otherwise."""
    caster, ledger = narrator.scope.mage, narrator.ledger
    if target.mage in (None, caster) or not secrecy.is_secret(ledger.campaign, caster.key):
        return False
    ask = templates.literal(f"Does {target.name} notice {spell}? If not, it is a secret until you reveal it.")
    aside = _aside(narrator, _NO_TERMS)
    with aside.concealing([GM_ONLY]):
        key = question_keys(narrator.scope.rules).noticed
        return questions.ask(aside, key, Question(ask=ask, choices=("no", "yes")), minor=True) == "no"


def hit(narrator: Narrator, what: str, target: Target) -> str:
    """Whether a spell or one of its parts hits: yes, no or critical, unless the player was not told."""
    if _must_not_be_named(narrator, target):
        return "yes"
    rules = narrator.scope.rules
    terms = _NO_TERMS
    asked = templates.literal(f"{what} hit {target.name}")
    ask = f"Does {asked}?"
    if rules.casting.attack_bonus is not None:
        bonus = _figure(narrator, rules.casting.attack_bonus)
        if bonus.value != 0:
            ask = f"At {{terms}}, does {asked}?"
            terms = bonus.changed(lambda amount: spell_details.signed(str(amount)))
    return _answer(narrator, question_keys(rules).hit, ask, _HIT, terms)


def resisted(narrator: Narrator, spell: str, does: SpellDetails, target: Target, later: Sequence[Target] = ()) -> str:
    """How much the target resists: no, half or yes, unless the player was not told.

    The same is about to be asked of those who come `later`, so a face may ask for all at once.
    """
    if _must_not_be_named(narrator, target):
        return "no"
    lead = f"Does {target.name} save against {spell}"

    def shaped(request: QuestionRequest) -> QuestionRequest:
        request = replace(request, words={})
        if does.has_amount and not does.names_its_save:
            return replace(request, choices=_RESISTED, words=_WHAT_IS_LEFT)
        if not does.names_its_save:
            return replace(request, choices=("no", "yes"))
        names = [each.name for each in (target, *later) if not _must_not_be_named(narrator, each)]
        marks = {_SAVED: "saves"}
        if does.save_halves:
            marks = {_SAVED: "saves, and gets half", "yes": "gets none of it"}
        return replace(request, group=Group(tuple(names), lead, "Who saves", "no", marks))

    key = question_keys(narrator.scope.rules).resisted
    terms = save_terms(narrator, does)
    ask = templates.literal(lead)
    if terms.value:
        ask += " ({terms})"
    on_a_save = "half" if does.save_halves else "yes"
    words = {_SAVED: "yes, for half" if does.save_halves else "yes"}
    question = Question(ask=f"{ask}?", choices=(*_RESISTED, _SAVED), words=words)
    answer = str(questions.ask(_aside(narrator, terms), key, question, shaped=shaped))
    return on_a_save if answer == _SAVED else answer


def asks_for_a_hit(question: str, name: str) -> bool:
    """Whether these are the words in which `hit` asks about this target."""
    return question.endswith(f" hit {name}?")


def asks_for_a_save(question: str, name: str) -> bool:
    """Whether these are the words in which `resisted` asks about this target, or asked in a save of format 2."""
    return question.startswith((f"Does {name} save against ", f"Does {name} resist "))


def save_terms(narrator: Narrator, does: SpellDetails) -> Figure[str]:
    """What is rolled to resist the spell and against what, such as "DEX, DC 15", as far as the rules say."""
    rules = narrator.scope.rules
    stat = spell_details.save_label(does, rules)
    if rules.casting.save_dc is None:
        return Figure(stat)
    return _figure(narrator, rules.casting.save_dc).changed(partial(_with_dc, stat))


def _with_dc(stat: str, dc: Amount) -> str:
    if dc == 0:
        return stat
    return f"{stat}, DC {dc}".removeprefix(", ")


def _figure(narrator: Narrator, source: Expression) -> Figure[Amount]:
    """A figure that is only shown is not worth a question to a player who was not told it."""
    return narrator.figure(partial(loosely.whole, source), None, narrator.scope.without_asking())


def _must_not_be_named(narrator: Narrator, target: Target) -> bool:
    """Whether a delayed spell has found a hidden mage, of whom a question would tell the players."""
    ledger = narrator.ledger
    return bool(target.mage and ledger.for_players and secrecy.is_secret(ledger.campaign, target.mage.key))


def _answer(narrator: Narrator, key: str, ask: str, choices: tuple[str, ...], terms: Figure[str] = _NO_TERMS) -> str:
    """`ask` is a template, which may read `terms`."""
    return str(questions.ask(_aside(narrator, terms), key, Question(ask=ask, choices=choices)))


def _aside(narrator: Narrator, terms: Figure[str]) -> Narrator:
    """A narrator with a scope of its own, so that an answer cannot hide a stat or a field of the same name."""
    aside = Narrator(narrator.ledger, with_figures(narrator.scope, {"terms": terms}))
    aside.concealed_by = narrator.concealed_by
    return aside
