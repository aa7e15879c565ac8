"""Effects on the selected mage."""

from collections.abc import Sequence

from tracker.actions.action import Action
from tracker.actions.changes.afflictions import Afflict, Invent
from tracker.actions.changes.cures import Cure, End, Renew, Retime
from tracker.actions.changes.secrets import Hide, Reveal
from tracker.actions.changes.told import Told
from tracker.actions.guides import by_word
from tracker.actions.guides.by_word import Meant
from tracker.base.errors import Refused, quoted
from tracker.tui.dialogs.picker import SearchPicker
from tracker.tui.drawings import mages
from tracker.tui.flows.acting import act, act_on_each, choices_for, play
from tracker.tui.flows.asking import ask, options_of, pick, pick_if_several
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views.records import EffectView, MageView

_ANY_WORD = "Any word, or a new name: blind, cursed for 3 days"


async def manage(window: Window, uid: int | None = None) -> None:
    mage = window.mage
    options = options_of(choices_for(window, End, "effect", mage=mage.uid))
    if not options:
        raise Refused(f"{mage.name} has no effects. Press g to give one.")
    chosen: int | str | None = uid
    if uid is None:
        chosen = await pick_if_several(window, f"{mage.name}'s effects", options)
    effects = {effect.uid: effect for effect in mage.effects}
    if isinstance(chosen, str):
        await _act_on_kept(window, mage, chosen)
    elif chosen in effects:
        await _act_on(window, mage, effects[chosen])


async def _act_on(window: Window, mage: MageView, effect: EffectView) -> None:
    """The first choice only opens a form, so that Enter alone does no harm."""
    options: list[Option[type[Action]]] = [Option(Retime, "Change its time left")]
    if effect.has_unknowns:
        options.insert(0, Option(Told, Told.title, words="told"))
    options.insert(1, Option(End, "End it", words="delete remove dispel recovered over worn off"))
    if effect.upkeep is not None:
        options.append(Option(Renew, f"Renew it for {effect.upkeep}"))
    if effect.cures:
        options.append(Option(Cure, "Apply a remedy to it", words="cure heal"))
    if effect.secret:
        options.append(Option(Reveal, "Reveal it to the players"))
    elif window.campaign.is_gm:
        options.append(Option(Hide, "Hide it from the players"))
    heading = f"{mage.name}: {effect.name}"
    action = await pick(window, heading, options, lambda width: mages.effect_in_full(effect, width))
    if action is Renew:
        await play(window, Renew(mage=mage.uid, spell=effect.uid))
    elif action is Told:
        await _fill_in(window, mage, effect)
    elif action:
        await act(window, action, heading, mage=mage.uid, effect=effect.uid)


async def _act_on_kept(window: Window, mage: MageView, spell: str) -> None:
    options: list[Option[End | Renew | None]] = [
        Option(None, "Leave it running"),
        Option(End(mage=mage.uid, effect=spell), "End it on everyone", words="delete remove drop"),
    ]
    if any(kept.has_upkeep for kept in mage.keeping if kept.name == spell):
        options.insert(1, Option(Renew(mage=mage.uid, spell=spell), "Renew it"))
    bearers = ", ".join(kept.on for kept in mage.keeping if kept.name == spell)
    action = await pick(window, f"{mage.name} keeps {spell} running", options, f"It lies on {bearers}.")
    if action:
        await play(window, action)


async def told(window: Window) -> None:
    mage = window.mage
    options = [Option(effect, effect.name, effect.ending) for effect in mage.effects if effect.has_unknowns]
    if not options:
        raise Refused(f"Nothing about {mage.name} is unknown. Press x to change an effect, or g to add one.")
    effect = await pick_if_several(window, "Which effect were you told of?", options)
    if effect:
        await _fill_in(window, mage, effect)


async def _fill_in(window: Window, mage: MageView, effect: EffectView) -> None:
    was: str | None = ""
    if effect.may_be:
        options = [Option("", "I was not told"), *(Option(key, name) for key, name in effect.may_be.items())]
        was = await pick(window, "Which was it?", options)
    if was is not None:
        heading = f"{mage.name}: {effect.may_be.get(was, effect.name)}"
        await act(window, Told, heading, f"{effect.name} {effect.dates}.", mage=mage.uid, effect=effect.uid, was=was)


async def cure(window: Window) -> None:
    mage = window.mage
    if not choices_for(window, Cure, "remedy", mage=mage.uid):
        raise Refused(f"{mage.ruleset_name} has no remedies. Press x to end an effect, or P to heal.")
    await act(window, Cure, f"A remedy for {mage.name}")


async def afflict(window: Window) -> None:
    await give(window, [window.mage])


async def give(window: Window, bearers: Sequence[MageView]) -> None:
    """Finds an effect by any word, or else offers to invent it."""

    def search(said: str) -> list[Option[Meant]]:
        meanings = by_word.effects(window.reader(), [mage.uid for mage in bearers], said)
        return [_option_for(meant) for meant in meanings]

    names = ", ".join(mage.name for mage in bearers)
    first, *others = search("")
    meant: Meant | None = first.value
    if others:
        meant = await ask(window, SearchPicker(f"Give {names} an effect", _ANY_WORD, search))
    if meant is None:
        return
    known = {}
    heading = f"{names}: {meant.name}" if meant.name else f"A new effect on {names}"
    if meant.length:
        known["left"] = meant.length
        heading += f" for {meant.length}"
    if meant.key:
        await act_on_each(window, Afflict, bearers, heading, effect=meant.key, **known)
        return
    if meant.name:
        known["name"] = meant.name
    await act_on_each(window, Invent, bearers, heading, **known)


def _option_for(meant: Meant) -> Option[Meant]:
    if meant.key:
        return Option(meant, meant.name, meant.text)
    if meant.name:
        return Option(meant, f"Invent {quoted(meant.name)}")
    return Option(meant, "Invent one…")
