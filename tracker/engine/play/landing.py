"""A spell lands: its dice are rolled once, and each target is harmed, cured, healed and given it to bear."""

from collections.abc import Mapping
from functools import partial
from operator import methodcaller
from typing import NamedTuple

from tracker.base.errors import nearest
from tracker.base.spans import ROUND, within_limit
from tracker.base.text import clean_name, fold
from tracker.dice.unknown import UNTOLD, Amount, NotTold, at_least, known
from tracker.engine import secrecy
from tracker.engine.expressions import loosely, templates
from tracker.engine.journal.events import GM_ONLY, LeftOut, Said, SpellLanded, StrangerNamed
from tracker.engine.play import doing, effects, questions, running, unentered
from tracker.engine.play.fate import ON_TARGETS, Course, Fate
from tracker.engine.play.figures import Figure, guises_of, with_figures
from tracker.engine.play.interpreter import Interpreter, faults_noted
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import NOBODY, DelayedSpell, Effect, Mage, RunningSpell, WorldEntry
from tracker.engine.stats import fields, spell_details
from tracker.rules.schema import Question, Ruleset
from tracker.rules.spells import SpellDetails, worded
from tracker.rules.vocabulary import HEAL, HURT

_ASPECTS = ("amount", "duration", "other")
_RESISTED = ("no", "half", "yes")


class _Target(NamedTuple):
    """A stranger has no `mage`."""

    name: str
    mage: Mage | None = None

    @property
    def uid(self) -> int:
        return self.mage.uid if self.mage else 0


class _Payload(NamedTuple):
    """What a spell brings to each target, once its dice are rolled.

    `untold` has each action whose amount the player was not told, with its dice if it is only those.
    """

    harm: Figure[int] | None
    healing: Figure[int] | None
    remedy: str
    effect: Effect | None
    untold: Mapping[str, str] = {}


class QuestionKeys(NamedTuple):
    """What the questions about a landing are called."""

    resisted: str
    aspect: str
    noticed: str


def question_keys(rules: Ruleset) -> QuestionKeys:
    """A ruleset's own question keeps its name."""
    keys = [f"spell_{key}" if key in rules.questions else key for key in QuestionKeys._fields]
    return QuestionKeys(*keys)


def aspect(narrator: Narrator, does: SpellDetails, scale: str | None) -> str:
    """Asks what is doubled or halved, if the spell has anything that could be."""
    if scale is None or not (does.harms or does.heals or does.lasts):
        return ""
    scaled = "doubled" if scale == "double" else "halved"
    ask = f"Which aspect of the spell is {scaled}?"
    answer = _answer(narrator, question_keys(narrator.scope.rules).aspect, Question(ask=ask, choices=_ASPECTS))
    if answer == UNTOLD:
        raise NotTold
    return answer


def land(ledger: Ledger, caster: Mage, fate: Fate, course: Course) -> list[str]:
    """Lands the spell, and returns the names that it reached."""
    names = fate.targets if course.on == "targets" else course.names
    targets = [_target(ledger, name, fate.does) for name in names]
    scope = ledger.scopes.of(caster).with_values(fate.values, fate.guises)
    does, offered = fate.does, course.offered
    if fate.is_retold:
        hits_the_roster = course.on == "caster" or any(target.mage for target in targets)
        if does.is_hostile and not (hits_the_roster or does.lasts):
            return [target.name for target in targets]  # it is over, and changed nothing that the campaign keeps
        offered = _offers_asked_for(Narrator(ledger, scope), does, course) | offered
    narrator = Narrator(ledger, with_figures(scope, offered))
    return _land_on(narrator, fate.spell, does, course, targets)


def _offers_asked_for(narrator: Narrator, does: SpellDetails, course: Course) -> dict[str, Figure[int | str]]:
    """What the spell's amounts read of a casting roll that was not made here, such as whether it had a raise."""
    found: dict[str, Figure[int | str]] = {}
    for key, offer in narrator.scope.rules.casting.offers.items():
        if key in spell_details.names_read(does) and key not in course.offered:
            ask = templates.literal(f"{fields.label(key, offer)}? {offer.help}".strip())
            found[key] = Figure(int(_answer(narrator, key, Question(ask=ask, min=offer.min, max=offer.max))))
    return found


def delayed(cast: Interpreter, fate: Fate) -> DelayedSpell | None:
    """The spell as it is cast now, to land later."""
    if not fate.does.acts:
        return None
    scope = cast.ledger.scopes.of(cast.mage).with_values(fate.values, fate.guises)
    names = sorted(spell_details.names_read(fate.does))
    figures = {name: cast.narrator.figure(methodcaller("plain", name), None, scope) for name in names}
    from_the_sheet = {*cast.rules.stats, *cast.rules.formulas}
    targets = [_target(cast.ledger, name, fate.does) for name in fate.targets]
    return DelayedSpell(
        name=fate.spell,
        does=fate.does,
        ruleset=cast.mage.ruleset,
        targets=[(target.name, target.uid) for target in targets],
        values={name: figures[name].value for name in names if name not in from_the_sheet},
        stats={name: figures[name].value for name in names if name in from_the_sheet},
        guises=guises_of(figures),
    )


