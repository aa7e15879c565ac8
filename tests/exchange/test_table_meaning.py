"""What is made of a row's English. The rows are written for these tests."""

import random

import pytest

from tracker.actions.campaigns.viewer import Home
from tracker.base.errors import Refused
from tracker.exchange.tables.importer import Import, Source


@pytest.fixture
def draft(tmp_path):
    def make(*rows, into="fifth"):
        lines = [f"| {number} | {row} |" for number, row in enumerate([*rows, "Nothing."], 1)]
        text = "\n".join([f"| d{len(lines)} | Surge |", "|-|-|", *lines])
        return Import(Home.at(tmp_path / "saves"), Source(text), into=into)

    return make


@pytest.mark.parametrize(
    ("text", "applies"),
    [
        ("You take 2d6 fire damage.", "2d6 damage"),
        ("The caster suffers 3 wounds.", "3 damage"),
        ("Sparks leap out, dealing 1d4 lightning damage to you.", "1d4 damage"),
        ("You and all creatures within 10 feet take 1d8 cold damage.", "1d8 damage"),
        ("Backlash: Lose 5 hit points.", "5 damage"),
        ("You regain 2d10 hit points.", "2d10 healing"),
        ("You are fully healed.", "full healing"),
        ("You gain one level of exhaustion.", "Exhaustion +1"),
        ("You drop to 1 hit point.", "HP becomes 1"),
        ("You regain all expended spell slots.", "all slots return"),
        ("You lose your highest-level spell slot.", "the highest slot is lost"),
        ("Frailty: Your Strength is reduced by 1d4 for 1 day.", 'STR -1d4; "Frailty" for 1 day'),
        ("Dolt: Your Intelligence becomes 3 until dawn.", 'INT becomes 3; "Dolt" until dawn'),
        ("Shy: Develops a dread of any creature in a hat (1d4 days).", '"Shy" for 1d4 days'),
        ("Rime: You cause frost to appear on the walls. This lasts for 1 hour.", 'in the world, "Rime" for 1 hour'),
        ("-2 to Charisma for 24 hours", 'CHA -2; "-2 to Charisma" for 24 hours'),
        ("Your target takes 4 cold damage and is stuck for 1 hour.", 'in the world, "Target is stuck" for 1 hour'),
        ("You cannot cast spells for 1d4 rounds.", 'cannot cast; "Cannot cast" for 1d4 rounds'),
        ("You forget this spell until you finish a long rest.", 'cannot cast this spell; "Spell lost" until sleep'),
        ("You turn into a teapot until the start of your next turn.", '"Teapot" for 1 round'),
        (
            "Fishy: You grow gills. The gills fall off after 2 hours.",
            '"Fishy" for 2 hours',
        ),
        ("Thin blood: You permanently lose 2 hit points.", 'maximum HP -2; "Thin blood" until it is ended'),
        ("Nap: Your target dozes for 10 minutes.", 'in the world, "Nap" for 10 minutes'),
        ("Pet: You summon a toad. After 1 hour, it vanishes.", 'in the world, "Pet" for 1 hour'),
        ("Roll twice on this table, ignoring this result.", "rolls 2 more times"),
    ],
)
def test_what_a_row_plainly_does_is_applied(draft, text, applies):
    row = draft(text).review.row(0)
    assert (row.applies, row.doubts) == (applies, ())


@pytest.mark.parametrize(
    "text",
    [
        "The target takes 2d6 damage.",
        "A creature within 30 feet of you takes 1d10 damage.",
        "You can take 1d6 damage to roll again.",
        "Whenever you sneeze, you take 1d4 damage.",
        "The next time you lie, your nose itches for an hour.",
        "Roll a d6. On a 1, you take 3d6 damage.",
        "You gain 2d6 temporary hit points.",
        "Your ally loses 2 Strength.",
        "A random ally is struck by a cough. -2 to Strength.",
        "You feel as if you had been awake for three days.",
        "Newts appear in 3 days.",
        "In 1d4 hours you fall asleep for 10 minutes.",
    ],
)
def test_what_is_anothers_or_waits_or_is_a_choice_stays_text(draft, text):
    assert draft(text).review.row(0).applies == ""


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("You take 1d4 damage for each spell that you know.", "depends on something more"),
        ("You whistle for 1d4 hours per level.", "depends on something more"),
        ("You are blue for 1 day, then green for 2 days.", "several lengths"),
        ("You lose 1 sorcery point.", "may change a number"),
        ("You chill the creature nearest to you. They shiver for 1 hour.", "on the caster or in the world"),
        ("You are deaf until sunset.", 'Left as text: "until sunset"'),
        ("Your Strength and Wisdom swap.", "may change a number"),
        ("Your Dexterity is temporarily reduced by 2.", "how long"),
        ("Dreadful cramps strike again and again for 1 day.", "on the caster or in the world"),
        ("Roll twice and choose one.", "left to you"),
    ],
)
def test_what_is_unsure_is_flagged_and_comes_first(draft, text, doubt):
    first = draft("You take 1 damage.", text).review.rows()[0]
    assert (first.row, first.applies) == ("2", "")
    assert doubt in " ".join(first.doubts)


