"""Drives the app by its keys, and reads its screen."""

import asyncio
import html
import re
from contextlib import asynccontextmanager
from functools import wraps
from random import Random

from tracker.actions.campaigns.session import open_campaign
from tracker.actions.seats import seating
from tracker.store.saves_directory import SavesDirectory
from tracker.tui.app import Miscast
from tracker.tui.background import PREVIEWS


def on_the_loop(test):
    @wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


async def keys_handled(app):
    """An app that has ended handles no more keys, so this does not wait for it."""
    handled = asyncio.ensure_future(app.keys.join())
    while not handled.done() and app.return_code is None:
        await asyncio.wait([handled], timeout=0.1)
    handled.cancel()
    assert not app.return_code, "The app has crashed"


async def press(pilot, keys):
    """Key names with spaces between. `=some_text` types that text, with _ for a space."""
    for key in keys.split():
        for each in key[1:].replace("_", " ") if key.startswith("=") and len(key) > 1 else [key]:
            await pilot.press(each)
            await keys_handled(pilot.app)
    if not keys:
        # A paste may be on its way. Two callers of `settled` at once would each wait for the other's messages.
        await pilot.pause()
        await keys_handled(pilot.app)
    await pilot.app.settled()
    while any(worker.group == PREVIEWS and not worker.is_finished for worker in pilot.app.workers):
        await asyncio.sleep(0.005)
    await pilot.pause()


class User:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def rows(self):
        """Each run of text in a screenshot, by row, with the column at which it starts."""
        rows = {}
        for x, row, text in re.findall(
            r'<text [^>]*? x="([\d.]+)"[^>]*?-line-(\d+)\)">([^<]*)<', self.app.export_screenshot()
        ):
            rows.setdefault(int(row), []).append(
                (round(float(x) / 12.2), html.unescape(text).replace("\xa0", " ").strip("\n"))
            )
        return rows

    @property
    def screen(self):
        lines = []
        for runs in self.rows.values():
            line = ""
            for column, text in runs:
                line = line.ljust(column) + text
            lines.append(line.rstrip())
        return "\n".join(lines)

    async def keys(self, keys, *expected):
        await press(self.pilot, keys)
        return self.sees(*expected)

    def sees(self, *expected):
        screen = self.screen
        for text in expected:
            assert text in screen, f"{text!r} is not on:\n{screen}"
        return screen

    async def until(self, *expected):
        """Waits for what another login brings about."""
        for _ in range(600):
            if all(text in self.screen for text in expected):
                break
            await asyncio.sleep(0.05)
        return await self.keys("", *expected)

    async def command(self, words, *expected):
        return await self.keys(f"colon ={words} enter", *expected)

    async def click(self, text, *expected, times=1, which=-1):
        """Clicks a place that shows the text; by default the lowest."""
        places = [
            (column + run.index(text), row) for row, runs in self.rows.items() for column, run in runs if text in run
        ]
        await self.pilot.click(offset=places[which], times=times)
        await self.pilot.pause()
        await keys_handled(self.app)
        return await self.keys("", *expected)


@asynccontextmanager
async def opened(game, size=(80, 24), seed=1, **options):
    async with Miscast(SavesDirectory(game.saves), rng=Random(seed), **options).run_test(size=size) as pilot:
        await press(pilot, "")
        yield User(pilot)


def seated(game, name, size=(80, 24), rng=None):
    """The app at that mage's seat."""
    players = open_campaign(SavesDirectory(game.saves), None, player_view=True)
    return opened(game, size, seat=seating.by_name(players, name, rng or Random(1)))
