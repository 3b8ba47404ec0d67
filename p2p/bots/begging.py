"""All Fours before the cards: stand or beg, and take one or run."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from random import Random

from p2p.bots.deals import SUIT_AND_RANK, Deals
from p2p.bots.lanes import LaneCount, Lanes, Run, anywhere
from p2p.bots.playbook import Playbook
from p2p.bots.prospect import LaneAwards, Prospect
from p2p.bots.tactics import Tactics, Tell
from p2p.bots.unseen import Unseen
from p2p.bots.worth import Worth
from p2p.engine import DECK, Award, State, View
from p2p.engine.all_fours import AllFours
from p2p.engine.cards import SUITS, Suit, rank, suit, team

#           2  3  4  5  6  7  8  9  T  J  Q  K  A
STRENGTH = (6, 5, 4, 3, 3, 3, 3, 3, 4, 6, 5, 7, 9)  # of each trump: the ends of the suit are High and Low
TO_STAND = 5
TO_TAKE_ONE = 10


def rule_of_thumb(view: View) -> str:
    """The call that the strength of this hand's trumps suggests."""
    state, deals = view.state, Deals.known_to(view)
    if view.seat == state.eldest:
        return "stand" if stands(deals, state) else "beg"
    return "take-one" if gives_one(deals, state) else "run"


def stands(deals: Deals, state: State) -> Lanes:
    """The lanes in which the eldest stands, by rule of thumb."""
    return _strength(deals, state, state.eldest).over(TO_STAND - 1)


def gives_one(deals: Deals, state: State) -> Lanes:
    """The lanes in which the dealer answers a beg with Take One, by rule of thumb."""
    if state.score[team(state.eldest)] + 1 >= state.rules.target:
        return 0
    return _strength(deals, state, state.dealer).over(TO_TAKE_ONE - 1)


def tells(deals: Deals, state: State) -> Iterator[Tell]:
    """What the eldest's and the dealer's calls give away.

    After a run they were about another suit, and were made on fewer cards, so they say less.
    """
    bids = [move for move in state.moves[:2] if move not in DECK]
    for seat, bid in zip((state.eldest, state.dealer), bids, strict=False):
        kicked = deals.hands[seat][SUITS.index(suit(state.kicks[0]))]
        length, strength = LaneCount.of(kicked), _strength(deals, state, seat)
        facts = {f"length>{number}": length.over(number) for number in range(4)}
        facts |= {f"strength>{number}": strength.over(number) for number in (3, 4, 6, 8, 10, 13, 16)}
        facts |= {f"holds-{face}": kicked[rank(f"{face}C")] for face in "23TJQKA"}
        yield Tell(seat, (f"{bid} and run" if "run" in bids and bid != "run" else bid,), facts)


def weigh(tactics: Tactics, view: View, book: Playbook, width: int, rng: Random) -> dict[str, Prospect]:
    """What each of this seat's two calls leads to, on `width` sampled deals."""
    state, worth = view.state, Worth(view.state, team(view.seat))
    deals = Unseen(view, state.hand_size).sample(width, rng)
    (outcomes,) = _played(tactics, book, deals, state, suit(state.kicks[0])).values()
    run = _run(tactics, view, book, width, rng)

    def one_given(where: Lanes) -> Prospect:
        score = state.award(Award("take-one", team(state.eldest), 1)).score
        return Prospect.of(worth, score, outcomes, where).noting(
            {"one": -1 if view.seat == state.dealer else 1}
        )

    if view.seat == state.dealer:
        return {
            "take-one": one_given(deals.everywhere ^ stands(deals, state) or deals.everywhere),
            "run": run,
        }
    gives = gives_one(deals, state)
    chance = gives.bit_count() / width
    return {
        "stand": Prospect.of(worth, state.score, outcomes, deals.everywhere),
        "beg": Prospect.blend([(chance, one_given(gives)), (1 - chance, run)]),
    }


def _played(
    tactics: Tactics, book: Playbook, deals: Deals, state: State, trumps: str
) -> dict[Suit, list[LaneAwards]]:
    """How `deals` end with each of these suits as trump. One playout serves for all of them."""
    side_by_side = Deals.joined([deals.with_trump(trump) for trump in trumps])
    outcomes = tactics.outcomes(book.finish(tactics.playout(side_by_side, state.lead(state.eldest))))
    return {
        trump: [(lanes >> number * deals.width & deals.everywhere, awards) for lanes, awards in outcomes]
        for number, trump in enumerate(trumps)
    }


def _run(tactics: Tactics, view: View, book: Playbook, width: int, rng: Random) -> Prospect:
    """What running the pack leads to, over every card that could be kicked.

    A second run is judged on the nine-card hands of the first, with the points of its own kick added.
    """
    state, worth = view.state, Worth(view.state, team(view.seat))
    assert isinstance(state, AllFours)
    first, dealers = suit(state.kicks[0]), team(state.dealer)
    unseen, longer = Unseen(view, state.hand_size + 3), replace(state, hand_size=state.hand_size + 3)
    deals = unseen.sample(width // 2, rng)
    outcomes = _played(tactics, book, deals, longer, SUITS.replace(first, ""))

    # Kicks of one suit that score alike are judged on one of them, in the lanes where nobody holds it.
    alike = Counter((suit(card), state.kick_points(card)) for card in unseen.cards)
    undealt = {}
    for card in unseen.cards:
        s, r = SUIT_AND_RANK[card]
        where = deals.everywhere ^ anywhere(hand[s][r] for hand in deals.hands)
        kind = suit(card), state.kick_points(card)
        if kind not in undealt or card[0] == "8":
            undealt[kind] = where

    @cache
    def kicking(score: tuple[int, int], kicks_left: int) -> Prospect:
        if not kicks_left or max(score) >= state.rules.target:
            return Prospect(worth.of(score))
        chances = []
        for (kicked, points), cards in alike.items():
            after = replace(state, score=score).award(Award("kick", dealers, points)).score
            then = kicking(after, kicks_left - 1) if kicked == first else playing(after, kicked, points)
            kick = {"kick": points if worth.side == dealers else -points}
            chances.append((cards / len(unseen.cards), then.noting(kick)))
        return Prospect.blend(chances)

    @cache
    def playing(score: tuple[int, int], kicked: Suit, points: int) -> Prospect:
        return Prospect.of(worth, score, outcomes[kicked], undealt[kicked, points])

    return kicking(state.score, 3 if state.rules["last-card"] else 2)


def _strength(deals: Deals, state: State, seat: int) -> LaneCount:
    """The `STRENGTH` of a seat's cards of the suit that was first kicked."""
    trumps: Run = deals.hands[seat][SUITS.index(suit(state.kicks[0]))]
    count = LaneCount()
    for lanes, strength in zip(trumps, STRENGTH, strict=True):
        count.add(lanes, strength)
    return count
