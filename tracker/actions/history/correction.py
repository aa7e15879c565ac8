"""Playing one old step again with another target, amount or outcome, and then every later step."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, NamedTuple

import msgspec
from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.changes.casts import Benny, Cast
from tracker.actions.changes.damage import Damage
from tracker.actions.history import aims, knock_ons, supplying, verdicts
from tracker.actions.history.aims import Aim
from tracker.actions.history.later_steps import LaterStep, Replayed, play_run, runs
from tracker.actions.history.reused_input import NotingInput, ReusedInput
from tracker.actions.history.rewinding import (
    as_it_stands,
    conclude,
    entry_number,
    played_on,
    require_the_gms_view,
    rewound,
    taken_in,
)
from tracker.actions.history.verdicts import Verdict
from tracker.actions.parameters import Parameter
from tracker.actions.recording import record_of
from tracker.actions.transaction import Transaction
from tracker.actions.typed import unclear
from tracker.base.errors import Refused, quoted
from tracker.base.text import clean_name, counted, find_named
from tracker.engine import secrecy
from tracker.engine.expressions.functions import split_names
from tracker.engine.journal.events import GM_ONLY, AnyEvent, CastOdds, Differs, Headline, Rolled
from tracker.engine.journal.veil import event_seen
from tracker.engine.state import Campaign
from tracker.store.records import Played, Retold
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader
from tracker.views.records import Choice, StepKey

_ONLY_THESE = "Only a cast, damage or healing can be put right."
_INSTEAD_OF = Parameter("Instead of", "The one old target to replace. The others stay.", "instead-of", "NAME")
_WENT = Parameter("Went", "How it went: saved, failed, half, full, hit, missed or critical.", "went", "HOW")


class Correct(Action, frozen=True, kw_only=True):
    """Change the target, the amount or a save or hit in an old cast, damage or healing, and keep all that came after.

    N is the number of its entry in the GM's log. It keeps its dice and answers, and so does each later step.
    """

    command = "correct"
    example = "correct 43 --target Grom --preview"
    title = "Put an old step right"
    kind = "retract"  # to players, a blow that is moved to someone hidden is one that was taken back
    rolls = True

    number: Annotated[str, Parameter("Entry", "Its number in the journal.", metavar="N")]
    target: Annotated[str, Parameter("Target", "All its targets, with commas between.", "target", "NAMES")] = ""
    instead_of: Annotated[str, _INSTEAD_OF] = ""
    amount: Annotated[str, Parameter("Amount", "The damage or healing, before any save.", "amount", "N")] = ""
    who: Annotated[str, Parameter("Who", "The targets for whom it went otherwise.", "who", "NAMES")] = ""
    went: Annotated[str, _WENT] = ""

    def apply(self, tx: Transaction) -> Headline:
        require_the_gms_view(tx)
        if not (self.target.strip() or self.amount.strip() or self.went.strip()):
            raise Refused("Give the step's true target, its true amount, or how it went for a target.")
        if self.who.strip() and not self.went.strip():
            raise Refused(f"Say how it went for {quoted(self.who)}, such as saved or missed.")
        if self.went.strip() and self.target.strip():
            raise Refused("Put the targets right first, and then how it went for them.")
        if self.instead_of.strip() and not self.target.strip():
            raise Refused(f"Give the target who takes the place of {quoted(self.instead_of)}.")
        number, today = _step_meant(tx, entry_number(tx, self.number)), tx.state
        was = as_it_stands(tx, number).title
        if _aimed(tx, number) is None:
            raise Refused(f'"{was.text}" has no target or amount. {_ONLY_THESE}')
        steps = rewound(tx, number)
        played_on(tx, [step for step in steps if step.number < number], "as it did")
        run = runs([step for step in steps if step.number >= number])[0]
        old_plays, new_plays = self._play_both_ways(tx, run, today)
        retold = {step.number: _retold(tx, step, play) for step, play in zip(run, new_plays, strict=True)}
        of_rolls = [text for step, play in zip(run, new_plays, strict=True) for text in knock_ons.of_step(step, play)]
        new_rolls = _new_rolls(old_plays, new_plays)
        for step, play in supplying.play_on(tx, [step for step in steps if step.number > run[-1].number]):
            of_rolls += taken_in(tx, step, play)
            if step.number in tx.supplied:
                new_rolls += knock_ons.of_supply(play, tx.supplied[step.number])
        conclude(tx, today, number, of_rolls)
        tx.retold = retold
        told = [Differs(text=text, causes=[GM_ONLY]) for text in self._changes(run[0].played, old_plays[0].tx, today)]
        tx.ledger.journal.events[:0] = [replace(event, time=tx.state.now) for event in (*told, *new_rolls)]
        return _headline(tx.state, was, new_plays[0].title)

    def _changes(self, played: Played, tx: Transaction, today: Campaign) -> Iterator[str]:
        """What is changed in a cast, where its title does not show that."""
        aimed = aims.aimed_action(played)
        if not isinstance(aimed, Cast):
            return
        if self.went.strip():
            for aim in self._whom_it_went_for(tx, aims.targets_of(tx, aimed, played), today):
                yield f"Changed: {aim.name} {verdicts.in_words(self.went)}."
        if self.amount.strip():
            yield f"Changed: the spell's amount is {self.amount.strip()}."

    def _play_both_ways(
        self, tx: Transaction, run: list[LaterStep], today: Campaign
    ) -> tuple[list[Replayed], list[Replayed]]:
        """First as it was, to learn what each die and answer was for. `run` is the step, with any Bennies."""
        before = tx.state.clone()
        noted = [NotingInput(step.played, step.events) for step in run]
        old_plays = play_run(tx, [step._replace(inputs=inputs) for step, inputs in zip(run, noted, strict=True)])
        tx.continue_from(before)
        first, replaced = self._corrected(tx, run[0].played, today, noted)
        uids = {new.uid: old.uid for new, old in replaced.items()}
        names = {new.name: old.name for new, old in replaced.items()}
        steps = []
        for step, inputs in zip([run[0]._replace(played=first), *run[1:]], noted, strict=True):
            steps.append(step._replace(inputs=ReusedInput(inputs, tx.inputs, uids, names)))
        try:
            new_plays = play_run(tx, steps)
        except Refused as refusal:
            raise Refused(f"That step could not have gone that way. {refusal}") from refusal
        if self.amount.strip() and first.action == Cast.command:
            _check_amounts_fit(len(self.amount.split(",")), new_plays)
        return old_plays, new_plays

    def _corrected(
        self, tx: Transaction, played: Played, today: Campaign, noted: list[NotingInput]
    ) -> tuple[Played, dict[Aim, Aim]]:
        """The step's new record, and whom each new target replaces. `tx` is at the moment before the step.

        Any new answers go into `noted`.
        """
        aimed = aims.aimed_action(played)
        assert aimed
        action: Action = aimed
        old = new = aims.targets_of(tx, aimed, played)
        if self.target.strip():
            new = self._targets(tx, aimed, old, today)
            action = aims.with_targets(tx, aimed, old, new)
        has_new_answers = False
        if self.went.strip():
            meant = self._whom_it_went_for(tx, old, today)
            if isinstance(aimed, Cast):
                changed = [verdicts.answer_anew(noted, aim.name, self.went) for aim in meant]
                has_new_answers = any(changed)
            elif isinstance(aimed, Damage):
                action = verdicts.with_half(aimed, meant, self.went)
            else:
                raise Refused("That step had no save, hit or half. Change its amount instead.")
        if self.amount.strip():
            action = aims.with_amount(action, self.amount.strip())
        if not isinstance(action, Cast):
            action = action.resolved(tx)
        is_same = action == aimed or (new == old and not (self.amount.strip() or self.went.strip()))
        if is_same and not has_new_answers:
            raise Refused("That is how the step stands already, so there is nothing to put right.")
        played = replace(played, action=action.command, parameters=msgspec.to_builtins(action))
        played.people = played.people | {aim.name: aim.uid for aim in new if aim.uid}
        if any(secrecy.is_secret(tx.state, str(aim.uid)) for aim in new):
            played.for_players = False  # or the hidden could not be reached
        return played, aims.replacements(old, new)

    def _targets(self, tx: Transaction, action: aims.Aimed, old: list[Aim], today: Campaign) -> list[Aim]:
        if isinstance(action, Cast):
            unclear.check_names(tx, tx.mage(action.mage), self.target)
        names = split_names(self.target)
        if _aim(tx, self.target, today, old).uid:
            names = [self.target]
        named = [_aim(tx, name, today, old) for name in names]
        if not named:
            raise Refused(f"{quoted(self.target)} names nobody. Give the targets, with commas between.")
        for stranger in (aim for aim in named if not aim.uid):
            if not isinstance(action, Cast):
                tx.mage(stranger.name)  # refuses, with the nearest name
            clean_name(stranger.name, "A target's name")
        if not self.instead_of.strip():
            return named
        place = _place_among(tx, self.instead_of, today, old)
        return [*old[:place], *named, *old[place + 1 :]]

    def _whom_it_went_for(self, tx: Transaction, old: list[Aim], today: Campaign) -> list[Aim]:
        names = split_names(self.who)
        if names and _aim(tx, self.who, today, old).uid:
            names = [self.who]
        if names:
            return [old[_place_among(tx, name, today, old)] for name in names]
        if len(set(old)) != 1:
            raise Refused(f"Say for whom it went that way. That step named {_listed(old)}.")
        return old[:1]


def _place_among(tx: Transaction, typed: str, today: Campaign, old: list[Aim]) -> int:
    meant = _aim(tx, typed, today, old)
    for place, aim in enumerate(old):
        if aim.is_same(meant):
            return place
    raise Refused(f"{quoted(typed)} was no target of that step. It named {_listed(old)}.")


def _listed(targets: list[Aim]) -> str:
    return ", ".join(aim.name for aim in targets) or "nobody"


def _aim(tx: Transaction, typed: str, today: Campaign, old: list[Aim]) -> Aim:
    """Whom a name means today, or else meant at the time of the step, by the name that they had then."""
    name = typed.strip()
    mage = find_named(name, today.mages.values()) or tx.find_mage(name)
    if mage is None:
        return Aim(name)
    if mage.uid in tx.state.mages:
        return Aim(tx.state.mages[mage.uid].name, mage.uid)
    if any(map(Aim(name).is_same, old)):
        return Aim(name)  # a stranger then
    raise Refused(f"{mage.name} joined the campaign after that step, and so cannot have been its target.")


def _step_meant(reader: CampaignReader, number: int) -> int:
    """A correction stands for the step that it put right, and a Benny for its cast."""
    entry = reader.save.journal.entry(number)
    if entry.retold:
        return min(entry.retold)
    if entry.played and entry.played.action == Benny.command:
        return int(entry.played.parameters.get("cast", number))
    return number


def _aimed(reader: CampaignReader, number: int) -> tuple[aims.Aimed, Played] | None:
    played = as_it_stands(reader, number).played
    action = played and aims.aimed_action(played)
    if played and action:
        return action, played
    return None


def _check_amounts_fit(given: int, plays: list[Replayed]) -> None:
    """After a Benny, the last roll that landed the spell counts."""
    needed = next((play.tx.ledger.amounts_made for play in reversed(plays) if play.tx.ledger.amounts_made), 0)
    if not needed:
        raise Refused("That cast did no damage or healing, so it has no amount to put right.")
    if given != needed:
        advice = "Give one number." if needed == 1 else "Give one for each, in order, with commas between."
        raise Refused(f"That cast had {counted(needed, 'amount')} of damage or healing. {advice}")


def _retold(tx: Transaction, step: LaterStep, play: Replayed) -> Retold:
    """The odds of a cast are as they were."""
    played = record_of(play.tx, play.action)
    played.rulesets |= step.played.rulesets
    odds = [event for event in tx.save.journal.entry(step.number).events if isinstance(event, CastOdds)]
    return Retold(play.title, played, [*play.tx.ledger.journal.events, *odds], play.tx.outcome)


def _new_rolls(old_plays: list[Replayed], new_plays: list[Replayed]) -> list[AnyEvent]:
    def rolls(plays: list[Replayed]) -> list[Rolled]:
        return [event for play in plays for event in play.tx.ledger.journal.events if isinstance(event, Rolled)]

    unmatched = Counter((roll.dice, roll.total) for roll in rolls(old_plays))
    new: list[AnyEvent] = []
    for roll in rolls(new_plays):
        unmatched[roll.dice, roll.total] -= 1
        if unmatched[roll.dice, roll.total] < 0:
            new.append(roll)
    return new


def _headline(campaign: Campaign, old: Headline, new: Headline) -> Headline:
    """Players read of a correction only if they know both forms of the step, and can tell them apart."""

    def as_players_read(title: Headline) -> str:
        seen = event_seen(campaign, title)
        return seen.text if seen else ""

    def secrets_of(title: Headline) -> list[str]:
        return secrecy.still_secret(campaign, [str(title.mage), *title.causes, *title.clouded_by])

    old_seen, new_seen = as_players_read(old), as_players_read(new)
    headline = replace(new, cover=new.cover and f"Put right: {new.cover}")
    if old_seen and not new_seen:
        headline = replace(old, cover=f"Taken back: {old.text_seen}", clouded_by=[*old.clouded_by, *secrets_of(new)])
    elif new_seen and not old_seen:
        headline = replace(new, cover=new.text_seen, clouded_by=[*new.clouded_by, *secrets_of(old)])
    elif old_seen == new_seen and old.text != new.text:
        headline.causes = [*new.causes, *secrets_of(old), *secrets_of(new)]
    headline.text, headline.time = f"Put right: {new.text}", campaign.now
    headline.mentions = old.mentions | new.mentions
    headline.was_secret = list(dict.fromkeys([*old.was_secret, *new.was_secret, *secrets_of(old), *secrets_of(new)]))
    return headline


class Correctable(NamedTuple):
    """What can be put right in a step. `people` are those who could be its target."""

    blank: Correct
    targets: list[str]
    people: list[Choice]
    is_a_cast: bool
    verdicts: list[Verdict]


@offered
def of_step(reader: CampaignReader, step: StepKey) -> Correctable | None:
    """None for a step that can only be taken back."""
    require_the_gms_view(reader)
    chosen = entry_number(reader, str(step._place))
    number = _step_meant(reader, chosen)
    aimed = _aimed(reader, number)
    if aimed is None:
        return None
    action, played = aimed
    targets = aims.targets_of(reader, action, played)
    sides = {mage.side for mage in reader.mages() if any(aim.uid == mage.uid for aim in targets)}
    mages = sorted(reader.mages(), key=lambda mage: (mage.retired, mage.side not in sides))
    people = [Choice(mage.name, mage.name, mage.side, reader.marked_secret(mage.key)) for mage in mages]
    names = [aim.name for aim in targets]
    others: list[Verdict] = []
    if isinstance(action, Damage):
        others += verdicts.of_damage(action, targets)
    elif isinstance(action, Cast):
        told = number if reader.save.journal.entry(chosen).retold else chosen  # a Benny tells its own landing
        others += verdicts.of_cast(played, as_it_stands(reader, told).events, targets)
    return Correctable(Correct(number=str(number)), names, people, isinstance(action, Cast), others)
