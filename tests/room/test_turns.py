"""Who sits where, and what a result does to that. These are the room's pure rules."""

from random import Random

import msgspec
import pytest

from p2p.net.link import Refused
from p2p.room import fixtures, orders, roster, rotation, seating
from p2p.room.draft import Draft, exposed_at
from p2p.room.fixtures import Progress, Verdict
from p2p.room.messages import Entrant, RoomUpdate
from p2p.room.state import MAX_PEOPLE, Device, Fixture, Format, Place, RoomState, RoomTable, names_of
from p2p.table.secrets import Secrets
from p2p.wire import MAX_MESSAGE, Malformed, pack
from tests.room.simulation import TERMS

LUCK = Random(0)


def key(name):
    return Secrets.new(name.encode()[-32:].ljust(32)).id.key


def enter(state, name, device=None, kind="human", **wishes):
    """A * is a built-in bot. Everyone else has a device of their own, unless one is named."""
    device = key(device or name)
    party = [Entrant(p.tag, p.name, p.kind, p.level) for p in state.on(device) if p.here]
    kind, level = ("bot", "easy") if name == "*" else (kind, None)
    return roster.take_party(state, device, [*party, Entrant(state.next_id, name, kind, level, **wishes)])


def room(names, tables=1, **format):
    state = RoomState(bytes(16), Device(key("A"), "A"), TERMS, Format(**format))
    state = state.but(tables=tuple(RoomTable(at + 1) for at in range(tables)))
    for name in names:
        state = rotation.fill_seats(enter(state, name))
    return state


def start(state, at=1):
    draft = Draft.of(state, state.seated(state.table(at)))
    return state.with_table(
        at, match=Fixture(draft.charter([LUCK.randbytes(32) for _ in draft.keys]).data, at)
    )


def win(state, team, at=1):
    state = state if state.table(at).match else start(state, at)
    fixture = state.table(at).match
    seats = fixture.charter.seats
    people = tuple(seat.name if seat.kind != "bot" else None for seat in seats)
    ended = Progress(seats, (14, 3), ended=True, verdict=Verdict(people, team))
    return rotation.fill_seats(fixtures.follow(state, fixture, ended))


def places(state):
    tables = (
        "".join(p.name[0] if p else "." for p in map(state.find, table.seats)) for table in state.tables
    )
    return *tables, "".join(names_of(state.waiting))


@pytest.mark.parametrize(
    ("people", "rotate", "winner", "after"),
    [
        ("ABCD", "losers", 0, ("ABCD", "")),
        ("ABCDE", "losers", 0, ("AECD", "B")),
        ("ABCDE", "losers", 1, ("EBCD", "A")),
        ("ABCDEFG", "losers", 0, ("AECF", "GBD")),
        ("ABCDEF", "none", 0, ("ABCD", "EF")),
        ("ABCDE", "all", 0, ("AECD", "B")),
        ("ABCDEFGHI", "all", 0, ("GEHF", "IBDAC")),
        ("A*C*EFG", "losers", 0, ("AECF", "G")),
    ],
)
def test_who_gets_up(people, rotate, winner, after):
    assert places(win(room(people, rotate=rotate), winner)) == after


def test_of_two_losers_the_one_who_has_sat_longer_gets_up():
    assert places(win(win(room("ABCDE"), 0), 0)) == ("AECB", "D")


def test_when_all_get_up_five_people_each_sit_out_once_in_five_matches():
    state, out = room("ABCDE", rotate="all"), ""
    for _ in range(5):
        state = win(state, 0)
        out += places(state)[1]
    assert sorted(out) == list("ABCDE")


def test_a_series_is_one_turn_and_new_partners_start_another():
    state = win(win(room("ABCDEF", best_of=3), 0), 1)
    assert (places(state), state.table(1).games) == (("ABCD", "EF"), (1, 1))
    assert seating.swap(state, 1, 0, 1).table(1).games == (0, 0)
    state = win(state, 0)
    assert (places(state), state.results[-1].games) == (("AECF", "BD"), (2, 1))


def test_a_room_is_over_after_its_matches_or_its_one_series():
    assert [rotation.matches_to_come(win(room("ABCD", matches=n), 0)) for n in (1, 2, None)] == [0, 1, None]
    state = win(room("ABCD", best_of=3, one_series=True), 0)
    assert [rotation.matches_to_come(win(state, team)) for team in (0, 1)] == [0, None]


def test_someone_who_is_away_is_passed_over_and_keeps_their_place():
    state = win(roster.lose(room("ABCDEFG"), key("E")), 0)
    assert places(state) == ("AFCG", "BD") and state.person(state.queue[0]).name == "E"


def test_a_winner_who_came_for_one_match_spares_a_loser():
    state = enter(enter(enter(room("AB"), "C", once=True), "D"), "E")
    assert places(win(state, 0)) == ("ABED", "")


def test_a_seat_is_no_way_past_the_queue():
    state = room("AB*DEF")
    ed, flo = state.queue
    assert seating.sit(state, flo, Place(1, 2)) == state == seating.sit(state, ed, Place(1, 1))
    assert places(seating.sit(state, ed, Place(1, 2))) == ("ABED", "F")


