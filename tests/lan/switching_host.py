"""A laptop's screen with a phone's QR code on it. It presses `a` once, and prints each link that it shows."""

import asyncio
import json
import re

from cli.phone import Phones
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.net.network import Network
from tests.cli.players import at_table, seated
from tests.solo import play_here

LINK = re.compile(r"http://([\d.:]+)/\w{16}")


async def main():
    players = seated("Asha")
    players[1] = Player("phone", "Bo")
    match, shown = play_here(choose_rules(), players), None
    async with at_table(match, await Phones.serve(match, Network(mdns=False))) as terminal:
        while True:
            await terminal.until(lambda old=shown: (link := LINK.search(terminal.text)) and link[0] != old)
            url, address = LINK.search(terminal.text).group(0, 1)
            print(
                json.dumps({"event": "shown", "url": url, "address": address, "screen": terminal.prose}),
                flush=True,
            )
            if not shown:
                await terminal.sees("next address")
                terminal.press("a")
            shown = url


if __name__ == "__main__":
    asyncio.run(main())
