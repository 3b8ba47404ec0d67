"""Someone who runs `--plain` as a separate program, through pipes or on a pseudo-terminal."""

import os
import re
import select
import subprocess
import sys
import time
from contextlib import contextmanager

import pyte
import pytest

from cli.session.guard import SETTLE
from tests.cli.players import CARD

FOURHAND = [sys.executable, "-m", "cli"]
SEEDED = [sys.executable, "-m", "tests.cards"]
OFFLINE = ["--plain", "--interface", "127.0.0.1", "--no-mdns"]


def environment(**changes):
    return os.environ | {"PYTHONIOENCODING": "utf-8", "TERM": "xterm"} | changes


def piped(arguments, lines, **changes):
    typed = "".join(f"{line}\r\n" for line in lines)
    command = [*FOURHAND, *arguments, *OFFLINE]
    return subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", env=environment(**changes), timeout=120
    )


def an_answer(question, hand):
    if "Type" in question:
        return question.rpartition(" or ")[2].rstrip(".\r\n")
    return CARD.findall(question.partition("You can play")[2] or hand)[0]


class PlainTerminal:
    """Someone at a terminal that keeps a scrollback, and wipes it when told to."""

    def __init__(self, terminal):
        self._terminal, self.screen = terminal, pyte.HistoryScreen(200, 10, history=1000)
        self._stream, self._unread = pyte.ByteStream(self.screen), b""

    def reads(self, pattern):
        while not (found := re.search(pattern.encode(), self._unread)):
            assert select.select([self._terminal], [], [], 60)[0], f"No {pattern!r} in:\n{self.can_see}"
            self._stream.feed(data := os.read(self._terminal, 4096))
            self._unread += data
        self._unread = self._unread[found.end() :]
        return [group.decode() for group in found.groups(b"")]

    def types(self, line):
        time.sleep(SETTLE)  # as a person does, who reads the question first
        os.write(self._terminal, f"{line}\n".encode())

    def insists(self, line, success, setback):
        """Type it until the answer is `success`, and not `setback`."""
        self.types(line)
        while not self.reads(f"({success})|{setback}")[0]:
            self.types(line)

    @property
    def can_see(self):
        scrollback = ["".join(cell.data for cell in line.values()) for line in self.screen.history.top]
        return "\n".join([*scrollback, *self.screen.display])


@contextmanager
def at_a_terminal(*arguments, fourhand=FOURHAND):
    if not hasattr(os, "openpty"):
        pytest.skip("this system has no pseudo-terminals")
    ours, theirs = os.openpty()
    command = [*fourhand, *arguments, *OFFLINE]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment()) as program:
        os.close(theirs)
        try:
            yield PlainTerminal(ours), program
        finally:
            program.kill()
            os.close(ours)
