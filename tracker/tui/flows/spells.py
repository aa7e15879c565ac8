"""The selected mage's spellbook."""

from tracker.actions.changes.spells import Forget, Learn, Relearn, Unlearn
from tracker.base.text import clean_name, counted
from tracker.tui.dialogs.picker import Picker
from tracker.tui.drawings import mages
from tracker.tui.flows.acting import act, play
from tracker.tui.flows.asking import ask, fill, pick
from tracker.tui.main_screen import MainScreen
from tracker.tui.widgets.finder import Option
from tracker.views.records import FieldView, MageView, SpellView

Chosen = SpellView | Relearn | str  # a text is the name of a spell to add, or empty to ask for one


async def book(screen: MainScreen) -> None:
    """It stays open after a spell is added, so that another can follow."""
    uid = screen.session.reader().caster(screen.mage.uid).uid
    has_added = False
    while mage := screen.mage_with(uid):
        chosen = await _choose(screen, mage, has_added) if mage.spells else ""
        if not isinstance(chosen, str):
            await _act_on(screen, mage, chosen)
            return
        has_added = await _add(screen, mage, chosen)
        if not (has_added or mage.spells):
            return
        screen.reload()


async def _choose(screen: MainScreen, mage: MageView, has_added: bool) -> Chosen | None:
    options: list[Option[Chosen]] = [Option("", "Add another…" if has_added else "Add a spell…", words="new learn")]
    for spell in mage.spells:
        told = ". ".join(filter(None, [spell.does_in_words[:1].upper() + spell.does_in_words[1:], spell.does.text]))
        options.append(Option(spell, spell.name, spell.barred or spell.summary, body=told))
    if forgotten := sum(spell.forgotten for spell in mage.spells):
        options.append(Option(Relearn(mage=mage.uid), "Relearn all", counted(forgotten, "forgotten spell")))
    return await ask(screen, Picker(f"{mage.name}'s spellbook", options, other=_new_spell))


def _new_spell(name: str) -> Option[Chosen]:
    return Option(name, f"Add {name}")


async def _add(screen: MainScreen, mage: MageView, name: str | None) -> bool:
    fields = [FieldView("name", "Name")]
    title = f"{mage.name}: a new spell"
    name = name or await fill(screen, title, fields, lambda typed: clean_name(typed["name"], "A spell's name"))
    return bool(name and await act(screen, Learn, f"{mage.name}: {name}", mage=mage.uid, spell=name))


async def _act_on(screen: MainScreen, mage: MageView, spell: SpellView | Relearn | None) -> None:
    if isinstance(spell, Relearn):
        await play(screen, spell)
    if not isinstance(spell, SpellView):
        return
    options: list[Option[type[Learn | Forget | Unlearn]]] = [
        Option(Learn, "Relearn or edit" if spell.forgotten else "Edit or rename", words="edit")
    ]
    if not spell.forgotten:
        options.append(Option(Forget, "Mark as forgotten", words="forget"))
    options.append(Option(Unlearn, "Remove from the list", words="delete"))
    if action := await pick(screen, spell.name, options, lambda width: mages.spell_facts(spell, "", width)):
        await act(screen, action, f"{mage.name}: {spell.name}", mage=mage.uid, spell=spell.uid)
