import re

import pytest

from cli.words.cards import card_name
from p2p.engine import choose_rules
from p2p.table.events import Dealt, Kicked, Moved
from tests.cli.players import (
    CARD,
    SCORE,
    at_table,
    known_deal,
    save_settings,
    seated,
    take_turn,
    terminal_test,
)
from tests.solo import play_here

NAMES = ("Asha", "Bo", "Cy", "Di")
PAUSES = ("─★─", "“♠ spades”")  # a finished trick, and the call


@pytest.mark.parametrize(
    ("game", "people", "window", "pace"),
    [("court-piece", NAMES, (80, 24), "slow"), ("all-fours", ("Asha", "Bo"), (140, 45), "instant")],
)
@terminal_test
async def test_no_frame_shows_a_hidden_card_to_anyone_but_its_holder(game, people, window, pace, time_passes):
    """With no bot to wait for, only a pause puts the table on show between one turn and the next curtain."""
    save_settings(pace)
    match, secrets, checked, looking = known_deal(game, seated(*people)), {}, [], set()

    def follow(event):
        if isinstance(event, Moved):
            looking.clear()
        if isinstance(event, Dealt):
            secrets.update({card_name(card): seat for seat, cards in event.hands.items() for card in cards})
        elif isinstance(event, Moved | Kicked):
            for card in event.state.seen:
                secrets.pop(card_name(card), None)

    def check(frame):
        holders = {secrets[card] for card in CARD.findall(frame) if card in secrets}
        if frame != terminal.frames[-2]:  # the bell is a write too, and draws nothing
            checked.append((holders, set(looking), frame))

    match.subscribe(follow)
    async with at_table(match, columns=window[0], rows=window[1]) as terminal:
        terminal.on_frame = check
        while (seen := await terminal.sees(*SCORE, "Pass the keyboard", *PAUSES)) not in SCORE:
            if seen in PAUSES:
                drawn = len(terminal.frames)
                terminal.press("enter")
                await terminal.until(lambda drawn=drawn: len(terminal.frames) > drawn)
                continue
            looking.add(NAMES.index(re.search(r"keyboard to (\w+)", terminal.text)[1]))
            terminal.press("space")
            await terminal.sees("←→ pick")
            await take_turn(terminal)
    assert [frame for holders, allowed, frame in checked if not holders <= allowed] == []
    assert set().union(*(holders for holders, _, _ in checked)) == set(range(len(people)))
    assert terminal.raw.index("\x1b[?1049h") < terminal.raw.index("Pass")  # so there is no scrollback


@terminal_test
async def test_only_space_lifts_the_curtain_and_the_next_player_sits_at_the_bottom():
    async with at_table(play_here(choose_rules("court-piece"), seated(*NAMES))) as terminal:
        await terminal.sees("Pass the keyboard")
        name = re.search(r"keyboard to (\w+)", terminal.text)[1]
        terminal.press("enter", "right", "i", "l", "?")
        await terminal.sees("Help")
        terminal.press("escape")
        await terminal.sees("Pass the keyboard")
        assert not any("Call trump" in frame for frame in terminal.frames)
        assert f"▸ {name}" in terminal.text.splitlines()[11]
