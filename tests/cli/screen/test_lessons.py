import pytest

from tests.cli.players import at_table, lesson_of, play_out, terminal_test

LESSONS = {
    ("court-piece", 0): [
        "It is a blind call",
        "You must follow suit",
        "Even the smallest trump",
        "win the hand",
    ],
    ("all-fours", 0): ["do not stand: beg", "ran rather than", "trump even while", "Hang jack +3 You and Cy"],
    ("all-fours", 1): ["Bo begs.", "Take one +1 Bo and Di", "Jack +1 You and Cy"],
    ("hidden-rung", 0): ["7♥, hidden", "It waits until the card is shown", "That collects the pile."],
}


@pytest.mark.parametrize(("game", "part"), LESSONS)
@terminal_test
async def test_a_lesson_meets_each_rule_that_trips_people_and_leads_on(game, part):
    lesson = lesson_of(game, part)
    async with at_table(lesson) as terminal:
        await play_out(terminal)
        await terminal.sees(lesson.plan.moral)
        terminal.press("enter")
        assert await terminal.outcome() is True
    read = " ".join(" ".join(terminal.frames).split())
    assert [words for words in LESSONS[game, part] if words not in read] == []


@terminal_test
async def test_a_lesson_keeps_to_its_script_and_refuses_an_illegal_card_as_a_match_would():
    lesson = lesson_of("court-piece")
    async with at_table(lesson) as terminal:
        await terminal.sees("Call trump")
        terminal.press("s", "enter")
        await terminal.sees("That is allowed, but this lesson goes on with ♥ hearts.")
        assert "Enter or a click" not in terminal.text
        terminal.press("h", "enter")
        await terminal.sees("Try a heart first")
        terminal.press("3h", "enter")
        await terminal.sees("You hold a diamond, so you must play one.")
