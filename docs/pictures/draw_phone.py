"""Plays the sample campaign in a browser, and saves the phone's picture for the manual. Run with: scripts/pictures"""

import base64
import os
import tempfile
from pathlib import Path

from tests.support.browser import Phones, launched
from tests.support.game import Game
from tests.support.web import serving

FRAME = "width: 390px; margin: 10px; border: 6px solid #3a3356; border-radius: 24px"


def screens(game, page):
    yield page.screenshot()
    page.get_by_role("link", name="Party").tap()
    yield page.screenshot()
    page.get_by_role("link", name="Mage").tap()
    game("cast Ila Bolt --dice 97,61,2")
    page.locator("#card").wait_for()
    yield page.screenshot()


with tempfile.TemporaryDirectory() as folder, launched() as chromium:
    os.environ["XDG_STATE_HOME"] = str(Path(folder, "state"))
    demo = Game(Path(folder, "saves"), "demo", "damage 9 Juno", "damage 7 Ila")
    with serving(demo) as server:
        shots = list(screens(demo, Phones(chromium).open(server.link("Ila"), color_scheme="dark")))
    row = chromium.new_page(viewport={"width": 1266, "height": 876})
    images = (f'<img style="{FRAME}" src="data:image/png;base64,{base64.b64encode(shot).decode()}">' for shot in shots)
    row.set_content(f'<body style="display: flex; margin: 0">{"".join(images)}')
    row.screenshot(path=Path(__file__).with_name("phone.png"), omit_background=True)
