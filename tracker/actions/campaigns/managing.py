"""Whole campaigns: making, listing, renaming, putting away and restoring them."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from tracker.actions.campaigns.session import Session, require_the_veil
from tracker.base.errors import Refused
from tracker.base.text import counted, match_id
from tracker.engine.play.survey import has_secret_penalty
from tracker.engine.state import Mage
from tracker.store.save import Save
from tracker.store.saves_directory import SavesDirectory
from tracker.views import journal
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader, Ref


@offered
def campaign_names(home: SavesDirectory) -> list[str]:
    return [folder.name for folder in home.campaigns()]


@offered
def create(home: SavesDirectory, name: str, save: Save | None = None) -> str:
    """Makes a campaign, which becomes the default one, and returns its name as it was saved."""
    name = home.create(name, save or Save.empty()).name
    home.remember(campaign=name)
    return name


@offered
def create_solo(home: SavesDirectory, name: str) -> str:
    """Makes a campaign for solo play, with the house rules that the rulesets propose for that."""
    save = Save.empty()
    save.campaign.solo = True
    for ruleset in home.library.paths():
        with suppress(Refused):
            rules = home.library.snapshot(ruleset).rules.house_rules
            proposed = {key: rule.solo for key, rule in rules.items() if rule.solo is not None}
            if proposed:
                save.campaign.house_rules[ruleset] = proposed
    return create(home, name, save)


@offered
def create_wizard(home: SavesDirectory, name: str) -> str:
    """Makes one player's own record. It begins as that, so no undo can make it anything else."""
    save = Save.empty()
    save.campaign.wizard = True
    return create(home, name, save)


@offered
def rename(session: Session, name: str) -> str:
    name = session.home.move(session.folder, name).name
    session.home.remember(campaign=name)
    return name


@offered
def put_away(session: Session) -> None:
    """Takes the campaign off the list, and keeps it whole."""
    if session.home.shelf.find(session.name):
        raise Refused(f"Another campaign called {session.name} is put away already. Rename this one first.")
    session.home.shelf.move(session.folder, session.name)


@offered
def put_away_names(home: SavesDirectory) -> list[str]:
    return campaign_names(home.shelf)


@offered
def bring_back(home: SavesDirectory, word: str) -> str:
    name = match_id(word, put_away_names(home), "No campaign that is put away is called")
    if home.find(name):
        raise Refused(f"A campaign called {name} is on the list already. Rename that one first.")
    home.move(home.shelf.campaign(name), name)
    home.remember(campaign=name)
    return name


@offered
def prefer_typed_dice(session: Session, typed: bool, mage: Ref | None = None) -> str:
    """For one mage, or else for everyone alike. It is a preference and no step, so that undo leaves it alone."""
    with session.changing() as save:
        if save.campaign.wizard and not typed:
            raise Refused("In a wizard's campaign the app asks for every roll, and offers to make each one itself.")
        meta = save.meta
        reader = session.reader_of(save)
        if mage is None:
            meta.typed_dice, meta.other_dice = typed, []
            if not typed:
                return "The app rolls the dice in the whole campaign, saves included."
            risk = _risk_of_real_dice(reader, reader.visible.mages.values())
            return f"The app asks for each roll in the whole campaign, saves included.{risk}"
        found = reader.mage(mage)
        meta.other_dice = [uid for uid in meta.other_dice if uid != found.uid]
        if typed != meta.typed_dice:
            meta.other_dice.append(found.uid)
        if not typed:
            return f"The app rolls {found.name}'s dice."
        return f"The app asks for {found.name}'s dice.{_risk_of_real_dice(reader, [found])}"


def _risk_of_real_dice(reader: CampaignReader, mages: Iterable[Mage]) -> str:
    """It goes by the rules alone, and never by who bears a secret, since players may be looking."""
    if reader.state.solo or reader.state.wizard:
        return ""
    rulesets = {mage.ruleset for mage in mages if mage.side == "party"}
    if any(has_secret_penalty(reader.rules(ruleset)) for ruleset in rulesets):
        return " Whoever sees a casting roll may guess a secret penalty."
    return ""


class Backup(NamedTuple):
    """What a backup holds. `steps` and `last_step` are as in the viewer's log, or None if it is damaged."""

    text: str
    steps: int | None = None
    last_step: str | None = None


@offered
def backups(session: Session) -> dict[str, Backup]:
    """Each backup and conflict copy, by name."""
    secret_now = {}
    with suppress(Refused):
        secret_now = {key: True for key, is_kept in session.folder.read().campaign.secrets.items() if is_kept}
    for_players = session.is_for_players()
    found = {}
    for name, path in session.folder.backups.by_name().items():
        try:
            save = session.folder.read(path)
            save.campaign.secrets |= secret_now
            found[name] = _described(session.reader_of_another(save, for_players))
        except Refused:
            found[name] = Backup("cannot be read")
    return found


def _described(reader: CampaignReader) -> Backup:
    steps = journal.count_seen(reader)
    mages = len(reader.visible.roster())
    text = f"{reader.moment(reader.state.now)}, {counted(mages, 'mage')}, {counted(steps, 'step')}"
    last = next(journal.reports(reader), None)
    if last is None:
        return Backup(text, steps)
    return Backup(f"{text}; the last: {last.title}", steps, last.title)


@offered
def restore(session: Session, name: str) -> str:
    """Goes back to a backup, and says what came of it."""
    paths = session.folder.backups.by_name()
    if not paths:
        raise Refused(f"{session.name} has no backups: {session.folder.backups.path} is empty or gone.")
    name = match_id(name.removesuffix(".json"), paths, f"{session.name} has no backup")
    save, replaced = session.folder.restore(paths[name], partial(require_the_veil, session.is_for_players()))
    sentences = [f"Restored the backup {name}: it is {session.reader_of(save).moment(save.campaign.now)}."]
    lost = save.journal.gaps()
    if lost:
        numbers = ", ".join(f"{entries[0]} to {entries[-1]}" for entries in lost)
        sentences.append(f"Journal entries {numbers} are lost: no backup has them, and undo stops there.")
    if replaced:
        sentences.append(f"What it replaced is kept as the backup {replaced}.")
    return " ".join(sentences)
