"""Putting a ruleset's question, and reading its answer."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from tracker.base.errors import Refused
from tracker.base.text import clean_name, clean_text, find_id, fold
from tracker.dice.unknown import ANY, UNTOLD, Unknown
from tracker.engine import secrecy
from tracker.engine.expressions import templates
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import Answered
from tracker.engine.play import sentences, spell_state
from tracker.engine.play.figures import Figure, give_name
from tracker.engine.play.inputs import BadInput, QuestionRequest
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.stats import fields
from tracker.rules.schema import Question

Answer = int | str | tuple[str, ...] | Unknown


def assumed(question: Question, scope: Scope) -> str:
    """The answer that stands when nobody is asked."""
    if question.assume is not None:
        return str(question.assume)
    if question.people or (question.text and not question.dice):
        return secrecy.SOMEONE
    return str(scope.default(question))


def ask(
    narrator: Narrator,
    key: str,
    question: Question,
    minor: bool = False,
    shaped: Callable[[QuestionRequest], QuestionRequest] | None = None,
) -> Answer:
    """Gives the question's name its answer. Players are not asked what only a secret has brought up.

    `shaped` changes how the question is put, and not what it takes for an answer.
    """
    ledger, scope = narrator.ledger, narrator.scope
    if question.spell:
        question = replace(question, choices=tuple(spell.name for spell in spell_state.known(scope.mage)))
        if not question.choices:
            scope.variables[key] = ""
            return ""
    template = question.ask or templates.literal(f"{fields.label(key, question)}?")
    event = sentences.worded(narrator, Answered(key=key, answer=""), template)
    # A secret row has made no secret yet, so its own questions are still put.
    is_hidden = secrecy.still_secret(ledger.campaign, narrator.concealed_by) or ledger.journal.is_unseen(scope.mage)
    if ledger.for_players and is_hidden:
        typed = assumed(question, scope)
    else:
        request = _request(narrator, question, event, minor)
        typed = ledger.inputs.answer(shaped(request) if shaped else request)
    answer = _accepted(ledger, scope, key, question, typed)
    give_name(scope, key, Figure(answer))
    if isinstance(answer, tuple):
        _remember(narrator, key, answer)
        event.answer = ", ".join(answer)
    elif isinstance(answer, Unknown):
        event.answer = "Not told."
    else:
        event.answer = question.words.get(str(answer), str(answer))
        if question.remember:
            scope.mage.last_answers = scope.mage.last_answers | {key: str(answer)}
    event.names_people = question.people is not None
    if question.by_dice and answer == question.by_dice:
        event.answer = "The dice decide."
    narrator.tell(event)
    return answer


def take_as_answered(ledger: Ledger, scope: Scope, key: str, question: Question) -> None:
    """Gives a question that is skipped the answer that was given for it, or else the assumed one."""
    request = QuestionRequest(key=key, text="", assumed=assumed(question, scope), optional=True)
    scope.variables[key] = _accepted(ledger, scope, key, question, ledger.inputs.answer(request))


def _request(narrator: Narrator, question: Question, event: Answered, minor: bool) -> QuestionRequest:
    ledger, scope, key = narrator.ledger, narrator.scope, event.key
    default, offers = "", question.offers
    if question.people:
        people = [mage for mage in ledger.people.around(scope.mage) if question.or_caster or mage is not scope.mage]
        if question.allies:
            people = [mage for mage in people if (mage.side == "foe") == (scope.mage.side == "foe")]
        offers = (*(mage.name for mage in people), *offers)
        if question.people == "many":
            default = scope.campaign.last_answers.get(key, "")
    elif question.choices or question.default is not None:
        default = scope.mage.last_answers.get(key) or str(scope.default(question))
    return QuestionRequest(
        key=key,
        text=event.text_seen if ledger.for_players else event.text,
        gm_text=event.text,
        choices=tuple(map(str, question.choices)),
        default=default,
        assumed=assumed(question, scope),
        words=question.words,
        by_dice=question.by_dice,
        offers=offers,
        own_offers=question.offers,
        people=question.people is not None,
        many=question.people == "many",
        allies=question.allies and question.people is not None,
        minor=minor,
        may_be_untold=ledger.roller == "gm" and _can_be_unknown(question),
        mage=scope.mage.uid,
        player=scope.mage.uid if question.player and not narrator.concealed_by else 0,
        secret=bool(narrator.concealed_by),
        check=partial(_accepted, ledger, scope, key, question),
    )


def _can_be_unknown(question: Question) -> bool:
    """In a free text, a ? is just that."""
    return bool(question.people or question.dice) or not question.text


def _accepted(ledger: Ledger, scope: Scope, key: str, question: Question, typed: str) -> Answer:
    if ledger.campaign.wizard and typed.strip() == UNTOLD and _can_be_unknown(question):
        return ANY
    try:
        if question.people:
            return _names(ledger, scope, key, question, typed)
        if question.by_dice and fold(typed) == fold(question.by_dice):
            return question.by_dice
        if not (typed.strip() or question.choices):
            raise Refused("This question needs an answer.")
        value = fields.parse_value(key, question, typed)
        fields.check_value(key, question, value, scope)
        if question.text:
            ledger.people.note_names_in(value)
        return value
    except Refused as refusal:
        raise BadInput(str(refusal)) from refusal


def _names(ledger: Ledger, scope: Scope, key: str, question: Question, typed: str) -> Answer:
    def spelt(word: str) -> str:
        name = clean_name(word, key)
        mage = ledger.people.find(name)
        if mage:
            return mage.name
        return find_id(name, question.offers) or name

    if question.people == "many":
        words = [word for word in re.split("[,;]", clean_text(typed, key)) if word.strip()]
        return tuple(map(spelt, words or [""]))
    name = spelt(typed)
    if fold(name) == fold(scope.mage.name) and not question.or_caster:
        raise Refused(f"{key} cannot be the caster. Name someone else.")
    return name


def _remember(narrator: Narrator, key: str, names: tuple[str, ...]) -> None:
    """The last answer is offered again in any view, so it must hold nothing of a hidden mage."""
    campaign, mentions = narrator.ledger.campaign, narrator.ledger.journal.mentions
    if not narrator.is_unseen:
        seen = [name for name in names if not secrecy.is_secret(campaign, str(mentions.get(name)))]
        campaign.last_answers[key] = ", ".join(seen)
