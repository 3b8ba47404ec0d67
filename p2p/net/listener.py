"""Accepting links from anyone, while keeping what strangers can use up within bounds."""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import Awaitable, Callable

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from p2p.net.accepting import CannotListen as CannotListen
from p2p.net.accepting import accept, listen
from p2p.net.handshake import HANDSHAKE_TIMEOUT, Purpose, answer
from p2p.net.link import GOODBYE, Link, LinkLost, Refused
from p2p.net.network import Address, Network
from p2p.net.tasks import Tasks
from p2p.net.tls import listening_context

MAX_STRANGERS = 64  # connections that have yet to show a right to be here

_log = logging.getLogger("fourhand.net")

# Returns True if it has taken the link over. Until then the caller is a stranger, under `HANDSHAKE_TIMEOUT`.
LinkHandler = Callable[[Link, Purpose], Awaitable[bool]]


class Listener:
    """The port on which this device answers calls. Each new link is offered to `on_link`."""

    def __init__(self, network: Network, key: Ed25519PrivateKey, port: int, insist: bool) -> None:
        """Listen on `port`. If that is taken, then unless `insist` any free one will do."""
        self.on_link: LinkHandler | None = None
        self._key, self._context = key.public_key().public_bytes_raw(), listening_context(key)
        self._socket = listen(network.interface or "", port, insist)
        self.port: int = self._socket.getsockname()[1]
        self._strangers: dict[asyncio.Task[None], str] = {}
        self._tasks = Tasks()
        self._tasks.start(accept(self._socket, self._take_call))

    async def close(self) -> None:
        await self._tasks.stop()
        self._socket.close()

    def _take_call(self, connection: socket.socket, caller: Address) -> None:
        """Begin a new caller's handshake, and count it as a stranger until that ends."""
        self._make_room()
        task = self._tasks.isolate(self._meet(connection, caller))
        self._strangers[task] = caller.host
        task.add_done_callback(lambda done: self._strangers.pop(done, None))

    def _make_room(self) -> None:
        """Drop a stranger if there are too many.

        The busiest address loses its oldest connection, so a crowd of idle ones keeps nobody out.
        """
        if len(self._strangers) >= MAX_STRANGERS:
            ((busiest, _),) = Counter(self._strangers.values()).most_common(1)
            oldest = next(task for task, host in self._strangers.items() if host == busiest)
            del self._strangers[oldest]
            oldest.cancel()

    async def _meet(self, connection: socket.socket, caller: Address) -> None:
        """Shake hands with a caller and offer its link to `on_link`. One that is not taken is closed."""
        link, kept = None, False
        try:
            async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                link = await self._secure(connection, caller)
                purpose = await answer(link, self._key)
                kept = self.on_link is not None and await self.on_link(link, purpose)
                _log.info("%s called to %s; kept: %s", caller, purpose, kept)
        except (OSError, LinkLost, Refused) as error:
            _log.debug("%s called and left: %s", caller, error)
        finally:
            if link and not kept:
                link.close()

    async def _secure(self, connection: socket.socket, caller: Address) -> Link:
        """Start TLS on an accepted connection."""
        loop, reader = asyncio.get_running_loop(), asyncio.StreamReader()
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        transport, protocol = await loop.connect_accepted_socket(
            lambda: asyncio.StreamReaderProtocol(reader),
            connection,
            ssl=self._context,
            ssl_shutdown_timeout=GOODBYE,
        )
        return Link(reader, asyncio.StreamWriter(transport, protocol, reader, loop), caller)
