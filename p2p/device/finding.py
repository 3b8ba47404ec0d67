"""Getting from a code or an address to a link with the host, on which both ends have proved the code."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from p2p.net.code import Code
from p2p.net.discovery import Discovery, Sighting
from p2p.net.handshake import OtherVersion, Unreachable, dial
from p2p.net.link import Link, LinkLost, Refused
from p2p.net.network import Address, Network
from p2p.net.pairing import GUESS_EVERY, pair
from p2p.net.tasks import Tasks
from p2p.net.wakeup import Wakeup
from p2p.wire import MAX_MESSAGE, Message

SEARCH = 10.0  # seconds
NAMESAKE = 2.0  # seconds more after a refusal, in case another table has the same two public digits
# Each try lets whoever answers test one guess at the code.
MAX_TABLES, MAX_TRIES = 8, 4

Found = tuple[Link, Any]


class AnyWelcome(Message, frozen=True, tag="room"):
    """The host's welcome, left unread."""

    room: bytes


class NoSuchTable(Exception):
    """No table on this network has these public digits."""

    def __init__(self, network: Network) -> None:
        self.network = network


class Finder:
    """A search for the host, at an address or nearby.

    Both ways give the link and the host's welcome, read as a `welcome`.

    They raise `Refused`, `Unreachable`, `OtherVersion` or `LinkLost`.
    """

    def __init__(
        self, network: Network, key: Ed25519PrivateKey, code: Code | None, welcome: Any = AnyWelcome
    ) -> None:
        self._welcome = welcome
        self._network, self._key, self._code = network, key, code
        self._pairing = 0  # how many links are proving the code; a search does not give up on those
        self._changed = Wakeup()  # at each sighting, and at the end of each pairing and each attempt
        self._faults: list[Exception] = []
        # A host is sighted once on each network that it shares with this device, and must be joined once.
        self._turns: dict[bytes, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._attempts: dict[Sighting, asyncio.Task[Found | None]] = {}

    async def at(self, addresses: Sequence[Address], host: bytes | None = None) -> Found:
        """Join the host at any of these addresses, trying again if it is busy or the link drops."""
        for _ in range(MAX_TRIES):
            link = await dial(self._network, addresses, self._key, "join", host)
            try:
                return link, await self._prove(link)
            except (Refused, LinkLost) as error:
                if isinstance(error, Refused) and error.why != "slow down":
                    raise
                fault = error
            await asyncio.sleep(GUESS_EVERY)
        raise fault

    async def nearby(self) -> Found:
        """Find by mDNS the table that the code names. Raises `NoSuchTable` too."""
        assert self._code
        discovery = Discovery(self._network, self._changed.notify)
        tasks, clock = Tasks(), asyncio.get_running_loop().time
        attempts = self._attempts = {}
        deadline = clock() + (SEARCH if self._network.mdns else 0)
        try:
            while clock() < deadline or self._pairing:
                for seen in discovery.sightings.values():
                    if (
                        seen.digits == self._code.public
                        and seen not in attempts
                        and len(attempts) < MAX_TABLES
                    ):
                        attempts[seen] = tasks.attempt(self._keep_trying(seen))
                        attempts[seen].add_done_callback(lambda _: self._changed.notify())
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(None if self._pairing else deadline):
                        await self._changed.wait()
                for attempt in attempts.values():
                    if attempt.done() and not attempt.cancelled() and (found := attempt.result()):
                        return found
                if not all(isinstance(fault, Unreachable) for fault in self._faults):
                    deadline = min(deadline, clock() + NAMESAKE)
        finally:
            await tasks.stop()
            await discovery.close()
        none = NoSuchTable(self._network)
        raise min(self._faults, key=lambda fault: isinstance(fault, Unreachable), default=none)

    async def _keep_trying(self, seen: Sighting) -> Found | None:
        """Try to join one sighted table. Success cancels the other attempts, and a failure is noted."""
        for _ in range(MAX_TRIES):
            try:
                found = await self.at(seen.addresses, seen.key)
                for other in self._attempts.keys() - {seen}:
                    self._attempts[other].cancel()
                return found
            except (Refused, OtherVersion, LinkLost) as fault:
                self._faults.append(fault)
                return None
            except Unreachable as fault:
                # An announcement outlives a host that was killed, so "no table here" is as good as none.
                self._faults += [fault] if fault.how == "silent" else []
                await asyncio.sleep(GUESS_EVERY)
        return None

    async def _prove(self, link: Link) -> Any:
        """Prove the code on a link, and return the host's welcome. Any failure closes the link."""
        self._pairing += 1
        try:
            async with asyncio.timeout(SEARCH), self._turns[link.key]:
                await pair(link, self._key.public_key().public_bytes_raw(), self._code)
                welcome = await link.expect(self._welcome, MAX_MESSAGE)
        except BaseException as error:
            link.close()
            raise LinkLost if isinstance(error, TimeoutError) else error from None
        finally:
            self._pairing -= 1
            self._changed.notify()
        return welcome
