"""The dice and answers of a later step, each kept for what it was given for."""

import re
from collections.abc import Sequence
from random import Random

from tracker.dice.rolls import Roll
from tracker.dice.unknown import UntoldRoll
from tracker.engine.journal.events import Answered, AnyEvent, Rolled
from tracker.engine.play.inputs import BadInput, Given, QuestionRequest, RecordedInput, RollRequest, ScriptedInput
from tracker.store.records import Played


class UnmadeRoll(BadInput):
    """A step that is played again calls for a roll that it did not make."""

    def __init__(self, request: RollRequest) -> None:
        super().__init__(f"{request.why} ({request.dice})")
        self.request = request


class UngivenAnswer(BadInput):
    """A step that is played again asks a question that it did not ask."""

    def __init__(self, request: QuestionRequest) -> None:
        super().__init__(f"It would need an answer that nobody gave: {request.text}")
        self.request = request


class KeptInput(ScriptedInput):
    """Rolls nothing and asks nothing. The step's `events` say whose each roll and answer was, and what it was for.

    The words for a roll may have changed since, as with a name. It then goes by its place, if none is dropped.
    """

    def __init__(self, played: Played, events: Sequence[AnyEvent]) -> None:
        super().__init__(Given(), Random())
        self._played = played
        self._rolled = _told_rolls(played, events)
        self._answered = _told_answers(played, events)
        self._rolls_left = list(range(len(played.rolls)))
        self._answers_left = list(range(len(played.answers)))
        self._first_by_place: RollRequest | None = None
        self._borrowers: dict[str, QuestionRequest] = {}  # by key: the first to take another question's answer

    @property
    def dropped(self) -> list[Rolled | Answered]:
        """What the step no longer needed."""
        rolls = [self._rolled[place] for place in self._rolls_left if place in self._rolled]
        return [*rolls, *(self._answered[place] for place in self._answers_left if place in self._answered)]

    def roll(self, request: RollRequest) -> Roll | UntoldRoll:
        place = self._place_of(request)
        self._rolls_left.remove(place)
        own_rolls = [0] if place in self._played.own_rolls else []
        source = RecordedInput([self._played.rolls[place]], (), self._rng, own_rolls)
        roll = source.roll(request)
        if source.own_rolls:
            self.own_rolls.append(len(self.rolls))
        self.rolls += source.rolls
        return roll

    def answer(self, request: QuestionRequest) -> str:
        places = [place for place in self._answers_left if self._played.answers[place][0] == request.key]
        alike = [place for place in places if self._was_asked(place, request)]
        answers = []
        if places:
            place = (alike or places)[0]
            self._answers_left.remove(place)
            answers.append(self._played.answers[place])
            if not alike and place in self._answered:
                self._borrowers.setdefault(request.key, request)
        try:
            text = RecordedInput((), answers, self._rng).answer(request)
        except BadInput:
            if any(self._was_asked(place, request) for place in self._answered):
                request = self._borrowers.get(request.key, request)
            raise UngivenAnswer(request) from None
        self.answers.append((request.key, text))
        return text

    def check_all_used(self, is_wizard: bool = False) -> None:
        if self._rolls_left and self._first_by_place:
            raise UnmadeRoll(self._first_by_place)

    def _place_of(self, request: RollRequest) -> int:
        dice = str(request.dice)
        places = [place for place in self._rolls_left if self._played.rolls[place][0] == dice]
        for place in places:
            told = self._rolled.get(place)
            if told and told.mage == request.mage and _without_figures(told.why) == _without_figures(request.why):
                return place
        if len(self.rolls) not in places:
            raise UnmadeRoll(self._first_by_place or request)
        self._first_by_place = self._first_by_place or request
        return len(self.rolls)

    def _was_asked(self, place: int, request: QuestionRequest) -> bool:
        told = self._answered.get(place)
        return told is not None and (told.mage, told.text) == (request.mage, request.gm_text)


def _without_figures(why: str) -> str:
    """A die stands though the number that it must beat has changed."""
    return re.sub(r"[-+]?\d+", "", why)


def tells_every_roll(played: Played, events: Sequence[AnyEvent]) -> bool:
    return [event.dice for event in events if isinstance(event, Rolled)] == [dice for dice, _ in played.rolls]


def _told_rolls(played: Played, events: Sequence[AnyEvent]) -> dict[int, Rolled]:
    """By their places in the record. There are none if the step told other dice than it took, as a Benny may."""
    if not tells_every_roll(played, events):
        return {}
    return dict(enumerate(event for event in events if isinstance(event, Rolled)))


def _told_answers(played: Played, events: Sequence[AnyEvent]) -> dict[int, Answered]:
    """By their places in the record, for each question whose every answer was told."""
    found: dict[int, Answered] = {}
    for key in {key for key, _ in played.answers}:
        places = [place for place, (asked, _) in enumerate(played.answers) if asked == key]
        told = [event for event in events if isinstance(event, Answered) and event.key == key]
        if len(told) == len(places):
            found.update(zip(places, told, strict=True))
    return found
