"""Who gets in, who is kept out, and where they sit."""

import asyncio
from random import Random
from unittest.mock import Mock

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from cli.words.network import other_versions
from p2p.device import finding
from p2p.device.nearby import Nearby
from p2p.device.players import Player
from p2p.net import handshake, pairing
from p2p.net.code import Code
from p2p.net.handshake import OtherVersion, Unreachable, dial
from p2p.net.link import LinkLost
from p2p.net.listener import MAX_STRANGERS, Listener
from p2p.net.network import Address
from p2p.net.tls import dialling_context
from p2p.room import seating
from p2p.room.messages import Entrant, Hail, RoomUpdate, StatusReport
from p2p.room.state import Device, Format, Place
from p2p.wire import pack
from tests.room.venue import (
    BOT,
    LOOPBACK,
    OPEN,
    at_a_venue,
    auto_player,
    begin,
    my_seats,
    refusal,
    seats,
    short_rules,
    start,
    until,
)


def wrong(code):
    return Code(code.digits[:-1] + str(9 - int(code.digits[-1])))


def names(room):
    return [name or "open" for name in seats(room)]


@at_a_venue
async def test_a_guest_sees_the_rules_before_sitting_down(venue):
    host = await venue.host(target=7)
    guest = await venue.find(host)
    assert guest.state.rules == short_rules(7)
    assert names(guest) == names(host) == ["Asha", "open", "open", "open"]


@at_a_venue
async def test_two_from_one_device_sit_as_partners_and_the_host_can_move_them(venue):
    host = await venue.host(attended=True)
    guest = await venue.join(host, "Bo", Player("phone", "Di"))
    assert my_seats(guest) == [1, 3]
    host.order(lambda state: seating.swap(seating.swap(state, 1, 1, 2), 1, 3, 1))
    start(host)
    _, match = await begin(host, guest)
    assert match.names == ("Asha", "Di", "Bo", "Zara")
    assert match.players == {1: Player("phone", "Di"), 2: auto_player("Bo"), 3: Player("bot", "Zara", "easy")}


@at_a_venue
async def test_a_guest_picks_a_seat_and_a_full_table_waits_for_a_host_who_is_there_to_start_it(venue):
    host = await venue.host(auto_player("Asha"), OPEN, BOT, BOT, attended=True)
    guest = await venue.join(host, "Bo")
    starting = asyncio.ensure_future(begin(host, guest))
    guest.sit(guest.mine[0].id, Place(1, 2))
    await until(lambda: my_seats(guest) == [2])
    assert all(seats(host)) and not host.state.table(1).call
    start(host)
    assert (await starting)[1].names == ("Asha", "Bot", "Bo", "Zara")


@at_a_venue
async def test_a_draw_for_partners_can_give_any_of_the_three(venue):
    room, partners = await venue.host(*map(auto_player, "ABCD"), networked=False, attended=True), set()
    for _ in range(80):
        room.order(lambda state: seating.draw_for_partners(state, 1, Random()))
        partners.add(seats(room)[seats(room).index("A") - 2])
    assert partners == set("BCD")


@at_a_venue
async def test_a_seat_belongs_to_a_key_and_not_to_a_name(venue):
    host = await venue.host()
    await venue.join(host, "Bo", seat=2)
    assert await refusal((await venue.ask_in(host, "Bo", seat=2)).next_match()) == "seat taken"
    await venue.join(host, "bo")
    assert names(host) == ["Asha", "bo 2", "Bo", "open"]


@at_a_venue
async def test_someone_who_leaves_the_lobby_frees_the_seat(venue):
    host = await venue.host()
    await (await venue.join(host, "Bo")).close()
    await until(lambda: names(host)[1] == "open")


@at_a_venue
async def test_a_guest_whose_link_breaks_is_back_unasked_and_misses_no_start(venue):
    host = await venue.host(auto_player("Asha"), OPEN, BOT, BOT)
    guest = await venue.join(host, "Bo")
    guest.links._links[host.key].close()
    await until(lambda: not host.state.named("Bo").here)
    assert len({match.table_id for match in await begin(host, guest)}) == 1


@at_a_venue
async def test_a_removed_guest_is_told_and_its_code_stops_working(venue):
    host = await venue.host()
    guest, code = await venue.join(host, "Bo"), host.code
    host.remove(host.state.named("Bo").id)
    assert await refusal(guest.next_match()) == "removed"
    assert await refusal(venue.find(host, code=code)) == "wrong code"


