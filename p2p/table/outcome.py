"""What a checked log came to: all that is needed to decide whether it counts, and for whom."""

from __future__ import annotations

from copy import deepcopy
from functools import lru_cache
from typing import Literal

from p2p.engine.cards import SEATS
from p2p.table.charter import Charter
from p2p.table.lineup import Seat
from p2p.table.log import Log
from p2p.table.match_flow import STACKED
from p2p.table.spans import Span, is_half
from p2p.text import name_key
from p2p.wire import Message

Score = tuple[int, int]
Status = Literal["finished", "unfinished", "side game", "damaged", "cheat"]


_read_charter = lru_cache(maxsize=1024)(Charter.read)


class Feat(Message, frozen=True):
    """Points won by play, under the engine's name for them. A forfeit earns none."""

    name: str
    team: int
    score: Score  # at the end of that deal


class Outcome(Message, frozen=True):
    """A log in summary. It is `finished` once a winning score is signed, even with a seed withheld."""

    status: Status
    charter: bytes | None = None  # None if not even that is sound
    tables: tuple[Span, ...] = ()
    score: Score = (0, 0)
    winner: int | None = None  # None if it is unfinished, or a cheat was on both teams
    signers: tuple[bytes, ...] = ()  # the keys that stand behind the result
    agreed: bool = False  # every device that ever held a seat signed the result, or signed its seat away
    agreed_score: Score | None = None  # the last that they all signed
    seats: tuple[Seat, ...] = ()  # as they were at the end
    people: tuple[str | None, ...] = ()  # the first person in each seat, whose result it is
    feats: tuple[Feat, ...] = ()
    deals: tuple[tuple[int, Score], ...] = ()  # the step at which each deal was ready to begin, and the score
    cheats: tuple[int, ...] = ()  # seats
    convicts_founder: bool = False  # the cheat's team is in the charter, so its signature is all the proof

    @classmethod
    def of(cls, log: Log) -> Outcome:
        flow, cheat = log.flow, log.proved_cheat()
        decided = bool(flow.result_signers)
        cheat = None if decided and cheat and cheat[1].what != STACKED else cheat
        status: Status = "cheat" if cheat else "finished" if decided else "unfinished"
        starts = {slot.deal: (step, slot.score) for step, slot in reversed(list(enumerate(log.slots)))}
        return cls(
            status,
            log.charter.data,
            tuple(deepcopy(log.tables)),
            flow.score,
            cheat[1].winner if cheat else flow.deals[-1].state.winner if decided else None,
            log.keys(*(log.lineup.present if cheat else sorted(flow.result_signers))),
            status == "finished" and flow.score_signed_by_all == flow.score,
            flow.score_signed_by_all,
            log.lineup.seats,
            _first_people(log),
            tuple(
                Feat(award.name, award.team, deal.state.score)
                for deal in flow.deals
                if deal.how == "played"
                for award in deal.state.awards
            ),
            tuple(starts[deal] for deal in sorted(starts) if deal),
            cheat[1].seats if cheat else (),
            cheat is not None and _is_founder(log, cheat[0], cheat[1].winner),
        )

    def read_charter(self) -> Charter:
        assert self.charter
        return _read_charter(self.charter)

    @property
    def match(self) -> bytes:
        return self.tables[0].id

    @property
    def names(self) -> tuple[str, ...]:
        """Whose result it is: each seat's first person, or else its bot."""
        return tuple(person or seat.name for person, seat in zip(self.people, self.seats, strict=True))

    @property
    def stands(self) -> bool:
        """Whether it is an ending that counts, unless another record says otherwise."""
        if self.status not in ("finished", "cheat") or self.winner is None:
            return False
        return self.agreed or self.convicts_founder or is_half(self.signers, self.tables[-1].votes)


def _first_people(log: Log) -> tuple[str | None, ...]:
    """The first person in each seat.

    Somebody who leaves and then stands in at another seat has only the result of the first.
    """
    people: list[str | None] = [None for _ in SEATS]
    for number, span in enumerate(log.tables):
        taken = set(map(name_key, filter(None, people)))
        for at, seat in enumerate(log.slots[span.step].lineup.seats):
            if people[at] is None and seat.kind != "bot" and not (number and name_key(seat.name) in taken):
                people[at] = seat.name
    return tuple(people)


def _is_founder(log: Log, device: int, winner: int | None) -> bool:
    """Whether the device is in the first charter, and on the losing team there."""
    first = log.charter.lineup
    return winner is not None and device in first.present and first.teams_of(device) == {1 - winner}
