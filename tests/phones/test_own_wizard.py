"""The link of a wizard's campaign, which is the player's own."""

import re

import pytest
from markupsafe import escape

from tests.support.seats import Seat
from tests.support.short_cuts import played_once
from tests.support.web import ask, serving, step
from tracker.base.errors import NOT_FOR_A_SEAT


@pytest.fixture
@played_once
def book(game):
    game("add Ila --ruleset spelljammer sp=30 ma=18 hp=20", "learn Ila Bolt rank=3 cost=2 chance=60")
    game("add Grom --ruleset companion hp=30", "wizard on")
    return game


@pytest.fixture
def server(book):
    with serving(book) as server:
        yield server


@pytest.fixture
def link(server):
    return server.link("Ila")


def kept(form):
    return re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', form)


def reply(link, name, question, text):
    return step(link, name, [*kept(question), ("reply", text)]).text


def days_left(book):
    ends = book.mage("Ila")["effects"][0]["ends"]
    return ends["earliest"] / 1440, ends["latest"] / 1440


def test_every_die_is_asked_for_and_an_unknown_one_is_a_range(book, link):
    before = book("log")
    asked = step(link, "cast", {"spell": "Bolt"}).text
    assert "1d100" in asked
    for leaving_it in ([("reply", "")], [("rest", "yes")], [("own-die", ""), ("reply", "5")]):
        assert 'class="result' not in step(link, "cast", [*kept(asked), *leaving_it]).text
    table = reply(link, "cast", asked, "98")
    length = reply(link, "cast", table, "61")
    assert "I was not told" in table
    assert "I was not told" in length
    assert book("log") == before
    reply(link, "cast", length, "?")
    assert days_left(book) == (7, 70)
    assert book.stats("sp", name="Ila") == 28
    step(link, "time", {"field:span": "10 days"})
    assert days_left(book) == (4, 60)


def test_dice_in_an_amount_or_a_span_are_asked_for_too(book, link):
    before = book("log")
    assert "1d6" in step(link, "blow", {"action": "hurt", "field:amount": "1d6"}).text
    assert "1d4" in step(link, "time", {"field:span": "1d4 days"}).text
    assert "refusal" in step(link, "roll", {"field:.dice": "1d20"}).text
    assert book("log") == before


def test_a_fifth_wizard_is_asked_for_the_dice_of_a_spell_and_of_keeping_one(game):
    game("add Sable --ruleset fifth level=5 hp=30", "learn Sable 'Cure Wounds'", "learn Sable Haste", "wizard on")
    with serving(game) as server:
        link = server.link("Sable")
        step(link, "blow", {"action": "hurt", "field:amount": "20"})
        before = game("log")
        asked = step(link, "cast", {"spell": "Cure Wounds", "target": "Sable", "went": "success"}).text
        assert 'name="asked" value="die"' in asked
        assert game("log") == before
        step(link, "cast", {"spell": "Haste", "target": "Sable", "went": "success"})
        assert game.mage("Sable")["effects"]
        before = game("log")
        assert 'class="question"' in step(link, "blow", {"action": "hurt", "field:amount": "2"}).text
        assert game("log") == before


def test_effects_are_added_and_ended(book, link):
    step(link, "afflict", {"effect": "blindness"})
    step(link, "invent", {"field:.name": "Cursed"})
    blind, cursed = book.mage("Ila")["effects"]
    assert blind["minutes_left"] is None
    assert cursed["ends"]["latest"] is None
    first = re.search(r'name="effect" value="(.*?)"', ask(f"{link}/form/lift").text)[1]
    step(link, "lift", {"effect": first})
    assert [effect["name"] for effect in book.mage("Ila")["effects"]] == ["Cursed"]


def test_an_undo_that_is_resent_takes_back_one_step_and_never_a_setting(book, link):
    for amount in ("3", "5"):
        step(link, "blow", {"action": "hurt", "field:amount": amount})
    agreed = kept(ask(f"{link}/form/undo").text)
    for _ in range(2):
        step(link, "undo", agreed, key="once")
    assert book.stats("hp", name="Ila") == 17
    step(link, "undo", kept(ask(f"{link}/form/undo").text))
    assert book.stats("hp", name="Ila") == 20
    assert "on your computer" in ask(f"{link}/form/undo").text
    assert "on your computer" in step(link, "undo", {"seen": len(book("log")["entries"])}).text
    assert book("show")["wizard"] is True


def test_nothing_speaks_of_a_gm(book, link):
    step(link, "note", {"text": "We found the wreck."})
    book("note Ashore", "unlearn Ila Bolt")
    paths = ["", "?file=play.js", "?file=follow.js", "/parts/graph", "/parts/member?of=Grom"]
    paths += [
        f"/form/{name}" for name in ("cast", "more", "damage", "heal", "time", "effects", "invent", "lift", "undo")
    ]
    for path in paths:
        answer = ask(link + path)
        assert answer.status == 200
        assert "GM" not in re.sub(r"(?m)^\s*//.*", "", answer.text), path
    assert "We found the wreck." in ask(link).text
    assert "Ashore" in ask(link).text


def test_the_link_ends_with_the_wizard_and_a_seat_has_none_of_its_powers(book, server, link):
    assert "your own phone" in book.refused("link --window")
    assert "nobody else can sit" in Seat(book, "Ila").refused("show")
    book("wizard off")
    assert ask(link).status == 404
    seat = server.link("Ila")
    book("afflict Ila blindness --for 1w")
    before = book("log")
    fields = {"effect": "blindness", "field:.name": "Blessed", "seen": len(before["entries"])}
    for name in ("time", "afflict", "invent", "lift", "undo"):
        assert escape(NOT_FOR_A_SEAT) in step(seat, name, fields).text
    for name in ("time", "effects", "afflict", "invent", "lift", "undo"):
        assert escape(NOT_FOR_A_SEAT) in ask(f"{seat}/form/{name}?effect=blindness").text
    assert "refusal" in step(seat, "cast", {"spell": "Bolt", "went": "success"}).text
    assert book("log") == before
    book("wizard on")
    assert ask(seat).status == ask(link).status == 404


def test_an_evening_is_copied_in_with_a_thumb(book, link, phones):
    from playwright.sync_api import expect

    page = phones.open(link)

    def tap(where, *labels):
        page.locator(where).get_by_role("button", name=labels[0]).first.tap()
        for label in labels[1:]:
            page.locator("#play").get_by_role("button", name=label).first.tap()

    tap("main", "Bolt")
    with page.expect_request("**/step/cast") as sent:
        page.locator("#play input:visible").first.press("Enter")
        tap("#play", "Failure")
    assert "went=failure" in sent.value.post_data
    tap(".dock", "More", "Undo the last step", "Undo it")
    expect(page.locator("#play .result")).to_be_visible()
    tap("#play", "Close")
    tap("main", "Bolt", "Success")
    expect(page.locator("#mage")).to_contain_text("28/30")
    tap("main", "Bolt", "Miscast")
    page.get_by_role("radio", name="Blindness").tap()
    tap("#play", "Go on")
    tap("#card", "Go on")
    expect(page.locator("#mage")).to_contain_text("7 to 210 days")
    tap(".dock", "Time")
    page.get_by_label("How long").fill("10 days")
    tap("#play", "Let it pass")
    expect(page.locator("#mage")).to_contain_text("4 to 200 days")
    tap(".dock", "More", "Undo the last step", "Undo it")
    expect(page.locator("#mage")).to_contain_text("7 to 210 days")
