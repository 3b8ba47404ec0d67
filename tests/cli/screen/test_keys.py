"""Keys as other terminals and other keyboards send them, and Enter for the coach's move."""

import pytest

from cli.words.screen import OTHER_LAYOUT
from tests.cli.players import at_table, hand, known_deal, save_settings, terminal_test


@pytest.mark.parametrize("enter", ["\r", "\n", "\r\n"])
@terminal_test
async def test_enter_plays_the_coachs_move_once_however_it_is_sent(enter):
    save_settings(coach=True)
    async with at_table(known_deal("classic")) as terminal:
        await terminal.sees("Try ♥ hearts")
        assert "play ★" in terminal.text and "TRUMP" not in terminal.text
        terminal.press(enter)
        await terminal.sees("Lead any card. Enter plays ★")
        x, y = terminal.place_of("TRUMP")
        assert y + 3 < terminal.place_of("bot · dealer")[1] - 1, "it is nobody's call"
        assert "♥ hearts" in "".join(terminal.cells[y + 1][x - 5 : x + 10])
        advised, before = (
            terminal.line_with("Enter plays ★").split("★ ")[1].strip(". "),
            hand(terminal).split(),
        )
        terminal.press(enter)
        await terminal.until(lambda: len(hand(terminal).split()) == 12)
        assert set(before) - set(hand(terminal).split()) == {advised}


@terminal_test
async def test_enter_never_puts_the_coachs_move_in_place_of_one_that_was_begun():
    save_settings(coach=True)
    async with at_table(known_deal("classic")) as terminal:
        await terminal.sees("Try ♥ hearts")
        terminal.press("enter")
        await terminal.sees("Lead any card. Enter plays ★")
        terminal.press("q", "enter")
        await terminal.sees("Choose first")
        assert len(hand(terminal).split()) == 13 and "Enter plays" not in terminal.text


@pytest.mark.parametrize("letter", ["ه", "ہ", "ह"])
@terminal_test
async def test_a_letter_of_another_layout_gets_a_hint_and_its_digits_work(letter):
    async with at_table(known_deal("classic")) as terminal:
        await terminal.sees("Your turn")
        terminal.press(letter)
        await terminal.sees(OTHER_LAYOUT)
        terminal.press("h", "enter")
        await terminal.sees("Lead any card")
        assert OTHER_LAYOUT not in terminal.text
        terminal.press("۲")
        await terminal.sees("2_")
        terminal.press("؟")
        await terminal.sees("Help")


@terminal_test
async def test_ctrl_l_draws_over_what_another_program_wrote():
    async with at_table(known_deal("classic")) as terminal:
        await terminal.sees("Your turn")
        before = terminal.text
        terminal.write("\x1b[3;1HBroadcast message\r\n" + "\n" * 30)
        terminal.press("\x0c")
        await terminal.until(lambda: terminal.text == before)
        assert "\x1b[?1049l" not in terminal.raw
