"""Trying out what this computer can do on its network, by the same means that a table would use."""

import asyncio
import os

from p2p.net.accepting import CannotListen, listen
from p2p.net.discovery import Discovery
from p2p.net.network import Network
from p2p.net.wakeup import Wakeup

LISTEN_FOR = 5.0  # seconds


def why_not_listen(host: str, port: int) -> OSError | None:
    """The error that listening there gives, or None if it works."""
    try:
        listen(host, port, insist=True).close()
    except CannotListen as refusal:
        return refusal.cause
    return None


async def hears_itself(network: Network) -> bool:
    """Whether an announcement leaves this computer's program and is let back in. It is of no table."""
    key, heard = os.urandom(32), Wakeup()
    speaker, hearer = Discovery(network), Discovery(network, heard.notify)
    speaker.searching = lambda: False
    speaker.announce(9, key, {})
    try:
        return await heard.wait_for(
            lambda: key in (seen.key for seen in hearer.sightings.values()), LISTEN_FOR
        )
    finally:
        await asyncio.gather(speaker.close(), hearer.close())
