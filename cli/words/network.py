"""How friends reach this computer, and what stands in the way, as far as this computer can tell."""

import sys
from collections.abc import Sequence

from p2p.device.nearby import TableInfo
from p2p.i18n import _, joined, ngettext, with_commas
from p2p.net.adapters import Doubt
from p2p.net.code import Code
from p2p.net.discovery import is_mdns_port_free
from p2p.net.handshake import Unreachable
from p2p.net.network import DEFAULT_PORT, PHONE_PORT, Network
from p2p.wire import PROTOCOL

OFFLINE = _("This computer is on no IPv4 network. Join the room's Wi-Fi, or a phone's hotspot.")
_BY_LINK = _("Use the link on the host's screen (fourhand join fourhand://HOST:PORT/CODE), or add --at HOST.")
NO_MULTICAST = joined(_("Some Wi-Fi blocks the search."), _BY_LINK)
LOCAL_NETWORK = _(
    "Turn on your terminal in System Settings > Privacy & Security > Local Network, then quit and reopen it. "
    "Or use Apple's Terminal."
)
HOTSPOT = _("If this Wi-Fi keeps its devices apart, as guest networks do, all join a phone's hotspot.")
DOUBTS: dict[Doubt, str] = {
    "self-assigned": _("an address that no router gave it"),
    "bridge": _("a bridge to its own virtual machines or containers"),
    "tunnel": _("a VPN or other tunnel"),
    "dead": _("unplugged or switched off"),
}
NO_TABLE = _("No table was found.")
NO_FREE_TABLE = _("No table with a free seat was found.")
WHICH_TABLE = _("Say which table to join, with its code or with --at. On this network: {tables}.")
MAX_LINKS = 3  # that a lobby has room for


def how_to_join(network: Network, code: Code | None, links: Sequence[str]) -> list[str]:
    """What the host's screen tells friends to type. A line to type is indented."""
    by_link = [f"  {_join_command(link)}" for link in links[:MAX_LINKS]]
    if network.is_offline():
        return [
            joined(_("Nobody else can join yet."), OFFLINE),
            _("On this computer alone, this works:"),
            *by_link,
        ]
    if network.mdns and not is_mdns_port_free():
        taken = _(
            "Another program on this computer holds the mDNS port, 5353, so friends cannot find this "
            "table by its code."
        )
        lines = [joined(taken, _("They type one of these:") if by_link[1:] else _("They type:")), *by_link]
    else:
        otherwise = (
            _("or one of these, if that finds no table:") if by_link[1:] else _("or, if that finds no table:")
        )
        lines = [_("Friends on this network type:"), f"  {_join_command(code)}", otherwise, *by_link]
    return [*lines, *filter(None, [doubt_about(network)])]


def for_laptops(network: Network, code: Code | None, links: Sequence[str]) -> str:
    """How to join in one line, to stand beside a QR code."""
    invitation = links[0] if network.mdns and not is_mdns_port_free() else code
    return _("Laptops: {command}").format(command=_join_command(invitation))


def doubt_about(network: Network) -> str | None:
    """A warning, if even the likeliest address is doubtful and nobody asked for it."""
    best = next(iter(network.adapters()), None)
    if network.interface or not best or best.doubt in (None, "dead"):
        return None
    # Translators: {what} is such as "a VPN or other tunnel".
    return _("Friends may not reach this computer: {address} is {what}. Is its Wi-Fi on?").format(
        address=best.ip, what=DOUBTS[best.doubt]
    )


def about_the_firewall() -> str:
    test = _(
        "Only another device can test it. Host a table, and have a friend run fourhand doctor with its code."
    )
    if sys.platform == "win32":
        cure = _(
            "If that gets no answer, let Python through Windows Firewall on Public networks too, or "
            "make this Wi-Fi Private."
        )
    elif sys.platform == "darwin":
        cure = _(
            "If that gets no answer, allow incoming connections for Python in System Settings > Network "
            "> Firewall."
        )
    else:
        cure = _("If that gets no answer, open TCP ports {port} and {phone_port}, and UDP port 5353.").format(
            port=DEFAULT_PORT, phone_port=PHONE_PORT
        )
    return joined(test, cure)


def seats_free(table: TableInfo) -> str:
    """What room a table has for a newcomer."""
    if table.room_full:
        return _("room full")
    if table.free:
        return ngettext("{number} seat free", "{number} seats free", table.free).format(number=table.free)
    return _("playing; you can queue or watch") if table.playing else _("you can queue or watch")


def table_found(table: TableInfo) -> str:
    """A table's line in `fourhand tables`."""
    line = (
        _("{host}'s table at {address}: {game} ({rules}), {seats}, needs its code")
        if table.needs_code
        else _("{host}'s table at {address}: {game} ({rules}), {seats}, open to all")
    )
    return line.format(
        host=table.name, address=table.address, game=table.game, rules=table.rules, seats=seats_free(table)
    )


def whose_tables(tables: Sequence[TableInfo]) -> str:
    return with_commas(
        _("{host}'s at {address}").format(host=table.name, address=table.address) for table in tables
    )


def other_versions(versions: Sequence[int]) -> list[str]:
    """What is said of tables that a search found and cannot list, since they speak another version."""
    newer = _("A table here has a newer fourhand. To join it, update this computer.")
    older = _("A table here has an older fourhand. To join it, its host must update.")
    return list(dict.fromkeys(newer if version > PROTOCOL else older for version in versions))


def why_none_found(network: Network) -> str:
    """What to try when a search finds no table."""
    if network.is_offline():
        return OFFLINE
    if not network.mdns:
        return joined(_("With --no-mdns there is no search."), _BY_LINK)
    if not is_mdns_port_free():
        taken = _("Another program on this computer holds the mDNS port, 5353, so it cannot search.")
        return joined(taken, _BY_LINK)
    if sys.platform == "darwin":
        return joined(NO_MULTICAST, _("macOS may block it too."), LOCAL_NETWORK)
    return NO_MULTICAST


def why_silent(fault: Unreachable) -> str:
    """Why a host did not answer, and what to try.

    The host's firewall is blamed only for a call that left this computer, on the host's own network.
    """
    address = fault.address
    match fault.why:
        case "offline":
            return joined(_("{address} cannot be reached.").format(address=address), OFFLINE)
        case "elsewhere":
            return _(
                "{address} does not answer, and is not on this computer's network. Join the host's Wi-Fi, "
                "or try another link if the host's screen shows several."
            ).format(address=address)
        case "barred" if sys.platform == "darwin":
            return joined(
                _("This Mac would not call {address}, probably for want of a permission.").format(
                    address=address
                ),
                LOCAL_NETWORK,
            )
        case "barred":
            return _(
                "The call to {address} was stopped at once, by a VPN or a firewall on this computer or the "
                "host's. Allow local traffic in it, or pause it."
            ).format(address=address)
    blocked = _("{address} does not answer. The host's firewall may be blocking port {port}.").format(
        address=address, port=address.port
    )
    return joined(blocked, HOTSPOT)


def _join_command(invitation: Code | str | None) -> str:
    return f"fourhand join {invitation}" if invitation else "fourhand join"
