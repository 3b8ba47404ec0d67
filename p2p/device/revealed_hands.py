"""What anyone may know of a deal once its seeds are open."""

from collections.abc import Iterable

from p2p.engine import Card, OpenDeal
from p2p.engine.cards import SEATS
from p2p.table.deal import Deal


def revealed_hands(deals: Iterable[Deal], number: int) -> list[set[Card]] | None:
    """All that each seat was dealt in that deal, once its seeds are open."""
    deal = next((deal for deal in deals if deal.number == number), None)
    if deal is None or deal.deck is None:
        return None
    replayed, hands = OpenDeal.start(deal.start, deal.deck), [set[Card]() for _ in SEATS]
    for move in deal.moves:
        replayed, before = replayed.after(move), replayed
        for seat in SEATS:
            hands[seat] |= {*before.hands[seat], *replayed.hands[seat]}
    return hands
