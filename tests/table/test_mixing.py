"""Who mixes a hand, and what the places of played cards then tell."""

from collections import Counter

import pytest

from p2p.engine import DECK
from p2p.table.events import Dealt
from p2p.table.steps import Mix
from tests.table.cheating import RecordingDevice
from tests.table.lan import Lan


def at_the_first_lead(rules, calls, seed=0, **options):
    lan = Lan(rules, seed=seed, device=RecordingDevice, **options).start()
    lan.choose = lambda view: next(move for move in view.legal if move.startswith(calls))
    return lan, lan.pause_when(lambda view: view.state.trick).table.turn.state


def mixers(lan):
    return {device.number for device in lan for kind, *_ in device.moments if kind is Mix}


@pytest.mark.parametrize("rules", ["sundial", "hidden-rung"])
def test_in_court_piece_only_the_caller_mixes(rules):
    lan, state = at_the_first_lead(rules, ("trump", "hide"))
    assert mixers(lan) == {state.caller}


@pytest.mark.parametrize("calls", [("stand",), ("beg", "take-one")])
def test_nobody_mixes_where_no_card_came_after_a_call(calls):
    assert mixers(at_the_first_lead("all-fours", calls)[0]) == set()


def test_after_a_run_the_eldest_and_the_dealer_mix():
    lan, state = at_the_first_lead("all-fours", ("beg", "run"))
    assert mixers(lan) == {state.eldest, state.dealer}


def test_the_places_of_the_callers_cards_do_not_tell_which_came_first():
    """Unmixed, the four left of the first five would lie at places 0 to 3 every time."""
    lan, state = at_the_first_lead("hidden-rung", ("hide",))
    caller = lan[state.caller]
    first_five = caller.told(Dealt)[0].hands[state.caller]
    deal, me = caller.log.flow.deals[-1], caller.table.me
    four_places = Counter()
    for _ in range(30):
        (mixed,) = Mix((me.device,), deal, {state.caller}).write(b"", me)
        cards = [DECK[me.card(deal, pair)] for pair in mixed.f]
        four_places[frozenset(cards.index(card) for card in first_five if card in cards)] += 1
    assert len(four_places) > 15  # of 495
    assert set().union(*four_places) == set(range(12))
    dealt = {A for A, _ in deal.decks[-1]}
    assert dealt.isdisjoint(A for A, _ in deal.held[state.caller]), "a mixed pair can be traced to the deck"
