import pytest
from hypothesis import HealthCheck, settings

from tests.support.game import Game

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=25, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    for name in ("MISCAST_CAMPAIGN", "MISCAST_RULESETS", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("MISCAST_SAVES", str(tmp_path / "saves"))


@pytest.fixture
def game(tmp_path):
    """An empty campaign, played through the public commands."""
    return Game(tmp_path / "saves", "new test")


@pytest.fixture
def demo(tmp_path):
    return Game(tmp_path / "saves", "demo")
