"""People at a screen: the matches that they sit down to, and how they play one by keys."""

import asyncio
import re
from contextlib import asynccontextmanager
from functools import wraps

from cli import screen
from cli.games import words_for
from cli.session.lesson import Lesson
from cli.session.open_match import OpenMatch, WrittenDeal
from cli.settings import Settings, load_settings, settings_path
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.net.network import Network
from p2p.text import bot_name
from tests.cli.terminal import showing

LOOPBACK = Network("127.0.0.1", mdns=False)
SCORE = ("╭─ Deal", "╭─ Match over")
CARD = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]")


def terminal_test(test):
    """An async test, at the instant pace and with the coach quiet unless it says otherwise."""

    @wraps(test)
    def run(*args, **kwargs):
        save_settings()
        asyncio.run(test(*args, **kwargs))

    return run


def save_settings(pace="instant", coach=False, **others):
    settings_path().unlink(missing_ok=True)
    assert Settings(coach=coach, **others).keep("pace", pace) == ""


def seated(*names):
    """People by name, and an easy bot for each None."""
    return [
        Player("human", name) if name else Player("bot", bot_name(seat), "easy")
        for seat, name in enumerate([*names, *[None] * 4][:4])
    ]


def known_deal(game, players=None, dealer=3, score=(0, 0)):
    """The deck of that game's lesson, whose hands can be read in `cli.games`."""
    rules = choose_rules(game)
    return OpenMatch(
        WrittenDeal(rules, dealer, score, words_for(rules).lesson.deck, ()), players or seated("Asha")
    )


def lesson_of(game, part=0):
    rules = choose_rules(game)
    return Lesson(rules, words_for(rules).lessons(rules)[part], "Asha", "play a real match")


@asynccontextmanager
async def at_table(match, *features, **window):
    try:
        async with showing(screen.play(match, load_settings(), features), **window) as terminal:
            yield terminal
    finally:
        await match.close()


async def take_turn(terminal, arrow="left"):
    """← picks the last legal move, and → the first. Either picks the coach's, if there is one."""
    terminal.press(arrow)
    await terminal.sees("Enter or a click")
    prompt = terminal.line_with("Enter or a click")
    terminal.press("enter")
    await terminal.until(lambda: prompt not in terminal.text)


async def play_out(terminal):
    """Play until a score is shown, and return how many turns that took."""
    turns = 0
    while await terminal.sees("Your turn", *SCORE) == "Your turn":
        await take_turn(terminal)
        turns += 1
    return turns


def hand(terminal):
    """The cards in the bottom rows, from left to right."""
    found = [(at.start(), at[0]) for line in terminal.text.splitlines()[-7:] for at in CARD.finditer(line)]
    return " ".join(card for _, card in sorted(found))
