"""The sample campaign. It is played into being through the ordinary actions, so its journal is real."""

import tempfile
from pathlib import Path
from random import Random
from typing import Any

from tracker.actions.campaigns import managing
from tracker.actions.campaigns.session import Session, open_campaign
from tracker.actions.changes.adding import Add
from tracker.actions.changes.casts import Cast
from tracker.actions.changes.dates import Remind
from tracker.actions.changes.notes import MarkEvening
from tracker.actions.changes.spells import Learn
from tracker.actions.changes.time import Advance, StartEncounter
from tracker.actions.perform import perform
from tracker.actions.prompts import Given
from tracker.store.saves_directory import SavesDirectory
from tracker.views.guard import offered

NAME = "demo"


@offered
def ensure_demo(home: SavesDirectory) -> str:
    """Makes the sample campaign unless it is there already, and returns its name."""
    existing = home.find(NAME)
    if existing:
        home.remember(campaign=existing.name)
        return existing.name
    with tempfile.TemporaryDirectory() as scratch:
        workshop = SavesDirectory(Path(scratch))
        session = open_campaign(workshop, managing.create(workshop, NAME), rng=Random(0))
        _play(session)
        save = session.folder.read()
        for ruleset in save.rulesets.ids():
            save.rulesets.add(save.rulesets.by_digest(save.rulesets.digest(ruleset)))
        return managing.create(home, NAME, save)


def _fields(text: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in text.split())


def _play(session: Session) -> None:
    def enter(name: str, ruleset: str, stats: str, spells: dict[str, str]) -> None:
        perform(session, Add(name=name, ruleset=ruleset, stats=_fields(stats)))
        for spell, fields in spells.items():
            perform(session, Learn(mage=name, spell=spell, fields=_fields(fields)))

    def teach(name: str, spell: str, fields: str, **does: Any) -> None:
        perform(session, Learn(mage=name, spell=spell, fields=_fields(fields), **does))

    def cast(name: str, spell: str, dice: str, answers: str = "", **fields: str) -> None:
        given = Given(tuple(dice.split(",")), tuple(_fields(answers).items()))
        perform(session, Cast(mage=name, spell=spell, fields=fields), given)

    enter(
        "Ila",
        "spelljammer",
        "sp=30 hp=24 ma=18 wp=17",
        {
            "Bolt": "kind=sk rank=3 chance=65",
            "Starlight": "rank=8 chance=80",
            "Void Gate": "kind=arcane rank=4 chance=45",
        },
    )
    enter(
        "Juno",
        "spelljammer",
        "sp=22 hp=18",
        {"Mend Hull": "rank=5 chance=70", "Ward": "ritual=yes rank=4 chance=60"},
    )
    enter(
        "Tam",
        "savage",
        "pp=15 skill=8 toughness=6",
        {"Blast": "cost=3", "Deflection": "cost=3", "Bolt": "cost=1"},
    )
    enter(
        "Oren",
        "puissance",
        "puissance=20 mp=16",
        {"Stone Shape": "cost=4", "Spark": "cost=1", "Far Sight": "cost=2"},
    )
    enter("Grom", "companion", "hp=32", {})
    enter("Sable", "fifth", "level=5 hp=27 con=14 cha=17 wild=yes", {})
    enter("Burdock", "mausritter", "hp=5 wil=12", {})
    enter("Hesper", "dungeon-world", "hp=16 bonus=2", {"Light": "", "Unseen Servant": ""})
    teach("Sable", "Fire Bolt", "spell_level=0", harms="2d10")
    teach("Sable", "Thunderwave", "spell_level=1", harms="(1 + slot)d8", save=True)
    teach("Sable", "Haste", "spell_level=3 concentration=yes", lasts="1 minute")
    teach("Burdock", "Ember", "", harms="sum + power")
    teach("Burdock", "Mend Fur", "", heals="sum")
    teach("Ila", "Starfall", "kind=sk rank=3 chance=60", harms="2d6 + rank", save=True)
    teach("Juno", "Quicken", "rank=2 chance=75", lasts="(3 + rank) rounds", gives=("dex=+3",), upkeep="1")
    teach("Tam", "Stoneskin", "cost=2", lasts="5 rounds", gives=("toughness=2 + 2 * raise",), upkeep="1")
    teach("Oren", "Knit Flesh", "cost=2", heals="1d8 + spent", text="Wounds close like a drawn purse.")
    perform(session, MarkEvening(name="The wreck on the salt moon"))
    perform(session, Remind(text="Docking fees are due", on="day 15 09:00", every="2w"))
    cast("Ila", "Bolt", "97,93,61,4", speed="fast")
    cast("Oren", "Stone Shape", "18,9,4,12,7", "result=critical")
    perform(session, Advance(span="8d"))
    cast("Oren", "Far Sight", "1", "result=critical", place="the salt flats")
    cast("Sable", "Thunderwave", "1,37,5,9")
    cast("Burdock", "Ember", "2+5", power="2")
    cast("Hesper", "Light", "6", "price=strain")
    perform(session, Advance(span="1d 5h"))
    perform(session, MarkEvening(name="Ambush at the cistern"))
    perform(session, StartEncounter())
    cast("Sable", "Haste", "14", target="Tam")
    cast("Juno", "Quicken", "31", target="Grom")
    cast("Juno", "Mend Hull", "95,83")
    cast("Ila", "Void Gate", "99,14")
    cast("Oren", "Spark", "3,7", "result=critical")
    cast("Tam", "Blast", "1,1,2,3,7", "defile=yes ally=Juno", place="the cistern")
