"""A campaign as the players know it, made whole enough to be saved as a campaign of its own."""

from typing import TypeVar

from tracker.base import progress
from tracker.engine import secrecy
from tracker.engine.state import Campaign, Entity, Note
from tracker.store.records import FORMAT, Entry
from tracker.views import journal
from tracker.views.reader import CampaignReader

Numbered = TypeVar("Numbered", bound=Entity)


def players_copy(reader: CampaignReader) -> tuple[Campaign, list[Entry]]:
    """The state and the steps that stand, numbered afresh, since a gap among the uids would tell of a secret."""
    campaign = reader.visible.clone()
    campaign.waiting = {}
    uids = _renumber(campaign)
    entries = []
    newest = reader.save.meta.entries
    with progress.Task("Reading the journal", newest) as task:
        for step in journal.steps_seen(reader):
            task.reach(newest - step.number)
            step.title.note = uids.get(step.title.note, 0)
            for event in (step.title, *step.events):
                event.mage = uids.get(event.mage, 0)
            entries.append(
                Entry(
                    format=FORMAT,
                    kind=step.kind,
                    at=step.at,
                    title=step.title,
                    events=step.events,
                    outcome=step.outcome,
                )
            )
    return campaign, entries[::-1]


def _renumber(campaign: Campaign) -> dict[int, int]:
    """Keeps the order of all that was numbered. Returns each new uid, by the old one."""
    casts = {spell.last_cast for mage in campaign.mages.values() for spell in mage.spells.values()}
    used = sorted({entity.uid for entity in campaign.entities()} | casts - {0})
    uids = {old: new for new, old in enumerate(used, 1)}
    campaign.serial = len(uids)
    closed = [uid for uid in campaign.mages if secrecy.is_closed(campaign, uid)]
    for note in (each for each in campaign.entities() if isinstance(each, Note)):
        note.by = uids.get(note.by, 0)
    campaign.secrets = {secrecy.sheet_key(uids[uid]): True for uid in closed}

    def renumbered(things: dict[int, Numbered]) -> dict[int, Numbered]:
        for old, thing in things.items():
            thing.uid = uids[old]
        return {thing.uid: thing for thing in things.values()}

    campaign.mages = renumbered(campaign.mages)
    campaign.world = renumbered(campaign.world)
    campaign.reminders = renumbered(campaign.reminders)
    campaign.notes = renumbered(campaign.notes)
    for mage in campaign.mages.values():
        mage.spells = renumbered(mage.spells)
        mage.effects = renumbered(mage.effects)
        mage.notes = renumbered(mage.notes)
        for spell in mage.spells.values():
            spell.last_cast = uids.get(spell.last_cast, 0)
        for effect in mage.effects.values():
            if effect.running:
                effect.running.caster = uids.get(effect.running.caster, 0)
    for entry in campaign.world.values():
        entry.notes = renumbered(entry.notes)
        entry.by = uids.get(entry.by, 0)
        if entry.spell:
            entry.spell.targets = [(name, uids.get(uid, 0)) for name, uid in entry.spell.targets]
    return uids
