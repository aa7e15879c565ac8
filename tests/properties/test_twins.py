"""Twin campaigns that differ only in a secret look the same to the players."""

import re
from random import Random

import pytest

from tests.properties.plays import (
    ANSWERS,
    accepted_ruleset,
    attempt,
    bookkeeping_command,
    copy_of,
    install,
    new_game,
    reader_of,
    rules_command,
    seeds,
)
from tests.properties.rulesets import DiscreetMaker
from tracker.dice.rolls import Dice

LOOKS = [
    "show --all",
    "show --all --json",
    "log",
    "log --json",
    "upcoming",
    "graph --json",
    "graph Ila",
    "graph Ila --json",
    "graph Oren --back 1d --ahead 9d --json",
    "recap",
    "recap --json",
    "why Ila poise",
    "why Ila mana",
    "odds Ila Bolt",
    "advance 3d --preview",
    "export mage Ila",
    "export journal",
    "export journal --brief",
    "export campaign",
]
PROBES = ["show Villain", "end Ila curse", "end Ila shadow", "unnote Ila 1", "unremind Ambush", "world resolve trap"]


@pytest.fixture(autouse=True)
def _steady_dice(monkeypatch):
    """Within a command the same dice always show the same, so that an unseen roll does not shift those after it."""
    throw = Dice.throw
    monkeypatch.setattr(Dice, "throw", lambda dice, rng: throw(dice, Random(f"{rng.getstate()[1][:3]} {dice}")))


def hidden_mage(rng):
    deeds = [rules_command(rng, "Villain") for _ in range(8)]
    own_deeds = [line for line in deeds if "Villain" in line]
    return ["add Villain --ruleset generated --hidden", *own_deeds], []


def secret_records(rng):
    records = ["note 'A spy' --mage Ila", "remind Ambush --every 9h --secret", "world add Trap --for 2d --secret"]
    return ["note Butler", "world add rift --secret", *rng.sample(records, 2)], []


def secret_effect(rng):
    return [f"afflict Ila {rng.choice(['curse', 'curse --age 3d', 'shadow --secret --for 2d'])} {ANSWERS}"], []


def secret_size(rng):
    return [[f"afflict Ila wasting size={size} {ANSWERS}"] for size in rng.sample(range(1, 6), 2)]


def closed_sheets(rng):
    """Two foes fall in both twins and one stands, each with other hit points."""
    twins = []
    for hp in rng.sample(range(2, 9), 2):
        lines = [f"add Imp --ruleset companion --side foe hp={hp} --count 2", "damage 9 Imp"]
        lines += [f"add Orc --ruleset companion --side foe hp={hp * hp + 9}", "damage 12 Orc"]
        twins.append([*lines, "cast Ila Dart 'target=Imp 2' --force " + ANSWERS])
    return twins


def covered_rows(rng):
    way = rng.choice(["--row main:", "--miscast --dice "])
    return [[f"cast Ila Bolt --force {way}{row} {ANSWERS}"] for row in (7, 8)]


def secret_rows(rng):
    way = rng.choice(["--row main:", "--miscast --dice "])
    return [[f"cast Ila Bolt --force {way}{row} {ANSWERS}"] for row in (9, 10)]


def with_secret_rows(rules, rng):
    """Rows 9 and 10 have one cover, and each makes things of its own that nothing else calls secret."""
    for key, name in (("9", "Possessed"), ("10", "Haunted")):
        lasting = rng.choice([{"effect": name, "for": "1d4 + 90 days"}, {"effect": name}])
        makes = [{"lose": {"poise": "1d2"}}, lasting, {"world": f"{name} ground"}]
        makes.append({"steps": [{"world": "trace"}, {"effect": "mark"}, {"note": name}]})
        row = {"name": name, "text": f"{{mage}} is {name}.", "secret": True, "cover": "A cold wind."}
        for keys in rng.sample(makes, rng.randint(1, 4)):
            row |= keys
        rules["tables"]["main"]["rows"][key] = row
    rules["tables"]["main"]["dice"] = "1d10"
    rules["effects"]["mark"], rules["world"]["trace"] = {"lasts": "2 days"}, {"lasts": "1 day"}
    return rules


