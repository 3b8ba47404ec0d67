import json
from argparse import Namespace

import pytest

from cli.commands import rules as command
from cli.games import describe, differences
from p2p.engine import GAMES, choose_rules

PRESETS = [preset.name for game in GAMES for preset in game.presets]


@pytest.fixture
def page(capsys):
    def run(rules, game_given=True, as_json=False):
        command.run(Namespace(rules=rules, game_given=game_given, json=as_json, save=None, forget=None))
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("preset", "switches", "sentence"),
    [
        ("sundial", {}, "The dealer leads the first trick"),
        ("sundial", {}, "The caller, the player on the dealer's left,"),
        ("sundial", {"target": 5}, "The first team to reach 5 wins"),
        ("classic", {}, "the dealer's team scores 2 for a win and 4 for a court"),
        ("classic", {}, "or the dealer's partner after a court"),
        ("hokm", {}, "The caller's team scores 1 for a win and 2 for a court"),
        ("hokm", {}, "the same dealer deals again, even after a court"),
        ("double-sir", {"ace-rule": True}, "both won with aces do not collect"),
        ("sundial", {}, "This is the basic game"),
        ("hokm", {}, "Its players say hakem for caller, hokm for trump and kot for court."),
        ("hidden-rung", {"first-collect": 3}, "Nothing is collected before trick 3."),
        ("kot", {}, "So is winning 7 hands in a row"),
        ("trinidad", {"hang-jack": 6}, "or 6 for capturing"),
        ("trinidad", {}, "2 for a six"),
        ("tobago", {}, "2 for a two"),
        ("tournament", {}, "Game is 2"),
        ("tournament", {}, "a lower trump only if"),
        ("trinidad", {"last-card": True}, "the last card is kicked too"),
    ],
)
def test_the_rules_are_those_in_force(preset, switches, sentence):
    assert sentence in " ".join(describe(choose_rules(preset, None, switches)))


@pytest.mark.parametrize("preset", PRESETS)
def test_every_value_of_every_switch_shows_in_the_rules_and_the_differences(preset):
    usual = choose_rules(preset)
    for switch in usual.game.switches:
        if switch.name in usual.preset.defaults:
            tables = [
                choose_rules(preset, None, {**switch.needs, switch.name: value}) for value in switch.choices
            ]
            for words in (describe, differences):
                assert len({tuple(words(table)) for table in tables}) == len(tables)


@pytest.mark.parametrize(
    ("preset", "switches", "phrases"),
    [
        ("sundial", {"target": 3}, []),
        ("sundial", {"target": 5, "leader": "caller"}, ["first to 5", "the caller leads"]),
        ("tournament", {}, ["Game is worth 2", "no undertrumping"]),
        ("tobago", {"kick-card": 6}, []),
    ],
)
def test_only_what_differs_from_the_default_is_listed(preset, switches, phrases):
    assert differences(choose_rules(preset, None, switches)) == phrases


def test_a_regions_customs_count_as_differences():
    assert {"a hand ends at 7 tricks", "the dealer's team scores 1, or 3 for a court"} < set(
        differences(choose_rules("hokm"))
    )


@pytest.mark.parametrize("columns", [50, 80])
@pytest.mark.parametrize("preset", PRESETS)
def test_the_page_fits_the_terminal_and_lists_presets_and_switches(page, monkeypatch, preset, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    rules = choose_rules(preset)
    text = page(rules)
    assert max(map(len, text.splitlines())) < columns
    assert all(f"\n  {other.name} " in text for other in rules.game.presets)
    assert all(f"\n  {name}=" in text for name in rules.preset.defaults)
    assert ("ace-rule" in text) == (preset in ("double-sir", "hidden-rung"))


def test_with_no_game_named_the_page_points_to_the_other(page):
    assert "fourhand rules all-fours" in page(choose_rules(), game_given=False)
    assert "fourhand rules all-fours" not in page(choose_rules())


def test_the_basic_game_goes_by_its_typed_name_only_where_that_can_be_typed(page):
    assert "sundial" not in " ".join(describe(choose_rules("sundial")))
    assert "Different from basic Court Piece:" in page(choose_rules("hokm"))


def test_the_rules_as_json(page):
    rules = choose_rules("hokm", None, {"target": 5})
    answer = json.loads(page(rules, as_json=True))
    assert (answer["game"], answer["rules"]) == ("court-piece", "hokm")
    assert answer["switches"] == {
        "target": 5,
        "leader": "caller",
        "hidden-trump": False,
        "redeal": False,
        "scoring": "points",
    }
    assert answer["text"] == list(describe(rules))
    assert answer["presets"]["hokm"]["target"] == 7
