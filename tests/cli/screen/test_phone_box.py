from contextlib import asynccontextmanager

from cli.phone import Phones
from cli.phone.http_listener import HttpListener
from cli.screen.phone_box import qr_code
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.net.network import Address
from tests.cli.players import LOOPBACK, at_table, seated, terminal_test
from tests.solo import play_here


@asynccontextmanager
async def served(match):
    phones = await Phones.serve(match, LOOPBACK)
    try:
        yield phones
    finally:
        await phones.close()


@terminal_test
async def test_each_phone_is_shown_its_code_and_can_be_given_a_new_link_or_a_bot():
    players = seated("Asha")
    players[1:3] = Player("phone", "Bo"), Player("phone", "Cy")
    match = play_here(choose_rules(), players)
    async with served(match) as phones, at_table(match, phones) as terminal:
        await terminal.sees("Bo plays from a phone")
        first = phones.links[1]
        assert first in terminal.text and "This computer knows that seat's cards" in terminal.text
        assert all(row in terminal.text for row in qr_code(first))
        assert "No phone can open this link" in terminal.text

        terminal.press("w")
        await terminal.loses(first)
        assert phones.links[1] in terminal.text

        terminal.press("x")
        await terminal.sees("Cy plays from a phone")
        assert match.players[1].kind == "bot"

        terminal.press("escape")
        await terminal.sees("Waiting for Cy to open the link on a phone")
        terminal.press("p")
        await terminal.sees(phones.links[2])


@terminal_test
async def test_a_link_on_the_network_comes_with_no_warning(monkeypatch):
    monkeypatch.setattr(HttpListener, "address", Address("192.168.1.20", 40000))
    players = seated("Asha")
    players[1] = Player("phone", "Bo")
    match = play_here(choose_rules(), players)
    async with served(match) as phones, at_table(match, phones) as terminal:
        await terminal.sees("Put the phone on this Wi-Fi")
        assert "No phone can" not in terminal.text
