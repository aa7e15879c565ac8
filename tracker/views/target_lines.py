"""What a cast, damage or healing did to each target, as one line for each."""

from collections.abc import Sequence

from tracker.base.grammar import is_a_state
from tracker.base.text import counted, listed
from tracker.engine.journal.events import Tone
from tracker.engine.journal.wording import NOTHING_TO_HEAL
from tracker.rules.vocabulary import HEAL, HURT, WARD
from tracker.views import digest
from tracker.views.records import View
from tracker.views.records.lines import BlowView, EventLine, Line, OnsetLine, RecoveryLine, StatLine

_AMOUNTS = {HURT: "{} damage", HEAL: "{} healing", WARD: "a ward of {}"}
_UNTOLD_AMOUNTS = {HURT: "damaged", HEAL: "healed", WARD: "warded"}
_TONES: dict[str, Tone] = {HURT: "harm", HEAL: "help", WARD: "help"}


class Part(View, frozen=True):
    """A few words of a target's line."""

    text: str
    tone: Tone = "plain"
    secret: bool = False


class TargetLine(View, frozen=True):
    """All that happened to one target: the `parts` in a few words each, and then any whole sentences, as `remarks`."""

    who: str
    parts: tuple[Part, ...]
    remarks: tuple[Part, ...] = ()

    @property
    def tone(self) -> Tone:
        return next((part.tone for part in self.parts if part.tone != "plain"), "plain")

    @property
    def sentence(self) -> str:
        """Such as "Goblin 3: saves, 5 damage"."""
        said = [", ".join(part.text for part in self.parts), " ".join(part.text for part in self.remarks)]
        return f"{self.who}: {'. '.join(filter(None, said))}"


def target_line(who: str, blows: Sequence[BlowView], lines: Sequence[Line]) -> TargetLine:
    """An amount stands for the change to the first pool that it reached. A ruleset may word the amount itself."""
    lines = digest.chained(digest.net(lines))
    pool = _pool_reached(blows, lines)
    rest = [line for line in lines if not (pool and isinstance(line, StatLine) and line.stat == pool.stat)]
    parts = _how_it_went(blows)
    if pool is None and any(line.text == NOTHING_TO_HEAL for line in lines):
        blows = [blow for blow in blows if blow.action != HEAL]
    for amount in _amounts(blows):
        own_words = next((line for line in rest if line.text.startswith(amount.text)), None)
        if own_words:
            rest.remove(own_words)
            parts.append(Part(own_words.text.removesuffix("."), amount.tone, own_words.secret))
        else:
            parts.append(amount)
    if _is_down(blows):
        harms = [line for line in rest if isinstance(line, StatLine) and line.tone == "harm"]
        states = [line for line in rest if isinstance(line, OnsetLine) and is_a_state(line.name) and not line.secret]
        rest = [line for line in rest if line not in (*harms, *states)]
        parts += [Part(line.text, line.tone, line.secret) for line in harms]
        # A passing state, such as being Shaken, no longer matters.
        parts.append(Part(listed(["down", *(line.name.lower() for line in states if not line.length)]), "harm"))
    remarks = []
    for line in rest:
        if line.text.endswith((".", "!")):
            remarks.append(Part(line.text, line.tone, line.secret))
        elif isinstance(line, RecoveryLine) and _ends_a_state(line) and not remarks:
            parts.append(Part(f"no longer {line.name.lower()}", line.tone, line.secret))
        elif remarks and isinstance(line, EventLine):
            # An ending stays behind the sentence that may be its cause.
            remarks.append(Part(f"{line.text}.", line.tone, line.secret))
        else:
            parts.append(Part(line.text, line.tone, line.secret))
    return TargetLine(who, tuple(parts), tuple(remarks))


def _ends_a_state(line: RecoveryLine) -> bool:
    """Not if the line is about the spell that held it."""
    return is_a_state(line.name) and line.text.startswith(line.name) and not line.at_the_latest


def _pool_reached(blows: Sequence[BlowView], lines: Sequence[Line]) -> StatLine | None:
    tones = {_TONES[blow.action] for blow in blows if blow.action in (HURT, HEAL) and blow.amount is not None}
    changes = [line for line in lines if isinstance(line, StatLine) and line.tone in tones and line.is_pool]
    changes = [line for line in changes if line.stat not in blows[0].deeper]
    if not changes:
        return None
    return [line for line in changes if line.stat == changes[0].stat][-1]


def _is_down(blows: Sequence[BlowView]) -> bool:
    harms = [blow for blow in blows if blow.action == HURT]
    return bool(harms and harms[-1].down)


def _how_it_went(blows: Sequence[BlowView]) -> list[Part]:
    parts = []
    for went in ("missed", "critical hit", "saves", "does not save"):
        alike = [blow for blow in blows if blow.went == went]
        if not alike:
            continue
        text = went
        if went == "missed" and len(blows) > 1:
            text = "missed once" if len(alike) == 1 else f"missed {len(alike)} times"
        elif went == "critical hit" and len(blows) > 1:
            text = counted(len(alike), "critical hit")
        parts.append(Part(text, secret=alike[0].secret))
    return parts


def _amounts(blows: Sequence[BlowView]) -> list[Part]:
    """The sum of each kind, as of several darts."""
    parts = []
    for action, words in _AMOUNTS.items():
        alike = [blow for blow in blows if blow.action == action]
        if not alike:
            continue
        text = _UNTOLD_AMOUNTS[action]
        if all(blow.amount is not None for blow in alike):
            each = [blow.amount or 0 for blow in alike]
            text = words.format(sum(each))
            if len(each) > 1:
                text += f" ({' + '.join(map(str, each))})"
        parts.append(Part(text, _TONES[action], any(blow.secret for blow in alike)))
    return parts
