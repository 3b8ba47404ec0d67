"""An open deal, as its referee tells it."""

from collections.abc import Iterator, Sequence

from cli.words.cards import card_name, card_names, sort_hand, suit_name
from cli.words.phrases import as_named, award_name
from cli.words.review import MoveName
from p2p.engine import DECK, OpenDeal, Over
from p2p.i18n import _, joined, ngettext, with_commas
from p2p.text import clean


def report(
    number: int, deal: OpenDeal, moves: Sequence[str], why: str | None, name: MoveName
) -> Iterator[str]:
    """The lines that `score` prints for one deal. `why` is the reason that a move was refused, if one was."""
    state, rules = deal.state, deal.state.rules
    yield _("Deal {number}: {rules}, dealt by seat {dealer}").format(
        number=number, rules=as_named(rules), dealer=state.dealer
    )
    yield from _story(deal, name)
    yield _("Score: {tally}. The match is to {target}.").format(
        tally=_by_team(state.score), target=rules.target
    )
    if state.full_run:
        yield _("Run: {tally}.").format(tally=_by_team(state.run))
    if why:  # the next of `moves` was refused
        move = clean(moves[len(state.moves)], 20)
        yield joined(
            _('Move {number} (counting from 0), "{move}", is refused.').format(
                number=len(state.moves), move=move
            ),
            why,
        )
    yield _what_next(deal)


def _story(deal: OpenDeal, name: MoveName) -> Iterator[str]:
    """The kicks, the calls, the tricks and the points so far."""
    state = deal.state
    if state.kicks:
        yield _("Kicked: {cards}").format(cards=card_names(state.kicks))
    said = [name(move) for move in deal.moves if move not in DECK]
    if said and said != [suit_name(state.trump) if state.trump else None]:
        yield _("Said: {calls}").format(calls=with_commas(said))
    if state.trump:
        yield _("Trump: {suit}").format(suit=suit_name(state.trump))
    elif state.face_down:
        yield _("Trump: hidden")
    for number, trick in enumerate((*state.tricks, state.trick), start=1):
        if trick and trick.cards:
            cards = " ".join(f"{card_name(card):>3}" for card in trick.cards)
            line = (
                _("Trick {number:>2}: seat {leader} leads {cards:<15}  unfinished")
                if trick.winner is None
                else _("Trick {number:>2}: seat {leader} leads {cards:<15}  seat {winner} wins")
            )
            yield line.format(number=number, leader=trick.leader, cards=cards, winner=trick.winner)
    if state.pile:
        yield ngettext(
            "Tricks: {tally}, with {number} trick in the middle.",
            "Tricks: {tally}, with {number} tricks in the middle.",
            state.pile,
        ).format(tally=_by_team(state.tricks_won), number=state.pile)
    elif state.tricks:
        yield _("Tricks: {tally}.").format(tally=_by_team(state.tricks_won))
    for award in state.awards:
        line = _("{award} ({card}): {points} to {team}.") if award.card else _("{award}: {points} to {team}.")
        card = award.card and card_name(award.card)
        yield line.format(award=award_name(award), card=card, points=award.points, team=_team(award.team))


def _what_next(deal: OpenDeal) -> str:
    state = deal.state
    if state.winner is not None:
        return _("Seats {one} and {other} win the match.").format(one=state.winner, other=state.winner + 2)
    if isinstance(state.next, Over):
        ending = _("The deal is over.") if state.tricks else _("The deal is thrown in.")
        return joined(ending, _("Seat {seat} deals next.").format(seat=state.next.next_dealer))
    legal = deal.view().legal
    choices = card_names(sort_hand(legal)) if set(legal) <= set(DECK) else with_commas(legal)
    return _("Seat {seat} is to move: {choices}").format(seat=state.to_move, choices=choices)


def _team(team: int) -> str:
    return _("seats {one} and {other}").format(one=team, other=team + 2)


def _by_team(tally: tuple[int, int]) -> str:
    return _("{first} to seats 0 and 2, {second} to seats 1 and 3").format(first=tally[0], second=tally[1])
