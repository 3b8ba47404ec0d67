"""Referee open deals."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import dataclass

from cli.commands.common.deal_file import read_deals
from cli.failure import REFUSED
from cli.games import words_for
from cli.session.open_match import WrittenDeal
from cli.words.cards import card_name, card_names, sort_hand, suit_name
from cli.words.phrases import count, titled
from p2p.engine import DECK, IllegalMove, OpenDeal, Over, Unreadable, parse_move
from p2p.text import clean

EXAMPLE = "deals.jsonl --json"


@dataclass(frozen=True)
class Ruling:
    """The deal as far as its moves were legal, and why the next one was not."""

    written: WrittenDeal
    deal: OpenDeal
    refusal: str | None = None


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="one deal as JSON, or many as JSON Lines; - reads stdin")


def run(args: Namespace) -> int:
    exit_code = 0
    for number, written in enumerate(read_deals(args.file), start=1):
        ruling = _referee(written)
        if args.json:
            print(json.dumps(_to_json(ruling), separators=(",", ":")), flush=True)
        else:
            print(("\n" if number > 1 else "") + "\n  ".join(_report(number, ruling)), flush=True)
        if ruling.refusal:
            exit_code = REFUSED
    return exit_code


def _referee(written: WrittenDeal) -> Ruling:
    deal = OpenDeal.start(written.start, written.deck)
    for move in written.moves:
        try:
            deal = deal.after(parse_move(move))
        except (IllegalMove, Unreadable) as refusal:
            return Ruling(written, deal, str(refusal))
    return Ruling(written, deal)


def _to_json(ruling: Ruling) -> dict[str, object]:
    state = ruling.deal.state
    if ruling.refusal:
        return {"error": ruling.refusal, "move": len(state.moves)}
    answer: dict[str, object] = {
        "trump": state.trump,
        "tricks": [trick.to_json() for trick in state.tricks],
        "tricks_won": state.tricks_won,
        "score": state.score,
        "over": state.over,
        "to_move": state.to_move,
        "legal": ruling.deal.view().legal,
        "next_dealer": state.next.next_dealer if isinstance(state.next, Over) else None,
        "winner": state.winner,
    }
    return answer | {"run": state.run} if state.full_run else answer


def _report(number: int, ruling: Ruling) -> Iterator[str]:
    state = ruling.deal.state
    rules = state.rules
    yield f"Deal {number}: {titled(rules)}, dealt by seat {state.dealer}"
    yield from _story(ruling.deal)
    yield f"Score: {_by_team(state.score)}. The match is to {rules.target}."
    if state.full_run:
        yield f"Run: {_by_team(state.run)}."
    if ruling.refusal:
        move = clean(ruling.written.moves[len(state.moves)], 20)
        yield f'Move {len(state.moves)} (counting from 0), "{move}", is refused. {ruling.refusal}'
    yield _what_next(ruling.deal)


def _story(deal: OpenDeal) -> Iterator[str]:
    state = deal.state
    if state.kicks:
        yield f"Kicked: {card_names(state.kicks)}"
    said = [words_for(state.rules).move_name(move) for move in deal.moves if move not in DECK]
    if said and said != [suit_name(state.trump) if state.trump else None]:
        yield f"Said: {', '.join(said)}"
    if state.trump:
        yield f"Trump: {suit_name(state.trump)}"
    elif state.face_down:
        yield "Trump: hidden"
    for number, trick in enumerate((*state.tricks, state.trick), start=1):
        if trick and trick.cards:
            cards = " ".join(f"{card_name(card):>3}" for card in trick.cards)
            result = "unfinished" if trick.winner is None else f"seat {trick.winner} wins"
            yield f"Trick {number:>2}: seat {trick.leader} leads {cards:<15}  {result}"
    if state.tricks:
        pile = f", with {count(state.pile, 'trick')} in the middle" if state.pile else ""
        yield f"Tricks: {_by_team(state.tricks_won)}{pile}."
    for award in state.awards:
        card = f" ({card_name(award.card)})" if award.card else ""
        yield f"{award.name.replace('-', ' ').capitalize()}{card}: {award.points} to {_team(award.team)}."


def _what_next(deal: OpenDeal) -> str:
    state = deal.state
    if state.winner is not None:
        return f"{_team(state.winner).capitalize()} win the match."
    if isinstance(state.next, Over):
        ending = "over" if state.tricks else "thrown in"
        return f"The deal is {ending}. Seat {state.next.next_dealer} deals next."
    legal = deal.view().legal
    choices = card_names(sort_hand(legal, state.trump)) if set(legal) <= set(DECK) else ", ".join(legal)
    return f"Seat {state.to_move} is to move: {choices}"


def _team(team: int) -> str:
    return f"seats {team} and {team + 2}"


def _by_team(tally: tuple[int, int]) -> str:
    return f"{tally[0]} to {_team(0)}, {tally[1]} to {_team(1)}"
