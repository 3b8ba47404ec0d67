"""A game with no words of its own is played to the end through every front end."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from cli import screen
from cli.main import main
from cli.menus.front_door import FrontDoor
from cli.settings import Settings
from p2p.engine import GAMES, choose_rules
from tests.cli.phone.fake_phones import laptop, new_match
from tests.cli.plain.typist import OFFLINE, an_answer, environment
from tests.cli.players import LOOPBACK, at_table, play_out, save_settings, seated, terminal_test
from tests.cli.terminal import showing
from tests.cli.whist import WHIST
from tests.solo import play_here


@pytest.fixture(autouse=True)
def registered():
    GAMES.append(WHIST)
    yield
    GAMES.remove(WHIST)


@terminal_test
async def test_on_the_screen_with_the_coach_on():
    save_settings(coach=True)
    async with at_table(play_here(choose_rules("whist"), seated("Asha"))) as terminal:
        assert await play_out(terminal) == 13
        await terminal.sees("Match over")
        assert "Odd tricks" in terminal.text
        terminal.press("r")
        await terminal.sees("╭─ Review")


def test_line_by_line():
    command, said = [sys.executable, "-m", "tests.cli.whist", "play", "whist", *OFFLINE], []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[2]}
    with subprocess.Popen(command, **pipes, encoding="utf-8", env=environment()) as program:
        for line in program.stdout:
            if line.startswith("Your turn."):
                print(an_answer(line, said[-1]), file=program.stdin, flush=True)
            said.append(line)
    assert program.returncode == 0 and said[0] == "Whist, first to 1.\n"
    assert sum("the trick with" in line for line in said) == 13 and "win the match" in "".join(said[-4:])


@terminal_test
async def test_on_a_phone():
    async with laptop(new_match(choose_rules("whist"))) as room:
        fake_phone = await room.sit()
        sheet = (await fake_phone.play_until(lambda step: step["sheet"]))["sheet"]
        ending = (await fake_phone.play_until(lambda step: step["ending"]))["ending"]
    assert sheet["lines"][0]["name"] == "Odd tricks" and "win the match" in ending["text"]


def test_as_json_and_then_verified_and_replayed(capsys):
    assert main(["play", "whist", "--auto", "normal", "--json"]) == 0
    events = [json.loads(line)["event"] for line in capsys.readouterr().out.splitlines()]
    assert events.count("move") == 52 and events[-1] == "match-over"
    assert main(["verify"]) == 0 and main(["replay"]) == 0
    assert capsys.readouterr().out.count("the trick with") == 13


def test_its_rules_are_shown_and_it_has_no_lesson(capsys):
    assert main(["rules", "whist", "--rule", "target=5"]) == 0
    assert "spades are always trump" in capsys.readouterr().out
    assert main(["learn", "whist", "--plain"]) == 2
    assert "There is no lesson for Whist" in capsys.readouterr().err


@terminal_test
async def test_the_front_door_offers_it():
    async with showing(screen.choose(FrontDoor(Settings(rules="plain"), "Asha", LOOPBACK))) as terminal:
        await terminal.sees("Whist")
        assert "Learn" not in terminal.text
        await terminal.choose("How to play")
        await terminal.sees("The first team to reach 1 wins")
