"""A search by code, with the network played by the test."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from p2p.device import finding
from p2p.net.code import Code
from p2p.net.discovery import Sighting
from p2p.net.network import Address, Network


def test_a_host_that_is_sighted_on_two_networks_is_paired_with_once(monkeypatch):
    host, code, links, paired = b"h" * 32, Code("42518907"), [], []
    sightings = {ip: Sighting((Address(ip, 9),), host, "42", True) for ip in ("10.0.0.1", "10.1.0.1")}

    async def dial(*_):
        links.append(Mock(key=host, expect=AsyncMock()))
        return links[-1]

    async def pair(link, *_):
        paired.append(link)
        await asyncio.sleep(0)

    monkeypatch.setattr(
        finding, "Discovery", lambda _: SimpleNamespace(sightings=sightings, close=AsyncMock())
    )
    monkeypatch.setattr(finding, "dial", dial)
    monkeypatch.setattr(finding, "pair", pair)
    link, _ = asyncio.run(finding.Finder(Network(), Ed25519PrivateKey.generate(), code).nearby())
    assert paired == [link] and [each.close.called for each in links] == [False, True]
