import asyncio
import socket
import struct
import sys
from urllib.parse import urlsplit

from tests.cli.phone.fake_phones import async_test, laptop


@async_test
async def test_phones_that_reset_before_they_are_accepted_do_not_end_the_server():
    async with laptop(running=False) as room:
        link = urlsplit(room.phones.links[1])
        linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
        for _ in range(5):  # with the loop held up, so that all but one wait in the backlog
            with socket.create_connection((link.hostname, link.port)) as rude:
                rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        await asyncio.sleep(0.1)
        assert (await room.web.get(link.geturl())).status == 200
