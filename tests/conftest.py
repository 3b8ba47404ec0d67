import os
import re
import signal

import pytest

from tests.device.loopback import LoopbackTables
from tests.room.venue import Venue

# A run started in the background ignores Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--cards", type=int, default=0, help="the seed of the cards that tests/cli is dealt")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in ("lan", "release") or "chromium" in item.fixturenames:
            item.add_marker("system")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_it_must_run((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_it_must_run((yield))


def _fail_if_it_must_run(report):
    """Under FOURHAND_TEST_ALL a skip is a failure, unless its reason matches FOURHAND_MAY_SKIP."""
    if report.skipped and os.environ.get("FOURHAND_TEST_ALL") and not hasattr(report, "wasxfail"):
        *_, reason = report.longrepr
        if not re.search(os.environ.get("FOURHAND_MAY_SKIP") or "Windows", reason, re.IGNORECASE):
            report.outcome, report.longrepr = "failed", f"FOURHAND_TEST_ALL allows no skip. {reason}"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real data folder."""
    monkeypatch.setenv("FOURHAND_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def tables():
    return LoopbackTables()


@pytest.fixture
def venue():
    return Venue()
