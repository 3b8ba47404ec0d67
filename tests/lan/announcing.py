"""A device that announces or searches, as it is told by lines of JSON, and an ear to the wire.

python announcing.py announce | search | overhear
"""

import asyncio
import json
import socket
import sys

from zeroconf import DNSIncoming

from p2p.net import discovery
from p2p.net.discovery import MDNS_PORT, Discovery
from p2p.net.network import Network
from p2p.net.wakeup import Wakeup

GROUP = "224.0.0.251"


def tell(event, **fields):
    print(json.dumps({"event": event, **fields}), flush=True)


async def announce():
    """Each line is a code. It is announced once, so that a test can lose all that is sent."""
    discovery.REPEAT_AFTER = ()
    speaker = Discovery(Network())
    speaker.searching = lambda: False
    while line := await asyncio.to_thread(sys.stdin.readline):
        speaker.announce(9, bytes(32), {"code": line.strip()})
    await speaker.close()


async def search(ask_again_at=discovery.ASK_AGAIN_AT):
    discovery.ASK_AGAIN_AT = float(ask_again_at)
    changed = Wakeup()
    hearer, before = Discovery(Network(), changed.notify), None
    while True:
        now = sorted([seen.digits, *(at.host for at in seen.addresses)] for seen in hearer.sightings.values())
        if now != before:
            tell("seen", tables=(before := now))
        await changed.wait()


async def overhear(here):
    with socket.socket(type=socket.SOCK_DGRAM) as wire:
        wire.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        wire.bind((GROUP, MDNS_PORT))
        membership = socket.inet_aton(GROUP) + socket.inet_aton(here)
        wire.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
        tell("open")
        while packet := DNSIncoming(wire.recv(9000)):
            tell("query" if packet.is_query() else "answer", records=len(packet.answers()))


if __name__ == "__main__":
    asyncio.run(globals()[sys.argv[1]](*sys.argv[2:]))
