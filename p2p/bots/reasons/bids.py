"""Reasons for what is said before play."""

from collections.abc import Iterator

from p2p.bots.reasons.contrast import Contrast
from p2p.bots.reasons.words import face, kind, several
from p2p.engine import Card
from p2p.engine.cards import cards_of, rank, suit

WORTH_SAYING = 0.03  # points

_BEGGING = ("stand", "beg", "take-one", "run")


def reasons(contrast: Contrast) -> Iterator[str]:
    return _begging(contrast) if contrast.move in _BEGGING else _calling(contrast)


def _calling(contrast: Contrast) -> Iterator[str]:
    move, against = contrast.move, contrast.against
    if move == "redeal":
        yield "With no card above a ten, five fresh cards should win the hand more often than these."
    mine, other = contrast.held(move[-1]), contrast.held(against[-1])
    holding = several(len(mine), kind(move))
    if against == "redeal":
        if mine[1:]:
            yield f"Length makes up for low cards: {holding} should do better than a fresh deal."
        return
    if len(mine) > len(other):
        yield (
            f"Length makes the best trumps: you hold {holding}, against {several(len(other), kind(against))}."
        )
    if move[-1] == against[-1]:
        if rank(move[-2:]) < rank(against[-2:]):
            yield (
                "The hidden card cannot be played until it is shown, "
                f"so keep the {face(against[-2:])} in hand."
            )
        else:
            yield f"Face down, your {face(move[-2:])} cannot be drawn out before the trump is shown."
    if mine and len(mine) == len(other) and sum(map(rank, mine)) > sum(map(rank, other)):
        yield f"Of two suits as long, choose the stronger: your {kind(move)}s outrank your {kind(against)}s."
    if other and other[-1][0] == "A" and not (mine and mine[-1][0] == "A"):
        yield (
            f"Your ace of {kind(against)}s can win without being a trump, "
            f"and your {kind(move)}s need the help."
        )


def _begging(contrast: Contrast) -> Iterator[str]:
    """Name the two points on which the move gains most. First comes one that turns on these cards."""
    state, move = contrast.view.state, contrast.move
    if move == "run" and state.after("take-one").winner is not None:
        yield "Giving one would hand them the match, so run the pack."
    trumps = contrast.held(suit(state.kicks[0]))
    clauses = (
        _for_keeping(contrast, trumps) if move in ("stand", "take-one") else _for_change(contrast, trumps)
    )
    gains = {point: contrast.gain(*point.split()) for point in clauses}
    points = [point for point in sorted(gains, key=lambda p: -gains[p]) if gains[point] >= WORTH_SAYING]
    of_this_hand = [point for point in points if point not in ("kick", "one")]
    points = list(dict.fromkeys(of_this_hand[:1] + points))[:2]
    if reason := ", and ".join(clauses[point] for point in points):
        yield f"{reason[0].upper()}{reason[1:]}."


def _for_keeping(contrast: Contrast, trumps: list[Card]) -> dict[str, str]:
    state = contrast.view.state
    clauses = {"kick": "a run could kick points for the dealer"} if contrast.move == "stand" else {}
    if not trumps:
        return clauses
    in_play = sorted(cards_of(suit(trumps[0])) - set(state.kicks), key=rank)
    for point, card, rivals in (("High", trumps[-1], in_play[::-1]), ("Low", trumps[0], in_play)):
        better = rivals.index(card)
        if better < 6:
            odds = "is sure of" if not better else "has a good chance of" if better < 3 else "has a chance of"
            clauses[point.lower()] = f"your {face(card)} {odds} {point}"
    jack = f"J{suit(trumps[0])}"
    if jack in trumps:
        guards = f", with {several(len(trumps) - 1, 'guard')}," if trumps[1:] else ""
        clauses["jack hang-jack"] = f"your jack{guards} may come home"
    elif jack in in_play and rank(trumps[-1]) > rank(jack):
        clauses["jack hang-jack"] = f"your {face(trumps[-1])} can hang the jack"
    if trumps[1:]:
        clauses["game"] = f"{several(len(trumps), 'trump')} help to win Game"
    return clauses


def _for_change(contrast: Contrast, trumps: list[Card]) -> dict[str, str]:
    state = contrast.view.state
    clauses = {"one": "the dealer may give you one"}
    if contrast.move == "run":
        clauses = {"one": "it saves giving them a point", "kick": "a new kick may score for you"}
    if not trumps:
        return clauses | {"high low": "with no trump you cannot win High or Low"}
    if rank(trumps[-1]) < rank("QC"):
        clauses["high"] = f"your {face(trumps[-1])} is too low to count on for High"
    if rank(trumps[0]) > rank("4C"):
        clauses["low"] = f"your {face(trumps[0])} is too high to count on for Low"
    jack = f"J{suit(trumps[0])}"
    if jack in trumps:
        clauses["jack hang-jack"] = "they could hang your jack"
    elif jack not in state.kicks and rank(trumps[-1]) < rank(jack):
        clauses["jack hang-jack"] = "you have no trump to hang the jack"
    if not trumps[2:]:
        clauses["game"] = f"{several(len(trumps), 'trump')} will do little for Game"
    return clauses
