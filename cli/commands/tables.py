"""List the tables on this network."""

import asyncio
import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from cli import concurrency
from cli.commands.common.options import SECONDS
from cli.words.network import other_versions, why_none_found
from cli.words.phrases import count
from p2p.device.nearby import Nearby, TableInfo

EXAMPLE = "--wait 5"


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--wait", metavar="SECONDS", type=SECONDS, default=3.0, help="to look for (default: 3)"
    )


def run(args: Namespace) -> int:
    tables, others = concurrency.run(_look(args))
    if args.json:
        print(json.dumps([asdict(table) for table in tables], separators=(",", ":")))
        sys.stderr.writelines(f"{line}\n" for line in others)
    else:
        lines = [*map(_line, tables), *others]
        print("\n".join(lines) or f"No table was found. {why_none_found(args.network)}")
    return 0


async def _look(args: Namespace) -> tuple[list[TableInfo], list[str]]:
    async with Nearby(args.network) as nearby:
        await asyncio.sleep(args.wait)
        return nearby.tables, other_versions(nearby.other_versions)


def _line(table: TableInfo) -> str:
    seats = f"{count(table.free, 'seat')} free" if table.free else "full"
    way_in = "needs its code" if table.needs_code else "open to all"
    return f"{table.name}'s table at {table.address}: {table.game} ({table.rules}), {seats}, {way_in}"
