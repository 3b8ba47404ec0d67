"""All Fours in every lane at once: where the jack of trumps goes, and the count towards Game."""

from p2p.bots.deals import Deals, LaneCards
from p2p.bots.lanes import ACE, JACK, KING, QUEEN, TEN, LaneCount, Lanes, anywhere, meet, unless
from p2p.bots.playout import Playout
from p2p.engine import State

OTHERS = {"next": 1, "partner": 2, "previous": 3}
RICH = 9  # a trick that counts more is worth a trump


class CountingPlayout(Playout):
    """A playout of All Fours, which follows the jack of trumps and the count towards Game."""

    may_always_trump = True
    _table: LaneCount  # what the trick so far counts towards Game
    _jack: Lanes  # the jack of trumps is in it

    def __init__(self, deals: Deals, state: State) -> None:
        super().__init__(deals, state)
        self.undertrump = bool(state.rules["undertrump"])
        self.counts = LaneCount(), LaneCount()  # by team
        self.jack_to_team_1: Lanes = 0
        self._let_go = [0] * 4  # by place: has left a rich trick to the opponents, and not trumped it
        self._leads = dict.fromkeys((0, 9, 19), (0, 0))  # by team: it is ahead by more than this

    def facts(self) -> dict[str, Lanes]:
        facts = {
            "jack-on-table": self._jack,
            "ten-on-table": anywhere(card.ranks[TEN] for card in self.trick),
            "ace-on-table": anywhere(card.ranks[ACE] for card in self.trick),
            **{f"table>{count}": self._table.over(count) for count in (0, 2, 3, 5, 12)},
            **{f"{who}-let-go": self._let_go[(len(self.trick) + after) % 4] for who, after in OTHERS.items()},
            "ran": self.everywhere if self.state.hand_size > 6 else 0,
        }
        for margin, (zero, one) in self._leads.items():
            swap = (zero ^ one) & self.team_1
            facts[f"ahead>{margin}"], facts[f"behind>{margin}"] = zero ^ swap, one ^ swap
        return facts

    def play(self, card: LaneCards) -> None:
        ten, jack, queen, king, ace = (card.ranks[rank] for rank in (TEN, JACK, QUEEN, KING, ACE))
        worth = LaneCount([jack | king, queen | king | ten, ace, ten])  # 1, 2, 3, 4 and 10, in binary
        place, trumps = len(self.trick), meet(card.suits, self.deals.trumps)
        if rich := unless(self._jack | self._table.over(RICH), trumps | self.trumped):
            ours = self.winning[place - 2] if place > 1 else 0
            takes = meet(card.suits, self.trick[0].suits) & meet(card.ranks, self.beats)
            self._let_go[place] |= unless(rich, ours | takes)
        self._table = self._table.plus(worth, self.everywhere)
        self._jack |= jack & trumps
        super().play(card)

    def _new_trick(self) -> None:
        super()._new_trick()
        self._table = LaneCount()
        self._jack = 0

    def _finish_trick(self) -> None:
        table, jack = self._table, self._jack
        super()._finish_trick()
        to_team_1, let_go = self.tricks[-1].team_1, self._let_go
        self._let_go = [meet(let_go[place:] + let_go[:place], self.tricks[-1].winning) for place in range(4)]
        self.jack_to_team_1 |= jack & to_team_1
        zero, one = self.counts
        self.counts = zero, one = (
            zero.plus(table, unless(self.everywhere, to_team_1)),
            one.plus(table, to_team_1),
        )
        for margin in self._leads:
            gap = LaneCount()
            gap.add(self.everywhere, margin)
            self._leads[margin] = (
                zero.exceeds(one.plus(gap, self.everywhere)),
                one.exceeds(zero.plus(gap, self.everywhere)),
            )
