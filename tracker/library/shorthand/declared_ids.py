"""Finds which of a ruleset's declared effects or world entries a row means, however many there are."""

from collections.abc import Mapping
from difflib import get_close_matches

from tracker.base.text import fold, id_form
from tracker.rules.schema import TimedRule

_MOST_COMPARISONS = 200_000


class DeclaredIds:
    def __init__(self, declared: Mapping[str, TimedRule]) -> None:
        self._declared = declared
        self._by_form = {id_form(key): key for key in declared}
        self._by_name = {rule.name: key for key, rule in reversed(list(declared.items())) if rule.name}
        self._compared = 0

    def by_id(self, word: str) -> str | None:
        return word if word in self._declared else self._by_form.get(id_form(word))

    def by_id_or_name(self, word: str) -> str | None:
        return self.by_id(word) or self._by_name.get(word)

    def near(self, word: str) -> list[str]:
        """The id of which the word may be a slip. Among thousands of each, only the first words are compared."""
        self._compared += len(self._declared)
        if self._compared > _MOST_COMPARISONS:
            return []
        return get_close_matches(fold(word), self._declared, 1, cutoff=0.8)
