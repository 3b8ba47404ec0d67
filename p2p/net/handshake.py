"""How a link starts: TLS proves the listener's key, and a signature over its nonce proves the dialler's."""

import asyncio
import errno
import logging
import os
import socket
import ssl
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from p2p.net.link import GOODBYE, MAX_SMALL_TALK, Link, LinkLost
from p2p.net.network import Address, Network
from p2p.net.tasks import Tasks
from p2p.net.tls import dialling_context, listeners_key
from p2p.wire import PROTOCOL, Bytes32, Message, Signature

HANDSHAKE_TIMEOUT = 6.0  # seconds for a whole handshake, pairing included
MAGIC = b"fourhand"  # then two bytes of version: every version starts so, and can name the others
AT_ONCE = 1.0  # seconds; a failure that comes sooner did not wait for anyone's answer

_log = logging.getLogger("fourhand.net")

# What this computer can tell of a silence: it is on no network, or on another, or the call never left it.
Hindrance = Literal["offline", "elsewhere", "barred"]
Purpose = Literal["ask", "join", "rejoin", "play"]


class Hello(Message, frozen=True, tag="hello"):
    """The dialler's greeting: why it calls, its key, and its signature over the listener's nonce."""

    purpose: Purpose
    key: Bytes32
    signature: Signature


class OtherVersion(Exception):
    """The other end speaks another version of the protocol."""

    def __init__(self, theirs: int) -> None:
        self.theirs = theirs


class Unreachable(Exception):
    """An address could not be reached.

    `how`: nothing came back, or no table listens there, or the host's name is unknown.
    """

    def __init__(
        self, address: Address, how: Literal["silent", "no table", "unknown"], why: Hindrance | None = None
    ) -> None:
        self.address, self.how, self.why = address, how, why


def _transcript(listener: bytes, dialler: bytes, nonce: bytes, purpose: Purpose) -> bytes:
    """The bytes that a dialler signs, which bind its greeting to this one link."""
    return b"fourhand/1/link" + listener + dialler + nonce + purpose.encode()


async def answer(link: Link, own_key: bytes) -> Purpose:
    """Greet a caller, check its signature, and return why it has called. Raises `LinkLost`."""
    nonce = os.urandom(32)
    link.send(MAGIC + PROTOCOL.to_bytes(2, "big") + nonce)
    hello: Hello = await link.expect(Hello)
    try:
        transcript = _transcript(own_key, hello.key, nonce, hello.purpose)
        Ed25519PublicKey.from_public_bytes(hello.key).verify(hello.signature, transcript)
    except InvalidSignature:
        raise LinkLost from None
    link.key = hello.key
    return hello.purpose


async def dial(
    network: Network,
    addresses: Iterable[Address],
    key: Ed25519PrivateKey,
    purpose: Purpose,
    listener: bytes | None = None,
) -> Link:
    """Try one or more addresses side by side, for a listener with that key if one is given.

    Raises `Unreachable` or `OtherVersion`.
    """
    tasks, faults = Tasks(), []
    attempts = [tasks.attempt(_reach(network, at, listener)) for at in dict.fromkeys(addresses)]
    link = None
    try:
        for attempt in asyncio.as_completed(attempts):
            try:
                link, nonce = await attempt
            except Unreachable as fault:
                _log.debug("%s is out of reach: %s, %s", fault.address, fault.how, fault.why)
                faults.append(fault)
            else:
                _log.info("reached %s, to %s", link.address, purpose)
                own_key = key.public_key().public_bytes_raw()
                link.say(Hello(purpose, own_key, key.sign(_transcript(link.key, own_key, nonce, purpose))))
                return link
        # The slowest to fail tells the most, unless it was never on this network.
        raise min(reversed(faults), key=lambda fault: fault.why == "elsewhere")
    finally:
        await tasks.stop()
        for spare in attempts:
            if not spare.cancelled() and not spare.exception() and spare.result()[0] is not link:
                spare.result()[0].close()


async def _reach(network: Network, address: Address, listener: bytes | None) -> tuple[Link, bytes]:
    """Open a link to one address, and return it with the listener's nonce."""
    began = time.monotonic()
    try:
        async with asyncio.timeout(HANDSHAKE_TIMEOUT):
            reader, writer = await asyncio.open_connection(
                *address,
                family=socket.AF_INET,
                local_addr=(network.interface, 0) if network.interface else None,
                ssl=dialling_context(),
                server_hostname="",
                ssl_shutdown_timeout=GOODBYE,
            )
    except socket.gaierror:
        raise Unreachable(address, "unknown") from None
    except (ConnectionError, ssl.SSLError):
        raise Unreachable(address, "no table") from None
    except OSError as error:
        # macOS remembers a neighbour that did not answer, and for a while says "down" without asking.
        stopped = time.monotonic() - began < AT_ONCE and error.errno != errno.EHOSTDOWN
        raise Unreachable(address, "silent", _hindrance(network, address, stopped)) from None
    link = Link(reader, writer, address)
    link.key = listeners_key(writer.get_extra_info("ssl_object")) or b""
    try:
        with suppress(LinkLost, TimeoutError):
            if link.key and listener in (None, link.key):
                async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                    return link, await _greeting(link)
        raise Unreachable(address, "no table")
    except BaseException:
        link.close()
        raise


def _hindrance(network: Network, address: Address, stopped: bool) -> Hindrance | None:
    """Why an address was silent, as far as this computer can tell. `stopped` if the call failed at once."""
    with suppress(ValueError):  # a name says nothing of where it is
        if not network.is_neighbour(address.host):
            return "offline" if network.is_offline() else "elsewhere"
    return "barred" if stopped else None


async def _greeting(link: Link) -> bytes:
    """Read the listener's greeting, and return its nonce. Raises `OtherVersion` or `LinkLost`."""
    greeting = await link.receive(MAX_SMALL_TALK)
    magic, version, nonce = greeting[:8], int.from_bytes(greeting[8:10], "big"), greeting[10:]
    if magic == MAGIC and version != PROTOCOL:
        raise OtherVersion(version)
    if magic != MAGIC or len(nonce) != 32:
        raise LinkLost
    return nonce
