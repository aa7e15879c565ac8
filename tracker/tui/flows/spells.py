"""The selected mage's spellbook."""

from tracker.actions.changes.spell_picks import LearnPicked
from tracker.actions.changes.spells import Forget, Learn, Relearn, Unlearn
from tracker.base.text import capitalised, clean_name, counted
from tracker.tui.dialogs.spellbook import Chosen, Spellbook, Wanted
from tracker.tui.drawings import mages
from tracker.tui.flows.acting import act, play
from tracker.tui.flows.asking import ask, fill, pick
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views import spell_list
from tracker.views.records import FieldView, MageView, SpellView, joined


async def book(window: Window) -> None:
    """It closes once a spell is learnt, whether that is a ready one or typed in."""
    uid = window.reader().caster_uid(window.mage.uid)
    while mage := window.mage_with(uid):
        wanted = await _choose(window, mage)
        if wanted is None:
            return
        if wanted.offers:
            await play(window, LearnPicked(mage=uid, picks=tuple(offer.pick for offer in wanted.offers)))
        chosen = wanted.chosen
        if isinstance(chosen, Relearn):
            await play(window, chosen)
        elif isinstance(chosen, SpellView):
            await _act_on(window, mage, chosen)
        if not isinstance(chosen, str):
            return
        if await _add(window, mage, chosen) or not mage.spells:
            return
        window.reload()


async def _choose(window: Window, mage: MageView) -> Wanted | None:
    reader = window.reader()
    offers = spell_list.to_learn(reader, mage.uid)

    def in_full(offer: spell_list.SpellOffer) -> SpellView | None:
        return spell_list.in_full(reader, mage.uid, offer.pick)

    if mage.spells:
        wanted = await ask(window, Spellbook(f"{mage.name}'s spellbook", _pages(mage), offers, in_full))
        if wanted != Wanted([], ""):
            return wanted
    if not offers:
        return Wanted([], "")
    return await ask(window, Spellbook(f"{mage.name} learns", [], offers, in_full))


def _pages(mage: MageView) -> list[Option[Chosen]]:
    options: list[Option[Chosen]] = [Option("", "Add a spell…", words="new learn")]
    for spell in mage.spells:
        told = joined(". ", capitalised(spell.does_in_words), spell.does.text)
        options.append(Option(spell, spell.name, spell.barred or spell.summary, body=told))
    forgotten = sum(spell.forgotten for spell in mage.spells)
    if forgotten:
        options.append(Option(Relearn(mage=mage.uid), "Relearn all", counted(forgotten, "forgotten spell")))
    return options


async def _add(window: Window, mage: MageView, name: str | None) -> bool:
    fields = [FieldView("name", "Name")]
    title = f"{mage.name}: a new spell"
    name = name or await fill(window, title, fields, lambda typed: clean_name(typed["name"], "A spell's name"))
    return bool(name and await act(window, Learn, f"{mage.name}: {name}", mage=mage.uid, spell=name))


async def _act_on(window: Window, mage: MageView, spell: SpellView) -> None:
    options: list[Option[type[Learn | Forget | Unlearn]]]
    if spell.forgotten:
        options = [Option(Learn, "Relearn or edit", words="edit")]
    else:
        options = [Option(Learn, "Edit or rename", words="edit"), Option(Forget, "Mark as forgotten", words="forget")]
    options.append(Option(Unlearn, "Remove from the list", words="delete"))
    action = await pick(window, spell.name, options, lambda width: mages.spell_facts(spell, "", width))
    if action:
        await act(window, action, f"{mage.name}: {spell.name}", mage=mage.uid, spell=spell.uid)
