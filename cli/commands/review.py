"""`review`: judge every decision of a past match, on every core, and tell each deal as it is done."""

import json
import sys
import textwrap
from argparse import Namespace
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, tee

from cli.commands.common.records import RecordReader
from cli.console import Console
from cli.games import words_for
from cli.session.review import chances, decisions
from cli.settings import load_settings
from cli.terminal import is_terminal
from cli.words import review as words
from cli.words.files import CHECKING
from cli.words.phrases import marked, titled, versus
from cli.words.plot import plot
from cli.words.reports import CHANCE_BY_DEAL, REVIEW_OF
from cli.words.review import Judged
from cli.words.voice import Voice
from p2p.bots.judge_pool import JudgePool
from p2p.engine.cards import SEATS, team
from p2p.i18n import joined
from p2p.table.charter import Charter
from p2p.table.deal import Deal

WIDTH = 79

JudgedDeal = tuple[Deal, list[Judged]]


def run(args: Namespace) -> None:
    reader = RecordReader(args.record, "review")
    seats = SEATS if args.seat is None else [args.seat]
    with JudgePool() as pool:
        deals = _judge(reader, seats, pool)
        if args.json:
            print(json.dumps(_to_json(reader.charter, seats, list(deals)), separators=(",", ":")))
        else:
            console = Console(load_settings())
            for line in _report(reader.charter, seats, deals, args.plain):
                console.say(line)


def _judge(reader: RecordReader, seats: Collection[int], pool: JudgePool) -> Iterator[JudgedDeal]:
    """Each deal once it is judged. It ends only when the record has passed, or else raises `Failure`."""
    checking = reader.start_checking()
    deals = chain([reader.first_deal], reader.later_deals())
    to_ask, to_tell = tee((deal, [made for made in decisions(deal) if made.seat in seats]) for deal in deals)
    judging = pool.judge_deals([(each.view, each.move) for each in made] for _, made in to_ask)
    for (deal, made), judgements in zip(to_tell, judging, strict=True):
        if checking.done():
            checking.result()
        yield deal, list(zip(made, judgements, strict=True))
    checking.result()


def _of_seat(seat: int, deals: Iterable[JudgedDeal]) -> list[Judged]:
    """One seat's judged decisions, from all these deals."""
    return [each for _, judged in deals for each in judged if each[0].seat == seat]


def _to_json(charter: Charter, seats: Collection[int], deals: list[JudgedDeal]) -> dict[str, object]:
    by_seat = {seat: _of_seat(seat, deals) for seat in seats}
    return {
        "deals": [{"deal": deal.number, "decisions": list(map(_decision, judged))} for deal, judged in deals],
        "seats": [
            {"seat": seat, "name": charter.names[seat], "decisions": len(own), "cost": words.total(own)}
            for seat, own in by_seat.items()
        ],
    }


def _decision(judged: Judged) -> dict[str, object]:
    """One judged decision, as JSON."""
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
    charter: Charter, seats: Collection[int], judging: Iterable[JudgedDeal], plain: bool
) -> Iterator[str]:
    """The lines of the review, each deal's as soon as it is judged."""

    def paragraph(text: str, first: str = "") -> list[str]:
        return [text] if plain else textwrap.wrap(first + text, WIDTH, subsequent_indent=" " * len(first))

    voice, name = Voice(charter.names), words_for(charter.rules).move_name
    yield from paragraph(REVIEW_OF.format(game=titled(charter.rules), teams=versus(marked(charter.seats))))
    yield from paragraph(joined(words.METHOD, CHECKING if is_terminal(sys.stdout) else ""))
    yield ""
    done: list[JudgedDeal] = []
    for deal, judged in judging:
        done.append((deal, judged))
        if deal.deck:
            yield from paragraph(words.deal_judged(voice, name, deal.number, judged))
        else:
            yield words.NOT_JUDGED.format(deal=deal.number)
    deals = [deal for deal, _ in done]
    yield from ("", *paragraph(words.SCORE.format(standing=voice.standing(deals[-1].state.score))))
    for seat in seats:
        own, device = _of_seat(seat, done), charter.seats[seat].device
        away = [d.number for d in deals if d.deck and device not in (None, d.runners[seat])]
        yield ""
        yield from paragraph(joined(words.account(voice, seat, own), words.stood_in(away) if away else ""))
        for each in words.costliest(own):
            yield from paragraph(words.regret(voice, name, each, with_deal=True), "  - ")
    yield ""
    side = team(min(seats))
    if plain:
        yield from words.chances_told(voice, side, chances(deals))
    else:
        yield from (CHANCE_BY_DEAL, *plot(voice, side, chances(deals)))
    yield from ("", words.SEE_THE_REPLAY)
