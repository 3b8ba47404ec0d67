"""What the bots must know about a game in order to play it well."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from p2p.bots.deals import Deals, LaneCards
from p2p.bots.lanes import LaneCount, Lanes, repeat
from p2p.bots.playbook import Playbook, Strangers, playbook
from p2p.bots.playout import Playout
from p2p.bots.prospect import LaneAwards, Prospect
from p2p.engine import DECK, Card, State, View
from p2p.engine.cards import seat_after


@dataclass(frozen=True)
class Tell:
    """A move, as evidence."""

    seat: int
    kinds: tuple[str, ...]  # of move, which everyone can see that it is
    facts: dict[str, Lanes]  # about the hand behind it


class Tactics(ABC):
    """The part of a bot that is particular to one game."""

    taking: float  # the points that each unit of `takings` is worth for its own sake
    suspect: float  # the points that another card may gain in the coach's quick search, with no closer look

    @abstractmethod
    def variety(self, state: State) -> str:
        """Which playbooks suit these rules."""

    @abstractmethod
    def playout(self, deals: Deals, state: State) -> Playout:
        """The lanes of `deals` at the opening lead."""

    @abstractmethod
    def outcomes(self, playout: Playout) -> list[LaneAwards]:
        """Sort the lanes of a finished playout by what is scored in them, in the order that it is scored."""

    @abstractmethod
    def takings(self, playout: Playout) -> tuple[LaneCount, LaneCount]:
        """What each team gathered in a finished playout. It is steadier than the score, and settles ties."""

    @abstractmethod
    def bid(self, view: View) -> str:
        """The rule of thumb for a decision before play."""

    @abstractmethod
    def weigh_bids(self, view: View, book: Playbook, deals: int, rng: Random) -> dict[str, Prospect]:
        """What each choice before play leads to, judged on this many sampled deals."""

    @abstractmethod
    def bid_tells(self, deals: Deals, state: State) -> Iterator[Tell]:
        """What each call before play gives away."""

    @abstractmethod
    def alike(self, one: Card, other: Card, state: State) -> bool:
        """Whether these two of a suit are as good as each other when no card lies between them."""

    def settled(self, state: State) -> bool:
        """Whether the score is fixed, whatever cards are still played."""
        return False

    def solved(
        self, state: State, deals: Deals, cards: list[Card], effort: int
    ) -> dict[Card, list[LaneAwards]]:
        """How the first few of `deals` end after each card, with perfect play. Empty if that is not known."""
        return {}

    def book(self, state: State, level: str) -> Playbook:
        """The "easy" playbook, which is short and plain, or the "tuned" one, which bench/tune.py grew."""
        return playbook(f"{self.variety(state)}-{level}")

    def strangers(self, view: View, width: int) -> Strangers:
        """The opponents, who each go by the easy playbook in half of the lanes, as their way is unknown."""
        halves = {seat_after(view.seat, 1): 0b01010101, seat_after(view.seat, 3): 0b00110011}
        seats = {seat: repeat(lanes, 8, width // 8) for seat, lanes in halves.items()}
        return Strangers(self.book(view.state, "easy"), seats)

    def replay(self, deals: Deals, state: State) -> Playout:
        """The lanes of `deals` once the moves already made in `state` have been made."""
        playout = self.playout(deals, state)
        for _ in retrace(playout):
            pass
        return playout


def retrace(playout: Playout) -> Iterator[tuple[int, Card]]:
    """Make the moves of the playout's state, pausing before each card with its seat."""
    plays = iter(playout.state.plays)
    for move in playout.state.moves:
        if move == "show":
            playout.show(playout.everywhere)
        elif move in DECK:
            yield next(plays)
            playout.play(LaneCards.of((move, playout.everywhere)))
