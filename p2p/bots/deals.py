"""Many deals side by side, one to a lane."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from p2p.bots.lanes import Cards, Lanes, Run, either, gathered, joined, no_cards, repeat
from p2p.engine import DECK, Card, View
from p2p.engine.cards import SEATS, SUITS, Suit

SUIT_AND_RANK = {card: divmod(index, 13) for index, card in enumerate(DECK)}


@dataclass(frozen=True)
class LaneCards:
    """One card in each lane."""

    suits: list[Lanes]
    ranks: Run

    @classmethod
    def of(cls, *choices: tuple[Card, Lanes]) -> LaneCards:
        """Each of these cards, in its own lanes."""
        played = cls([0] * 4, [0] * 13)
        for card, where in choices:
            suit, rank = SUIT_AND_RANK[card]
            played.suits[suit] |= where
            played.ranks[rank] |= where
        return played

    def lanes(self, card: Card) -> Lanes:
        """The lanes in which it is this card."""
        suit, rank = SUIT_AND_RANK[card]
        return self.suits[suit] & self.ranks[rank]

    def __or__(self, other: LaneCards) -> LaneCards:
        """Both together, where no lane has a card in each."""
        return LaneCards(either(self.suits, other.suits), either(self.ranks, other.ranks))

    def changed(self, change: Callable[[Lanes], Lanes]) -> LaneCards:
        """With `change` applied to each set of lanes."""
        return LaneCards([x and change(x) for x in self.suits], [x and change(x) for x in self.ranks])


@dataclass(frozen=True)
class Deals:
    """Sampled deals, as the lanes in which each seat was dealt each card.

    Cards played since are still here.
    """

    width: int
    hands: list[Cards]
    trumps: list[Lanes]  # by suit; all empty if the trump is not known
    hidden: LaneCards | None = None  # which of the caller's cards was laid face down, if the rules have one

    @classmethod
    def of(cls, hands: Sequence[Iterable[Card]], trump: Suit | None, width: int = 1) -> Deals:
        """The same hands in every lane."""
        everywhere = (1 << width) - 1
        cards = [no_cards() for _ in SEATS]
        for seat in SEATS:
            for card in hands[seat]:
                suit, rank = SUIT_AND_RANK[card]
                cards[seat][suit][rank] = everywhere
        return cls(width, cards, [0] * 4).with_trump(trump)

    @classmethod
    def known_to(cls, view: View, width: int = 1) -> Deals:
        """Deals that hold only the cards that this seat has seen in somebody's hand."""
        state, laid = view.state, view.state.shown or view.hidden
        deals = cls.of(known_hands(view), state.trump, width)
        if state.hider is None:
            return deals
        return deals.hiding(LaneCards.of((laid, deals.everywhere)) if laid else LaneCards.of())

    @classmethod
    def joined(cls, parts: Sequence[Deals]) -> Deals:
        """Deals of one width side by side, the first in the lowest lanes."""
        width = parts[0].width

        def join(runs: Iterable[list[Lanes]]) -> list[Lanes]:
            return [joined(lanes, width) for lanes in zip(*runs, strict=True)]

        hands = [[join(part.hands[seat][suit] for part in parts) for suit in range(4)] for seat in SEATS]
        deals = cls(width * len(parts), hands, join(part.trumps for part in parts))
        if hidden := [part.hidden for part in parts if part.hidden]:
            return deals.hiding(LaneCards(deals.trumps, join(card.ranks for card in hidden)))
        return deals

    @property
    def everywhere(self) -> Lanes:
        """All the lanes."""
        return (1 << self.width) - 1

    def with_trump(self, trump: Suit | None) -> Deals:
        return replace(self, trumps=[self.everywhere if letter == trump else 0 for letter in SUITS])

    def hiding(self, card: LaneCards) -> Deals:
        """With this card laid face down, and its suit as trump."""
        return replace(self, trumps=card.suits, hidden=card)

    def repeated(self, times: int) -> Deals:
        """So many copies, side by side."""
        return self.changed(self.width * times, lambda lanes: repeat(lanes, self.width, times))

    def drawn(self, picks: Sequence[int]) -> Deals:
        """The deals in these lanes."""
        runs = [*chain(*self.hands), self.trumps, self.hidden.ranks if self.hidden else []]
        sets = list(set(chain(*runs)))
        drawn = dict(zip(sets, gathered(sets, picks, self.width), strict=True))
        return self.changed(len(picks), drawn.__getitem__)

    def changed(self, width: int, change: Callable[[Lanes], Lanes]) -> Deals:
        """Deals of another width, made by applying `change` to each set of lanes."""
        everywhere, known = self.everywhere, (1 << width) - 1

        def each(run: list[Lanes]) -> list[Lanes]:
            return [known if lanes == everywhere else lanes and change(lanes) for lanes in run]

        hands = [[each(run) for run in hand] for hand in self.hands]
        return Deals(width, hands, each(self.trumps), self.hidden and self.hidden.changed(change))


def known_hands(view: View) -> list[set[Card]]:
    """The cards that this seat knows each to have been dealt."""
    state = view.state
    hands = [set(view.hand) if seat == view.seat else set() for seat in SEATS]
    for seat, card in state.plays:
        hands[seat].add(card)
    if state.hider is not None and (laid := state.shown or view.hidden):
        hands[state.hider].add(laid)
    return hands
