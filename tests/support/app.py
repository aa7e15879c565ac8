"""Drives the app by its keys, and reads its screen."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps
from itertools import chain
from random import Random

from tests.support.idling import hurry_the_pilot, until_idle
from tracker.actions.campaigns.viewer import Home
from tracker.tui.app import Miscast
from tracker.tui.background import PREVIEWS

hurry_the_pilot()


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


def _single_keys(keys):
    for key in keys.split():
        if key.startswith("=") and len(key) > 1:
            yield from key[1:].replace("_", " ")
        else:
            yield key


async def _previews_shown(app):
    while any(worker.group == PREVIEWS and not worker.is_finished for worker in app.workers):
        await asyncio.sleep(0.001)
    await until_idle()


async def press(pilot, keys):
    """Key names with spaces between. `=some_text` types that text, with _ for a space."""
    app = pilot.app
    for key in _single_keys(keys):
        # `pilot.press` would go on to send every widget a message, to learn what `until_idle` has found already.
        await app._press_keys([key])
        await keys_handled(app)
        await _previews_shown(app)
    if not keys:
        # A paste may be on its way. Two callers of `settled` at once would each wait for the other's messages.
        await pilot.pause()
        await keys_handled(app)
    await app.settled()
    await _previews_shown(app)
    await pilot.pause()


class User:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def rows(self):
        """Each run of text on the screen, by row, with the column at which it starts."""
        # This is what a screenshot is made from.
        frame = self.app.screen._compositor.render_update(full=True, screen_stack=self.app._background_screens)
        rows = {}
        for row, strips in enumerate(frame.strips):
            rows[row] = []
            column = 0
            for segment in chain.from_iterable(strips):
                if segment.text.strip(" "):
                    rows[row].append((column, segment.text.replace("\xa0", " ")))
                column += segment.cell_length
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
            screen = self.screen
            if all(text in screen for text in expected):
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
async def _running(app, size):
    async with app.run_test(size=size) as pilot:
        await press(pilot, "")
        yield User(pilot)


def opened(game, size=(80, 24), seed=1, **options):
    return _running(Miscast(Home.at(game.saves), rng=Random(seed), **options), size)


def seated(game, name, size=(80, 24), rng=None):
    """The app at that mage's seat."""
    seat = Home.at(game.saves).seat_by_name(None, name, rng or Random(1))
    return _running(Miscast(None, seat=seat), size)
