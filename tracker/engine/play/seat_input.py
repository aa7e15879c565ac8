"""The dice and answers of a step that a player's seat began. Once a die has been seen, it is never rolled again."""

from random import Random

from msgspec.structs import replace

from tracker.base.errors import Refused, quoted
from tracker.base.text import find_id
from tracker.dice.rolls import Roll
from tracker.engine.play.inputs import (
    BadInput,
    Given,
    InputNeeded,
    QuestionRequest,
    RollRequest,
    ScriptedInput,
    answers_to,
)
from tracker.engine.state import Waiting


class DiceDoNotFit(BadInput):
    def __init__(self) -> None:
        super().__init__("The campaign has changed, so that the dice which were rolled no longer fit.")


class NeedsConsent(BadInput):
    """The player has `proposed` what only the GM can allow."""

    def __init__(self, text: str, proposed: list[str]) -> None:
        super().__init__(text)
        self.proposed = proposed


class SeatInput(ScriptedInput):
    """Plays back what the step received before it waited, and then goes on with what is given now.

    A player gives only their own answers, and no roll that is secret. `rolls_seen` are the rolls that they could have
    made and may know, and `complaint` says why something that they gave would not do.

    An `objection` stops the step before its next die, but after the bars and the player's own first questions.
    `allies` are the names that a player may give as an ally without the GM.
    """

    def __init__(self, earlier: Waiting, given: Given, rng: Random, mage: int, by_player: bool) -> None:
        self._has_spare_dice = bool(earlier.proposed) and not given.dice
        if self._has_spare_dice:
            given = replace(given, dice=tuple(earlier.spare_dice), ask_for_dice=earlier.asks_for_dice)
        super().__init__(given, rng, for_players=True)
        self._earlier = earlier
        self._mage = mage
        self._by_player = by_player
        self.rolls_seen: list[str] = []
        self.has_rolled = False
        self.reasons_seen: list[str] = []
        self.complaint = ""
        self.objection: NeedsConsent | None = None
        self.allies: tuple[str, ...] = ()
        self.allowed = [*earlier.allowed, *earlier.proposed]

    @property
    def unused_dice(self) -> list[str]:
        """Those that the player has typed for rolls that have not come up yet."""
        if self._dice_are_the_players:
            return list(self._given.dice[len(self._calls) :])
        return []

    @property
    def asks_for_dice(self) -> bool:
        return self._given.ask_for_dice

    @property
    def _dice_are_the_players(self) -> bool:
        return self._by_player or self._has_spare_dice

    @property
    def has_caught_up(self) -> bool:
        return len(self.rolls) >= len(self._earlier.rolls)

    @property
    def unused_answers(self) -> list[tuple[str, str]]:
        """The player's answers to questions that have not come up yet."""
        asked = [key for key, _ in self.answers]
        given = dict(self._earlier.spare_answers)
        if self._by_player:
            given.update(self._given.answers)
        return [(word, text) for word, text in given.items() if not find_id(word, asked)]

    def roll(self, request: RollRequest) -> Roll:
        roll = self._new_roll(request) if self.has_caught_up else self._earlier_roll(request)
        self.has_rolled = self.has_rolled or not request.unseen
        if not request.secret and not (request.tells_only_if_typed and roll.by_app):
            self.rolls_seen.append(self.rolls[-1][1])
            self.reasons_seen.append(request.why)
        return roll

    def _earlier_roll(self, request: RollRequest) -> Roll:
        dice, called = self._earlier.rolls[len(self.rolls)]
        if dice != str(request.dice):
            raise DiceDoNotFit
        by_app = len(self.rolls) in self._earlier.own_rolls
        return self.kept(replace(request.dice.typed(called, request.needs_faces), by_app=by_app), request)

    def _new_roll(self, request: RollRequest) -> Roll:
        if self.objection and not request.unseen:
            raise self.objection
        if request.secret and (self._dice_are_the_players or len(self._calls) >= len(self._given.dice)):
            return self.kept(self.thrown(request), request)
        try:
            return self.known_roll(request)
        except BadInput as bad:
            if self._has_spare_dice:
                raise InputNeeded(request) from None  # the player is not there to be told, and will be asked
            if not self.has_rolled:
                raise
            self.complaint = str(bad)
            raise InputNeeded(request) from None

    def answer(self, request: QuestionRequest) -> str:
        earlier = answers_to(request, self._earlier.answers)
        times_asked = len(answers_to(request, self.answers))
        if times_asked < len(earlier) and not _fault_in(earlier[times_asked], request):
            text = earlier[times_asked]
        else:
            text = self._new_answer(request, max(0, times_asked - len(earlier)))
        self.answers.append((request.key, text))
        return text

    def _new_answer(self, request: QuestionRequest, index: int) -> str:
        is_the_players = request.player == self._mage
        texts = []
        if is_the_players or not self._by_player:
            texts = answers_to(request, self._given.answers)
        is_the_gms_word = bool(texts) and not self._by_player
        if request.allies and self._by_player:
            request = replace(request, offers=self.allies)
        if is_the_players and not texts:
            texts = answers_to(request, self._earlier.spare_answers)
        if not texts or (index >= len(texts) and self._given.answer_once):
            if request.optional or request.minor:
                return request.assumed
            if self.objection and not is_the_players:
                raise self.objection
            raise InputNeeded(request)
        text = texts[min(index, len(texts) - 1)]
        if self.has_rolled and (fault := _fault_in(text, request)):
            self.complaint = fault
            raise InputNeeded(request)
        if request.allies and not is_the_gms_word:
            self._check_allies(request, text)
        return text

    def _check_allies(self, request: QuestionRequest, text: str) -> None:
        answer = request.check(text)
        names = answer if isinstance(answer, tuple) else (answer,)
        proposal = f"{request.key}={text}"
        if proposal not in self.allowed and not all(name in self.allies for name in names):
            told = ", ".join(map(str, names))
            raise NeedsConsent(f"{request.text} The answer is {quoted(told)}, and not one of the party.", [proposal])

    def check_all_used(self, is_wizard: bool = False) -> None:
        """Dice that are left over are ignored: to refuse them would be a free reroll."""
        if not self.has_caught_up:
            raise DiceDoNotFit


def _fault_in(text: str, request: QuestionRequest) -> str:
    try:
        request.check(text)
    except Refused as refusal:
        return str(refusal)
    return ""
