"""What to send a neighbour that is stuck behind this device, or that asks to see its game."""

from collections.abc import Iterator

from p2p.table.log import Log
from p2p.table.messages import Compare, Drop, Excerpt, Item, Pulse
from p2p.table.parting import is_half
from p2p.wire import MAX_MESSAGE, pack

BATCH = 300  # items, about three deals; the next heartbeat asks for more


def lacking(log: Log, pulse: Pulse) -> list[Item]:
    evidence: list[Item] = [*log.evidence] if log.verdict and not pulse.ended else []
    if log.passes(pulse.step, pulse.head):
        held = [log.slots[pulse.step].entries.get(author) for author in pulse.have]
        return [item for item in _as_far_as_it_will_follow(log, pulse.step) if item not in held] + evidence
    if pulse.branch != log.branch:
        # An earlier release cannot ask to compare games. It judges by the drops alone.
        drops: list[Item] = [item for item in log.items if isinstance(item, Drop)]
        return drops[-BATCH:] if log.charter.version == 1 else []
    if pulse.step > log.step:
        return evidence
    # Two logs of one branch differ, so somebody has signed two entries for one step. Showing the neighbour
    # our side of it gives it the proof.
    return log.since(_last_signed_by_all(log, pulse.step))[:BATCH]


def excerpts(log: Log, asked: Compare) -> Iterator[Excerpt]:
    start = asked.step
    if not log.passes(asked.step, asked.head):
        unshared = {(drop.step, drop.branch) for drop in log.drops}.symmetric_difference(asked.drops)
        start = _last_signed_by_all(log, min(asked.step, *(step for step, _ in unshared), log.step))
    frame: list[Item] = []
    size = 0
    for item in log.since(start)[:BATCH]:
        length = len(pack(item))
        if size + length > MAX_MESSAGE - 64:
            yield Excerpt(log.branch, tuple(frame))
            frame, size = [], 0
        frame.append(item)
        size += length
    if frame:
        yield Excerpt(log.branch, tuple(frame))


def _as_far_as_it_will_follow(log: Log, step: int) -> Iterator[Item]:
    for item in log.since(step)[:BATCH]:
        yield item
        if isinstance(item, Drop) and not is_half(
            len(item.ballots), len(log.slots[item.proposal.step].active)
        ):
            return


def _last_signed_by_all(log: Log, before: int) -> int:
    """Two devices that both signed a step held the same log up to it."""
    steps = reversed(range(min(before, log.step)))
    return next((step for step in steps if len(log.slots[step].entries) == len(log.slots[step].active)), 0)
