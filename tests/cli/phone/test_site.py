import asyncio
import re
from urllib.parse import urlsplit

import aiohttp
import pytest

from cli.phone.page_socket import Goodbye
from cli.phone.site import MAX_CONNECTIONS, MAX_MESSAGE
from tests.cli.phone.fake_phones import async_test, laptop


@async_test
async def test_the_page_comes_with_a_strict_policy_and_needs_nothing_from_elsewhere():
    async with laptop(running=False) as room:
        link = room.phones.links[1]
        page = await room.web.get(link)
        policy = page.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
        parts = re.findall(r'(?:src|href)="([^#"]+)"', await page.text())
        assert "/page/main.js" in parts
        for part in parts:
            assert part.startswith("/page/")
            assert (await room.web.get(link.rpartition("/")[0] + part)).status == 200


@async_test
async def test_every_path_but_a_seats_own_is_not_found():
    async with laptop(running=False) as room:
        link = room.phones.links[1]
        origin = link.rpartition("/")[0]
        paths = ["/", "/" + "a" * 16, "/♥", "/page/index.html", "/page/..%2Flinks.py"]
        for wrong in [link[:-1], link + "a", *(origin + path for path in paths)]:
            assert (await room.web.get(wrong)).status == 404, wrong
        with pytest.raises(aiohttp.WSServerHandshakeError, match="404"):
            await room.dial(link[:-1])


@async_test
async def test_only_the_tables_own_page_may_open_a_socket():
    async with laptop(running=False) as room:
        for origin in (None, "null", "http://elsewhere.example", "http://127.0.0.1:1"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await room.web.ws_connect(room.phones.links[1], origin=origin)


@async_test
async def test_a_message_that_no_page_would_send_closes_the_socket_and_keeps_the_seat(caplog):
    junk = [" ", "[]", '{"type":"deal"}', '{"type":"move"}', '{"a":' + "[" * 1000, '{"type":"say","text":7}']
    async with laptop(running=False) as room:
        fake_phone = await room.sit()
        for message in junk:
            await fake_phone.socket.send_bytes(fake_phone.sending.encrypt(message.encode()))
            assert await fake_phone.goodbye() == Goodbye.BAD_MESSAGE, message
            fake_phone = await room.sit(token=fake_phone.token)
        await fake_phone.send("say", text="a" * MAX_MESSAGE)
        assert await fake_phone.goodbye() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        await room.sit(token=fake_phone.token)
    assert not caplog.records


@async_test
async def test_a_flood_is_cut_off():
    async with laptop(running=False) as room:
        fake_phone = await room.sit()
        for _ in range(200):
            await fake_phone.send("do", word="hint")
        assert await fake_phone.goodbye() == Goodbye.TOO_FAST


@async_test
async def test_a_heap_of_idle_connections_shuts_nobody_out():
    async with laptop(running=False) as room:
        seated = await room.sit()
        address = urlsplit(room.phones.links[1])
        heap = [
            await asyncio.open_connection(address.hostname, address.port) for _ in range(2 * MAX_CONNECTIONS)
        ]
        assert await heap[0][0].read() == b""
        assert room.phones.connected(1)
        await room.sit(token=seated.token)
        for _, writer in heap:
            writer.close()


@async_test
async def test_nothing_listens_after_closing():
    async with laptop(running=False) as room:
        address = urlsplit(room.phones.links[1])
    with pytest.raises(ConnectionRefusedError):
        await asyncio.open_connection(address.hostname, address.port)
