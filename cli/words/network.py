"""How friends reach this computer, and what stands in the way, as far as this computer can tell."""

import sys
from collections.abc import Sequence

from cli.words.phrases import count
from p2p.device.nearby import TableInfo
from p2p.net.adapters import Doubt
from p2p.net.code import Code
from p2p.net.discovery import is_mdns_port_free
from p2p.net.handshake import Unreachable
from p2p.net.network import DEFAULT_PORT, PHONE_PORT, Network
from p2p.wire import PROTOCOL

OFFLINE = "This computer is on no IPv4 network. Join the room's Wi-Fi, or a phone's hotspot."
NO_MULTICAST = (
    "Some Wi-Fi blocks the search. Use the link on the host's screen "
    "(fourhand join fourhand://HOST:PORT/CODE), or add --at HOST."
)
MDNS_TAKEN = "Another program on this computer holds the mDNS port, 5353"
LOCAL_NETWORK = (
    "Turn on your terminal in System Settings > Privacy & Security > Local Network, then quit and reopen it. "
    "Or use Apple's Terminal."
)
HOTSPOT = "If this Wi-Fi keeps its devices apart, as guest networks do, all join a phone's hotspot."
DOUBTS: dict[Doubt, str] = {
    "self-assigned": "an address that no router gave it",
    "bridge": "a bridge to its own virtual machines or containers",
    "tunnel": "a VPN or other tunnel",
    "dead": "unplugged or switched off",
}
NO_TABLE = "No table was found."
NO_FREE_TABLE = "No table with a free seat was found."
WHICH_TABLE = "Say which table to join, with its code or with --at. On this network: {tables}."
MAX_LINKS = 3  # that a lobby has room for


def how_to_join(network: Network, code: Code | None, links: Sequence[str]) -> list[str]:
    """What the host's screen says."""
    by_link = [f"  fourhand join {link}" for link in links[:MAX_LINKS]]
    by_code = f"  fourhand join {code or ''}".rstrip()
    if network.is_offline():
        return [f"Nobody else can join yet. {OFFLINE}", "On this computer alone, this works:", *by_link]
    if network.mdns and not is_mdns_port_free():
        ask = "They type one of these:" if by_link[1:] else "They type:"
        lines = [f"{MDNS_TAKEN}, so friends cannot find this table by its code. {ask}", *by_link]
    else:
        otherwise = (
            "or one of these, if that finds no table:" if by_link[1:] else "or, if that finds no table:"
        )
        lines = ["Friends on this network type:", by_code, otherwise, *by_link]
    return [*lines, *filter(None, [doubt_about(network)])]


def for_laptops(network: Network, code: Code | None, links: Sequence[str]) -> str:
    """The same in one line, beside a QR code."""
    invitation = links[0] if network.mdns and not is_mdns_port_free() else code
    return f"Laptops: fourhand join {invitation or ''}".rstrip()


def doubt_about(network: Network) -> str | None:
    """If even the likeliest address is doubtful, and nobody asked for it."""
    best = next(iter(network.adapters()), None)
    if network.interface or not best or best.doubt in (None, "dead"):
        return None
    return f"Friends may not reach this computer: {best.ip} is {DOUBTS[best.doubt]}. Is its Wi-Fi on?"


def about_the_firewall() -> str:
    test = (
        "Only another device can test it. Host a table, and have a friend run fourhand doctor with its code."
    )
    if sys.platform == "win32":
        cure = (
            "If that gets no answer, let Python through Windows Firewall on Public networks too, or make "
            "this Wi-Fi Private."
        )
    elif sys.platform == "darwin":
        cure = (
            "If that gets no answer, allow incoming connections for Python in System Settings > Network > "
            "Firewall."
        )
    else:
        cure = f"If that gets no answer, open TCP ports {DEFAULT_PORT} and {PHONE_PORT}, and UDP port 5353."
    return f"{test} {cure}"


def seats_free(table: TableInfo) -> str:
    if table.free or table.room_full:
        return "room full" if table.room_full else f"{count(table.free, 'seat')} free"
    return "playing; you can queue or watch" if table.playing else "you can queue or watch"


def table_found(table: TableInfo) -> str:
    about = f"{table.game} ({table.rules}), {seats_free(table)}"
    way_in = "needs its code" if table.needs_code else "open to all"
    return f"{table.name}'s table at {table.address}: {about}, {way_in}"


def whose_tables(tables: Sequence[TableInfo]) -> str:
    return ", ".join(f"{table.name}'s at {table.address}" for table in tables)


def other_versions(versions: Sequence[int]) -> list[str]:
    """For tables that a search found, and cannot list."""
    newer = "A table here has a newer fourhand. To join it, update this computer."
    older = "A table here has an older fourhand. To join it, its host must update."
    return list(dict.fromkeys(newer if version > PROTOCOL else older for version in versions))


def why_none_found(network: Network) -> str:
    """What to try when a search finds no table."""
    by_link = "Use the link on the host's screen (fourhand join fourhand://HOST:PORT/CODE), or add --at HOST."
    if network.is_offline():
        return OFFLINE
    if not network.mdns:
        return f"With --no-mdns there is no search. {by_link}"
    if not is_mdns_port_free():
        return f"{MDNS_TAKEN}, so it cannot search. {by_link}"
    if sys.platform == "darwin":
        return f"{NO_MULTICAST} macOS may block it too. {LOCAL_NETWORK}"
    return NO_MULTICAST


def why_silent(fault: Unreachable) -> str:
    """The host's firewall is blamed only for a call that left this computer, on the host's own network."""
    address = fault.address
    match fault.why:
        case "offline":
            return f"{address} cannot be reached. {OFFLINE}"
        case "elsewhere":
            return (
                f"{address} does not answer, and is not on this computer's network. "
                "Join the host's Wi-Fi, or try another link if the host's screen shows several."
            )
        case "barred" if sys.platform == "darwin":
            return f"This Mac would not call {address}, probably for want of a permission. {LOCAL_NETWORK}"
        case "barred":
            return (
                f"The call to {address} was stopped at once, by a VPN or a firewall on this computer or the "
                "host's. Allow local traffic in it, or pause it."
            )
    return f"{address} does not answer. The host's firewall may be blocking port {address.port}. {HOTSPOT}"
