import os
import time

import pytest
from hypothesis import HealthCheck, settings

from curator.base import clock
from tests.helpers.drafter import ScriptedDrafter
from tests.helpers.lab import Lab

# Seeded, so that a run is the same everywhere. A test's fixtures are shared by its examples on purpose.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

KEPT = ("PATH", "LANG", "TERM", "CI", "AGENT_CLIS")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test is a fresh user, with an empty HOME and none of the caller's settings."""
    folder = tmp_path_factory.mktemp("home").resolve()
    for name in list(os.environ):
        if name not in KEPT and not name.startswith(("PYTEST_", "COVERAGE_", "TEXTUAL_SNAPSHOT")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(folder))
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "dev")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "dev@example.com")
    return folder


@pytest.fixture
def lab(home):
    return Lab(home / "shop")


@pytest.fixture
def hooked(lab):
    lab.run("init", "--host", "copilot", "--yes")
    return lab


@pytest.fixture
def drafter(lab, tmp_path_factory):
    return ScriptedDrafter(lab, tmp_path_factory.mktemp("drafter"))


@pytest.fixture
def days_later(monkeypatch):
    return lambda days: monkeypatch.setattr(clock, "now", lambda: time.time() + days * clock.DAY)
