"""`review`: judge every decision of a past match."""

import json
import textwrap
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence

from cli.commands.common.progress import with_progress
from cli.commands.common.records import finished_deals
from cli.games import words_for
from cli.plain.console import Console
from cli.session.review import chances, decisions
from cli.settings import load_settings
from cli.words import review as words
from cli.words.phrases import joined, titled, versus
from cli.words.plot import plot
from cli.words.reports import CHANCE_BY_DEAL, DECISIONS
from cli.words.review import Judged
from cli.words.voice import Voice
from p2p.bots import judge
from p2p.engine.cards import SEATS, team
from p2p.table.charter import Charter
from p2p.table.deal import Deal

WIDTH = 79


def run(args: Namespace) -> None:
    charter, deals = finished_deals(args.record, "review")
    seats = SEATS if args.seat is None else [args.seat]
    made = [decision for deal in deals for decision in decisions(deal) if decision.seat in seats]
    judging = ((decision, judge(decision.view, decision.move)) for decision in made)
    judged = list(with_progress(judging, len(made), DECISIONS))
    by_seat = {seat: [each for each in judged if each[0].seat == seat] for seat in seats}
    if args.json:
        print(json.dumps(_to_json(charter, deals, judged, by_seat), separators=(",", ":")))
    else:
        Console(load_settings()).say(*_report(charter, deals, by_seat, args.plain))


def _to_json(
    charter: Charter, deals: Sequence[Deal], judged: Sequence[Judged], by_seat: Mapping[int, list[Judged]]
) -> dict[str, object]:
    of_deal = {deal.number: [each for each in judged if each[0].deal == deal.number] for deal in deals}
    return {
        "deals": [{"deal": deal, "decisions": list(map(_decision, made))} for deal, made in of_deal.items()],
        "seats": [
            {"seat": seat, "name": charter.names[seat], "decisions": len(own), "cost": words.total(own)}
            for seat, own in by_seat.items()
        ],
    }


def _decision(judged: Judged) -> dict[str, object]:
    decision, judgement = judged
    return {
        "index": decision.index,
        "seat": decision.seat,
        "move": decision.move,
        "best": judgement.best,
        "cost": judgement.cost,
        "why": judgement.why,
    }


def _report(
    charter: Charter, deals: Sequence[Deal], by_seat: Mapping[int, list[Judged]], plain: bool
) -> Iterator[str]:
    def paragraph(text: str, first: str = "") -> list[str]:
        return [text] if plain else textwrap.wrap(first + text, WIDTH, subsequent_indent=" " * len(first))

    voice, name = Voice(charter.names), words_for(charter.rules).move_name
    score, closed = deals[-1].state.score, [deal.number for deal in deals if not deal.deck]
    yield from paragraph(f"{titled(charter.rules)}: {versus(charter.names)}, {score[0]}-{score[1]}.")
    yield from paragraph(joined(words.METHOD, words.not_judged(closed) if closed else ""))
    for seat, own in by_seat.items():
        device = charter.seats[seat].device
        away = [deal.number for deal in deals if deal.deck and device not in (None, deal.runners[seat])]
        yield ""
        yield from paragraph(joined(words.account(voice, seat, own), words.stood_in(away) if away else ""))
        for each in words.costliest(own):
            yield from paragraph(words.regret(voice, name, each, with_deal=True), "  - ")
    yield ""
    side = team(next(iter(by_seat)))
    if plain:
        yield from words.chances_told(voice, side, chances(deals))
    else:
        yield from (CHANCE_BY_DEAL, *plot(voice, side, chances(deals)))
    yield from ("", words.SEE_THE_REPLAY)
