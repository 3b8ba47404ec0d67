"""Double Sir in every lane at once: tricks wait in a pile until one player wins two in a row."""

from p2p.bots.deals import Deals
from p2p.bots.lanes import LaneCount, Lanes, only, unless
from p2p.bots.playout import Playout
from p2p.engine import State


class PilePlayout(Playout):
    """A playout of Double Sir, which follows the pile."""

    def __init__(self, deals: Deals, state: State) -> None:
        super().__init__(deals, state)
        self.collects: list[Lanes] = []  # for each trick: it collected the pile
        self._first_collect, self._ace_rule = int(state.rules["first-collect"]), state.rules["ace-rule"]
        self._pile = LaneCount()
        self._pair: Lanes = 0  # the leader won the last trick, and did not collect with it
        self._pair_ace: Lanes = 0  # ...and won it with an ace, where two aces collect nothing

    def facts(self) -> dict[str, Lanes]:
        return {
            "leader-collects": self._leader_collects(len(self.tricks) + 1),
            "leader-winning": self.winning[0],
            "after-ace": self._pair_ace,
            "too-soon": self.everywhere if len(self.tricks) + 2 < self._first_collect else 0,
            **{f"pile>{size}": self._pile.over(size) for size in (1, 2, 4, 6)},
        }

    def _leader_collects(self, number: int) -> Lanes:
        """Where the leader would collect by winning trick `number`, aces aside."""
        return unless(self._pair, self.down) if number >= self._first_collect else 0

    def _finish_trick(self) -> None:
        super()._finish_trick()
        trick = self.tricks[-1]
        collects = unless(self._leader_collects(len(self.tricks)), self._pair_ace & trick.with_ace)
        self.collects.append(collects & trick.winning[0])
        self._pair = self.everywhere ^ self.collects[-1]
        self._pair_ace = self._pair & trick.with_ace if self._ace_rule else 0
        self._pile.add(self.everywhere)
        self._pile = LaneCount(only(self._pile.digits, self._pair))


def collected(playout: Playout) -> list[Lanes]:
    """For each trick of a finished playout, the lanes in which it ends up with team 1."""
    takers = [trick.team_1 for trick in playout.tricks]
    if isinstance(playout, PilePlayout):
        for number in reversed(range(len(takers) - 1)):
            later = takers[number + 1]
            takers[number] = later ^ (later ^ takers[number]) & playout.collects[number]
    return takers
