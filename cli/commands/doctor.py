"""`doctor`: what works on this network, and why joining fails."""

import asyncio
import errno
import json
import os
import sys
import textwrap
from argparse import Namespace
from collections.abc import AsyncIterator, Iterator
from dataclasses import asdict, dataclass
from typing import Literal

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from cli.commands.common.choices import read_invitation
from cli.failure import REFUSED
from cli.terminal import SMALLEST, is_terminal
from cli.words import doctor as words
from cli.words import network as of_network
from cli.words.errors import explain
from p2p.device import disk
from p2p.device.finding import Finder, NoSuchTable
from p2p.device.home import Home
from p2p.device.nearby import Nearby
from p2p.i18n import joined, listed
from p2p.net.checks import hears_itself, why_not_listen
from p2p.net.code import Code
from p2p.net.discovery import is_mdns_port_free
from p2p.net.handshake import OtherVersion, Unreachable
from p2p.net.link import LinkLost, Refused
from p2p.net.network import DEFAULT_PORT, PHONE_PORT, Address, Network
from p2p.text import clean

LOOK_FOR = 3.0  # seconds
TRIAL_SIZE = 2**21  # bytes, as in the record of a long match; random, since a disk may compress them


@dataclass(frozen=True)
class Finding:
    """The result of one check. A `note` stops nobody from playing."""

    check: str
    status: Literal["ok", "note", "problem"]
    text: str


async def run(args: Namespace) -> int:
    """Print each finding as it is made, or all at the end as JSON. Any problem fails the command."""
    findings = []
    async for finding in _findings(args.network, *read_invitation(args.code, args.at)):
        findings.append(finding)
        if not args.json:
            print(_paragraph(finding), flush=True)
    ok = all(finding.status != "problem" for finding in findings)
    if args.json:
        print(json.dumps({"ok": ok, "findings": list(map(asdict, findings))}, separators=(",", ":")))
    return 0 if ok else REFUSED


def _paragraph(finding: Finding) -> str:
    """A finding as it is printed: its status, and its text wrapped beside that on a terminal."""
    label = f"{words.STATUSES[finding.status]:<9}"
    text = f"{words.CHECKS[finding.check]}: {finding.text}"
    if not is_terminal(sys.stdout):
        return label + text
    lines = textwrap.wrap(text, SMALLEST[0] - 1 - len(label), break_on_hyphens=False, break_long_words=False)
    return label + f"\n{' ' * len(label)}".join(lines)


async def _findings(network: Network, address: Address | None, code: Code | None) -> AsyncIterator[Finding]:
    """Run the checks: of joining if there is a code or an address, and otherwise of hosting."""
    for finding in (_storage(), *_window(), *_addresses(network)):
        yield finding
    online, joins = not network.is_offline(), bool(code or address)
    slow = [_search(network)] if online else []
    if joins:
        slow.append(_joining(network, code, address))
    elif online and network.mdns and is_mdns_port_free():
        slow.append(_tables(network))
    for check in list(map(asyncio.ensure_future, slow)):  # they wait together, and are told in order
        for finding in await check:
            yield finding
    if online and not joins:
        yield _port("hosting", network.interface or "", DEFAULT_PORT)
        yield _port("phones", network.likely()[0], PHONE_PORT)
        yield Finding("firewall", "note", of_network.about_the_firewall())


def _storage() -> Finding:
    """Check that a file the size of a record can be written."""
    folder = Home().path
    trial = folder / f"doctor-{os.getpid()}"
    try:
        disk.make_folder(folder)
        disk.replace(trial, os.urandom(TRIAL_SIZE))
        disk.remove(trial)
    except disk.CannotStore as error:
        return Finding(
            "storage", "problem", words.CANNOT_STORE.format(folder=folder, why=error.cause.strerror)
        )
    return Finding("storage", "ok", words.CAN_STORE.format(folder=folder))


