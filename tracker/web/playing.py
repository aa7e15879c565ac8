"""Playing on a seat's page: each form by its name, and the one way from a form that was sent to a step."""

from collections.abc import Callable

from tracker.actions.action import Action
from tracker.actions.campaigns.viewer import Viewer
from tracker.actions.perform import perform
from tracker.actions.previews.any_action import heading_of
from tracker.actions.prompts import Needs, Waits
from tracker.actions.seats import allowance
from tracker.base.errors import Refused
from tracker.pages import phone
from tracker.views import overview
from tracker.views.guarded_reader import GuardedReader
from tracker.views.records import MageView
from tracker.web.play import asking, casting, deeds, rules, wizard
from tracker.web.play.records import Form, Pairs, Typed

_FORMS: dict[str, Callable[[GuardedReader, MageView, Typed], Form | str]] = {
    "cast": casting.cast_form,
    "again": casting.again_form,
    "damage": deeds.damage_form,
    "heal": deeds.heal_form,
    "pool": deeds.pool_form,
    "do": deeds.do_form,
    "renew": deeds.renew_form,
    "end": deeds.end_form,
    "roll": deeds.roll_form,
    "take-back": deeds.take_back_form,
    "why": deeds.why,
    "more": deeds.more,
    "rules": rules.manual,
    "time": wizard.time_form,
    "effects": wizard.effects,
    "afflict": wizard.afflict_form,
    "invent": wizard.invent_form,
    "lift": wizard.lift_form,
    "undo": wizard.undo_form,
}
_UNDO = "undo"  # the one step that is no action
_AGAIN = "+"  # ends a key that no page can send
_WHILE_WAITING = ("damage", "pool", "why", "more", "rules")
_STEPS: dict[str, Callable[[GuardedReader, Typed], Action]] = {
    "cast": casting.cast,
    "again": casting.again,
    "resume": asking.resume,
    "blow": deeds.blow,
    "pool": deeds.pool,
    "do": deeds.do,
    "renew": deeds.renew,
    "end": deeds.end,
    "roll": deeds.roll,
    "take-back": deeds.take_back,
    "note": deeds.note,
    "time": wizard.time,
    "afflict": wizard.afflict,
    "invent": wizard.invent,
    "lift": wizard.lift,
}


def form(viewer: Viewer, name: str, pairs: Pairs) -> str:
    """The form of that name, as far as it has been filled in. It changes nothing."""
    if not viewer.seat or name not in _FORMS:
        raise Refused("This page has no such form.")
    try:
        reader = viewer.reader()
        if name not in _WHILE_WAITING:
            allowance.require_not_waiting(reader)  # so that it is said before the form is filled in
        made = _FORMS[name](reader, overview.one_mage(reader, reader.seat), Typed(pairs))
    except Refused as refusal:
        return phone.macro("forms", "refusal", str(refusal))
    if isinstance(made, Form):
        return phone.macro("forms", "form", made)
    return made


def step(viewer: Viewer, name: str, pairs: Pairs, key: str) -> str:
    """Makes the step, once for each `key`. The answer is its result, its next question, or a refusal."""
    if not viewer.seat or name not in (*_STEPS, _UNDO):
        raise Refused("This page has no such step.")
    try:
        if name == _UNDO:
            return phone.macro("forms", "result", wizard.undo(viewer, Typed(pairs)))
        return _played(viewer, name, Typed(pairs), key)
    except Refused as refusal:
        return phone.macro("forms", "refusal", str(refusal))


def _played(viewer: Viewer, name: str, typed: Typed, key: str) -> str:
    reader = viewer.reader()
    action = _STEPS[name](reader, typed)
    try:
        report = perform(viewer, action, asking.given(reader, typed), key=key)
    except Needs as need:
        title = typed.one("spell") or heading_of(reader, action)
        return asking.question(reader, asking.starting_over(title, name, typed, need), need)
    except Waits as waits:
        return _waiting(viewer, waits, key)
    return phone.macro("forms", "result", report)


def _waiting(viewer: Viewer, waits: Waits, key: str) -> str:
    if waits.to_answer:
        return asking.question(viewer.reader(), asking.going_on(waits.view), waits.to_answer, waits.complaint)
    if waits.view.for_player and not key.endswith(_AGAIN):
        return _played(viewer, "resume", Typed(()), key + _AGAIN)  # a request that is repeated is not told its question
    return phone.macro("forms", "waits", waits.view)
