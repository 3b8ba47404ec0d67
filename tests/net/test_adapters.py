"""Laptops as their systems describe them. tests/lan asks a real Linux."""

from ipaddress import IPv4Interface

import ifaddr
import pytest

from p2p.net import adapters, network
from p2p.net.network import Network
from p2p.net.traits import Traits

WIFI = ("Wi-Fi", "172.20.10.2/28", Traits("wifi", router=True))
CABLE = ("Ethernet", "192.168.1.20/24", Traits("hardware", router=True))
UNPLUGGED = ("Dock", "192.168.5.9/24", Traits("hardware", live=False, router=True))
BRIDGE = ("lxdbr0", "10.23.0.1/24", Traits("bridge"))
TUNNEL = ("corp", "10.8.0.2/24", Traits("tunnel", router=True))
NO_DHCP = ("Ethernet 2", "169.254.7.7/16", Traits("hardware"))


@pytest.fixture
def laptop(monkeypatch):
    def with_cards(*cards, bindable=lambda ip: True):
        known = {name: traits for name, _, traits in cards}
        listed = [
            ifaddr.Adapter(name, name, [ifaddr.IP(str(address.ip), address.network.prefixlen, name)])
            for name, address in ((name, IPv4Interface(text)) for name, text, _ in cards)
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
        monkeypatch.setattr(adapters, "traits", lambda name, index: known[name])
        monkeypatch.setattr(adapters, "_is_ours", bindable)
        monkeypatch.setattr(network, "_recent_survey", lambda moment: adapters.survey())
        return Network()

    return with_cards


@pytest.mark.parametrize(
    ("cards", "likely"),
    [
        ([BRIDGE, TUNNEL, UNPLUGGED, NO_DHCP, WIFI], ["172.20.10.2"]),
        ([CABLE, WIFI], ["172.20.10.2", "192.168.1.20"]),
        (
            [("odd", "10.9.0.2/24", Traits(router=True)), ("eth0", "10.0.0.5/24", Traits("hardware"))],
            ["10.0.0.5", "10.9.0.2"],
        ),
        ([BRIDGE, ("br0", "10.0.0.5/24", Traits("bridge", router=True))], ["10.0.0.5"]),
        ([("VirtualBox Host-Only", "192.168.56.1/24", Traits()), CABLE], ["192.168.1.20"]),
        ([("odd", "100.64.0.7/32", Traits()), CABLE], ["192.168.1.20"]),
        ([TUNNEL, BRIDGE, NO_DHCP], ["169.254.7.7", "10.23.0.1", "10.8.0.2"]),
        ([UNPLUGGED], ["127.0.0.1"]),
    ],
)
def test_the_addresses_worth_a_link(laptop, cards, likely):
    assert laptop(*cards).likely() == likely


def test_peers_are_told_every_address_that_is_alive(laptop):
    assert laptop(TUNNEL, UNPLUGGED, BRIDGE, WIFI).addresses() == ["172.20.10.2", "10.23.0.1", "10.8.0.2"]


def test_an_address_that_is_listed_but_cannot_be_bound_is_dead(laptop):
    assert laptop(WIFI, CABLE, bindable=lambda ip: ip == "192.168.1.20").addresses() == ["192.168.1.20"]


def test_no_network_is_known_as_such_unless_loopback_was_asked_for(laptop):
    assert laptop(UNPLUGGED).is_offline() and not Network("127.0.0.1").is_offline()
    assert not laptop(WIFI).is_offline()


def test_an_address_whose_prefix_windows_does_not_know_is_still_offered(laptop):
    network = laptop(CABLE)
    ifaddr.get_adapters()[0].ips[0].network_prefix = 255
    assert network.likely() == ["192.168.1.20"] and network.is_neighbour("192.168.1.7")


def test_addresses_on_one_network_are_announced_together_and_no_others(laptop):
    network = laptop(CABLE, BRIDGE, ("Wi-Fi", "192.168.1.21/24", Traits("wifi", router=True)))
    assert network.addresses_by_subnet() == [("192.168.1.21", "192.168.1.20"), ("10.23.0.1",)]


def test_this_system_describes_its_own_adapters():
    described = [adapters.traits(card.name, card.index) for card in ifaddr.get_adapters()]
    assert any(traits.live for traits in described)