def renamed_mage(rng):
    deeds = [line for line in (rules_command(rng, "NAME") for _ in range(6)) if "NAME" in line]
    lines = ["add NAME --ruleset generated --hidden", "learn NAME Bolt", *deeds, "cast Ila Sting target=NAME --force"]
    lines += [rng.choice(["rename NAME Merchant", "rename NAME Imp\nrename Imp Merchant"]), "reveal Merchant"]
    return ["\n".join(lines).replace("NAME", name).splitlines() for name in ("Lich", "Ghoul")]


def renamed_entry(rng):
    lines = ["world add NAME --secret --for '1d4 + 90 days'", "world note NAME Hungry --public"]
    lines += ["world edit NAME --name Chest", "world reveal Chest"]
    return [[line.replace("NAME", name) for line in lines] for name in ("Mimic", "Ooze")]


def assert_alike(twins, line):
    first, second = (game.raw(line, "--player-view", "--seed", str(len(line))) for game in twins)
    print(f"$ {line}\n{first[1] if line not in LOOKS else ''}")
    assert first[0] == second[0]
    assert without_real_time(first[1]) == without_real_time(second[1])


def without_real_time(text):
    return re.sub(r'"at":"[^"]*"', "", text).replace(',"', ',\n"').splitlines()


# Each reads `poise`, which the secrets move. None ends within the test: players would see that happen.
READING_SPELLS = [
    "learn Ila Ward --for '(poise + 200) days' --gives poise=+poise --upkeep 0",
    "learn Ila Dart --harms '1d4 + poise + 20'",
    "learn Ila Mist --harms '1d4 + poise + 20' --for '(poise + 200) days' --lingers --inflicts blindness --save-ends",
    "add Rat --ruleset companion hp=900 --side foe",
]
READING_CASTS = ["cast Ila Ward", "cast Ila Ward target=Oren", "cast Ila Dart target=Rat,Stranger", "renew Ila Ward"]
READING_CASTS += ["cast Ila Mist target=Rat", "again Ila Mist target=Rat,Stranger"]
SECRETS = [hidden_mage, secret_records, secret_effect, secret_size, covered_rows, secret_rows]


@pytest.mark.parametrize("secret", [*SECRETS, closed_sheets, renamed_mage, renamed_entry])
@pytest.mark.parametrize("seed", seeds(3))
def test_twins_look_alike_to_the_players(tmp_path, seed, secret):
    rng = Random(f"{seed} {secret.__name__}")
    rules = accepted_ruleset(rng, DiscreetMaker, versions=(3,) if secret is secret_rows else (1, 2, 3, 3))
    game = new_game(tmp_path / "first", rules)
    if secret is secret_rows:
        install(game, with_secret_rows(rules, rng))
    game(*READING_SPELLS)
    twins = [game, copy_of(game, tmp_path / "second")]
    for twin, lines in zip(twins, secret(rng), strict=True):
        for line in lines:
            attempt(twin, f"{line} --seed 1")
    assert reader_of(twins[0]).state != reader_of(twins[1]).state

    lines = [rules_command(rng, rng.choice(["Ila", "Oren"])) for _ in range(7)]
    lines += [bookkeeping_command(rng, "Ila") for _ in range(2)] + rng.sample(PROBES, 2)
    lines += [f"{line} {ANSWERS} {'--force' * line.startswith('cast')}" for line in READING_CASTS * 2]
    rng.shuffle(lines)
    # Undo takes back a secret step like any other, and says that it has.
    for line in [*(line for line in lines if not line.startswith(("undo", "redo"))), *LOOKS]:
        assert_alike(twins, line)
    for what in ("mage Ila", "journal"):
        pages = [tmp_path / name for name in ("first.html", "second.html")]
        for twin, page in zip(twins, pages, strict=True):
            twin([*f"export {what} --force".split(), str(page)])
        assert pages[0].read_text(encoding="utf-8") == pages[1].read_text(encoding="utf-8")
