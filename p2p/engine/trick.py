"""One trick, and who is winning it."""

from dataclasses import dataclass

from p2p.engine.cards import Card, Suit, rank, seat_after, suit


@dataclass(frozen=True)
class Trick:
    """The cards played to one trick, in order from its `leader`."""

    leader: int
    cards: tuple[Card, ...] = ()
    winner: int | None = None

    @property
    def plays(self) -> list[tuple[int, Card]]:
        """Each card with the seat that played it."""
        return [(seat_after(self.leader, place), card) for place, card in enumerate(self.cards)]

    def best(self, trump: Suit | None) -> tuple[int, Card]:
        """The seat and card that are winning so far."""
        led = suit(self.cards[0])
        return max(self.plays, key=lambda play: (suit(play[1]) == trump, suit(play[1]) == led, rank(play[1])))

    def to_json(self) -> dict[str, object]:
        played: dict[str, object] = {"leader": self.leader, "cards": list(self.cards)}
        return played if self.winner is None else played | {"winner": self.winner}
