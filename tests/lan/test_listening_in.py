"""What someone with the Wi-Fi password gets from a phone's traffic, and from the link that they see in it."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from cli.phone.channel import KEY_SIZE, REQUEST_SIZE, TAG_SIZE
from tests.lan import capture

MACHINES = 3
NAMES, TALK = ("Ashalata", "Bolanle"), "Meet me at the gate"
CARD = re.compile(rb'[:,\[] ?"[2-9TJQKA][CDHS]"[,\]}]|[2-9JQKA0] ?\xe2\x99[\xa0-\xa6][ .,]')


@pytest.fixture
def browser(lab):
    if not (shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")

    def open_link(machine, link):
        script = Path(__file__).with_name("chromium_guest.py")
        guest = lab.start(machine, "env", f"HOME={lab.folder}", sys.executable, script, link)
        guest.wait_for("opened")
        return guest

    return open_link


def tell(guest, order):
    event = order.split()[0]
    answers = len(guest.told(event))
    guest.process.stdin.write(f"{order}\n".encode())
    guest.process.stdin.flush()
    return guest.wait_for(event, answers + 1)


def hang_up(program):
    program.process.stdin.close()
    assert program.finish() == 0, program.stderr


def test_a_capture_of_a_whole_match_holds_no_name_token_or_card_and_the_link_gives_no_seat(lab, browser):
    file = lab.folder / "capture.json"
    tap = lab.python(0, capture.__file__, "port2", file)
    tap.wait_for("listening")
    seats = ("--seats", f"me,phone:{NAMES[1]},easy,easy", "--name", NAMES[0], "--auto", "easy")
    laptop = lab.fourhand(1, "play", "hokm", "--rule", "target=2", *seats)
    link = laptop.wait_for("phone")["url"]

    guest, listener = browser(2, link), browser(3, link)
    assert "Another phone opened this link first" in tell(listener, "sit")["shown"]
    token = tell(guest, "sit")["token"]
    hang_up(listener)
    listener = browser(3, link)
    assert "This seat is taken" in listener.wait_for("opened")["shown"]
    hang_up(listener)
    tell(guest, f"say {TALK}")
    shown = tell(guest, "play")["shown"]
    assert "win the match" in shown and all(name in shown for name in NAMES)
    assert laptop.finish() == 0
    hang_up(guest)
    hang_up(tap)
    assert lab.answer(1, "verify", laptop.wait_for("match-over")["record"])[0] == 0

    streams = capture.streams(file)
    frames = [frame for stream in streams for frame in capture.websocket_frames(stream)]
    sockets = [payload for _, payload in frames]
    overheard = b"\n".join([*streams, *sockets])
    assert link.rpartition("/")[2].encode() in overheard
    secrets = [bytes.fromhex(token), *(text.encode() for text in (*NAMES, TALK, token))]
    assert [secret for secret in secrets if secret in overheard] == []
    assert CARD.findall(b"\n".join(sockets)) == []

    sizes = [len(payload) for opcode, payload in frames if opcode == capture.BINARY]
    moves = [move["seat"] for move in laptop.told("move")]
    assert len(sizes) > len(moves) and sizes.count(REQUEST_SIZE + TAG_SIZE) > moves.count(1)
    keys = [payload for payload in sockets if len(payload) == KEY_SIZE]
    assert len(set(keys)) == len(keys) >= 4  # at the door and at the table, from each end
