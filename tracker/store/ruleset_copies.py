"""A campaign's own copies of its rulesets.

Each is a file that is named after its content and never changes, so a commit does not rewrite a large table, and an
old step can be played again by the rules that it had.
"""

import contextlib
import hashlib
from collections.abc import Iterable
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from tracker.base.errors import Refused
from tracker.library import stored
from tracker.library.ruleset_files import CARRIED, RulesetSnapshot
from tracker.rules.schema import Ruleset
from tracker.store.damage import BACKUPS, Damaged, ReadFile, converted

RULESETS = "rulesets"


class _Listed(Struct, omit_defaults=True):
    """A row of the table `rulesets`. An export, or a save of format 1, holds the `rules` themselves.

    In an export, a row with no `id` is an earlier copy that the journal names.
    """

    id: str = ""
    checksum: str = ""
    digest: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{0,64}$")] = ""
    rules: Ruleset | None = None


class RulesetCopies:
    """`new_files` are the copies that the next commit must write, by their path in the campaign's folder."""

    def __init__(self, documents: Iterable[object], source: str, read_file: ReadFile) -> None:
        self._source = source
        self._read_file = read_file
        self._current: dict[str, _Listed] = {}
        self._by_digest: dict[str, Ruleset] = {}
        self.new_files: dict[str, bytes] = {}
        for document in documents:
            listed = converted(document, _Listed, source)
            digest = listed.digest
            if listed.rules:
                digest = self.add(stored.up_to_date(listed.rules), digest)
            if listed.id:
                self._current[listed.id] = _Listed(listed.id, listed.checksum, digest)

    def ids(self) -> list[str]:
        return list(self._current)

    def digest(self, ruleset_id: str) -> str:
        return self._current[ruleset_id].digest

    def is_carried(self, ruleset_id: str) -> bool:
        """Whether it came inside an import, and has followed no file since."""
        return ruleset_id in self._current and self._current[ruleset_id].checksum == CARRIED

    def current(self, ruleset_id: str) -> RulesetSnapshot | None:
        """The newest copy; None if there is none, or its file is lost."""
        listed = self._current.get(ruleset_id)
        if listed is None:
            return None
        try:
            return RulesetSnapshot(listed.checksum, self.by_digest(listed.digest))
        except Damaged:
            listed.checksum = ""  # so that `keep` writes it again
            return None

    def by_digest(self, digest: str) -> Ruleset:
        for folder in (RULESETS, f"{BACKUPS}/{RULESETS}"):
            if digest not in self._by_digest and digest.isalnum():
                with contextlib.suppress(Refused, msgspec.DecodeError, UnicodeDecodeError):
                    data = self._read_file(f"{folder}/{digest}.json")
                    self._by_digest[digest] = stored.decoded(data)
        if digest not in self._by_digest:
            raise Damaged(self._source, f"its copy of a ruleset, {RULESETS}/{digest}.json, is lost")
        return self._by_digest[digest]

    def keep(self, ruleset_id: str, snapshot: RulesetSnapshot) -> None:
        listed = self._current.get(ruleset_id)
        if listed is None or listed.checksum != snapshot.checksum:
            self._current[ruleset_id] = _Listed(ruleset_id, snapshot.checksum, self.add(snapshot.rules))

    def carry(self, ruleset_id: str, rules: Ruleset) -> None:
        """Makes rules that came inside an import the newest copy."""
        self._current[ruleset_id] = _Listed(ruleset_id, CARRIED, self.add(rules))

    def add_if_lacking(self, rules: Ruleset, digest: str) -> None:
        """As `add`, but a copy that is here is never written over."""
        try:
            self.by_digest(digest)
        except Damaged:
            self.add(rules, digest)

    def add(self, rules: Ruleset, digest: str = "") -> str:
        """Takes in a copy, and returns its digest. One from an export keeps the `digest` that old steps name it by."""
        data = stored.encoded(rules)
        digest = digest or hashlib.sha256(data).hexdigest()[:16]
        self._by_digest[digest] = rules
        self.new_files[f"{RULESETS}/{digest}.json"] = data
        return digest

    def documents(self) -> list[dict[str, Any]]:
        return [msgspec.to_builtins(listed) for listed in self._current.values()]
