"""A table's own rules: the file, the command line and the menus."""

import json
import sys
from pathlib import Path

import pytest

from cli import screen
from cli.commands.common.parser import parse
from cli.failure import Failure
from cli.main import main
from cli.menus.front_door import FrontDoor
from cli.menus.house_rules import HouseRules
from cli.saved_rules import (
    SavedRules,
    as_arguments,
    forget_rules,
    load_saved_rules,
    read_saved_rules,
    remember_choice,
    save_rules,
    saved_rules_path,
)
from cli.settings import Settings, load_settings
from p2p.engine import GAMES, UnknownRule, choose_rules
from tests.cli.plain.typist import piped
from tests.cli.players import LOOPBACK, terminal_test
from tests.cli.terminal import showing

SAMPLE = (Path(__file__).parents[1] / "samples" / "rules.toml").read_bytes().replace(b"\r\n", b"\n")
FRIDAY = choose_rules("hidden-rung", None, {"first-collect": 3, "redeal": True})
MEANT = SavedRules(
    {
        "Friday night": FRIDAY,
        "رنگ خاله": choose_rules("hokm", None, {"scoring": "courts"}),
        "Rum shop": choose_rules("tournament", None, {"hang-jack": 6}),
    },
    chosen="Friday night",
)


def keep(content):
    saved_rules_path().parent.mkdir(exist_ok=True)
    saved_rules_path().write_bytes(content)


def door():
    return FrontDoor(load_settings(), "Asha", LOOPBACK)


def row(menu, label):
    return next(row for row in menu.picture().rows if getattr(row, "label", None) == label)


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE,
        b"\xef\xbb\xbf" + SAMPLE.replace(b"\n", b"\r\n\r\n"),
        SAMPLE.replace(b"hokm", b"HOKM").replace(b"first-collect = 3", b'First_Collect = "3"'),
        SAMPLE.replace(b'chosen = "Friday night"', b'Chosen = "friday-night"').replace(b"true", b'"yes"'),
    ],
    ids=["as written", "on Windows", "in capitals", "in other words"],
)
def test_the_sample_reads_the_same_however_it_was_saved(content):
    assert read_saved_rules(content) == MEANT


