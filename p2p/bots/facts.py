"""The words that a playbook's rules are written in. Each names something that the mover can see."""

from collections.abc import Callable

from p2p.bots.lanes import (
    ACE,
    JACK,
    KING,
    QUEEN,
    SUITS,
    TEN,
    LaneCount,
    Lanes,
    anywhere,
    either,
    meet,
    unless,
)
from p2p.bots.turn import LaneTurn

SuitFact = Callable[[LaneTurn], list[Lanes]]
TurnFact = Callable[[LaneTurn], Lanes]


def _over(counts: Callable[[LaneTurn], list[LaneCount]], number: int) -> SuitFact:
    """The fact that a suit's count is over this number."""
    return lambda turn: [count.over(number) for count in counts(turn)]


def _has(*ranks: int) -> SuitFact:
    """The fact that the mover holds one of these ranks in a suit."""
    return lambda turn: [anywhere(run[rank] for rank in ranks) for run in turn.hand]


def _out(rank: int) -> SuitFact:
    """The fact that this rank of a suit is unseen."""
    return lambda turn: [run[rank] for run in turn.unseen]


def _led_by(*afters: int) -> SuitFact:
    """The fact that a suit was led by a player who sits so many places after the mover."""

    def fact(turn: LaneTurn) -> list[Lanes]:
        rows = [turn.playout.has_led[(turn.place + after) % 4] for after in afters]
        return [anywhere(row[suit] for row in rows) for suit in SUITS]

    return fact


def _extreme(longest: bool) -> SuitFact:
    """The fact that no other side suit in the hand is longer, or that none is shorter."""

    def fact(turn: LaneTurn) -> list[Lanes]:
        outdone = [0] * 4
        for one in SUITS:
            side = unless(turn.holds[one], turn.trump[one])
            for other in SUITS if side else ():
                if one != other:
                    a, b = (one, other) if longest else (other, one)
                    outdone[other] |= side & turn.lengths[a].exceeds(turn.lengths[b])
        return [turn.no(lanes) for lanes in outdone]

    return fact


def _in_trumps(fact: SuitFact) -> TurnFact:
    """That fact, asked of the trump suit."""
    return lambda turn: meet(fact(turn), turn.trump)


def _in_suit_led(fact: SuitFact) -> TurnFact:
    """That fact, asked of the suit led."""
    return lambda turn: meet(fact(turn), turn.led)


def _best_over(rank: int) -> TurnFact:
    """The fact that the winning card is above this rank."""
    return lambda turn: turn.no(turn.playout.beats[rank + 1])


def _tricks_left(number: int) -> TurnFact:
    """The fact that more than so many tricks are left."""

    def fact(turn: LaneTurn) -> Lanes:
        return turn.everywhere if turn.playout.state.hand_size - len(turn.playout.tricks) > number else 0

    return fact


def _eldest(after: int) -> TurnFact:
    """The fact that the eldest sits so many places after the mover."""
    return lambda turn: turn.playout.to_play((turn.playout.state.eldest - after) % 4)


def _at(place: int) -> TurnFact:
    """The fact that the mover has this place in the trick."""
    return lambda turn: turn.everywhere if turn.place == place else 0


# Of the suit that the rule would play.
SUIT_FACTS: dict[str, SuitFact] = {
    "trump": lambda turn: turn.trump,
    "led": lambda turn: turn.led,
    **{f"length>{n}": _over(lambda turn: turn.lengths, n) for n in (1, 2, 3, 4)},
    **{f"out>{n}": _over(lambda turn: turn.out, n) for n in (0, 1, 2, 3, 4, 5, 6, 7, 8, 9)},
    **{f"above>{n}": _over(lambda turn: turn.above, n) for n in (1, 2, 3, 5)},
    "master": lambda turn: [anywhere(run) for run in turn.masters],
    "two-masters": _over(lambda turn: [LaneCount.of(run) for run in turn.masters], 1),
    "has-ace": _has(ACE),
    "has-king": _has(KING),
    "has-queen": _has(QUEEN),
    "has-jack": _has(JACK),
    "has-ten": _has(TEN),
    "has-small": _has(*range(TEN)),
    "ace-out": _out(ACE),
    "king-out": _out(KING),
    "queen-out": _out(QUEEN),
    "ten-out": _out(TEN),
    "shortest": _extreme(longest=False),
    "longest": _extreme(longest=True),
    "next-ruffs": lambda turn: turn.ruffs(turn.next_lacks),
    "partner-ruffs": lambda turn: turn.ruffs(turn.partner_lacks),
    "previous-ruffs": lambda turn: turn.ruffs(turn.previous_lacks),
    "they-ruff": lambda turn: either(turn.ruffs(turn.next_lacks), turn.ruffs(turn.previous_lacks)),
    "partner-lacks": lambda turn: turn.partner_lacks,
    "next-lacks": lambda turn: turn.next_lacks,
    "previous-lacks": lambda turn: turn.previous_lacks,
    "i-led": _led_by(0),
    "next-led": _led_by(1),
    "partner-led": _led_by(2),
    "they-led": _led_by(1, 3),
}

