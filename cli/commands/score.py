"""`score`: a referee for open deals."""

import json
from argparse import Namespace

from cli.commands.common.deal_file import read_deals
from cli.failure import REFUSED
from cli.games import words_for
from cli.session.open_match import WrittenDeal
from cli.words.score import report
from p2p.engine import IllegalMove, OpenDeal, Over, Unreadable, parse_move


def run(args: Namespace) -> int:
    """Print the ruling on each deal as it is read. An illegal move in any of them fails the command."""
    exit_code = 0
    for number, written in enumerate(read_deals(args.file), start=1):
        deal, refusal = _referee(written)
        if args.json:
            print(json.dumps(_to_json(deal, refusal), separators=(",", ":")), flush=True)
        else:
            lines = report(number, deal, written.moves, refusal, words_for(written.rules).move_name)
            print(("\n" if number > 1 else "") + "\n  ".join(lines), flush=True)
        if refusal:
            exit_code = REFUSED
    return exit_code


def _referee(written: WrittenDeal) -> tuple[OpenDeal, str | None]:
    """The deal as far as its moves were legal, and why the next one was not."""
    deal = OpenDeal.start(written.start, written.deck)
    for move in written.moves:
        try:
            deal = deal.after(parse_move(move))
        except (IllegalMove, Unreadable) as refusal:
            return deal, str(refusal)
    return deal, None


def _to_json(deal: OpenDeal, refusal: str | None) -> dict[str, object]:
    state = deal.state
    if refusal:
        return {"error": refusal, "move": len(state.moves)}
    answer: dict[str, object] = {
        "trump": state.trump,
        "tricks": [trick.to_json() for trick in state.tricks],
        "tricks_won": state.tricks_won,
        "score": state.score,
        "over": state.over,
        "to_move": state.to_move,
        "legal": deal.view().legal,
        "next_dealer": state.next.next_dealer if isinstance(state.next, Over) else None,
        "winner": state.winner,
    }
    return answer | {"run": state.run} if state.full_run else answer
