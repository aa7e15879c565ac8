"""What a wizard's own link has beyond a seat's forms: time, effects, undo, and what the player was not told."""

from tracker.actions.action import Action
from tracker.actions.campaigns.viewer import Viewer
from tracker.actions.changes.afflictions import Afflict, Invent
from tracker.actions.changes.casts import Cast
from tracker.actions.changes.cures import End
from tracker.actions.changes.time import Advance
from tracker.actions.forms import ActionForm, choices_of
from tracker.actions.guides import offers
from tracker.actions.parameters import Known
from tracker.actions.prompts import NeedsRoll
from tracker.actions.seats import own_wizard
from tracker.base.errors import Refused
from tracker.base.text import required, whole_number
from tracker.views.guarded_reader import GuardedReader
from tracker.views.records import FieldView, MageView, Report
from tracker.web.play.records import Button, Form, Link, Picks, Typed

LINKS = (
    Link("effects", "Add an effect", "A curse or a condition that befell you outside a cast"),
    Link("lift", "End an effect"),
    Link("undo", "Undo the last step"),
)
_SPAN = FieldView("span", "How long", default="1 day", help="Such as 1 round, 2 hours, 10 days or morning.")
_MOST_EFFECTS = 60  # of a table's, beyond which a list is no help


def _as_told(reader: GuardedReader, action: type[Action], known: Known, typed: Typed) -> Action:
    """Any field may be left empty, since the player may not know it."""
    form = ActionForm(reader, action, known)
    return action(**form.values({field.key: field.value for field in typed.in_fields(form.fields)}))


def outcome_buttons(reader: GuardedReader, cast: Cast) -> list[Button]:
    """How the cast went at the table. There are none where only its dice can tell."""
    return [Button(offer.label, "went", offer.value) for offer in offers.outcomes(reader, cast)]


def asking_for(form: Form, roll: NeedsRoll) -> Form:
    """In place of a roll that someone else made, the player can say what it did to them, or that they do not know."""
    if not roll.may_be_untold:
        return form._replace(buttons=[Button("Go on")])
    unknown = offers.not_told()
    form = form._replace(buttons=[Button("Go on"), Button(unknown.label, "reply", unknown.value)])
    effects = [offers.Offer(pick.call, pick.name) for pick in roll.picks if pick.is_effect]
    if 0 < len(effects) <= _MOST_EFFECTS:
        return form._replace(picks=[Picks("reply", "Or what befell you", effects)])
    return form


def time_form(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    fields = [_SPAN, *ActionForm(reader, Advance, {"span": _SPAN.default}).fields]
    return Form("Time passes", "time", [Button("Let it pass")], fields=fields)


def time(reader: GuardedReader, typed: Typed) -> Action:
    return _as_told(reader, Advance, {"span": typed.fields.get(_SPAN.key, _SPAN.default)}, typed)


def effects(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    links = [Link("invent", "Something of your own", "Anything that is not listed here")]
    for choice in choices_of(reader, Afflict, "effect", {"mage": mage.uid}) or []:
        links.append(Link("afflict", choice.label, values=[("effect", str(choice.value))]))
    return Form("What befell you?", links=links)


def afflict_form(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    key = typed.one("effect")
    fields = ActionForm(reader, Afflict, {"mage": mage.uid, "effect": key}).fields
    choices = choices_of(reader, Afflict, "effect", {"mage": mage.uid}) or []
    title = next((choice.label for choice in choices if choice.value == key), key)
    about = ["Leave empty whatever you were not told."]
    return Form(title, "afflict", [Button("Add it")], [("effect", key)], about, fields=fields)


def afflict(reader: GuardedReader, typed: Typed) -> Action:
    return _as_told(reader, Afflict, {"mage": reader.seat, "effect": typed.one("effect")}, typed)


def invent_form(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    fields = ActionForm(reader, Invent, {"mage": mage.uid}).fields
    return Form("An effect of your own", "invent", [Button("Add it")], fields=fields)


def invent(reader: GuardedReader, typed: Typed) -> Action:
    return _as_told(reader, Invent, {"mage": reader.seat}, typed)


def lift_form(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    choices = own_wizard.effects_to_end(reader)
    offered = [offers.Offer(str(choice.value), choice.label, choice.detail) for choice in choices]
    if not offered:
        raise Refused(f"{mage.name} has no effect to end.")
    return Form("End an effect", "lift", [Button("End it")], picks=[Picks("effect", "Which one?", offered)])


def lift(reader: GuardedReader, typed: Typed) -> End:
    choices = own_wizard.effects_to_end(reader)
    picked = required(typed.one("effect"), "The effect")
    for choice in choices:
        if str(choice.value) == picked:
            return End(mage=reader.seat, effect=choice.value)
    raise Refused("That effect has ended.")


def undo_form(reader: GuardedReader, mage: MageView, typed: Typed) -> Form:
    last = own_wizard.last_step(reader)
    return Form("Undo this?", "undo", [Button("Undo it")], [("seen", str(last.seen))], [last.title])


def undo(viewer: Viewer, typed: Typed) -> Report:
    return own_wizard.undo(viewer, whole_number(typed.one("seen"), "The step"))
