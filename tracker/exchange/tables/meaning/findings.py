"""What is known of a table as a whole, and what has been made of one row so far. The files beside it add to that."""

import re
from collections import Counter
from collections.abc import Iterable
from textwrap import shorten

from tracker.base import progress
from tracker.exchange.tables.host import Host
from tracker.exchange.tables.meaning.amounts import StatPatterns
from tracker.exchange.tables.meaning.names import title_of
from tracker.exchange.tables.meaning.saves import save_in
from tracker.exchange.tables.meaning.sentences import Reading
from tracker.exchange.tables.meaning.stated_lengths import Stated, lengths_in
from tracker.exchange.tables.meaning.subjects import speaks_of_the_caster
from tracker.exchange.tables.meaning.words import AMOUNT, pattern
from tracker.exchange.tables.plan import NO_END, Plan, Result
from tracker.rules.lengths import in_common_units

_ENOUGH_ROWS = 8
_THE_ONE_WHO = pattern(
    r"\bthe (?!(?:target|victim|enemy|foe|opponent|defender|spell|magic|next|effect|area|ground|air|gm|dm)\b)"
    r"((?:\w+ )?(?:creature|person)|[a-z]+) (?:is|has|must|can|cannot|gains|takes|loses|becomes|suffers|casts)\b"
)
_ENGLISH = pattern(r"\b(?:the|your?|caster|target|and|with|from|for|are|takes?|lose|gain|until|damage|\w{3,}ing)\b")
_TURNS, _ROUNDS = (pattern(rf"\b(?:for|next|lasts) {AMOUNT} {unit}s\b") for unit in ("turn", "round"))
UNCLEAR_SAVE = "It speaks of a save, but what hangs on that is not clear."
_LONGEST_QUOTE = 60


class TableContext:
    """`for_all` is the length that the file gives for every row. In a table that counts both rounds and turns,
    `turns_are_unclear`: a turn may be a round, or ten minutes.
    """

    def __init__(self, host: Host, above: Iterable[str], results: list[Result]) -> None:
        self.host = host
        self.stats = StatPatterns(_names_of_stats(host))
        self.notes: list[str] = []
        self.for_all = ""
        for text in above:
            lengths = [each for each in lengths_in(text) if each.length != NO_END and not each.scales]
            if len(lengths) == 1:
                self.for_all = self.length_of(lengths[0])
                self.notes.append(f"Every row lasts {self.for_all}, as the file says above the rows.")
                break
        rows = [result.text for result in results]
        names = Counter(name for name, _ in {(result.name, result.text) for result in results})
        names.update(title[1] for title in map(title_of, progress.through(set(rows), "Naming the rows")) if title)
        self.shared_names = frozenset(name for name, count in names.items() if count > 1)
        if sum(1 for row in rows if _ENGLISH.search(row)) < len(rows) / 4:
            self.notes.append("Only English is applied. Rows in another language stay text.")
        self.caster_word = _word_for_the_caster(rows)
        if self.caster_word:
            self.notes.append(f'"The {self.caster_word}" is taken to be the caster.')
        text = "\n".join(rows)
        has_turns = "turn" not in host.units and bool(_TURNS.search(text))
        self.turns_are_unclear = has_turns and bool(_ROUNDS.search(text))
        if has_turns and not self.turns_are_unclear:
            self.notes.append("A turn is taken to be a round. If yours is ten minutes, correct those rows.")

    def length_of(self, stated: Stated) -> str:
        """A turn is a round, unless the ruleset has a turn of its own."""
        if stated.turns and "turn" in self.host.units:
            return in_common_units(f"{stated.turns} turns", self.host.units)
        return stated.length

    def with_you(self, text: str) -> str:
        """The text with "you" for the table's own word for the caster, and every other word in its place."""
        if not self.caster_word:
            return text
        own = pattern(rf"\bthe {re.escape(self.caster_word)}(['’]?s)?\b")
        return own.sub(lambda match: ("your" if match[1] else "you").rjust(len(match[0])), text)


def _word_for_the_caster(rows: list[str]) -> str:
    """A table that hardly names the caster, and keeps speaking of "the chanter", means the caster by that."""
    if len(rows) < _ENOUGH_ROWS or sum(map(speaks_of_the_caster, rows)) > len(rows) / 5:
        return ""
    counts = Counter(word for row in rows for word in {each.lower() for each in _THE_ONE_WHO.findall(row)})
    return next((word for word, count in counts.most_common(1) if count > len(rows) / 4), "")


def _names_of_stats(host: Host) -> dict[str, str]:
    """Each stat that can rise and fall, under every short name that the ruleset has for it."""
    names = {}
    for key, stat in host.rules.stats.items():
        if stat.text or stat.choices or stat.group or key == "hp" or not (stat.pool or stat.harm or stat.label):
            continue
        for name in (key.replace("_", " "), stat.label, stat.help):
            if re.fullmatch(r"[A-Za-z]{2,}(?: [A-Za-z]+)?", name) and name.lower() not in ("points", "wounds"):
                names[name.lower()] = key
    if "hit dice" in names:
        names["hit die"] = names["hit dice"]
    return names


class Findings:
    """Of the "damage" and the "effect", those in `hanging` come only after a failed save, and those in `certain`
    anyway. `unsettled` is the text without what has been applied or flagged, in the same positions.
    """

    def __init__(self, text: str, context: TableContext) -> None:
        self.text = text
        self.context = context
        self.reading = Reading(context.with_you(text))
        self.save = save_in(self.reading)
        self.plan = Plan()
        self.has_unread_length = False
        self.hanging: set[str] = set()
        self.certain: set[str] = set()
        self.unsettled = self.reading.text

    def settle(self, start: int, end: int) -> None:
        self.unsettled = self.unsettled[:start] + "·" * (end - start) + self.unsettled[end:]

    def doubt(self, reason: str) -> None:
        if reason not in self.plan.doubts:
            self.plan.doubts.append(reason)

    def quote(self, start: int, end: int) -> str:
        return '"{}"'.format(shorten(self.text[start:end].strip(" ,."), _LONGEST_QUOTE, placeholder="…"))

    def note(self, part: str, position: int) -> None:
        """Records that the "damage" or the "effect" is applied by the words at this position."""
        if position in self.save.failed:
            self.hanging.add(part)
        else:
            self.certain.add(part)
