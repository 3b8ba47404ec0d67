"""A listening socket that nothing a caller does can close.

On Windows, asyncio's own server stops for good when a connection is reset before it is accepted (CPython
issue 93821), so tables and phones both accept here.
"""

import asyncio
import logging
import socket
from collections.abc import Callable
from typing import NoReturn

from p2p.net.network import Address
from p2p.rate import TokenBucket

BACKLOG = 256
CALLS_A_SECOND = 200

_log = logging.getLogger("fourhand.net")


class CannotListen(Exception):
    """A port could not be opened."""

    def __init__(self, port: int, cause: OSError) -> None:
        self.port, self.cause = port, cause


def listen(host: str, port: int, insist: bool) -> socket.socket:
    """Open a listening socket.

    If `port` is taken, then unless `insist` any free one will do. Raises `CannotListen`.
    """
    try:
        listening = socket.create_server((host, port), backlog=BACKLOG)
    except OSError as error:
        if insist:
            raise CannotListen(port, error) from error
        return listen(host, 0, insist=True)
    listening.setblocking(False)
    _log.info("listening on %s", listening.getsockname())
    return listening


async def accept(listening: socket.socket, meet: Callable[[socket.socket, Address], None]) -> NoReturn:
    """Hand each new connection to `meet`, at no more than `CALLS_A_SECOND`."""
    loop, calls = asyncio.get_running_loop(), TokenBucket(CALLS_A_SECOND, burst=2 * CALLS_A_SECOND)
    while True:
        await asyncio.sleep(calls.wait(loop.time()))
        calls.take(loop.time())
        try:
            connection, caller = await loop.sock_accept(listening)
        except OSError as error:
            _log.debug("a call was lost before it was accepted: %s", error)
        else:
            meet(connection, Address(*caller))
