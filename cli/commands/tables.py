"""`tables`: who is hosting on this network."""

import asyncio
import json
import sys
from argparse import Namespace
from dataclasses import asdict

from cli.words import network as words
from p2p.device.nearby import Nearby
from p2p.i18n import joined


async def run(args: Namespace) -> None:
    async with Nearby(args.network) as nearby:
        await asyncio.sleep(args.wait)
        tables, others = nearby.tables, words.other_versions(nearby.other_versions)
    if args.json:
        print(json.dumps([asdict(table) for table in tables], separators=(",", ":")))
        sys.stderr.writelines(f"{line}\n" for line in others)
    else:
        lines = [*map(words.table_found, tables), *others]
        print("\n".join(lines) or joined(words.NO_TABLE, words.why_none_found(args.network)))
