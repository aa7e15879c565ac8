"""A spell lands: its dice are rolled once, and each target is harmed, cured, healed and given it to bear."""

from typing import NamedTuple

from tracker.base.errors import nearest
from tracker.base.spans import ROUND, within_limit
from tracker.base.text import clean_name, fold
from tracker.engine import secrecy
from tracker.engine.journal.events import ByHand, Said, SpellLanded, StrangerNamed
from tracker.engine.play import doing, effects, interpreter, questions, running
from tracker.engine.play.fate import ON_TARGETS, Course, Fate
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import NOBODY, DelayedSpell, Effect, Mage, RunningSpell, SpellDetails, WorldEntry
from tracker.engine.stats import spell_details, templates
from tracker.rules.lengths import parse_length
from tracker.rules.schema import Question, Ruleset
from tracker.rules.vocabulary import HEAL, HURT

_ASPECTS = ("amount", "duration", "other")
_RESISTED = ("no", "half", "yes")


class _Target(NamedTuple):
    """A stranger has no `mage`."""

    name: str
    mage: Mage | None


class _Payload(NamedTuple):
    """What a spell brings to each target, once its dice are rolled."""

    harm: int | None
    healing: int | None
    remedy: str
    effect: Effect | None


def question_keys(rules: Ruleset) -> tuple[str, str]:
    """What the questions `resisted` and `aspect` are called. A ruleset's own question keeps its name."""
    resisted, aspect = (f"spell_{key}" if key in rules.questions else key for key in ("resisted", "aspect"))
    return resisted, aspect


def names_in(ledger: Ledger, target: str) -> list[str]:
    """A cast's `target` is one name if it wholly matches one, and otherwise a list."""
    names = [target] if ledger.people.find(target) else target.split(",")
    return [name.strip() for name in names if name.strip()]


def aspect(narrator: Narrator, does: SpellDetails, scale: str | None) -> str:
    """Asks what is doubled or halved, if the spell has anything that could be."""
    if scale is None or not (does.harms or does.heals or does.lasts):
        return ""
    ask = f"Which aspect of the spell is {'doubled' if scale == 'double' else 'halved'}?"
    return _answer(narrator, question_keys(narrator.scope.rules)[1], Question(ask=ask, choices=_ASPECTS))


def land(ledger: Ledger, caster: Mage, fate: Fate, course: Course) -> list[str]:
    """Lands the spell, and returns the names that it reached."""
    names = {"targets": fate.targets, "caster": [], "named": list(course.names)}[course.on]
    targets = [_target(ledger, name, fate.does) for name in names]
    narrator = Narrator(ledger, ledger.scopes.of(caster).with_values(fate.values | course.offered))
    return _land_on(narrator, fate.spell, fate.does, course, targets)


def delayed(cast: "interpreter.Interpreter", fate: Fate) -> DelayedSpell | None:
    """The spell as it is cast now, to land later."""
    if not fate.does.acts:
        return None
    scope = cast.ledger.scopes.of(cast.mage).with_values(fate.values)
    names = sorted(spell_details.names_read(fate.does))
    from_the_sheet = {*cast.rules.stats, *cast.rules.formulas}
    targets = [_target(cast.ledger, name, fate.does) for name in fate.targets]
    return DelayedSpell(
        name=fate.spell,
        does=fate.does,
        ruleset=cast.mage.ruleset,
        targets=[(name, mage.uid if mage else 0) for name, mage in targets],
        values={name: scope.plain(name) for name in names if name not in from_the_sheet},
        stats={name: scope.plain(name) for name in names if name in from_the_sheet},
    )


def go_off(ledger: Ledger, entry: WorldEntry, spell: DelayedSpell) -> None:
    """A delayed spell lands. Its caster may have left the campaign meanwhile."""
    mages = ledger.campaign.mages
    caster = mages.get(entry.by) or Mage(entry.by, "", spell.ruleset)
    ledger.journal.mentions |= {name: uid for name, uid in spell.targets if uid}
    targets = []
    for name, uid in spell.targets:
        mage = mages.get(uid) if uid else ledger.people.find(name)
        targets.append(_Target(mage.name, mage) if mage and not mage.retired else _Target(name, None))
        ledger.journal.mentions |= {mage.name: mage.uid} if mage else {}
    narrator = Narrator(ledger, ledger.scopes.of(caster).with_values(spell.values | spell.stats))
    with interpreter.faults_noted(ledger, caster):
        _land_on(narrator, spell.name, spell.does, ON_TARGETS, targets)


def _target(ledger: Ledger, name: str, does: SpellDetails) -> _Target:
    if mage := ledger.people.find(name):
        return _Target(mage.name, mage)
    return _Target(clean_name(name, "A target's name") if does.acts else name, None)


