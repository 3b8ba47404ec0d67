"""A laptop with a real match on it, and handsets that speak to it as the page does."""

import asyncio
import functools
import json
import secrets
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp

from cli.phone import Laptop, Phones
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.net.network import Network
from tests.cli.phone.page_keys import PageKeys
from tests.solo import play_here

LOOPBACK = Network("127.0.0.1", mdns=False)
NAMES = ("Asha", "Bo", "Cy", "Di")
TEST_TIMEOUT = 60  # seconds, so that a fault fails instead of hanging


def async_test(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), TEST_TIMEOUT))

    return run


def new_match(rules=None, phones=(1,)):
    players = [
        Player("phone", name) if seat in phones else Player("bot", name, "random")
        for seat, name in enumerate(NAMES)
    ]
    return play_here(rules or choose_rules("court-piece"), players)


class FakePhone:
    """`traffic` holds ("heard" or "sent", message) in order."""

    def __init__(self, socket, token):
        self.socket, self.token, self.traffic = socket, token, []
        self.sizes = []  # (message, the length of its frame)

    async def exchange_keys(self, keys):
        await self.socket.send_bytes(keys.public)
        self.sending, self.receiving = keys.ciphers(await self.socket.receive_bytes())

    def frame(self, kind, **fields):
        if kind != "hello":
            fields.setdefault("id", secrets.token_hex(16))
        self.traffic.append(("sent", {"type": kind, **fields}))
        return self.sending.encrypt(json.dumps(self.traffic[-1][1], ensure_ascii=False).encode())

    def _open(self, frame):
        message = json.loads(self.receiving.decrypt(frame))
        self.traffic.append(("heard", message))
        self.sizes.append((message, len(frame)))
        return message

    async def send(self, kind, **fields):
        await self.socket.send_bytes(self.frame(kind, **fields))

    async def hear(self, kind, having="type"):
        while True:
            message = self._open(await self.socket.receive_bytes())
            if message["type"] == kind and message[having]:
                return message

    async def turn(self):
        return await self.hear("step", "turn")

    async def room(self, wanted=lambda room: True):
        """The next picture of the room that `wanted` picks."""
        while not wanted(room := await self.hear("room")):
            pass
        return room

    async def do(self, word):
        await self.send("do", word=word)

    async def play(self, step, move=None):
        await self.send("move", turn=step["turn"]["id"], move=move or step["turn"]["legal"][0])

    async def play_until(self, wanted):
        """Make the first legal move at every turn, up to the step that `wanted` picks."""
        while not wanted(step := await self.hear("step")):
            if step["turn"]:
                await self.play(step)
        return step

    async def goodbye(self):
        """The code that the laptop hangs up with."""
        while (message := await self.socket.receive()).type is aiohttp.WSMsgType.BINARY:
            self._open(message.data)
        return message.data


class PhoneServer:
    def __init__(self, match, phones, web, stack):
        self.match, self.phones, self.web, self._stack = match, phones, web, stack

    def run(self, match):
        self.match = match
        self._stack.push_async_callback(match.close)
        self._stack.callback(asyncio.create_task(match.run()).cancel)

    async def open_socket(self, link):
        socket = await self.web.ws_connect(link, origin=link.rpartition("/")[0])
        self._stack.push_async_callback(socket.close)
        return socket

    async def dial(self, link, token=None):
        fake_phone = FakePhone(await self.open_socket(link), token or secrets.token_hex(16))
        await fake_phone.exchange_keys(PageKeys())
        return fake_phone

    async def call(self, seat=1, token=None, sit=True):
        fake_phone = await self.dial(self.phones.links[seat], token)
        await fake_phone.send("hello", token=fake_phone.token, sit=sit)
        return fake_phone

    async def knock(self, name, token=None, **wishes):
        fake_phone = await self.dial(self.phones.invitation.url, token)
        await fake_phone.send("hello", token=fake_phone.token, sit=bool(name), name=name, **wishes)
        return fake_phone

    async def walk_in(self, name, token=None, **wishes):
        fake_phone = await self.knock(name, token, **wishes)
        await fake_phone.hear("inside")
        return fake_phone

    async def sit(self, seat=1, token=None):
        fake_phone = await self.call(seat, token)
        await fake_phone.hear("welcome")
        return fake_phone


@asynccontextmanager
async def laptop(match=None, network=LOOPBACK, running=True, **manner):
    async with AsyncExitStack() as stack:
        match = match or new_match()
        stack.push_async_callback(match.close)
        phones = await Phones.serve(match, network, Laptop(**manner))
        stack.push_async_callback(phones.close)
        web = await stack.enter_async_context(aiohttp.ClientSession())
        room = PhoneServer(match, phones, web, stack)
        if running:
            room.run(match)
        yield room


@asynccontextmanager
async def open_to_phones(host, **manner):
    """It plays each of the host's matches as it comes."""

    async def evening():
        while match := await host.next_match():
            match.leave_unattended(None)
            await match.run()

    async with AsyncExitStack() as stack:
        phones = await Phones.serve_room(host, LOOPBACK, Laptop(**{"attended": False} | manner), for_all=True)
        stack.push_async_callback(phones.close)
        stack.callback(asyncio.create_task(evening()).cancel)
        yield PhoneServer(None, phones, await stack.enter_async_context(aiohttp.ClientSession()), stack)
