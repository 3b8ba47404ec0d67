"""Trying out what this computer can do on its network, by the same means that a table would use."""

import asyncio
import os

from p2p.net.accepting import CannotListen, listen
from p2p.net.discovery import Discovery
from p2p.net.network import Network

LISTEN_FOR = 5.0  # seconds


def why_not_listen(host: str, port: int) -> OSError | None:
    try:
        listen(host, port, insist=True).close()
    except CannotListen as refusal:
        return refusal.cause
    return None


async def hears_itself(network: Network) -> bool:
    """Whether an announcement leaves this computer's program and is let back in. It is of no table."""
    key, speaker, hearer = os.urandom(32), Discovery(network), Discovery(network)
    speaker.searching = lambda: False
    speaker.announce(9, key, {})
    try:
        async with asyncio.timeout(LISTEN_FOR):
            while not any(seen.key == key for seen in hearer.sightings.values()):
                await asyncio.sleep(0.05)
    except TimeoutError:
        return False
    finally:
        await asyncio.gather(speaker.close(), hearer.close())
    return True
