"""Which device can read which hand, at every seating."""

from itertools import combinations, product

import pytest

from p2p.engine.cards import SEATS, partner
from p2p.table.events import Dealt
from p2p.table.lineup import Lineup, Seat
from tests.table.lan import NAMES, Lan

# Each seat is a built-in bot's (None), or is played at one of the devices: by a person at its keyboard, on
# a phone that it serves, or by an outside bot. Those three are alike in who holds the cards.
SEATINGS = [
    owners
    for owners in product([None, 0, 1, 2, 3], repeat=4)
    if (devices := list(dict.fromkeys(o for o in owners if o is not None))) == list(range(len(devices)))
]


def lineup_of(owners, kinds=("human",) * 4, present=None):
    seats = (
        Seat(name, "bot", None, "easy") if owner is None else Seat(name, kind, owner)
        for name, kind, owner in zip(NAMES, kinds, owners, strict=True)
    )
    return Lineup(tuple(seats), present or tuple(sorted(set(owners) - {None})) or (0,))


def test_there_are_fifty_two_seatings():
    assert len(SEATINGS) == 52


@pytest.mark.parametrize("owners", SEATINGS, ids=str)
def test_a_hand_goes_to_an_opponent_only_if_neither_partner_has_a_device(owners):
    devices = sorted(set(owners) - {None})
    subsets = [some for size in range(1, len(devices) + 1) for some in combinations(devices, size)]
    for present, kinds in product(subsets, product(["human", "phone", "bot"], repeat=4)):
        lineup = lineup_of(owners, kinds, present)
        runners, here = lineup.runners, [owner if owner in present else None for owner in owners]
        for seat in SEATS:
            opponents = {here[(seat + 1) % 4], here[(seat + 3) % 4]} - {None}
            if here[seat] is not None or here[partner(seat)] is not None:
                assert runners[seat] == (here[partner(seat)] if here[seat] is None else here[seat])
            else:
                assert {runners[seat], runners[partner(seat)]} == opponents
        fourth = [s for s in SEATS if runners.count(runners[s]) == 1 and len(set(runners)) == 2]
        assert lineup.exposed == next((seat for seat in fourth if kinds[seat] != "bot"), None)


@pytest.mark.usefixtures("cheap_group")
@pytest.mark.parametrize("owners", SEATINGS, ids=str)
def test_each_device_is_dealt_the_hands_that_it_runs_and_a_host_who_sits_out_none(owners):
    lan = Lan("court-piece", owners, onlookers=1).start()
    lan.pause_when(lambda view: True)
    runners = lineup_of(owners).runners
    for device in lan:
        assert set(device.told(Dealt)[-1].hands) == {s for s in SEATS if runners[s] == device.number}


@pytest.mark.parametrize("owners", [(0, 1, None, None), (0, None, 1, None), (None, 0, None, 1)], ids=str)
def test_with_two_people_and_two_bots_no_device_runs_three_hands(owners):
    assert sorted(lineup_of(owners).runners) == [0, 0, 1, 1]
