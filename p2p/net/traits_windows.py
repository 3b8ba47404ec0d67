"""Asking Windows about an adapter, through the IP Helper API."""

import ctypes
import struct
import sys

from p2p.net.traits import AdapterKind, Traits

assert sys.platform == "win32"

_ROW_SIZE, _INDEX_AT, _TYPE_AT, _FLAGS_AT = 1352, 8, 1128, 1152  # in a MIB_IF_ROW2
_HARDWARE_INTERFACE, _OPER_STATUS_UP = 1, 1
_TYPES: dict[int, AdapterKind] = {71: "wifi", 23: "tunnel", 53: "tunnel", 131: "tunnel"}  # IANA's ifType
_ROUTE = struct.Struct("4xI4xII36x")  # of a MIB_IPFORWARDROW: the mask, the next hop and the adapter
_MAX_ROUTES = 4096


def traits(name: str, index: int) -> Traits:
    """Ask the system about one adapter. Raises `OSError`."""
    row = ctypes.create_string_buffer(_ROW_SIZE)
    struct.pack_into("I", row, _INDEX_AT, index)
    if error := ctypes.windll.iphlpapi.GetIfEntry2(row):
        raise ctypes.WinError(error)
    (if_type,) = struct.unpack_from("I", row, _TYPE_AT)
    flags, status = struct.unpack_from("BI", row, _FLAGS_AT)
    kind = _TYPES.get(if_type, "hardware" if flags & _HARDWARE_INTERFACE else "virtual")
    return Traits(kind, status == _OPER_STATUS_UP, index in _routers())


def _routers() -> set[int]:
    """The indexes of the adapters that have a default gateway."""
    table = ctypes.create_string_buffer(4 + _MAX_ROUTES * _ROUTE.size)
    if ctypes.windll.iphlpapi.GetIpForwardTable(table, ctypes.byref(ctypes.c_ulong(len(table))), False):
        return set()
    (count,) = struct.unpack_from("I", table)
    routes = _ROUTE.iter_unpack(table.raw[4 : 4 + count * _ROUTE.size])
    return {index for mask, via, index in routes if via and not mask}
