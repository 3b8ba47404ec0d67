import re
from collections import Counter, defaultdict
from random import Random

import pytest

from p2p.bots import advise
from p2p.bots.prospect import Prospect
from p2p.bots.reasons import why
from p2p.bots.search import Budget, search
from tests.bots.claims import CLAIMS, FACES, KINDS, Position
from tests.bots.positions import HIDDEN_RUNG, HOKM, TABLES, TRINIDAD, choices
from tests.engine.stacked import all_fours, court_piece, play, tricks_won_by

FACE, KIND = "|".join(FACES), "|".join(KINDS.values())
SLOTS = dict.fromkeys(["m", "o", "top"], FACE) | dict.fromkeys("MO", KIND)
SLOTS |= dict.fromkeys(["move", "other"], f"(?:{FACE}) of (?:{KIND})s")
PATTERNS = {
    c: re.compile(re.sub(r"<(\w+)>", lambda slot: f"(?P{slot[0]}{SLOTS[slot[1]]})", c)) for c in CLAIMS
}


def checked(deal, move, other, prospects):
    """The claims in the reason for `move` against `other`, all of which hold."""
    sentence, position = why(deal.view(), move, other, prospects), Position(deal, move, other)
    position.gain = lambda part: prospects[move].parts.get(part, 0) - prospects[other].parts.get(part, 0)
    story = f"{sentence} ({move}, not {other}, with {position.hand} after {deal.state.moves})"
    words, made = position.words(), []
    for claim, pattern in PATTERNS.items():
        if found := pattern.search(sentence):
            assert all(said in (words[slot], None) for slot, said in found.groupdict().items()), story
            free = [found[n + 1] for n in range(pattern.groups) if n + 1 not in pattern.groupindex.values()]
            assert CLAIMS[claim](position, *free), story
            made.append(claim)
    assert made, f"nothing checks this: {story}"
    return made


class AnyFigures(defaultdict):
    def get(self, part, default):
        return self[part]


def test_whatever_the_search_finds_each_fact_is_true_and_sets_the_two_moves_apart():
    rng, made, positions = Random(1), Counter(), 0
    last_point = all_fours("5D", score=(13, 0)).after("beg")
    jacks = [
        play(all_fours("5D", [*cards.split(), "AD 2D 3C 4C 6C 7C", "8D"]), f"stand {cards}")
        for cards in ("JD 3D", "3D JD")
    ]
    jacks.append(play(all_fours("5D", ["JD", "QD", "3D", "AD 2D 3C 4C 6C 7C"]), "stand JD QD 3D"))
    openings = [deal for rules in TABLES for seed in range(60) for deal in choices(rules, seed, moves=2)]
    played = [deal for rules in TABLES for seed in range(9) for deal in choices(rules, seed)]
    for deal in [last_point, *jacks] * 10 + openings + played:
        positions += 1
        for _ in range(2):
            pair = rng.sample(deal.view().legal, 2)
            prospects = {move: Prospect(0, AnyFigures(lambda: rng.uniform(-1, 1))) for move in pair}
            made.update(checked(deal, *pair, prospects))
    assert positions > 5000
    assert set(CLAIMS) - set(made) == set()


@pytest.mark.parametrize("rules", [HOKM, HIDDEN_RUNG, TRINIDAD], ids=["hokm", "hidden-rung", "trinidad"])
def test_the_real_search_mostly_gives_a_rule_and_not_bare_figures(rules):
    made = []
    for deal in choices(rules, seed=1):
        verdict = search(deal.view(), Budget("tuned", deals=128), Random(1))
        worst = min(verdict.prospects, key=lambda move: verdict.prospects[move].worth)
        if verdict.prospects[verdict.move].worth > verdict.prospects[worst].worth + 0.05:
            made.append(checked(deal, verdict.move, worst, verdict.prospects))
    assert sum(claims[0].endswith("than") for claims in made) < len(made) / 4


@pytest.mark.parametrize(
    ("hand", "move", "says"),
    [
        ("2D 3D 7C 8C 9H 4H", "stand", "your two is sure of Low"),
        ("AD KD QD 8C 9H 4H", "stand", "your ace can hang the jack"),
        ("3S 4S 7C 8C 9H 4H", "beg", "with no trump you cannot win High or Low"),
    ],
)
def test_the_reason_to_stand_or_beg_names_the_points_at_stake_and_not_the_call_again(hand, move, says):
    advice = advise(all_fours("5D", [hand, "", "", ""]).view())
    assert advice.move == move and says.lower() in advice.why.lower()
    assert advice.why[0].isupper() and move not in advice.why.lower()


def test_only_a_trump_is_better_than_an_ace():
    view = play(court_piece(["AS 3S", "", "", "4S"], "D"), "4S").view()
    figures = dict.fromkeys(view.legal, Prospect())
    assert why(view, "AS", "3S", figures).endswith("this beats the four, and only a trump can take it back.")


def test_a_big_pile_is_counted_in_words_and_not_named_like_a_card():
    view = play(tricks_won_by("0101010101", "double-sir"), "2H 2D 2C").view()
    assert "the leader collects the pile of eleven tricks" in advise(view).why
