"""Names and talk in any script, on terminals that measure them otherwise than we do."""

import unicodedata
from types import SimpleNamespace

import pyte.screens
import pytest

from cli import screen
from cli.menus.menu import Choice, Menu, MenuPicture, named
from cli.screen.canvas import width_of
from cli.settings import Settings
from cli.words.glyphs import has_known_width
from p2p.device.players import Player
from tests.cli.players import at_table, known_deal, seated, terminal_test
from tests.cli.terminal import showing

NAMES = ["Bo🇹🇹", "李小龙" * 8, "क्षत्रिय", "عائشہ بیگم"]


async def screens(match):
    """Cell by cell, as the names move about and cards come and go beside them."""
    seen = []
    async with at_table(match) as terminal:
        await terminal.sees("Pass the keyboard")
        for typed in ("h", "ad", "6d"):
            terminal.press("space")
            await terminal.sees("←→ pick")
            seen.append(terminal.cells)
            match.say(0, "🇹🇹 ｗｉｄｅ e\u0301 ก็ " * 8)
            terminal.press(typed, "enter")
            await terminal.sees("Pass the keyboard")
            seen.append(terminal.cells)
    return seen


@pytest.mark.parametrize("width", [1, 2])
@terminal_test
async def test_no_name_or_talk_disturbs_a_cell_outside_its_own_place(width, monkeypatch):
    def measured_by(measure):
        monkeypatch.setattr(pyte.screens, "wcwidth", lambda c: 1 if has_known_width(c) else measure(c))
        return screens(known_deal("court-piece", [Player("human", name) for name in NAMES]))

    # Left to itself, pyte stops drawing at a mark of no width that is not a combining one.
    marks = SimpleNamespace(combining=lambda character: True, normalize=unicodedata.normalize)
    monkeypatch.setattr(pyte.screens, "unicodedata", marks)
    meant, shown = await measured_by(width_of), await measured_by(lambda character: width)
    cells = [
        (wanted, got)
        for pair in zip(meant, shown, strict=True)
        for rows in zip(*pair, strict=True)
        for wanted, got in zip(*rows, strict=True)
    ]
    assert any(wanted != got for wanted, got in cells), "the two terminals measure alike"
    assert [
        (wanted, got) for wanted, got in cells if wanted and has_known_width(wanted) and wanted != got
    ] == []


@terminal_test
async def test_a_click_finds_its_row_beside_a_name_in_another_script():
    class Sizes(Menu):
        def picture(self):
            size = Choice("李e\u0301🇹🇹", named(["small", "middling", "large"]), "middling", self.finish)
            return MenuPicture("Sizes", (), [size])

    async with showing(screen.choose(Sizes(Settings()))) as terminal:
        await terminal.sees("middling")
        terminal.click("◂")
        assert await terminal.outcome() == "small"


@terminal_test
async def test_a_name_with_vowel_signs_is_whole_where_each_takes_a_cell(monkeypatch):
    """As under the GNU C library's `wcwidth`, which tmux and many terminals go by."""
    monkeypatch.setattr(pyte.screens, "wcwidth", lambda character: 1)
    async with at_table(known_deal("court-piece", seated("किशोर", "Bo"))) as terminal:
        await terminal.sees("Pass the keyboard to किशोर.")
        assert "▸ किशोर " in terminal.text and "किशोर & Reza" in terminal.text
        assert all(line[-2:] == "0 " for line in terminal.text.splitlines() if " & " in line)
