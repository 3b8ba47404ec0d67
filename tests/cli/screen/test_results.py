"""Results on the screen: the scoreboard, the moment before it, and "Was it fair?"."""

import asyncio
import math
import re

import pytest

from cli.games.lesson import dealt_in_packets
from cli.session.open_match import OpenMatch, WrittenDeal
from cli.session.pace import A_FANFARE
from cli.session.playback import Playback
from p2p.engine import choose_rules
from p2p.room.state import Format
from tests.cli.players import at_table, lesson_of, play_out, save_settings, seated, take_turn, terminal_test
from tests.cli.screen.test_room import DRIVER, at_its_table, person
from tests.cli.terminal import showing
from tests.room.venue import BOT, Venue, begin, short_rules, start
from tests.solo import play_here


@pytest.fixture
def only_fanfares_last(monkeypatch):
    """Every other pause ends at once."""

    async def wait(playback, seconds):
        await asyncio.sleep(math.inf if seconds in (A_FANFARE, math.inf) else 0)
        playback.hurry()

    monkeypatch.setattr(Playback, "_wait", wait)


def all_the_spades():
    """Asha calls, and holds every card of one suit."""
    hands = (f"A{s} K{s} Q{s} J{s} T{s}, 9{s} 8{s} 7{s} 6{s}, 5{s} 4{s} 3{s} 2{s}" for s in "SHDC")
    rules = choose_rules("hokm", None, {"target": 2})
    return OpenMatch(WrittenDeal(rules, 3, (0, 0), dealt_in_packets(*hands), ()), seated("Asha"))


async def play_up_to(terminal, cry):
    """Play on, up to a fanfare that has this cry."""
    while not (found := re.search(cry, terminal.text)):
        if "Your turn" in terminal.text:
            await take_turn(terminal)
        elif "next deal" in terminal.text:
            terminal.press("enter")
            await terminal.loses("next deal")
        else:
            await terminal.until(lambda: re.search(f"{cry}|Your turn|next deal", terminal.text))
    return found[0]


def board(terminal):
    """Its rows, as (figures, whether Asha's, whether starred)."""
    rows = re.findall(r"  (\d+(?: +\d+)?)  (\S+ .*&.*?) *│? *$", terminal.text, re.MULTILINE)
    return [
        ([*map(int, figures.split())], bool(re.search("You|Asha", who)), "★" in who) for figures, who in rows
    ]


@terminal_test
async def test_a_kot_and_the_match_each_have_a_moment_that_any_key_ends(only_fanfares_last):
    save_settings(pace="normal")
    async with at_table(all_the_spades()) as terminal:
        await terminal.sees("Your turn")
        terminal.press("s", "enter")
        await terminal.sees("spades as hokm")
        await play_up_to(terminal, "KOT!")
        assert "You and Reza have made a clean sweep." in terminal.text and "Match over" not in terminal.text
        terminal.press("x")
        await terminal.sees("THE MATCH!")
        terminal.click("THE MATCH!")
        await terminal.sees("Match over")
        assert board(terminal) == [([2], True, True), ([0], False, False)]
        assert "Mina (bot) & Zara (bot)" in terminal.text and "2–0" not in terminal.text
        assert " win " not in terminal.text, "the scoreboard says it"


@terminal_test
async def test_a_hang_jack_has_its_moment_once(only_fanfares_last):
    save_settings(pace="normal")
    async with at_table(lesson_of("all-fours")) as terminal:
        await terminal.sees("Your turn")
        await play_up_to(terminal, "HANG JACK!")
        assert "You and Cy have caught the jack." in terminal.text
        terminal.press("space")
        await terminal.sees("You hanged the jack!")
        seen = len(terminal.frames)
        await play_out(terminal)
        assert not any("HANG JACK!" in frame for frame in terminal.frames[seen:])


@terminal_test
async def test_a_match_and_its_series_are_told_in_one_order_at_the_table_and_in_the_lobby(only_fanfares_last):
    save_settings(pace="normal")
    async with Venue() as venue:
        options = {"attended": True, "networked": False, "format": Format(best_of=3), "target": 1}
        host, games = await venue.host(BOT, person("Asha"), BOT, BOT, **options), [0, 0]
        while max(games) < 2:
            start(host)
            (match,) = await begin(host)
            async with at_its_table(host, "Asha") as asha:
                await asha.sees("All Fours")
                title = await play_up_to(asha, "BULLSEYE!|THE SERIES!")
                winner, score = match.ending.winner, match.ending.score
                games[winner] += 1
                assert (title == "THE SERIES!") == (max(games) == 2)
                asha.press("enter")
                await asha.sees("Match over")
                expected = [([score[team], games[team]], team == 1, team == winner) for team in (1, 0)]
                assert board(asha) == expected and "games" not in asha.text
            await host.until(lambda: not host.state.under_way)
            async with showing(DRIVER.lobby(host)) as asha:
                await asha.sees("Won  Played")
                assert board(asha) == expected and f"{games[1]} {sum(games)} Asha" in asha.prose


@terminal_test
async def test_was_it_fair_leads_with_the_verdict_and_scrolls_to_every_hand():
    async with at_table(play_here(short_rules(target=5), seated("Asha"))) as terminal:
        while (seen := await terminal.sees("Your turn", "next deal", "was it fair?")) != "was it fair?":
            if seen == "Your turn":
                await take_turn(terminal, "right")
            else:
                terminal.press("enter")
                await terminal.loses("next deal")
        terminal.press("f")
        await terminal.sees("VERIFIED. The match was fair")
        assert all(part in terminal.prose for part in ("was sealed", "cannot prove", "Reza (bot)", "↓ more"))
        terminal.press("end")
        await terminal.sees("Zara (bot): ")
        terminal.press("escape")
        await terminal.sees("Match over")
