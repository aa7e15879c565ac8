"""Cuts a row into sentences and clauses, and says of each whom it is about and whether it happens now."""

import re
from itertools import pairwise

from msgspec import Struct

from tracker.exchange.tables.meaning.stated_lengths import lengths_in
from tracker.exchange.tables.meaning.subjects import Subject, speaks_of_others, subject_of
from tracker.exchange.tables.meaning.words import FAILS, SUCCEEDS, YOU, YOUR, blanked, pattern

# "Magic Fatigue: You cannot cast"
_LEAD = pattern(
    r"\W*(?!(?:you|your|caster|roll|take|gain|lose|make|on|if)\b)"
    r"((?:[^\W\d][\w'/&,?-]* ){0,5}[^\W\d][\w'/?-]*)(?:!* ?:|!+| [-–—] |—) ?(?=\S)"
)
# A name in capitals that runs straight into the text, as in "Magic Fatigue You cannot cast".
_RUN_IN_LEAD = re.compile(
    r"([A-Z][\w'!?-]*(?: (?:[A-Z][\w'!?-]*|'em|of|the|and|to|in|a|made|my|it)){0,5}?)(?<!\bthe)(?<!\bof) "
    r"(?=(?:You|Your|The|An?|All|Each|Every|Take|Roll|Until|For|Gain|Lose|Make) [a-z\d])"
)
_EVERY = r"(?:round|turn|minute|hour|day|night|morning|dawn|dusk|week|month|year|action|step|attack|spell|time)s?"
_TRIGGER = pattern(
    r"\b(?:(?<!as )if|when(?:ever)?|should|while|any ?time|(?:first|next|second) time|upon(?= \w+ing)(?! casting)"
    r"|(?<!at )once(?= you)|on a (?:hit|miss|crit\w*)|instead(?! of)"
    # What recurs:
    rf"|(?:(?<!damage for )each|(?<!damage for )every|per|on all) (?:of \w+ |\w+ )?{_EVERY}"
    r"|daily|nightly|hourly|at the (?:start|end|beginning) of"
    # What comes later:
    rf"|(?<![^.] )(?<!\w)in \S*\d\S* {_EVERY}"
    r"|after(?= (?:you|each|every|the|this|that|which|\w+ing|\d+|a|an|one)\b)"
    r"(?! (?:you )?cast\w* (?:the|this|your) spell)|afterwards?"
    # "your next spell", but not "the next 3 rounds":
    rf"|(?<!the end of )(?<!the start of )(?<!until )(?<!for )(?<!within )(?<!in )(?:the|{YOUR}|his|her|their) next"
    r"(?! \S*\d\S* (?:round|turn|min|hour|day|week))(?! (?:round|minute|hour|day|week|dawn|long rest))"
    # "anyone who touches you":
    r"|that (?:ends?|starts?|enters?|touch(?:es)?|hits?|attacks?|fails?)|who (?:\w+s)\b)\b"
)
_OUTCOME_OF_A_SAVE = pattern(rf"\b(?:{FAILS}|{SUCCEEDS}|(?:that|who) fails?)")  # which is no trigger
# "On a 1", "50% chance", "Roll a d4: 1 ..."
_BRANCH = pattern(
    r"\bon an? (?:roll of )?(?:\d|odd|even)|\b(?:odds?|evens?)(?: numbers?)?[:,]"
    r"|\d+ ?% chance|\bchance (?:of|that|to)\b|\bflip a coin|\beither\b|\bchoose (?:one|between)\b"
    r"|^\W*\d+(?: ?[-–] ?\d+)?(?: ?[:=).]| (?-i:[A-Z][a-z]+ [A-Z]))|\+--"
    r"|\broll\b.{0,40}?(?:[:.,] ?1(?: ?[-–] ?\d+)?\b| 1 [A-Z])"
)
_END = re.compile(
    r"(?<!\bvs)(?<![\d ]ft)(?<![\d ]lbs)(?<!\be\.g)(?<!\bi\.e)(?<!\blvl)[.!?]+(?:\s+|$)"
    r"|(?<=[\d ]ft)\.\s+(?=[A-Z])|;\s*"
)
_ASIDE = re.compile(r"(?<![\dd])\((?![^()]*\) ?[x×*d])[^()]*\)")
_NEW_SUBJECT = rf"{YOU}|your|a|an|the|all|each|every\w*|any\w*|it|they|he|she"
_JOINT = pattern(
    r",? (?:and|but|then|so|as(?! an? )|causing|forcing|leaving|making)(?: then)? "
    rf"(?=(?:{_NEW_SUBJECT}|his|her|their|this)\b)|[,:] (?=(?:{_NEW_SUBJECT})\b)"
)
_FRONT = pattern(r"\W*(?:for|until|during|over|within|in|from now|at|on|suddenly|immediately|then|also)\b[^,]*,? ?")
_ENDS_IN_YOU = pattern(rf"(?:^|, ?| )(?:both )?{YOU}$")
_THE_THING = pattern(r"\W*the (\w+)")
_HAS = pattern(r"\b(?:grow|sprout|gain|ha[sv]|equip|wear|cover)")
_CONDITION = pattern(r"\b(?:if|when|whenever|time)\b(?<!this time)(?<!that time)")
_IS_ONLY_A_THING = pattern(
    r"(?:an?|the|all|any)\b"
    r"(?! \S+.*? (?:is|are|must|can|will|has|have|appear|become|turn|take|gain|[a-z]+[^\Ws']s)\b)"
)


