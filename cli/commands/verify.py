"""Check a match record (default: the latest)."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from cli.commands.common.options import add_record
from cli.failure import REFUSED, UNFINISHED, Failure
from cli.words.errors import NO_RECORD
from cli.words.verification import what_it_proves
from p2p.device.home import Home
from p2p.table.deal import Deal
from p2p.table.events import Dropped, Returned
from p2p.table.verify import Report, verify

EXAMPLE = "match.fourhand"


def arguments(parser: ArgumentParser) -> None:
    add_record(parser)


def run(args: Namespace) -> int:
    path = Path(args.file) if args.file else next(iter(Home().records()), None)
    if path is None:
        raise Failure(NO_RECORD)
    report = verify(path)
    print(json.dumps(_to_json(report), separators=(",", ":")) if args.json else what_it_proves(report, path))
    return REFUSED if report.problem else 0 if report.finished else UNFINISHED


def _to_json(report: Report) -> dict[str, object]:
    charter, script = report.charter, report.log.script if report.log else None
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
        "score": script.score if script else (0, 0),
        "agreed": report.finished and not dropped,
        "agreed_score": script.score_signed_by_all if script else None,
        "deals": [_deal(deal) for deal in report.deals],
        "devices": [charter.seats_of(device) for device in charter.devices] if charter else [],
        "phones": report.phones,
        "dropped": [asdict(change) for change in dropped],
        "returned": [asdict(change) for change in report.changes if isinstance(change, Returned)],
        "problem": asdict(report.problem) if report.problem else None,
    }


def _deal(deal: Deal) -> dict[str, object]:
    return {
        "deal": deal.number,
        "dealer": deal.state.dealer,
        "commitments": [deal.commitments[device].hex() for device in deal.devices],
        "seeds": [deal.seeds[device].hex() if device in deal.seeds else None for device in deal.devices],
        "deck": deal.deck,
        "moves": deal.state.moves,
        "score": deal.state.score,
        "how": deal.how,
    }
