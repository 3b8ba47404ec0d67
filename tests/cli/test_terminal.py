"""What differs on Windows about streams and consoles, as tests that hold on every system."""

import io
import os
import subprocess
import sys

import pytest

from cli.terminal import allow_escapes, is_terminal
from cli.words.errors import explain
from p2p.net.handshake import Unreachable
from p2p.net.network import Address
from tests.cli.plain.typist import SEEDED

BOTS = ["play", "all-fours", "--rule", "target=3", "--auto", "easy", "--seats", "me,easy,easy,easy"]
CONSOLE = """
import ctypes, sys
from cli import terminal
with open("CONOUT$", "w") as console:
    assert ctypes.windll.kernel32.SetConsoleMode(terminal._handle(console), 3)  # as conhost starts
    assert terminal.is_terminal(console) and terminal.allow_escapes(console)
    sys.exit(terminal._console_mode(console))
"""


def test_the_null_device_is_no_terminal():
    with open(os.devnull, "w") as null:  # noqa: PTH123
        assert not is_terminal(null) and not allow_escapes(null)
    assert not is_terminal(None) and not is_terminal(io.StringIO())


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has a console with escapes off")
def test_the_curtain_turns_a_consoles_escapes_on():
    own_console = {"creationflags": subprocess.CREATE_NO_WINDOW, "env": os.environ | {"TERM": ""}}
    assert subprocess.run([sys.executable, "-c", CONSOLE], **own_console).returncode == 7


def test_a_pipe_carries_suits_and_names(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    said = subprocess.run([*SEEDED, *BOTS, "--name", "بابر"], capture_output=True, check=True).stdout.decode()
    assert "بابر" in said and set("♠♥♦♣") & set(said)


def test_a_reader_that_leaves_ends_the_program_quietly():
    with subprocess.Popen([*SEEDED, *BOTS, "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 1)


def test_a_mac_that_is_barred_at_once_is_told_of_its_own_permission(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    message = str(explain(Unreachable(Address("192.168.1.20", 47520), "silent", "barred")))
    assert "Local Network" in message and "host" not in message
