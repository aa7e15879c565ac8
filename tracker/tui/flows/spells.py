"""The selected mage's spellbook."""

from tracker.actions.changes.spells import Forget, Learn, Relearn, Unlearn
from tracker.base.text import capitalised, clean_name, counted
from tracker.tui.dialogs.picker import Picker
from tracker.tui.drawings import mages
from tracker.tui.flows.acting import act, play
from tracker.tui.flows.asking import ask, fill, pick
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views.records import FieldView, MageView, SpellView, joined

Chosen = SpellView | Relearn | str  # a text is the name of a spell to add, or empty to ask for one


async def book(window: Window) -> None:
    """It stays open after a spell is added, so that another can follow."""
    uid = window.reader().caster_uid(window.mage.uid)
    has_added = False
    while mage := window.mage_with(uid):
        chosen = await _choose(window, mage, has_added)
        if isinstance(chosen, Relearn):
            await play(window, chosen)
        elif isinstance(chosen, SpellView):
            await _act_on(window, mage, chosen)
        if not isinstance(chosen, str):
            return
        has_added = await _add(window, mage, chosen)
        if not (has_added or mage.spells):
            return
        window.reload()


async def _choose(window: Window, mage: MageView, has_added: bool) -> Chosen | None:
    if not mage.spells:
        return ""
    options: list[Option[Chosen]] = [Option("", "Add another…" if has_added else "Add a spell…", words="new learn")]
    for spell in mage.spells:
        told = joined(". ", capitalised(spell.does_in_words), spell.does.text)
        options.append(Option(spell, spell.name, spell.barred or spell.summary, body=told))
    forgotten = sum(spell.forgotten for spell in mage.spells)
    if forgotten:
        options.append(Option(Relearn(mage=mage.uid), "Relearn all", counted(forgotten, "forgotten spell")))
    return await ask(window, Picker(f"{mage.name}'s spellbook", options, other=_new_spell))


def _new_spell(name: str) -> Option[Chosen]:
    return Option(name, f"Add {name}")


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
