import asyncio

import pytest

from cli.session.playback import Playback
from tests.cards import seeded_cards


@pytest.fixture(autouse=True)
def cards(request, monkeypatch):
    """Deal by the test's own `@pytest.mark.cards(N)`, or else by `--cards`, where any number must do."""
    mark = request.node.get_closest_marker("cards")
    number = mark.args[0] if mark else request.config.getoption("cards")
    monkeypatch.setenv("FOURHAND_TEST_CARDS", str(number))
    with seeded_cards(number):
        yield


@pytest.fixture
def time_passes(monkeypatch):
    """An event. While it is clear only a key ends a pause, and while it is set a pause ends at once."""
    passing = asyncio.Event()

    async def wait(playback, seconds):
        await passing.wait()
        playback.hurry()

    monkeypatch.setattr(Playback, "_wait", wait)
    return passing
