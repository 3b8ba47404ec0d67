import signal

import pytest

from tests.device.room import Room
from tests.room.venue import Venue

# A run started in the background ignores Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--cards", type=int, default=0, help="the seed of the cards that tests/cli is dealt")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real data folder."""
    monkeypatch.setenv("FOURHAND_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def room():
    return Room()


@pytest.fixture
def venue():
    return Venue()
