"""Reads an expression one token at a time, and words what is wrong with it."""

import re

from tracker.base.errors import Refused, quoted

KEYWORDS = ("and", "or", "not", "if", "else")
_SPELLINGS = {"x": "*", "×": "*", "−": "-", "–": "-", "÷": "/"}
_TOKEN = re.compile(
    rf"""(?P<number>\d+)
       | (?P<sign>d(?=[\d(%]) | x(?![a-ce-z_]|d[a-z_]) | (?:{"|".join(KEYWORDS)})\b | [=!<>]= | [-+*/()<>,!%]
                  | × | − | – | ÷)
       | (?P<name>[a-z_][a-z0-9_]*)
       | (?P<text>'[^']*'|"[^"]*")""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
# Habits from other languages, each with its fix. Of two that fit, the first is meant.
_HABITS = {
    "=>": 'Write ">=".',
    "=<": 'Write "<=".',
    "=": 'To compare, write "==".',
    "&&": 'Write "and".',
    "&": 'Write "and".',
    "||": 'Write "or".',
    "|": 'Write "or".',
    "!": 'For the opposite of a test, write "not". For aces, put "!" right after the sides, as in 1d8!',
}


class Tokens:
    """A cursor on an expression. `kind` is "number", "name", "text", "unknown", "end", or the sign itself."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.end = 0
        self.kind = self.text = ""
        self.take()

    def take(self) -> str:
        """Returns the current token's text and moves to the next."""
        taken = self.text
        self.start = len(self.source) - len(self.source[self.end :].lstrip())
        self.follows_a_space = self.start > self.end
        token = _TOKEN.match(self.source, self.start)
        self.end = token.end() if token else self.start + 1
        self.text = self.source[self.start : self.end]
        if token is None:
            self.kind = "unknown" if self.text else "end"
        elif token.lastgroup == "sign":
            self.kind = _SPELLINGS.get(self.text.lower(), self.text.lower())
        else:
            self.kind = str(token.lastgroup)
        return taken

    def accept(self, kind: str) -> bool:
        matches = self.kind == kind
        if matches:
            self.take()
        return matches

    def expect(self, kind: str) -> None:
        if not self.accept(kind):
            raise self.fault(f'"{kind}"')

    def peek(self, pattern: str) -> str:
        """The text from here on that fits the pattern, whatever tokens it is made of."""
        found = re.compile(pattern, re.IGNORECASE | re.ASCII).match(self.source, self.start)
        return found[0] if found else ""

    def take_matching(self, pattern: str) -> str:
        """As `peek`, but moves past the text, and gives it in lower case. It cuts the `kh` out of the name `kh3`."""
        text = self.peek(pattern)
        if text:
            self.end = self.start + len(text)
            self.take()
        return text.lower()

    def refusal(self, reason: str) -> Refused:
        return Refused(f"Cannot read {quoted(self.source)}: {reason}")

    def fault(self, wanted: str, advice: str = "") -> Refused:
        """The refusal of the current token, in whose place something else is wanted."""
        column = f"at column {self.start + 1}"
        for habit, fix in _HABITS.items():
            if self.source.startswith(habit, self.start) and self.kind != "!=":
                return self.refusal(f"{column} it has {quoted(habit)}. {fix}")
        instead = "it ends" if self.kind == "end" else f"it has {quoted(self.text)}"
        return self.refusal(f"{column} {instead}, not {wanted}. {advice}".rstrip())
