"""Joining the two records of a version 2 match in which a stand-in took a seat.

The stand-in began a fresh charter and a second record, whose opening `continues` the first.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from p2p.table.charter import Charter
from p2p.table.outcome import Outcome
from p2p.table.spans import Span, Votes


def handover_step(first: Outcome, second: Charter) -> int | None:
    """Where the first record has the score that the second starts from, if it ever does."""
    steps = (step for step, score in first.deals if score == second.opening.score)
    return max(steps, default=None)


def spliced(second: Outcome, outcomes: Sequence[Outcome]) -> Outcome:
    """`second` as a sequel of the table that it took over from, if `outcomes` has a record of that."""
    charter = second.read_charter() if second.charter else None
    if not charter or not charter.opening.continues:
        return second
    firsts = [each for each in outcomes if each.tables and each.match == charter.opening.continues]
    if not firsts:
        return second
    # The true handover follows any drop in the first record, and nothing was played there after it.
    fitting = [(step, each) for each in firsts if (step := handover_step(each, charter)) is not None]
    if not fitting:
        return replace(second, status="damaged") if any(each.agreed for each in firsts) else second
    step, first = max(fitting, key=lambda found: (found[1].status == "unfinished", found[0]))
    whole = spliced(first, outcomes)
    step += whole.tables[-1].step - first.tables[-1].step
    before = [_cut(span, step) for span in whole.tables if span.step <= step]
    after = [_shifted(span, step + 1, before[-1].votes) for span in second.tables]
    stayed = all(key in second.tables[0].members for key in _peoples_keys(whole))
    return replace(
        second,
        tables=(*before, *after),
        agreed=second.agreed and stayed,
        agreed_score=second.agreed_score if stayed else whole.agreed_score,
        people=tuple(earlier or later for earlier, later in zip(whole.people, second.people, strict=True)),
        feats=(
            *(feat for feat in whole.feats if sum(feat.score) <= sum(charter.opening.score)),
            *second.feats,
        ),
        convicts_founder=False,
    )


def _cut(span: Span, step: int) -> Span:
    """The span without anything after that step."""
    entries = {key: min(last, step) for key, last in span.last_entry.items()}
    return replace(span, last_entry=entries, agrees=tuple(each for each in span.agrees if each[0] <= step))


def _shifted(span: Span, by: int, votes: Votes) -> Span:
    """The span as it would be if it began `by` steps later, with these votes."""
    entries = {key: last + by for key, last in span.last_entry.items()}
    agrees = tuple((step + by, signers) for step, signers in span.agrees)
    return replace(span, step=span.step + by, votes=votes, last_entry=entries, agrees=agrees)


def _peoples_keys(outcome: Outcome) -> set[bytes]:
    charter = outcome.read_charter()
    owners = {seat.device for seat in charter.seats if seat.kind != "bot"}
    return {device.key for number, device in enumerate(charter.devices) if number in owners}
