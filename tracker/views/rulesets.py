"""Which ruleset a campaign plays by: the file, or its own copy."""

from tracker.base.errors import Fix, Refused
from tracker.base.text import find_id, match_id
from tracker.engine.expressions.scope import Scope
from tracker.engine.state import Mage
from tracker.library.ruleset_files import RulesetSnapshot, is_bundled
from tracker.rules.schema import Ruleset
from tracker.views.vantage import Vantage


class RulesetReader(Vantage):
    """The part of `CampaignReader` that gives rulesets."""

    def rules(self, ruleset_id: str) -> Ruleset:
        """The ruleset from its file; or the campaign's copy, if the file is broken, gone, or not the imported one."""
        if ruleset_id in self.rules_read:
            return self.rules_read[ruleset_id]
        copies = self.save.rulesets
        if self.seat:
            self.rules_read[ruleset_id] = copies.by_digest(copies.digest(ruleset_id))
        else:
            snapshot = self._snapshot(ruleset_id)
            copies.keep(ruleset_id, snapshot)
            self.rules_read[ruleset_id] = snapshot.rules
        return self.rules_read[ruleset_id]

    def _snapshot(self, ruleset_id: str) -> RulesetSnapshot:
        copies = self.save.rulesets
        path = self.library.paths().get(ruleset_id)
        try:
            snapshot = self.library.snapshot(ruleset_id, lambda: copies.current(ruleset_id))
        except Refused as refusal:
            copy = copies.current(ruleset_id)
            if copy is None:
                raise
            trouble = getattr(refusal, "summary", str(refusal).removesuffix("."))
            warning = f"{trouble}. This campaign goes on with its own last good copy."
            fix = Fix.CHECK_RULESET if path else Fix.FORK_COPY
            self.warnings.append(Refused(warning, fix, ruleset_id))
            return copy
        if not copies.is_carried(ruleset_id):
            return snapshot
        copy = copies.current(ruleset_id)
        if copy and path and not is_bundled(path) and not copy.rules.has_rules_of(snapshot.rules):
            self.warnings.append(
                Refused(
                    f"{path} differs from the {ruleset_id} that was imported into this campaign, which goes on with "
                    "its own. To play by that file, fork it under another id, and convert the mages to the fork."
                )
            )
            return copy
        return snapshot

    def refresh_copies(self) -> None:
        """Brings the copy of each ruleset in play up to date, for the seats."""
        meta = self.save.meta
        if (meta.seat_steps or meta.link_tags) and not self.seat:
            for ruleset_id in {mage.ruleset for mage in self.state.mages.values()}:
                self.rules(ruleset_id)

    def ruleset_id(self, word: str) -> str:
        if self.seat:
            return match_id(word, self.rulesets_in_play(), "Nobody here plays by the ruleset")
        return find_id(word, self.save.rulesets.ids()) or self.library.find(word)

    def rulesets_in_play(self) -> list[str]:
        return list(dict.fromkeys(mage.ruleset for mage in self.mages()))

    def scope(self, mage: Mage) -> Scope:
        """The mage's stats as this viewer may know them."""
        return Scope(self.visible, self.rules(mage.ruleset), self.visible.mages.get(mage.uid, mage))
