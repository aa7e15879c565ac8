"""A step's questions and real dice, asked in turn.

The server remembers nothing between them. A step that waits is in the save, and any other is sent again from its
start, with the replies so far.
"""

from hashlib import blake2s

from msgspec.structs import replace

from tracker.actions.changes.resuming import Resume
from tracker.actions.guides import offers, people
from tracker.actions.prompts import Given, Needs, NeedsAnswer, NeedsRoll, OwnRoll
from tracker.base.text import capitalised, required
from tracker.pages import phone
from tracker.views import overview
from tracker.views.guarded_reader import GuardedReader
from tracker.views.records import FieldView, WaitingView
from tracker.views.so_far import row_heading
from tracker.web.play import wizard
from tracker.web.play.records import Button, Form, Pairs, Picks, Typed

_NO_STAGE = -1  # at which nothing ever waits
_DICE = ("die", "own-die")  # the second is one that the app rolled
OWN_DICE = FieldView(".rolled", "What your own dice show", help="Leave it empty, and the app rolls.")
_ONCE = ("key", "asked", "reply", "rest")  # the values that belong to one sending alone


def own_waiting(reader: GuardedReader) -> WaitingView | None:
    return next((each for each in overview.overview(reader).waiting if each.mage == reader.seat), None)


def _mark(waiting: WaitingView) -> str:
    """Names what is asked. The stage would do, but it is counted through secrets."""
    seen = repr((waiting.subject, waiting.needs, waiting.text, waiting.dice))
    return blake2s(seen.encode(), digest_size=8).hexdigest()


def resume(reader: GuardedReader, typed: Typed) -> Resume:
    """A reply goes only to the question that the player saw."""
    waiting = own_waiting(reader)
    if waiting and typed.one("mark") in ("", _mark(waiting)):
        return Resume.of(waiting)
    return Resume(mage=reader.seat, stage=_NO_STAGE)


def _replies(typed: Typed) -> Pairs:
    """What was just given, in the form in which earlier replies are kept."""
    asked = typed.one("asked")
    if asked == "die" and not typed.one("rest"):
        return [("die", typed.one("reply").strip())]
    if asked.startswith("names:"):
        names = [name for name in typed.all("reply") if name.strip()]
        return [("answer:" + asked.removeprefix("names:"), ", ".join(names))]
    if asked.startswith("name:"):
        return [("answer:" + asked.removeprefix("name:"), required(typed.one("reply"), "A name"))]
    if asked.startswith("answer:"):
        return [(asked, typed.one("reply"))]
    if asked.startswith("each:"):
        return [("answer:" + asked.removeprefix("each:"), text) for text in typed.under("reply:").values()]
    return []


def given(reader: GuardedReader, typed: Typed) -> Given:
    so_far = Typed([*typed.pairs, *_replies(typed)])
    answers = [(name.removeprefix("answer:"), text) for name, text in so_far.pairs if name.startswith("answer:")]
    dice = [OwnRoll(text) if name == "own-die" else text for name, text in so_far.pairs if name in _DICE]
    if OWN_DICE.key in typed.fields:
        dice = typed.fields[OWN_DICE.key].split(",")
    asks = reader.typed_dice and not typed.one("rest")
    return Given(tuple(dice), tuple(answers), ask_for_dice=asks, answer_once=True, ask_everything=True)


def going_on(waiting: WaitingView) -> Form:
    """The form for the next reply to a step that waits."""
    return Form(waiting.subject, "resume", kept=[("mark", _mark(waiting))])


def starting_over(title: str, step: str, typed: Typed, need: Needs) -> Form:
    """The form for the next reply to a step of which nothing is saved yet. Only a wizard's can have dice by then."""
    so_far = [*typed.pairs, *_replies(typed)]
    kept = [(name, value) for name, value in so_far if name.partition(":")[0] not in (*_ONCE, *_DICE)]
    kept += [("own-die" if isinstance(die, OwnRoll) else "die", die) for die in need.dice]
    return Form(title, step, kept=kept)


def question(reader: GuardedReader, form: Form, need: Needs, complaint: str = "") -> str:
    text, hint = need.text, ""
    if isinstance(need, NeedsRoll):
        hint = f"Type {need.hint}."
        buttons = [Button("Go on"), Button("Roll all the rest for me", "rest", "yes")]
        form = form._replace(kept=[*form.kept, ("asked", "die")], buttons=buttons)
        if reader.is_wizard:
            form = wizard.asking_for(form, need)
        else:
            hint += " Left empty, this roll is the app's."
    elif isinstance(need, NeedsAnswer):
        form = _for_an_answer(reader, form, need)
        if need.group:
            text = text.replace(need.group.lead, need.group.lead_for_all, 1)
    own = reader.mage_name(reader.seat)
    return phone.macro("forms", "question", form, row_heading(need.lines), need.lines, own, text, hint, complaint)


def _for_an_answer(reader: GuardedReader, form: Form, need: NeedsAnswer) -> Form:
    roster = people.by_name(reader) if need.people else {}
    offered = [offer for offer in offers.answers(need, False, roster) if not offer.sums_up]
    offered = [replace(offer, value=need.by_dice) if offer.value == offers.BY_DICE else offer for offer in offered]
    kind, buttons, picks = "answer", [Button("Go on")], []
    if need.group:
        kind, group = "each", need.group
        marks = [
            offers.Offer(word, capitalised(word), group.marks.get(word, "")) for word in (group.unmarked, *group.marks)
        ]
        picks = [Picks(f"reply:{place}", name, marks, [group.unmarked]) for place, name in enumerate(group.names)]
    elif need.choices:
        buttons = [Button(capitalised(offer.label), "reply", offer.value) for offer in offered]
    elif need.many:
        kind = "names"
        listed = [offer for offer in offered if offer.value in need.offers]
        picks = [Picks("reply", "", listed, need.default.split(", "), many=True, other="Someone who is not listed")]
    elif need.people:
        kind = "name"
        picks = [Picks("reply", "", offered, other="Someone who is not listed")]
    else:
        other = "Or another answer" if offered else "Your answer"
        if need.default and need.default not in need.offers:
            offered.insert(0, offers.Offer(need.default, need.default))
        picks = [Picks("reply", "", offered, [need.default], other=other)]
    return form._replace(kept=[*form.kept, ("asked", f"{kind}:{need.key}")], buttons=buttons, picks=picks)
