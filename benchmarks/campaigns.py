"""Builds the campaigns that are measured."""

import shutil
from itertools import cycle, islice
from pathlib import Path
from random import Random

from msgspec.structs import replace

from tracker.actions.campaigns import managing
from tracker.actions.campaigns.session import SavesDirectory, open_campaign
from tracker.actions.changes.adding import Add
from tracker.actions.changes.afflictions import Afflict
from tracker.actions.changes.casts import Cast
from tracker.actions.changes.cures import End
from tracker.actions.changes.doing import Do
from tracker.actions.changes.mages import Counter, SetStats
from tracker.actions.changes.notes import WriteNote
from tracker.actions.changes.spells import Learn, Unlearn
from tracker.actions.changes.time import Advance, Sleep
from tracker.actions.perform import perform
from tracker.actions.prompts import Given
from tracker.actions.recording import applied, write_step
from tracker.actions.transaction import Transaction
from tracker.engine.play.inputs import ScriptedInput
from tracker.store.changes import plain

CURSES = {
    "spelljammer": ["blindness", "deafness", "migraines", "insomnia", "senility"],
    "savage": ["powerless", "hindrance", "rattled"],
    "puissance": ["unsteady", "drained", "weakened"],
}
HARDEST_CASTS = {  # the mage's stats, and the cast's fields
    "spelljammer": ({}, {}),
    "savage": ({}, {}),
    "puissance": ({}, {}),
    "fifth": ({"level": "20", "wild": "yes"}, {"slot": "9"}),
    "mausritter": ({}, {"power": "3"}),
    "dungeon-world": ({}, {}),
    "side-rolls": ({}, {}),
}


def cast(session):
    perform(session, Cast(mage="Mage 1", spell="Bolt", force=True), Given(dice=("98", "30")))


def _step(session, save, action, rng, dice=(), for_players=False):
    """Plays and journals an action as `perform` does, but leaves the commit to the caller. Returns the entry."""
    inputs = ScriptedInput(Given(dice=dice), rng, for_players)
    tx = Transaction(session.name, save, session.home.library, for_players, inputs)
    before, action = plain(tx.state), action.resolved(tx)
    return write_step(tx, action, applied(tx, action), before, session.author)


def build(saves, entries, mage_count=12, effects=30):
    """Mages of three rulesets, each with three spells. The journal is filled with copies of a real cast."""
    home = SavesDirectory(saves)
    session = open_campaign(home, managing.create(home, "bench"), rng=Random(1))
    roster = [(f"Mage {number + 1}", ruleset) for number, ruleset in zip(range(mage_count), cycle(CURSES))]
    curses, rng = {ruleset: cycle(ids) for ruleset, ids in CURSES.items()}, Random(1)
    with session.changing() as save:
        for name, ruleset in roster:
            _step(session, save, Add(name=name, ruleset=ruleset), rng)
            for spell in ("Bolt", "Ward", "Far Sight"):
                _step(session, save, Learn(mage=name, spell=spell), rng)
        for name, ruleset in islice(cycle(roster), effects):
            _step(session, save, Afflict(mage=name, effect=next(curses[ruleset])), rng)
    cast(session)
    with session.changing() as save:
        filler = save.journal.entry(save.meta.entries)
        filler.changes = []
        while save.meta.entries < entries:
            save.journal.append(filler)
    return session


def with_long_past(saves, steps, mage_count, for_players=False):
    """A note, and then that many steps that each touch one mage. Returns the session and the note's number.

    The mages take turns. Each turn ends where it began, so the journal is filled with copies of the first ones.
    """
    home = SavesDirectory(saves)
    session = open_campaign(home, managing.create(home, "bench"))
    names = [f"Mage {number + 1}" for number in range(mage_count)]
    with session.changing() as save:

        def step(action, *dice):
            return _step(session, save, action, Random(1), dice, for_players)

        for name in names:
            step(Add(name=name, ruleset="spelljammer"))
            step(Learn(mage=name, spell="Ward"))
            for curse in ("skin-disease", "migraines"):
                step(Afflict(mage=name, effect=curse))
        step(WriteNote(text="To be retracted"))
        note = save.meta.head
        turns = [step(*each) for name in names for each in _turn_of(name)]
        for entry in islice(cycle(turns), steps - len(turns)):
            save.meta.head = save.journal.append(replace(entry, previous=save.meta.head))
    return session, note