# Of the position as a whole. A game adds its own with `Playout.facts`.
TURN_FACTS: dict[str, TurnFact] = {
    "second": _at(1),
    "third": _at(2),
    "last": _at(3),
    **{f"tricks>{n}": _tricks_left(n) for n in (2, 3, 4, 5, 6, 7, 8, 10)},
    "eldest": _eldest(0),
    "next-eldest": _eldest(1),
    "partner-eldest": _eldest(2),
    "dealers": lambda turn: turn.playout.team_1 ^ (0 if turn.playout.state.dealer % 2 else turn.everywhere),
    "face-down": lambda turn: turn.playout.down,
    "void": lambda turn: turn.void,
    "trump-led": lambda turn: turn.trump_led,
    "ruffed": lambda turn: turn.ruffed,
    "partner-winning": lambda turn: turn.partner_winning,
    "partner-master": lambda turn: turn.partner_winning and turn.partner_winning & turn.best_holds,
    "partner-safe": lambda turn: turn.partner_winning and _partner_safe(turn),
    "best>8": _best_over(TEN - 2),
    "best>10": _best_over(TEN),
    "best>jack": _best_over(JACK),
    "best>queen": _best_over(QUEEN),
    "best>king": _best_over(KING),
    "ruff-coming": lambda turn: meet(turn.ruffs(turn.next_lacks), turn.led) if turn.place < 3 else 0,
    "partner-can-ruff": lambda turn: meet(turn.ruffs(turn.partner_lacks), turn.led),
    **{f"led-out>{n}": _in_suit_led(_over(lambda turn: turn.out, n)) for n in (0, 2, 4)},
    **{f"trumps>{n}": _in_trumps(_over(lambda turn: turn.lengths, n)) for n in (1, 2, 3)},
    "trumps>0": lambda turn: meet(turn.holds, turn.trump),
    "trumps-out>0": lambda turn: turn.trumps_out,
    **{f"trumps-out>{n}": _in_trumps(_over(lambda turn: turn.out, n)) for n in (2, 4, 7)},
    "top-trump": lambda turn: anywhere(anywhere(turn.masters[s]) & turn.trump[s] for s in SUITS),
    "my-honour": _in_trumps(_has(QUEEN, KING, ACE)),
    "my-jack": _in_trumps(_has(JACK)),
    "my-ten": _in_trumps(_has(TEN)),
    "plain-ten": lambda turn: anywhere(unless(turn.hand[s][TEN], turn.trump[s]) for s in SUITS),
    "plain-small": lambda turn: anywhere(map(unless, _has(*range(TEN))(turn), turn.trump)),
    "jack-out": lambda turn: turn.unseen_trumps[JACK],
    "honour-out": lambda turn: anywhere(turn.unseen_trumps[QUEEN:]),
    "next-may-trump": lambda turn: turn.may_trump(turn.next_lacks) if turn.place < 3 else 0,
    "partner-may-trump": lambda turn: turn.may_trump(turn.partner_lacks),
    "they-may-trump": lambda turn: turn.may_trump(turn.next_lacks) | turn.may_trump(turn.previous_lacks),
}


def _partner_safe(turn: LaneTurn) -> Lanes:
    """The lanes in which the partner's card holds even against a player who may trump at will."""
    exposed = unless(turn.may_trump(turn.next_lacks), turn.playout.trumped) if turn.place < 3 else 0
    return unless(turn.partner_winning & turn.best_holds, exposed)
