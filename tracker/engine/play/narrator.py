"""Tells what a list of steps does: each roll and each sentence, as it is and as the players may hear it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from operator import methodcaller
from typing import NamedTuple, TypeVar

from tracker.base import limits
from tracker.dice.evaluate import Value
from tracker.dice.rolls import Dice, Roll
from tracker.dice.syntax import Node, parse
from tracker.engine import secrecy
from tracker.engine.expressions import templates
from tracker.engine.expressions.budget import OverLimit
from tracker.engine.expressions.scope import Scope, Throw, Thrower
from tracker.engine.journal.events import GM_ONLY, GM_OR_SOLO, AnyEvent, Rolled, RowHit, Said, Sentence
from tracker.engine.play.figures import Figure, PlayersReckoning, Result, Work, give_name
from tracker.engine.play.inputs import RollRequest
from tracker.engine.play.ledger import Ledger
from tracker.engine.state import Guise
from tracker.engine.stats.modifiers import Modifiers
from tracker.rules.outline import Reads, nodes_within, words_within
from tracker.rules.schema import Row

Told = TypeVar("Told", bound=AnyEvent)
Worded = TypeVar("Worded", bound=Sentence)


@lru_cache(maxsize=4096)
def _rolls_dice(source: str) -> bool:
    return parse(source).rolls_dice()


class Asking(NamedTuple):
    """How dice are asked for. With `tells_only_if_typed`, players are not told a number that the app has rolled."""

    why: str | None
    needs_faces: bool = False
    tells_only_if_typed: bool = False

    def withholds(self, throw: Throw) -> bool:
        return self.tells_only_if_typed and isinstance(throw, Roll) and throw.by_app


class Narrator:
    """`concealed_by` are the keys of the secrets that hide whatever is told now."""

    def __init__(self, ledger: Ledger, scope: Scope) -> None:
        self.ledger = ledger
        self.scope = scope
        self.concealed_by: list[str] = []
        self._in_secret_table = False
        self._secrets_made: list[str] = []
        self._first_event = len(ledger.journal.events)

    def tell(self, event: Told) -> Told:
        journal = self.ledger.journal
        if len(journal.events) - self._first_event >= limits.LINES_PER_CAST:
            raise OverLimit(f"This cast ran past {limits.LINES_PER_CAST} rolls and results. Give its rules a way out.")
        event.causes = [*event.causes, *self.concealed_by]
        return journal.record(event, self.scope.mage)

    @property
    def is_unseen(self) -> bool:
        """Whether players would not hear what is told now."""
        return bool(self.concealed_by) or self.ledger.journal.is_unseen(self.scope.mage)

    @property
    def would_give_away(self) -> bool:
        """Whether a question here would tell players of a secret. A secret row's own questions must still be put."""
        campaign = self.ledger.campaign
        kept_by = any(secrecy.is_secret(campaign, key) for key in self.concealed_by)
        return kept_by or self.ledger.journal.is_unseen(self.scope.mage)

    @property
    def makes_secrets(self) -> bool:
        """Whether a secret has brought about what happens now. A secret size does not hide what its effect starts."""
        return any(not key.endswith(".size") for key in self.concealed_by)

    # Dice and figures

    def rolling(self, why: str | None) -> Scope:
        """The scope, with dice that are told with this reason. For what may read a secret, use `figure`."""
        return self.scope.with_thrower(self._thrower(Asking(why), []))

    def figure(self, work: Work[Result], why: str | None, scope: Scope | None = None) -> Figure[Result]:
        """Does the work, in the narrator's own scope unless another is given. Its dice are told with this reason."""
        return self.thrown(work, Asking(why), scope or self.scope)[0]

    def whole(self, source: str | int, why: str | None, scope: Scope | None = None) -> Figure[int]:
        if isinstance(source, int):
            return Figure(source)
        return self.figure(lambda scope: scope.whole(source), why, scope)

    def given(self, named: Mapping[str, str | int], why: str | None) -> dict[str, Figure[int | str]]:
        """The values that a step hands on."""
        return {name: self.figure(methodcaller("plain", source), why) for name, source in named.items()}

    def name_values(self, named: Mapping[str, str | int], why: str | None) -> None:
        for name, source in named.items():
            give_name(self.scope, name, self.figure(methodcaller("value", source), why))

    def thrown(self, work: Work[Result], asking: Asking, scope: Scope) -> tuple[Figure[Result], list[Throw]]:
        """As `figure`, with each throw that was made for it."""
        throws: list[tuple[Dice, Throw]] = []
        rolling = scope.with_thrower(self._thrower(asking, throws))
        if self.ledger.quiet or not (self.ledger.campaign.secrets or scope.guises):
            value, guise = work(rolling), None
        else:
            reckoning = PlayersReckoning(self.ledger.scopes, scope)
            with self.concealing(reckoning.secrets_in_dice(work)):
                value = work(rolling)
            guise = reckoning.guise(work, value, throws)
        if any(asking.withholds(throw) for _, throw in throws):
            guise = Guise([GM_OR_SOLO, *(guise.keys if guise else ())])
        return Figure(value, guise), [throw for _, throw in throws]

    def _thrower(self, asking: Asking, throws: list[tuple[Dice, Throw]]) -> Thrower:
        reason = asking.why or "for the rules"

        def throw(dice: Dice) -> Throw:
            secret = not self.ledger.quiet and (self._in_secret_table or self.is_unseen)
            unseen = secret and not self._in_secret_table
            request = RollRequest(dice, reason, asking.needs_faces, secret, unseen, asking.tells_only_if_typed)
            roll = self.ledger.inputs.roll(request)
            if isinstance(roll, Roll):
                faces = roll.called() if asking.needs_faces else ""
                causes = [GM_OR_SOLO] if asking.withholds(roll) else []
                self.tell(Rolled(dice=str(dice), total=roll.total, why=reason, faces=faces, causes=causes))
            throws.append((dice, roll))
            return roll

        return throw

    # Sentences

    def worded(self, event: Worded, template: str, why: str | None = None) -> Worded:
        """Gives the event the template's text, and its cover if players would read it otherwise."""
        text = self.text(template, why, self.scope)
        event.text = text.value
        if text.guise:
            event.cover, event.clouded_by = text.guise.value, text.guise.keys
        return event

    def text(self, template: str, why: str | None, scope: Scope) -> Figure[str]:
        """The template filled in. Players read "?" for a part that is withheld."""
        trees = Reads("", template, "text").trees()
        secrets = self._secrets_behind(trees, scope)
        true = seeming = template
        if any(tree.rolls_dice() for tree in trees):
            rolled = self.figure(partial(templates.rolled_in, template=template), why, scope)
            true = seeming = rolled.value
            if rolled.guise:
                seeming = rolled.guise.value or templates.without_dice(template)
                secrets = sorted({*secrets, *rolled.guise.keys})
        text = templates.render(scope, true)
        cover = templates.render(self.ledger.scopes.as_seen(scope), seeming) if secrets else text
        return Figure(text, None if cover == text else Guise(secrets, cover))

    def say(self, template: str, condition: str | None, why: str | None, audience: str | None) -> None:
        """Tells a sentence if its condition holds. Even the condition may seem otherwise to the players."""
        if self.ledger.quiet:
            return
        holds = seems_to_hold = self._holds(condition, why)
        secrets = self._secrets_behind([parse(condition)], self.scope) if condition else []
        if condition and secrets and not _rolls_dice(condition):
            seems_to_hold = self.ledger.scopes.as_seen(self.scope).holds(condition)
        if not (holds or seems_to_hold):
            return
        said = self.worded(Said(), template, why)
        if holds != seems_to_hold:
            cover = said.cover if said.clouded_by else said.text
            said.text, said.cover = (said.text, "") if holds else ("", cover)
            said.clouded_by = sorted({*said.clouded_by, *secrets})
        if GM_OR_SOLO in said.clouded_by:
            said.cover = ""  # it tells of a casting roll whose number is withheld
        if audience == "gm":
            said.causes = [GM_ONLY]
        if audience == "all":
            said.to_all = True
            with self.ledger.journal.caused_by(None), self._concealed([]):
                self.tell(said)
        else:
            self.tell(said)

    # Secrets

    def test(self, condition: str, why: str | None) -> tuple[bool, list[str]]:
        """Whether a condition holds; and the secrets without which it would have gone the other way."""
        tree = parse(condition)
        secrets = self._secrets_tested([tree]) if self.ledger.campaign.secrets else []
        if not secrets:
            return self._holds(condition, why), []
        with self.concealing(secrets):
            holds = self._holds(condition, why)
        if _rolls_dice(condition):
            return holds, secrets
        # Secret amounts still count here: a roll that fails through them fails in the open.
        unaware = self.scope.with_modifiers(Modifiers(self.scope.mage.effects.values()))
        unaware.modifiers.effect_ids = self.ledger.scopes.as_seen(self.scope).modifiers.effect_ids
        unaware.open_world_only = True
        return holds, secrets if unaware.holds(condition) != holds else []

    def decide(self, source: str, why: str | None) -> tuple[Value, list[str]]:
        """A value that steps branch on; and the secret things that it asks after, which must hide the branch."""
        secrets = self._secrets_tested([parse(source)]) if self.ledger.campaign.secrets else []
        with self.concealing(secrets):
            return self.figure(methodcaller("value", source), why).value, secrets

    @contextmanager
    def concealing(self, keys: Sequence[str]) -> Iterator[None]:
        """What is told meanwhile is also hidden by these secrets."""
        with self._concealed([*self.concealed_by, *keys]):
            yield

    @contextmanager
    def making(self, keys: Sequence[str]) -> Iterator[None]:
        """As `concealing`, for the secrets of something that is being made. A secret row lasts as long as they do."""
        self._secrets_made += keys
        with self.concealing(keys):
            yield

    @contextmanager
    def on_table(self, holds_secret: bool) -> Iterator[None]:
        outer = self._in_secret_table
        self._in_secret_table = outer or holds_secret
        try:
            yield
        finally:
            self._in_secret_table = outer

    def unconceal(self, rolls: Sequence[Rolled]) -> None:
        for roll in rolls:
            self.ledger.journal.set_causes(roll, [key for key in roll.causes if key not in self.concealed_by])

    @contextmanager
    def inside_row(self, row: Row, rolls: Sequence[Rolled]) -> Iterator[None]:
        """A secret row, and the rolls that found it, are hidden by the secret things that it will make."""
        if not row.secret:
            with self._concealed([]):
                yield
            return
        journal = self.ledger.journal
        start = len(journal.events)
        placeholder = f"the row at event {start}"
        outer, self._secrets_made = self._secrets_made, []
        try:
            with self._concealed([placeholder]):
                yield
        finally:
            keys, self._secrets_made = self._secrets_made or [GM_ONLY], outer
            for roll in rolls:
                journal.set_causes(roll, [*roll.causes, *keys])
            for event in journal.events[start:]:
                if placeholder not in event.causes:
                    continue
                causes = [key for key in event.causes if key != placeholder]
                if isinstance(event, RowHit) and row.cover:
                    event.disguise, event.disguised_by = row.cover, keys
                    journal.set_causes(event, causes)
                else:
                    journal.set_causes(event, [*causes, *keys])

    @contextmanager
    def _concealed(self, keys: list[str]) -> Iterator[None]:
        outer, self.concealed_by = self.concealed_by, keys
        try:
            yield
        finally:
            self.concealed_by = outer

    def _holds(self, condition: str | None, why: str | None) -> bool:
        if condition and _rolls_dice(condition):
            return self.figure(lambda scope: scope.holds(condition), why).value
        return self.scope.holds(condition)

    def _secrets_behind(self, trees: Sequence[Node], scope: Scope) -> list[str]:
        """The secrets that could make these expressions seem otherwise."""
        campaign = self.ledger.campaign
        if not trees or not (campaign.secrets or scope.guises):
            return []
        words = words_within(trees, scope.rules)
        named = secrecy.keys_behind(campaign, {name: guise for name, guise in scope.guises.items() if name in words})
        return sorted({*named, *self.ledger.scopes.secrets_read(scope.mage, trees), *self._secrets_tested(trees)})

    def _secrets_tested(self, trees: Sequence[Node]) -> list[str]:
        """The keys of the secret effects and world entries that the expressions ask after."""
        campaign, keys = self.ledger.campaign, []
        for node in (node for tree in trees for node in nodes_within(tree, self.scope.rules)):
            if node.kind == "call" and node.value in ("has", "count"):
                keys += [each.key for each in self.scope.mage.effects.values() if each.id == node.parts[0].value]
            elif node.kind == "call" and node.value == "in_world":
                entries = [entry for entry in campaign.world.values() if entry.id == node.parts[0].value]
                keys += [key for entry in entries for key in secrecy.entry_keys(campaign, entry)]
        return [key for key in keys if secrecy.is_secret(campaign, key)]
