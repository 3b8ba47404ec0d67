import pytest

from tests.table.arithmetic import integers_for_points, shared_arithmetic


@pytest.fixture(autouse=True)
def _shared_arithmetic():
    with shared_arithmetic():
        yield


@pytest.fixture
def cheap_group(_shared_arithmetic):
    with integers_for_points():
        yield
