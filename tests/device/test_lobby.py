"""Who gets in, who is kept out, and where they sit."""

import asyncio
from random import Random

import pytest

from p2p.device import finding
from p2p.device.plan import Layout, Place, Sit, Start
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.net import handshake, pairing
from p2p.net.code import Code
from p2p.net.handshake import OtherVersion, Unreachable, dial
from p2p.net.link import LinkLost, Refused
from p2p.net.listener import MAX_STRANGERS, Listener
from p2p.net.network import Address
from p2p.net.tls import dialling_context
from p2p.table.charter import Terms
from p2p.table.secrets import Secrets
from p2p.wire import Malformed, pack
from tests.device.room import LOOPBACK, OPEN, bot, in_a_room, until


def wrong(code):
    return Code(code.digits[:-1] + str(9 - int(code.digits[-1])))


def names(lobby):
    return [place.name for place in lobby.plan.seats]


async def refusal(awaitable):
    with pytest.raises(Refused) as refused:
        await awaitable
    return refused.value.why


@in_a_room
async def test_a_guest_sees_the_rules_before_sitting_down(room):
    host = await room.host(target=7)
    guest = await room.find(host)
    assert guest.plan.rules == choose_rules("all-fours", None, {"target": 7})
    assert names(guest) == names(host) == ["Asha", "open", "open", "open"]


@in_a_room
async def test_two_from_one_device_sit_as_partners_and_the_host_can_move_them(room):
    host = await room.host()
    guest = await room.seated(host, bot("Bo"), Player("phone", "Di"))
    assert guest.plan.mine == (1, 3)
    host.swap(1, 2)
    host.swap(3, 1)
    host.start("easy")
    _, match = await room.begin(host, guest)
    assert match.names == ("Asha", "Di", "Bo", "Bot 3")
    assert match.players == {1: Player("phone", "Di"), 2: bot("Bo")}


@in_a_room
async def test_a_seat_belongs_to_a_key_and_not_to_a_name(room):
    host = await room.host()
    await room.seated(host, bot("Bo"), seat=2)
    assert await refusal((await room.join(host, bot("Bo"), seat=2)).match()) == "seat taken"
    await room.seated(host, bot("bo"))
    assert names(host) == ["Asha", "bo 2", "Bo", "open"]


@in_a_room
async def test_someone_who_leaves_the_lobby_frees_the_seat(room):
    host = await room.host()
    await (await room.seated(host, bot("Bo"))).close()
    await until(lambda: names(host)[1] == "open")


@in_a_room
async def test_a_guest_whose_link_breaks_sits_down_again_unasked(room):
    host = await room.host()
    guest = await room.seated(host, bot("Bo"))
    guest._link.close()
    await until(lambda: names(host)[1] == "open")
    await until(lambda: names(host)[1] == "Bo")


@in_a_room
async def test_a_guest_who_misses_the_start_is_told_again(room):
    host = await room.host()
    guest = await room.seated(host, bot("Bo"))
    guest._link.close()
    host.start("easy")
    assert len({match.table_id for match in await room.begin(host, guest)}) == 1


@in_a_room
async def test_a_removed_guest_is_told_and_its_code_stops_working(room):
    host = await room.host()
    guest, code = await room.seated(host, bot("Bo")), host.code
    host.remove(1)
    assert await refusal(guest.match()) == "removed"
    assert await refusal(room.find(host, code)) == "wrong code"


@in_a_room
async def test_a_closed_table_tells_its_guests(room):
    host = await room.host()
    guest = await room.seated(host, bot("Bo"))
    await host.close()
    assert await refusal(guest.match()) == "closed"


@in_a_room
async def test_a_full_table_refuses_before_and_after_the_start(room):
    host = await room.host(bot("Asha"), bot("Bo"), bot("Cy"), OPEN)
    assert await refusal((await room.join(host, bot("Di"), bot("Ed"))).match()) == "full"
    await room.begin(host, await room.join(host, bot("Di")))
    await host.close()
    assert await refusal(room.find(host)) == "full"


@in_a_room
async def test_a_charter_with_other_rules_than_those_shown_is_not_signed(room):
    host = await room.host()
    guest = await room.seated(host, bot("Bo"))
    host._reception.terms = Terms.of(choose_rules("all-fours", None, {"target": 99}), hints=False)
    host.start("easy")
    await room.begin(host)
    with pytest.raises(Malformed, match="not the table that you sat down at"):
        await guest.match()


@in_a_room
async def test_one_wrong_guess_does_not_change_the_code(room):
    host = await room.host()
    code = host.code
    assert await refusal(room.find(host, wrong(code))) == "wrong code"
    assert await refusal(room.find(host, None)) == "needs code"
    assert (await room.seated(host, bot("Bo"))).plan.mine == (1,) and host.code == code


@in_a_room
async def test_an_open_table_needs_no_code_and_cannot_pose_as_one_that_has(room):
    host = await room.host(needs_code=False)
    assert await refusal(room.find(host, Code("42518907"))) == "no code"
    assert (await room.seated(host, bot("Bo"))).plan.mine == (1,)


