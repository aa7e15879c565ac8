"""The forms for all that a player does besides casting, and their actions."""

from itertools import islice

from tracker.actions.action import Action
from tracker.actions.changes import pools
from tracker.actions.changes.cures import End, Renew
from tracker.actions.changes.doing import Do
from tracker.actions.changes.mages import SetStats
from tracker.actions.changes.notes import WriteNote
from tracker.actions.changes.rolling import RollDice
from tracker.actions.changes.take_backs import AskToTakeBack
from tracker.actions.forms import ActionForm, choices_of
from tracker.actions.guides import blows, chores
from tracker.actions.guides.offers import Offer
from tracker.actions.parameters import Known
from tracker.base.errors import Refused, quoted
from tracker.base.text import capitalised, label_of, listed, required
from tracker.rules.vocabulary import AMOUNT, HEAL, HURT
from tracker.views import overview
from tracker.views.forms import AMOUNT_HELP
from tracker.views.guarded_reader import GuardedReader
from tracker.views.own_steps import own_steps
from tracker.views.records import Choice, FieldView, MageView, StatView
from tracker.web.play import wizard
from tracker.web.play.asking import OWN_DICE
from tracker.web.play.records import Button, Form, Link, Picks, Typed

_AMOUNT = FieldView(AMOUNT, "Amount", help=AMOUNT_HELP)
_STEPS_OFFERED = 6
_BY_THE_RULES = {HURT: "Take damage", HEAL: "Heal"}


def _from_form(reader: GuardedReader, action: type[Action], known: Known, typed: Typed) -> Action:
    form = ActionForm(reader, action, known)
    fields = typed.in_fields(form.fields)
    for field in fields:
        if field.kind == "value" and not (field.default or field.choices):
            required(field.value, f"The {field.label.lower()}")
    return action(**form.values({field.key: field.value for field in fields}))


def _own_actions(reader: GuardedReader) -> list[Choice]:
    return choices_of(reader, Do, "action", {"mage": reader.seat}) or []


