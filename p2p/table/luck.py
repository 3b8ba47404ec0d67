"""How the cards fell in a match, beside what chance gives."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, pvariance
from typing import Literal

from p2p.engine import DECK, Card, OpenDeal
from p2p.engine.cards import SEATS, cards_of, team
from p2p.table.deal import Deal

What = Literal["aces", "trumps", "kicks"]

_ACES = frozenset(card for card in DECK if card[0] == "A")


@dataclass
class TeamShare:
    """How much of something one team had, over some deals."""

    had: int = 0
    expected: float = 0.0
    variance: float = 0.0

    @property
    def deviations(self) -> float:
        """How many standard deviations that is from what chance gives."""
        return abs(self.had - self.expected) / sqrt(self.variance) if self.variance else 0.0


def luck(deals: Sequence[Deal]) -> dict[What, tuple[TeamShare, TeamShare]]:
    """Each team's aces, trumps and points for kicks, in the deals whose decks are known."""
    totals: dict[What, tuple[TeamShare, TeamShare]] = {}
    for deal in deals:
        for what, side, share in _shares(deal):
            total = totals.setdefault(what, (TeamShare(), TeamShare()))[side]
            total.had += share.had
            total.expected += share.expected
            total.variance += share.variance
    return totals


def _shares(deal: Deal) -> Iterator[tuple[What, int, TeamShare]]:
    """What each team had in one deal, beside what chance gives."""
    if not deal.deck or not deal.hands:
        return
    state, opening = deal.state, OpenDeal.start(deal.start, deal.deck)
    # Whatever trump was chosen from is taken as given: the kicks, or else the caller's first cards.
    given = set(state.kicks or opening.view().hand)
    for side in (0, 1):
        held = {card for seat in SEATS if team(seat) == side for card in deal.hands[seat]}
        yield "aces", side, _drawn(held, _ACES, given=())
        if state.trump:
            yield "trumps", side, _drawn(held, cards_of(state.trump), given)
    if state.kicks:
        before = state.rules.start(state.dealer).dealt()
        worth = {card: sum(award.points for award in before.turned(card).awards) for card in DECK}
        kicks, each = len(state.kicks), list(worth.values())
        had = sum(worth[card] for card in state.kicks)
        yield "kicks", team(state.dealer), TeamShare(had, kicks * fmean(each), kicks * pvariance(each))


def _drawn(held: set[Card], wanted: frozenset[Card], given: Collection[Card]) -> TeamShare:
    """The hypergeometric mean and variance of the cards that were not `given`."""
    pool, drawn = len(DECK) - len(given), len(held.difference(given))
    chance = len(wanted.difference(given)) / pool
    expected = len(held.intersection(wanted, given)) + drawn * chance
    return TeamShare(
        len(held & wanted), expected, drawn * chance * (1 - chance) * (pool - drawn) / (pool - 1)
    )
