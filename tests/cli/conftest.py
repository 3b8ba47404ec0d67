import pytest

from cli.settings import PACES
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
def endless_pauses(monkeypatch):
    """At the slow pace a pause lasts until a key ends it, however busy the machine."""
    monkeypatch.setitem(PACES, "slow", 1e6)
