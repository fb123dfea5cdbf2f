import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

import game
from game.model import limits
from game.model.native import waits

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("LIFEPAD_EXAMPLES", "50")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test out of the real user's data folder."""
    monkeypatch.setenv("LIFEPAD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def quiet_compiler(monkeypatch):
    """Or what a test hears would depend on what is in the cache."""
    monkeypatch.setattr(waits, "LONG", float("inf"))


@pytest.fixture
def memory_budget():
    yield game.set_memory_budget
    game.set_memory_budget(limits.DEFAULT_MEMORY_BUDGET)


@pytest.fixture(scope="session")
def needs():
    """Skip without a program, except in CI, which installs them all."""

    def check(*programs):
        for program in programs:
            if not shutil.which(program):
                (pytest.fail if os.environ.get("LIFEPAD_CI") else pytest.skip)(f"needs {program}")

    return check