@at_a_venue
async def test_a_closed_table_tells_its_guests(venue):
    host = await venue.host()
    guest = await venue.join(host, "Bo")
    await host.close()
    assert await refusal(guest.next_match()) == "closed"


@at_a_venue
async def test_a_full_table_refuses_whoever_will_not_queue_before_and_after_the_start(venue):
    host = await venue.host(
        auto_player("Asha"), auto_player("Bo"), auto_player("Cy"), OPEN, format=Format(matches=1)
    )
    assert await refusal((await venue.ask_in(host, "Di", "Ed")).next_match()) == "full"
    await begin(host, await venue.join(host, "Di"))
    assert await refusal((await venue.ask_in(host, "Ed")).next_match()) == "full"
    assert (await venue.join(host, "Ed", waits=True)).state.waiting[0].name == "Ed"


@at_a_venue
async def test_one_wrong_guess_does_not_change_the_code(venue):
    host = await venue.host()
    code = host.code
    assert await refusal(venue.find(host, code=wrong(code))) == "wrong code"
    assert await refusal(venue.find(host, code=None)) == "needs code"
    assert my_seats(await venue.join(host, auto_player("Bo"))) == [1] and host.code == code


@at_a_venue
async def test_an_open_table_needs_no_code_and_cannot_pose_as_one_that_has(venue):
    host = await venue.host(needs_code=False)
    assert await refusal(venue.find(host, code=Code("42518907"))) == "no code"
    assert my_seats(await venue.join(host, auto_player("Bo"))) == [1]


@at_a_venue
async def test_guesses_made_side_by_side_are_throttled(venue, monkeypatch):
    monkeypatch.setattr(pairing, "GUESS_EVERY", 1000)
    monkeypatch.setattr(finding, "GUESS_EVERY", 0)
    host = await venue.host()
    answers = await asyncio.gather(*(refusal(venue.find(host, code=wrong(host.code))) for _ in range(9)))
    assert sorted(answers) == ["slow down"] * 4 + ["wrong code"] * pairing.QUICK_GUESSES
    assert await refusal(venue.find(host)) == "slow down"


@at_a_venue
async def test_too_many_guesses_spend_the_code_until_the_host_makes_another(venue, monkeypatch):
    monkeypatch.setattr(pairing, "MAX_GUESSES", 3)
    host = await venue.host()
    for _ in range(3):
        await refusal(venue.find(host, code=wrong(host.code)))
    assert host.code_spent and await refusal(venue.find(host)) == "code spent"
    host.new_code()
    assert my_seats(await venue.join(host, auto_player("Bo"))) == [1]


@at_a_venue
async def test_someone_in_the_middle_cannot_pass_the_code_on(venue):
    host, key = await venue.host(), Ed25519PrivateKey.generate()

    async def relay(victim, purpose):
        async def copy(source, sink):
            while True:
                sink.send(await source.receive())

        onward = await dial(LOOPBACK, [Address("127.0.0.1", host.port)], key, purpose)
        await asyncio.gather(copy(victim, onward), copy(onward, victim), return_exceptions=True)
        onward.close()

    middle = venue.closing(Listener(LOOPBACK, key, 0, insist=True))
    middle.on_link = relay
    assert await refusal(venue.find(host, port=middle.port)) == "wrong code"


@at_a_venue
async def test_a_dialler_cannot_claim_a_key_that_it_does_not_hold(venue):
    host = await venue.host()
    guest = await venue.join(host, auto_player("Bo"))

    class Impostor:
        public_key, sign = guest._station.key.public_key, Ed25519PrivateKey.generate().sign

    link = await dial(LOOPBACK, [Address("127.0.0.1", host.port)], Impostor, "rejoin")
    with pytest.raises(LinkLost):
        await link.expect(RoomUpdate)
    link.close()
    assert names(host)[1] == "Bo"


@at_a_venue
async def test_a_stranger_who_claims_to_be_the_host_is_turned_away(venue):
    host, key = await venue.host(), Ed25519PrivateKey.generate()
    link = await dial(LOOPBACK, [Address("127.0.0.1", host.port)], key, "rejoin")
    link.say(Hail(bytes(16), key.public_key().public_bytes_raw(), (), True, 99, 99))
    assert await refusal(link.expect(Hail)) == "removed" and host.hosting
    link.close()


