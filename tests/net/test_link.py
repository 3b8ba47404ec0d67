import asyncio
import os

import pytest

from p2p.net import link as links
from p2p.net.handshake import dial
from p2p.net.link import LinkLost
from p2p.net.listener import Listener
from p2p.net.network import Address
from p2p.table.secrets import Secrets
from p2p.wire import MAX_MESSAGE
from tests.device.loopback import LOOPBACK, on_loopback


async def both_ends(tables):
    accepted = asyncio.Queue()

    async def door(link, purpose):
        accepted.put_nowait(link)
        return True

    listener = tables.closing(Listener(LOOPBACK, Secrets.new(os.urandom(32)).key, 0, insist=True))
    listener.on_link = door
    near = await dial(
        LOOPBACK, [Address("127.0.0.1", listener.port)], Secrets.new(os.urandom(32)).key, "play"
    )
    far = await accepted.get()
    tables.callback(near.close)
    tables.callback(far.close)
    return near, far


@on_loopback
async def test_frames_travel_over_tls_1_3_up_to_their_limit(tables):
    near, far = await both_ends(tables)
    assert near._writer.get_extra_info("ssl_object").version() == "TLSv1.3"
    near.send(bytes(MAX_MESSAGE))
    assert await far.receive() == bytes(MAX_MESSAGE)
    near.send(bytes(MAX_MESSAGE + 1))
    with pytest.raises(LinkLost):
        await far.receive()


@on_loopback
async def test_a_peer_that_does_not_read_is_cut_off(tables):
    near, _ = await both_ends(tables)
    for _ in range(20 * links.MAX_UNSENT // MAX_MESSAGE):
        near.send(bytes(MAX_MESSAGE))
    assert near._writer.is_closing()


@on_loopback
async def test_a_flood_waits_its_turn(tables):
    near, far = await both_ends(tables)
    far._loop = type("Stopped", (), {"time": lambda: 0.0})
    far._frames = links.TokenBucket(5, burst=10)
    for _ in range(11):
        near.send(b"flood")
    for _ in range(10):
        await far.receive()
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(far.receive(), 0.3)