def _turn_of(name):
    """Ten actions, each with its dice."""
    return [
        (Learn(mage=name, spell="Bolt"),),
        (Cast(mage=name, spell="Bolt", fields={"target": "a goblin"}), "20"),
        (Cast(mage=name, spell="Bolt"), "98", "61", "4"),
        (End(mage=name, effect="blindness"),),
        (Do(mage=name, action="hurt", fields={"amount": "3"}),),
        (SetStats(mage=name, stats={"hp": "20"}),),
        (Counter(mage=name, label="Gold"),),
        (Counter(mage=name, label="Gold", drop=True),),
        (Unlearn(mage=name, spell="Bolt"),),
        (Sleep(mages=(name,)),),
    ]


def with_long_history(saves, entries):
    """Two mages who really play that many steps, ten to a day. Each week is like the one before."""
    home = SavesDirectory(saves)
    session = open_campaign(home, managing.create(home, "bench"))
    names, rng = ("Mage 1", "Mage 2"), Random(1)
    with session.changing() as save:
        for name in names:
            _step(session, save, Add(name=name, ruleset="spelljammer"), rng)
            _step(session, save, Learn(mage=name, spell="Bolt"), rng)
        week = [step for day in range(7) for step in _day_of(names, day)]
        for action, *dice in islice(cycle(week), entries - save.meta.entries):
            _step(session, save, action, rng, tuple(dice))
    return session


def _day_of(names, day):
    """Ten actions, each with its dice. The week's first day brings a week of blindness."""
    steps = []
    for name in names:
        last_cast = ("98", "61", "1") if day == 0 else ("70",)
        steps += [
            (Cast(mage=name, spell="Bolt"), "20"),
            (Cast(mage=name, spell="Bolt"), *last_cast),
            (Do(mage=name, action="hurt", fields={"amount": "3"}),),
            (Do(mage=name, action="heal", fields={"amount": "2"}),),
        ]
    return [*steps, (Advance(span="4h"),), (Advance(span="20h"),)]


def with_every_game(saves):
    """A mage of each bundled game and one whose cast has side rolls; and a cast of each, by ruleset."""
    home = SavesDirectory(saves)
    session = open_campaign(home, managing.create(home, "bench"), rng=Random(1))
    (saves / "_rulesets").mkdir(exist_ok=True)
    shutil.copy(Path(__file__).with_name("side-rolls.toml"), saves / "_rulesets")
    casts = {}
    for ruleset, (stats, fields) in HARDEST_CASTS.items():
        perform(session, Add(name=ruleset, ruleset=ruleset, stats=stats))
        perform(session, Learn(mage=ruleset, spell="Bolt"))
        casts[ruleset] = Cast(mage=ruleset, spell="Bolt", fields=fields)
    return session, casts


def with_a_spellbook(saves, ruleset):
    """Two mages, of whom the first has seven spells. In `fifth` these come from its list. The first heals 2d8."""
    home = SavesDirectory(saves)
    session = open_campaign(home, managing.create(home, "bench"), rng=Random(1))
    for name in ("Mage 1", "Mage 2"):
        perform(session, Add(name=name, ruleset=ruleset))
    for spell in ("Cure Wounds", "Fire Bolt", "Magic Missile", "Shield", "Sleep", "Hold Person", "Fireball"):
        perform(session, Learn(mage="Mage 1", spell=spell))
    if ruleset != "fifth":
        perform(session, Learn(mage="Mage 1", spell="Cure Wounds", heals="2d8"))
    return session


def with_surge_table(saves):
    """A wild mage of the ruleset `surges`, which has been imported into these saves."""
    home = SavesDirectory(saves)
    session = open_campaign(home, managing.create(home, "bench"), rng=Random(1))
    perform(session, Add(name="Mage 1", ruleset="surges", stats={"level": "20", "wild": "yes"}))
    perform(session, Learn(mage="Mage 1", spell="Bolt"))
    return session


def with_periodic_effects(saves, count):
    """One mage with that many effects, each of which changes a stat every week. All of them are secret."""
    home = SavesDirectory(saves)
    session = open_campaign(home, managing.create(home, "bench"), rng=Random(1))
    perform(session, Add(name="Mage 1", ruleset="spelljammer", stats={"ma": "100000"}))
    for _ in range(count):
        perform(session, Afflict(mage="Mage 1", effect="senility"))
    return session
