"""Screens on terminals with habits of their own."""

from prompt_toolkit.output import ColorDepth

from cli.phone import Phones
from p2p.device.players import Player
from p2p.engine import choose_rules
from tests.cli.players import LOOPBACK, at_table, hand, known_deal, seated, terminal_test
from tests.solo import play_here


@terminal_test
async def test_a_windows_console_of_80_columns_is_wide_enough_though_it_is_counted_as_79(monkeypatch):
    async with at_table(known_deal("court-piece")) as terminal:
        await terminal.sees("Your turn")
        cards = hand(terminal)
    monkeypatch.setattr("cli.screen.app.Vt100_Output", type("NotThisOutput", (), {}))
    async with at_table(known_deal("court-piece"), columns=79) as terminal:
        await terminal.sees("Your turn")
        assert cards and hand(terminal) == cards
        terminal.resize(78, 24)
        await terminal.sees("Window too small: 79x24")


@terminal_test
async def test_without_colour_a_qr_code_is_still_white_on_black():
    players = seated("Asha")
    players[1] = Player("phone", "Bo")
    match = play_here(choose_rules(), players)
    phones = await Phones.serve(match, LOOPBACK)
    async with at_table(match, phones, colours=ColorDepth.DEPTH_1_BIT) as terminal:
        await terminal.sees(phones.links[1])
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    await phones.close()
    assert {(cell.fg, cell.bg) for cell in cells if cell.data in "█▀▄"} == {("brightwhite", "black")}
    assert {(cell.fg, cell.bg) for cell in cells if cell.data.isalnum()} == {("default", "default")}