@in_a_room
async def test_guesses_made_side_by_side_are_throttled(room, monkeypatch):
    monkeypatch.setattr(pairing, "GUESS_EVERY", 1000)
    monkeypatch.setattr(finding, "GUESS_EVERY", 0)
    host = await room.host()
    answers = await asyncio.gather(*(refusal(room.find(host, wrong(host.code))) for _ in range(9)))
    assert sorted(answers) == ["slow down"] * 4 + ["wrong code"] * pairing.QUICK_GUESSES
    assert await refusal(room.find(host)) == "slow down"


@in_a_room
async def test_too_many_guesses_spend_the_code_until_the_host_makes_another(room, monkeypatch):
    monkeypatch.setattr(pairing, "MAX_GUESSES", 3)
    host = await room.host()
    for _ in range(3):
        await refusal(room.find(host, wrong(host.code)))
    assert host.code_spent and await refusal(room.find(host)) == "code spent"
    host.new_code()
    assert (await room.seated(host, bot("Bo"))).plan.mine == (1,)


@in_a_room
async def test_someone_in_the_middle_cannot_pass_the_code_on(room):
    host, key = await room.host(), Secrets().key

    async def relay(victim, purpose):
        async def copy(source, sink):
            while True:
                sink.send(await source.receive())

        onward = await dial(LOOPBACK, [Address("127.0.0.1", host.port)], key, purpose)
        await asyncio.gather(copy(victim, onward), copy(onward, victim), return_exceptions=True)
        onward.close()

    middle = room.closing(Listener(LOOPBACK, key, 0, insist=True))
    middle.door = relay
    assert await refusal(room.find(host, port=middle.port)) == "wrong code"


@in_a_room
async def test_a_dialler_cannot_claim_a_key_that_it_does_not_hold(room):
    host = await room.host()
    guest = await room.seated(host, bot("Bo"))

    class Impostor:
        public_key, sign = guest._secrets.key.public_key, Secrets().key.sign

    link = await dial(LOOPBACK, [Address("127.0.0.1", host.port)], Impostor, "rejoin")
    with pytest.raises(LinkLost):
        await link.expect(Layout | Start)
    link.close()
    assert names(host)[1] == "Bo"


@in_a_room
async def test_junk_and_idle_connections_keep_nobody_out_and_stop_no_match(room):
    host, luck = await room.host(bot("Asha"), OPEN, bot("Cy"), bot("Di")), Random(0)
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
    matches = await room.begin(host, await room.join(host, bot("Bo")))
    await asyncio.gather(pester(), *(match.run() for match in matches))
    assert host._reception.gate._wrong == 0
    for writer in writers:
        writer.transport.abort()


@in_a_room
async def test_another_protocol_version_is_named(room):
    async def newer(link, own_key, version):
        link.send(handshake.MAGIC + (3).to_bytes(2, "big") + b"whatever version 3 says")
        await link.receive()

    with pytest.MonkeyPatch.context() as patch, pytest.raises(OtherVersion) as other:
        patch.setattr("p2p.net.listener.answer", newer)
        await room.find(await room.host())
    assert other.value.theirs == 3


@in_a_room
async def test_an_address_with_no_table_differs_from_one_that_does_not_answer(room, monkeypatch):
    monkeypatch.setattr(handshake, "PATIENCE", 0.3)
    held = []
    mute = await asyncio.start_server(lambda reader, writer: held.append(writer), "127.0.0.1", 0)
    port = mute.sockets[0].getsockname()[1]
    for how in ("silent", "no table"):
        with pytest.raises(Unreachable) as unreachable:
            await room.find(None, None, port)
        assert unreachable.value.how == how
        mute.close()
        monkeypatch.undo()
    held[0].close()


@in_a_room
async def test_mangled_requests_from_a_guest_leave_the_lobby_as_it_was(room):
    host, luck = await room.host(needs_code=False), Random(1)
    real = pack(Sit((Place("Bo", "human"),), 1, ("127.0.0.1:9",)))
    unfit = [
        ["sit", [["Bo\x1b[2J", "human"]], 1, []],
        ["sit", [["B" * 25, "human"]], 1, []],
        ["sit", [["Bo", "open"]], 1, []],
        ["sit", [], None, []],
        ["sit", [["Bo", "human"]], 4, []],
    ]
    frames = [
        *map(pack, unfit),
        b"\x91" * 4000,
        bytes(5000),
        *(real[: luck.randrange(1, len(real))] for _ in range(20)),
    ]
    for frame in frames:
        link, _ = await finding.Finder(LOOPBACK, Secrets().key, None).at([Address("127.0.0.1", host.port)])
        link.send(frame)
        with pytest.raises(LinkLost):
            await link.expect(Layout)
        link.close()
    assert names(host) == ["Asha", "open", "open", "open"]
    assert (await room.seated(host, bot("Bo"))).plan.mine == (1,)


@in_a_room
async def test_a_stranger_cannot_join_the_links_of_a_match(room):
    host = await room.host(bot("Asha"), OPEN, bot("Cy"), bot("Di"))
    await room.begin(host, await room.join(host, bot("Bo")))
    link = await dial(LOOPBACK, [Address("127.0.0.1", host.port)], Secrets().key, "play")
    with pytest.raises(LinkLost):
        await link.receive()
    link.close()
