"""What a running match tells whoever plays or shows it: the table's own events, and these."""

from dataclasses import dataclass

from p2p.engine import State, View
from p2p.table.events import Seats, TableEvent
from p2p.table.moving import Way
from p2p.table.outcome import Score


@dataclass(frozen=True)
class Asked:
    """A person on this device, at the keyboard or on a phone, must move. Answer with `Match.play`."""

    deal: int
    view: View


@dataclass(frozen=True)
class Waiting:
    """The table waits for these seats' devices; empty once all are back. Answer with `Match.propose`."""

    seats: Seats
    answering: bool = False  # they still answer heartbeats, and only have not moved for a long time
    vetoing: Seats = ()  # those of `seats` who keep refusing to go on
    gone: Seats = ()  # those who have said goodbye
    elsewhere: Seats = ()  # those who are at another table of this match
    alone: bool = False  # no other device is left to ask, so going on would be this one's word only
    cut_off: bool = False  # this device hears fewer than half the table, so the fault is probably its own
    may_be_over: bool = False  # nobody has answered since this device was restarted
    score: Score = (0, 0)  # as it stands, and as a redeal leaves it
    after_forfeit: Score | None = None  # None where going on can only mean dealing again
    successor: str | None = None  # the first in the queue who could take a seat


@dataclass(frozen=True)
class Vote:
    """A motion to go on without `seats`. Answer with `Match.vote`."""

    seats: Seats
    must_answer: bool
    score: Score
    after_forfeit: Score | None  # None if the motion is to deal again
    successor: str | None = None


@dataclass(frozen=True)
class OtherTable:
    """An invitation to change tables.

    These seats' devices are at another table of this match, and this one should go there, that `way`.

    Answer with `Match.change_table`. A yes can still be given after a no.
    """

    way: Way
    seats: Seats
    deal: int  # where a yes leads
    score: Score
    own_score: Score  # where a no stays
    played_by: Seats  # whose devices ran all the hands since the two parted; empty if none were played
    answer: bool | None = None


@dataclass(frozen=True)
class SeatRequest:
    """A newcomer asks for a bot's or a dropped player's seat. Answer with `Match.admit`."""

    seat: int
    name: str
    exposes: int | None = None  # the seat whose hand one device could then work out


@dataclass(frozen=True)
class Questions:
    """All that this device is being asked about who plays, and what has come of its own asking."""

    other_table: OtherTable | None = None
    vote: Vote | None = None
    seat_request: SeatRequest | None = None
    refused_by: Seats = ()  # who said no to its last motion
    declined_by: Seats = ()  # who said no to its last request for a seat
    asking_for: int | None = None  # the seat that it has asked for
    leaving: Seats = ()  # its seats that will be given up after this deal


@dataclass(frozen=True)
class BotReplaced:
    """An outside bot failed at a network table, and `easy` now plays its seat."""

    seat: int
    why: str


@dataclass(frozen=True)
class Rewound:
    """An open deal goes on from `state`. `so_far` tells how it got there, in place of all that was told."""

    deal: int
    state: State
    so_far: tuple[TableEvent, ...]


Event = TableEvent | Asked | Waiting | Questions | BotReplaced | Rewound
