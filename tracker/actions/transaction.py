"""A campaign while one action changes it."""

from collections.abc import Iterable, Mapping, Sequence

from tracker.actions.history.past import PastStep, standing_steps
from tracker.engine.journal.events import Headline
from tracker.engine.play.inputs import ScriptedInput
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.player import STEP_PLAYER
from tracker.engine.state import Campaign, Effect, Entity, Mage, Resumed, WorldEntry
from tracker.library.ruleset_files import Library
from tracker.rules.schema import Ruleset
from tracker.store.save import Save
from tracker.views.reader import CampaignReader


class Transaction(CampaignReader):
    """A reader that also changes the campaign, under its lock.

    `pinned` names the copy of each ruleset to play by, for a step that is played again. `began` is the game time
    before the action, and `outcome` how a cast ended. `past` are the steps that led here, newest first.
    """

    def __init__(
        self, name: str, save: Save, library: Library, for_players: bool, inputs: ScriptedInput, seat: int = 0
    ) -> None:
        super().__init__(name, save, library, for_players, seat)
        self.inputs = inputs
        self.ledger = Ledger(self.state, self.rules, inputs, STEP_PLAYER, for_players=for_players)
        self.pinned: Mapping[str, str] = {}
        self.began = self.state.now
        self.outcome = ""
        self.retracts = 0
        self.past: Iterable[PastStep] = standing_steps(save)

    def continue_from(self, campaign: Campaign) -> None:
        """Goes on from another state, and drops the events so far. No uid is given out a second time."""
        campaign.serial = max(campaign.serial, self.state.serial)
        old, self.save.campaign = self.ledger, campaign
        vars(self).pop("visible", None)
        self.ledger = Ledger(campaign, self.rules, self.inputs, STEP_PLAYER, for_players=self.for_players)
        self.ledger.uids.earlier, self.ledger.people.earlier = old.uids.earlier, old.people.earlier
        self.ledger.people.is_played_again = old.people.is_played_again

    def take_up(self, resumed: Resumed, mage: int) -> None:
        """If the step has waited, it now waits no longer."""
        self.ledger.resumed = resumed
        if resumed:
            self.state.waiting.pop(mage, None)

    def rules(self, ruleset_id: str) -> Ruleset:
        if ruleset_id in self.pinned:
            return self.save.rulesets.by_digest(self.pinned[ruleset_id])
        return super().rules(ruleset_id)

    def headline(self, text: str, mage: Mage | None = None, about: Entity | None = None) -> Headline:
        """What the action says of itself. It is as secret as its mage, and as the thing that it is about."""
        return self.stamped(Headline(text=text), mage, about)

    def sheet_headline(self, text: str, mage: Mage) -> Headline:
        """A headline that tells of the mage's stats or spells."""
        return self.stamped(Headline(text=text, on_sheet=True), mage)

    def group_headline(self, pattern: str, mages: Sequence[Mage]) -> Headline:
        """A headline with the mages' names in its `{}`. Players read it without those who are hidden."""
        if len(mages) == 1:
            return self.headline(pattern.format(mages[0].name), mages[0])
        headline = Headline(text=pattern.format(", ".join(mage.name for mage in mages)))
        if hidden := [mage for mage in mages if self.marked_secret(mage.key)]:
            others = ", ".join(mage.name for mage in mages if mage not in hidden)
            headline.clouded_by = [mage.key for mage in hidden]
            headline.cover = pattern.format(others) if others else ""
        self.ledger.journal.mentions |= {mage.name: mage.uid for mage in mages}
        return self.stamped(headline)

    def stamped(self, headline: Headline, mage: Mage | None = None, about: Entity | None = None) -> Headline:
        """Players do not read a headline about a thing whose name tells values that were made from a secret."""
        if isinstance(about, Effect | WorldEntry):
            told = [
                key for key, value in about.values.items() if isinstance(about, WorldEntry) or isinstance(value, str)
            ]
            guises = [about.guises.get(f"values.{key}") for key in told]
            headline.causes += [key for guise in guises if guise for key in guise.keys]
        with self.ledger.journal.caused_by(about):
            return self.ledger.journal.stamped(headline, mage)
