"""The part of the grammar that is dice: their sides, their modifiers, advantage, and d66."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from tracker.base.errors import quoted
from tracker.dice.rolls import FATE_SIDES
from tracker.dice.tokens import Tokens
from tracker.dice.tree import Node, constant

KEEP_WORDS = ("kh", "kl", "dh", "dl")
ADVANTAGE = r"(?:with\s+)?(?:advantage|adv|disadvantage|disadv|dis)\b"
MODIFIER_WORD = "(?:kh|kl|k|dh|dl|cs|r)"
# What follows a modifier's word, and tells the k of `2d20k` from that of `2d20 kobolds`.
_WORD_ENDS = rf"(?=(?:{MODIFIER_WORD}|x)*(?![a-z_]))"
_MODIFIER = MODIFIER_WORD + _WORD_ENDS
# An x aces only where it cannot multiply.
_ACING_X = rf"x(?={_MODIFIER}|\s*(?:$|[)*/%,<>=!×÷]|(?:and|or|if|else|x)\b))"
_SHORT_KEEP_WORDS = {"k": "kh", "d": "dl"}

_ONE = constant(1)
_D6 = Node("dice", (_ONE, constant(6)))
_TENS_DIE = Node("dice", (*_D6.parts, Node("modifier", value="tens")))
_SPELT_OUT_D66 = Node("+", (Node("*", (_D6, constant(10))), _D6))
TENS_AND_UNITS = Node("+", (Node("*", (_TENS_DIE, constant(10))), _D6))


class DiceReader:
    """Reads dice from the tokens. `atom` reads a number, a name, or an expression in brackets."""

    def __init__(self, tokens: Tokens, atom: Callable[[], Node]) -> None:
        self.tokens = tokens
        self.atom = atom

    def dice_or_atom(self) -> Node:
        tokens = self.tokens
        if tokens.kind == "d":
            return self._uncounted_dice()
        count = self.atom()
        if tokens.kind not in ("d", "name"):
            return count
        # Only a count makes dice of dF and W6, which are names when they stand alone.
        if tokens.take_matching("df" + _WORD_ENDS):
            dice = self._modified(count, constant(FATE_SIDES), is_fate=True)
        elif tokens.accept("d") or tokens.take_matching(r"w(?=[\d(%])"):
            dice = self._modified(count, self._sides())
        else:
            return count
        if self._letters_run_on():
            raise tokens.fault("a modifier such as r1, !, kh3, dl1 or cs>=8")
        return dice

    def _uncounted_dice(self) -> Node:
        tokens = self.tokens
        word = tokens.peek(r"\w+")
        tokens.take()
        is_d66 = tokens.text == "66"
        dice = self._modified(_ONE, self._sides())
        if self._letters_run_on() and word[1:]:
            raise tokens.refusal(_begins_like_dice(word))
        if self._letters_run_on():
            raise tokens.fault("an operator")
        if not is_d66 or dice.value:
            return dice
        if dice.parts[2:]:
            raise tokens.refusal("d66 takes no modifiers. For one die of 66 sides, write 1d66.")
        return Node("d66")

    def _letters_run_on(self) -> bool:
        tokens = self.tokens
        return tokens.kind == "name" and not tokens.follows_a_space and not tokens.peek(ADVANTAGE)

    def _sides(self) -> Node:
        if self.tokens.kind == "%" or self.tokens.text == "00":
            self.tokens.take()
            return constant(100)
        return self.atom()

    def _modified(self, count: Node, sides: Node, is_fate: bool = False) -> Node:
        tokens = self.tokens
        if tokens.kind not in ("name", "d", "!", "*") and not is_fate:
            return Node("dice", (count, sides))
        reroll = self._face_test("r", example="r1 or r<3")
        aces = tokens.accept("!") or (not tokens.follows_a_space and bool(tokens.take_matching(_ACING_X)))
        keep = self._keep()
        successes = self._face_test("cs", example="cs>=8")
        if tokens.peek(_MODIFIER) or (tokens.kind == "!" and (keep or successes)):
            raise tokens.refusal(
                "dice take one modifier of each kind, in the order reroll, aces, keep, count, as in 4d6r<3!kh3."
            )
        if aces and is_fate:
            raise tokens.refusal("Fate dice cannot ace.")
        if aces and successes:
            raise tokens.refusal("dice cannot both ace and count successes, for an ace adds to its own die.")
        fate = Node("modifier", value="fate") if is_fate else None
        return Node("dice", (count, sides, *filter(None, (fate, reroll, keep, successes))), aces)

    def _keep(self) -> Node | None:
        tokens = self.tokens
        word = tokens.take_matching(rf"(?:kh|kl|k|dh|dl){_WORD_ENDS}|(?<!\s)d(?=\d)")
        if not word:
            return None
        has_number = tokens.kind in ("number", "(") and not tokens.follows_a_space
        number = self.atom() if has_number else _ONE
        return Node("modifier", (number,), _SHORT_KEEP_WORDS.get(word, word))

    def _face_test(self, word: str, example: str) -> Node | None:
        tokens = self.tokens
        if not tokens.take_matching(word + _WORD_ENDS):
            return None
        sign = tokens.take_matching("[<>=]=?").replace("==", "=")
        if not sign and tokens.kind not in ("number", "("):
            raise tokens.fault(f"the faces that {word} is for, as in {example}")
        return Node("modifier", (self.atom(),), word + (sign or "="))

    def with_advantage(self, tree: Node, word: str) -> Node:
        """The tree with one die rolled twice: its only die, or else its only d20."""
        rolls = [node for node in tree.walk() if node.kind in ("dice", "d66") and not _keeps_some(node)]
        if len(rolls) > 1:
            rolls = [node for node in rolls if node.parts[1:2] == (constant(20),)]
        if len(rolls) != 1 or rolls[0].parts[:1] != (_ONE,):
            raise self.tokens.refusal(
                f"{quoted(word)} must follow one die, as in d20+5 adv or 2d6 + (d8 adv). "
                "For more dice, say which to keep, as in 3d6kh2."
            )
        die = rolls[0]
        keep = Node("modifier", (_ONE,), "kl" if "dis" in word else "kh")
        return _swapped(tree, die, replace(die, parts=(constant(2), *die.parts[1:], keep)))


def with_tens_marked(tree: Node) -> Node:
    """The tree as it is; or, if it is `1d6 x 10 + 1d6`, with its first die known to be that of a d66."""
    return TENS_AND_UNITS if tree == _SPELT_OUT_D66 else tree


def _keeps_some(dice: Node) -> bool:
    return any(modifier.value in KEEP_WORDS for modifier in dice.parts[2:])


def _swapped(tree: Node, old: Node, new: Node) -> Node:
    if tree is old:
        return new
    return replace(tree, parts=tuple(_swapped(part, old, new) for part in tree.parts))


def _begins_like_dice(word: str) -> str:
    _, dice, rest = re.split(r"^(.\d*)_*", word)
    renamed = f"{rest}_{dice}" if rest[:1].isalpha() else f"my_{word}"
    return f"{quoted(word)} reads as dice, for it begins with {dice}. If it is a name, rename it, such as to {renamed}."
