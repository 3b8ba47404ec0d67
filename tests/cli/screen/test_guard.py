"""Input that was meant for one thing does not land on the next."""

from functools import partial

import pytest

from cli import plain, screen
from cli.menus.menu import Button, Menu, MenuPicture
from cli.session.guard import InputGuard
from cli.settings import Settings
from p2p.engine import choose_rules
from tests.cli.players import at_table, hand, known_deal, seated, take_turn, terminal_test
from tests.cli.terminal import showing
from tests.clock import Clock
from tests.solo import play_here


def held(delay, interval):
    return [("enter", delay + interval * repeat) for repeat in range(60)]


@pytest.mark.parametrize(
    ("presses", "taken"),
    [
        ([("enter", 0.12)], ""),
        ([("x", 0.39)], ""),
        ([("x", 0.41)], "x"),
        ([("enter", 0.5)], "enter"),
        ([("enter", 0.5), ("x", 0.51)], "enter x"),
        ([("enter", 0.3), ("enter", 0.6), ("enter", 0.9)], "enter enter"),
        (held(0.25, 0.03), ""),
        (held(0.5, 0.09), ""),
        (held(0.66, 0.04), ""),
        ([*held(0.5, 0.03), ("enter", 2.6)], "enter"),
    ],
)
def test_after_an_enter_brings_up_something_new(presses, taken):
    clock = Clock()
    keyboard, done = InputGuard(clock), []
    clock.go_to(10)
    keyboard.press("enter", lambda: keyboard.show("the next thing"))
    for key, at in presses:
        clock.go_to(10 + at)
        keyboard.press(key, lambda key=key: done.append(key))
    clock.wait(1)
    assert done == taken.split()


@terminal_test
async def test_a_double_click_on_play_does_not_lift_the_next_players_curtain():
    async with at_table(known_deal("court-piece", seated("Asha", "Bo", "Cy", "Di"))) as terminal:
        await terminal.sees("Pass the keyboard to Asha")
        terminal.press("space")
        await terminal.sees("Call trump")
        terminal.press("h")
        await terminal.sees("Enter or a click")
        terminal.click("play")
        await terminal.sees("Pass the keyboard to Di")
        terminal.click("show my cards", after=0.05)
        terminal.press("?")
        await terminal.sees("Help")
        terminal.press("escape")
        await terminal.sees("Pass the keyboard to Di")
        assert not any("Lead any card" in frame for frame in terminal.frames)


@terminal_test
async def test_a_held_enter_plays_no_forced_card_until_it_is_let_go_and_pressed_again():
    async with at_table(known_deal("court-piece")) as terminal:
        await terminal.sees("Call trump")
        terminal.press("h", "enter")
        await terminal.sees("Enter or a click plays 6♦")
        for gap in (0.5, *[0.03] * 20):
            terminal.press("enter", after=gap)
        terminal.press("i")  # a hint, which only a turn that is still open can get
        await terminal.sees("Try 6♦")
        terminal.press("enter")
        await terminal.loses("plays 6♦")


@terminal_test
async def test_a_double_enter_does_not_pass_a_warning():
    async with at_table(known_deal("all-fours", seated("Asha", None, None, "Di"), score=(13, 0))) as terminal:
        for name, typed in (("Asha", "b"), ("Di", "t")):
            await terminal.sees(f"Pass the keyboard to {name}")
            terminal.press("space")
            await terminal.sees("←→ pick")
            terminal.press(typed, "enter")
        await terminal.sees("Choose it again if you mean it.")
        terminal.press("enter", after=0.12)
        terminal.press("?")
        await terminal.sees("Help")
        terminal.press("escape")
        await terminal.sees("Choose it again if you mean it.")


@terminal_test
async def test_an_enter_that_is_held_from_the_last_card_does_not_skip_the_score():
    async with at_table(play_here(choose_rules("sundial"), seated("Asha"))) as terminal:
        while await terminal.until(lambda: "Your turn" in terminal.text and hand(terminal)) and " " in hand(
            terminal
        ):
            await take_turn(terminal)
        terminal.press("enter")
        await terminal.sees("╭─ Deal 1")
        for gap in (0.5, *[0.03] * 20):
            terminal.press("enter", after=gap)
        terminal.press("?")
        await terminal.sees("Help")
        terminal.press("escape")
        await terminal.loses("Help")
        assert "╭─ Deal 1" in terminal.text
        terminal.press("enter")
        await terminal.sees("deal 2")


class Door(Menu):
    """Someone can knock at any moment, and their row then comes first."""

    knocking = False

    def picture(self):
        labels = ["Let them in", "Start"] if self.knocking else ["Start"]
        return MenuPicture("Door", (), [Button(label, partial(self.finish, label)) for label in labels])

    def knock(self):
        self.knocking = True
        self.changed()


@terminal_test
async def test_an_enter_does_not_land_on_a_row_that_has_just_come_under_the_cursor():
    door = Door(Settings())
    async with showing(screen.choose(door)) as terminal:
        await terminal.sees("▸ Start")
        terminal.clock.wait(5)
        door.knock()
        await terminal.sees("▸ Let them in")
        terminal.press("enter", after=0.1)
        terminal.press("down")
        await terminal.sees("▸ Start")
        terminal.press("up", "down", "enter")
        assert await terminal.outcome() == "Start"


@terminal_test
async def test_a_typed_number_does_not_land_on_a_row_that_has_just_taken_it(monkeypatch, capsys):
    door, lines, clock = Door(Settings()), ["1", "2"], Clock()

    async def listen(console):
        if not door.knocking:
            clock.wait(5)
            door.knock()
        return lines.pop(0)

    monkeypatch.setattr("cli.plain.menus.InputGuard", lambda loop: InputGuard(clock))
    monkeypatch.setattr("cli.plain.menus.attended", lambda: True)
    monkeypatch.setattr("cli.console.Console.listen", listen)
    assert await plain.choose(door) == "Start"
    assert "The choices changed as you typed" in capsys.readouterr().out
