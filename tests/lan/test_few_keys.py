"""From launch to the first card on the full screen, counting every key."""

import os
import re
import select
import sys
import time

import pyte

from cli.session.guard import FIRST_REPEAT

ENTER, DOWN = "\r", "\x1b[B"
SCREEN_TIMEOUT = 90  # seconds; only a failing test waits so long


class Person:
    def __init__(self, lab, machine):
        self.keys, self._screen = 0, pyte.Screen(80, 24)
        self._terminal, _ = lab.terminal(machine, plain=False)
        self._stream = pyte.ByteStream(self._screen)
        if sys.platform != "win32":
            import termios

            termios.tcsetwinsize(self._terminal, (24, 80))

    def sees(self, pattern):
        deadline = time.monotonic() + SCREEN_TIMEOUT
        while not (found := re.search(pattern, text := "\n".join(self._screen.display))):
            assert time.monotonic() < deadline, f"{pattern!r} is not in:\n{text}"
            if select.select([self._terminal], [], [], 0.2)[0]:
                self._stream.feed(os.read(self._terminal, 65536))
        return found

    def presses(self, *keys):
        time.sleep(FIRST_REPEAT + 0.1)  # or the input guard would take it for a key that is still held
        for key in keys:
            os.write(self._terminal, key.encode())
            self.keys += 1
            time.sleep(FIRST_REPEAT * (key == DOWN))


def test_a_host_needs_four_keys_and_a_guest_only_the_code_and_a_name_the_first_time(lab):
    (lab.folder / "pc3").mkdir()
    (lab.folder / "pc3" / "settings.toml").write_text('name = "Cy"\n')
    host = Person(lab, 1)
    host.sees("▸ Quick game")
    host.presses(DOWN, DOWN, ENTER)
    code = host.sees(r"join (\d+-\d+-\d+)")[1].replace("-", "")
    new, known = Person(lab, 2), Person(lab, 3)
    for guest in (new, known):
        guest.sees("▸ .*'s table +Court Piece")
        guest.presses(ENTER)
        guest.sees("Type the code")
        guest.presses(*code, ENTER)
    new.sees("What should the others call you")
    new.presses(*"Bo", ENTER)
    host.sees("with 1 bot")
    host.presses(ENTER)
    for person in (host, new, known):
        person.sees("Court Piece · deal 1")
    assert (host.keys, known.keys, new.keys) == (4, 1 + 8 + 1, 1 + 8 + 1 + len("Bo") + 1)