def test_a_curse_from_now_on_does_not_end_with_its_first_bout(draft):
    row = draft("Sot: From now on, every ale that you drink leaves you giddy for one hour.").review.row(0)
    assert row.applies == '"Sot" until it is ended'


def test_a_stat_that_the_ruleset_lacks_is_not_changed(draft):
    assert draft("You lose 2 Strength.", into="").review.row(0).applies == ""


FORM = dict.fromkeys(["damage", "heal", "changes", "lasts", "name", "lands", "bars", "hangs", "again"], "")


@pytest.mark.parametrize(
    ("typed", "applies"),
    [
        ({"damage": "3d6 lightning damage"}, "3d6 damage"),
        ({"damage": "2D6 + 1"}, "2d6+1 damage"),
        ({"changes": "-2 Strength, dex half", "lasts": "for 1 day"}, 'STR -2; DEX halved; "Odd" for 1 day'),
        ({"changes": "max hp +5", "lasts": "forever", "name": "Hale"}, 'maximum HP +5; "Hale" until it is ended'),
        ({"lasts": "half an hour", "lands": "world"}, 'in the world, "Odd" for half an hour'),
        ({"changes": "slots -lowest", "again": "1"}, "the lowest slot is lost; rolls again"),
    ],
)
def test_a_corrected_row_is_saved(draft, typed, applies):
    made = draft("Odd: You hum for 1d6 hours per level.")
    made.review.correct(0, FORM | typed)
    assert made.install("mine").review[0].applies == applies


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"damage": "lots"}, "The damage"),
        ({"damage": "1d6 per round"}, "The damage"),
        ({"changes": "luck -2"}, 'no stat "luck"'),
        ({"changes": "str"}, "not a stat and its change"),
        ({"lasts": "3"}, "no unit"),
        ({"lasts": "level hours"}, "level"),
        ({"bars": "casting"}, "how long"),
        ({"lasts": "until sleep", "lands": "world"}, "Give the world a span"),
        ({"again": "99"}, "0 to 10"),
    ],
)
def test_a_bad_correction_changes_nothing(draft, typed, message):
    review = draft("You take 1d4 damage.").review
    with pytest.raises(Refused, match=message):
        review.correct(0, FORM | typed)
    assert review.row(0).applies == "1d4 damage"


def test_a_tables_own_word_for_the_caster_is_learnt_and_told(draft):
    made = draft(
        *[f"The chanter takes {number} damage." for number in range(1, 9)], "The chanter's hat hums for 1 day."
    )
    assert (made.review.row(2).applies, made.review.row(8).applies) == ("3 damage", '"Hat hums" for 1 day')
    assert '"The chanter" is taken to be the caster.' in made.notes()


def test_a_table_that_is_all_about_the_target_is_not_the_casters(draft):
    assert draft(*["The target takes 1 damage."] * 9).review.row(0).applies == ""


SUBJECTS = "You|The caster|Your target|A toad"
WORDS = (
    "take|lose|regain|gain|2d6|1d(1d4)|0|999999|1-4|d0|-2|half|damage|hit points|Strength|exhaustion|maximum hit points"
    "|all spell slots|cannot cast spells|for|for the next|until dawn|rounds|hours|years|permanently"
)
ODDMENTS = (
    "until you finish a long rest|make a DC 12 Wisdom save|or|and|if you fail|on a success|Roll twice"
    "|Your Wisdom becomes|is halved|After|it vanishes|.|,|:|(|)|{x}|'|\"|[b]"
)


@pytest.mark.parametrize(("seed", "into"), [(1, "fifth"), (2, ""), (3, "spelljammer")])
def test_any_jumble_of_such_words_makes_a_valid_ruleset(draft, seed, into):
    chance, words, phrases = random.Random(seed), WORDS.split("|"), f"{SUBJECTS}|{WORDS}|{ODDMENTS}".split("|")
    rows = ["Lo " + " ".join(chance.choices(phrases, k=chance.randint(1, 12))) for _ in range(150)]
    rows += [f"You {' '.join(chance.choices(words, k=chance.randint(2, 7)))}." for _ in range(450)]
    made = draft(*rows, into=into).install("mine")
    assert made.rows == 601
    assert any(row.applies for row in made.review)
