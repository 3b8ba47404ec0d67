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

SLIGHT = 0.01  # points


def why(view: View, move: str, against: str | None, prospects: Mapping[str, Prospect]) -> str:
    """`against` is None when no other move is any different."""
    state = view.state
    if move == "show":
        if state.trick:
            return "You cannot follow suit, so you must ask to see the trump."
        return "The hidden trump is your last card, so you must show it."
    if len(view.legal) == 1:
        return "It is the only move that the rules allow."
    if state.rules.game.name not in TACTICS:
        return "The rules allow it, and the coach knows no more of this game."
    if TACTICS[state.rules.game.name].settled(state):
        return "The hand is decided, so no card can change the score."
    if against is None:
        return "Your choices are equals: no card that is still out lies between them."
    if move in DECK:
        return next(_cards(CardContrast(view, move, against, prospects)))
    contrast = Contrast(view, move, against, prospects)
    return next(bids.reasons(contrast), None) or _by_the_figures(contrast)


def _cards(contrast: CardContrast) -> Iterator[str]:
    """The most telling first."""
    yield from counting.reasons(contrast) if contrast.sight.counts else piling.reasons(contrast)
    yield from follows.reasons(contrast) if contrast.sight.table else leads.reasons(contrast)
    yield _by_the_figures(contrast)


def _by_the_figures(contrast: Contrast) -> str:
    """No rule of thumb tells the two apart, so say what the search found."""
    gains = {
        "wins the hand more often": contrast.gain("hand", "court"),
        "does better for the jack": contrast.gain("jack", "hang-jack"),
        "wins Game more often": contrast.gain("game"),
    }
    way, other = max(gains, key=gains.__getitem__), spoken(contrast.against)
    if gains[way] < SLIGHT:
        return f"There is little to choose between this and {other}."
    return f"No simple rule decides it: as the cards may lie, this {way} than {other}."
