"""A real browser, as a phone of 390x844 with touch. A test in tests/phones asks for the fixture `phones`."""

import os
import shutil
from contextlib import contextmanager

import pytest

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}, "has_touch": False, "is_mobile": False}
PATIENCE = 20_000

_NAMES = ("chromium", "chromium-browser", "google-chrome")
# Without these the browser calls its maker.
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find_browser():
    return os.environ.get("MISCAST_BROWSER") or next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def launched():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_browser(), args=_QUIET)
        yield chromium
        chromium.close()


class Phones:
    """Each phone has its own storage. `errors` are those of their scripts, and whatever their pages' policy refused."""

    def __init__(self, chromium):
        self._chromium = chromium
        self._contexts = []
        self.errors = []

    def open(self, url, **options):
        """A Playwright page. The options are those of a context, such as `color_scheme="dark"` or `**LAPTOP`."""
        context = self._chromium.new_context(**{**PHONE, "reduced_motion": "reduce", **options})
        context.set_default_timeout(PATIENCE)
        self._contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)
        page.goto(url)
        return page

    def _note(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def close(self):
        for context in self._contexts:
            context.close()


# Playwright holds this thread's event loop while it is open, so it must not outlive a module: the app's tests need one.
@pytest.fixture(scope="module")
def browser():
    if not find_browser():
        pytest.skip("the phone's page needs a browser: install Chromium, or name one in MISCAST_BROWSER")
    with launched() as chromium:
        yield chromium


@pytest.fixture
def phones(browser):
    opened = Phones(browser)
    yield opened
    opened.close()
    assert opened.errors == []
