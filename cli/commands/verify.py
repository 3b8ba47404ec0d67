"""`verify`: check records, and compare those of one table."""

import json
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from itertools import combinations, permutations
from pathlib import Path

from cli.commands.common.progress import saying
from cli.commands.common.records import latest_record, own_records
from cli.failure import NOT_AGREED, REFUSED, UNFINISHED
from cli.settings import load_settings
from cli.terminal import is_terminal
from cli.words.fairness import CHECKING, Provenance
from cli.words.glyphs import Glyphs
from cli.words.verification import verdicts, what_counts, what_it_proves, where_they_part
from p2p.device.home import Home
from p2p.table.contradiction import Contradiction, contradiction
from p2p.table.deal import Deal
from p2p.table.events import Dropped, Returned, Seated
from p2p.table.outcome import Outcome
from p2p.table.record import NewerFormat, Record
from p2p.table.verify import Report, TooLarge, load, verify
from p2p.wire import Malformed

_PROMPT = 3  # lines: a shell's may take more than one


def run(args: Namespace) -> int:
    if args.browse:
        return _browse(args)
    paths = list(map(Path, args.record)) or [latest_record()]
    with saying(CHECKING):
        reports = {path: verify(path) for path in paths}
        provenances = {} if args.json else {path: _provenance(path, each) for path, each in reports.items()}
    disputes = {
        (one, other): dispute
        for one, other in permutations(reports, 2)
        if (dispute := contradiction(reports[one], reports[other]))
    }
    if args.json:
        for path, report in reports.items():
            against = [_dispute(other, found) for (one, other), found in disputes.items() if one == path]
            fields = _to_json(report) | {"file": str(path), "contradicts": against}
            print(json.dumps(fields, separators=(",", ":")))
    else:
        rulings = [
            where_they_part(disputes[pair], *pair) for pair in combinations(reports, 2) if pair in disputes
        ]
        rulings += map(what_counts, _matches_in_dispute(reports, disputes))
        accounts = (
            what_it_proves(each, path, provenances[path], args.full) for path, each in reports.items()
        )
        text = "\n\n".join([*rulings, *accounts])
        if _scrolls_away(text):
            text = "\n\n".join([text, verdicts(reports), *rulings])
        print(Glyphs(sys.stdout.encoding).line(text))
    return REFUSED if disputes else _exit_code(list(reports.values()), args.agreed)


def _browse(args: Namespace) -> int:
    """Let a person pick one of their matches, and show whether it was fair."""
    # Importing the front ends takes longer than checking a short match.
    from cli import concurrency
    from cli.commands.common.front_end import front_end_for
    from cli.menus.fairness import FairnessMenu

    concurrency.run(front_end_for(args).choose(FairnessMenu(load_settings(), own_records())))
    return 0


def _scrolls_away(text: str) -> bool:
    """Whether the first line of this will have left the terminal's window when the prompt comes back."""
    return is_terminal(sys.stdout) and len(text.splitlines()) + _PROMPT > shutil.get_terminal_size().lines


def _provenance(path: Path, report: Report) -> Provenance:
    """How a record stands to this computer's own of that match."""
    copies = Home().records_of(report.charter.id) if report.charter else []
    if any(map(path.samefile, copies)):
        return "own"
    for own in copies:
        with suppress(OSError, Malformed, NewerFormat, TooLarge):
            # Two devices store one step's entries in different orders. A pipe cannot be read again.
            if path.is_file() and set(Record(load(own)).frames()) == set(Record(load(path)).frames()):
                return "same"
            if (ours := verify(own)).log:
                return "contradicts" if contradiction(report, ours) else "same"
    return "unknown"


def _matches_in_dispute(
    reports: Mapping[Path, Report], disputes: Mapping[tuple[Path, Path], Contradiction]
) -> Iterator[dict[Path, Outcome]]:
    """For each match whose records part, the outcome of each of them."""
    parted = {reports[one].outcome.match for (one, _), found in disputes.items() if found.kind == "part"}
    outcomes = {path: report.outcome for path, report in reports.items() if report.log}
    return ({path: each for path, each in outcomes.items() if each.match == match} for match in parted)


def _exit_code(reports: Sequence[Report], must_be_agreed: bool) -> int:
    """The exit code for these records. A side game is unfinished, but is passed over beside a real one."""
    if any(report.problem for report in reports):
        return REFUSED
    counted = [report for report in reports if not report.side_game] or reports
    if not all(report.finished for report in counted):
        return UNFINISHED
    return NOT_AGREED if must_be_agreed and not all(report.agreed for report in counted) else 0


def _dispute(other: Path, found: Contradiction) -> dict[str, object]:
    """How another record contradicts this one, as JSON."""
    return {
        "file": str(other),
        "step": found.step,
        "deal": found.deal,
        "score": found.score,
        "signed_here": found.signers[0],
        "signed_there": found.signers[1],
        "signed_twice": found.two_faced,
    }


def _to_json(report: Report) -> dict[str, object]:
    charter, flow = report.charter, report.log.flow if report.log else None
    dropped = [change for change in report.changes if isinstance(change, Dropped)]
    return {
        "ok": report.problem is None,
        "finished": report.finished,
        "table": charter.id.hex() if charter else None,
        "game": charter.rules.game.name if charter else None,
        "rules": charter.rules.preset.name if charter else None,
        "switches": dict(charter.rules.overrides) if charter else {},
        "names": charter.names if charter else [],
        "winner": report.winner,
        "score": flow.score if flow else (0, 0),
        "agreed": report.agreed,
        "agreed_score": flow.score_signed_by_all if flow else None,
        "opening_score": charter.opening.score if charter else (0, 0),
        "version": charter.version if charter else None,
        "side_game": report.side_game,
        "voided_by": report.voided_by,
        "deals": [_deal(deal) for deal in report.deals],
        "devices": report.devices,
        "phones": report.phones,
        "dropped": [{"deal": drop.deal, "seats": drop.seats, "by": drop.by} for drop in dropped],
        "returned": [asdict(change) for change in report.changes if isinstance(change, Returned)],
        "seated": [
            {"deal": change.deal, "seat": change.seat, "name": change.name}
            for change in report.changes
            if isinstance(change, Seated)
        ],
        "problem": asdict(report.problem) if report.problem else None,
    }


def _deal(deal: Deal) -> dict[str, object]:
    """One deal, as JSON."""
    return {
        "deal": deal.number,
        "dealer": deal.state.dealer,
        "commitments": [deal.commitments[device].hex() for device in deal.devices],
        "seeds": [deal.seeds[device].hex() if device in deal.seeds else None for device in deal.devices],
        "run_by": deal.runners,
        "deck": deal.deck,
        "moves": deal.moves,
        "score": deal.state.score,
        "how": deal.how,
    }
