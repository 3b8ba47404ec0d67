"""Where the tricks of a finished playout went, so that the coach can say how a move gains."""

from collections import defaultdict

from p2p.bots.lanes import LaneCount, Lanes, meet, select, unless
from p2p.bots.playout import Playout
from p2p.engine import View
from p2p.engine.cards import SUITS, team


def ledger(playout: Playout, view: View) -> dict[str, LaneCount]:
    """Counts of the tricks still to be won, from the one in hand on. More of each is better for its seat."""
    seat, everywhere, trumps = view.seat, playout.everywhere, playout.deals.trumps
    found: dict[str, list[Lanes]] = defaultdict(list)
    for later, trick in enumerate(playout.tricks[len(view.state.tricks) :]):
        ours = trick.team_1 if team(seat) else everywhere ^ trick.team_1
        mine = ours & (trick.high_seat if seat >> 1 else everywhere ^ trick.high_seat)
        won_with = select([card.suits for card in trick.cards], trick.winning)
        trumped = unless(meet(won_with, trumps), meet(trick.cards[0].suits, trumps))
        found["later" if later else "this-trick"].append(ours)
        found["my-ruffs"].append(mine & trumped)
        found["not-ruffed"].append(everywhere ^ unless(trumped, ours))
        for letter, lanes in zip(SUITS, won_with, strict=True):
            found[f"ours-in-{letter}"].append(ours & lanes)
            if later:
                found[f"mine-later-in-{letter}"].append(mine & lanes)
    return {name: LaneCount.of(tricks) for name, tricks in found.items()}
