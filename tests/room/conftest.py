import pytest

from tests.room.venue import Venue


@pytest.fixture
def venue():
    return Venue()
