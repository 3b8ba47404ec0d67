import pytest

from p2p.bots.deals import Deals
from p2p.bots.facts import SUIT_FACTS, TURN_FACTS
from p2p.bots.games import TACTICS
from p2p.bots.inference import weights
from p2p.bots.playbook import KINDS, ORDERS, Playbook
from p2p.bots.tells import tells
from p2p.engine import View
from tests.bots.positions import HIDDEN_RUNG, SUNDIAL, TRINIDAD, name, random_deal
from tests.engine.stacked import all_fours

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


@pytest.mark.parametrize(
    ("cards", "let_go"),
    [
        ("TD 3D", {"previous"}),
        ("TD JD", set()),  # it took the ten
        ("TD 3C", set()),  # it trumped
        ("TD KH", {"previous"}),  # a higher card of another suit takes nothing
        ("9D 3D", set()),  # there was nothing to take
        ("TD 3D 4D", {"partner"}),  # the third player's partner was winning
        ("TD 3D 4D 5D", {"next", "previous"}),
        ("TD 3D AD 5D", {"next", "previous"}),
        ("TD 3D 4D AD", {"partner"}),
    ],
)
def test_it_remembers_who_let_a_ten_go_untrumped(cards, let_go):
    state = all_fours("2C").after("stand").state
    for card in cards.split():
        state = state.after(card)
    deals = Deals.known_to(View(state, 0, ()))
    facts = TACTICS["all-fours"].replay(deals, state).facts()
    assert {who for who in ("next", "partner", "previous") if facts[f"{who}-let-go"]} == let_go
