"""How a recorded cast or damage went for each target: who saved, who was hit and who took half."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.actions.changes.damage import Damage
from tracker.actions.history.aims import Aim
from tracker.actions.history.reused_input import NotingInput
from tracker.base.errors import Refused, quoted
from tracker.base.text import counted, fold, match_id
from tracker.engine.journal.events import Answered, AnyEvent
from tracker.engine.play import spell_questions
from tracker.store.records import Played

# Each word, with the answer that it stands for.
_SAVES = {"saved": "saved", "failed": "no", "half": "half", "full": "no"}
_ATTACKS = {"hit": "yes", "missed": "no", "critical": "critical"}
_ATTACKS_TOLD = {"hit": "was hit", "missed": "was missed", "critical": "took a critical hit"}
_SAVES_TOLD = {"saved": "saved", "failed": "did not save", "half": "saved for half", "full": "did not save"}
_WHO_SAVED, _WHO_WAS_HIT, _WHO_TOOK_HALF = "Change who saved", "Change a hit or a miss", "Change who took half"


class Verdict(NamedTuple):
    """Another way that a step could have gone for one target. A face lists it under its `heading`."""

    heading: str
    label: str
    who: str
    went: str


def _words(typed: str) -> list[str]:
    known = [*_SAVES, *_ATTACKS]
    return [match_id(word.strip(), known, "A step has no outcome") for word in fold(typed).split(",")]


def in_words(typed: str) -> str:
    """Such as "was hit, then was missed"."""
    return ", then ".join((_SAVES_TOLD | _ATTACKS_TOLD)[word] for word in _words(typed))


def with_half(damage: Damage, aims: Sequence[Aim], typed: str) -> Damage:
    words = _words(typed)
    if len(words) > 1 or words[0] not in _SAVES:
        raise Refused(f"A target of that damage took half or full, and not {quoted(typed)}.")
    uids = [aim.uid for aim in aims]
    half = [ref for ref in damage.half if ref not in uids]
    if _SAVES[words[0]] != "no":
        half += uids
    if set(half) == set(damage.half):
        return damage
    return replace(damage, mages=tuple(damage.everyone), half=tuple(half))


def answer_anew(noted: Sequence[NotingInput], name: str, typed: str) -> bool:
    """Replaces this target's answers in a cast and its Bennies. Returns whether any is different."""
    words = _words(typed)
    answers, thing, is_about = _SAVES, "save", spell_questions.asks_for_a_save
    if words[0] in _ATTACKS:
        answers, thing, is_about = _ATTACKS, "attack", spell_questions.asks_for_a_hit
    if not all(word in answers for word in words):
        raise Refused("Put the saves and the hits right one after the other.")
    for inputs in reversed(noted):
        asked = inputs.answer_places.items()
        places = sorted(place for purpose, found in asked if is_about(purpose.words, name) for place in found)
        if not places:
            continue
        if len(places) != len(words):
            advice = "Give one word." if len(places) == 1 else "Give a word for each, in order, with commas between."
            raise Refused(f"That cast had {counted(len(places), thing)} for {name}. {advice}")
        before = list(inputs.answers)
        for place, word in zip(places, words, strict=True):
            inputs.answers[place] = before[place][0], answers[word]
        return inputs.answers != before
    raise Refused(f"That cast had no {thing} for {name}.")


def of_damage(damage: Damage, targets: Sequence[Aim]) -> Iterator[Verdict]:
    for aim in targets:
        if aim.uid in damage.half:
            yield Verdict(_WHO_TOOK_HALF, f"{aim.name} took half: change to all of it", aim.name, "full")
        else:
            yield Verdict(_WHO_TOOK_HALF, f"{aim.name} took all of it: change to half", aim.name, "half")


def of_cast(played: Played, events: Sequence[AnyEvent], targets: Sequence[Aim]) -> Iterator[Verdict]:
    called_then = {uid: name for name, uid in played.people.items()}
    asked = [event for event in events if isinstance(event, Answered)]
    attack_words = {answer: word for word, answer in _ATTACKS.items()}
    for aim in dict.fromkeys(targets):
        name = called_then.get(aim.uid, aim.name)
        saves = [each.answer for each in asked if spell_questions.asks_for_a_save(each.text, name)]
        went = [{"no": "failed", "half": "half"}.get(answer, "saved") for answer in saves]
        for place, word in enumerate(went):
            if word == "failed":
                yield _instead(_WHO_SAVED, aim, "did not save", went, place, "saved")
            else:
                yield _instead(_WHO_SAVED, aim, "saved", went, place, "failed")
        hits = [each.answer for each in asked if spell_questions.asks_for_a_hit(each.text, name)]
        went = [attack_words.get(answer, "hit") for answer in hits]
        for place, word in enumerate(went):
            for other in _ATTACKS_TOLD:
                if other != word:
                    yield _instead(_WHO_WAS_HIT, aim, _ATTACKS_TOLD[word], went, place, other)


def _instead(heading: str, aim: Aim, as_recorded: str, went: list[str], place: int, word: str) -> Verdict:
    label = f"{aim.name} {as_recorded}"
    if len(went) > 1:
        label += f" ({place + 1} of {len(went)})"
    label += f": change to {word}"
    return Verdict(heading, label, aim.name, ",".join([*went[:place], word, *went[place + 1 :]]))