def more(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    links = [Link("again", f"Land {area.name} again", "", [("spell", area.name)]) for area in chores.lingering(reader)]
    for choice in _own_actions(reader):
        if choice.value not in _BY_THE_RULES:
            links.append(Link("do", choice.label, choice.detail, [("action", str(choice.value))]))
    if reader.is_wizard:
        links += wizard.LINKS
    else:
        links.append(Link("take-back", AskToTakeBack.title, "For a mistyped die, amount or target"))
    links += [Link("why", "Why are my stats what they are?"), Link("rules", "Read the rules")]
    return Form("More", links=links)


def damage_form(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    fields = blows.damage_fields(reader, [mage.uid])
    about = [mage.health.in_words]
    return Form("Damage", "blow", [Button(_BY_THE_RULES[HURT])], [("action", HURT)], about, fields=fields)


def heal_form(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    about = [mage.health.in_words, *(choice.detail for choice in _own_actions(reader) if choice.value == HEAL)]
    return Form("Healing", "blow", [Button(_BY_THE_RULES[HEAL])], [("action", HEAL)], about, fields=[_AMOUNT])


def blow(reader: GuardedReader, typed: Typed) -> Do:
    required(typed.fields.get(AMOUNT, ""), "The amount")
    return Do(mage=reader.seat, action=typed.one("action"), fields=typed.fields)


def do_form(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    key = typed.one("action")
    form = ActionForm(reader, Do, {"mage": mage.uid, "action": key})
    following = {field.key: field for field in form.following(typed.fields)}
    fields = typed.in_fields([following.get(field.key, field) for field in form.fields])
    choice = next((each for each in _own_actions(reader) if each.value == key), Choice(key, label_of(key)))
    buttons = [Button(choice.label)]
    return Form(choice.label, "do", buttons, [("action", key)], [choice.detail], fields=fields, is_live=bool(fields))


def do(reader: GuardedReader, typed: Typed) -> Action:
    return _from_form(reader, Do, {"mage": reader.seat, "action": typed.one("action")}, typed)


def _stat(mage: MageView, key: str) -> StatView:
    for stat in mage.stats:
        if stat.key == key:
            return stat
    raise Refused(f"{mage.name} has no stat {quoted(key)}.")


def _reasons(reader: GuardedReader, stat: StatView) -> tuple[str, str]:
    return f"{stat.label} {stat.reading}", ". ".join(overview.why(reader, reader.seat, stat.key)[1:])


def why(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    """One stat; or else all, with those that have been changed first."""
    stats = sorted((stat for stat in mage.stats if not stat.idle), key=lambda stat: not stat.changed)
    if typed.one("stat"):
        stats = [_stat(mage, typed.one("stat"))]
    return Form(f"{mage.name}'s stats, and why", facts=[_reasons(reader, stat) for stat in stats])


def pool_form(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    """A gauge that is no pool is only explained."""
    stat = _stat(mage, typed.one("stat"))
    form = Form(stat.label, facts=[_reasons(reader, stat)])
    if stat in mage.health.stats and not stat.pool:
        return form._replace(links=[Link("damage", _BY_THE_RULES[HURT]), Link("heal", _BY_THE_RULES[HEAL])])
    if not stat.pool:
        return form
    buttons = []
    for sign, label in (("-", "Spend"), ("+", "Restore")):
        buttons.append(Button(_BY_THE_RULES.get(pools.ruled_by(reader, mage.uid, stat.key, sign), label), "sign", sign))
    fields = [FieldView(AMOUNT, "Amount", default="1")]
    return form._replace(step="pool", buttons=buttons, kept=[("stat", stat.key)], fields=fields)


def pool(reader: GuardedReader, typed: Typed) -> Action:
    """A pool that damage or healing moves goes by their rules."""
    stat, sign, amount = typed.one("stat"), typed.one("sign"), typed.fields.get(AMOUNT, "1")
    if sign not in ("-", "+"):
        raise Refused("Say whether to spend or to restore.")
    by_the_rules = pools.ruled_by(reader, reader.seat, stat, sign)
    if by_the_rules:
        return Do(mage=reader.seat, action=by_the_rules, fields={AMOUNT: amount})
    return SetStats(mage=reader.seat, stats={stat + sign: amount})


def _kept_form(step: str, mage: MageView, name: str) -> Form:
    kept = [each for each in mage.keeping if each.name == name]
    if not kept:
        raise Refused("That spell has ended.")
    bearers = [each.on for each in kept if not each.on_nobody]
    about = [f"It runs on {listed(bearers)}."] if bearers else []
    verb = capitalised(step)
    return Form(f"{verb} {name}?", step, [Button(f"{verb} it")], [("spell", name)], about)


def renew_form(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    return _kept_form("renew", mage, typed.one("spell"))


def renew(reader: GuardedReader, typed: Typed) -> Renew:
    return Renew(mage=reader.seat, spell=typed.one("spell"))


def end_form(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    return _kept_form("end", mage, typed.one("spell"))


def end(reader: GuardedReader, typed: Typed) -> End:
    return End(mage=reader.seat, effect=typed.one("spell"))


def roll_form(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    fields = ActionForm(reader, RollDice, {}).fields
    if reader.typed_dice:
        fields.append(OWN_DICE)
    return Form("Roll dice", "roll", [Button("Roll")], fields=fields)


def roll(reader: GuardedReader, typed: Typed) -> Action:
    return _from_form(reader, RollDice, {}, typed)


def take_back_form(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    latest = islice(own_steps(reader), _STEPS_OFFERED)
    steps = [Offer(str(report.number), report.title, report.outcome_in_words or str(report.when)) for report in latest]
    if not steps:
        raise Refused("You have made no step lately that could be taken back.")
    picks = [Picks("number", "Which step?", steps, [steps[0].value])]
    about = ["Nothing changes until the GM agrees."]
    return Form(AskToTakeBack.title, "take-back", [Button("Ask the GM")], about=about, picks=picks)


def take_back(reader: GuardedReader, typed: Typed) -> AskToTakeBack:
    return AskToTakeBack(mage=reader.seat, number=typed.one("number"))


def note(reader: GuardedReader, typed: Typed) -> WriteNote:
    return WriteNote(text=typed.one("text"))
