"""The page in a real browser, with touch: it follows the campaign, sleeps, wakes and shows each card once."""

import signal

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.seats import table
from tests.support.web import serving

MISCAST = "cast Ila Bolt --dice 97,93,61,4"  # a secret senility, which blindness covers for 4 weeks
TABS = ("Mage", "Party", "Story", "Graph", "Diary")

TOO_SMALL = """() => [...document.querySelectorAll("a, button, summary, input, textarea")]
  .filter((each) => each.checkVisibility())
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML)"""

# Each text's colour against the nearest background, by the formula of WCAG 2.
TOO_FAINT = """() => {
  const numbers = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const linear = (part) => (part <= 10 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4);
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const behind = (each) => {
    const colour = numbers(getComputedStyle(each).backgroundColor);
    return colour[3] === 0 ? behind(each.parentElement) : colour;
  };
  const hasText = (each) => [...each.childNodes].some((node) => node instanceof Text && node.data.trim());
  return [...document.querySelectorAll("body *")].filter((each) => each.checkVisibility() && hasText(each))
    .filter((each) => {
      const ratio = light(numbers(getComputedStyle(each).color)) / light(behind(each));
      return Math.max(ratio, 1 / ratio) < 4.5;
    }).map((each) => each.outerHTML);
}"""


@pytest.fixture
def server(game):
    with serving(table(game)) as running:
        yield running


def turn_to(page, tab):
    page.get_by_role("link", name=tab).tap()


def set_screen(page, is_on):
    page.context.set_offline(not is_on)
    page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        not is_on,
    )


def has_no_card_after_a_step(game, page, hp):
    game(f"set Grom hp={hp}")
    expect(page.locator("#party")).to_contain_text(f"HP {hp}/30")
    expect(page.locator("#card")).to_be_hidden()


def test_it_follows_and_keeps_the_scroll_the_focus_and_what_is_open(game, server, phones):
    game(*(f"set Grom hp={hp}" for hp in range(10, 30)))
    page = phones.open(server.link("Ila"))
    turn_to(page, "Party")
    grom = page.locator("details", has_text="Grom").first
    grom.locator("summary").tap()
    expect(grom.locator("dl")).to_contain_text("29/30")
    game("retire Tam", "damage 9 Grom")
    expect(page.locator("#party")).not_to_contain_text("Tam")
    expect(grom.locator("dl")).to_contain_text("20/30")
    expect(grom.locator("summary")).to_be_focused()
    expect(page.locator("#toast")).to_contain_text("9 damage")

    turn_to(page, "Story")
    page.locator("summary", has_text="Earlier").first.tap()
    expect(page.locator("#story")).to_contain_text("Ila learns Bolt")
    read = page.locator("#story article", has_text="→ 23").first
    page.evaluate("scrollTo(0, 250)")
    place = read.bounding_box()["y"]
    game("damage 3 Ila")
    expect(page.get_by_role("banner")).to_contain_text("HP 17/20")
    assert read.bounding_box()["y"] == pytest.approx(place, abs=1)


def test_a_card_reaches_every_page_once(game, server, phones):
    game(MISCAST)
    pages = [phones.open(server.link(name)) for name in ("Ila", "Tam", "--window")]
    for page in pages:
        expect(page.locator("#card")).to_be_hidden()  # it came before they did
    game(MISCAST)
    for page in pages:
        card = page.get_by_role("dialog", name="Blindness")
        expect(card).to_contain_text("Cured by Remove curse")
        assert page.evaluate("document.activeElement.closest('dialog').id") == "card"
        card.get_by_role("button").tap()
    page = pages[0]
    page.reload()
    has_no_card_after_a_step(game, page, 7)

    game("add Spy --ruleset companion hp=5 --hidden", "set Spy hp=4", MISCAST)
    expect(page.locator("#card")).to_be_visible()
    game("undo")
    expect(page.locator("#card")).to_be_hidden()
    game(MISCAST)
    page.locator("#card button").tap()
    game("reveal Spy")  # which renumbers the steps
    has_no_card_after_a_step(game, page, 8)


def test_the_next_step_puts_a_card_away_in_the_window_but_not_at_a_seat(game, server, phones):
    window, seat = phones.open(server.link("--window"), **LAPTOP), phones.open(server.link("Tam"))
    game(MISCAST)
    for page in (window, seat):
        expect(page.locator("#card")).to_be_visible()
    has_no_card_after_a_step(game, window, 7)
    expect(seat.locator("#party")).to_contain_text("HP 7/30")
    expect(seat.locator("#card")).to_be_visible()


def test_a_card_waits_for_a_form_and_what_is_typed_stays(game, server, phones):
    page = phones.open(server.link("Tam"))
    turn_to(page, "Diary")
    page.get_by_role("textbox").fill("Half a thou")
    has_no_card_after_a_step(game, page, 7)
    expect(page.get_by_role("textbox")).to_be_focused()
    expect(page.get_by_role("textbox")).to_have_value("Half a thou")
    turn_to(page, "Mage")
    page.get_by_role("button", name="Roll", exact=True).tap()
    expect(page.locator("#play")).to_be_visible()
    game(MISCAST)
    has_no_card_after_a_step(game, page, 8)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog", name="Blindness")).to_be_visible()


