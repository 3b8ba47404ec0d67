import pytest

from p2p.bots.deals import Deals
from p2p.bots.facts import SUIT_FACTS, TURN_FACTS
from p2p.bots.games import TACTICS
from p2p.bots.inference import weights
from p2p.bots.playbook import KINDS, ORDERS, Playbook
from p2p.bots.tells import tells
from tests.bots.positions import HIDDEN_RUNG, SUNDIAL, TRINIDAD, name, random_deal

VARIETIES = [SUNDIAL, HIDDEN_RUNG, TRINIDAD]


def midway(rules):
    view = random_deal(rules, seed=1)[14].view()
    return TACTICS[rules.game.name], Deals.known_to(view), view.state


@pytest.mark.parametrize("rules", VARIETIES, ids=name)
@pytest.mark.parametrize("level", ["easy", "tuned"])
def test_even_a_rule_that_is_seldom_reached_is_in_words_that_exist(rules, level):
    tactics, deals, state = midway(rules)
    book, known = (
        tactics.book(state, level),
        {*SUIT_FACTS, *TURN_FACTS, *tactics.playout(deals, state).facts()},
    )
    for rule in (rule for rules in book.rules for rule in rules):
        assert rule.pick[0] in ORDERS and rule.pick[1] in KINDS
        assert {fact for fact, _ in rule.conditions} <= known
    assert {str(rules[-1]) for rules in book.rules} == {"lowest card"}
    assert Playbook.parse(str(book)) == book


@pytest.mark.parametrize("rules", VARIETIES, ids=name)
def test_the_weights_are_of_facts_that_are_still_told(rules):
    tactics, deals, state = midway(rules)
    *_, last = tells(tactics, deals, state, range(4))
    assert {"tuned", "neither"} <= set(weights(tactics.variety(state))["card"]) <= set(last.facts)
