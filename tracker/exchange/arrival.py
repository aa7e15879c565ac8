"""An imported campaign's rulesets. Where one must take another id, the state and every step are changed to match."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.actions.rulesets import carried_rules
from tracker.base.text import find_id
from tracker.engine.state import Campaign
from tracker.library.ruleset_files import Library
from tracker.rules.schema import Ruleset
from tracker.store.changes import plain
from tracker.store.records import Change, Entry, Played
from tracker.store.save import Save
from tracker.views.reader import CampaignReader


class Arrival:
    """`carried` are the rulesets that the export plays, by the ids that it has for them.

    `known` gives the id here of each one that the campaign plays already, where the export updates it.
    """

    def __init__(self, library: Library, carried: Mapping[str, Ruleset], known: Mapping[str, str]) -> None:
        self._library = library
        self._carried = carried
        strangers = {ruleset_id: rules for ruleset_id, rules in carried.items() if ruleset_id not in known}
        kept_apart = carried_rules.new_ids(library, strangers, in_use=known.values())
        self._new_ids = kept_apart | {theirs: ours for theirs, ours in known.items() if theirs != ours}
        self.remarks = [carried_rules.kept_apart(old, new) for old, new in kept_apart.items()]

    def keep_rulesets(self, save: Save) -> None:
        """Gives the campaign the rules that are new to it. One that has its file here follows that file from now on."""
        reader = CampaignReader("", save, self._library, player_view=False)
        for their_id, rules in self._carried.items():
            ruleset_id = self._id(their_id)
            old = save.rulesets.current(ruleset_id)
            if old and old.rules.has_rules_of(rules):
                continue
            save.rulesets.carry(ruleset_id, rules)
            played_here = reader.rules(ruleset_id)
            if old and not rules.bundled_as:
                self.remarks.append(_changed(ruleset_id, is_taken=played_here.has_rules_of(rules)))

    def campaign(self, campaign: Campaign) -> Campaign:
        return msgspec.convert(self._value([], plain(campaign)), Campaign, str_keys=True)

    def entry(self, entry: Entry) -> Entry:
        if not self._new_ids:
            return entry
        entry = replace(entry, changes=[self._change(change) for change in entry.changes])
        if entry.played:
            entry.played = self._played(entry.played)
        entry.retold = {step: replace(each, played=self._played(each.played)) for step, each in entry.retold.items()}
        return entry

    def _id(self, ruleset_id: str) -> str:
        return self._new_ids.get(ruleset_id, ruleset_id)

    def _played(self, played: Played) -> Played:
        rulesets = {self._id(ruleset_id): digest for ruleset_id, digest in played.rulesets.items()}
        return replace(played, parameters=self._parameters(played.parameters), rulesets=rulesets)

    def _parameters(self, parameters: dict[str, Any]) -> dict[str, Any]:
        """An action names a ruleset as it was typed. One on several mages lists an action for each."""
        renamed = dict(parameters)
        for name, value in parameters.items():
            if name == "ruleset" and isinstance(value, str):
                renamed[name] = self._id(find_id(value, self._carried) or value)
            elif isinstance(value, list) and all(isinstance(part, dict) for part in value):
                renamed[name] = [self._parameters(part) for part in value]
        return renamed

    def _change(self, change: Change) -> Change:
        path = [self._key(change.path[:depth], key) for depth, key in enumerate(change.path)]
        return Change(path, self._value(path, change.old), self._value(path, change.new))

    def _key(self, parent: list[str], key: str) -> str:
        if parent == ["house_rules"]:
            return self._id(key)
        return key

    def _value(self, path: list[str], value: Any) -> Any:
        """The part of a state that lies at this path."""
        match path, value:
            case ["mages", _, "ruleset"] | ["world", _, "spell", "ruleset"], str():
                return self._id(value)
            case ["mages", _, "effects", _, "running", "again", "ruleset"], str():
                return self._id(value)
            case _, dict():
                return {self._key(path, key): self._value([*path, key], inner) for key, inner in value.items()}
        return value


def _changed(ruleset_id: str, is_taken: bool) -> str:
    if is_taken:
        return f"Its ruleset {ruleset_id} has been changed, and the campaign goes on with the changed one."
    return f"Its ruleset {ruleset_id} has been changed, but here the campaign goes on with the bundled one."
