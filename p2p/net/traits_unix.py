"""Asking Linux or macOS about an adapter. The requests are those of netdevice(7) and netintro(4)."""

import ctypes
import fcntl
import os
import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path

from p2p.net.traits import AdapterKind, Traits

assert sys.platform != "win32"

_SIOCGIFFLAGS = 0x8913 if sys.platform == "linux" else 0xC0206911
_SIOCETHTOOL, _ETHTOOL_GDRVINFO = 0x8946, 3
_IFF_POINTOPOINT, _IFF_RUNNING, _IFF_NOARP = 0x10, 0x40, 0x80


def traits(name: str, index: int) -> Traits:
    """Ask the system about one adapter. Raises `OSError`."""
    (flags,) = struct.unpack_from("16xH", _ask(_SIOCGIFFLAGS, name))
    live = bool(flags & _IFF_RUNNING)
    if flags & (_IFF_POINTOPOINT | _IFF_NOARP):  # it has no neighbours
        return Traits("tunnel", live)
    if sys.platform == "linux":
        card = name.partition(":")[0]  # a second address may be labelled eth0:1
        return Traits(_linux_kind(card), live, card in _linux_routers())
    return Traits(_macos_kind(name), live)


def _ask(request: int, name: str, pointer: int = 0) -> bytes:
    """Make an ioctl request about an adapter, and return the `ifreq` that comes back."""
    with socket.socket(type=socket.SOCK_DGRAM) as handle:
        return fcntl.ioctl(handle, request, struct.pack("16sP16x", os.fsencode(name), pointer))


def _linux_kind(name: str) -> AdapterKind:
    """What an adapter is, by its driver and its bus."""
    info = ctypes.create_string_buffer(struct.pack("I", _ETHTOOL_GDRVINFO), 196)
    with suppress(OSError):  # not every driver answers
        _ask(_SIOCETHTOOL, name, ctypes.addressof(info))
    driver, bus = (field.partition(b"\0")[0] for field in struct.unpack_from("4x32s64x32s", info))
    if driver in (b"bridge", b"openvswitch"):
        return "bridge"
    if driver == b"tun":
        return "tunnel"
    if Path("/sys/class/net", name, "phy80211").exists():
        return "wifi"
    return "virtual" if bus in (b"", b"N/A") else "hardware"


def _linux_routers() -> set[str]:
    """The adapters that have a default gateway."""
    with suppress(OSError):
        routes = map(str.split, os.fsdecode(Path("/proc/net/route").read_bytes()).splitlines()[1:])
        return {name for name, _, via, _, _, _, _, mask, *_ in routes if int(via, 16) and not int(mask, 16)}
    return set()


def _macos_kind(name: str) -> AdapterKind:
    """What an adapter is, by its name.

    macOS names one after its driver's family, and `en` is Ethernet or Wi-Fi.
    """
    families: dict[str, AdapterKind] = {"en": "hardware", "bridge": "bridge"}
    return families.get(name.rstrip("0123456789"), "virtual")
