"""Windows Python under Wine on machine 2, at a table with Linux. .ci/windows sets FOURHAND_WINLAB."""

import os
from pathlib import Path

import pytest

from tests.lan.outcome import SHORT

WINLAB = os.environ.get("FOURHAND_WINLAB")
pytestmark = pytest.mark.skipif(not WINLAB, reason="FOURHAND_WINLAB names no Windows Python")


def test_windows_hosts_linux_and_then_joins_it(lab):
    def windows(*arguments):
        # Wine's server owns the sockets, so this machine has a prefix of its own.
        return lab.start(2, "env", "PREFIX=lan", Path(WINLAB, "python"), "-m", "cli", *arguments, "--json")

    def linux(*arguments):
        return lab.fourhand(1, *arguments)

    for hosts, joins, address in ((windows, linux, "10.77.0.2"), (linux, windows, "10.77.0.1")):
        host = hosts("host", *SHORT, "--seats", "me,open,easy,easy", "--name", "Åsa", "--auto", "easy")
        hosting = host.wait_for("hosting")
        assert hosting["link"].startswith(f"fourhand://{address}:")
        guest = joins("join", hosting["code"], "--name", "بابر", "--auto", "easy")
        ours, theirs = host.wait_for("match-over"), guest.wait_for("match-over")
        assert (host.finish(), guest.finish()) == (0, 0) and ours["score"] == theirs["score"]
        for machine in (1, 2):
            exit_code, report = lab.answer(machine, "verify")
            assert exit_code == 0 and report["agreed"] and report["score"] == ours["score"]
