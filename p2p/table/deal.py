"""What the log has made public about one deal."""

from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from p2p.deck import seeds
from p2p.deck.cards import decrypt
from p2p.deck.group import Ciphertext, Point, add
from p2p.engine import DECK, Card, OpenDeal, State
from p2p.table.events import How
from p2p.table.lineup import Lineup


@dataclass
class Deal:
    """One shuffle of the deck, and its play so far."""

    number: int  # 0 is the cut
    began: bytes  # the head at which its commitments were made; a device files its seed under this
    lineup: Lineup
    state: State
    commitments: dict[int, bytes] = field(default_factory=dict)
    X: dict[int, Point] = field(default_factory=dict)
    decks: list[tuple[Ciphertext, ...]] = field(
        default_factory=list
    )  # fresh, then after each device's shuffle
    begun: bool = False  # shares have been released, so leaving now forfeits
    # Each seat's cards, as pairs under its runner's key share alone.
    held: list[list[Ciphertext]] = field(default_factory=lambda: [[], [], [], []])
    laid: Ciphertext | None = None  # the pair that a seat laid face down
    ruled_out: list[set[Card]] = field(default_factory=lambda: [set(), set(), set(), set()])
    opened: dict[int, int] = field(default_factory=dict)  # deck positions whose cards a proof has told
    seeds: dict[int, bytes] = field(default_factory=dict)
    deck: tuple[Card, ...] | None = None  # once every seed is open
    stacked_by: int | None = None  # a device whose shuffle was not its seed's
    how: How | None = None  # once the result is fixed
    start: State = field(init=False)  # before any card was dealt

    def __post_init__(self) -> None:
        self.start = self.state

    @property
    def devices(self) -> tuple[int, ...]:
        """The deal's devices, in the order that they shuffle."""
        return self.lineup.present

    @property
    def runners(self) -> tuple[int, ...]:
        """The device that holds each seat's hand."""
        return self.lineup.runners

    @property
    def moves(self) -> tuple[str, ...]:
        """The moves in full, as far as the log tells. A card that was never shown is named by the seeds."""
        state = self.state
        if state.hider is None or self.laid is None or self.deck is None:
            return state.moves
        x = seeds.key_share(self.seeds[self.runners[state.hider]])
        return state.moves_with(DECK[decrypt(x, self.laid)])

    @property
    def hands(self) -> list[set[Card]] | None:
        """All that each seat was dealt, once the seeds are open."""
        return self._hands if self.deck else None

    @cached_property
    def _hands(self) -> list[set[Card]]:
        assert self.deck
        replayed = OpenDeal.start(self.start, self.deck)
        hands = list(map(set, replayed.hands))
        for move in self.moves:
            if sum(map(len, hands)) == len(DECK):
                break
            replayed = replayed.after(move)
            hands = [had.union(has) for had, has in zip(hands, replayed.hands, strict=True)]
        return hands

    @cached_property
    def key(self) -> Point:
        """The public key under which the deck is encrypted: the sum of the devices' shares."""
        return add(*self.X.values())

    def snapshot(self) -> Self:
        """A copy that later steps leave alone, for a check that is made in another thread."""
        deal = copy(self)
        deal.decks, deal.held = list(self.decks), list(map(list, self.held))
        deal.ruled_out = list(map(set, self.ruled_out))
        return deal

    def seats_run_by(self, device: int) -> list[int]:
        return [seat for seat, runner in enumerate(self.runners) if runner == device]

    def still_to_rule_out(self, seat: int, move: str) -> list[int]:
        """What `seat` must prove that it lacks to make `move`, less what everyone already knows."""
        if unproved := self.state.must_lack(move) - self.ruled_out[seat]:
            return sorted(map(DECK.index, unproved - self.state.seen))
        return []

    def audit(self) -> None:
        """Check the shuffles against the opened seeds, and set `deck`, or else `stacked_by`."""
        in_order = [self.seeds[device] for device in self.devices]
        x = sum(map(seeds.key_share, in_order))

        def as_promised(shuffles: int) -> bool:
            known = self.opened if shuffles == len(in_order) else {}
            found = [
                known[at] if at in known else decrypt(x, pair) for at, pair in enumerate(self.decks[shuffles])
            ]
            return found == seeds.deck_order(in_order[:shuffles])

        if self.decks and not as_promised(len(in_order)):
            self.stacked_by = next(d for done, d in enumerate(self.devices, 1) if not as_promised(done))
        else:
            self.deck = tuple(DECK[card] for card in seeds.deck_order(in_order))
