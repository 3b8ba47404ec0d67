"""What the smallest screen says is true, whole and worth knowing."""

import re

from p2p.engine import choose_rules
from tests.cli.players import (
    CARD,
    at_table,
    known_deal,
    lesson_of,
    play_out,
    seated,
    take_turn,
    terminal_test,
)
from tests.solo import play_here


@terminal_test
async def test_everyday_names_are_whole_wherever_they_stand():
    async with at_table(
        known_deal("all-fours", seated("Kerwin", "Anjali", "Shivanand", "Marguerite"))
    ) as screen:
        await screen.sees("Pass the keyboard to Kerwin")
        assert "Kerwin & Shivanand" in screen.text and "Anjali & Marguerite" in screen.text
        assert "…" not in screen.text


@terminal_test
async def test_the_heading_says_what_is_sealed():
    async with at_table(play_here(choose_rules("tournament"), seated("Asha"))) as terminal:
        await terminal.sees("deal 1")
        assert re.search(r"shuffle sealed [0-9a-f]{4} $", terminal.line_with("deal 1"))


@terminal_test
async def test_all_fours_shows_what_scores_and_not_the_tricks():
    async with at_table(lesson_of("all-fours")) as terminal:
        for advice in ("do not stand", "Lead A♥", "Lead K♥"):
            await terminal.sees(advice)
            await take_turn(terminal)
        await terminal.sees("You hanged the jack")
        for fact in ("Game 8 to 0", "High A♥, you", "Low 3♥, Di", "Jack hanged by you"):
            assert fact in terminal.prose
        assert "Tricks" not in terminal.text


@terminal_test
async def test_a_deals_last_trick_is_called_back_from_its_score_and_from_the_next_deal():
    async with at_table(play_here(choose_rules("sundial"), seated("Asha"))) as terminal:

        async def called_back(saying):
            terminal.press("l")
            await terminal.sees(saying)
            cards = CARD.findall("".join(line[:53] for line in terminal.text.splitlines()[1:9]))
            terminal.press("escape")
            await terminal.loses(saying)
            return cards

        await play_out(terminal)
        assert len(trick := await called_back("This was the last trick.")) == 4
        terminal.press("enter")
        await terminal.sees("Your turn")
        assert await called_back("This was the last trick of deal 1.") == trick
