import string

import pytest

from tests.support.app import on_the_loop, opened
from tests.support.game import Game

START = (
    "new twin",
    "add Ila --ruleset spelljammer ma=18",
    "learn Ila Bolt rank=3",
    "add Oren --ruleset puissance puissance=20",
)
TOUR = [
    "",
    "up",
    "colon =coming enter",
    "escape colon =why enter",
    "escape l",
    "escape e enter",
    "escape escape e =remedy",
    "escape colon =edit enter",
    "escape c ?",
    "escape t =1w",
    "enter",
    "escape down",
    "colon =why enter",
    "escape e enter",
    "escape u y enter",
    "colon =recap enter",
]


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
@pytest.mark.parametrize(
    "casts",
    [
        ("cast Ila Bolt --dice 97,93,69,9", "cast Ila Bolt --dice 97,69,9"),
        ("cast Oren Ward spent=4 --miscast --dice 16,40,12,5", "cast Oren Ward spent=4 --miscast --dice 16,22,2,5"),
    ],
    ids=["senility", "weakened"],
)
@on_the_loop
async def test_twins_show_the_players_the_same_screens(tmp_path, casts, size):
    tours = []
    for name, cast in zip("ab", casts, strict=True):
        game = Game(tmp_path / name, *START, cast, "advance 2w")
        async with opened(game, size, player_view=True) as user:
            tours.append([(await user.keys(keys), user.rows) for keys in TOUR])
    assert tours[0] == tours[1]
    assert len({screen for screen, _ in tours[0]}) > 10


@on_the_loop
async def test_no_key_or_click_in_the_players_window_writes_or_shows_a_secret(demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    demo("add Villain --ruleset savage --hidden", "note Butler --mage Ila")
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    keys = [
        *(string.ascii_letters + string.digits + string.punctuation).replace("q", ""),
        "enter",
        "delete",
        "space",
        "tab",
        *(f"f{n}" for n in range(1, 13)),
        *(f"ctrl+{letter}" for letter in "abdefgklnoprstuvwxyz"),
    ]
    async with opened(demo, (140, 40), watching=True) as user:
        seen = ""
        for key in keys:
            seen += await user.keys(key)
            if user.app.screen is not user.app.main_screen:
                seen += await user.keys("enter")
                await user.keys("escape escape")
        for word in ("Ila", "Journal"):
            seen += await user.click(word, times=2) + await user.keys("escape")
    assert all(word in seen for word in ("WATCHING", "Journal, newest first", "Blindness"))
    assert not any(word in seen for word in ("Villain", "Butler", "◆", "Monster (", "Works on", "MA 14"))
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before


@on_the_loop
async def test_undoing_solo_play_does_not_lift_the_veil(demo):
    async with opened(demo) as user:
        await user.command("solo", "SOLO")
        assert "Senility" not in await user.keys("u", "PLAYER VIEW", "Undid: Solo play is on")
        await user.keys("U colon =solo enter y enter", "GM VIEW", "Senility")
