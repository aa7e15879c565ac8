"""How an action says that it cannot go on without a roll or an answer."""

from collections.abc import Callable

from tracker.engine.play.inputs import Given as Given
from tracker.engine.play.inputs import Group as Group
from tracker.engine.play.inputs import OwnRoll as OwnRoll
from tracker.engine.play.inputs import Pick as Pick
from tracker.engine.play.inputs import QuestionRequest, RollRequest
from tracker.views.records import WaitingView, joined
from tracker.views.records.lines import Line


class Needs(Exception):
    """The action changed nothing, and goes on once it is given more.

    `dice` are the true rolls so far, and `lines` what has happened so far. `check` refuses a reply that will not do.
    """

    def __init__(
        self, text: str, check: Callable[[str], object], dice: tuple[str, ...], lines: tuple[Line, ...]
    ) -> None:
        self.text = text
        self.check = check
        self.dice = dice
        self.lines = lines


class NeedsRoll(Needs):
    """One that `may_be_untold` takes a ?. At a table, the call of any of its `picks` will do as well."""

    def __init__(self, request: RollRequest, dice: tuple[str, ...], lines: tuple[Line, ...], whose: str = "") -> None:
        def check(typed: str) -> object:
            if request.untold(typed):
                return typed
            return request.dice.tens_and_units(typed) or request.dice.typed(typed, request.needs_faces)

        super().__init__(joined(", ", f"{request.dice}: {request.why}", request.note), check, dice, lines)
        self.whose = whose
        self.hint = request.dice.hint(request.needs_faces)
        self.may_be_untold = request.by == "gm"
        self.picks = tuple(request.picks()) if request.picks else ()


class NeedsAnswer(Needs):
    """`proposals` are answers beside the `offers`, which a player may give but the GM must then allow."""

    def __init__(self, request: QuestionRequest, dice: tuple[str, ...], lines: tuple[Line, ...]) -> None:
        super().__init__(request.text, request.check, dice, lines)
        self.key = request.key
        self.default = request.default
        self.choices = request.choices
        self.offers = request.offers
        self.proposals = tuple(word for word in request.own_offers if word not in request.offers)
        self.many = request.many
        self.people = request.people
        self.words = request.words
        self.by_dice = request.by_dice
        self.may_be_untold = request.may_be_untold
        self.player = request.player
        self.secret = request.secret
        self.gm_text = request.gm_text
        self.group = request.group

    def forget_secrets(self) -> None:
        """Drops what only the record of a waiting cast needs, before a face gets the question."""
        self.secret = False
        self.gm_text = ""


class Waits(Exception):
    """A seat's step is saved with its dice, and waits. `complaint` says why something that was given would not do.

    `need` is what it waits for, if this viewer may know that. `to_answer` is the same, if they may also give it.
    """

    def __init__(self, view: WaitingView, need: Needs | None, complaint: str, at_a_seat: bool) -> None:
        self.view = view
        self.need = need
        self.to_answer = need if view.for_player or not at_a_seat else None
        self.complaint = complaint
