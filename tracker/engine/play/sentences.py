"""Fills in a ruleset's texts: as they are, and with the cover that players read if a secret would show in them."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from tracker.dice.syntax import Node, parse
from tracker.engine import secrecy
from tracker.engine.expressions import templates
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import GM_ONLY, GM_OR_SOLO, Said, Sentence
from tracker.engine.play.figures import Figure
from tracker.engine.play.narrator import Narrator, rolls_dice
from tracker.engine.play.scopes import Scopes
from tracker.engine.state import Guise
from tracker.rules.outline import Reads, words_within

Worded = TypeVar("Worded", bound=Sentence)


def filled_in(narrator: Narrator, template: str, why: str | None, scope: Scope) -> Figure[str]:
    """The template's text. Players read "?" for a part that is withheld."""
    scopes = narrator.ledger.scopes
    trees = Reads("", template, "text").trees()
    secrets = _secrets_behind(scopes, scope, trees)
    true = seeming = template
    if any(tree.rolls_dice() for tree in trees):
        rolled = narrator.figure(partial(templates.rolled_in, template=template), why, scope)
        true = seeming = rolled.value
        if rolled.guise:
            seeming = rolled.guise.value or templates.without_dice(template)
            secrets = sorted({*secrets, *rolled.guise.keys})
    text = templates.render(scope, true)
    if secrets:
        cover = templates.render(scopes.as_seen(scope), seeming)
        if cover != text:
            return Figure(text, Guise(secrets, cover))
    return Figure(text)


def worded(narrator: Narrator, event: Worded, template: str, why: str | None = None) -> Worded:
    """Gives the event the template's text, and its cover if players would read it otherwise."""
    text = filled_in(narrator, template, why, narrator.scope)
    event.text = text.value
    if text.guise:
        event.cover, event.clouded_by = text.guise.value, text.guise.keys
    return event


def say(
    narrator: Narrator, template: str, condition: str | None = None, why: str | None = None, audience: str | None = None
) -> None:
    """Tells a sentence if its condition holds. Even the condition may seem otherwise to the players."""
    ledger, scope = narrator.ledger, narrator.scope
    if ledger.quiet:
        return
    holds = seems_to_hold = narrator.holds(condition, why)
    secrets = []
    if condition and not rolls_dice(condition):
        secrets = _secrets_behind(ledger.scopes, scope, [parse(condition)])
    if secrets:
        seems_to_hold = ledger.scopes.as_seen(scope).holds(condition)
    if not (holds or seems_to_hold):
        return
    said = worded(narrator, Said(), template, why)
    if not holds:
        said.text, said.cover = "", said.text_seen
    if holds != seems_to_hold:
        said.clouded_by = sorted({*said.clouded_by, *secrets})
    tells_of_a_withheld_roll = GM_OR_SOLO in said.clouded_by
    if tells_of_a_withheld_roll or not seems_to_hold:
        said.cover = ""
    if audience == "gm":
        said.causes = [GM_ONLY]
    if audience == "all":
        said.to_all = True
        with ledger.journal.caused_by(None), narrator.concealed_only_by([]):
            narrator.tell(said)
    else:
        narrator.tell(said)


def _secrets_behind(scopes: Scopes, scope: Scope, trees: Sequence[Node]) -> list[str]:
    """The secrets that could make these expressions seem otherwise."""
    if not trees or not (scopes.campaign.secrets or scope.guises):
        return []
    words = words_within(trees, scope.rules)
    named = secrecy.keys_behind(scopes.campaign, {name: guise for name, guise in scope.guises.items() if name in words})
    return sorted({*named, *scopes.secrets_read(scope.mage, trees), *scopes.secrets_asked_after(scope, trees)})
