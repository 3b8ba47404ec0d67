"""The front door, and the pages that open from it."""

import asyncio

import pytest

from cli import screen
from cli.commands.common.choices import read_seats
from cli.commands.common.matches import run_room
from cli.commands.common.parser import parse
from cli.failure import INTERRUPTED, Failure, PersonLeft
from cli.main import main
from cli.menus.front_door import FrontDoor
from cli.menus.house_rules import HouseRules
from cli.saved_rules import remember_choice, save_rules
from cli.settings import Settings, load_settings
from p2p.device.nearby import Nearby, TableInfo
from p2p.engine import GAMES, choose_rules
from p2p.net.link import Refused
from tests.cli.players import LOOPBACK, at_table, seated, terminal_test
from tests.cli.terminal import showing
from tests.room.venue import BOT, OPEN, Venue, auto_player, play, until
from tests.solo import play_here


def front_door():
    door = FrontDoor(load_settings(), "Asha", LOOPBACK)
    return showing(screen.choose(door))


@terminal_test
async def test_one_key_starts_a_quick_game():
    async with front_door() as terminal:
        await terminal.sees("▸ Quick game")
        assert "Resume" not in terminal.text and "Replay" not in terminal.text
        terminal.press("enter")
        assert await terminal.outcome() == ["play", "sundial", "--seats", "me,normal,normal,normal"]


@terminal_test
async def test_the_game_rules_bots_and_name_are_picked_on_screen_and_remembered():
    async with front_door() as terminal:
        await terminal.choose("Game")
        await terminal.sees("Which game?")
        assert all(
            f"{preset.title} {preset.about}" in terminal.prose for game in GAMES for preset in game.presets
        )
        await terminal.choose("Tobago All Fours")
        await terminal.sees("Game Tobago All Fours")
        terminal.press(*["down"] * 7, "left", "down", "enter", "ctrl-u", "عائشہ\x07", "enter")
        await terminal.sees("Name عائشہ")
        terminal.click("Quick game")
        assert await terminal.outcome() == ["play", "tobago", "--seats", "me,easy,easy,easy"]
    settings = load_settings()
    assert (settings.rules, settings.bots, settings.name) == ("tobago", "easy", "عائشہ")


@terminal_test
async def test_hot_seat_asks_who_is_playing():
    async with front_door() as terminal:
        await terminal.choose("Hot-seat")
        await terminal.choose("Name 2")
        terminal.press("ctrl-u", "Bo, Jr", "enter")
        await terminal.sees("Bo Jr")
        terminal.click("Start")
        args = parse(await terminal.outcome())
    players = read_seats(args.seats, "play", "Asha", None)
    assert [player.bot or player.name for player in players] == ["Asha", "normal", "Bo Jr", "normal"]


@terminal_test
async def test_resume_is_offered_once_there_is_a_match_to_resume():
    match = play_here(choose_rules("hokm"), seated("Asha", "Bo"))
    async with at_table(match) as terminal:
        await terminal.sees("deal 1")
    async with front_door() as terminal:
        await terminal.sees("Resume Hokm: Asha & Reza (bot) v Bo & Zara (bot)")
        await terminal.choose("Resume")
        assert await terminal.outcome() == ["resume", match.table_id]


@terminal_test
async def test_a_nearby_table_appears_and_asks_for_its_code(monkeypatch):
    nearby, answered = Nearby(LOOPBACK), []
    monkeypatch.setattr(Nearby, "tables", answered)  # in place of mDNS, which needs a network of its own
    monkeypatch.setattr("cli.menus.tables.Nearby", lambda network: nearby)
    async with front_door() as terminal:
        await terminal.sees("Tables nearby")
        answered.append(TableInfo("Zubair", "all-fours", "trinidad", 3, "127.0.0.1:47520", needs_code=True))
        nearby.on_change()
        await terminal.sees("Zubair's table All Fours, 3 seats free")
        terminal.click("Zubair's table")
        await terminal.sees("Type the code")
        terminal.press("123", "enter")
        await terminal.sees("'123' is not a code")
        terminal.press("۴۲ 518.907", "enter")
        assert await terminal.outcome() == ["join", "--at", "127.0.0.1:47520", "42-518-907"]


def test_a_wrong_code_is_asked_for_again(monkeypatch):
    table, pages = TableInfo("Zubair", "all-fours", "trinidad", 3, "127.0.0.1:47520", needs_code=True), []

    async def choose(door):
        pages.append((door.current.picture().title, door.current.notice.partition(".")[0]))
        door.tables.picked = table
        return ["join"] * (len(pages) == 1)

    def refuse(command, args):
        raise Refused("wrong code")

    monkeypatch.setattr("cli.plain.choose", choose)
    monkeypatch.setattr("cli.commands.common.front_door.go_on_to", refuse)
    assert main(["--plain", "--interface", "127.0.0.1", "--no-mdns"]) == 0
    assert pages == [("fourhand", ""), ("Zubair's table", "That code is wrong")]


