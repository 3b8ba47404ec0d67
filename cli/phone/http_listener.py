"""Where browsers call: one port, on each address that is likely to be the room's, as those come and go."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address

from cli.session.picture import Action, PhoneLink
from cli.words import phones as words
from cli.words.network import doubt_about
from p2p.net.accepting import CannotListen, accept, listen
from p2p.net.network import PHONE_PORT, Address, Network
from p2p.net.tasks import Tasks


class HttpListener:
    """The listening sockets of the web server.

    A QR code holds one address, and this is where it is chosen. Raises `CannotListen`.
    """

    def __init__(self, network: Network, saved: Address | None = None) -> None:
        """Bind a port, the `saved` one if that can be had again. `address` then equals it."""
        self.on_change: Callable[[], None] = lambda: None
        if not saved or saved.host not in network.addresses():
            saved = Address(network.likely()[0], _usual_port(network))
        self.network, self._chosen = network, saved.host
        self._first = listen(*saved, insist=False)
        self._port: int = self._first.getsockname()[1]
        self._accepting: dict[str, asyncio.Task[None]] = {}
        self._tasks = Tasks()

    @property
    def address(self) -> Address:
        """The address to show in links and QR codes."""
        return Address(self._hosts[0], self._port)

    def invite(self, secret: str, title: str, paragraph: str, *actions: Action) -> PhoneLink:
        """The link to a secret path. Its `paragraph` ends with every address that is worth trying."""
        urls = [f"http://{host}:{self._port}/{secret}" for host in self._hosts]
        if len(urls) > 1:
            actions += (Action("a", "address", words.NEXT_ADDRESS, self.switch, guarded=False),)
        warning = (
            words.UNREACHABLE if IPv4Address(self.address.host).is_loopback else doubt_about(self.network)
        )
        return PhoneLink(title, urls[0], words.with_links(paragraph, urls), warning, actions=actions)

    @property
    def _hosts(self) -> list[str]:
        """Every address that is listened on, starting with the chosen one."""
        hosts = list(self._accepting) or [self._chosen]
        first = hosts.index(self._chosen) if self._chosen in hosts else 0
        return hosts[first:] + hosts[:first]

    def switch(self) -> None:
        """Show the next address. A phone that came by another keeps its place."""
        self._chosen = self._hosts[1 % len(self._hosts)]
        self.on_change()

    def open(self, new_protocol: Callable[[], asyncio.Protocol]) -> None:
        self._new_protocol = new_protocol
        self._take_calls(self._chosen, self._first)
        self._follow()
        self._tasks.start(self.network.watch(self._follow))

    async def close(self) -> None:
        await self._tasks.stop()
        self._first.close()

    def _follow(self) -> None:
        """Listen on the addresses that the network now has, and on no others."""
        before, wanted = self._hosts, self.network.likely()
        if self._chosen in self.network.addresses() and not IPv4Address(self._chosen).is_loopback:
            wanted.append(self._chosen)
        for host in set(self._accepting) - set(wanted):
            self._accepting.pop(host).cancel()
        for host in wanted:
            if host not in self._accepting:
                with suppress(CannotListen):
                    self._take_calls(host, listen(host, self._port, insist=True))
        if self._hosts != before:
            self.on_change()

    def _take_calls(self, host: str, listening: socket.socket) -> None:
        def meet(connection: socket.socket, _: Address) -> None:
            self._tasks.isolate(self._hand_over(connection))

        self._accepting[host] = self._tasks.start(accept(listening, meet))
        self._accepting[host].add_done_callback(lambda _: listening.close())

    async def _hand_over(self, connection: socket.socket) -> None:
        """Give an accepted connection to the web server."""
        try:
            await asyncio.get_running_loop().connect_accepted_socket(self._new_protocol, connection)
        except OSError:
            connection.close()


def _usual_port(network: Network) -> int:
    """The port to try first: a fixed one, which a firewall can be told about, or on loopback any."""
    return 0 if network.interface and IPv4Address(network.interface).is_loopback else PHONE_PORT