@at_a_venue
async def test_junk_and_idle_connections_keep_nobody_out_and_stop_no_match(venue):
    host, luck = await venue.host(auto_player("Asha"), OPEN, auto_player("Cy"), auto_player("Di")), Random(0)
    writers = []

    async def pester():
        for number in range(240):
            secure = dialling_context() if number >= 220 else None
            _, writer = await asyncio.open_connection("127.0.0.1", host.port, ssl=secure)
            writers.append(writer)
            if number >= 200:
                length = luck.choice([luck.randbytes(4), (40).to_bytes(4, "big")])
                writer.write(length + luck.randbytes(luck.randrange(200)))
        assert len(host._station.listener._strangers) <= MAX_STRANGERS

    await pester()
    matches = await begin(host, await venue.join(host, auto_player("Bo")))
    await asyncio.gather(pester(), *(match.run() for match in matches))
    assert host.links.gate._wrong == 0
    for writer in writers:
        writer.transport.abort()


@at_a_venue
async def test_another_protocol_version_is_named(venue):
    async def newer(link, own_key):
        link.send(handshake.MAGIC + (99).to_bytes(2, "big") + b"whatever version 99 says")
        await link.receive()

    with pytest.MonkeyPatch.context() as patch, pytest.raises(OtherVersion) as other:
        patch.setattr("p2p.net.listener.answer", newer)
        await venue.find(await venue.host())
    assert other.value.theirs == 99


@at_a_venue
async def test_an_address_with_no_table_differs_from_one_that_does_not_answer(venue, monkeypatch):
    monkeypatch.setattr(handshake, "HANDSHAKE_TIMEOUT", 0.3)
    held = []
    mute = await asyncio.start_server(lambda reader, writer: held.append(writer), "127.0.0.1", 0)
    port = mute.sockets[0].getsockname()[1]
    for how in ("silent", "no table"):
        with pytest.raises(Unreachable) as unreachable:
            await venue.find(None, code=None, port=port)
        assert unreachable.value.how == how
        mute.close()
        monkeypatch.undo()
    held[0].close()


@at_a_venue
async def test_mangled_requests_from_a_guest_leave_the_lobby_as_it_was(venue):
    host, luck = await venue.host(needs_code=False), Random(1)
    device = Device(bytes(32), "Bo")
    real = pack(StatusReport(device, (Entrant(0, "Bo", "human"),)))
    unfit = [
        ["report", device, [[0, name, kind, None, True, True, False, None, seat]] * count]
        for name, kind, count, seat in [
            ("Bo\x1b[2J", "human", 1, 1),
            ("B" * 25, "human", 1, 1),
            ("Bo", "open", 1, 1),
            ("Bo", "human", 2, None),
            ("Bo", "human", 1, 4),
        ]
    ]
    cut = [real[: luck.randrange(1, len(real))] for _ in range(20)]
    for frame in [*map(pack, unfit), b"\x91" * 4000, bytes(70000), *cut]:
        finder = finding.Finder(LOOPBACK, Ed25519PrivateKey.generate(), None, RoomUpdate)
        link, _ = await finder.at([Address("127.0.0.1", host.port)])
        link.send(frame)
        with pytest.raises(LinkLost):
            await link.expect(RoomUpdate)
        link.close()
    assert names(host) == ["Asha", "open", "open", "open"]
    assert my_seats(await venue.join(host, "Bo")) == [1]


@at_a_venue
async def test_a_stranger_cannot_join_the_links_of_a_match(venue):
    host = await venue.host(auto_player("Asha"), OPEN, auto_player("Cy"), auto_player("Di"))
    await begin(host, await venue.join(host, "Bo"))
    link = await dial(LOOPBACK, [Address("127.0.0.1", host.port)], Ed25519PrivateKey.generate(), "play")
    link.send(host.state.under_way[0].id)
    with pytest.raises(LinkLost):
        await link.receive()
    link.close()


@at_a_venue
async def test_a_search_says_who_must_update_for_a_table_that_it_cannot_list(venue, monkeypatch):
    async def older(link, own_key):
        link.send(handshake.MAGIC + (2).to_bytes(2, "big") + bytes(32))
        await link.receive()

    monkeypatch.setattr("p2p.net.listener.answer", older)
    host = await venue.host()
    async with Nearby(LOOPBACK) as nearby:
        seen = Mock(hosting=True, addresses=host._station.addresses, key=host.key)
        nearby._discovery.sightings["old"] = seen
        nearby._discovery._on_change()
        await until(lambda: nearby.other_versions)
        assert not nearby.tables and "its host must update" in other_versions(nearby.other_versions)[0]
