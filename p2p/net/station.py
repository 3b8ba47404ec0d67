"""A device on the network: its key, the port that it listens on, and its announcement."""

from collections.abc import Callable, Mapping

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from p2p.net.code import Code, link_to
from p2p.net.discovery import Discovery
from p2p.net.listener import Listener
from p2p.net.network import DEFAULT_PORT, Address, Network
from p2p.net.tasks import Tasks


class Station:
    """A device's key, listener and announcement.

    It is opened in the lobby and handed on to the match. Raises `CannotListen`.
    """

    def __init__(
        self, network: Network, key: Ed25519PrivateKey, port: int = DEFAULT_PORT, insist: bool = False
    ) -> None:
        self.network, self.key = network, key
        self.public_key = key.public_key().public_bytes_raw()
        self.listener = Listener(network, key, port, insist)
        self.discovery = Discovery(network)
        self.discovery.searching = lambda: False
        self.announce({})
        self.on_move: Callable[[], None] = lambda: None  # this computer's addresses have changed
        self._tasks = Tasks()
        self._tasks.start(network.watch(lambda: self.on_move()))

    @property
    def addresses(self) -> list[Address]:
        return [Address(host, self.listener.port) for host in self.network.addresses()]

    def links(self, code: Code | None) -> list[str]:
        """An invitation link for each address worth trying, the likeliest first."""
        return [link_to(Address(host, self.listener.port), code) for host in self.network.likely()]

    def announce(self, facts: Mapping[str, str]) -> None:
        self.discovery.announce(self.listener.port, self.public_key, facts)

    async def close(self) -> None:
        await self._tasks.stop()
        await self.listener.close()
        await self.discovery.close()
