"""The standings, from the front door."""

from threading import Event

import pytest

from cli import screen
from cli.main import main
from cli.menus.past_matches import PastMatches
from cli.menus.standings import StandingsMenu
from cli.settings import Settings
from p2p.standings.memory import Memory
from p2p.standings.selection import Selection
from p2p.table.charter import Opening
from tests.cli.players import terminal_test
from tests.cli.terminal import showing
from tests.standings.records import after_one_deal, played


def test_the_front_door_opens_the_standings_and_comes_back(home, monkeypatch):
    (home / "records").mkdir(parents=True)
    (home / "records" / "a.fourhand").write_bytes(played()[0].record)
    titles = []

    async def choose(menu):
        titles.append(menu.picture().title)
        if len(titles) == 1:
            next(row for row in menu.picture().rows if getattr(row, "label", "") == "Standings").act()
        else:
            menu.back()
        return await menu.outcome

    monkeypatch.setattr("cli.plain.choose", choose)
    assert main(["--plain", "--interface", "127.0.0.1", "--no-mdns"]) == 0
    assert titles == ["fourhand", "Standings", "fourhand"]


@terminal_test
async def test_a_players_row_opens_on_their_partnerships(tmp_path):
    records = [tmp_path / name for name in ("a", "b", "junk")]
    for path, names in zip(records, [("Asha", "Bo", "Cy", "Di"), ("Asha", "Cy", "Bo", "Di")], strict=False):
        path.write_bytes(played(names)[0].record)
    async with showing(screen.choose(StandingsMenu(Settings(), {}, records, Selection()))) as terminal:
        await terminal.sees("2 matches.")
        terminal.click(" Asha  ")
        await terminal.sees("Asha & Bo: won")
        assert "Asha & Cy: won" in terminal.text and "Bo & Di: won" not in terminal.text


@pytest.mark.parametrize("key", ["escape", "ctrl-c"])
@terminal_test
async def test_the_first_check_shows_its_progress_and_can_be_left(tmp_path, monkeypatch, key):
    records, left = [tmp_path / "a", tmp_path / "b"], Event()

    def verify(memory, records):
        yield records[0], FileNotFoundError()
        left.wait(60)

    monkeypatch.setattr(Memory, "verify", verify)
    async with showing(screen.choose(StandingsMenu(Settings(), {}, records, Selection()))) as terminal:
        await terminal.sees("50%")
        assert "Checking 2 new records" in terminal.text
        terminal.press(key)
        assert await terminal.outcome() is None
    left.set()


@terminal_test
async def test_a_match_that_a_stand_in_took_over_is_not_listed_as_unfinished(tmp_path):
    (first,), start, sequel = (
        after_one_deal("court-piece", 0, 2, version=2),
        tmp_path / "start",
        tmp_path / "sequel",
    )
    start.write_bytes(first.record)
    sequel.write_bytes(played(opening=Opening(continues=first.log.charter.id), version=2)[0].record)
    for records, told in (([start], " unfinished: "), ([sequel, start], " until a stand-in: ")):
        async with showing(screen.choose(PastMatches(Settings(), records))) as terminal:
            await terminal.sees(told)
