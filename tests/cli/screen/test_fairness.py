"""The front door's "Was it fair?"."""

from pathlib import Path
from threading import Event

from cli import screen
from cli.menus.fairness import FairnessMenu
from cli.session.fairness import as_reading
from cli.settings import Settings
from p2p.table.verify import verify
from tests.cli.players import terminal_test
from tests.cli.terminal import showing

RECORD = Path(__file__).parents[2] / "samples" / "released" / "four-devices.fourhand"


@terminal_test
async def test_a_picked_match_is_said_to_be_in_hand_and_then_opens_as_at_the_table(monkeypatch):
    report, seen = verify(RECORD), Event()
    monkeypatch.setattr("cli.menus.fairness.verify", lambda record: seen.wait(60) and report)
    async with showing(screen.choose(FairnessMenu(Settings(), [RECORD]))) as terminal:
        await terminal.sees("Pick a match to check its shuffles")
        assert "Was it fair?" in terminal.text and "Past matches" not in terminal.text
        terminal.press("enter")
        await terminal.sees("Checking every shuffle")
        seen.set()
        await terminal.sees("VERIFIED")
        assert terminal.text.count("What this cannot prove") == 1
        assert "│ This is this computer's own record" in terminal.text
        terminal.press("end")
        await terminal.loses("VERIFIED")
        shown = [line.strip("│ ") for line in terminal.text.splitlines() if "│" in line]
        assert shown[-5:] == [line.strip() for line in as_reading(report).lines[-5:]]
        terminal.press("escape")
        await terminal.loses("Score:")
        terminal.press("escape")
        assert await terminal.outcome() is None


@terminal_test
async def test_a_record_that_cannot_be_read_says_why_and_leaves_the_list_open(tmp_path):
    (newer := tmp_path / "newer").write_bytes(b"fourhand record 99\n")
    async with showing(screen.choose(FairnessMenu(Settings(), [newer]))) as terminal:
        await terminal.choose("newer")
        await terminal.sees("A newer version of fourhand")
        terminal.press("escape")
        await terminal.sees("Pick a match")
