"""A guest's link to the host, dialled again for as long as the host may come back."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack

from p2p.net.discovery import Discovery
from p2p.net.handshake import Unreachable, dial
from p2p.net.link import Link, Refused
from p2p.net.network import MAX_ADDRESSES, Address, Network
from p2p.room.saved_room import SavedRoom
from p2p.table.secrets import Secrets

REDIAL = 1.0  # seconds
PATIENCE = 600.0  # seconds for which a script waits for the host. A person can leave when they like.


class HostGone(Exception):
    """The host stopped answering, and has not come back."""

    def __init__(self, name: str) -> None:
        self.name = name


async def redial(
    network: Network, kept: SavedRoom, known: list[Address], lasting: Callable[[], bool], attended: bool
) -> Link:
    """Unless the room is `lasting`, a port where nobody listens means that it has closed.

    Raises `Refused`, `HostGone` or `OtherVersion`.
    """
    host, key, clock = kept.evening.hosts_key, Secrets(kept.identity).key, asyncio.get_running_loop().time
    began = clock()
    async with AsyncExitStack() as stack:
        discovery = Discovery(network)
        stack.push_async_callback(discovery.close)
        while attended or clock() - began < PATIENCE:
            seen = [at for s in discovery.sightings.values() if s.key == host for at in s.addresses]
            try:
                return await dial(network, [*known, *seen[-2 * MAX_ADDRESSES :]], key, "rejoin", host)
            except Unreachable as fault:
                if fault.how == "no table" and not lasting():
                    raise Refused("closed") from None
            await asyncio.sleep(REDIAL)
    raise HostGone(kept.evening.host)
