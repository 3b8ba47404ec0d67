import re

import pytest

from cli.failure import Failure
from cli.settings import load_settings
from p2p.engine import choose_rules
from p2p.table.verify import verify
from tests.cli.players import (
    at_table,
    hand,
    known_deal,
    play_out,
    save_settings,
    seated,
    take_turn,
    terminal_test,
)
from tests.solo import play_here, resume_here


async def call_hearts(terminal):
    """In the known deal of Court Piece, the dealer then leads A♦, and Asha's only diamond is the six."""
    await terminal.sees("Call trump")
    terminal.press("h", "enter")
    await terminal.sees("A♦ was led")


@terminal_test
async def test_a_whole_deal_of_court_piece_by_keys_ends_in_a_verified_win_and_a_rematch():
    match = play_here(choose_rules("court-piece", switches={"target": 1}), seated("Asha"))
    async with at_table(match) as terminal:
        assert await play_out(terminal) in (13, 14)
        await terminal.sees("Match over")
        assert "1" in terminal.line_with("★")
        await terminal.sees("Deal 1 verified")
        terminal.press("enter", "?")
        await terminal.sees("Help")  # so the Enter that has meant "next deal" all evening did nothing
        terminal.press("escape")
        await terminal.sees("y have a rematch")
        terminal.press("y")
        assert await terminal.outcome() is True
    assert verify(match.record).finished


@terminal_test
async def test_a_whole_deal_of_all_fours_by_keys_explains_its_points_in_order():
    async with at_table(play_here(choose_rules("all-fours"), seated("Asha"))) as terminal:
        await play_out(terminal)
        while "Thrown in" in terminal.text:
            terminal.press("enter")
            await terminal.loses("Thrown in")
            await play_out(terminal)
        await terminal.sees("verified")
        assert re.search("High .* Low .* (Jack|Hang jack) .* Game .*the cards won count", terminal.prose)
        terminal.press("enter")
        await terminal.loses("the cards won count")


@terminal_test
async def test_the_hand_is_sorted_and_only_legal_cards_marked():
    async with at_table(known_deal("court-piece")) as terminal:
        await call_hearts(terminal)
        assert hand(terminal) == "A♠ 7♠ 2♠ A♥ K♥ Q♥ 9♥ 5♥ 3♥ K♣ 8♣ 4♣ 6♦"
        marks = terminal.text.splitlines()[-2]
        assert marks.split() == ["▲"]
        assert marks.index("▲") == terminal.place_of("6♦")[0] + 1
        assert re.search("Trump +♥ hearts.*Dealer +Zara.*Turn +You", terminal.text, re.DOTALL)


@pytest.mark.parametrize(("rules", "next_is_left"), [("sundial", True), ("hokm", False), ("trinidad", False)])
@terminal_test
async def test_play_runs_in_the_direction_of_the_game(rules, next_is_left):
    async with at_table(known_deal(rules)) as terminal:
        await terminal.sees("Your turn")
        felt = [line[:53] for line in terminal.text.splitlines()[1:12]]
        sides = next(line for line in felt if "Mina" in line)
        assert (sides.index("Mina") < sides.index("Zara")) == next_is_left
        assert "Reza" in felt[0] and "Asha" in felt[-1]


@terminal_test
async def test_an_illegal_card_says_why_in_terms_of_this_hand():
    async with at_table(known_deal("court-piece")) as terminal:
        await call_hearts(terminal)
        terminal.press("ah", "enter")
        await terminal.sees("Not A♥: A♦ was led. You hold a diamond, so you must play one. You can play 6♦.")
        terminal.press("10c", "enter")
        await terminal.sees("You do not hold 10♣.")
        assert len(hand(terminal).split()) == 13


@terminal_test
async def test_one_click_raises_a_card_and_a_second_plays_it():
    async with at_table(known_deal("all-fours")) as terminal:
        await terminal.sees("[ stand ]")
        terminal.click("stand")
        await terminal.sees("chooses stand")
        terminal.click("stand")
        await terminal.sees("Lead any card")
        terminal.click("K♦")
        await terminal.sees("plays K♦")
        terminal.click("K♦")
        await terminal.until(lambda: "K♦" not in hand(terminal))


@terminal_test
async def test_what_is_typed_early_or_pasted_plays_nothing(time_passes):
    time_passes.set()
    save_settings(pace="slow")
    async with at_table(known_deal("all-fours")) as terminal:
        await terminal.sees("Stand to play")
        time_passes.clear()
        terminal.press("s", "enter")
        await terminal.sees("You stand")
        terminal.press("kd", "enter", "enter", "?")
        await terminal.sees("Help")
        terminal.press("escape")
        await terminal.loses("Help")
        time_passes.set()
        await terminal.sees("Lead any card")
        terminal.paste("ah\r")
        terminal.press("enter")
        await terminal.sees("Choose first")
        assert hand(terminal) == "10♠ 4♠ A♥ 2♥ K♦ 3♦"


