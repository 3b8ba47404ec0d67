"""The six answers to the engine's one question: what must happen next?"""

from dataclasses import dataclass


@dataclass(frozen=True)
class DealOut:
    """Give each seat the cards at these deck positions, face down."""

    positions: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class TurnUp:
    """Show everyone the card at this deck position."""

    position: int


@dataclass(frozen=True)
class Uncover:
    """Show everyone the card that this seat laid face down, and give it back to its hand."""

    seat: int


@dataclass(frozen=True)
class Decide:
    """A seat must say one of these things."""

    seat: int
    options: tuple[str, ...]


@dataclass(frozen=True)
class Play:
    """A seat must play a card, or else make one of the state's `calls`."""

    seat: int


@dataclass(frozen=True)
class Over:
    """The deal has ended. Either a team has won the match, or a dealer must shuffle for the next deal."""

    next_dealer: int | None = None
    winner: int | None = None


Next = DealOut | TurnUp | Uncover | Decide | Play | Over