def _land_on(narrator: Narrator, spell: str, does: SpellDetails, course: Course, named: list[_Target]) -> list[str]:
    caster = narrator.scope.mage
    unique: dict[str, _Target] = {}
    for target in named:
        unique.setdefault(fold(target.name), target)
    targets = list(unique.values())
    is_present = caster.uid in narrator.ledger.campaign.mages
    if is_present and (course.on == "caster" or not (targets or does.is_hostile)):
        targets = [_Target(caster.name, caster)]
    names = [target.name for target in targets]
    if does.acts or course.on == "named":
        narrator.tell(SpellLanded(names=names, reversed=course.reversed))
    for target in targets:
        if target.mage is None:
            _tell_of_stranger(narrator, target.name, always=does.acts)
    if does.acts:
        payload, is_running = _rolled(narrator, spell, does, course), False
        for target in targets:
            resisted = _resisted(narrator, spell, target) if does.save and not course.no_save else "no"
            if resisted != "yes":
                share = payload if resisted == "no" else _halved(payload)
                _tell_of_unseen_harm(narrator, does, target, share)
                _reach(narrator, target, share)
                is_running = is_running or share.effect is not None
        if does.sustained and payload.effect and is_present and not is_running:
            running.start(narrator.ledger, caster, payload.effect, stranger=NOBODY)
    return names


def _tell_of_unseen_harm(narrator: Narrator, does: SpellDetails, target: _Target, share: _Payload) -> None:
    """Players cannot see a foe's points fall. They hear the amount, unless it reads a stat that a secret could move."""
    rules, campaign = narrator.scope.rules, narrator.ledger.campaign
    if share.harm is None or target.mage is None or not secrecy.is_closed(campaign, target.mage.uid):
        return
    if spell_details.names_read(does) <= {*rules.spell, *rules.cast, *rules.casting.offers}:
        narrator.tell(Said(text=f"It deals {share.harm} damage to {target.name}."))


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
        event.causes = [] if always or event.cover else [mage.key]
        ledger.people.note_names_in(event.cover)
    narrator.tell(event)


def _rolled(narrator: Narrator, spell: str, does: SpellDetails, course: Course) -> _Payload:
    def amount(source: str, why: str) -> int:
        return course.scaled("amount", narrator.rolling(why).whole(source))

    seconds = spell_details.seconds(narrator.rolling(f"how long {spell} runs"), does.lasts)
    if seconds is not None:
        seconds = within_limit(max(1, course.scaled("duration", max(seconds, ROUND)) // ROUND) * ROUND)
    harm = max(0, amount(does.harms, f"the harm of {spell}")) if does.harms else None
    healing = max(0, amount(does.heals, f"the healing of {spell}")) if does.heals else None
    sign = -1 if course.reversed else 1
    changes = {key: sign * amount(source, f"what {spell} does to {key}") for key, source in does.gives.items()}
    effect = None
    if does.lasts:
        ledger = narrator.ledger
        kept = RunningSpell(narrator.scope.mage.uid, seconds or 0, does.upkeep, course.locked, sustained=does.sustained)
        effect = running.spell_effect(ledger, spell, does.text, changes, kept)
        if until := parse_length(does.lasts).until:
            effects.last_until(ledger.campaign, effect, until, effect.started)
    return _Payload(healing, harm, "", effect) if course.reversed else _Payload(harm, healing, does.cures, effect)


def _halved(payload: _Payload) -> _Payload:
    harm, healing = (None if figure is None else figure // 2 for figure in (payload.harm, payload.healing))
    return _Payload(harm, healing, "", None)


def _resisted(narrator: Narrator, spell: str, target: _Target) -> str:
    question = Question(ask=templates.literal(f"Does {target.name} resist {spell}?"), choices=_RESISTED)
    key, ledger = question_keys(narrator.scope.rules)[0], narrator.ledger
    if target.mage and ledger.for_players and secrecy.is_secret(ledger.campaign, target.mage.key):
        return "no"  # a delayed spell has found a hidden mage, and the question would name them
    return _answer(narrator, key, question)


def _answer(narrator: Narrator, key: str, question: Question) -> str:
    """Asks in a scope of its own, so that the answer cannot hide a stat or a field of the same name."""
    aside = Narrator(narrator.ledger, narrator.scope.with_values({}))
    aside.concealed_by = narrator.concealed_by
    return str(questions.ask(aside, key, question))


def _reach(narrator: Narrator, target: _Target, payload: _Payload) -> None:
    ledger, caster, mage = narrator.ledger, narrator.scope.mage, target.mage

    def apply(action: str, amount: int | None) -> None:
        if amount is not None and mage:
            doing.apply_amount(ledger, mage, action, amount)
        elif amount is not None:
            narrator.tell(ByHand(action=action, amount=amount, stranger=target.name))

    apply(HURT, payload.harm)
    if payload.remedy and mage:
        effects.cure(ledger, mage, effects.curable(mage, payload.remedy))
    apply(HEAL, payload.healing)
    if payload.effect and mage:
        running.start(ledger, mage, payload.effect)
    elif payload.effect and caster.uid in ledger.campaign.mages:
        running.start(ledger, caster, payload.effect, stranger=target.name)
