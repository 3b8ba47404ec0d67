"""Tricks played in every lane at once. The lanes move in step, card by card."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from typing import Self

from p2p.bots.deals import SUIT_AND_RANK, Deals, LaneCards
from p2p.bots.lanes import SUITS, Cards, Lanes, Run, either, meet, only, select, unless
from p2p.engine import State


@dataclass(frozen=True)
class Won:
    """A finished trick."""

    cards: list[LaneCards]
    team_1: Lanes  # the lanes in which team 1 won it
    high_seat: Lanes  # …and those in which seat 2 or 3 did
    winning: list[Lanes]  # by place
    with_ace: Lanes


class Playout:
    """The play of every lane of `deals`, from the opening lead.

    A *place* counts from the leader, whose seat varies.
    """

    may_always_trump = False
    undertrump = True

    def __init__(self, deals: Deals, state: State) -> None:
        self.deals, self.state = deals, state
        self.everywhere = everywhere = deals.everywhere
        self.tricks: list[Won] = []

        # Who holds a card is two binary digits, so finding the mover's hand needs no loop over seats.
        zero, one, two, three = deals.hands
        self._odd, self._high = list(map(either, one, three)), list(map(either, two, three))
        self._held = list(map(either, self._odd, map(either, zero, two)))
        self.live: Cards = [[everywhere] * 13 for _ in SUITS]  # neither played nor kicked
        for kick in state.kicks:
            suit, rank = SUIT_AND_RANK[kick]
            self.live[suit][rank] = 0

        self.down: Lanes = 0  # the trump is still face down
        self.must_trump: Lanes = 0  # the mover has just had it shown
        if deals.hidden:
            self.down = everywhere
            self._held = _toggled(self._held, deals.hidden, everywhere)

        leader = next(trick for trick in (*state.tricks, state.trick) if trick).leader
        self._mover = (everywhere * (leader & 1), everywhere * (leader >> 1))
        self.void = [[0] * 4 for _ in range(4)]  # by place and suit: has shown that it has none
        self.has_led = [[0] * 4 for _ in range(4)]  # by place and suit
        self._hand: Cards | None = None
        self._new_trick()

    @property
    def over(self) -> bool:
        return len(self.tricks) == self.state.hand_size

    @property
    def team_1(self) -> Lanes:
        """The lanes in which team 1 is to play."""
        return self._mover[0]

    def to_play(self, seat: int) -> Lanes:
        """The lanes in which this seat is to play."""
        odd, high = self._mover
        everywhere = self.everywhere
        return (odd if seat & 1 else everywhere ^ odd) & (high if seat >> 1 else everywhere ^ high)

    def hand(self) -> Cards:
        """The cards of whoever is to play."""
        if self._hand is None:
            even, low = (self.everywhere ^ digit for digit in self._mover)
            self._hand = [
                [held and held & (odd ^ even) & (high ^ low) for held, odd, high in zip(*runs, strict=True)]
                for runs in zip(self._held, self._odd, self._high, strict=True)
            ]
        return self._hand

    def within(self, where: Lanes) -> Self:
        """This position in some of its lanes, to be read and not played on. The rest may say anything."""
        part = copy(self)
        part.everywhere, part.down, part._hand = where, self.down & where, None
        part._mover = (self._mover[0] & where, self._mover[1] & where)
        part._held, part.live = ([only(run, where) for run in cards] for cards in (self._held, self.live))
        return part

    def facts(self) -> dict[str, Lanes]:
        """What everyone can see that matters only in this game, under the names that playbooks use."""
        return {}

    def show_where_due(self) -> None:
        """Show the hidden trump where the mover cannot follow suit, or is to lead the last trick."""
        if self.down and self.trick:
            follows = 0
            for lanes in select(self.hand(), only(self.trick[0].suits, self.down)):
                follows |= lanes
            self.show(self.down ^ follows)
        elif self.down and len(self.tricks) == self.state.hand_size - 1:
            self.show(self.down)

    def show(self, where: Lanes) -> None:
        """Turn the hidden card up in these lanes, and give it back to its hand."""
        assert self.deals.hidden
        if where:
            self._held, self._hand = _toggled(self._held, self.deals.hidden, where), None
            self.down ^= where
            self.must_trump = where if self.trick else 0

    def play(self, card: LaneCards) -> None:
        """Play the mover's card in each lane, and finish the trick if it is the fourth."""
        for suit, where in enumerate(card.suits):
            if where:
                held, live = self._held[suit], self.live[suit]
                for rank, lanes in enumerate(card.ranks):
                    if lanes and (gone := lanes & where):
                        held[rank] ^= gone
                        live[rank] ^= gone
        trumps = meet(card.suits, self.deals.trumps)
        if not self.trick:
            self.has_led[0] = either(self.has_led[0], card.suits)
        self._note_best(card, trumps, self._takes_over(card, trumps) if self.trick else self.everywhere)
        self.trick.append(card)
        odd, high = self._mover
        self._mover, self._hand, self.must_trump = (odd ^ self.everywhere, high ^ odd), None, 0
        if len(self.trick) == 4:
            self._finish_trick()

    def _new_trick(self) -> None:
        self.trick: list[LaneCards] = []
        self.winning = [0] * 4  # by place
        self.beats: Run = [0] * 13  # for each rank: it is above the rank of the winning card
        self.trumped: Lanes = 0  # the winning card is a trump, led or not
        self._ace: Lanes = 0

    def _takes_over(self, card: LaneCards, trumps: Lanes) -> Lanes:
        """Where `card` beats all before it. What it shows of its player's voids is noted too."""
        led, place = self.trick[0].suits, len(self.trick)
        follows = meet(led, card.suits)
        shows_out = self.everywhere ^ (follows | trumps if self.may_always_trump else follows)
        self.void[place] = either(self.void[place], only(led, shows_out))
        if no_trump := unless(self.must_trump, trumps):
            self.void[place] = either(self.void[place], only(self.deals.trumps, no_trump))
        higher = meet(card.ranks, self.beats)
        return trumps & higher | unless(trumps | follows & higher, self.trumped)

    def _note_best(self, card: LaneCards, trumps: Lanes, where: Lanes) -> None:
        """Make `card` the winning one in the lanes of `where`."""
        if not where:
            return
        elsewhere, below = self.everywhere ^ where, 0
        for rank, lanes in enumerate(card.ranks):
            self.beats[rank] = self.beats[rank] & elsewhere | below
            if lanes:
                below |= lanes & where
        self.winning = only(self.winning, elsewhere)
        self.winning[len(self.trick)] = where
        self.trumped |= trumps & where
        self._ace = self._ace & elsewhere | card.ranks[-1] & where

    def _finish_trick(self) -> None:
        """Give the trick and the lead to its winner, and count the places from that seat."""
        _, second, third, fourth = winning = self.winning
        odd, high = self._mover
        steps = second | fourth
        self._mover = (odd ^ steps, high ^ (third | fourth) ^ (odd & steps))
        self.tricks.append(Won(self.trick, *self._mover, winning, self._ace))
        self.void, self.has_led = (
            [select(rows[place:] + rows[:place], winning) for place in range(4)]
            for rows in (self.void, self.has_led)
        )
        self._new_trick()


def _toggled(cards: Cards, card: LaneCards, where: Lanes) -> Cards:
    """The cards with this one put in or taken out, in the lanes of `where`."""
    return [
        [lanes ^ rank & suit for lanes, rank in zip(run, card.ranks, strict=True)]
        for run, suit in zip(cards, only(card.suits, where), strict=True)
    ]
