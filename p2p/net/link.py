"""One connection, as frames: four bytes of length, then that many. An empty frame only says "still here"."""

import asyncio
from contextlib import suppress
from typing import Any, Literal

from p2p.net.network import Address
from p2p.rate import TokenBucket
from p2p.wire import MAX_MESSAGE, Malformed, Message, pack, unpack

KEEPALIVE = 1.5  # seconds
SILENCE = 6.0  # seconds without a frame, after which a link counts as dead
GOODBYE = 1.0  # seconds for the last frames to leave
MAX_SMALL_TALK = 4096  # bytes in a frame of the handshake or the lobby
MAX_UNSENT = 4 * 2**20  # bytes queued for a peer that does not read
FRAMES_A_SECOND = 500  # four bots at full speed send about 100

Why = Literal[
    "wrong code",
    "slow down",
    "code spent",
    "needs code",
    "no code",
    "full",
    "seat taken",
    "removed",
    "replaced",
    "closed",
    "room full",
]


class LinkLost(Exception):
    """The link closed, went silent, or carried something that it should not have."""


class Refusal(Message, frozen=True, tag="no"):
    """The message that turns the other end away, and says why."""

    why: Why


class Refused(Exception):
    """A request was turned down, for the reason `why`."""

    def __init__(self, why: Why) -> None:
        super().__init__(why)
        self.why = why


class Link:
    """A framed connection to one other device."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, address: Address) -> None:
        self.address = address
        self.key = b""  # the other end's, once the handshake has proved it
        self._reader, self._writer = reader, writer
        self._loop = asyncio.get_running_loop()
        self._frames = TokenBucket(FRAMES_A_SECOND, burst=2 * FRAMES_A_SECOND)
        self._keepalive = self._loop.call_later(KEEPALIVE, self._keep_alive)
        self._closed = False

    @property
    def unsent(self) -> int:
        """Bytes that the other end has not made room for."""
        return (
            0 if self._closed or self._writer.is_closing() else self._writer.transport.get_write_buffer_size()
        )

    def send(self, data: bytes) -> None:
        """Queue one frame.

        Never blocks and never fails: whoever reads the link finds out that it has gone.
        """
        if self._closed or self._writer.is_closing():
            return
        self._writer.write(len(data).to_bytes(4, "big") + data)
        if self._writer.transport.get_write_buffer_size() > MAX_UNSENT:
            self._closed = True
            self._writer.transport.abort()

    async def receive(self, limit: int = MAX_MESSAGE) -> bytes:
        """The next frame that is not empty. Raises `LinkLost`, as it does for one of over `limit` bytes."""
        try:
            while True:
                while not self._frames.take(self._loop.time()):
                    await asyncio.sleep(self._frames.wait(self._loop.time()))
                async with asyncio.timeout(SILENCE):
                    length = int.from_bytes(await self._reader.readexactly(4), "big")
                    if length > limit:
                        raise LinkLost
                    if length:
                        return await self._reader.readexactly(length)
        except (OSError, EOFError) as error:
            raise LinkLost from error

    def say(self, message: Message) -> None:
        """Send a message of the handshake or the lobby."""
        self.send(pack(message))

    async def expect(self, kind: Any, limit: int = MAX_SMALL_TALK) -> Any:
        """The next message of the handshake or the lobby. Raises `Refused` or `LinkLost`."""
        try:
            message = unpack(await self.receive(limit), kind | Refusal)
        except Malformed as error:
            raise LinkLost from error
        if isinstance(message, Refusal):
            raise Refused(message.why)
        return message

    def refuse(self, why: Why) -> None:
        """Tell the other end why it is turned away, and close."""
        self.say(Refusal(why))
        self.close()

    def close(self) -> None:
        self._keepalive.cancel()
        if not self._closed:
            self._closed = True
            self._writer.close()

    async def closed(self) -> None:
        """Close, and wait a moment for what was sent to leave."""
        self.close()
        with suppress(OSError):
            async with asyncio.timeout(GOODBYE):
                await asyncio.shield(self._writer.wait_closed())

    def _keep_alive(self) -> None:
        """Send an empty frame, now and at every `KEEPALIVE` until the link closes."""
        if not self._closed and not self._writer.is_closing():
            self.send(b"")
            self._keepalive = self._loop.call_later(KEEPALIVE, self._keep_alive)