class Clause(Struct, frozen=True):
    start: int
    end: int
    subject: Subject


class Sentence(Struct, frozen=True):
    """`trigger` is where its first word such as "if" or "each round" stands, and `follows_a_trigger` says that
    an earlier sentence of the caster's begins with one. From `branch` on, the row tells the outcomes of a further
    roll or a choice.
    """

    start: int
    end: int
    clauses: tuple[Clause, ...]
    trigger: int | None
    branch: int | None
    follows_a_trigger: bool

    @property
    def is_now(self) -> bool:
        return self.trigger is None and self.branch is None and not self.follows_a_trigger

    def clause_at(self, position: int) -> Clause:
        return next(clause for clause in reversed(self.clauses) if clause.start <= max(position, self.start))


class Reading:
    """`text` is the row with plain apostrophes, and `bare` the same without its name and what stands in brackets.
    A position means the same in both, and in the row.
    """

    def __init__(self, text: str) -> None:
        self.text = re.sub(r"−|(?<![\w%])(?<!\d )–(?=\d)", "-", text.replace("’", "'"))
        lead = lead_of(self.text)
        body = self.text
        if lead:
            body = blanked(lead) + body[lead.end() :]
        self.bare = _ASIDE.sub(blanked, body)
        self._untriggered = _OUTCOME_OF_A_SAVE.sub(blanked, self.bare)
        self._says_you = bool(pattern(r"\byour?\b").search(self.bare))
        self.lengths = lengths_in(self.text)
        for stated in self.lengths:
            blank = " " * (stated.end - stated.start)
            self._untriggered = self._untriggered[: stated.start] + blank + self._untriggered[stated.end :]
        self.sentences = self._sentences()

    def sentence_at(self, position: int) -> Sentence:
        return next((each for each in reversed(self.sentences) if each.start <= position), self.sentences[0])

    def _sentences(self) -> list[Sentence]:
        cuts = [0, *(end.end() for end in _END.finditer(self.bare) if self.bare[end.end() :].strip()), len(self.bare)]
        sentences: list[Sentence] = []
        after_a_trigger = False
        branches_at = None
        for start, end in pairwise(cuts):
            start += len(self.bare[start:end]) - len(self.bare[start:end].lstrip())
            branch = _BRANCH.search(self.bare[start : end + 4])
            if branches_at is None and branch and branch.start() < end - start:
                branches_at = start + branch.start()
            trigger = _TRIGGER.search(self._untriggered, start, end)
            clauses = self._clauses(start, end, sentences)
            at = trigger.start() if trigger else None
            sentences.append(Sentence(start, end, clauses, at, branches_at, after_a_trigger))
            leads = at is not None and len(self._untriggered[start:at].split()) < 3
            after_a_trigger = after_a_trigger or (leads and clauses[0].subject is not Subject.OTHER)
        return sentences

    def _clauses(self, start: int, end: int, sentences: list[Sentence]) -> tuple[Clause, ...]:
        """`sentences` are those before this one."""
        subject = sentences[-1].clauses[0].subject if sentences else None
        joints = [joint for joint in _JOINT.finditer(self.bare, start, end) if not self._joins_subjects(start, joint)]
        starts = [start, *(joint.end() for joint in joints)]
        ends = [*(joint.start() for joint in joints), end]
        clauses: list[Clause] = []
        for first, last in zip(starts, ends, strict=True):
            words = self.bare[first:last]
            is_only_a_front = _FRONT.fullmatch(words) and not pattern(rf"(?<!of )\b{YOU} \w").search(words)
            if first == start and joints and is_only_a_front and not _CONDITION.search(words):
                continue
            goes_on = clauses and _IS_ONLY_A_THING.match(self._untriggered[first:last])  # "You grow horns and a tail"
            if subject is None or not goes_on:
                subject = subject_of(words, self.text[first:last], subject, self._says_you)
            if subject is Subject.OTHER and self._is_the_casters_thing(words, sentences):
                subject = Subject.CASTERS_THING
            clauses.append(Clause(first if clauses else start, last, subject))
        return tuple(clauses)

    def _is_the_casters_thing(self, words: str, earlier: list[Sentence]) -> bool:
        """After "You grow wings", "The wings" are the caster's."""
        named = _THE_THING.match(words)
        if not named or speaks_of_others(named[1]):
            return False
        for sentence in earlier:
            for clause in sentence.clauses:
                said = self.bare[clause.start : clause.end].lower()
                if named[1].lower() in re.findall(r"\w+", said):
                    has_it = clause.subject is Subject.CASTER and bool(_HAS.search(said))
                    return has_it or clause.subject is Subject.CASTERS_THING
        return False

    def _joins_subjects(self, start: int, joint: re.Match[str]) -> bool:
        """As the "and" of "You and all creatures" does."""
        before = self.bare[start : joint.start()]
        return bool(_ENDS_IN_YOU.search(before)) and not pattern(rf"\w {YOU}$").search(before.strip())


def lead_of(text: str) -> re.Match[str] | None:
    """The name with which a row begins, as the first group."""
    return _LEAD.match(text) or _RUN_IN_LEAD.match(text)
