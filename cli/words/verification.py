"""What `verify` prints: the answer, every check with `--full`, and how records contradict each other."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from cli.words import fairness
from cli.words.fairness import Provenance, device_of, score
from cli.words.phrases import with_switches
from cli.words.voice import Voice
from p2p.engine import DECK
from p2p.table.charter import Charter, fingerprint
from p2p.table.contradiction import Contradiction
from p2p.table.deal import Deal
from p2p.table.outcome import Outcome
from p2p.table.ruling import rule
from p2p.table.verify import Report

WIDTH = 79


def what_it_proves(report: Report, path: Path, provenance: Provenance, full: bool) -> str:
    paragraphs = fairness.answer(report, provenance)
    if full and report.charter:
        paragraphs += [list(_charter(report.charter)), *(list(_checks(deal)) for deal in report.deals)]
    paragraphs.append([fairness.of_record(path), *([fairness.SEE_FULL] if report.deals and not full else [])])
    return "\n\n".join(map(_wrap, paragraphs))


def where_they_part(dispute: Contradiction, one: Path, other: Path) -> str:
    if dispute.kind == "fingerprint":
        return _wrap([f"CONTRADICTION. {one} and {other} are different tables with one fingerprint."])
    if dispute.kind == "handover":
        at = score(dispute.score)
        return _wrap(
            [f"CONTRADICTION. Of {one} and {other}, one takes over at {at}, which the other never had."]
        )
    who = Voice(dispute.names).who
    when = f"in deal {dispute.deal}" if dispute.deal else "before the first deal"
    lines = [
        "CONTRADICTION. Two records of one table tell different stories.",
        f"They part at step {dispute.step}, {when}, at {score(dispute.score)}. From there:",
    ]
    for path, signers in zip((one, other), dispute.signers, strict=True):
        lines.append(f"  {who(*signers) if signers else 'Nobody'} signed {path}.")
    if dispute.two_faced:
        lines.append(f"The device of {who(*dispute.two_faced)} signed both, which proves that it cheated.")
    return _wrap(lines)


def what_counts(outcomes: Mapping[Path, Outcome]) -> str:
    """The ruling on records of one match that contradict each other."""
    ruling = rule(outcomes.values())
    if (counted := ruling.counted) and counted.winner is not None:
        path = next(path for path, outcome in outcomes.items() if outcome == counted)
        return _wrap([f"WHAT COUNTS is {path}: {Voice(counted.names).side(counted.winner)} won."])
    lines = [f"{'DISPUTED' if ruling.disputed else 'NO RESULT'}. The match counts for nobody."]
    if ruling.agreed_score:
        lines.append(f"The last score that everyone signed was {score(ruling.agreed_score)}.")
    return _wrap(lines)


def _charter(charter: Charter) -> Iterator[str]:
    yield f"Table {charter.fingerprint}: {with_switches(charter.rules)}, version {charter.version}."
    if charter.opening.continues:
        yield f"It takes over from table {fingerprint(charter.opening.continues)}."


def _checks(deal: Deal) -> Iterator[str]:
    lineup, named = deal.lineup, Voice(deal.lineup.names).who
    yield f"The checks of deal {deal.number}"
    for device in deal.devices:
        who, seal = device_of(lineup, device), deal.commitments[device].hex()[:8]
        yield f"  {who} committed to {seal}; the seed {'matches' if device in deal.seeds else 'is missing'}."
    for device in deal.devices:
        if stood_in := set(deal.seats_run_by(device)) - set(lineup.seats_of(device)):
            yield f"  The device of {device_of(lineup, device)} also played for {named(*stood_in)}."
    if deal.deck:
        yield "  The deck was exactly the one that those seeds give."
    elif deal.how == "played" and deal.stacked_by is None:
        yield "  Without every seed the deck cannot be shown. The proofs hold, so the result stands."
    if (hider := deal.state.hider) is not None:
        yield f"  {_hid(named(hider), deal)}"
    if played := sum(move in DECK for move in deal.state.moves):
        yield f"  Cards played: {played}. Each was proved to be from that hand, and no revoke."


def _hid(who: str, deal: Deal) -> str:
    if shown := deal.state.shown:
        return f"{who} laid {shown} face down. The card shown was proved to be that one."
    card = next(filter(None, (deal.start.split(move)[1] for move in deal.moves)), None)
    return f"{who} laid {card or 'a card'} face down, and it was never shown."


def _wrap(lines: Iterable[str]) -> str:
    def fill(line: str) -> str:
        indent = "    " if line.startswith(" ") else ""
        return textwrap.fill(
            line, WIDTH, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
        )

    return "\n".join(map(fill, lines))
