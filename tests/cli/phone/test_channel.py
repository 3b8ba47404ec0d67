"""The laptop's end of the encrypted socket."""

import asyncio

import pytest

from cli.phone.channel import MESSAGE_BLOCK, REQUEST_SIZE, TAG_SIZE, Channel
from cli.phone.page_socket import Goodbye
from cli.phone.reservations import AT_THE_DOOR, WHILE_LOADING, Reservations
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.text import MAX_NAME
from tests.cli.phone.fake_phones import FakePhone, async_test, laptop
from tests.cli.phone.page_keys import PageKeys
from tests.solo import play_here


def flipped(frame):
    return bytes([frame[0] ^ 1]) + frame[1:]


MISHAPS = {
    "replayed": lambda first, second: [first, first],
    "reordered": lambda first, second: [second, first],
    "altered": lambda first, second: [flipped(first)],
    "cut short": lambda first, second: [first[:-1]],
}


@pytest.mark.parametrize("mishap", MISHAPS)
@async_test
async def test_a_frame_that_is_not_the_next_closes_the_socket_unanswered_and_keeps_the_seat(mishap):
    async with laptop(running=False) as room:
        fake_phone = await room.sit()
        for frame in MISHAPS[mishap](*(fake_phone.frame("do", word="forced on") for _ in range(2))):
            await fake_phone.socket.send_bytes(frame)
        assert await fake_phone.goodbye() == Goodbye.BAD_MESSAGE
        answers = [message for _, message in fake_phone.traffic if message["type"] in ("accepted", "refused")]
        assert len(answers) == (mishap == "replayed")
        await room.sit(token=fake_phone.token)


@async_test
async def test_a_hello_recorded_on_one_connection_opens_no_other():
    async with laptop(running=False) as room:
        keys, link = PageKeys(), room.phones.links[1]
        guest, listener = [FakePhone(await room.open_socket(link), "0" * 32) for _ in range(2)]
        for fake_phone in (guest, listener):
            await fake_phone.exchange_keys(keys)
        hello = guest.frame("hello", token=guest.token, sit=True)
        await guest.socket.send_bytes(hello)
        await guest.hear("welcome")
        await listener.socket.send_bytes(hello)
        assert await listener.goodbye() == Goodbye.BAD_MESSAGE
        assert listener.traffic == [] and room.phones.connected(1)


@pytest.mark.parametrize("first", [b"", bytes(32), b"\x09" * 33, '{"type":"hello"}'])
@async_test
async def test_a_socket_that_does_not_begin_with_a_usable_key_is_told_nothing(first):
    async with laptop(running=False) as room:
        socket = await room.open_socket(room.phones.links[1])
        await (socket.send_str if isinstance(first, str) else socket.send_bytes)(first)
        assert (await socket.receive()).data == Goodbye.BAD_MESSAGE


def test_a_request_of_another_size_is_refused_even_if_it_would_open():
    keys = PageKeys()
    channel = Channel(keys.public)
    with pytest.raises(ValueError):
        channel.decrypt(keys.ciphers(channel.public_key)[0].encrypt(b" " * (REQUEST_SIZE + 1)))


@pytest.mark.parametrize("rules", [("court-piece", "hidden-rung"), ("all-fours",)])
@async_test
async def test_every_turn_of_a_deal_is_the_same_size_even_with_the_longest_names(rules):
    players = [Player("phone", chr(0x1F600 + seat) * MAX_NAME) for seat in range(4)]
    async with laptop(play_here(choose_rules(*rules), players)) as room:
        fake_phones = [await room.sit(seat) for seat in range(4)]
        await asyncio.gather(
            *(fake_phone.play_until(lambda step: step["sheet"]) for fake_phone in fake_phones)
        )
    sizes = {size for fake_phone in fake_phones for message, size in fake_phone.sizes if message.get("turn")}
    assert sizes == {MESSAGE_BLOCK + TAG_SIZE}


def test_a_link_is_kept_for_the_first_address_to_use_it():
    reservations = Reservations()
    assert reservations.reserve("link", "guest", WHILE_LOADING, now=0) == 0
    assert reservations.reserve("link", "listener", AT_THE_DOOR, now=1) == WHILE_LOADING - 1
    assert reservations.reserve("link", "guest", AT_THE_DOOR, now=2) == 0
    assert reservations.reserve("link", "guest", WHILE_LOADING, now=3) == 0
    assert reservations.reserve("link", "listener", AT_THE_DOOR, now=AT_THE_DOOR) == 2
    assert reservations.reserve("another link", "listener", AT_THE_DOOR, now=AT_THE_DOOR) == 0


def test_a_preview_keeps_a_link_only_briefly():
    reservations = Reservations()
    reservations.reserve("link", "chat app", WHILE_LOADING, now=0)
    assert reservations.reserve("link", "guest", AT_THE_DOOR, now=WHILE_LOADING) == 0
