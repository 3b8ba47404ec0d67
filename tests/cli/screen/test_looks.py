import pytest
from prompt_toolkit.output import ColorDepth

from p2p.device.players import Player
from p2p.text import clean_name
from tests.cli.players import at_table, hand, known_deal, save_settings, seated, terminal_test

AWKWARD_NAMES = ["李小龙" * 8, "عائشہ بیگم", "👩‍👩‍👧❤️👍🏽", "\x1b[2J\x1b]0;x\x07<b>e\u0301\u202e"]


@pytest.mark.parametrize("name", AWKWARD_NAMES)
@terminal_test
async def test_any_name_keeps_the_layout_and_stays_text(name):
    async def landmarks(name):
        players = [Player("human", name), *[Player("bot", name, "easy")] * 3]
        async with at_table(known_deal("all-fours", players)) as terminal:
            await terminal.sees("Your turn")
            assert terminal.screen.title == "" and "\u202e" not in terminal.raw
            scores = [row[-2] for row in terminal.cells[2:4]]
            return scores, [terminal.place_of(word) for word in ("Trump  ", "Dealer", "Turn", "K♦")]

    assert await landmarks(clean_name(name)) == await landmarks("Asha")


@terminal_test
async def test_a_small_window_says_so_and_the_table_returns_at_any_larger_size():
    async with at_table(known_deal("court-piece")) as terminal:
        await terminal.sees("Call trump")
        terminal.press("h", "enter")
        await terminal.sees("A♦ was led")
        for columns, rows in [(1, 1), (79, 24), (98, 29), (80, 23), (124, 40), (30, 60), (300, 90), (80, 24)]:
            drawn = len(terminal.frames)
            terminal.resize(columns, rows)
            await terminal.until(lambda drawn=drawn: len(terminal.frames) > drawn)
            if columns >= 80 and rows >= 24:
                await terminal.until(lambda: "Your turn" in terminal.text and "│2♠ " in terminal.text)
                assert "│A♥ " in terminal.text
            elif columns > 1:
                await terminal.sees(f"Window too small: {columns}x{rows}")


@terminal_test
async def test_without_colour_the_legal_cards_and_the_choice_still_show():
    async with at_table(known_deal("all-fours"), colours=ColorDepth.DEPTH_1_BIT) as terminal:
        await terminal.sees("Stand to play")
        terminal.press("s", "enter")
        await terminal.sees("Lead any card")
        terminal.press("right")
        await terminal.sees("▲ • • • • •")
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
        assert {cell.fg for cell in cells} | {cell.bg for cell in cells} == {"default"}


@pytest.mark.parametrize(("four_colours", "inks"), [(False, 2), (True, 4)])
@terminal_test
async def test_the_deck_has_two_colours_or_four(four_colours, inks):
    save_settings(four_colours=four_colours)
    async with at_table(known_deal("all-fours")) as terminal:
        await terminal.sees("Your turn")
        terminal.press("b", "enter")
        await terminal.sees("Lead any card")
        assert len({terminal.screen.buffer[y][x].fg for x, y in places(terminal)}) == inks


def places(terminal):
    return [(x + 1, y) for x, y in map(terminal.place_of, ("│A♥", "│K♦", "│4♠", "│6♣"))]


@terminal_test
async def test_letters_stand_in_where_the_terminal_has_no_suits():
    async with at_table(known_deal("all-fours"), encoding="ascii") as terminal:
        await terminal.sees("|10S||4S | |AH ||2H | |KD ||3D |")
        assert terminal.raw.isascii()


@terminal_test
async def test_letters_can_be_asked_for():
    save_settings(suit_letters=True)
    async with at_table(known_deal("all-fours")) as terminal:
        await terminal.sees("10S 4S AH 2H KD 3D")
        assert hand(terminal) == ""


@terminal_test
async def test_a_shortened_name_keeps_its_number():
    async with at_table(known_deal("all-fours", seated(*(f"Contestant {n}" for n in "1234")))) as terminal:
        await terminal.sees("Contest…1 & Contest…3")
        assert "Contest…2 & Contest…4" in terminal.text