def go_off(ledger: Ledger, entry: WorldEntry, spell: DelayedSpell) -> None:
    """A delayed spell lands. Its caster may have left the campaign meanwhile."""
    mages = ledger.campaign.mages
    caster = mages.get(entry.by) or Mage(entry.by, "", spell.ruleset)
    ledger.journal.mentions |= {name: uid for name, uid in spell.targets if uid}
    targets = []
    for name, uid in spell.targets:
        mage = mages.get(uid) if uid else ledger.people.find(name)
        if mage:
            ledger.journal.mentions[mage.name] = mage.uid
        if mage and not mage.retired:
            targets.append(_Target(mage.name, mage))
        else:
            targets.append(_Target(name))
    narrator = Narrator(ledger, ledger.scopes.of(caster).with_values(spell.values | spell.stats, spell.guises))
    with faults_noted(ledger, caster):
        _land_on(narrator, spell.name, spell.does, ON_TARGETS, targets)


def _target(ledger: Ledger, name: str, does: SpellDetails) -> _Target:
    mage = ledger.people.find(name)
    if mage:
        return _Target(mage.name, mage)
    if does.acts:
        name = clean_name(name, "A target's name")
    return _Target(name)


def _land_on(narrator: Narrator, spell: str, does: SpellDetails, course: Course, named: list[_Target]) -> list[str]:
    """A spell that names nobody lands on its caster, unless it is hostile."""
    caster = narrator.scope.mage
    unique: dict[int | str, _Target] = {}  # by uid, or by a stranger's name
    for target in named:
        unique.setdefault(target.uid or fold(target.name), target)
    targets = list(unique.values())
    is_present = caster.uid in narrator.ledger.campaign.mages
    if is_present and (course.on == "caster" or not (targets or does.is_hostile)):
        targets = [_Target(caster.name, caster)]
    events = narrator.ledger.journal.events
    place = len(events)
    for target in targets:
        if target.mage is None:
            _tell_of_stranger(narrator, target.name, always=does.acts)
    if does.acts:
        targets = _act_on(narrator, spell, does, course, targets)
    names = [target.name for target in targets]
    if does.acts or course.on == "named":
        # Only now is it known who has resisted, but the landing is told before what it did.
        narrator.tell(SpellLanded(names=names, reversed=course.reversed))
        events.insert(place, events.pop())
    return names


def _act_on(
    narrator: Narrator, spell: str, does: SpellDetails, course: Course, targets: list[_Target]
) -> list[_Target]:
    """Returns those who did not wholly resist. A sustained spell that reaches nobody is kept up all the same."""
    caster = narrator.scope.mage
    payload = _rolled(narrator, spell, does, course)
    reached = []
    is_running = False
    for target in targets:
        resisted = "no"
        if does.can_be_resisted and not course.no_save:
            resisted = _resisted(narrator, spell, target)
        if resisted == UNTOLD:
            narrator.tell(LeftOut(text=f"what {spell} does to {target.name}"))
            amounts = {HURT: payload.harm, HEAL: payload.healing}
            actions = [action for action, amount in amounts.items() if amount or action in payload.untold]
            _mark_untold(narrator.ledger, target, dict.fromkeys(actions, ""))
            continue
        if resisted == "yes":
            narrator.tell(Said(text=f"{target.name} resists it."))
            continue
        reached.append(target)
        share = payload if resisted == "no" else _halved(payload)
        _tell_of_unseen_harm(narrator, does, target, share.harm)
        _reach(narrator, target, share)
        if share.effect:
            is_running = True
    if does.sustained and payload.effect and not is_running and caster.uid in narrator.ledger.campaign.mages:
        running.start(narrator.ledger, caster, payload.effect, stranger=NOBODY)
    return reached


def _tell_of_unseen_harm(narrator: Narrator, does: SpellDetails, target: _Target, harm: Figure[int] | None) -> None:
    """Players cannot see a foe's points fall, so they hear the amount, unless a secret could have moved it."""
    if harm is None or harm.guise or not secrecy.is_closed(narrator.ledger.campaign, target.uid):
        return
    rules = narrator.scope.rules
    if spell_details.names_read(does) <= {*rules.spell, *rules.cast, *rules.casting.offers}:
        narrator.tell(Said(text=f"It deals {harm.value} damage to {target.name}."))


def _tell_of_stranger(narrator: Narrator, name: str, always: bool) -> None:
    """Of a spell that does nothing here, a target that is not even close to a name is only a description."""
    ledger = narrator.ledger
    present = ledger.people.to_suggest()
    known = [mage.name for mage in present if not secrecy.is_secret(ledger.campaign, mage.key)]
    event = StrangerNamed(name=name, text=nearest(name, [mage.name for mage in present]))
    if not (always or event.text):
        return
    mage = ledger.people.find(event.text) if event.text else None
    if mage and event.text not in known:
        event.cover, event.clouded_by = nearest(name, known), [mage.key]
        if not (always or event.cover):
            event.causes = [mage.key]
        ledger.people.note_names_in(event.cover)
    narrator.tell(event)


