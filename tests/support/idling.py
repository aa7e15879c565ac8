"""Lets Textual's pilot go on as soon as the app is idle.

The pilot guesses that from processor time, in naps of 20 ms, and takes two of them for each key. The event loop knows.
Nothing public tells it, so this reads the loop's two queues.
"""

import asyncio
from time import process_time

import textual.app
import textual.pilot
import textual.screen

_SOON = 0.02  # seconds; a timer that is due by then, such as that of a repaint, counts as work
_PATIENCE = 2  # seconds of work and of naps; the time that other programs take from this one does not count


async def until_idle(*_):
    """Waits until no other task can run, and no timer is due soon."""
    loop = asyncio.get_running_loop()
    deadline = process_time() + _PATIENCE
    while process_time() < deadline:
        await asyncio.sleep(0)
        if loop._ready:
            continue
        delays = [timer.when() - loop.time() for timer in loop._scheduled if not timer.cancelled()]
        if not delays or min(delays) > _SOON:
            return
        nap = max(min(delays), 0)
        await asyncio.sleep(nap)
        deadline -= nap


def hurry_the_pilot():
    textual.app.wait_for_idle = until_idle
    textual.pilot.wait_for_idle = until_idle
    textual.screen.UPDATE_PERIOD = 0.001
