import doctest
import random
from collections import Counter

import pytest

import p2p.engine
from p2p.engine import DECK, GAMES, IllegalMove, OpenDeal, Play, choose_rules
from p2p.engine.open_deal import cut_for_dealer
from tests.engine.stacked import court_piece, fill, play

EVERY_PRESET = [choose_rules(preset.name) for game in GAMES for preset in game.presets]
SWITCHED = [
    choose_rules("double-sir", None, {"ace-rule": True, "leader": "dealer"}),
    choose_rules("tobago", None, {"last-card": True, "undertrump": False, "target": 7}),
    choose_rules("hidden-rung", None, {"first-collect": 5, "redeal": True}),
    choose_rules("sundial", None, {"hidden-trump": True, "redeal": True}),
    choose_rules("kot", None, {"hidden-trump": True, "target": 1}),
]
CALLS = ["trump C", "trump S", "stand", "beg", "take-one", "run", "hide", "hide 7H", "show", "redeal"]


def test_the_engines_own_example():
    failed, attempted = doctest.testmod(p2p.engine)
    assert attempted
    assert not failed


def test_the_highest_cut_deals():
    assert cut_for_dealer(fill(["KS", "2C", "AC", "QH"])) == (2, [{0: "KS", 1: "2C", 2: "AC", 3: "QH"}])


def test_only_the_seats_tied_for_highest_cut_again():
    dealer, rounds = cut_for_dealer(fill(["2S", "KC", "2H", "KH", "5C", "5D", "3C", "4C"]))
    assert (dealer, rounds[1:]) == (3, [{1: "5C", 3: "5D"}, {1: "3C", 3: "4C"}])


def test_a_cut_that_ties_through_the_whole_deck_still_ends():
    dealer, rounds = cut_for_dealer(sorted(DECK))
    assert (dealer, len(rounds)) == (0, 13)


def test_a_view_holds_one_hand_and_what_is_public():
    deal = play(court_piece(["3H", "AH", "TH", "KH"], trump="S", score=(1, 0)), "KH 3H")
    assert deal.view().to_json() == {
        "game": "court-piece",
        "rules": "sundial",
        "switches": {"target": 3, "leader": "dealer", "hidden-trump": False, "redeal": False},
        "seat": 1,
        "dealer": 3,
        "score": [1, 0],
        "hand": list(deal.hands[1]),
        "trump": "S",
        "kicks": [],
        "moves": ["trump S", "KH", "3H"],
        "tricks": [{"leader": 3, "cards": ["KH", "3H"]}],
        "legal": [card for card in deal.hands[1] if card[1] == "H"],
    }


def strength(card):
    return "23456789TJQKA".index(card[0])


def allowed(state, hand):
    """The following rules a second time, as a player would say them and without `requires`."""
    if not state.trick.cards:
        return set(hand)
    led, trump = state.trick.cards[0][1], state.trump
    followers, trumps = ({card for card in hand if card[1] == suit} for suit in (led, trump))
    if state.rules.get("hidden-trump") and "show" not in state.moves:
        return followers or {"show"}
    if state.moves[-1] == "show":
        return trumps or set(hand)
    if state.rules.game.name == "court-piece" or led == trump:
        return followers or set(hand)
    cards = followers | trumps if followers else set(hand)
    if not state.rules["undertrump"] and trumps != set(hand):
        best = max((strength(card) for card in state.trick.cards if card[1] == trump), default=-1)
        cards -= {card for card in trumps if strength(card) < best}
    return cards


def check_position(deal, chance):
    state, view = deal.state, deal.view()
    held = [card for hand in deal.hands for card in hand]
    if deal.hidden:
        held.append(deal.hidden)
    played = [card for _, card in state.plays]
    assert sorted([*held, *played, *state.kicks, *deal.deck[state.top :]]) == sorted(DECK)
    public = repr(state)
    assert not [card for card in held if card != state.shown and card in public], "the state is public"
    assert state.winner is None
    assert view.legal
    if isinstance(state.next, Play):
        assert set(view.legal) == allowed(state, view.hand)
    for move in {*chance.sample([*DECK, *CALLS], 2), *view.hand} - set(view.legal):
        with pytest.raises(IllegalMove):
            deal.after(move)


def check_result(state, score_before):
    for trick in state.tricks:
        suit = state.trump if any(card[1] == state.trump for card in trick.cards) else trick.cards[0][1]
        best = max((card for card in trick.cards if card[1] == suit), key=strength)
        assert trick.winner == (trick.leader + trick.cards.index(best)) % 4
    assert [trick.leader for trick in state.tricks[1:]] == [trick.winner for trick in state.tricks[:-1]]
    assert state.pile == 0
    for team in (0, 1):
        assert state.score[team] == score_before[team] + sum(a.points for a in state.awards if a.team == team)
    assert (state.next.next_dealer is None) != (state.winner is None)
    assert min(state.score) < state.rules.target
    if state.moves[-1:] == ("redeal",):
        assert (state.awards, state.next.next_dealer) == ((), state.dealer)
    elif state.rules.game.name == "court-piece":
        (award,) = state.awards
        assert state.tricks_won[award.team] >= 7
    else:
        assert len(state.tricks) in (0, state.hand_size)
        assert state.hand_size in (6, 9, 12)
        assert max(Counter(a.name for a in state.awards if a.name != "kick").values(), default=1) == 1


@pytest.mark.parametrize("rules", EVERY_PRESET + SWITCHED, ids=repr)
def test_random_matches_keep_every_invariant(rules):
    chance = random.Random(repr(rules))
    start, deals = rules.start(0), 0
    while deals < 25 or start.score != (0, 0):
        deal = OpenDeal.start(start, chance.sample(DECK, 52))
        while not deal.state.over:
            check_position(deal, chance)
            deal = deal.after(chance.choice(deal.view().legal))
        check_result(deal.state, start.score)
        assert not any(deal.view(seat).legal for seat in range(4))
        deals += 1
        start = deal.state.next_deal() if deal.state.winner is None else rules.start(chance.randrange(4))