def test_a_script_that_does_not_queue_takes_no_kept_seat_and_no_seat_ahead_of_the_queue():
    kept, queued = roster.lose(room("ABCD"), key("B")), room("ABCDE")
    for state in (kept, seating.unplace(queued, queued.named("B").id)):
        with pytest.raises(Refused, match="full"):
            roster.check_entry(state, [Entrant(0, "Z", "human", waits=False)])


def test_a_newcomer_who_types_an_absent_guests_name_gets_neither_their_seat_nor_their_tally():
    state = enter(roster.lose(win(room("ABCD"), 1), key("B")), "b", device="stranger")
    old, new = state.named("B"), state.named("b 2")
    assert (old.won, state.places[old.id], new.played, state.queue) == (1, (1, 1), 0, (new.id,))


def test_one_queue_feeds_every_table_and_opens_another_only_for_four():
    assert places(room("ABCDEFG", tables=2)) == ("ABCD", "....", "EFG")
    state = room("ABCDEFGHIJ", tables=2)
    assert places(state) == ("ABCD", "EFGH", "IJ") and not orders.wants_a_table(state)
    assert places(win(win(state, 0, at=2), 1)) == ("FBHD", "EIGJ", "AC")
    assert orders.wants_a_table(room("ABCDEFGH"))


def test_two_short_tables_become_one():
    state = win(win(room("ABCDEFGH", tables=2), 0), 0, at=2)
    for name in "BDFH":
        state = roster.depart(state, state.named(name).id)
    assert places(rotation.fill_seats(state)) == ("AECG", "....", "")


def test_a_built_in_bot_is_run_by_its_partners_device_however_it_got_its_seat():
    called_in = orders.start(room("AB"), "easy")
    brought = enter(enter(room("AB"), "*", device="B"), "*", device="A")
    for state in (called_in, brought):
        assert start(state).table(1).match.charter.lineup.runners == (0, 1, 0, 1)


def test_a_host_who_sits_out_runs_no_bot_unless_nobody_else_can():
    for people, devices in (("B", ["B"]), ("BC", ["B", "C"]), ("", ["A"])):
        charter = start(orders.start(room(people), "easy")).table(1).match.charter
        assert [device.key for device in charter.devices] == list(map(key, devices))


def test_a_fourth_player_is_exposed_only_to_a_device_that_runs_the_other_three():
    laptop = enter(enter(room("A"), "P", "A", "phone"), "Q", "A", "phone")
    state = enter(laptop, "B")
    assert exposed_at(state, state.table(1)).name == "B"
    for other in (laptop, room("ABCD"), room("AB**")):
        assert exposed_at(other, other.table(1)) is None


def test_the_sixty_fifth_is_refused_unless_someone_is_away():
    state = room([f"Guest {number}" for number in range(MAX_PEOPLE)])
    with pytest.raises(Refused, match="room full"):
        roster.check_entry(state, [Entrant(0, "Late", "human")])
    state = enter(roster.lose(state, key("Guest 9")), "Late")
    assert (len(state.crowd), state.named("Guest 9").notice) == (MAX_PEOPLE, "place lost")


def test_the_fullest_room_fits_in_a_frame_and_a_change_to_it_in_a_few_hundred_bytes():
    names = ["".join(chr(0x20000 + LUCK.randrange(40000)) for _ in range(24)) for _ in range(2 * MAX_PEOPLE)]
    state, addresses = (
        room(names[:MAX_PEOPLE], tables=16),
        tuple(f"192.168.100.{n}:47520" for n in range(200, 204)),
    )
    for name in names[MAX_PEOPLE:]:
        state = roster.credit(state, name, won=True)
    for at in range(1, 17):
        state = start(win(state, 0, at), at)
    state = state.but(guests=tuple(Device(key(name), name, addresses) for name in names[:MAX_PEOPLE]))
    packed, after = msgspec.msgpack.encode(state), win(state, 1, at=7)
    assert (
        RoomUpdate.of(packed, b"").read(b"")[0] == state
        and len(pack(RoomUpdate.of(packed, b""))) < MAX_MESSAGE
    )

    state = room([f"Guest {number}" for number in range(MAX_PEOPLE)], tables=16)
    for at in range(1, 17):
        state = start(state, at)
    packed, after = msgspec.msgpack.encode(state), win(state, 1, at=7)
    update = RoomUpdate.of(msgspec.msgpack.encode(after), packed)
    assert update.read(packed)[0] == after and len(update.deflated) < 400


@pytest.mark.parametrize(
    "change",
    [
        lambda state: state.but(queue=(0,)),
        lambda state: state.but(queue=(99,)),
        lambda state: state.with_person(1, name="a"),
        lambda state: state.with_person(1, name="B\x1b[2J"),
        lambda state: state.with_person(1, device=None),
        lambda state: state.but(tables=(RoomTable(2),)),
        lambda state: state.with_table(1, match=Fixture(b"junk", 1)),
        lambda state: start(state).with_table(1, seats=(0, 1, 2, None)),
        lambda state: state.but(score=(98, 0)),
    ],
)
def test_a_room_that_makes_no_sense_is_refused(change):
    with pytest.raises(Malformed):
        RoomUpdate.of(msgspec.msgpack.encode(change(room("ABCD"))), b"").read(b"")


def test_an_update_that_inflates_without_end_is_refused():
    with pytest.raises(Malformed):
        RoomUpdate.of(b"\xc6\x00\x98\x96\x80" + bytes(10**7), b"").read(b"")
