"""Plays the sample campaign and a wizard's, and saves the screens that the manual shows. Run with: scripts/pictures"""

import asyncio
import tempfile
from pathlib import Path

from tests.support.app import opened
from tests.support.cursed_wizard import EVENINGS
from tests.support.game import Game
from tracker.store.saves_directory import SavesDirectory
from tracker.tui.themes import NIGHT

PICTURES = {
    "roster": ((140, 36), "left right"),
    "cast": ((80, 24), "down down c question_mark"),
    "miscast": ((80, 24), "down c equals_sign =mend enter =99 enter =66 enter 9 enter"),
    "graph": ((100, 33), "escape G tab tab tab"),
    "round": ((80, 24), "escape F ctrl+r =comp enter =Wolf enter 2 C 4 space y enter"),
}


async def draw(name, commands, size, keys):
    with tempfile.TemporaryDirectory() as saves:
        game = Game(Path(saves), *commands)
        SavesDirectory(game.saves).remember(theme=NIGHT)
        async with opened(game, size) as user:
            await user.keys(keys)
            Path(__file__).with_name(f"{name}.svg").write_text(
                user.app.export_screenshot(simplify=True), encoding="utf-8"
            )


for picture, (screen_size, presses) in PICTURES.items():
    asyncio.run(draw(picture, ["demo"], screen_size, presses))
asyncio.run(draw("sheet", ["new Saltmoon", *EVENINGS], (80, 24), "escape"))
