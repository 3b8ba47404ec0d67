"""What it costs one laptop to serve a club: 64 phones at 16 tables, beside a laptop that serves one table.

    uv run python -m bench.club [--deals N] [--think SECONDS] [--mixer]

Each laptop is the real `host --phones`. The phones are sockets in this process, which speak the page's
encrypted protocol and draw nothing. Once every table has its cards, each plays the same number of deals of
All Fours, and is timed up to the first turn of the deal after, so that all have as many moves and shuffles.
The two laptops run at once, so a busy machine slows both. It needs Linux, and exits 1 if a goal is missed.
"""

import argparse
import asyncio
import json
import os
import re
import secrets
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import aiohttp
import msgspec

from p2p.engine import DECK
from p2p.room.state import MAX_TABLES
from tests.cli.phone.page_keys import PageKeys
from tests.lan.lab import Program

MEDIAN_GOAL, TAIL_GOAL = 100, 500  # milliseconds
MEMORY_GOAL = 300  # megabytes
CPU_GOAL = 1.3
PHONE_TIMEOUT = 120  # seconds, beyond the phones' thinking
MOVES = 25  # in a deal at which eldest stands


@dataclass
class Night:
    """What the phones of one laptop share, and what they have measured."""

    tables: int
    deals: int
    think: float
    is_a_mixer: bool
    played_at: dict[str, dict[str, float]] = field(
        default_factory=lambda: defaultdict(dict)
    )  # by match, card
    delays: list[float] = field(default_factory=list)  # milliseconds, for each card and each other phone
    dealt: set[str] = field(default_factory=set)  # the matches that have come to their first turn
    finished: set[str] = field(default_factory=set)
    all_dealt: asyncio.Event = field(default_factory=asyncio.Event)
    all_finished: asyncio.Event = field(default_factory=asyncio.Event)
    received: int = 0  # bytes


@dataclass(frozen=True)
class Cost:
    """What one laptop spent on its night."""

    night: Night
    arriving: float  # CPU seconds, from the first phone's coming to the last table's cards
    playing: float  # and from then on
    memory: float  # megabytes, at the most


class Phone:
    """A guest who comes in by the room's link, stands, and plays the first legal card."""

    def __init__(self, night: Night, name: str) -> None:
        self._night, self._name, self._luck = night, name, Random(name)
        self._match, self._turn = "", ""
        self._seen: set[tuple[int, str]] = set()  # each card with its deal

    async def play(self, web: aiohttp.ClientSession, link: str) -> None:
        origin = link.rpartition("/")[0]
        async with web.ws_connect(link, origin=origin) as self._socket, asyncio.TaskGroup() as moves:
            async for message in self._messages():
                if message["type"] == "welcome":
                    self._match = message["id"] if message["plays"] else ""
                elif message["type"] == "refused":
                    raise RuntimeError(f"{self._name} was refused: {message['text']}")
                elif message["type"] == "step" and self._match and message["table"]:
                    self._time_cards(message["table"])
                    if (turn := message["turn"]) and turn["id"] != self._turn:
                        self._turn = turn["id"]
                        moves.create_task(self._move(message["table"]["deal"], turn["legal"]))
        raise ConnectionError(f"the laptop hung up on {self._name}")

    async def _messages(self) -> AsyncIterator[Any]:
        keys = PageKeys()
        await self._socket.send_bytes(keys.public)
        self._sending, receiving = keys.ciphers(await self._socket.receive_bytes())
        await self._send(type="hello", token=secrets.token_hex(16), sit=True, name=self._name)
        async for frame in self._socket:
            self._night.received += len(frame.data)
            yield msgspec.json.decode(receiving.decrypt(frame.data))

    async def _send(self, **request: object) -> None:
        await self._socket.send_bytes(self._sending.encrypt(json.dumps(request).encode()))

    def _time_cards(self, table: Any) -> None:
        for card in filter(None, (place["card"] for place in table["places"][1:])):
            if (table["deal"], card) not in self._seen:
                self._seen.add((table["deal"], card))
                self._night.delays.append(
                    1000 * (time.monotonic() - self._night.played_at[self._match][card])
                )

    async def _move(self, deal: int, legal: list[str]) -> None:
        night = self._night
        is_over = deal > night.deals
        matches, all_there = (
            (night.finished, night.all_finished) if is_over else (night.dealt, night.all_dealt)
        )
        matches.add(self._match)
        if len(matches) == night.tables:
            all_there.set()
        if is_over:
            return
        await night.all_dealt.wait()
        await asyncio.sleep(night.think * self._luck.uniform(0.5, 1.5))
        move = legal[0] if legal[0] in DECK else "stand"
        night.played_at[self._match][move] = time.monotonic()
        await self._send(type="move", id=secrets.token_hex(8), turn=self._turn, move=move)


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6


