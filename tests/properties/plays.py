"""Random play through the public commands. Set PROPERTY_SEEDS, as in `100-400`, to search more widely."""

import os
import shutil

import tomli_w

from tests.properties.rulesets import EFFECTS, ENTRIES, RulesetMaker
from tests.support.game import Game
from tests.support.rule_texts import loaded
from tracker.actions.campaigns.session import SavesDirectory, open_campaign
from tracker.rules.toml_file import Faulty

ANSWERS = "--answer depth=3 --answer dare=yes --answer ally=Stranger --answer aspect=amount"
ROWS = ["main:1-2", "main:3", "main:4", "main:5-6", "minor:3", "minor:4", "dreams:1-2"]
AURAS = {"Ila": "--for held", "Oren": "--for '2 days' --upkeep 1"}


def seeds(count):
    first, _, last = os.environ.get("PROPERTY_SEEDS", f"0-{count}").partition("-")
    return range(int(first), int(last))


def is_accepted(rules):
    try:
        warnings = loaded(tomli_w.dumps(rules), "generated").warnings
        # A table that nothing rolls on cannot fail in play.
        return all("Nothing rolls on" in each.text for each in warnings)
    except Faulty:
        return False


def accepted_ruleset(rng, maker=RulesetMaker, versions=(1, 2, 3, 3), **options):
    version = rng.choice(versions)
    for _ in range(50):
        rules = maker(rng, version, **options).ruleset()
        if is_accepted(rules):
            return rules
    raise AssertionError("The checker accepts too few of the generated rulesets.")


def install(game, rules):
    path = game.saves / "_rulesets" / "generated.toml"
    path.parent.mkdir(exist_ok=True)
    path.write_text(tomli_w.dumps(rules), encoding="utf-8")


def new_game(saves, rules):
    game = Game(saves, "new test")
    install(game, rules)
    game("add Ila --ruleset generated", "add Oren --ruleset generated might=5")
    game("learn Ila Bolt cost=2", "learn Oren Bolt")
    boost, school = ("boost", "school=frost") if rules["format"] > 1 else ("1", "")
    for mage in ("Ila", "Oren"):
        game(
            f"learn {mage} Sting --harms '1d4 + {boost}'", f"learn {mage} Aura {school} --gives might=+1 {AURAS[mage]}"
        )
    return game


def copy_of(game, saves):
    return Game(shutil.copytree(game.saves, saves))


def reader_of(game):
    return open_campaign(SavesDirectory(game.saves), "test", player_view=False).reader()


def standing_steps(save):
    """The steps that undo could take back, oldest first."""
    steps, number = [], save.meta.head
    while number:
        steps.append(save.journal.entry(number))
        number = steps[-1].previous
    return steps[::-1]


def rules_command(rng, mage, allies=("Stranger",)):
    """A command that runs the ruleset's steps."""
    command = rng.choice(
        [
            f"cast {mage} Bolt",
            f"cast {mage} Ward cost=1 --force",
            f"cast {mage} Bolt cost=3 --miscast --force",
            f"cast {mage} Bolt cost=1 --row {rng.choice(ROWS)} --force",
            f"cast {mage} {rng.choice(['Sting', 'Aura'])} target={rng.choice(allies)} {rng.choice(['', '--miscast'])}",
            f"cast {mage} {rng.choice(['Sting', 'Aura'])} --force {rng.choice(['', 'tier=2', 'school=frost'])}",
            f"do {mage} {rng.choice(['hurt amount=1d4', 'heal amount=2', 'pay amount=3', 'recharge spell=Bolt'])}",
            f"afflict {mage} {rng.choice(EFFECTS)}",
            f"afflict {mage} {rng.choice(EFFECTS)} --for 6d",
            f"afflict {mage} {rng.choice(EFFECTS)} --age 1h",
            f"world add {rng.choice(ENTRIES)}",
            f"sleep {mage}",
            f"advance {rng.choice(['40m', '7h', '1d', '3d', 'next', 'morning', '30h --no-rest'])}",
            f"advance {rng.choice(['5h', '2d'])}",
            rng.choice([f"cure {mage} salve", f"end {mage} {rng.choice(EFFECTS)}", "encounter end"]),
        ]
    )
    return f"{command} {ANSWERS.replace('Stranger', rng.choice(allies))}"


def bookkeeping_command(rng, mage):
    return rng.choice(
        [
            f"set {mage} {rng.choice(['might=3', 'might+=2', 'mana=1', 'mana=5/20', 'health-=4', 'strain=2'])}",
            f"learn {mage} {rng.choice(['Ward', 'Mend'])}",
            f"note 'Owes a debt' --mage {mage}",
            f"invent {mage} Limp {rng.choice(['might=-2', 'mana=4'])} --for 2d",
            f"retime {mage} {rng.choice(EFFECTS)} 9h",
            f"rule generated harshness={rng.randint(0, 3)}",
            "remind Rent --every 2d",
            "encounter start",
            rng.choice(["undo", "undo 2", "redo"]),
        ]
    )


def secret_command(rng, mage):
    verb = rng.choice(["hide", "reveal"])
    return rng.choice(
        [
            f"{verb} Oren",
            f"{verb} {mage} {rng.choice(EFFECTS)}",
            f"world {verb} {rng.choice(ENTRIES)}",
            f"afflict {mage} {rng.choice(EFFECTS)} --secret {ANSWERS}",
            f"solo {rng.choice(['on', 'off'])}",
        ]
    )


def any_command(rng, mages=("Ila", "Oren")):
    mage = rng.choice(mages)
    allies = ["Stranger", *(name for name in mages if name != mage)]
    commands = [rules_command(rng, mage, allies), bookkeeping_command(rng, mage), secret_command(rng, mage)]
    return rng.choices(commands, [6, 3, 1])[0] + rng.choice(["", "", "", " --player-view"])


def attempt(game, line):
    """Runs a command that the state of play may refuse, and returns what it printed."""
    code, printed = game.raw(line)
    print(f"$ {line}\n{printed}", end="")
    assert code in (0, 1), printed
    return printed


def play(game, rng, length):
    for _ in range(length):
        attempt(game, any_command(rng))
