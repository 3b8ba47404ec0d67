"""A search by code, with the network played by the test."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from p2p.device import finding
from p2p.net.code import Code
from p2p.net.discovery import Sighting
from p2p.net.link import Refused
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
        finding, "Discovery", lambda *_: SimpleNamespace(sightings=sightings, close=AsyncMock())
    )
    monkeypatch.setattr(finding, "dial", dial)
    monkeypatch.setattr(finding, "pair", pair)
    link, _ = asyncio.run(finding.Finder(Network(), Ed25519PrivateKey.generate(), code).nearby())
    assert paired == [link] and [each.close.called for each in links] == [False, True]


def search(monkeypatch, pair):
    """Run a search of an hour, which sights a table only after it has begun."""
    sightings, seen = {}, Sighting((Address("10.0.0.1", 9),), b"h" * 32, "42", True)

    def discovery(network, on_change):
        asyncio.get_running_loop().call_soon(lambda: (sightings.update(table=seen), on_change()))
        return SimpleNamespace(sightings=sightings, close=AsyncMock())

    monkeypatch.setattr(finding, "Discovery", discovery)
    monkeypatch.setattr(finding, "dial", AsyncMock(return_value=Mock(expect=AsyncMock(return_value="hi"))))
    monkeypatch.setattr(finding, "pair", pair)
    monkeypatch.setattr(finding, "SEARCH", 3600)
    monkeypatch.setattr(finding, "NAMESAKE", 0)
    finder = finding.Finder(Network(), Ed25519PrivateKey.generate(), Code("42518907"))
    return asyncio.run(asyncio.wait_for(finder.nearby(), 60))


def test_a_table_that_is_sighted_later_is_joined_without_waiting_out_the_search(monkeypatch):
    assert search(monkeypatch, AsyncMock())[1] == "hi"


def test_a_refusal_cuts_the_search_short(monkeypatch):
    with pytest.raises(Refused, match="wrong code"):
        search(monkeypatch, AsyncMock(side_effect=Refused("wrong code")))