def test_a_phone_that_slept_catches_up_and_shows_the_card(game, server, phones):
    page = phones.open(server.link("Tam"))
    set_screen(page, is_on=False)
    expect(page.locator("#touch")).to_contain_text("Out of touch")
    game(MISCAST, *(f"set Grom hp={hp}" for hp in range(1, 21)))
    set_screen(page, is_on=True)
    expect(page.get_by_role("dialog", name="Blindness")).to_be_visible()
    expect(page.locator("#touch")).to_be_empty()
    page.locator("#card button").tap()
    has_no_card_after_a_step(game, page, 25)

    link = page.url
    page.goto("about:blank")  # as when the phone throws a sleeping page away
    game(MISCAST)
    page.goto(link)
    expect(page.get_by_role("dialog", name="Blindness")).to_be_visible()


def bless(game):
    game("add Mira --ruleset fifth class=cleric level=1 hp=8", "learn Mira Bless")
    return "cast Mira Bless 'target=Mira, Ila, Grom'"


def test_a_woken_phone_tells_what_befell_its_mage_and_which_cards_are_old(game, server, phones):
    game(bless(game))
    page = phones.open(server.link("Ila"))
    set_screen(page, is_on=False)
    game("damage 5 Ila", "end Mira Bless", MISCAST, MISCAST, *(f"set Grom hp={hp}" for hp in range(1, 15)))
    set_screen(page, is_on=True)
    expect(page.locator("#card-note")).to_have_text("This happened while you were away. Another card follows.")
    page.locator("#card button").tap()
    expect(page.locator("#card-note")).to_have_text("This happened while you were away.")
    page.locator("#card button").tap()
    away = page.locator("#away")
    expect(away.locator("li").first).to_contain_text("5 damage")
    expect(away.locator("li").nth(1)).to_contain_text("Bless")
    expect(away).not_to_contain_text("Grom")
    away.get_by_role("button").tap()
    game(MISCAST)
    expect(page.locator("#card")).to_be_visible()
    expect(page.locator("#card-note")).to_be_empty()
    expect(away).to_be_hidden()


def test_one_piece_of_news_shows_at_a_time_and_a_blessing_leaves_the_spells_in_sight(game, server, phones):
    cast = bless(game)
    page = phones.open(server.link("Mira"))
    game("encounter start", cast)
    expect(page.locator("#toast")).to_contain_text("Mira casts Bless")
    assert page.locator("#toast > *").count() == 1
    [row] = page.locator(".kept b").all_inner_texts()
    assert all(name in row for name in ("Bless", "Mira", "Ila", "Grom"))
    assert page.locator(".spellbook").bounding_box()["y"] < 844 / 2
    turn_to(page, "Party")
    assert page.locator("#toast > *").count() == 0


def test_it_says_that_serving_has_ended_and_goes_on_when_it_begins_again(game, phones):
    with serving(table(game)) as server:
        page = phones.open(server.link("Ila"))
        has_no_card_after_a_step(game, page, 7)
    expect(page.locator("#touch")).to_contain_text("Serving has ended")
    with serving(game, server.port):
        has_no_card_after_a_step(game, page, 8)
        expect(page.locator("#touch")).to_be_empty()


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="it needs a process that can be paused")
def test_it_says_when_the_line_has_died_in_silence(game, server, phones):
    page = phones.open("about:blank")
    page.clock.install()
    page.goto(server.link("Ila"))
    has_no_card_after_a_step(game, page, 7)
    server.process.send_signal(signal.SIGSTOP)
    try:
        game("damage 3 Ila")
        page.clock.fast_forward(41_000)
        expect(page.locator("#touch")).to_contain_text("Out of touch")
    finally:
        server.process.send_signal(signal.SIGCONT)
    expect(page.get_by_role("banner")).to_contain_text("HP 17/20")
    expect(page.locator("#touch")).to_be_empty()


def test_it_says_when_its_seat_is_empty_and_when_its_link_has_ended(game, server, phones):
    page = phones.open(server.link("Ila"))
    game("retire Ila")
    expect(page.get_by_role("banner")).to_contain_text("no longer in play")
    expect(page.get_by_role("button")).to_have_count(0)
    game("undo")
    expect(page.get_by_role("button", name="Bolt")).to_be_visible()
    game("link Ila --revoke")
    expect(page.locator("#touch")).to_contain_text("This link has ended")
    expect(page.get_by_role("button")).to_have_count(0)


@pytest.mark.parametrize(("scheme", "width"), [("light", 390), ("dark", 320)])
def test_every_tab_suits_a_thumb_and_an_eye_and_loads_nothing_from_elsewhere(demo, phones, scheme, width):
    demo(["learn", "Juno", "W" * 60], ["note", "--public", "w" * 300], "damage 14 Juno")
    with serving(demo) as server:
        page = phones.open("about:blank", color_scheme=scheme, viewport={"width": width, "height": 844})
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        link = server.link("Juno")
        page.goto(link)

        def check():
            assert page.evaluate(TOO_SMALL) == page.evaluate(TOO_FAINT) == []
            assert page.evaluate("document.documentElement.scrollWidth") == width

        for tab in TABS:
            turn_to(page, tab)
            expect(page.locator(f"#{tab.lower()} [data-load]:empty:visible")).to_have_count(0)
            check()
        demo(MISCAST)
        expect(page.locator("#card")).to_be_visible()
        check()
        assert page.evaluate("document.getAnimations().length") == 0  # this phone asks for reduced motion
    assert all(url.startswith(link) for url in asked)


def test_a_laptop_keeps_the_mage_beside_the_chosen_tab(server, phones):
    page = phones.open(server.link("Ila"), **LAPTOP)
    page.get_by_role("link", name="Story").click()
    mage, story = (page.locator(name).bounding_box() for name in ("#mage", "#story"))
    assert mage["x"] + mage["width"] < story["x"]
    expect(page.locator("#party")).to_be_hidden()
