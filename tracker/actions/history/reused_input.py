"""The dice and answers of a step, for playing it again with another target or amount."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from tracker.actions.history.kept_input import KeptInput
from tracker.dice.rolls import Roll
from tracker.dice.unknown import UntoldRoll
from tracker.engine.journal.events import AnyEvent
from tracker.engine.play.inputs import Given, QuestionRequest, RecordedInput, RollRequest, ScriptedInput
from tracker.engine.secrecy import renamed
from tracker.store.records import Played


class Purpose(NamedTuple):
    """What a roll or an answer was for: whose it was, its dice or its question's key, and the words that asked."""

    mage: int
    kind: str
    words: str

    @classmethod
    def of_roll(cls, request: RollRequest) -> "Purpose":
        """A die stands though the number that it must beat has changed."""
        return cls(request.mage, str(request.dice), re.sub(r"\d+", "", request.why))

    @classmethod
    def of_question(cls, request: QuestionRequest) -> "Purpose":
        return cls(request.mage, request.key, request.text)


class NotingInput(KeptInput):
    """Plays a step back as it was, and notes the places of its rolls and answers by their purpose."""

    def __init__(self, played: Played, events: Sequence[AnyEvent]) -> None:
        super().__init__(played, events)
        self.roll_places: dict[Purpose, list[int]] = defaultdict(list)
        self.answer_places: dict[Purpose, list[int]] = defaultdict(list)

    def roll(self, request: RollRequest) -> Roll | UntoldRoll:
        self.roll_places[Purpose.of_roll(request)].append(len(self.rolls))
        return super().roll(request)

    def answer(self, request: QuestionRequest) -> str:
        self.answer_places[Purpose.of_question(request)].append(len(self.answers))
        return super().answer(request)


class ReusedInput(ScriptedInput):
    """Gives each `noted` roll and answer to what has the same purpose, and takes any other from the `fresh` source.

    A new target inherits those of the one whom it replaces: `uids` and `names` give the old one's, by the new one's.
    """

    def __init__(
        self, noted: NotingInput, fresh: ScriptedInput, uids: Mapping[int, int], names: Mapping[str, str]
    ) -> None:
        super().__init__(Given(), Random())
        self._noted, self._fresh, self._uids, self._names = noted, fresh, uids, names

    @property
    def dice_so_far(self) -> tuple[str, ...]:
        return self._fresh.dice_so_far

    def roll(self, request: RollRequest) -> Roll | UntoldRoll:
        source = self._fresh
        place = self._take(self._noted.roll_places, Purpose.of_roll(request))
        if place is None and not self.rolls:
            place = self._take_the_shared_roll(Purpose.of_roll(request))
        if place is not None:
            own_rolls = [0] if place in self._noted.own_rolls else []
            source = RecordedInput([self._noted.rolls[place]], (), Random(), own_rolls)
        roll = source.roll(request)
        if len(source.rolls) - 1 in source.own_rolls:
            self.own_rolls.append(len(self.rolls))
        self.rolls.append(source.rolls[-1])
        return roll

    def answer(self, request: QuestionRequest) -> str:
        place = self._take(self._noted.answer_places, Purpose.of_question(request))
        if place is None:
            text = self._fresh.answer(request)
        else:
            _, text = self._noted.answers[place]
        self.answers.append((request.key, text))
        return text

    def _take(self, places: dict[Purpose, list[int]], purpose: Purpose) -> int | None:
        words = renamed(purpose.words, self._names)
        replaced = self._uids.get(purpose.mage, purpose.mage)
        for alike in (purpose, purpose._replace(words=words), purpose._replace(mage=replaced, words=words)):
            if places.get(alike):
                return places[alike].pop(0)
        return None

    def _take_the_shared_roll(self, purpose: Purpose) -> int | None:
        """Dice for several people are rolled first, in the name of any one of them."""
        for noted, places in self._noted.roll_places.items():
            if places[:1] == [0] and (noted.kind, noted.words) == (purpose.kind, purpose.words):
                return places.pop(0)
        return None
