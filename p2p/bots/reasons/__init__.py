"""One sentence of why a move is better than another.

A sentence states only what the seat can see or deduce, and only what sets the two moves apart. Where several
would be true, the search says which is the real one: what the better move gains, it gains on some point.
"""

from collections.abc import Iterator, Mapping

from p2p.bots.games import TACTICS
from p2p.bots.prospect import Prospect
from p2p.bots.reasons import bids, counting, follows, leads, piling
from p2p.bots.reasons.contrast import CardContrast, Contrast
from p2p.bots.reasons.words import spoken
from p2p.engine import DECK, View
from p2p.i18n import _

SLIGHT = 0.01  # points


def why(view: View, move: str, against: str | None, prospects: Mapping[str, Prospect]) -> str:
    """Why `move` is better than `against`, which is None when no other move is any different."""
    state = view.state
    if move == "show":
        if state.trick:
            return _("You cannot follow suit, so you must ask to see the trump.")
        return _("The hidden trump is your last card, so you must show it.")
    if len(view.legal) == 1:
        return _("It is the only move that the rules allow.")
    if state.rules.game.name not in TACTICS:
        return _("The rules allow it, and the coach knows no more of this game.")
    if TACTICS[state.rules.game.name].settled(state):
        return _("The hand is decided, so no card can change the score.")
    if against is None:
        return _("Your choices are equals: no card that is still out lies between them.")
    if move in DECK:
        return next(_cards(CardContrast(view, move, against, prospects)))
    contrast = Contrast(view, move, against, prospects)
    return next(bids.reasons(contrast), None) or _by_the_figures(contrast)


def _cards(contrast: CardContrast) -> Iterator[str]:
    """The reasons for one card over another, the most telling first."""
    yield from counting.reasons(contrast) if contrast.sight.counts else piling.reasons(contrast)
    yield from follows.reasons(contrast) if contrast.sight.table else leads.reasons(contrast)
    yield _by_the_figures(contrast)


def _by_the_figures(contrast: Contrast) -> str:
    """No rule of thumb tells the two apart, so say what the search found."""
    hand, jack, game = (
        contrast.gain("hand", "court"),
        contrast.gain("jack", "hang-jack"),
        contrast.gain("game"),
    )
    most = max(hand, jack, game)
    if most < SLIGHT:
        text = _("There is little to choose between this and {other}.")
    elif most == hand:
        text = _(
            "No simple rule decides it: as the cards may lie, this wins the hand more often than {other}."
        )
    elif most == jack:
        text = _(
            "No simple rule decides it: as the cards may lie, this does better for the jack than {other}."
        )
    else:
        text = _("No simple rule decides it: as the cards may lie, this wins Game more often than {other}.")
    return text.format(other=spoken(contrast.against))
