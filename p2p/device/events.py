"""What a running match tells whoever plays or shows it: the table's own events, and these."""

from dataclasses import dataclass

from p2p.engine import State, View
from p2p.table.events import Seats, TableEvent
from p2p.table.merging import Course


@dataclass(frozen=True)
class Asked:
    """A person on this device, at the keyboard or on a phone, must move. Answer with `Match.play`."""

    deal: int
    view: View


@dataclass(frozen=True)
class Waiting:
    """These seats' devices have gone quiet; empty once they are all back.

    `answering` means that they still answer heartbeats, and only have not moved for a long time.
    """

    seats: Seats
    answering: bool = False
    vetoing: Seats = ()  # those of `seats` who are there, but keep refusing their team's forfeit
    can_forfeit: bool = True  # they are all of one team; otherwise going on means dealing again
    alone: bool = False  # no other device is left to vote, so going on would be this one's word only
    cut_off: bool = False  # this device hears fewer than half the table, so the fault is probably its own
    may_be_over: bool = False  # nobody has answered since this device was restarted


@dataclass(frozen=True)
class VoteCalled:
    """There is a proposal to go on without `seats`. If `must_answer`, do so with `Match.vote`."""

    seats: Seats
    redeal: bool
    must_answer: bool


@dataclass(frozen=True)
class VoteClosed:
    """The proposal has carried, been refused, or been overtaken by play."""

    refused_by: Seats = ()


@dataclass(frozen=True)
class Prospect:
    """What a person accepts by changing games, or by taking a seat back."""

    deal: int
    score: tuple[int, int]
    played_by: Seats  # whose devices ran all the hands since the split; empty for the interrupted deal
    finished: bool


@dataclass(frozen=True)
class Met:
    """These seats' devices are in another game of this table; empty once that is no longer so.

    Where there is a `prospect`, `Match.merge` can say yes to it. If `must_answer`, a rule leads there.
    """

    seats: Seats
    course: Course = "stay"
    prospect: Prospect | None = None
    must_answer: bool = False
    finished: bool = False  # their game has ended, so they will not come to this one


@dataclass(frozen=True)
class LeftOut:
    """The table is going on without this device, on the word of `by`; empty once that is no longer so.

    `prospect` is what `Match.take_seat_back` accepts. It is None once that has been called.
    """

    by: Seats
    prospect: Prospect | None = None


@dataclass(frozen=True)
class BotReplaced:
    """An outside bot failed at a network table, and `easy` now plays its seat."""

    seat: int
    why: str


@dataclass(frozen=True)
class RematchOffered:
    """These seats' players are waiting at a rematch; join them with `Match.rematch`."""

    seats: Seats


@dataclass(frozen=True)
class Rewound:
    """An open deal goes on from `state`. `so_far` tells how it got there, in place of all that was told."""

    deal: int
    state: State
    so_far: tuple[TableEvent, ...]


Event = (
    TableEvent
    | Asked
    | Waiting
    | VoteCalled
    | VoteClosed
    | Met
    | LeftOut
    | BotReplaced
    | RematchOffered
    | Rewound
)
