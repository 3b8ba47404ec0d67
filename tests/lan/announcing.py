"""Announcements that change. It plays the scene that it is given by name, and prints what was heard."""

import asyncio
import json
import socket
import sys
from contextlib import suppress

from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from p2p.net import discovery
from p2p.net.discovery import MDNS_PORT, SERVICE, Discovery
from p2p.net.network import Network

HERE = "10.77.0.1"


async def changed_at_once():
    """For each packet that a device sends, whether it has the code, which was announced second."""
    loop, heard = asyncio.get_running_loop(), []
    with socket.socket(type=socket.SOCK_DGRAM) as wire:
        wire.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        wire.bind(("224.0.0.251", MDNS_PORT))
        wire.setblocking(False)
        speaker = Discovery(Network(HERE))
        speaker.searching = lambda: False
        speaker.announce(9, bytes(32), {})
        await loop.sock_recv(wire, 9000)
        speaker.announce(9, bytes(32), {"code": "42"})
        while heard.count(True) < 3:
            heard.append(b"code=42" in await loop.sock_recv(wire, 9000))
    await speaker.close()
    return heard


def table(**facts):
    return AsyncServiceInfo(
        SERVICE, f"a.{SERVICE}", 9, properties=facts, server="a.local.", parsed_addresses=[HERE]
    )


async def digits_seen(mishap, *expected):
    """What a searcher comes to see of a table with the digits 42, and then after a mishap."""
    discovery.ASK_EVERY = 1.0
    hearer, seen = Discovery(Network(HERE)), []

    async def see(digits):
        while [sighting.digits for sighting in hearer.sightings.values()] != [digits]:
            await asyncio.sleep(0.01)
        seen.append(digits)

    async with AsyncZeroconf([HERE]) as host:
        await (await host.async_update_service(table(code="42")))
        await see("42")
        mishap(host.zeroconf)
        with suppress(TimeoutError):
            async with asyncio.timeout(15):
                for digits in expected:
                    await see(digits)
    await hearer.close()
    return seen


async def overtaken():
    """An earlier announcement, which had no code yet, arrives last."""
    return await digits_seen(
        lambda host: host.async_send(host.generate_service_broadcast(table(game="x"), None)), None, "42"
    )


async def missed():
    """The code changes, and every packet that says so is lost."""
    return await digits_seen(lambda host: host.registry.async_update(table(code="17")), "17")


if __name__ == "__main__":
    print(json.dumps({"event": "heard", "heard": asyncio.run(globals()[sys.argv[1]]())}))
