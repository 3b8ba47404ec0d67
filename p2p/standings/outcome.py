"""All that the standings need to know of one verified record."""

from __future__ import annotations

from hashlib import sha256
from typing import Literal

from p2p.table.verify import Report
from p2p.wire import Message, pack

Score = tuple[int, int]
Status = Literal["finished", "unfinished", "side game", "damaged", "cheat"]


class Feat(Message, frozen=True):
    """Points won by play, under the engine's name for them. A forfeit earns none."""

    name: str
    team: int
    score: Score  # at the end of that deal


class Fork(Message, frozen=True):
    """A place where a match could have gone another way: a drop, or a fresh charter."""

    branch: bytes
    signers: int  # devices


class Outcome(Message, frozen=True):
    status: Status
    charter: bytes | None = None  # None if not even that is sound
    score: Score = (0, 0)
    agreed: bool = False
    story: bytes = b""  # a hash of the deals, which every copy of one game shares
    feats: tuple[Feat, ...] = ()
    drops: tuple[Fork, ...] = ()
    cheats: tuple[int, ...] = ()  # seats
    signatories: tuple[int, ...] = ()  # the devices that signed its charter, which can name anyone

    @classmethod
    def of(cls, report: Report) -> Outcome:
        log, deals = report.log, report.deals
        if log is None:
            return cls(_status(report))
        feats = tuple(
            Feat(award.name, award.team, deal.state.score)
            for deal in deals
            if deal.how == "played"
            for award in deal.state.awards
        )
        return cls(
            _status(report),
            log.charter.data,
            log.script.score,
            report.agreed,
            sha256(pack([(deal.began, deal.state.moves, deal.state.score) for deal in deals])).digest(),
            feats,
            tuple(Fork(drop.branch, len(log.signers(drop))) for drop in log.drops),
            report.problem.seats if report.problem else (),
            tuple(sorted(log.slots[0].entries)),
        )

    @property
    def winner(self) -> int:
        """Of a finished match."""
        return self.score.index(max(self.score))


def _status(report: Report) -> Status:
    if report.problem:
        return "cheat" if report.problem.seats else "damaged"
    if report.side_game:
        return "side game"
    return "finished" if report.finished else "unfinished"
