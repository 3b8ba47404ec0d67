"""Deals that fit all that one seat knows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from p2p.bots.deals import SUIT_AND_RANK, Deals, LaneCards, known_hands
from p2p.bots.lanes import Cards, anywhere, no_cards
from p2p.engine import DECK, Card, Play, State, Trick, View
from p2p.engine.cards import SEATS, cards_of, suit

STARTS = 8  # deals drawn one at a time, for all the lanes to start from
SWAPS = 240  # pairs of unseen cards that may change places, in each lane


def ruled_out(state: State) -> list[set[Card]]:
    """The cards that each seat has shown it did not hold, by playing as it did."""
    lacks: list[set[Card]] = [set() for _ in SEATS]
    for trick in (*state.tricks, *([state.trick] if state.trick else [])):
        for place, (seat, card) in enumerate(trick.plays):
            if suit(card) != suit(trick.cards[0]):
                so_far, moves = (
                    Trick(trick.leader, trick.cards[:place]),
                    state.moves[: state.moves.index(card)],
                )
                lacks[seat] |= replace(state, trick=so_far, moves=moves, next=Play(seat)).requires(card)
        if (
            "show" in state.moves
            and (before := state.moves[state.moves.index("show") - 1]) in trick.cards[:3]
        ):
            lacks[(trick.leader + trick.cards.index(before) + 1) % 4] |= cards_of(suit(trick.cards[0]))
    return lacks


class Unseen:
    """The cards that a seat cannot place, and where each could be once every hand has been dealt `size`."""

    def __init__(self, view: View, size: int) -> None:
        state, known = view.state, known_hands(view)
        seen, lacks = state.seen.union(*known), ruled_out(state)
        self.view = view
        self.cards = [card for card in DECK if card not in seen]
        self.barred = {card: {seat for seat in SEATS if card in lacks[seat]} for card in self.cards}
        self.room = [size - len(hand) for hand in known]
        self._hider = state.hider if state.face_down and not view.hidden else None
        if self._hider is not None:
            self.room[self._hider] -= 1
        self.room.append(len(self.cards) - sum(self.room))  # undealt, or face down

    def sample(self, width: int, rng: Random, starts: int = STARTS) -> Deals:
        """`width` deals, each about as likely as any other that fits."""
        deals = Deals.known_to(self.view, width)
        _deal_out(deals.hands, [self._one_deal(rng) for _ in range(starts)], width)
        _swap_at_random(
            {seat: deals.hands[seat] for seat in SEATS if self.room[seat]}, self.barred, width, rng
        )
        return deals if self._hider is None else self._with_hidden(deals, self._hider)

    def _with_hidden(self, deals: Deals, hider: int) -> Deals:
        """The deals with a card face down: in each lane, the one that no hand was given."""
        left_over = []
        for card in self.cards:
            s, r = SUIT_AND_RANK[card]
            lanes = deals.everywhere ^ anywhere(hand[s][r] for hand in deals.hands)
            deals.hands[hider][s][r] |= lanes
            left_over.append((card, lanes))
        return deals.hiding(LaneCards.of(*left_over))

    def _one_deal(self, rng: Random) -> list[list[Card]]:
        """Place the cards one by one. One with nowhere left to go moves another on (an augmenting path)."""
        places: list[list[Card]] = [[] for _ in self.room]

        def place(card: Card, tried: set[int]) -> bool:
            allowed = [p for p in range(len(places)) if p not in self.barred[card] and p not in tried]
            if spaces := [p for p in allowed for _ in range(self.room[p] - len(places[p]))]:
                places[rng.choice(spaces)].append(card)
                return True
            tried.update(allowed)
            for full in allowed:
                for index, lodger in enumerate(places[full]):
                    if place(lodger, tried):
                        places[full][index] = card
                        return True
            return False

        for card in sorted(rng.sample(self.cards, len(self.cards)), key=lambda c: -len(self.barred[c])):
            if not place(card, set()):
                raise ValueError("No deal fits this view: somebody has revoked.")
        return places


def shuffled(sizes: Sequence[int], width: int, rng: Random) -> list[Cards]:
    """Hands of these sizes from a whole deck."""
    decks = (iter(rng.sample(DECK, len(DECK))) for _ in range(STARTS))
    hands = [no_cards() for _ in sizes]
    _deal_out(hands, [[list(islice(deck, size)) for size in sizes] for deck in decks], width)
    _swap_at_random(dict(enumerate(hands)), {card: set() for card in DECK}, width, rng)
    return hands


def _deal_out(hands: list[Cards], starts: list[list[list[Card]]], width: int) -> None:
    """Give each of the starting deals an equal share of the lanes."""
    share = width // len(starts)
    for number, start in enumerate(starts):
        lanes = (1 << share) - 1 << number * share
        for hand, cards in zip(hands, start, strict=False):
            for card in cards:
                s, r = SUIT_AND_RANK[card]
                hand[s][r] |= lanes


def _swap_at_random(hands: dict[int, Cards], barred: dict[Card, set[int]], width: int, rng: Random) -> None:
    """Pair cards off, and swap each pair in a random half of the lanes where the swap is possible.

    A swap is as likely as the swap that undoes it, so stirring favours no deal over another.
    """
    for _ in range(2 * SWAPS // max(2, len(barred))):
        cards = rng.sample(list(barred), len(barred))
        for one, other in zip(cards[::2], cards[1::2], strict=False):
            (s, r), (t, q) = SUIT_AND_RANK[one], SUIT_AND_RANK[other]
            swap = rng.getrandbits(width)
            for seat in (barred[one] ^ barred[other]) & hands.keys():
                swap ^= swap & (hands[seat][s][r] | hands[seat][t][q])
            for hand in hands.values():
                differ = (hand[s][r] ^ hand[t][q]) & swap
                hand[s][r] ^= differ
                hand[t][q] ^= differ
