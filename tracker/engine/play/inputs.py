"""The one way in for chance and choice. The rules ask here, and never roll or prompt by themselves."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from tracker.base.bounds import Bounds
from tracker.base.errors import Refused, quoted
from tracker.base.text import find_id
from tracker.dice.rolls import Dice, Roll
from tracker.dice.unknown import ONLY_FOR_A_WIZARD, UNTOLD, WHERE_IT_STANDS, UntoldRoll
from tracker.engine.expressions.scope import Throw

Roller = Literal["anyone", "player", "gm"]


class RollRequest(Struct, frozen=True):
    """A roll that the rules call for. Players must not be asked for a `secret` one: that would tell them something.

    Of one that is `unseen`, they do not even learn the result. One that `tells_only_if_typed` they may make
    themselves, but they do not learn its number if the app makes it.

    In a wizard's campaign it is made `by` the player or by their GM, and one on a table has the `picks` that the
    player may give in its place. Its `note` is for whoever types the dice, and is not recorded.
    """

    dice: Dice
    why: str
    needs_faces: bool = False
    secret: bool = False
    unseen: bool = False
    tells_only_if_typed: bool = False
    by: Roller = "anyone"
    picks: Callable[[], Sequence["Pick"]] | None = None
    mage: int = 0  # the uid of whom it is rolled for
    note: str = ""

    def untold(self, typed: str) -> UntoldRoll | None:
        """The roll, if what was typed says that the player was not told it."""
        text = typed.strip()
        is_a_word = self.picks is not None and text[:1].isalpha()
        if not (text.startswith(UNTOLD) or is_a_word):
            return None
        if self.by == "anyone":
            raise BadInput(ONLY_FOR_A_WIZARD)
        word = text.removeprefix(UNTOLD).strip()
        if word and self.picks is None:
            raise BadInput(f"{quoted(typed)} is not a roll of {self.dice}. Give a number, or a ? alone.")
        return UntoldRoll(word=word)


class Pick(Struct, frozen=True):
    """A row of a table or an effect that it gives. Its `call` is typed in place of the roll.

    A row has other `words` that find it, and `gives` the effects that have these calls.
    """

    call: str
    name: str
    text: str
    is_effect: bool = False
    words: str = ""
    gives: tuple[str, ...] = ()


class Group(Struct, frozen=True):
    """The people of whom one question is asked in turn, from here on. A face may ask it of all of them at once.

    The question then has the `lead_for_all` in place of its `lead`. `marks` has the words for each answer that
    someone can be marked with, the likeliest first, and everyone else gets the `unmarked` one.
    """

    names: tuple[str, ...]
    lead: str
    lead_for_all: str
    unmarked: str
    marks: Mapping[str, str]


class QuestionRequest(Struct, frozen=True, kw_only=True):
    """A question that the rules put, in the words that the user may read.

    `default` is what a prompt starts with, and `assumed` the answer when nobody is asked, as for odds or an
    `optional` question. `check` refuses an answer that will not do. `player` is the uid of the mage whose player may
    answer, and a `secret` question stands in a secret row. One that is `minor` is optional too, unless the user
    wants to be asked everything.
    """

    key: str
    text: str
    gm_text: str = ""  # if a secret makes the question read otherwise to the GM
    choices: tuple[str, ...] = ()
    default: str = ""
    assumed: str = ""
    words: Mapping[str, str] = {}
    by_dice: str = ""
    offers: tuple[str, ...] = ()
    people: bool = False
    many: bool = False
    allies: bool = False
    own_offers: tuple[str, ...] = ()  # the ruleset's words, such as "none", which name nobody
    optional: bool = False
    minor: bool = False
    may_be_untold: bool = False
    range: Bounds | None = None  # if it asks for a stat that the player was not told
    player: int = 0
    secret: bool = False
    check: Callable[[str], object] = str
    group: Group | None = None
    mage: int = 0  # the uid of the mage whose rules ask it


class InputSource(Protocol):
    def roll(self, request: RollRequest) -> Throw: ...
    def answer(self, request: QuestionRequest) -> str: ...


class InputNeeded(Exception):
    """The given input ran out. Add what is requested to it, and run the action again from the start."""

    def __init__(self, request: RollRequest | QuestionRequest) -> None:
        self.request = request


class BadInput(Refused):
    """A die or an answer will not do. This refuses the whole action, even where a failing rule would only be noted."""


class OwnRoll(str):
    """A roll that the app has made. It is known for that when it is given back, as an action is played again."""


class Given(Struct, frozen=True):
    """The dice and answers that a user has given so far. An empty string in `dice` leaves that roll to the app.

    In a wizard's campaign, a roll past the end of `dice` is unknown. Only if none was typed are the player's own
    dice rolled.

    With `ask_for_dice`, rolls past the end of `dice` are asked for; for the mages in `other_dice` it is the other way
    round. With `answer_once`, a question that comes up again is asked again; otherwise its last answer stands.
    With `ask_everything`, minor questions are asked too.
    With `rest_untold`, every further roll and answer that can be unknown is.
    """

    dice: tuple[str, ...] = ()
    answers: tuple[tuple[str, str], ...] = ()
    ask_for_dice: bool = False
    answer_once: bool = False
    ask_everything: bool = False
    rest_untold: bool = False
    other_dice: tuple[int, ...] = ()


class NoInput:
    """The source for what must not roll or ask, such as a preview."""

    def roll(self, request: RollRequest) -> Throw:
        raise InputNeeded(request)

    def answer(self, request: QuestionRequest) -> str:
        raise InputNeeded(request)


class ScriptedInput:
    """Plays back what was given, and rolls the rest. `rolls` and `answers` keep all that the rules received.

    `own_rolls` are the places of those rolls that the app made.
    """

    _one_call_for_d66 = True

    def __init__(self, given: Given, rng: Random, for_players: bool = False) -> None:
        self._given = given
        self._rng = rng
        self._for_players = for_players
        self.rolls: list[tuple[str, str]] = []
        self.answers: list[tuple[str, str]] = []
        self.own_rolls: list[int] = []
        self._calls: list[str] = []
        self._units_called = ""  # the second die of a d66 that was called as one number

    @property
    def dice_so_far(self) -> tuple[str, ...]:
        """The rolls so far, place for place as `Given.dice` has them: a d66 that was called as 35 takes one place."""
        return tuple(self._calls)

    @property
    def has_typed_numbers(self) -> bool:
        return any(call and not isinstance(call, OwnRoll) and call[0] != UNTOLD for call in self._given.dice)

    @property
    def _is_left_to_the_app(self) -> bool:
        if self._given.rest_untold:
            return False
        return all(not call or isinstance(call, OwnRoll) for call in self._given.dice)

    def roll(self, request: RollRequest) -> Roll | UntoldRoll:
        untold = self._untold(request)
        if untold:
            self.rolls.append((str(request.dice), UNTOLD + untold.word))
            return untold
        return self.known_roll(request)

    def known_roll(self, request: RollRequest) -> Roll:
        """The next roll, where none can be unknown."""
        if self._units_called:
            roll = request.dice.typed(self._units_called)
            self._units_called = ""
        else:
            roll = self._next_roll(request)
            call = _as_recorded(roll, request) + self._units_called
            if roll.by_app:
                call = OwnRoll(call)
            self._calls.append(call)
        return self.kept(roll, request)

    def _untold(self, request: RollRequest) -> UntoldRoll | None:
        """The next roll, if the player was not told it. For a d66, one ? stands for both dice."""
        if self._units_called:
            untold = request.untold(self._units_called)
            if untold:
                self._units_called = ""
            return untold
        position, given = len(self._calls), self._given
        if position < len(given.dice):
            untold = request.untold(given.dice[position])
        elif request.by == "anyone" or given.ask_for_dice or (request.by == "player" and self._is_left_to_the_app):
            return None
        else:
            untold = UntoldRoll()
        if untold:
            self._calls.append(UNTOLD + untold.word)
            if request.dice.is_tens and self._one_call_for_d66:
                self._units_called = UNTOLD
        return untold

    def thrown(self, request: RollRequest) -> Roll:
        return replace(request.dice.throw(self._rng), by_app=True)

    def kept(self, roll: Roll, request: RollRequest) -> Roll:
        if roll.by_app:
            self.own_rolls.append(len(self.rolls))
        self.rolls.append((str(request.dice), _as_recorded(roll, request)))
        return roll

    def answer(self, request: QuestionRequest) -> str:
        texts = answers_to(request, self._given.answers)
        times_asked = sum(1 for key, _ in self.answers if key == request.key)
        if times_asked < len(texts):
            text = texts[times_asked]
        elif texts and not self._given.answer_once:
            text = texts[-1]
        elif request.may_be_untold and self._given.rest_untold:
            text = UNTOLD
        elif request.optional or (request.minor and not self._given.ask_everything):
            text = request.assumed
        else:
            raise InputNeeded(request)
        self.answers.append((request.key, text))
        return text

    def check_all_used(self, is_wizard: bool = False) -> None:
        used, given = len(self._calls), self._given.dice
        if given[used:] == (UNTOLD,) and is_wizard:
            return  # it stands for all further dice, of which there may be none
        if given[used:] == (UNTOLD,):
            raise BadInput(ONLY_FOR_A_WIZARD)
        if used < len(given):
            raise BadInput(f"Only {used} of the {len(given)} rolls were needed. Take out {','.join(given[used:])}.")

    def _next_roll(self, request: RollRequest) -> Roll:
        position, given = len(self._calls), self._given
        is_asked_for = given.ask_for_dice != (request.mage in given.other_dice)
        if position >= len(given.dice) and is_asked_for and not (request.secret and self._for_players):
            raise InputNeeded(request)
        if position >= len(given.dice) or not given.dice[position]:
            return self.thrown(request)
        text = given.dice[position]
        if text.strip() == UNTOLD:
            raise BadInput(f"Roll {position + 1} cannot be unknown. {WHERE_IT_STANDS}")
        both = request.dice.tens_and_units(text)
        if both:
            text, self._units_called = both
        try:
            roll = request.dice.typed(text, request.needs_faces)
        except Refused as refusal:
            raise BadInput(f"Roll {position + 1}, {request.why}: {refusal}") from refusal
        return replace(roll, by_app=isinstance(text, OwnRoll))


def answers_to(request: QuestionRequest, answers: Sequence[tuple[str, str]]) -> list[str]:
    return [text for word, text in answers if find_id(word, [request.key])]


def _as_recorded(roll: Roll, request: RollRequest) -> str:
    if request.needs_faces:
        return roll.called()
    return str(roll.total)


class RecordedInput(ScriptedInput):
    """Plays back what an earlier step received. It rolls nothing, and refuses any other dice or a new question."""

    _one_call_for_d66 = False

    def __init__(
        self,
        rolls: Sequence[tuple[str, str]],
        answers: Sequence[tuple[str, str]],
        rng: Random,
        own_rolls: Sequence[int] = (),
    ) -> None:
        calls = [OwnRoll(called) if place in own_rolls else called for place, (_, called) in enumerate(rolls)]
        super().__init__(Given(tuple(calls), tuple(answers), answer_once=True), rng)
        self._dice = [dice for dice, _ in rolls]

    def roll(self, request: RollRequest) -> Roll | UntoldRoll:
        position = len(self.rolls)
        if self._dice[position : position + 1] != [str(request.dice)]:
            raise BadInput(f"It would need other dice: {request.dice}, {request.why}.")
        return super().roll(request)

    def answer(self, request: QuestionRequest) -> str:
        try:
            return super().answer(request)
        except InputNeeded:
            raise BadInput(f"It would need an answer that nobody gave: {request.text}") from None

    def check_all_used(self, is_wizard: bool = False) -> None:
        if len(self.rolls) < len(self._dice):
            raise BadInput("It would need fewer dice.")
