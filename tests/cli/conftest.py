import pytest


@pytest.fixture(autouse=True)
def unguarded(monkeypatch):
    """A test types the instant that it has read the screen. Those of the guard itself turn it on again."""
    monkeypatch.setattr("cli.session.guard.SETTLE", 0)