def test_what_is_saved_is_the_sample():
    for name, rules in MEANT.by_name.items():
        save_rules(name, rules)
    remember_choice("Friday night")
    assert saved_rules_path().read_bytes() == SAMPLE


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"version = 2", "A newer fourhand wrote it"),
        (b"[ours]\npreset = 'hokm'", r'tables like \[saved."NAME"\]'),
        (b"[saved.ours]\ntarget = 5", "ours: It needs a line like preset"),
        (
            b"[saved.ours]\npreset = 'hokm'\nfirst-collect = 3",
            "ours: first-collect is a switch of double-sir",
        ),
        (b"[saved.ours]\npreset = 'hokm'\n[saved.OURS]\npreset = 'kot'", "'OURS' needs a name of its own"),
        (b"a." * 32_000 + b"a = 1", "more than 200 dots"),
        (b"#" * 70_000, "larger than 64 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_fault_left_alone_and_stops_no_preset(content, cause):
    keep(content)
    with pytest.raises(Failure, match=cause):
        save_rules("Friday", FRIDAY)
    assert saved_rules_path().read_bytes() == content
    assert parse(["play", "hokm"]).rules == choose_rules("hokm")
    assert str(saved_rules_path()) in door().notice


COMMENTED = """\
# Our club
version = 1

# Aunty's
[saved.Khala]
Preset = "kot"  # since 1998
TARGET = 3

# For wet evenings
[saved.Long]
preset = 'hokm'
target = 21  # too long?

# The end
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda: save_rules("long", choose_rules("hokm", None, {"target": 9})), "21", "9"),
        (
            lambda: save_rules("khala", choose_rules("kot", None, {"redeal": True})),
            "TARGET = 3",
            "redeal = true",
        ),
        (
            lambda: save_rules("New", choose_rules("kot")),
            "# The end\n",
            '# The end\n\n[saved.New]\npreset = "kot"\n',
        ),
        (lambda: remember_choice("Long"), "version = 1\n", 'version = 1\nchosen = "Long"\n'),
        (lambda: forget_rules("khala"), '[saved.Khala]\nPreset = "kot"  # since 1998\nTARGET = 3\n\n', ""),
    ],
    ids=["a value", "a switch", "new rules", "the choice", "forgetting"],
)
def test_an_edit_leaves_every_other_line_as_it_was(change, old, new, newline):
    keep(COMMENTED.replace("\n", newline).encode())
    change()
    assert saved_rules_path().read_bytes() == COMMENTED.replace(old, new).replace("\n", newline).encode()


@pytest.mark.parametrize(
    "content",
    [
        b"saved = {a = {preset = 'kot'}, b = {preset = 'hokm'}}",
        b"saved.a.preset = 'kot'\nsaved.b.preset = 'hokm'",
        b"[Saved]\na = {preset = 'kot'}\nb.preset = 'hokm'",
        b"\xef\xbb\xbf[saved.' a']\npreset = 'kot'\n[saved.b]\npreset = 'hokm'",
    ],
)
def test_any_layout_can_be_edited(content):
    keep(content)
    save_rules("c", FRIDAY)
    save_rules("b", FRIDAY)
    remember_choice("c")
    forget_rules("a")
    assert load_saved_rules() == SavedRules({"b": FRIDAY, "c": FRIDAY}, "c")
    forget_rules("b"), forget_rules("c")
    assert load_saved_rules() == SavedRules()


@pytest.mark.skipif(sys.platform == "win32", reason="a symbolic link needs a privilege there")
def test_a_symbolic_link_stays_one_and_a_private_file_stays_private(home, tmp_path):
    home.mkdir()
    (real := tmp_path / "dotfile").write_bytes(SAMPLE)
    real.chmod(0o600)
    saved_rules_path().symlink_to(real)
    save_rules("New", FRIDAY)
    assert saved_rules_path().is_symlink() and "New" in read_saved_rules(real.read_bytes()).by_name
    assert real.stat().st_mode & 0o777 == 0o600


def test_nothing_is_saved_that_would_be_too_large_to_read():
    keep(content := b"version = 1\n" + b"#" * 65_500 + b"\n")
    with pytest.raises(Failure, match="would be larger than 64 kB"):
        save_rules("Friday", FRIDAY)
    assert saved_rules_path().read_bytes() == content


@pytest.mark.parametrize("name", ["Hokm", "single sar", "all 4s", "", "?!", "x" * 25])
def test_a_name_must_be_new_and_easy_to_type(name):
    with pytest.raises(Failure):
        save_rules(name, FRIDAY)
    assert not saved_rules_path().exists()


def test_rules_are_saved_chosen_like_a_preset_and_forgotten(capsys):
    assert main(["rules", *as_arguments(FRIDAY), "--save", 'Bo\'s "$(night)"']) == 0
    assert capsys.readouterr().out.endswith("fourhand play bos-night\n")
    for words in (["bos-night"], ["BOS", "night"], ["court-piece", "--rules", "bosnight"]):
        assert parse(["host", *words]).rules == FRIDAY
    assert parse(["play", "bos-night", "--rule", "First Collect=5"]).rules["first-collect"] == 5
    with pytest.raises(UnknownRule, match="belongs to Court Piece"):
        parse(["play", "all-fours", "--rules", "bos-night"])
    with pytest.raises(UnknownRule, match="You have saved Bo's"):
        parse(["play", "bos"])
    assert main(["rules"]) == 0 and "hidden-rung, first-collect=3" in capsys.readouterr().out
    assert main(["rules", "--forget", "bos night", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"forgot": 'Bo\'s "$(night)"'}
    assert load_saved_rules() == SavedRules()


def test_forgetting_the_chosen_rules_leaves_the_door_at_a_preset():
    keep(SAMPLE)
    assert row(door(), "Game").value == "Friday night"
    forget_rules("friday night")
    assert row(door(), "Game").value == "Court Piece"


@pytest.mark.parametrize("preset", [preset.name for game in GAMES for preset in game.presets])
def test_every_value_of_every_switch_can_be_set_from_the_menu(preset):
    usual = choose_rules(preset)
    for switch in (switch for switch in usual.game.switches if switch.name in usual.switches):
        told = []
        for value in switch.choices:
            menu = HouseRules(Settings(), usual, told.append)
            choice = row(menu, switch.name)
            assert value in choice.options
            choice.choose(value)
            menu.back()
        others = [value for value in switch.choices if value != usual[switch.name]]
        assert told == [choose_rules(preset, None, {switch.name: value}) for value in others]
        assert parse(["play", *as_arguments(told[0])]).rules == told[0]


def test_dealer_court_comes_and_goes_with_the_scoring_that_it_belongs_to():
    menu = HouseRules(Settings(), choose_rules("classic"), print)
    assert "dealer-court" not in [getattr(row, "label", None) for row in menu.picture().rows]
    row(menu, "scoring").choose("courts")
    row(menu, "dealer-court").choose(3)
    assert menu.rules == choose_rules("classic", None, {"scoring": "courts", "dealer-court": 3})
    row(menu, "scoring").choose("points")
    assert menu.rules == choose_rules("classic")


@terminal_test
async def test_house_rules_are_set_on_the_screen_saved_and_there_next_time():
    Settings().keep("rules", "hidden-rung")
    async with showing(screen.choose(door())) as terminal:
        await terminal.choose("House rules")
        await terminal.choose("first-collect")
        await terminal.choose("redeal")
        await terminal.sees("Hidden Rung*")
        await terminal.choose("Save as")
        terminal.press("Friday night", "enter")
        await terminal.sees("Forget")
        terminal.press("escape")
        await terminal.sees("Quick game")
    async with showing(screen.choose(door())) as terminal:
        await terminal.sees("Friday night")
        await terminal.choose("Host")
        assert parse(await terminal.outcome()).rules == FRIDAY


def test_under_plain_a_number_is_typed_as_itself():
    Settings().keep("rules", "double-sir")
    said = piped([], ["house", "first", "1", "first", "3", "save", "3 sar", "done", "q"]).stdout
    assert "first-collect? Type 2 to 12." in said and "'1' is not one of those" in said
    assert load_saved_rules().by_name == {"3 sar": choose_rules("double-sir", None, {"first-collect": 3})}
