from dataclasses import dataclass
from random import Random

import pytest

from p2p.bots import LEVELS, UnknownBot, advise, make_bot, parse_bot, review
from p2p.bots.unseen import Unseen
from p2p.engine import DECK, Award, Game, OpenDeal, Preset, Rules, State, View
from tests.bots.positions import HIDDEN_RUNG, SUNDIAL, TABLES, TRINIDAD, choices, in_lane, name


@pytest.mark.parametrize("rules", TABLES, ids=name)
def test_every_level_moves_legally_under_every_preset(rules):
    first, *later = choices(rules, seed=11)
    for level, deals in {"random": later, "easy": later, "normal": later[::6], "strong": later[-2:]}.items():
        for deal in [first, *deals]:
            assert make_bot(level, seed=1).choose(deal.view()) in deal.view().legal


@pytest.mark.parametrize("rules", [HIDDEN_RUNG, TRINIDAD], ids=name)
@pytest.mark.parametrize("level", LEVELS)
def test_rearranging_the_hidden_cards_never_changes_a_choice(level, rules):
    for deal in [deal for deal in choices(rules, seed=12) if deal.state.trick][2:12:4]:
        view = deal.view()
        rearranged = in_lane(deal, Unseen(view, view.state.hand_size).sample(8, Random(1)), 0)
        assert list(map(set, rearranged.hands)) != list(map(set, deal.hands))
        assert make_bot(level, seed=7).choose(rearranged.view()) == make_bot(level, seed=7).choose(view)


def test_a_bot_that_has_played_another_seat_has_learnt_nothing_from_it():
    deals, veteran = choices(TRINIDAD, seed=13)[:6], make_bot("normal", seed=3)
    moves = [veteran.choose(deal.view()) for deal in deals]
    assert moves == [make_bot("normal", seed=3).choose(deal.view()) for deal in deals]


def test_the_seed_decides_what_random_plays():
    view = choices(SUNDIAL, seed=1)[1].view()
    assert len({make_bot("random", seed).choose(view) for seed in range(20)}) > 5


@dataclass(frozen=True)
class Knockout(State):
    """A game that the bots have never heard of: three cards, a word from the dealer, and no trumps."""

    def on_start(self):
        return self.deal_out(3)

    def on_dealt(self):
        return self.ask(self.dealer, "single", "double")

    def on_decision(self, move):
        return self.lead(self.eldest)

    def on_trick(self, winner):
        state = self.collect(winner)
        if len(self.tricks) < 3:
            return state.lead(winner)
        return state.award(Award("last", winner % 2, 1)).finish(self.eldest)

    def forfeit(self, absent_team):
        return self.thrown_in()


@pytest.mark.parametrize("level", LEVELS)
def test_bots_and_the_coach_get_through_a_game_that_they_do_not_know(level):
    preset = Preset("plain", "Whist", "", {"target": 3})
    rules = Rules(Game("knockout", "Knockout", Knockout, (preset,)), preset)
    deal, bot, decisions = OpenDeal.start(rules.start(0), Random(4).sample(DECK, 52)), make_bot(level), []
    while not deal.state.over:
        view = deal.view()
        assert advise(view).move in view.legal
        decisions.append((view, bot.choose(view)))
        deal = deal.after(decisions[-1][1])
    assert len(decisions) == 13
    assert review(decisions) == []


def test_the_order_in_which_a_hand_is_held_changes_nothing():
    view = choices(SUNDIAL, seed=2)[1].view()
    backwards = View(view.state, view.seat, view.hand[::-1])
    for level in ("random", "easy", "normal"):
        assert make_bot(level, seed=1).choose(view) == make_bot(level, seed=1).choose(backwards)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(" Strong ", "strong"), ("EASY", "easy"), ("Exec: python My.py", "exec:python My.py")],
)
def test_names_work_as_people_type_them(typed, meant):
    assert parse_bot(typed) == meant


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("strnog", "Did you mean strong?"),
        ("", "The bots are random, easy, normal, strong and exec:COMMAND"),
        ("exec:", "needs a command"),
        ("exec:python 'my bot.py", "no closing quotation"),
    ],
)
def test_a_mistaken_name_is_explained(typed, says):
    with pytest.raises(UnknownBot, match=says):
        parse_bot(typed)
