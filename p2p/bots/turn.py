"""One player's turn in every lane: what that player can see, and which cards the rules allow.

A turn shows the mover's own hand and what is public, and no other hand, so playouts never peek.
"""

from functools import cached_property
from operator import xor

from p2p.bots.lanes import (
    SUITS,
    Cards,
    LaneCount,
    Lanes,
    Run,
    anywhere,
    both,
    meet,
    only,
    select,
    unbeaten,
    unless,
)
from p2p.bots.playout import Playout

NOWHERE = [0] * 4  # in any suit


class LaneTurn:
    """The mover's position in every lane of a playout.

    It holds until the playout moves on. Lists of four go by suit.
    """

    def __init__(self, playout: Playout) -> None:
        self.playout = playout
        self.everywhere = playout.everywhere
        self.place = len(playout.trick)
        self.hand = playout.hand()
        self.holds = [anywhere(run) for run in self.hand]
        self.blind = playout.down and unless(playout.down, playout.to_play(playout.state.eldest))
        self.trump = only(playout.deals.trumps, self.no(self.blind)) if self.blind else playout.deals.trumps
        self.led = playout.trick[0].suits if playout.trick else NOWHERE
        self.trump_led = meet(self.led, self.trump)
        self.ruffed = unless(playout.trumped, meet(self.led, playout.deals.trumps))
        self.void = self.no(meet(self.holds, self.led)) if playout.trick else 0
        self.partner_winning = playout.winning[self.place - 2] if self.place > 1 else 0
        # What the next player, the partner and the previous player have shown that they lack.
        self.next_lacks, self.partner_lacks, self.previous_lacks = (
            playout.void[(self.place + after) % 4] for after in (1, 2, 3)
        )

    def no(self, lanes: Lanes) -> Lanes:
        """All the other lanes."""
        return self.everywhere ^ lanes

    @cached_property
    def legal(self) -> Cards:
        """The cards that the rules let the mover play."""
        playout = self.playout
        if not playout.trick:
            return self.hand
        free = unless(self.void, playout.must_trump & meet(self.holds, self.trump))
        may_trump = self.everywhere if playout.may_always_trump else self.void
        legal = [only(self.hand[s], free | self.led[s] | self.trump[s] & may_trump) for s in SUITS]
        if not playout.undertrump:
            bound = self.ruffed & anywhere(map(unless, self.holds, self.trump))
            for suit in SUITS:
                if where := bound & self.trump[suit]:
                    legal[suit] = [
                        unless(lanes, unless(where, high))
                        for lanes, high in zip(legal[suit], playout.beats, strict=True)
                    ]
        return legal

    @cached_property
    def best_suit(self) -> list[Lanes]:
        """The suit of the card that is winning."""
        return [unless(self.led[s], self.ruffed) | self.trump[s] & self.ruffed for s in SUITS]

    @cached_property
    def winners(self) -> Cards:
        """The legal cards that beat all on the table."""
        if not self.playout.trick:
            return self.hand
        winners = []
        for suit, run in enumerate(self.legal):
            same, ruffs = self.best_suit[suit], unless(self.trump[suit], self.playout.trumped)
            above = zip(run, self.playout.beats, strict=True)
            winners.append([card and card & (high & same | ruffs) for card, high in above])
        return winners

    @cached_property
    def sure(self) -> Cards:
        """The winners that no opponent still to play can beat in their own suit."""
        if self.place == 3:
            return self.winners
        if not self.place:
            return self.masters
        return [
            [card and card & (top | lacks) for card, top in zip(run, tops, strict=True)]
            for run, tops, lacks in zip(self.winners, self.unbeaten, self.next_lacks, strict=True)
        ]

    @cached_property
    def unseen(self) -> Cards:
        """The cards that others may hold."""
        return [list(map(xor, live, mine)) for live, mine in zip(self.playout.live, self.hand, strict=True)]

    @cached_property
    def unbeaten(self) -> Cards:
        """For each card, the lanes in which no unseen card of its suit is higher."""
        return [unbeaten(run, self.everywhere) for run in self.unseen]

    @cached_property
    def masters(self) -> Cards:
        """The mover's cards that no unseen card of their suit can beat."""
        return list(map(both, self.hand, self.unbeaten))

    @cached_property
    def lengths(self) -> list[LaneCount]:
        """How many cards of each suit the mover holds."""
        return [LaneCount.of(run) for run in self.hand]

    @cached_property
    def out(self) -> list[LaneCount]:
        """How many cards of each suit are unseen."""
        return [LaneCount.of(run) for run in self.unseen]

    @cached_property
    def above(self) -> list[LaneCount]:
        """How many unseen cards of each suit are above the mover's best."""
        tops = (unbeaten(run, self.everywhere) for run in self.hand)
        return [LaneCount.of(both(run, top)) for run, top in zip(self.unseen, tops, strict=True)]

    @cached_property
    def unseen_trumps(self) -> Run:
        return select(self.unseen, self.trump)

    @cached_property
    def trumps_out(self) -> Lanes:
        """The lanes in which any trump is unseen."""
        return anywhere(self.unseen_trumps)

    @cached_property
    def best_holds(self) -> Lanes:
        """The lanes in which no opponent still to play can beat the winning card in its own suit."""
        if self.place == 3:
            return self.everywhere
        threats = select(self.unseen, list(map(unless, self.best_suit, self.next_lacks)))
        return self.no(meet(threats, self.playout.beats))

    def may_trump(self, lacks: list[Lanes]) -> Lanes:
        """The lanes in which the player who lacks these suits may still hold a trump."""
        return unless(self.trumps_out, meet(lacks, self.trump))

    def ruffs(self, lacks: list[Lanes]) -> list[Lanes]:
        """The side suits that this player has shown out of, while it may still hold a trump."""
        return only(list(map(unless, lacks, self.trump)), self.may_trump(lacks))
