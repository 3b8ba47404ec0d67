"""Find out what works on this network, and why joining fails."""

import asyncio
import errno
import json
import os
import sys
import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import AsyncIterator, Iterator
from dataclasses import asdict, dataclass
from typing import Literal

from cli import concurrency
from cli.commands.common.options import add_at
from cli.failure import REFUSED
from cli.terminal import SMALLEST, is_terminal
from cli.words import network as words
from cli.words.errors import explain
from cli.words.phrases import count
from p2p.device import disk
from p2p.device.finding import Finder, NoSuchTable
from p2p.device.home import Home
from p2p.device.nearby import Nearby
from p2p.net.checks import hears_itself, why_not_listen
from p2p.net.code import Code, parse_invitation
from p2p.net.discovery import is_mdns_port_free
from p2p.net.handshake import OtherVersion, Unreachable
from p2p.net.link import LinkLost, Refused
from p2p.net.network import DEFAULT_PORT, PHONE_PORT, Address, Network, parse_address
from p2p.table.secrets import Secrets
from p2p.text import clean

EXAMPLE = "42-518-907"
LOOK_FOR = 3.0  # seconds


@dataclass(frozen=True)
class Finding:
    """A `note` stops nobody from playing."""

    check: str
    status: Literal["ok", "note", "problem"]
    text: str


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "code", metavar="CODE", nargs="*", help="or a link: try to join, without sitting down"
    )
    add_at(parser)


def run(args: Namespace) -> int:
    address, code = parse_invitation(" ".join(args.code)) if args.code else (None, None)
    address = parse_address(args.at) if args.at else address
    findings: list[Finding] = []

    async def examine() -> None:
        async for finding in _findings(args.network, code, address):
            findings.append(finding)
            if not args.json:
                print(_paragraph(finding), flush=True)

    concurrency.run(examine())
    ok = all(finding.status != "problem" for finding in findings)
    if args.json:
        print(json.dumps({"ok": ok, "findings": list(map(asdict, findings))}, separators=(",", ":")))
    return 0 if ok else REFUSED


def _paragraph(finding: Finding) -> str:
    label = f"{finding.status:<9}"
    text = f"{finding.check.capitalize()}: {finding.text}"
    if not is_terminal(sys.stdout):
        return label + text
    lines = textwrap.wrap(text, SMALLEST[0] - 1 - len(label), break_on_hyphens=False, break_long_words=False)
    return label + f"\n{' ' * len(label)}".join(lines)


async def _findings(network: Network, code: Code | None, address: Address | None) -> AsyncIterator[Finding]:
    for finding in (_storage(), *_window(), *_addresses(network)):
        yield finding
    if not network.is_offline():
        yield await _search(network)
    if code or address:
        for finding in await _joining(network, code, address):
            yield finding
    elif not network.is_offline():
        if network.mdns and is_mdns_port_free():
            yield await _tables(network)
        yield _port("hosting", network.interface or "", DEFAULT_PORT)
        yield _port("phones", network.likely()[0], PHONE_PORT)
        yield Finding("firewall", "note", words.about_the_firewall())


def _storage() -> Finding:
    folder = Home().path
    trial = folder / f"doctor-{os.getpid()}"
    try:
        disk.make_folder(folder)
        disk.replace(trial, b"")
        disk.remove(trial)
    except disk.CannotStore as error:
        cure = "Put that right, or set FOURHAND_HOME to another folder."
        return Finding(
            "storage", "problem", f"Cannot keep matches in {folder}: {error.cause.strerror}. {cure}"
        )
    return Finding("storage", "ok", f"Matches can be kept in {folder}.")


def _window() -> Iterator[Finding]:
    if is_terminal(sys.stdout):
        columns, rows = os.get_terminal_size()
        if columns < SMALLEST[0] or rows < SMALLEST[1]:
            needed = "The table needs {}x{}.".format(*SMALLEST)
            yield Finding("window", "note", f"It is {columns}x{rows}. {needed} Enlarge it, or add --plain.")


