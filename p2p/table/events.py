"""What a table tells whoever shows it. Each event of a deal carries the engine's state just after it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from p2p.engine import Card, State
from p2p.table.lineup import Kind

Seats = tuple[int, ...]
How = Literal["played", "forfeit", "redeal", "practice"]


@dataclass(frozen=True)
class Cut:
    """The cut for first dealer: each round's cards by seat."""

    dealer: int
    rounds: tuple[dict[int, Card], ...]


@dataclass(frozen=True)
class Committed:
    """A deal begins: every device is now bound to its shuffle, and no card has been dealt."""

    deal: int
    state: State
    commitments: tuple[bytes, ...]


@dataclass(frozen=True)
class Dealt:
    """Cards were dealt. `hands` holds the whole hand of each seat that this device runs, bots included.

    A card that one of them has laid face down is in `hidden`, and not in its hand.
    """

    deal: int
    state: State
    hands: dict[int, tuple[Card, ...]]
    hidden: dict[int, Card] = field(default_factory=dict)


@dataclass(frozen=True)
class Kicked:
    """A card was turned up."""

    deal: int
    state: State
    card: Card


@dataclass(frozen=True)
class Moved:
    """A seat has made a move.

    `move` is what everyone heard, so it never names a card that was laid face down.
    """

    deal: int
    state: State
    seat: int
    move: str


@dataclass(frozen=True)
class Shown:
    """The face-down card was turned up, and has gone back to the hand of `state.hider`."""

    deal: int
    state: State
    card: Card


@dataclass(frozen=True)
class DealOver:
    """The result is fixed. A thrown-in deal, or one won on a kick, counts as played."""

    deal: int
    state: State
    how: How


@dataclass(frozen=True)
class Verified:
    """The seeds of a played deal are open and give `deck`. It is None if a dropped device kept its seed."""

    deal: int
    deck: tuple[Card, ...] | None


@dataclass(frozen=True)
class Dropped:
    """The table goes on without these seats' players, on the word of `by`. Bots take the seats."""

    deal: int
    seats: Seats
    by: Seats
    alone: bool = field(default=False, compare=False)  # `by` share one device, so there was no vote


@dataclass(frozen=True)
class Returned:
    """These seats' players have taken them back."""

    deal: int
    seats: Seats


@dataclass(frozen=True)
class Left:
    """These seats' players have signed them away. Bots have them, unless a `Seated` follows."""

    deal: int
    seats: Seats


@dataclass(frozen=True)
class Seated:
    """A newcomer has the seat from this deal on."""

    deal: int
    seat: int
    name: str
    kind: Kind


@dataclass(frozen=True)
class WalkedOut:
    """These seats' players have left in the middle of a deal. The table waits, or goes on without them."""

    seats: Seats


@dataclass(frozen=True)
class Reached:
    """These seats' device is heard again, at another table of this match."""

    seats: Seats


@dataclass(frozen=True)
class Rejoined:
    """This device has left a side game. All that was told since the split is void.

    Play goes on from this deal and score. `so_far` tells how things stand there, as after a restart.
    """

    deal: int
    score: tuple[int, int]
    so_far: tuple[TableEvent, ...]


@dataclass(frozen=True)
class SeedLost:
    """This device has no usable seed for this deal. It keeps quiet, so that the others can go on."""

    deal: int


@dataclass(frozen=True)
class MatchOver:
    """A team has won by reaching the target."""

    winner: int
    score: tuple[int, int]


@dataclass(frozen=True)
class Cheated:
    """These seats' device is proved to have cheated, and the match ends. `what` completes "Their device …".

    `winner` is the other team, or None if the device belongs to both.
    """

    seats: Seats
    what: str
    winner: int | None


@dataclass(frozen=True)
class Said:
    """Table talk. The text is already safe to show."""

    seat: int
    text: str


TableEvent = (
    Cut
    | Committed
    | Dealt
    | Kicked
    | Moved
    | Shown
    | DealOver
    | Verified
    | Dropped
    | Returned
    | Left
    | Seated
    | WalkedOut
    | Reached
    | Rejoined
    | SeedLost
    | MatchOver
    | Cheated
    | Said
)
