"""A campaign while one action changes it."""

from collections.abc import Iterable, Mapping, Sequence

from tracker.actions.history.past import PastStep, standing_steps
from tracker.base.text import HasName, is_spelt_alike, listed
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import Headline
from tracker.engine.play.inputs import ScriptedInput
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.player import STEP_PLAYER
from tracker.engine.state import Campaign, Effect, Entity, Mage, Resumed, WorldEntry
from tracker.library.ruleset_files import Library
from tracker.rules.schema import Ruleset
from tracker.store.records import Played, Replay, Retold, Supplied
from tracker.store.save import Save
from tracker.views.reader import CampaignReader


class Transaction(CampaignReader):
    """A reader that also changes the campaign, under its lock.

    `began` is the game time before the action, and `past` are the steps that led here, newest first. For the journal's
    entry, a cast sets `outcome` to how it ended, and a retraction sets `retracts` to the number of the entry taken out.
    A correction sets `retold` and `supplied`, and both set `replayed`.
    """

    def __init__(
        self, name: str, save: Save, library: Library, for_players: bool, inputs: ScriptedInput, seat: int = 0
    ) -> None:
        super().__init__(name, save, library, for_players, seat)
        self.inputs = inputs
        self.ledger = Ledger(self.state, self.rules, inputs, STEP_PLAYER, for_players=for_players, by_a_seat=bool(seat))
        self._recorded_rulesets: Mapping[str, str] = {}  # digests, by id
        self.began = self.state.now
        self.outcome = ""
        self.victims: list[int] = []  # the uids of those in the party whom a seat's spell has harmed or hindered
        self.retracts = 0
        self.retold: dict[int, Retold] = {}
        self.supplied: dict[int, Supplied] = {}
        self.replayed: dict[int, Replay] = {}
        self.records_odds = True  # a retraction, which plays thousands of casts, has no use for them
        self.past: Iterable[PastStep] = standing_steps(save)

    def follow_record(self, played: Played, past: Iterable[PastStep]) -> None:
        """For a step that is played again: it gets the same uids, people and copies of the rulesets as it first did."""
        self._recorded_rulesets = played.rulesets
        self.past = past
        self.ledger.uids.earlier = played.uids
        self.ledger.people.earlier = played.people
        self.ledger.people.is_played_again = True
        self.take_up(played.resumed, played.seat)

    def keeps_recorded_name(self, name: str, others: Iterable[HasName]) -> bool:
        """Whether a new mage or spell gets this name unchecked, because the step is played again.

        An older release took names that cannot be seen, or told apart. Only one of the same spelling is in the way.
        """
        return self.ledger.people.is_played_again and not any(is_spelt_alike(name, other.name) for other in others)

    def continue_from(self, campaign: Campaign) -> None:
        """Goes on from another state, and drops the events so far. No uid is given out a second time."""
        campaign.serial = max(campaign.serial, self.state.serial)
        self.save.campaign = campaign
        vars(self).pop("visible", None)  # it is cached
        old = self.ledger
        self.ledger = Ledger(campaign, self.rules, self.inputs, STEP_PLAYER, for_players=self.for_players)
        self.ledger.by_a_seat = old.by_a_seat
        self.ledger.uids.earlier = old.uids.earlier
        self.ledger.people.earlier = old.people.earlier
        self.ledger.people.is_played_again = old.people.is_played_again

    def take_up(self, resumed: Resumed, mage: int) -> None:
        """If the step has waited, it now waits no longer."""
        self.ledger.resumed = resumed
        if resumed:
            self.ledger.by_a_seat = True
            self.ledger.waited = self.state.end_wait(mage)

    def rules(self, ruleset_id: str) -> Ruleset:
        if ruleset_id in self._recorded_rulesets:
            return self.save.rulesets.by_digest(self._recorded_rulesets[ruleset_id])
        return super().rules(ruleset_id)

    def scope_for_checks(self, mage: Mage) -> Scope:
        """The mage's stats just now, as this viewer knows them, so that no refusal tells of a secret."""
        scope = self.ledger.scopes.of(mage)
        return self.ledger.scopes.as_seen(scope) if self.for_players else scope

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
        headline = Headline(text=pattern.format(listed([mage.name for mage in mages])))
        headline.clouded_by = [mage.key for mage in mages if self.marked_secret(mage.key)]
        known = [mage.name for mage in mages if mage.key not in headline.clouded_by]
        if known and headline.clouded_by:
            headline.cover = pattern.format(listed(known))
        self.ledger.journal.mentions |= {mage.name: mage.uid for mage in mages}
        return self.stamped(headline)

    def stamped(self, headline: Headline, mage: Mage | None = None, about: Entity | None = None) -> Headline:
        """Players do not read a headline about a thing whose name tells values that were made from a secret."""
        if isinstance(about, Effect | WorldEntry):
            for key, value in about.values.items():
                is_in_its_name = isinstance(about, WorldEntry) or isinstance(value, str)
                guise = about.guises.get(f"values.{key}")
                if is_in_its_name and guise:
                    headline.causes += guise.keys
        with self.ledger.journal.caused_by(about):
            return self.ledger.journal.stamped(headline, mage)