@terminal_test
async def test_a_finished_trick_stays_until_it_is_hurried_and_can_be_called_back(time_passes):
    save_settings(pace="slow")
    async with at_table(known_deal("court-piece", seated("Asha", "Bo", "Cy", "Di"))) as terminal:
        for typed in ("h", "ad", "6d", "3d", "2d"):
            while "Pass the keyboard" not in terminal.text:
                terminal.press("enter")
                await terminal.sees("Pass the keyboard")
            terminal.press("space")
            await terminal.sees("←→ pick")
            terminal.press(typed, "enter")
            await terminal.loses("←→ pick")
        await terminal.sees("Di wins the trick with A♦")
        assert all(f"│{card} │" in terminal.text for card in ("A♦", "6♦", "3♦", "2♦"))
        terminal.press("enter")
        await terminal.sees("Pass the keyboard")
        assert "│A♦ │" not in terminal.text
        terminal.press("l")
        await terminal.sees("This was the last trick")
        assert "│A♦ │" in terminal.text


@terminal_test
async def test_a_take_one_that_loses_the_match_must_be_chosen_twice():
    match = known_deal("all-fours", seated("Asha", None, None, "Di"), score=(13, 0))
    async with at_table(match) as terminal:
        for name, typed in (("Asha", "b"), ("Di", "t")):
            await terminal.sees(f"Pass the keyboard to {name}")
            terminal.press("space")
            await terminal.sees("←→ pick")
            terminal.press(typed, "enter")
        await terminal.sees("you lose the match. Choose it again if you mean it.")
        terminal.press("enter")
        await terminal.sees("Match over")
        assert "14 Asha & Reza (bot) ★ 2 " in terminal.prose


@terminal_test
async def test_the_coach_speaks_unasked_until_it_is_turned_off_and_then_gives_hints():
    save_settings(coach=True)
    async with at_table(known_deal("court-piece")) as terminal:
        await terminal.sees(
            "You and Reza are a team, and need 7 tricks. A trick is one card each: "
            "the top trump wins it, or else the top card of the suit led. Try ♥ hearts."
        )
        terminal.press("o", "down", "enter", "o")
        await terminal.until(lambda: "Options" not in terminal.text and "Try" not in terminal.text)
        assert not load_settings().coach
        terminal.press("i")
        await terminal.sees("[ ★ ♥ hearts ]")


@terminal_test
async def test_the_review_names_a_move_that_cost():
    async with at_table(known_deal("all-fours")) as terminal:
        await terminal.sees("Stand to play")
        terminal.press("s", "enter")
        await terminal.sees("Lead any card")
        await play_out(terminal)
        terminal.press("r")
        await terminal.sees("Before play: you chose stand; beg was")
        assert "╭─ Deal" not in terminal.text
        terminal.press("escape")
        await terminal.sees("╭─ Deal")


@pytest.mark.parametrize("bell", [True, False])
@terminal_test
async def test_the_bell_rings_on_your_turn_unless_it_is_off(bell):
    save_settings(bell=bell)
    async with at_table(known_deal("court-piece")) as terminal:
        await call_hearts(terminal)
        assert terminal.raw.count("\a") == 2 * bell


@terminal_test
async def test_help_lists_the_keys_and_scrolls_to_the_rules_in_force():
    async with at_table(known_deal("hokm")) as terminal:
        await terminal.sees("Your turn")
        terminal.press("?")
        await terminal.sees("see the last trick again")
        terminal.press("end")
        await terminal.sees("The first team to reach 7 wins")


@terminal_test
async def test_leaving_asks_first_and_resume_returns_to_the_same_cards():
    async with at_table(play_here(choose_rules("court-piece"), seated("Asha"))) as terminal:
        if await terminal.sees("Call trump", "Your turn") == "Call trump":
            await take_turn(terminal)
            await terminal.sees("Your turn")
        cards = hand(terminal)
        terminal.press("escape")
        await terminal.sees("Leave the match?")
        terminal.press("n")
        await terminal.loses("Leave the match?")
        terminal.press("ctrl-c")
        await terminal.sees("run: fourhand resume")
        terminal.press("ctrl-c")
        with pytest.raises(Failure, match="fourhand resume") as left:
            await terminal.outcome()
    assert left.value.exit_code == 130
    assert terminal.raw.rindex("\x1b[?1049l") > terminal.raw.rindex("\x1b[?1049h")
    assert terminal.raw.rindex("\x1b[?1000l") > terminal.raw.rindex("\x1b[?1000h")

    match = resume_here()
    async with at_table(match) as terminal:
        await terminal.sees("Your turn")
        assert hand(terminal) == cards


@terminal_test
async def test_the_last_trick_is_not_offered_until_there_is_one():
    async with at_table(known_deal("court-piece")) as terminal:
        await call_hearts(terminal)
        assert "l last" not in terminal.prose
        terminal.press("enter")
        await terminal.sees("l last")
