import pytest

from p2p.engine import UnknownRule, choose_rules


@pytest.mark.parametrize(
    ("game", "preset", "meant"),
    [
        (None, None, "sundial"),
        ("Court Piece", None, "sundial"),
        ("coat piece", None, "sundial"),
        ("COURT_PIECE", "Hokm", "hokm"),
        ("rung", None, "classic"),
        ("Rang", None, "classic"),
        ("court-piece", "rung", "classic"),
        ("hokm", None, "hokm"),
        ("hokm", "hokm", "hokm"),
        ("Double Sir", None, "double-sir"),
        ("all 4s", None, "trinidad"),
        ("AllFours", "TOBAGO", "tobago"),
        (None, "tournament", "tournament"),
        ("Band Rung", None, "hidden-rung"),
        ("band rang", None, "hidden-rung"),
        ("KOT", None, "kot"),
        ("single sar", None, "classic"),
        ("Single Sir", None, "classic"),
        ("حکم", None, "hokm"),
        ("حُكم", None, "hokm"),
        ("رنگ", None, "classic"),
    ],
)
def test_names_as_people_type_them(game, preset, meant):
    assert choose_rules(game, preset).preset.name == meant


def test_switches_as_people_type_them_override_the_preset():
    rules = choose_rules("tournament", None, {"Target": " 21", "game_points": 1, "UNDERTRUMP": "Yes"})
    assert rules.switches == {
        "target": 21,
        "kick-card": 6,
        "game-points": 1,
        "undertrump": True,
        "last-card": False,
        "hang-jack": 3,
    }
    assert choose_rules("tournament").target == 14


@pytest.mark.parametrize(
    ("game", "preset", "switches", "advice"),
    [
        ("cort peace", None, {}, "Did you mean court-piece?"),
        ("hokum", None, {}, "Did you mean hokm?"),
        ("all-fours", "tobgo", {}, "Did you mean tobago?"),
        ("???", None, {}, "The games are court-piece, all-fours."),
        ("all-fours", "hokm", {}, "belongs to Court Piece"),
        ("rung", "hokm", {}, "classic and hokm are different presets"),
        ("all-fours", None, {"undertump": False}, "Did you mean undertrump?"),
        ("court-piece", None, {"kick-card": 2}, "kick-card is a switch of All Fours"),
        ("all-fours", None, {"leader": "dealer"}, "leader is a switch of Court Piece"),
        ("hokm", None, {"ace-rule": True}, "ace-rule is a switch of double-sir"),
        ("hokm", None, {"target": 0}, "It is 1 to 99."),
        ("hokm", None, {"target": 100}, "It is 1 to 99."),
        ("hokm", None, {"target": True}, "It is 1 to 99."),
        ("hokm", None, {"leader": "me"}, "It is dealer or caller."),
        ("3 sar", None, {}, "Did you mean double-sir with first-collect=3?"),
        ("麻将", None, {}, "There is no game '麻将'. The games are"),
        ("classic", None, {"first-collect": 3}, "first-collect is a switch of double-sir"),
        ("sundial", None, {"scoring": "courts"}, "scoring is a switch of classic"),
        ("classic", None, {"dealer-court": 3}, "dealer-court applies only with scoring=courts"),
        ("kot", None, {"dealer-court": 3, "scoring": "points"}, "applies only with scoring=courts"),
        ("kot", None, {"dealer-court": 10}, "It is 1 to 9."),
        ("double-sir", None, {"first-collect": 13}, "It is 2 to 12."),
        ("tobago", None, {"hang-jack": 0}, "It is 1 to 9."),
        ("tobago", None, {"kick-card": 3}, "It is 6 or 2."),
        ("tobago", None, {"last-card": "maybe"}, "It is true or false."),
    ],
)
def test_a_mistake_gets_the_nearest_valid_choice(game, preset, switches, advice):
    with pytest.raises(UnknownRule) as error:
        choose_rules(game, preset, switches)
    assert advice in str(error.value)


@pytest.mark.parametrize(
    ("preset", "switches"),
    [
        ("hidden-rung", {}),
        ("kot", {}),
        ("classic", {"hidden-trump": False}),
        ("classic", {"redeal": True}),
        ("classic", {"scoring": "courts"}),
        ("double-sir", {"first-collect": 3}),
        ("tobago", {"hang-jack": 5}),
    ],
)
def test_the_first_edition_has_no_house_rules(preset, switches):
    assert choose_rules(preset, None, switches).edition == 3
    with pytest.raises(UnknownRule, match="Edition 1"):
        choose_rules(preset, None, switches, edition=1)
