import gc
import os
import shutil
from pathlib import Path

import ifaddr
import pytest
from hypothesis import HealthCheck, settings

from tests.support.game import Game
from tests.support.short_cuts import check_once, decode_once
from tracker.__main__ import OBJECTS_BETWEEN_COLLECTIONS
from tracker.library import load, stored

SAFETY = Path(__file__).with_name("safety")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=25, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    """A test's id goes into an environment variable, whose length Windows limits."""
    return f"a long {argname}" if isinstance(val, str | bytes) and len(val) > 1000 else None


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since some tests mostly wait for another process."""
    cores = yield
    return cores + 1


def pytest_collection_finish():
    """Garbage is collected as seldom as in the product, and the modules and tests are not searched for any."""
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


@pytest.fixture(autouse=True)
def _short_cuts(monkeypatch, request):
    """A ruleset is read once, and only the tests of safety wait for the disk. A fresh process takes no short cut."""
    monkeypatch.setattr(load, "from_layers", check_once)
    monkeypatch.setattr(stored, "decoded", decode_once)
    if SAFETY not in request.path.parents:
        monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    for name in ("MISCAST_CAMPAIGN", "MISCAST_RULESETS", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("MISCAST_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "state"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _no_network(monkeypatch):
    """So that no test's keys can make the app serve anything but loopback."""
    monkeypatch.setattr(ifaddr, "get_adapters", list)


@pytest.fixture
def game(tmp_path):
    """An empty campaign, played through the public commands."""
    return Game(tmp_path / "saves", "new test")


@pytest.fixture(scope="session")
def demo_saves(tmp_path_factory):
    return Game(tmp_path_factory.mktemp("demo"), "demo").saves


@pytest.fixture
def demo(tmp_path, demo_saves):
    """A fresh copy of the sample campaign."""
    return Game(shutil.copytree(demo_saves, tmp_path / "saves"))
