"""Reasons in Double Sir: the pile, which only the winner of the last trick can collect on this one."""

from collections.abc import Iterator

from p2p.bots.reasons.contrast import CardContrast
from p2p.bots.reasons.words import NUMBERS
from p2p.engine import Card
from p2p.engine.court_piece import CourtPiece
from p2p.engine.names import name
from p2p.i18n import _, ngettext


def reasons(contrast: CardContrast) -> Iterator[str]:
    sight, state, move = contrast.sight, contrast.view.state, contrast.move
    assert isinstance(state, CourtPiece)
    if not state.region.piles_up:
        return
    size = state.pile + 1
    pile = ngettext("the pile of {number} trick", "the pile of {number} tricks", size).format(
        number=NUMBERS[size]
    )
    # While the trump is down, a player who cannot follow suit may yet open the way.
    paired = state.first_of_pair and len(state.tricks) + 1 >= int(state.rules["first-collect"])

    def collects(lead: Card) -> bool:
        """Whether the leader collects the pile if this card wins."""
        if not (paired and state.first_of_pair) or state.face_down:
            return False
        return not (state.rules["ace-rule"] and lead[0] == state.first_of_pair[1][0] == "A")

    def spends_a_winner(card: Card) -> bool:
        return sight.wins(card) and (contrast.master(card) or contrast.is_trump(card))

    if not sight.table:
        if collects(move) and not collects(contrast.against):
            why = _("Lead another card than an ace: an ace after an ace collects nothing, and leaves {pile}.")
            yield why.format(pile=pile)
        if contrast.gain("this-trick") > 0 and collects(move):
            if contrast.only(sight.sure):
                why = _("A second win in a row collects {pile}, and they cannot beat this card.")
                yield why.format(pile=pile)
            if contrast.only(contrast.master):
                why = _("A second win in a row collects {pile}, so lead the best card left in its suit.")
                yield why.format(pile=pile)
    elif collects(sight.table[0]) and sight.best(sight.table)[0] == sight.leader:
        if sight.partner_winning and contrast.avoids(sight.wins):
            yield _("Only your partner can collect {pile} now, so do not overtake.").format(pile=pile)
        if not sight.partner_winning and contrast.only(sight.wins):
            yield _("As it stands the leader collects {pile}, so beat that card.").format(pile=pile)
    if contrast.avoids(spends_a_winner) and contrast.kept() > 0:
        kept = name(contrast.against)
        if not paired:
            why = _("Nobody can collect the pile on this trick, so keep your {card} for one that can.")
            yield why.format(card=kept)
        if state.face_down:
            why = _("Nobody collects until the trump is shown, so keep your {card} for then.")
            yield why.format(card=kept)
    sets_up = len(state.tricks) + 2 >= int(state.rules["first-collect"]) and not state.face_down
    if sets_up and sight.table and contrast.only(sight.wins) and sight.sure(move):
        yield _("Win this trick yourself: only its winner can collect the pile on the next.")