def _window() -> Iterator[Finding]:
    """A note, if the terminal is too small for the table."""
    if is_terminal(sys.stdout):
        size = os.get_terminal_size()
        if size.columns < SMALLEST[0] or size.lines < SMALLEST[1]:
            now, least = (f"{columns}x{rows}" for columns, rows in (size, SMALLEST))
            yield Finding("window", "note", words.SMALL_WINDOW.format(size=now, least=least))


def _addresses(network: Network) -> Iterator[Finding]:
    """Which address a host's links would name, and why any other is passed over."""
    offered = network.likely()
    if network.is_offline():
        yield Finding("network", "problem", joined(of_network.OFFLINE, words.NEEDS_NO_NETWORK))
    elif doubt := of_network.doubt_about(network):
        yield Finding("network", "note", doubt)
    elif len(offered) > 1:
        yield Finding("network", "ok", words.SEVERAL_NETWORKS.format(addresses=listed(offered)))
    else:
        yield Finding("network", "ok", words.ONE_NETWORK.format(address=offered[0]))
    for adapter in network.adapters():
        if adapter.doubt and adapter.ip not in offered:
            name, what = clean(adapter.name, 60), of_network.DOUBTS[adapter.doubt]
            text = words.PASSED_OVER.format(name=name, ip=adapter.ip, what=what)
            yield Finding(
                "adapter", "note", joined(text, words.IN_A_TUNNEL) if adapter.doubt == "tunnel" else text
            )


async def _search(network: Network) -> list[Finding]:
    """Check that mDNS works on this computer."""
    if not network.mdns:
        return [Finding("search", "note", words.SEARCH_OFF)]
    if not is_mdns_port_free():
        return [Finding("search", "note", words.SEARCH_TAKEN)]
    if not await hears_itself(network):
        cure = of_network.LOCAL_NETWORK if sys.platform == "darwin" else words.OPEN_MDNS
        return [Finding("search", "note", joined(words.DEAF, cure))]
    return [Finding("search", "ok", words.CAN_SEARCH)]


async def _tables(network: Network) -> list[Finding]:
    """Look for tables, and check that they answer."""
    async with Nearby(network) as nearby:
        await asyncio.sleep(LOOK_FOR)
        tables, silent = nearby.tables, nearby.unanswered
    if silent:
        return [Finding("tables", "note", words.no_answer(silent))]
    if tables:
        return [Finding("tables", "ok", words.THESE_ANSWER.format(tables=of_network.whose_tables(tables)))]
    return [Finding("tables", "note", joined(words.NONE_FOUND, of_network.why_none_found(network)))]


def _port(check: str, host: str, port: int) -> Finding:
    """Check that a usual port is free, or else that any port is."""
    if not (error := why_not_listen(host, port)):
        return Finding(check, "ok", words.PORT_FREE.format(port=port))
    if worse := why_not_listen(host, 0):
        return Finding(check, "problem", words.CANNOT_LISTEN.format(why=worse.strerror))
    taken = words.PORT_IN_USE if error.errno == errno.EADDRINUSE else words.PORT_RESERVED
    return Finding(check, "note", joined(taken.format(port=port), words.ANY_PORT))


async def _joining(network: Network, code: Code | None, address: Address | None) -> list[Finding]:
    """The steps that `join` takes, by its own code, up to the first that fails."""
    finder = Finder(network, Ed25519PrivateKey.generate(), code)
    passed = [Finding(step, "ok", text) for step, text in words.steps(address, bool(code)).items()]
    try:
        link, _ = await (finder.at([address]) if address else finder.nearby())
    except (NoSuchTable, Unreachable, OtherVersion, Refused, LinkLost) as fault:
        *before, last = passed[: _steps_taken(fault)]
        return [*before, Finding(last.check, "problem", words.FAILS_HERE.format(why=str(explain(fault))))]
    link.close()
    await link.closed()
    return [*passed, Finding("joining", "ok", words.WILL_JOIN.format(address=link.address))]


def _steps_taken(fault: Exception) -> int:
    """How many steps of joining were tried, counting the one that failed in this way."""
    match fault:
        case NoSuchTable() | Unreachable(how="unknown"):
            return 1
        case Unreachable():
            return 2
        case OtherVersion():
            return 3
    return 4
