"""What a spell does where it lands: each target may be missed or resist, and is then harmed, healed and bound."""

from msgspec.structs import replace

from tracker.base import limits
from tracker.dice.unknown import UNTOLD, Amount, NotTold
from tracker.engine import secrecy
from tracker.engine.journal.events import Blow, LeftOut, Said, Went
from tracker.engine.play import aiming, blows, curing, doing, effects, held, inflicting, running, spell_dice, unentered
from tracker.engine.play import spell_questions as ask
from tracker.engine.play.aiming import Target
from tracker.engine.play.fate import Course
from tracker.engine.play.figures import Figure, guises_of
from tracker.engine.play.narrator import Narrator
from tracker.engine.play.spell_dice import Dose, Payload
from tracker.engine.state import NOBODY, DelayedSpell, Effect, Guise, Mage, RunningSpell
from tracker.engine.stats import health, spell_details
from tracker.rules.spells import SpellDetails
from tracker.rules.vocabulary import HEAL, HURT


class Landing:
    """One landing of a spell. `reached` are those whom it did not miss, and who did not wholly resist.

    `area` is the effect by which the caster keeps a spell that lingers. Without one, the spell's length is rolled.
    """

    def __init__(
        self, narrator: Narrator, spell: str, does: SpellDetails, course: Course, area: Effect | None = None
    ) -> None:
        self.narrator, self.spell, self.does, self.course, self.area = narrator, spell, does, course, area
        self.ledger, self.caster = narrator.ledger, narrator.scope.mage
        self.reached: list[Target] = []
        self._has_a_caster = self.caster.uid in self.ledger.campaign.mages
        self._is_running = False
        self._has_slipped = False
        self._length: Figure[Amount] = Figure(0)
        if area is None:
            self._length = spell_dice.length(narrator, spell, does, course)

    def linger(self, spell: DelayedSpell) -> None:
        """The caster keeps the spell, to land it again."""
        if self._has_a_caster:
            pattern = self._pattern({})
            assert pattern.running
            pattern.running.again = spell
            self.area = running.start(self.ledger, self.caster, pattern, stranger=NOBODY)

    def reach(self, named: list[Target]) -> None:
        """A sustained spell that reaches nobody is kept up all the same, unless it has a number of targets."""
        does = self.does
        if does.parts:
            self._by_parts(named)
        elif does.attack and named:
            for target in aiming.distinct(named):
                self._strike(self.spell, target)
        else:
            self._all_at_once(aiming.distinct(named))
        if self._has_slipped:
            running.release(self.ledger, self.caster, only_sustained=True)
        elif does.sustained and self._has_a_caster and not (self._is_running or does.targets or self.area):
            running.start(self.ledger, self.caster, self._pattern({}), stranger=NOBODY)

    def _by_parts(self, named: list[Target]) -> None:
        try:
            parts = aiming.count(self.narrator.scope, self.does.parts)
        except NotTold:
            for target in aiming.distinct(named):
                self._leave_out(target)
            return
        if not named:
            for _ in range(parts):
                self._rolled()
        for number, target in enumerate(aiming.dealt(parts, named), 1):
            self._strike(f"{self.spell} ({number} of {parts})" if parts > 1 else self.spell, target)

    def _strike(self, what: str, target: Target) -> None:
        """One attack or one part, which has dice of its own."""
        hit = "yes"
        is_hidden = target.mage and secrecy.is_secret(self.ledger.campaign, target.mage.key)
        if self.does.attack and not self.course.no_save:
            was_struck = target in self.reached and not is_hidden
            if was_struck and target.mage and health.seems_down(self.ledger.scopes.of(target.mage)):
                self.narrator.tell(Said(text=f"{target.name} is down already.", of_a_blow=True))
            hit = ask.hit(self.narrator, what, target)
        if hit == UNTOLD:
            self._leave_out(target)
        elif hit == "no":
            blows.record_of_spell(self.narrator, target, Blow(went="missed"))
        else:
            payload = self._rolled(is_critical=hit == "critical", on="" if is_hidden else target.name)
            self._settle(target, payload, self._resisted(target, []))

    def _all_at_once(self, targets: list[Target]) -> None:
        payload = self._rolled()
        if not self.does.names_its_save:
            for target in targets:
                self._settle(target, payload, self._resisted(target, []))
            return
        # No roll of a target's comes between the saves, so that they can be asked as one question.
        saves = [self._resisted(target, targets[place:]) for place, target in enumerate(targets, 1)]
        for target, resisted in zip(targets, saves, strict=True):
            self._settle(target, payload, resisted)

    def _rolled(self, is_critical: bool = False, on: str = "") -> Payload:
        return spell_dice.payload(self.narrator, self.spell, self.does, self.course, is_critical, on)

    def _resisted(self, target: Target, later: list[Target]) -> str:
        if self.course.no_save or not self.does.can_be_resisted:
            return "no"
        return ask.resisted(self.narrator, self.spell, self.does, target, later)

    def _leave_out(self, target: Target) -> None:
        self.narrator.tell(LeftOut(text=f"what {self.spell} does to {target.name}"))
        for _, _, action in spell_dice.amounts(self.does, self.course):
            self._apply(target, Dose(action, None))

    def _settle(self, target: Target, payload: Payload, resisted: str) -> None:
        """Harm comes first, then a cure, healing and a ward, and last whatever stays."""
        if resisted == UNTOLD:
            self._leave_out(target)
            return
        if resisted == "yes":
            blows.record_of_spell(self.narrator, target, Blow(went="saves"))
            return
        self.reached = aiming.distinct([*self.reached, target])
        is_whole = resisted == "no"
        doses = payload.doses if is_whole else [dose.halved() for dose in payload.doses]
        went: Went = "critical hit" if payload.is_critical else ""
        if not is_whole:
            went = "saves"
        for dose in doses:
            if dose.action == HURT:
                self._tell_of_unseen_harm(target, dose)
                self._apply(target, dose, went, payload.is_critical)
        if self.does.cures and target.mage and not curing.lets_heal(self.ledger, target.mage, self.does.cures):
            doses = [dose for dose in doses if dose.action != HEAL]
        if is_whole and self.does.cures and target.mage and not self.course.reversed:
            also_heals = any(dose.action == HEAL for dose in doses)
            curing.apply_remedy(self.ledger, target.mage, self.does.cures, tells_of_nothing=not also_heals)
            running.lift_the_spent(self.ledger, target.mage)
        for dose in doses:
            if dose.action != HURT:
                self._apply(target, dose, went)
        if not (is_whole or doses):
            blows.record_of_spell(self.narrator, target, Blow(went=went))
        if is_whole and (self.does.lasts or self.does.inflicts):
            self._bind(target, payload)
        elif is_whole and not doses and self.does.can_be_resisted:
            blows.record_of_spell(self.narrator, target, Blow(went="does not save"))

    def _apply(self, target: Target, dose: Dose, went: Went = "", is_critical: bool = False) -> None:
        if target.mage and dose.action == HEAL and self._cannot_judge(target.mage):
            self.narrator.tell(Said(text=f"{target.name}: Heal them by hand, if {self.spell} works on them."))
        elif dose.is_all:
            self._heal_all(target, dose)
        elif dose.amount and target.mage:
            doing.apply_amount(self.ledger, target.mage, dose.action, dose.amount, is_critical=is_critical)
            self._record_blow(target, dose.action, dose.amount, went)
        elif dose.amount:
            doing.leave_to_the_table(self.narrator, dose.action, dose.amount, target.name)
        elif target.mage:
            unentered.mark_action(self.ledger, target.mage, dose.action, dose.dice)

    def _record_blow(self, target: Target, action: str, amount: Figure[int], went: Went) -> None:
        blow = Blow(went=went, action=action, amount=amount.value, guises=guises_of({"amount": amount}))
        if secrecy.is_closed(self.ledger.campaign, target.uid) and not self._is_open_to_all(amount):
            secrets = amount.guise.keys if amount.guise else []
            blow.guises = {"amount": Guise([secrecy.sheet_key(target.uid), *secrets])}
        blows.record_of_spell(self.narrator, target, blow)

    def _is_open_to_all(self, amount: Figure[int]) -> bool:
        """Whether no secret could have moved the amount."""
        rules = self.narrator.scope.rules
        read = spell_details.names_read(replace(self.does, targets="", parts=""))
        return not amount.guise and read <= {*rules.spell, *rules.cast, *rules.casting.offers}

    def _heal_all(self, target: Target, dose: Dose) -> None:
        """Half of all, or its reverse, is no amount that the rules could apply."""
        assert dose.amount
        if dose.action != HEAL:
            self.narrator.tell(Said(text=f"{target.name}: Apply the reverse of full healing by hand."))
        elif dose.amount.value < limits.NUMBER:
            self.narrator.tell(Said(text=f"{target.name}: Apply half of full healing by hand."))
        elif target.mage and HEAL in self.ledger.scopes.rulebook(target.mage.ruleset).actions:
            doing.apply_amount(self.ledger, target.mage, HEAL, dose.amount)
        else:
            self.narrator.tell(Said(text=f"{target.name}: Apply full healing by hand."))

    def _cannot_judge(self, mage: Mage) -> bool:
        """Whether the spell heals only some, and the mage's ruleset does not say whom."""
        own_rules = self.ledger.scopes.rulebook(mage.ruleset)
        return self.does.cures in self.narrator.scope.rules.heals_only_if.keys() - own_rules.heals_only_if.keys()

    def _tell_of_unseen_harm(self, target: Target, dose: Dose) -> None:
        """Players cannot see a foe's points fall, so they hear the amount, unless a secret could have moved it."""
        if dose.amount is None or dose.is_all:
            return
        if secrecy.is_closed(self.ledger.campaign, target.uid) and self._is_open_to_all(dose.amount):
            kind = f"{dose.words.removesuffix('damage').strip()} damage".strip()
            self.narrator.tell(Said(text=f"It deals {dose.amount.value} {kind} to {target.name}.", of_a_blow=True))

    def _bind(self, target: Target, payload: Payload) -> None:
        """Starts what stays on the target: the running spell, and the effects that it inflicts."""
        does, mage = self.does, target.mage
        if self.area and self.area.uid not in self.caster.effects:
            return  # its caster has just lost hold of it
        inflicted = () if self.course.reversed else does.inflicts
        runs_there = bool(does.lasts) and (not does.lingers or bool(does.gives or inflicted or does.save_ends))
        unnoticed = bool(runs_there or inflicted) and ask.goes_unnoticed(self.narrator, self.spell, target)
        if runs_there:
            self._run_on(target, self._borne(payload, inflicted), unnoticed)
        for key in does.inflicts:
            if mage is None:
                verb = "End" if self.course.reversed else "Apply"
                self.narrator.tell(
                    Said(text=f"{target.name}: {verb} {inflicting.name_of(self.narrator, key)} by hand.")
                )
            elif self.course.reversed:
                inflicting.lift(self.narrator, mage, key)
                running.lift_the_spent(self.ledger, mage)
            elif not runs_there:
                inflicting.start(self.narrator, self.spell, mage, key, recovers=does.save_ends, secret=unnoticed)

    def _run_on(self, target: Target, pattern: Effect, unnoticed: bool) -> None:
        self._is_running = True
        if target.mage:
            self._hold(target.mage, running.start(self.ledger, target.mage, pattern, unnoticed=unnoticed))
        elif self._has_a_caster:
            running.start(self.ledger, self.caster, pattern, stranger=target.name)

    def _hold(self, bearer: Mage, spell: Effect) -> None:
        """An effect may end the very spell that holds it, as when a caster paralyses themself."""
        assert spell.running
        for key in spell.running.inflicts:
            if spell.uid in bearer.effects:
                inflicting.hold(self.narrator, spell, bearer, key)
        if bearer is self.caster and self.does.sustained and spell.uid not in bearer.effects:
            self._has_slipped = True

    def _borne(self, payload: Payload, inflicted: tuple[str, ...]) -> Effect:
        """The running spell as a target bears it."""
        effect = self._pattern(payload.changes)
        assert effect.running
        effect.running.inflicts = list(inflicted)
        if self.does.save_ends:
            terms = ask.save_terms(self.narrator, self.does)
            effect.rule = replace(effect.rule, recovers=True)
            effect.running.retry = terms.value
            effect.guises |= guises_of({"retry": terms})
        return effect

    def _pattern(self, changes: dict[str, Figure[Amount]]) -> Effect:
        does = self.does
        kept = RunningSpell(self.caster.uid, upkeep=does.upkeep, locked=self.course.locked, sustained=does.sustained)
        kept.needs_a_bearer = does.sustained and bool(does.targets)
        effect = running.spell_effect(self.ledger, self.spell, does.text, changes, self._length, kept)
        if self.area:
            held.keep_time_with(effect, self.area)
        elif does.until:
            effects.last_until(self.ledger.campaign, effect, does.until, effect.started)
        return effect