async def serve(night: Night, home: str) -> Cost:
    command = [sys.executable, "-m", "cli", "host", "all-fours", "--rule", "target=99", "--phones", "--json"]
    command += ["--seats", "open,open,open,open"]
    if night.is_a_mixer:
        command += ["--tournament", "mixer", "--players", str(4 * night.tables)]
    else:
        command += ["--tables", str(night.tables), "--matches", "99"]
    laptop = Program([*command, "--port", "0", "--interface", "127.0.0.1", "--no-mdns"], home)
    pid = laptop.process.pid
    try:
        link = (await asyncio.to_thread(laptop.wait_for, "hosting"))["page"]
        opened = cpu_seconds(pid)
        async with aiohttp.ClientSession() as web, asyncio.TaskGroup() as group:
            names = (f"Guest {number}" for number in range(4 * night.tables))
            phones = [group.create_task(Phone(night, name).play(web, link)) for name in names]
            await night.all_dealt.wait()
            dealt, night.received = cpu_seconds(pid), 0
            await night.all_finished.wait()
            cost = Cost(night, dealt - opened, cpu_seconds(pid) - dealt, peak_megabytes(pid))
            for phone in phones:
                phone.cancel()
        return cost
    finally:
        laptop.kill()


async def measure(deals: int, think: float, mixer: bool) -> tuple[Cost, Cost]:
    with TemporaryDirectory() as one, TemporaryDirectory() as other:
        async with asyncio.timeout(PHONE_TIMEOUT + deals * MOVES * think):
            return await asyncio.gather(
                serve(Night(1, deals, think, mixer), one),
                serve(Night(MAX_TABLES, deals, think, mixer), other),
            )


def report(cost: Cost) -> None:
    night, delays = cost.night, cost.night.delays
    if len(delays) != night.tables * night.deals * (MOVES - 1) * 3:
        raise RuntimeError(f"only {len(delays)} cards were seen at {night.tables} tables")
    print(
        f"{4 * night.tables} phones: a card reaches another in {median(delays):.0f} ms at the median, and "
        f"{quantiles(delays, n=100)[-1]:.0f} at the 99th percentile, of {len(delays)}. {cost.memory:.0f} MB. "
        f"For each table, {cost.arriving / night.tables:.2f} s of CPU to arrive, "
        f"{cost.playing / night.tables:.2f} s to play, and {night.received / night.tables / 1e6:.1f} MB sent."
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--deals", type=int, default=2, help="at each table")
    parser.add_argument("--think", type=float, default=2.0, help="the mean seconds between a table's moves")
    parser.add_argument("--mixer", action="store_true", help="a tournament, in place of a social night")
    args = parser.parse_args()
    alone, club = asyncio.run(measure(args.deals, args.think, args.mixer))
    report(alone)
    report(club)
    ratio, delays = club.playing / MAX_TABLES / alone.playing, club.night.delays
    print(f"CPU for each table, over that of one alone: {ratio:.2f}. Load average: {os.getloadavg()[0]:.1f}.")
    is_quick = median(delays) <= MEDIAN_GOAL and quantiles(delays, n=100)[-1] <= TAIL_GOAL
    return int(not (is_quick and club.memory < MEMORY_GOAL and ratio <= CPU_GOAL))


if __name__ == "__main__":
    sys.exit(main())
