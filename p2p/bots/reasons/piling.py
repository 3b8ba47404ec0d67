"""Reasons in Double Sir: the pile, which only the winner of the last trick can collect on this one."""

from collections.abc import Iterator

from p2p.bots.reasons.contrast import CardContrast
from p2p.bots.reasons.words import name, several
from p2p.engine import Card
from p2p.engine.court_piece import CourtPiece


def reasons(contrast: CardContrast) -> Iterator[str]:
    sight, state, move = contrast.sight, contrast.view.state, contrast.move
    assert isinstance(state, CourtPiece)
    if not state.region.piles_up:
        return
    pile = f"the pile of {several(state.pile + 1, 'trick')}"
    # While the trump is down, a player who cannot follow suit may yet open the way.
    paired = state.first_of_pair and len(state.tricks) + 1 >= int(state.rules["first-collect"])

    def collects(lead: Card) -> bool:
        """The leader collects if this card wins."""
        if not (paired and state.first_of_pair) or state.face_down:
            return False
        return not (state.rules["ace-rule"] and lead[0] == state.first_of_pair[1][0] == "A")

    def spends_a_winner(card: Card) -> bool:
        return sight.wins(card) and (contrast.master(card) or contrast.is_trump(card))

    if not sight.table:
        if collects(move) and not collects(contrast.against):
            yield f"Lead another card than an ace: an ace after an ace collects nothing, and leaves {pile}."
        if contrast.gain("this-trick") > 0 and collects(move):
            if contrast.only(sight.sure):
                yield f"A second win in a row collects {pile}, and they cannot beat this card."
            if contrast.only(contrast.master):
                yield f"A second win in a row collects {pile}, so lead the best card left in its suit."
    elif collects(sight.table[0]) and sight.best(sight.table)[0] == sight.leader:
        if sight.partner_winning and contrast.avoids(sight.wins):
            yield f"Only your partner can collect {pile} now, so do not overtake."
        if not sight.partner_winning and contrast.only(sight.wins):
            yield f"As it stands the leader collects {pile}, so beat that card."
    if contrast.avoids(spends_a_winner) and contrast.kept() > 0:
        keep = f"so keep your {name(contrast.against)}"
        if not paired:
            yield f"Nobody can collect the pile on this trick, {keep} for one that can."
        if state.face_down:
            yield f"Nobody collects until the trump is shown, {keep} for then."
    sets_up = len(state.tricks) + 2 >= int(state.rules["first-collect"]) and not state.face_down
    if sets_up and sight.table and contrast.only(sight.wins) and sight.sure(move):
        yield "Win this trick yourself: only its winner can collect the pile on the next."
