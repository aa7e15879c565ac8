"""The targets and the amount of a recorded cast, damage or healing, and the same action with others."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.changes.casts import Cast
from tracker.actions.changes.damage import Damage
from tracker.actions.changes.doing import Do
from tracker.actions.changes.together import Together, as_one_step
from tracker.actions.registry import recorded_action
from tracker.base.errors import Refused, quoted
from tracker.base.text import find_id, fold, whole_number
from tracker.engine.expressions.functions import split_names
from tracker.engine.stats import fields
from tracker.rules.vocabulary import AMOUNT, HEAL, HURT
from tracker.store.records import Played
from tracker.views.reader import CampaignReader

Aimed = Cast | Damage | Do | Together


class Aim(NamedTuple):
    """One target. A stranger has no `uid`."""

    name: str
    uid: int = 0

    def is_same(self, other: "Aim") -> bool:
        return self.uid == other.uid and bool(self.uid or fold(self.name) == fold(other.name))


def aimed_action(played: Played) -> Aimed | None:
    """None for a step that is no cast, damage or healing."""
    if played.action not in (Cast.command, Damage.command, Do.command, Together.command):
        return None
    action = recorded_action(played.action, played.parameters)
    if isinstance(action, Cast | Damage):
        return action
    assert isinstance(action, Do | Together)
    deeds = _deeds(action)
    if deeds and all(find_id(deed.action, (HURT, HEAL)) for deed in deeds):
        return action
    return None


def _deeds(action: Do | Together) -> Sequence[Do]:
    return [action] if isinstance(action, Do) else action.deeds


def targets_of(reader: CampaignReader, action: Aimed, played: Played) -> list[Aim]:
    """By the names that they have in the reader's campaign."""
    called = {uid: name for name, uid in played.people.items()} | {m.uid: m.name for m in reader.mages()}
    if isinstance(action, Damage):
        return [Aim(called.get(int(uid), "someone"), int(uid)) for uid in action.everyone]
    if not isinstance(action, Cast):
        return [Aim(called.get(int(deed.mage), "someone"), int(deed.mage)) for deed in _deeds(action)]
    typed = action.fields.get(_target_word(reader, action), "").strip()
    uids = {fold(name): uid for name, uid in played.people.items()}
    names = [typed] if fold(typed) in uids else split_names(typed)
    return [Aim(called.get(uids.get(fold(name), 0), name), uids.get(fold(name), 0)) for name in names]


def _target_word(reader: CampaignReader, cast: Cast) -> str:
    """The key of the cast's targets, as it was typed."""
    caster = reader.state.mages.get(int(cast.mage))
    key = fields.target_key(reader.rules(caster.ruleset)) if caster else "target"
    return next((word for word in cast.fields if find_id(word, [key])), key)


def replacements(old: list[Aim], new: list[Aim]) -> dict[Aim, Aim]:
    """Each newcomer, with the old target whose place it takes."""
    gone = [aim for aim in old if not any(map(aim.is_same, new))]
    come = [aim for aim in new if not any(map(aim.is_same, old))]
    return dict(zip(come, gone, strict=False))


def with_targets(reader: CampaignReader, action: Aimed, old: list[Aim], new: list[Aim]) -> Action:
    """A newcomer takes what the one whom it replaces took."""
    if isinstance(action, Cast):
        names = ", ".join(aim.name for aim in new)
        return replace(action, fields=action.fields | {_target_word(reader, action): names})
    replaced = replacements(old, new)
    takes_after = {aim.uid: replaced.get(aim, aim).uid for aim in new}
    if isinstance(action, Damage):
        half = tuple(uid for uid, model in takes_after.items() if model in action.half)
        return replace(action, mages=tuple(takes_after), half=half)
    deeds = {deed.mage: deed for deed in _deeds(action)}
    first = _deeds(action)[0]
    return as_one_step([_done_to(reader, deeds.get(model, first), uid) for uid, model in takes_after.items()])


def _done_to(reader: CampaignReader, deed: Do, uid: int) -> Do:
    """Without a field, such as a critical hit, that this mage's ruleset lacks."""
    key = find_id(deed.action, (HURT, HEAL)) or ""
    rule = reader.rules(reader.mage(uid).ruleset).actions.get(key)
    known = list(rule.fields) if rule else [AMOUNT]
    return replace(deed, mage=uid, fields={word: text for word, text in deed.fields.items() if find_id(word, known)})


def with_amount(action: Action, typed: str) -> Action:
    if isinstance(action, Cast):
        amounts = tuple(whole_number(part.strip(), "A spell's amount") for part in typed.split(","))
        if min(amounts) < 0:
            raise Refused(f"A spell's amount is 0 or more, and not {quoted(typed)}.")
        return replace(action, amounts=amounts)
    if isinstance(action, Damage):
        return replace(action, amount=typed)
    assert isinstance(action, Do | Together)
    deeds = []
    for deed in _deeds(action):
        others = {word: text for word, text in deed.fields.items() if not find_id(word, [AMOUNT])}
        deeds.append(replace(deed, fields=others | {AMOUNT: typed}))
    return as_one_step(deeds)
