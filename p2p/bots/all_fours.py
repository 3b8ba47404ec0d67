"""How the bots play All Fours."""

from collections.abc import Iterator
from itertools import product
from random import Random

from p2p.bots import begging
from p2p.bots.counting import CountingPlayout
from p2p.bots.deals import Deals
from p2p.bots.lanes import JACK, LaneCount, Lanes, Run, anywhere, either, select, unless
from p2p.bots.playbook import Playbook
from p2p.bots.playout import Playout
from p2p.bots.prospect import LaneAwards, Prospect
from p2p.bots.tactics import Tactics, Tell
from p2p.engine import Award, Card, State, View
from p2p.engine.all_fours import GAME_COUNT, AllFours


class AllFoursTactics(Tactics):
    """What the search needs to know of All Fours: its playout, its bids and its scoring."""

    taking = 0.002
    suspect = 0.13

    def variety(self, state: State) -> str:
        return "all-fours"

    def playout(self, deals: Deals, state: State) -> Playout:
        return CountingPlayout(deals, state)

    def outcomes(self, playout: Playout) -> list[LaneAwards]:
        assert isinstance(playout, CountingPlayout)
        everywhere, counts = playout.everywhere, playout.counts
        trumps = [select(hand, playout.deals.trumps) for hand in playout.deals.hands]
        dealt = [either(trumps[side], trumps[side + 2]) for side in (0, 1)]
        game_points = int(playout.state.rules["game-points"])
        points = [
            _first_dealt("high", [run[::-1] for run in dealt]),
            _first_dealt("low", dealt),
            _jack(playout, dealt),
            {Award("game", side, game_points): counts[side].exceeds(counts[1 - side]) for side in (0, 1)},
        ]
        outcomes: list[LaneAwards] = [(everywhere, ())]
        for point in points:
            ways: list[LaneAwards] = [(lanes, (award,)) for award, lanes in point.items()]
            ways.append((everywhere ^ anywhere(point.values()), ()))
            outcomes = [
                (x, so_far + more) for (a, so_far), (b, more) in product(outcomes, ways) if (x := a & b)
            ]
        return outcomes

    def takings(self, playout: Playout) -> tuple[LaneCount, LaneCount]:
        assert isinstance(playout, CountingPlayout)
        return playout.counts

    def alike(self, one: Card, other: Card, state: State) -> bool:
        return one[0] not in GAME_COUNT and other[0] not in GAME_COUNT

    def bid(self, view: View) -> str:
        return begging.rule_of_thumb(view)

    def weigh_bids(self, view: View, book: Playbook, deals: int, rng: Random) -> dict[str, Prospect]:
        return begging.weigh(self, view, book, deals, rng)

    def bid_tells(self, deals: Deals, state: State) -> Iterator[Tell]:
        return begging.tells(deals, state)


def _first_dealt(name: str, dealt: list[Run]) -> dict[Award, Lanes]:
    """High or Low: the team that was dealt the first of these trumps."""
    first = [0, 0]
    for holders in zip(*dealt, strict=True):
        found = first[0] | first[1]
        first = [first[side] | unless(holders[side], found) for side in (0, 1)]
    return {Award(name, side, 1): first[side] for side in (0, 1)}


def _jack(playout: CountingPlayout, dealt: list[Run]) -> dict[Award, Lanes]:
    """The lanes in which each team scores Jack, and those in which it hangs the jack."""
    assert isinstance(playout.state, AllFours)
    ways = {}
    for side, taken in enumerate((playout.everywhere ^ playout.jack_to_team_1, playout.jack_to_team_1)):
        ways[Award("jack", side, 1)] = taken & dealt[side][JACK]
        ways[Award("hang-jack", side, playout.state.hang_jack)] = taken & dealt[1 - side][JACK]
    return ways