def _addresses(network: Network) -> Iterator[Finding]:
    offered = network.likely()
    if network.is_offline():
        yield Finding("network", "problem", f"{words.OFFLINE} Solo play, lessons and hot-seat need none.")
    elif doubt := words.doubt_about(network):
        yield Finding("network", "note", doubt)
    elif len(offered) > 1:
        several = f"This computer is on several, as {' and '.join(offered)}. A host gets a link for each."
        yield Finding("network", "ok", several)
    else:
        yield Finding("network", "ok", f"Links and QR codes will name {offered[0]}.")
    for adapter in network.adapters():
        if adapter.doubt and adapter.ip not in offered:
            what = f"{clean(adapter.name, 60)} ({adapter.ip}) is {words.DOUBTS[adapter.doubt]}"
            cure = " If nothing answers, allow local traffic in it." if adapter.doubt == "tunnel" else ""
            yield Finding("adapter", "note", f"{what}, so no link names it.{cure}")


async def _search(network: Network) -> Finding:
    by_link = "A code alone will not work here, but a link will."
    if not network.mdns:
        return Finding("search", "note", f"It is off, by --no-mdns. {by_link}")
    if not is_mdns_port_free():
        return Finding("search", "note", f"{words.MDNS_TAKEN}. {by_link} Or close that program.")
    if not await hears_itself(network):
        cure = words.LOCAL_NETWORK if sys.platform == "darwin" else "Let UDP port 5353 through its firewall."
        return Finding("search", "note", f"This computer cannot hear its own mDNS. {by_link} {cure}")
    return Finding("search", "ok", "This computer can announce a table, and listen for others.")


async def _tables(network: Network) -> Finding:
    async with Nearby(network) as nearby:
        await asyncio.sleep(LOOK_FOR)
        tables, silent = nearby.tables, nearby.unanswered
    if silent:
        which = f"{count(silent, 'table')} announced here gave no answer"
        return Finding("tables", "note", f"{which}. To see why, give the code: fourhand doctor CODE.")
    if tables:
        names = ", ".join(f"{table.name}'s at {table.address}" for table in tables)
        return Finding("tables", "ok", f"These answer: {names}.")
    return Finding(
        "tables",
        "note",
        f"None was found, which is right if nobody is hosting. {words.why_none_found(network)}",
    )


def _port(check: str, host: str, port: int) -> Finding:
    error = why_not_listen(host, port)
    if not error:
        return Finding(check, "ok", f"TCP port {port} is free.")
    if worse := why_not_listen(host, 0):
        return Finding(check, "problem", f"This computer will not let fourhand listen: {worse.strerror}.")
    why = "is in use, perhaps by another fourhand" if error.errno == errno.EADDRINUSE else "is reserved"
    return Finding(check, "note", f"TCP port {port} {why}. Any free one will do, if the firewall allows it.")


async def _joining(network: Network, code: Code | None, address: Address | None) -> list[Finding]:
    """The steps that `join` takes, by its own code, up to the first that fails."""
    steps = {
        "finding the table": f"It should be at {address}." if address else "One is announced for that code.",
        "reaching the host": "It answers.",
        "agreeing on a version": "Both speak the same protocol.",
        "being let in": "The code is right." if code else "The table is open to all.",
    }
    finder = Finder(network, Secrets().key, code)
    passed = [Finding(step, "ok", text) for step, text in steps.items()]
    try:
        link, _ = await (finder.at([address]) if address else finder.nearby())
    except (NoSuchTable, Unreachable, OtherVersion, Refused, LinkLost) as fault:
        *before, last = passed[: _steps_taken(fault)]
        return [*before, Finding(last.check, "problem", f"Joining fails at this step. {explain(fault)}")]
    link.close()
    await link.closed()
    return [*passed, Finding("joining", "ok", f"fourhand join will reach the table at {link.address}.")]


def _steps_taken(fault: Exception) -> int:
    match fault:
        case NoSuchTable() | Unreachable(how="unknown"):
            return 1
        case Unreachable():
            return 2
        case OtherVersion():
            return 3
    return 4
