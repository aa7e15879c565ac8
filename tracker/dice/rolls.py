"""One throw of like dice: made by the app, or called out at the table."""

import operator
import re
from collections.abc import Callable
from random import Random

from msgspec import Struct

from tracker.base import limits
from tracker.base.errors import Refused, quoted

Faces = tuple[int, ...]

FATE_SIDES = 3
_FATE_SYMBOLS = {"-": "-1", "0": "0", "+": "1"}
_FACE_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Roll(Struct, frozen=True):
    """The result of throwing dice.

    `faces` holds each kept die's result, aces included, and is empty if only the total was called. One that is `by_app`
    was thrown by the program, and not at the table.
    """

    total: int
    faces: Faces = ()
    dropped: Faces = ()
    by_app: bool = False

    def read(self, fact: Callable[[Faces], int]) -> int:
        return fact(self.faces)

    def called(self) -> str:
        """The roll in the form that `Dice.typed` reads."""
        return "+".join(map(str, self.faces or (self.total,))).replace("+-", "-")


class FaceTest(Struct, frozen=True):
    """Which faces are rolled again, or count as successes: the `<3` of `2d6r<3`."""

    sign: str
    number: int

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"

    def passes(self, face: int) -> bool:
        return _FACE_COMPARISONS[self.sign](face, self.number)


class Keep(Struct, frozen=True):
    """Which dice count. `word` is kh, kl, dh or dl: keep or drop the highest or the lowest `number`."""

    word: str
    number: int

    def __str__(self) -> str:
        return f"{self.word}{self.number}"


