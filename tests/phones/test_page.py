"""What a link's page holds, without a browser."""

import re
from html import unescape
from html.parser import HTMLParser
from importlib.resources import files
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.game import install
from tests.support.seats import Seat, table
from tracker.actions.campaigns.viewer import Home
from tracker.views.overview import overview
from tracker.web import parts

MISCAST = "cast Ila Bolt --dice 97,93,61,4"  # a secret senility, which blindness covers
MARKUP = '"><x-y z=1>{{7*7}}&lt;'


def seat(game, name="Ila"):
    return Home.at(game.saves).seat_by_name(None, name)


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))

    def values(self, name):
        return [attributes[name] for _, attributes in self.found if name in attributes]


def with_all_that_loads(viewer, html):
    """The HTML, and that of each part which it would load on demand."""
    loaded = [html]
    for address in Tags(html).values("data-load"):
        url = urlsplit(address)
        of = parse_qs(url.query).get("of", [""])[0]
        loaded += with_all_that_loads(viewer, parts.on_demand(viewer, url.path.removeprefix("parts/"), of))
    return loaded


def test_the_first_page_has_the_own_sheet_first_and_no_secret(game):
    table(game)(MISCAST)
    viewer = seat(game)
    page = words(parts.page(viewer))
    in_order = ["HP 20/20", "SP 28/30", "Blindness", "in 28 days", "Cured by Remove curse", "65% Success", "Grom"]
    assert re.search(".*".join(in_order), page)
    assert "senil" not in "".join(with_all_that_loads(viewer, parts.page(viewer))).lower()


def test_the_party_shows_who_is_down_and_who_concentrates_and_no_figure_of_a_foe(game):
    table(game)(
        "add Vex --ruleset fifth class=cleric level=3 hp=20",
        "learn Vex Bless",
        "add Ogre --ruleset fifth hp=59 --side foe",
        "encounter start",
        "cast Vex Bless target=Ila",
        "damage 30 Grom",
    )
    viewer = seat(game)
    shown = parts.parts(viewer)
    assert "Round 1" in words(shown["top"])
    assert "Grom down HP 0/30" in words(shown["party"])
    assert "Vex HP 20/20 Concentrating on Bless" in words(shown["party"])
    assert "Foes Ogre" in words(shown["party"])
    assert "59" not in words(shown["party"] + parts.on_demand(viewer, "member", "Ogre"))
    game("damage 58 Ogre")
    assert words(parts.parts(seat(game))["party"]) == words(shown["party"])
    game("damage 1 Ogre")
    assert "Foes Ogre down" in words(parts.parts(seat(game))["party"])
    assert "Ogre: 1 damage, down" in words(parts.parts(seat(game))["story"])


def test_a_plain_success_is_a_line_for_each_target_and_no_card(game):
    table(game)("cast Ila Bolt target=Grom --dice 10,4")
    shown = parts.parts(seat(game, "Tam"))
    assert "Grom: 4 damage" in words(shown["story"])
    assert words(shown["cards"]) == ""


def test_a_sheet_that_is_kept_between_saves_follows_all_that_moves_its_odds(game):
    viewer = seat(table(game))
    for step in (
        "damage 1 Grom",
        "afflict Ila migraines",
        "encounter start",
        "cast Ila Shield target=Grom --dice 1",
        "undo 3",
    ):
        parts.parts(viewer)
        game(step)
        assert parts.parts(viewer) == parts.parts(seat(game)), step


def test_a_companions_harm_waits_with_its_reason_and_is_then_a_card_for_its_victim_alone(game):
    ila = Seat(table(game), "Ila")
    ila.waits("cast Ila Bolt target=Oren")
    (waiting,) = overview(seat(game).reader()).waiting
    assert words(parts.parts(seat(game))["notices"]) == f"Your Bolt waits for the GM. {waiting.text}"
    game("resume Ila --dice 10,4")
    assert "Ila's spell lands on Oren." in words(parts.parts(seat(game, "Oren"))["cards"])
    assert words(parts.parts(seat(game, "Tam"))["cards"]) == ""


def test_a_short_spell_is_counted_in_rounds_and_a_diarys_title_has_no_marks(game):
    table(game)("encounter start", "cast Ila Shield --dice 1", "round", 'note --public "A *dark* night"')
    shown = parts.parts(seat(game))
    assert "2 rounds left" in words(shown["mage"])
    assert "A dark night" in words(shown["story"])


def test_death_saves_come_before_older_effects(game):
    game("add Bram --ruleset fifth hp=20", "encounter start", "afflict Bram poisoned", "damage 20 Bram")
    shown = parts.parts(seat(game, "Bram"))
    for name in ("mage", "party"):
        assert re.search("Dying.*0 saved.*Poisoned", words(shown[name])), name


