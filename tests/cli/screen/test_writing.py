import pytest

from cli.menus.tables import TablePicker
from cli.screen.writing import Writing
from cli.settings import Settings
from p2p.device.nearby import TableInfo
from tests.cli.players import LOOPBACK


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("left left x", "good luxck"),
        ("home delete G end !", "Good luck!"),
        ("c-w", "good "),
        ("left backspace c-k", "good lu"),
        ("left c-u", "k"),
        ("home 1 2 3 4 5", "123good luck"),
    ],
)
def test_a_line_is_edited_at_its_cursor_and_within_its_limit(keys, text):
    line = Writing(12, "good luck")
    for key in keys.split():
        line.press(key)
    assert line.text == text


@pytest.mark.parametrize(
    "typed",
    [
        "42-518-907",
        "fourhand join 42-518-907",
        "  Fourhand  JOIN 42 518 907 ",
        "$ uv run fourhand join 42-518-907",
        "fourhand join fourhand://192.168.1.20:47520/42-518-907",
    ],
)
def test_the_code_box_takes_the_hosts_own_line(typed):
    table, joined = TableInfo("Zubair", "all-fours", "trinidad", 3, "127.0.0.1:47520", needs_code=True), []
    picker = TablePicker(Settings(), LOOPBACK)
    picker.finish = joined.append
    picker.tables.pick(table)
    picker.current.picture().only_entry.enter(typed)
    assert joined == [("127.0.0.1:47520", ["42-518-907"])]