class Dice(Struct, frozen=True):
    """Like dice that are thrown together. Each is rerolled and then aces; the kept ones are added up or counted.

    `is_tens` marks the first die of a d66, for which a player may call both dice at once.
    """

    count: int
    sides: int
    aces: bool = False
    fate: bool = False
    reroll: FaceTest | None = None
    keep: Keep | None = None
    successes: FaceTest | None = None
    is_tens: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.count <= limits.DICE_PER_ROLL:
            raise Refused(f"Cannot roll {self}: a roll has 1 to {limits.DICE_PER_ROLL:,} dice.")
        fewest_sides = 2 if self.aces else 1
        if not fewest_sides <= self.sides <= limits.SIDES:
            raise Refused(f"Cannot roll {self}: such a die has {fewest_sides} to {limits.SIDES:,} sides.")
        if self.kept < 1:
            raise Refused(f"Cannot roll {self}: it must keep at least one die.")
        if self.kept > self.count:
            raise Refused(f"Cannot roll {self}: it cannot drop fewer than no dice.")

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fate else self.sides}"
        if self.reroll:
            text += f"r{self.reroll}".replace("r=", "r")
        if self.aces:
            text += "!"
        if self.keep:
            text += str(self.keep)
        if self.successes:
            text += f"cs{self.successes}"
        return text

    @property
    def faces(self) -> range:
        """What is printed on one die."""
        return range(-1, 2) if self.fate else range(1, self.sides + 1)

    @property
    def kept(self) -> int:
        """How many of the dice count."""
        if self.keep is None:
            return self.count
        if self.keep.word in ("kh", "kl"):
            return min(self.keep.number, self.count)
        return self.count - self.keep.number

    @property
    def keeps_highest(self) -> bool:
        return self.keep is None or self.keep.word in ("kh", "dl")

    @property
    def lowest(self) -> int:
        if self.successes:
            return self.kept * min(map(self.score, self.faces))
        return self.kept * self.faces[0]

    @property
    def highest(self) -> int:
        """The highest total, without aces."""
        if self.successes:
            return self.kept * max(map(self.score, self.faces))
        return self.kept * self.faces[-1]

    def score(self, face: int) -> int:
        """What a kept die adds to the total."""
        return int(self.successes.passes(face)) if self.successes else face

    def showing(self, faces: Faces) -> Roll:
        """The roll in which the dice show these faces."""
        if len(faces) == self.kept:
            return Roll(sum(map(self.score, faces)), faces)
        best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.keeps_highest)
        kept = tuple(faces[index] for index in sorted(best_first[: self.kept]))
        dropped = tuple(faces[index] for index in sorted(best_first[self.kept :]))
        return Roll(sum(map(self.score, kept)), kept, dropped)

    def throw(self, rng: Random) -> Roll:
        bottom, top = self.faces[0], self.faces[-1]
        faces = []
        for _ in range(self.count):
            face = rng.randint(bottom, top)
            if self.reroll and self.reroll.passes(face):
                face = rng.randint(bottom, top)
            while self.aces and face % self.sides == 0:
                face += rng.randint(bottom, top)
            faces.append(face)
        return self.showing(tuple(faces))

    def typed(self, text: str, needs_faces: bool = False) -> Roll:
        """Reads a total such as `11`, or faces such as `3+3+5` or `3 3 5`: of all the dice, or of the kept ones."""
        parts = self._numbers_in(text)
        if not parts:
            raise Refused(f"{quoted(text)} is not a roll of {self}. Give {self.hint(needs_faces)}.")
        if len(parts) == 1 and needs_faces and self.kept > 1:
            raise Refused(f"The rules read each die of this {self}. Give {self.hint(needs_faces)}.")
        total_is_a_face = self.kept == 1 and not self.successes
        if len(parts) == 1 and not (needs_faces or total_is_a_face) and self._can_total(int(parts[0])):
            return Roll(int(parts[0]))
        faces = self._faces(parts)
        if faces:
            return self.showing(faces)
        raise Refused(f"{self} cannot show {quoted(text)}. Give {self.hint(needs_faces)}.")

    def tens_and_units(self, text: str) -> tuple[str, str] | None:
        """Both dice of a d66, if this is its first die and the text calls both, as `35` or `3+5` does."""
        both = re.fullmatch(r"([1-6])\+?([1-6])", text.replace(" ", ""))
        if self.is_tens and both:
            return both[1], both[2]
        return None

    def hint(self, needs_faces: bool = False) -> str:
        """What may be typed for these dice."""
        if needs_faces and self.kept > 1:
            example = Roll(0, tuple(self.faces[index % self.sides] for index in range(min(self.count, 6))))
            return f"all {self.count} faces, as in {example.called()}"
        if self.is_tens:
            return "the tens die, from 1 to 6, or both dice, as in 35"
        if self.aces:
            return f"the total with its aces (each {self.sides} is rolled again and added)"
        if self.successes and needs_faces:
            return f"the face, from {self.faces[0]} to {self.faces[-1]}"
        if self.successes:
            return f"the number of successes, from {self.lowest} to {self.highest}"
        return f"a number from {self.lowest} to {self.highest}"

    def _numbers_in(self, text: str) -> list[str]:
        """The numbers that were called, as they were written; nothing if the text has anything else."""
        text = re.sub(r"(?<=\d)[\s,]+(?=\d)", "+", text)
        if not self.fate:
            parts = [part.strip() for part in text.split("+")]
            if all(re.fullmatch(r"\d{1,9}", part) for part in parts):
                return parts
            return []
        text = re.sub(r"\s*([-+])\s*", r"\1", text.strip().replace("−", "-"))
        if len(text) == self.count and set(text) <= set(_FATE_SYMBOLS):
            return [_FATE_SYMBOLS[symbol] for symbol in text]
        is_a_sum = re.fullmatch(r"[-+]?\d{1,9}(?:(?:\+-|[-+])\d{1,9})*", text)
        if is_a_sum:
            return re.findall(r"-?\d+", text)
        return []

    def _can_total(self, total: int) -> bool:
        if not self.aces:
            return self.lowest <= total <= self.highest
        # Aces add whole multiples of `sides` to the sum of the last faces, none of which is the top one.
        least_last_faces = self.kept + (total - self.kept) % self.sides
        return total >= self.kept and least_last_faces <= self.kept * (self.sides - 1)

    def _faces(self, parts: list[str]) -> Faces:
        """The dice that these numbers describe, or nothing if they describe none."""
        top = {10: "0", 100: "00"}.get(self.sides)
        faces, carried = [], 0
        for part in parts:
            number = self.sides if part == top else int(part)
            is_last_face = number % self.sides != 0 if self.aces else number in self.faces
            if self.aces and number == self.sides:
                carried += number
            elif is_last_face:
                faces.append(carried + number)
                carried = 0
            else:
                return ()
        if carried or len(faces) not in (self.count, self.kept):
            return ()
        return tuple(faces)
