"""Effects that the player of a wizard entered late. They were there from their start, though no state says so."""

from msgspec.structs import replace

from tracker.base import limits
from tracker.engine.play import effects
from tracker.engine.play.inputs import NoInput
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.play.player import STEP_PLAYER
from tracker.engine.state import Campaign, Effect, Mage
from tracker.rules.schema import Rulebook

_Stages = list[tuple[int, Effect]]  # an effect as it was from each time on, newest first


class Backdated:
    """Gathers them while the journal is walked backwards."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._stages: dict[int, dict[int, _Stages]] = {}  # by the uid of the mage, and then by that of the effect

    def add(self, campaign: Campaign, mage: Mage, effect: Effect) -> None:
        ledger = Ledger(campaign, self._rulebook, NoInput(), STEP_PLAYER)
        scope = ledger.scopes.of(mage).without_asking()
        stages: _Stages = []
        stage = effect
        while stage.ticks and stage.next_tick is not None and len(stages) < limits.EVENTS_PER_GRAPH:
            ticked = stage.next_tick - stage.period
            stages.append((ticked, stage))
            stage = replace(stage, ticks=stage.ticks - 1, next_tick=ticked)
            stage.stats, stage.casting = effects.amounts(Narrator(ledger, scope), stage, scope, why=None)
        if not stage.ticks:
            stages.append((effect.started, stage))
        self._stages.setdefault(mage.uid, {})[effect.uid] = stages

    def redate(self, by: int) -> None:
        for of_one_mage in self._stages.values():
            for uid, stages in of_one_mage.items():
                of_one_mage[uid] = [(time + by, replace(each, started=each.started + by)) for time, each in stages]

    def times(self, mage: int) -> list[int]:
        """When one of them began, or changed what it does."""
        return [time for stages in self._stages.get(mage, {}).values() for time, _ in stages]

    def given_to(self, mage: Mage, now: int) -> Mage:
        """The mage with those that had begun by this time."""
        borne = mage.effects
        for uid, stages in self._stages.get(mage.uid, {}).items():
            stage = next((each for time, each in stages if time <= now), None)
            if stage and uid not in borne:
                replaced = {key for key, other in borne.items() if stage.rule.single and other.id == stage.id}
                borne = {key: other for key, other in borne.items() if key not in replaced} | {uid: stage}
        if borne is mage.effects:
            return mage
        return replace(mage, effects=borne)