def _rolled(narrator: Narrator, spell: str, does: SpellDetails, course: Course) -> _Payload:
    def length_from(seconds: Amount) -> Amount:
        length = at_least(1, course.scaled("duration", at_least(ROUND, seconds)) // ROUND) * ROUND
        return within_limit(length) if isinstance(length, int) else length

    events, untold = narrator.ledger.journal.events, {}

    def amount(source: str, why: str, action: str) -> Figure[int] | None:
        if not source:
            return None
        first_event = len(events)
        try:
            return narrator.whole(worded(source).expression, why).changed(
                lambda figure: max(0, known(course.scaled("amount", figure)))
            )
        except NotTold:
            untold[action] = "" if course.aspect == "amount" else unentered.signed_dice(source, events[first_event:])
            narrator.tell(LeftOut(text=why))
            return None

    def change(figure: Amount) -> Amount:
        return course.scaled("amount", 0 - figure if course.reversed else figure)

    length: Figure[Amount] = Figure(0)
    if does.lasts and not does.until:
        length = narrator.figure(partial(loosely.seconds, does.lasts), f"how long {spell} runs").changed(length_from)
    harm = amount(does.harms, f"the harm of {spell}", HEAL if course.reversed else HURT)
    healing = amount(does.heals, f"the healing of {spell}", HURT if course.reversed else HEAL)
    changes = {}
    for key, source in does.gives.items():
        changes[key] = narrator.figure(partial(loosely.whole, source), f"what {spell} does to {key}").changed(change)
    effect = None
    if does.lasts:
        kept = RunningSpell(narrator.scope.mage.uid, upkeep=does.upkeep, locked=course.locked, sustained=does.sustained)
        effect = running.spell_effect(narrator.ledger, spell, does.text, changes, length, kept)
        if does.until:
            effects.last_until(narrator.ledger.campaign, effect, does.until, effect.started)
    if course.reversed:
        return _Payload(harm=healing, healing=harm, remedy="", effect=effect, untold=untold)
    return _Payload(harm, healing, does.cures, effect, untold)


def _halved(payload: _Payload) -> _Payload:
    def half(amount: Figure[int] | None) -> Figure[int] | None:
        if amount is None:
            return None
        return amount.changed(lambda figure: figure // 2)

    untold = dict.fromkeys(payload.untold, "")
    return _Payload(half(payload.harm), half(payload.healing), remedy="", effect=None, untold=untold)


def _mark_untold(ledger: Ledger, target: _Target, untold: Mapping[str, str]) -> None:
    if target.mage:
        for action, dice in untold.items():
            unentered.mark_action(ledger, target.mage, action, dice)


def _goes_unnoticed(narrator: Narrator, spell: str, target: _Target) -> bool:
    """Whether a running spell stays secret. A hidden mage's does on anyone else, unless the GM says otherwise."""
    caster, ledger = narrator.scope.mage, narrator.ledger
    if target.mage in (None, caster) or not secrecy.is_secret(ledger.campaign, caster.key):
        return False
    ask = templates.literal(f"Does {target.name} notice {spell}? If not, it is a secret until you reveal it.")
    question = Question(ask=ask, choices=("no", "yes"))
    with narrator.concealing([GM_ONLY]):
        return _answer(narrator, question_keys(narrator.scope.rules).noticed, question, minor=True) == "no"


def _resisted(narrator: Narrator, spell: str, target: _Target) -> str:
    question = Question(ask=templates.literal(f"Does {target.name} resist {spell}?"), choices=_RESISTED)
    key, ledger = question_keys(narrator.scope.rules).resisted, narrator.ledger
    if target.mage and ledger.for_players and secrecy.is_secret(ledger.campaign, target.mage.key):
        return "no"  # a delayed spell has found a hidden mage, and the question would name them
    return _answer(narrator, key, question)


def _answer(narrator: Narrator, key: str, question: Question, minor: bool = False) -> str:
    """Asks in a scope of its own, so that the answer cannot hide a stat or a field of the same name."""
    aside = Narrator(narrator.ledger, narrator.scope.with_values({}))
    aside.concealed_by = narrator.concealed_by
    return str(questions.ask(aside, key, question, minor))


def _reach(narrator: Narrator, target: _Target, payload: _Payload) -> None:
    ledger, caster, mage = narrator.ledger, narrator.scope.mage, target.mage

    def apply(action: str, amount: Figure[int] | None) -> None:
        if amount is not None and mage:
            doing.apply_amount(ledger, mage, action, amount)
        elif amount is not None:
            doing.leave_to_the_table(narrator, action, amount, target.name)

    apply(HURT, payload.harm)
    if payload.remedy and mage:
        effects.cure(ledger, mage, effects.curable(mage, payload.remedy))
    apply(HEAL, payload.healing)
    _mark_untold(ledger, target, payload.untold)
    if payload.effect and mage:
        unnoticed = _goes_unnoticed(narrator, payload.effect.rule.name, target)
        running.start(ledger, mage, payload.effect, unnoticed=unnoticed)
    elif payload.effect and caster.uid in ledger.campaign.mages:
        running.start(ledger, caster, payload.effect, stranger=target.name)