def test_a_request_to_take_a_step_back_shows_until_the_gm_answers_it(game):
    Seat(table(game), "Ila")("do Ila hurt amount=9", "takeback Ila")
    assert "You have asked the GM to take back: Ila takes 9" in words(parts.parts(seat(game))["notices"])
    assert parts.parts(seat(game, "Tam"))["notices"] == ""
    game(f"keep {len(game('log')['entries']) - 1}")
    shown = parts.parts(seat(game))
    assert shown["notices"] == ""
    assert "The GM lets it stand" in words(shown["story"])


def test_the_window_has_no_button_but_the_cards_and_no_players_diary(game):
    Seat(table(game), "Ila")('note "I took the key"')
    window = Home.at(game.saves).watch(None)
    page = parts.page(window)
    assert [tag for tag, _ in Tags(page).found if tag in ("button", "form", "input", "textarea")] == ["button"]
    assert "play.js" not in page
    assert "took the key" not in "".join(with_all_that_loads(window, page))
    assert "took the key" in parts.page(seat(game))


def test_an_empty_seat_has_the_same_parts_and_names_nobody(game):
    viewer = seat(table(game))
    before = parts.parts(viewer)
    game("retire Ila")
    after = parts.parts(viewer)
    assert after.keys() == before.keys()
    assert "no longer in play" in after["notices"]
    assert not re.search("Ila|Grom", parts.page(viewer) + parts.on_demand(viewer, "member", "Grom"))


def test_markup_in_any_name_note_or_message_stays_text(game):
    rules = (Path(__file__).parents[2] / "rulesets" / "spelljammer.toml").read_text(encoding="utf-8")
    install(game, re.sub(r'(?m)^(\s*(?:name|label|text) = ")', lambda found: found[1] + "<x-y>", rules))
    game(
        ["add", MARKUP, "--ruleset", "mine"],
        ["learn", MARKUP, MARKUP, "rank=3", "--for", "1h", "--upkeep", "1"],
        ["evening", MARKUP],
        ["note", "--public", f"{MARKUP} [a](javascript:b) ![c](http://127.0.0.1/d)"],
        ["remind", MARKUP, "--in", "1h"],
        ["cast", MARKUP, MARKUP, "--dice", "1"],
        ["cast", MARKUP, MARKUP, "--dice", "97,61,4"],
    )
    viewer = seat(game, MARKUP)
    everything = [*with_all_that_loads(viewer, parts.page(viewer)), parts.on_demand(viewer, "member", "<x-y>")]
    tags = Tags("".join(everything))
    assert not {tag for tag, _ in tags.found} & {"x-y", "img"}
    assert tags.values("z") == tags.values("style") == []
    assert all(address.startswith(("#", "?file=")) for address in tags.values("href") + tags.values("src"))
    assert set(tags.values("data-spell")) == {MARKUP}
    for name in ("top", "mage", "party", "story", "cards", "diary"):
        assert MARKUP in words(parts.parts(viewer)[name]), name


def test_the_story_and_the_diary_go_back_to_their_start_with_each_entry_once(game):
    table(game)
    pages = [f"page-{number}-" + "words " * 1500 for number in range(9)]
    game(*(["note", "--public", page] for page in pages))
    game(*(f"set Grom hp={number % 2 + 1}" for number in range(120)))
    viewer = seat(game)
    shown = parts.parts(viewer)
    diary = "".join(with_all_that_loads(viewer, shown["diary"]))
    assert re.findall(r"page-(\d)-", diary) == list("876543210")
    numbers = Tags("".join(with_all_that_loads(viewer, shown["story"]))).values("data-key")
    assert list(map(int, numbers)) == list(range(len(game("log --player-view")["entries"]), 0, -1))


@pytest.mark.parametrize("part", ["member", "graph", "story", "cards", "diary"])
def test_a_hidden_mage_is_nobody_to_a_part(game, part):
    viewer = seat(table(game))
    before = parts.on_demand(viewer, part, "Spy")
    game("add Spy --ruleset spelljammer --hidden")
    assert parts.on_demand(viewer, part, "Spy") == before


def test_a_first_page_of_a_great_wizard_with_a_long_past_is_at_most_100_kb_with_all_its_files(game):
    table(game)("add Maud --ruleset fifth class=wizard level=20 hp=120 int=20 wild=yes")
    spells = [spell["name"] for spell in game("spells fifth")["spells"]][:60]
    assert len(spells) == 60
    game(*(["learn", "Maud", name] for name in spells))
    game(*(["note", "--public", "Dear diary. " * length] for length in (4000, 4000, 100, 100)))
    game("add Goblin --ruleset fifth hp=7 --side foe --count 12", "encounter start", *[MISCAST] * 4)
    game(*(["remind", f"Omen {number}. " * 20, "--in", "1h"] for number in range(40)), "advance 1d")
    page = parts.page(seat(game, "Maud"))
    pages = files("tracker.pages")
    loaded = [*(pages / "static").iterdir(), pages / "templates" / "style.css"]
    assert all(name in words(page) for name in spells)
    assert len(page.encode()) + sum(len(file.read_bytes()) for file in loaded) <= 100_000