@pytest.mark.parametrize(
    ("ending", "person", "doors", "exit_code"),
    [
        (None, True, 2, 0),
        (PersonLeft("You left the match."), True, 2, 0),
        (Failure("Stopped.", INTERRUPTED), True, 1, 130),
        (None, False, 1, 0),
        (PersonLeft("You left the match."), False, 1, 130),
    ],
)
def test_a_person_who_leaves_a_game_is_back_at_the_front_door(ending, person, doors, exit_code, monkeypatch):
    opened = []

    async def choose(door):
        opened.append(door)
        return ["play"] if len(opened) == 1 else []

    async def play(match, settings, features):
        if ending:
            raise ending
        return False

    monkeypatch.setattr("cli.plain.choose", choose)
    monkeypatch.setattr("cli.plain.play", play)
    monkeypatch.setattr("cli.commands.common.front_end.has_terminal", lambda: person)
    monkeypatch.setattr("cli.commands.common.front_end.attended", lambda: person)
    assert (main(["--plain", "--interface", "127.0.0.1", "--no-mdns"]), len(opened)) == (exit_code, doors)


def test_a_guest_whose_room_closes_reads_why_at_the_front_door(monkeypatch):
    notices = []

    async def choose(door):
        notices.append(door.notice)
        return ["join"] if len(notices) == 1 else []

    async def join(args):
        async with Venue() as venue:
            host = await venue.host(auto_player("Asha"), OPEN, BOT, BOT, target=1)
            guest = await venue.join(host, "Bo", attended=True)
            await play(host, guest)
            await until(lambda: guest.state.played)
            host.dismiss()
            await until(lambda: guest.member.ending)
            await run_room(guest, args)

    monkeypatch.setattr("cli.plain.choose", choose)
    monkeypatch.setattr("cli.commands.playing.join", join)
    monkeypatch.setattr("cli.commands.common.front_end.has_terminal", lambda: True)
    monkeypatch.setattr("cli.commands.common.front_end.attended", lambda: True)
    monkeypatch.setattr("cli.commands.common.matches._play_matches", lambda *_: asyncio.sleep(0))
    assert main(["--plain", "--interface", "127.0.0.1", "--no-mdns"]) == 0
    assert notices == ["", "The room has closed."]


def test_house_rules_that_were_not_saved_are_still_set_after_a_game(monkeypatch):
    ours, offered = choose_rules("hokm", switches={"target": 2}), []

    async def choose(door):
        offered.append(door.rules)
        door.choose(ours)
        return ["replay"] if len(offered) == 1 else []

    monkeypatch.setattr("cli.plain.choose", choose)
    assert main(["--plain", "--interface", "127.0.0.1", "--no-mdns"]) == 0 and offered[1] == ours


@terminal_test
async def test_the_front_door_names_each_game_as_its_players_do_and_shows_that_there_are_others():
    for preset in (preset for game in GAMES for preset in game.presets):
        Settings().keep("rules", preset.name)
        async with front_door() as terminal:
            await terminal.sees("Quick game")
            assert preset.title in terminal.line_with("Game ") and "sundial" not in terminal.text
            assert "Rung, Hokm, All Fours" in terminal.line_with("Game ")


@terminal_test
async def test_six_tables_come_first_and_fit_with_the_quick_game(monkeypatch):
    tables = [TableInfo(f"Host {n}", "court-piece", "classic", 0, "127.0.0.1:1", True) for n in range(6)]
    monkeypatch.setattr(Nearby, "tables", tables)
    async with front_door() as terminal:
        await terminal.sees("▸ Host 0's table Rung, you can queue or watch")
        assert terminal.text.index("Host 5's table") < terminal.text.rindex("Quick game")


@terminal_test
async def test_a_description_that_its_row_cuts_short_can_be_read_whole():
    switches = {"first-collect": 3, "redeal": True, "target": 5, "leader": "dealer"}
    remember_choice(save_rules("Friday", choose_rules("hidden-rung", switches=switches)))
    async with front_door() as terminal:
        await terminal.sees("Friday")
        assert "…" in terminal.line_with("Friday")
        terminal.press("down")
        await terminal.sees("Hidden Rung, first-collect=3, redeal=true, target=5, leader=dealer")


@terminal_test
async def test_the_choices_of_a_menu_line_up():
    rules = choose_rules("hidden-rung", switches={"redeal": True})
    async with showing(screen.choose(HouseRules(Settings(), rules, print))) as terminal:
        await terminal.sees("Hidden Rung*")
        ends = [line.rindex("▸") for line in terminal.screen.display if "◂" in line]
        assert len(ends) > 3 and len(set(ends)) == 1
