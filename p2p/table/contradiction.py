"""Whether two records tell different stories of one match, and on whose word."""

from dataclasses import dataclass
from typing import Literal

from p2p.table.legacy.stand_ins import handover_step
from p2p.table.log import Log
from p2p.table.spans import Parting
from p2p.table.verify import Report

Seats = tuple[int, ...]


@dataclass(frozen=True)
class Contradiction:
    """A way in which two records cannot both be true.

    Two logs that `part`; charters with one `fingerprint`; or a `handover` at a score that never was.
    """

    kind: Literal["part", "fingerprint", "handover"]
    names: tuple[str, ...]
    step: int  # where the logs part
    deal: int
    score: tuple[int, int]  # on which they still agree
    signers: tuple[Seats, Seats]  # who signed each from there
    two_faced: Seats = ()  # whoever signed two different entries for that step, which proves a cheat


def contradiction(one: Report, other: Report) -> Contradiction | None:
    """How two records contradict each other, if they do.

    A side game claims no result. Nor does a record that only waited while the rest went on.
    """
    first, second = one.log, other.log
    if not first or not second:
        return None
    if first.charter.id != second.charter.id:
        return _between_charters(one, other)
    heads = zip(first.slots, second.slots, strict=False)
    step = sum(ours.previous == theirs.previous for ours, theirs in heads) - 1
    slot = first.slots[step]
    two_faced = [author for author, signed in second.slots[step].entries.items() if first.contradicts(signed)]
    if not two_faced and (one.side_game or other.side_game or not _are_rivals(first, second)):
        return None
    signers = _signers(first, step), _signers(second, step)
    cheats = slot.lineup.seats_of(*two_faced)
    return Contradiction("part", slot.lineup.names, step, slot.deal, slot.score, signers, cheats)


def _are_rivals(first: Log, second: Log) -> bool:
    """Whether both logs went on, or one did on the word of a device that played on in the other."""
    parting = Parting.of(first.tables, second.tables)
    sequels = [(log.tables[parting.shared :], rival) for log, rival in ((first, second), (second, first))]
    return all(spans for spans, _ in sequels) or any(
        parting.players(rival.tables).intersection(spans[0].signers) for spans, rival in sequels if spans
    )


def _signers(log: Log, step: int) -> Seats:
    """The seats whose devices signed what follows that step in this log."""
    slot = log.slots[step]
    sequel = next((span for span in log.tables if span.step > step), None)
    keys = set(sequel.signers if sequel else ())
    if not slot.sequel:
        keys.update(log.keys(*(author for later in log.slots[step:] for author in later.entries)))
    return slot.lineup.seats_of(*(number for number in range(slot.known) if log.devices[number].key in keys))


def _between_charters(one: Report, other: Report) -> Contradiction | None:
    """Any contradiction between records with different charters."""
    assert one.charter and other.charter
    everyone = (0, 1, 2, 3), (0, 1, 2, 3)
    if one.charter.fingerprint == other.charter.fingerprint:
        return Contradiction("fingerprint", one.charter.names, 0, 0, one.charter.opening.score, everyone)
    for first, second in ((one, other.charter), (other, one.charter)):
        takes_over = first.finished and second.opening.continues == first.outcome.match
        if takes_over and handover_step(first.outcome, second) is None:
            return Contradiction("handover", second.names, 0, 0, second.opening.score, everyone)
    return None
