"""An open deal, as its referee tells it."""

from collections.abc import Callable, Iterator, Sequence

from cli.words.cards import card_name, card_names, sort_hand, suit_name
from cli.words.phrases import as_named, award_name, count
from p2p.engine import DECK, OpenDeal, Over
from p2p.text import clean

MoveName = Callable[[str], str]


def report(
    number: int, deal: OpenDeal, moves: Sequence[str], why: str | None, name: MoveName
) -> Iterator[str]:
    state, rules = deal.state, deal.state.rules
    yield f"Deal {number}: {as_named(rules)}, dealt by seat {state.dealer}"
    yield from _story(deal, name)
    yield f"Score: {_by_team(state.score)}. The match is to {rules.target}."
    if state.full_run:
        yield f"Run: {_by_team(state.run)}."
    if why:  # the next of `moves` was refused
        move = clean(moves[len(state.moves)], 20)
        yield f'Move {len(state.moves)} (counting from 0), "{move}", is refused. {why}'
    yield _what_next(deal)


def _story(deal: OpenDeal, name: MoveName) -> Iterator[str]:
    state = deal.state
    if state.kicks:
        yield f"Kicked: {card_names(state.kicks)}"
    said = [name(move) for move in deal.moves if move not in DECK]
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
    if state.pile:
        yield f"Tricks: {_by_team(state.tricks_won)}, with {count(state.pile, 'trick')} in the middle."
    elif state.tricks:
        yield f"Tricks: {_by_team(state.tricks_won)}."
    for award in state.awards:
        card = f" ({card_name(award.card)})" if award.card else ""
        yield f"{award_name(award)}{card}: {award.points} to {_team(award.team)}."


def _what_next(deal: OpenDeal) -> str:
    state = deal.state
    if state.winner is not None:
        return f"{_team(state.winner).capitalize()} win the match."
    if isinstance(state.next, Over):
        ending = "The deal is over." if state.tricks else "The deal is thrown in."
        return f"{ending} Seat {state.next.next_dealer} deals next."
    legal = deal.view().legal
    choices = card_names(sort_hand(legal)) if set(legal) <= set(DECK) else ", ".join(legal)
    return f"Seat {state.to_move} is to move: {choices}"


def _team(team: int) -> str:
    return f"seats {team} and {team + 2}"


def _by_team(tally: tuple[int, int]) -> str:
    return f"{tally[0]} to {_team(0)}, {tally[1]} to {_team(1)}"
