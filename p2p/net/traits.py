"""What a system knows about one of its network adapters."""

from typing import Literal, NamedTuple

# "virtual" is software of no known sort: a container's only network, or one that leads to a virtual machine.
AdapterKind = Literal["wifi", "hardware", "virtual", "bridge", "tunnel"]


class Traits(NamedTuple):
    """What kind an adapter is, whether it is live, and whether it leads to a router."""

    kind: AdapterKind = "virtual"
    live: bool = True  # switched on, and plugged in or associated
    router: bool = False  # it has a default gateway
