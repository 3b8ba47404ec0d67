from types import SimpleNamespace

import pytest

from cli.session.absence import Absence
from cli.session.roster import Roster
from cli.session.scene import Scene
from cli.words.voice import Voice
from p2p.device.events import Waiting
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.table.charter import Seat

NAMES = ("Asha", "Bo", "Cy", "Di")


@pytest.mark.parametrize(
    ("devices", "quiet", "words"),
    [
        ((0, 1, 2, 3), (1, 2, 3), "Everyone else has gone quiet, so check this computer's network."),
        ((0, 1, 2, 3), (1, 2), "Bo and Cy have gone quiet."),
        ((0, 1, 1, 1), (1, 2, 3), "Bo, Cy and Di have gone quiet."),
    ],
)
def test_when_several_devices_go_quiet_and_none_is_left_the_fault_is_probably_here(devices, quiet, words):
    seats = [Seat(name, "human", device) for name, device in zip(NAMES, devices, strict=True)]
    match = SimpleNamespace(seats=seats, players={0: Player("human", "Asha")}, resumed=True, propose=print)
    voice = Voice(NAMES, you=0)
    absence = Absence(match, voice, Roster(match))
    absence.hear(Waiting(quiet))
    (alert,) = absence.add_to(Scene(choose_rules(), (0,)).picture(voice, 0, (), {})).alerts
    assert alert.text == words
