"""This computer's IPv4 addresses, and how likely each is to be on the room's own network.

The system is asked what each adapter is. Which one holds the default route decides nothing by itself: a VPN
takes it, and a network with no internet may have none.
"""

import re
import socket
import sys
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Interface
from typing import Literal, get_args

import ifaddr

from p2p.net.traits import AdapterKind, Traits

if sys.platform == "win32":
    from p2p.net.traits_windows import traits
else:
    from p2p.net.traits_unix import traits

# Why friends may not reach an address, the mildest first.
Doubt = Literal["self-assigned", "bridge", "tunnel", "dead"]

_USUAL_PREFIX = 24  # for an address whose prefix length Windows does not know, and gives as 255

# A last resort, for software adapters that the system cannot tell apart.
_NAMES: dict[AdapterKind, str] = {
    "tunnel": r"^(u?tun|tap|wg|zt|feth)|vpn|tailscale|zerotier",
    "bridge": r"^(br-|virbr)|docker|vmnet|vbox|virtualbox|hyper-v",
}


@dataclass(frozen=True)
class Adapter:
    """One IPv4 address of this computer, with what is known of its network adapter."""

    name: str
    address: IPv4Interface
    traits: Traits

    @property
    def ip(self) -> str:
        return str(self.address.ip)

    @property
    def doubt(self) -> Doubt | None:
        """Why friends may not reach this address, if there is any reason."""
        kind, live, router = self.traits
        if not live:
            return "dead"
        if kind == "tunnel":
            return "tunnel"
        if kind == "bridge" and not router:  # with one, the computer's real network runs through it
            return "bridge"
        return "self-assigned" if self.address.is_link_local else None

    @property
    def rank(self) -> tuple[int, bool, bool, bool]:
        """A sort key for the room's network.

        The least is the likeliest. Wi-Fi breaks a tie, since phones are on it.
        """
        kind, _, router = self.traits
        doubt = (None, *get_args(Doubt)).index(self.doubt)
        return doubt, kind not in ("wifi", "hardware"), not router, kind != "wifi"


def survey() -> list[Adapter]:
    """List every address of this computer but loopback, the likeliest first."""
    adapters = []
    for card in ifaddr.get_adapters():
        for found in card.ips:
            if isinstance(found.ip, str):
                prefix = found.network_prefix if found.network_prefix <= 32 else _USUAL_PREFIX
                address = IPv4Interface((found.ip, prefix))
                if not address.ip.is_loopback:
                    adapters.append(Adapter(found.nice_name, address, _traits(card, address)))
    return sorted(adapters, key=lambda adapter: adapter.rank)


def _traits(card: ifaddr.Adapter, address: IPv4Interface) -> Traits:
    """What the system says of an adapter, with a guess at the kind of one that it calls virtual."""
    kind, live, router = Traits()
    with suppress(OSError):  # it may have gone since it was listed
        kind, live, router = traits(card.name, card.index or 0)
    if kind == "virtual" and address.network.prefixlen > 30:
        kind = "tunnel"
    elif kind == "virtual":
        kind = next((sort for sort, names in _NAMES.items() if re.search(names, card.nice_name, re.I)), kind)
    return Traits(kind, live and _is_ours(str(address.ip)), router)


def _is_ours(ip: str) -> bool:
    """Whether the address can be bound.

    Windows goes on listing an address that it has given up, but will not bind to it.
    """
    with suppress(OSError), socket.socket() as probe:
        probe.bind((ip, 0))
        return True
    return False
