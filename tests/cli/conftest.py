import pytest

from tests.cards import seeded_cards


@pytest.fixture(autouse=True)
def cards(request):
    """Deal by the test's own `@pytest.mark.cards(N)`, or else by `--cards`, where any number must do."""
    mark = request.node.get_closest_marker("cards")
    with seeded_cards(mark.args[0] if mark else request.config.getoption("cards")):
        yield
