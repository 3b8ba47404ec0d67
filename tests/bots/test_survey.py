"""The quick search of a whole deal."""

from random import Random

import pytest

from p2p.bots import unseen
from p2p.bots.search import Budget, search
from p2p.bots.survey import is_choice_of_card, survey
from tests.bots.positions import HIDDEN_RUNG, HOKM, TABLES, TRINIDAD, choices, name


def views_of(rules, seed):
    return [deal.view() for deal in choices(rules, seed) if is_choice_of_card(deal.view())]


def figures(prospects):
    return {card: (prospect.worth, prospect.parts) for card, prospect in prospects.items()}


@pytest.mark.parametrize("rules", TABLES, ids=name)
def test_a_view_learns_nothing_from_other_seats_or_from_later_play(rules):
    views, budget = views_of(rules, 3), Budget("tuned", deals=64, pool=256)
    together = survey(views, budget)
    for view, prospects in list(zip(views, together, strict=True))[1::5]:
        assert set(prospects) == set(view.legal)
        assert figures(prospects) == figures(survey([view], budget)[0])


@pytest.mark.parametrize("rules", [HOKM, HIDDEN_RUNG, TRINIDAD], ids=name)
def test_from_the_same_sample_it_finds_exactly_what_the_bots_own_search_does(rules, monkeypatch):
    monkeypatch.setattr("p2p.bots.survey.STARTS", unseen.STARTS)
    monkeypatch.setattr("p2p.bots.inference.THIN", 0)
    views, budget, compared = views_of(rules, 4)[::3], Budget("tuned", deals=64, pool=256), 0
    for view, prospects in zip(views, survey(views, budget), strict=True):
        searched = search(view, budget, Random(0)).prospects
        if len(set(map(id, searched.values()))) > 1:  # or else it only glanced
            assert figures(prospects) == figures(searched)
            compared += 1
    assert compared > 2
