"""A rule bot to measure the built-in ones against. It shares no code with them, and does not import fourhand.

The search models every player as `easy`, so its results against `easy` flatter it. This bot thinks in
another way: it counts cards, reckons the chance that each card would win the trick, and prices the card.

    fourhand arena court-piece strong "exec:python bench/rival.py" --deals 200
"""

import json
import sys
from typing import Any

RANKS = "23456789TJQKA"
SUITS = "CDHS"
COUNT = {"T": 10, "A": 4, "K": 3, "Q": 2, "J": 1}


def rank(card: str) -> int:
    return RANKS.index(card[0])


class Seat:
    """What a careful player remembers, and the odds that follow from it."""

    def __init__(self, view: dict[str, Any]) -> None:
        self.me: int = view["seat"]
        self.hand: list[str] = view["hand"]
        self.trump: str = view["trump"]
        self.free_trumping = view["game"] == "all-fours"
        self.lacks: list[set[str]] = [set() for _ in range(4)]
        self.table: list[str] = []
        seen = {*self.hand, *view["kicks"]}
        for trick in view["tricks"]:
            cards = trick["cards"]
            seen.update(cards)
            self.table = cards if len(cards) < 4 else []
            for place, card in enumerate(cards):
                if card[1] != cards[0][1] and not (self.free_trumping and card[1] == self.trump):
                    self.lacks[(trick["leader"] + place) % 4].add(cards[0][1])
        self.out = [r + s for s in SUITS for r in RANKS if r + s not in seen]

    def held(self, suit: str) -> list[str]:
        return [card for card in self.hand if card[1] == suit]

    def beats(self, card: str, top: str) -> bool:
        return rank(card) > rank(top) if card[1] == top[1] else card[1] == self.trump

    def above(self, card: str) -> int:
        return sum(other[1] == card[1] and rank(other) > rank(card) for other in self.out)

    def has_any(self, seat: int, cards: list[str]) -> float:
        possible = [card for card in self.out if card[1] not in self.lacks[seat]]
        none = 1.0
        for drawn in range(sum(card in possible for card in cards)):
            none *= max(0.0, 1 - len(self.hand) / (len(possible) - drawn))
        return 1 - none

    def can_beat(self, seat: int, top: str, led: str, keen: float) -> float:
        """`keen` is the chance that a player who could follow suit trumps instead."""
        better = [card for card in self.out if self.beats(card, top)]
        in_suit = self.has_any(seat, [card for card in better if card[1] == led])
        if led == self.trump:
            return in_suit
        void = 1 - self.has_any(seat, [card for card in self.out if card[1] == led])
        ruff = self.has_any(seat, [card for card in better if card[1] == self.trump])
        return min(1.0, in_suit + ruff * (void + (1 - void - in_suit) * keen))

    def chance(self, card: str, keen: float = 0.0) -> float:
        """That this team takes the trick, if `card` is played to it."""
        cards = [*self.table, card]
        top = cards[0]
        for other in cards:
            top = other if self.beats(other, top) else top
        ours = float((len(self.table) - cards.index(top)) % 2 == 0)
        for after in range(1, 5 - len(cards)):
            beaten = self.can_beat((self.me + after) % 4, top, cards[0][1], keen)
            if after == 2:
                ours += (1 - ours) * beaten * 0.4  # the partner may have to beat more than `top`
            else:
                ours *= 1 - beaten
        return ours


def court_piece(seat: Seat, card: str) -> float:
    """The chance of this trick, less the chance of a later trick that the card takes with it."""
    length, higher = len(seat.held(card[1])), seat.above(card)
    if card[1] == seat.trump:
        later = (0.95, 0.6, 0.4)[higher] if higher < 3 else 0.25
    else:
        later = (0.6, 0.35, 0.15)[higher] if higher < min(3, length) else 0.0
        if seat.held(seat.trump) and (not seat.table or seat.table[0][1] != card[1]):
            later -= 0.3 / length  # a short suit is soon trumped
    if card[1] == seat.trump and not seat.table:
        later += 0.3  # leading it draws a trump from the partner too
    return seat.chance(card) - later - 0.01 * rank(card)


def all_fours(seat: Seat, card: str) -> float:
    """Everything in Game counts: the jack of trumps is priced at what it swings."""
    jack, cards = "J" + seat.trump, [*seat.table, card]
    stake = 1 + sum(COUNT.get(other[0], 0) + 28 * (other == jack) for other in cards)
    chance = seat.chance(card, keen=0.95 if stake >= 10 else 0.3)
    if card == jack:
        later = 20.0 * min(2, len(seat.held(seat.trump)) - 1)
    elif card[1] == seat.trump:
        guards_jack = jack in seat.hand or (jack in seat.out and rank(card) > rank(jack))
        later = 7 + COUNT.get(card[0], 0) * 0.8 + 7 * guards_jack
    else:
        later = -0.3 * COUNT.get(card[0], 0)  # kept too long, it is trumped or thrown to the other side
    return (2 * chance - 1) * stake - later - 0.02 * rank(card)


def choose(view: dict[str, Any]) -> str:
    legal: list[str] = view["legal"]
    hand: list[str] = view["hand"]
    if legal[0].startswith("trump"):
        return max(legal, key=lambda call: sum(14 + rank(card) for card in hand if card[1] == call[-1]))
    if "beg" in legal or "run" in legal:
        trumps = [card[0] for card in hand if card[1] == view["kicks"][0][1]]
        promise = len(trumps) + sum(r in "AKJ2" for r in trumps)
        if "beg" in legal:
            return "stand" if promise >= 2 else "beg"
        last_point = view["score"][1 - view["seat"] % 2] + 1 >= view["switches"]["target"]
        return "take-one" if promise >= 5 and not last_point else "run"
    seat, price = Seat(view), all_fours if view["game"] == "all-fours" else court_piece
    return max(sorted(legal), key=lambda card: price(seat, card))


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(choose(json.loads(line))), flush=True)
