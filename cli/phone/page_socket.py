"""One encrypted WebSocket to one page: what the page may say, and the limits on it."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from enum import IntEnum
from functools import partial
from typing import Annotated

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from cli.phone.channel import Channel
from p2p.i18n import Language, translated
from p2p.text import MAX_NAME, MAX_TALK

MAX_UNSENT = 512  # messages to a page, several deals' worth
PULSE = 4.0  # seconds; a page cannot see pings, so it is told in words that the socket works
HELLO_WITHIN = 10.0  # seconds for the page's key, and again for its hello
ECHO = 2.0  # seconds for a browser to answer a ping

Json = dict[str, object]  # its values may be parts of a picture, as they are


class PageMessage(msgspec.Struct, tag_field="type", forbid_unknown_fields=True):
    """Something that a page sends, as one flat JSON object."""


class PageHello(PageMessage, tag="hello"):
    """The first message. Only with `sit`, which a person's tap sets, does it claim a seat or knock."""

    token: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    sit: bool
    name: Annotated[str, msgspec.Meta(max_length=MAX_NAME)] = ""
    watch: bool = False
    same: bool | None = None  # the answer to "Are you the Ed who was here?"


class _Answered(PageMessage):
    """A request that gets an answer. Until then the page sends it on each new socket, with the same `id`."""

    id: Annotated[str, msgspec.Meta(max_length=32)]


class MoveRequest(_Answered, tag="move"):
    """A card or a call.

    `turn` names the question being answered, so that a late second tap cannot answer the next one.
    """

    turn: str
    move: Annotated[str, msgspec.Meta(max_length=16)]
    warned: bool = False  # the page has shown the laptop's warning against this move


class TalkRequest(_Answered, tag="say"):
    """A line of table talk."""

    text: Annotated[str, msgspec.Meta(max_length=MAX_TALK)]


class ActionRequest(_Answered, tag="do"):
    """An action that the picture offers."""

    word: Annotated[str, msgspec.Meta(max_length=40)]


PageRequest = (
    MoveRequest | TalkRequest | ActionRequest
)  # each is answered, in order, with "accepted" or "refused"


class Goodbye(IntEnum):
    """Why a socket is closed. After a code from 4000 up, the page does not call back by itself."""

    AWAY = WSCloseCode.GOING_AWAY
    BAD_MESSAGE = WSCloseCode.POLICY_VIOLATION
    TOO_FAST = WSCloseCode.TRY_AGAIN_LATER
    MATCH_OVER = 4000
    NOT_SEATED = 4001
    SEAT_TAKEN = 4002
    OPENED_ELSEWHERE = 4003
    LINK_WITHDRAWN = 4004
    TURNED_AWAY = 4005
    OUT_OF_THE_ROOM = 4006
    REMOVED = 4007


class PageSocket:
    """The connection to one page, which is sent everything in its own language.

    Sending never waits, so a phone that has stopped reading cannot hold up the match.
    """

    def __init__(
        self, socket: web.WebSocketResponse, channel: Channel, caller: str, language: Language
    ) -> None:
        self._socket, self._channel = socket, channel
        self.caller = caller  # its IP address
        # Of all that a picture holds, only a `Translatable` is unknown to msgspec, and so comes to the hook.
        self._encoder = msgspec.json.Encoder(enc_hook=partial(translated, language=language))
        self._unsent: asyncio.Queue[Json | Goodbye | bytes] = asyncio.Queue()  # bytes are a ping
        self._echoed = asyncio.Event()
        self.open = True
        self.seated = False

    @classmethod
    async def accept(
        cls, socket: web.WebSocketResponse, caller: str, language: Language
    ) -> PageSocket | None:
        """Exchange keys with a page that has just called, or else close its socket."""
        with suppress(TimeoutError, ValueError, ConnectionError):
            async with asyncio.timeout(HELLO_WITHIN):
                first = await socket.receive()
            if first.type is WSMsgType.BINARY:
                channel = Channel(first.data)
                await socket.send_bytes(channel.public_key)
                return cls(socket, channel, caller, language)
        await socket.close(code=Goodbye.BAD_MESSAGE)
        return None

    def send(self, *messages: Json) -> None:
        for message in messages:
            if self._unsent.qsize() >= MAX_UNSENT:
                self.hang_up(Goodbye.AWAY)  # it gets the table as it stands when it calls back
            elif self.open:
                self._unsent.put_nowait(message)

    def hang_up(self, why: Goodbye) -> None:
        """Close, after whatever has been sent already."""
        if self.open:
            self.open = False
            self._unsent.put_nowait(why)

    async def has_arrived(self) -> bool:
        """Whether all that was sent has reached the page. A dead socket can look open for some time."""
        self._echoed.clear()
        if self.open:
            self._unsent.put_nowait(_ARRIVED)
            with suppress(TimeoutError):
                async with asyncio.timeout(ECHO):
                    await self._echoed.wait()
        return self._echoed.is_set()

    async def receive(self) -> PageHello | PageRequest | None:
        """The next request, or None once the socket is closed, as it is by anything malformed."""
        # A kilobyte of brackets nests deeper than Python does.
        with suppress(ValueError, RecursionError, ConnectionError):
            while (message := await self._socket.receive()).type in (WSMsgType.PING, WSMsgType.PONG):
                if message.type is WSMsgType.PING:
                    await self._socket.pong(message.data)
                elif message.data == _ARRIVED:
                    self._echoed.set()
            if message.type is WSMsgType.BINARY and self.open:
                request: PageHello | PageRequest = _REQUEST.decode(self._channel.decrypt(message.data))
                return request
        self.hang_up(Goodbye.BAD_MESSAGE)
        return None

    async def hello(self) -> PageHello | None:
        """The page's first request, or None unless that is a `PageHello` and comes in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(HELLO_WITHIN):
                if isinstance(first := await self.receive(), PageHello):
                    return first
        return None

    async def deliver(self) -> None:
        """Write out what is sent, until the socket is hung up or breaks."""
        try:
            while not isinstance(message := await self._next(), Goodbye):
                if isinstance(message, bytes):
                    await self._socket.ping(message)
                else:
                    await self._socket.send_bytes(self._channel.encrypt(self._encoder.encode(message)))
            await self._socket.close(code=message)
        except ConnectionError:
            self.open = False

    async def _next(self) -> Json | Goodbye | bytes:
        """The next thing to send, or a pulse if there has been nothing for `PULSE` seconds."""
        try:
            async with asyncio.timeout(PULSE):
                return await self._unsent.get()
        except TimeoutError:
            return {"type": "pulse"}


_ARRIVED = b"arrived?"
_REQUEST = msgspec.json.Decoder(PageHello | PageRequest)
