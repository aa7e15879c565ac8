"""Effects on the selected mage."""

from collections.abc import Callable, Sequence

from tracker.actions.action import Action
from tracker.actions.changes.afflictions import Afflict, Invent
from tracker.actions.changes.cures import Cure, End, Renew, Retime
from tracker.actions.changes.secrets import Hide, Reveal
from tracker.actions.changes.told import Told
from tracker.actions.guides import by_word
from tracker.actions.guides.by_word import Meant
from tracker.base.errors import quoted
from tracker.base.text import unaccented
from tracker.tui.dialogs.effect_list import EffectList, Wanted
from tracker.tui.dialogs.picker import SearchPicker
from tracker.tui.drawings import mages
from tracker.tui.flows.acting import act, act_on_each, choices_for, play
from tracker.tui.flows.asking import ask, pick
from tracker.tui.widgets.finder import Option, matching
from tracker.tui.window import Window
from tracker.views.records import Choice, EffectView, MageView

_ANY_WORD = "Any word, or a new name: blind, cursed for 3 days"


async def manage(window: Window, uid: int | None = None) -> None:
    """`uid` is an effect that was clicked."""
    mage = window.mage
    if uid is not None:
        await _open(window, mage, uid)
        return
    wanted = await ask(window, EffectList(f"{mage.name}'s effects", mage.uid, _search_of(window, mage)))
    if isinstance(wanted, Choice):
        await _open(window, mage, wanted.value)
    elif isinstance(wanted, Meant):
        await _give_meant(window, [mage], wanted)
    elif isinstance(wanted, Cure | End):
        await play(window, wanted)
    elif wanted:
        await give(window, [mage])


def _search_of(window: Window, mage: MageView) -> Callable[[str], list[Option[Wanted]]]:
    """What the mage has comes first. A remedy comes before a new effect only if its name begins with what is typed."""
    part_of_a_spell = [effect.uid for effect in mage.effects if effect.repeats_its_spell]
    borne = [each for each in choices_for(window, End, "effect", mage=mage.uid) if each.value not in part_of_a_spell]
    remedies: list[Option[Wanted]] = [
        Option(Cure(mage=mage.uid, remedy=str(each.value)), each.label, each.detail, words="remedy")
        for each in choices_for(window, Cure, "remedy", mage=mage.uid)
    ]

    def search(said: str) -> list[Option[Wanted]]:
        typed = unaccented(said)
        own = [each for each in borne if typed in unaccented(each.label)]
        options: list[Option[Wanted]] = [Option(each, each.label, each.detail, each.secret) for each in own]
        if not said:
            return [*options, Option("give", "Give an effect…"), *(each for each in remedies if each.detail)]
        named = [each for each in remedies if unaccented(each.label).startswith(typed)]
        others = [each for each in matching(remedies, said) if each not in named]
        new = [_option_for(meant, "Give ") for meant in by_word.effects(window.reader(), [mage.uid], said)]
        return [*options, *named, *new, *others]

    return search


async def _open(window: Window, mage: MageView, ref: int | str) -> None:
    """`ref` is the uid of an effect, or the name of a spell that the mage keeps running."""
    effects = {effect.uid: effect for effect in mage.effects}
    if isinstance(ref, str):
        await _act_on_kept(window, mage, ref)
    elif ref in effects:
        await _act_on(window, mage, effects[ref])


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


async def _fill_in(window: Window, mage: MageView, effect: EffectView) -> None:
    was: str | None = ""
    if effect.may_be:
        options = [Option("", "I was not told"), *(Option(key, name) for key, name in effect.may_be.items())]
        was = await pick(window, "Which was it?", options)
    if was is not None:
        heading = f"{mage.name}: {effect.may_be.get(was, effect.name)}"
        await act(window, Told, heading, f"{effect.name} {effect.dates}.", mage=mage.uid, effect=effect.uid, was=was)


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
    if meant:
        await _give_meant(window, bearers, meant)


async def _give_meant(window: Window, bearers: Sequence[MageView], meant: Meant) -> None:
    names = ", ".join(mage.name for mage in bearers)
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


def _option_for(meant: Meant, verb: str = "") -> Option[Meant]:
    if meant.key:
        return Option(meant, verb + meant.name, meant.text)
    if meant.name:
        return Option(meant, f"Invent {quoted(meant.name)}")
    return Option(meant, "Invent one…")
