"""Reasons for what is said before play."""

from collections.abc import Iterator
from typing import NamedTuple

from p2p.bots.reasons.contrast import Contrast
from p2p.bots.reasons.words import NUMBERS, OPENING_NUMBERS, several
from p2p.engine import Card
from p2p.engine.cards import cards_of, rank, suit
from p2p.engine.names import face, kind
from p2p.i18n import Translatable, _, ngettext, pgettext

WORTH_SAYING = 0.03  # points

_BEGGING = ("stand", "beg", "take-one", "run")


class Clause(NamedTuple):
    """What can be said of one point, as it opens a sentence and as it follows another clause."""

    first: str
    second: str


def _clause(first: Translatable, second: Translatable, **parts: str) -> Clause:
    return Clause(first.format(**parts), second.format(**parts))


# By how many cards in play are better for that point.
_HOPES = (
    (range(1), _("Your {rank} is sure of {point}"), _("your {rank} is sure of {point}")),
    (
        range(1, 3),
        _("Your {rank} has a good chance of {point}"),
        _("your {rank} has a good chance of {point}"),
    ),
    (range(3, 6), _("Your {rank} has a chance of {point}"), _("your {rank} has a chance of {point}")),
)
_POINTS = {"high": pgettext("a point in All Fours", "High"), "low": pgettext("a point in All Fours", "Low")}


def reasons(contrast: Contrast) -> Iterator[str]:
    return _begging(contrast) if contrast.move in _BEGGING else _calling(contrast)


def _calling(contrast: Contrast) -> Iterator[str]:
    """Reasons for a trump, a card to hide, or a redeal."""
    move, against = contrast.move, contrast.against
    if move == "redeal":
        yield _("With no card above a ten, five fresh cards should win the hand more often than these.")
    mine, other = contrast.held(move[-1]), contrast.held(against[-1])
    holding, suits = several(len(mine), move), kind(move).plural
    if against == "redeal":
        if mine[1:]:
            why = _("Length makes up for low cards: {holding} should do better than a fresh deal.")
            yield why.format(holding=holding)
        return
    if len(mine) > len(other):
        why = _("Length makes the best trumps: you hold {holding}, against {other_holding}.")
        yield why.format(holding=holding, other_holding=several(len(other), against))
    if move[-1] == against[-1]:
        if rank(move[-2:]) < rank(against[-2:]):
            why = _("The hidden card cannot be played until it is shown, so keep the {rank} in hand.")
            yield why.format(rank=face(against[-2:]))
        else:
            why = _("Face down, your {rank} cannot be drawn out before the trump is shown.")
            yield why.format(rank=face(move[-2:]))
    if mine and len(mine) == len(other) and sum(map(rank, mine)) > sum(map(rank, other)):
        why = _("Of two suits as long, choose the stronger: your {suits} outrank your {other_suits}.")
        yield why.format(suits=suits, other_suits=kind(against).plural)
    if other and other[-1][0] == "A" and not (mine and mine[-1][0] == "A"):
        why = _("Your ace of {other_suits} can win without being a trump, and your {suits} need the help.")
        yield why.format(suits=suits, other_suits=kind(against).plural)


def _begging(contrast: Contrast) -> Iterator[str]:
    """Name the two points on which the move gains most. First comes one that turns on these cards."""
    state, move = contrast.view.state, contrast.move
    if move == "run" and state.after("take-one").winner is not None:
        yield _("Giving one would hand them the match, so run the pack.")
    trumps = contrast.held(suit(state.kicks[0]))
    keeps = move in ("stand", "take-one")
    clauses = dict(_for_keeping(contrast, trumps) if keeps else _for_change(contrast, trumps))
    gains = {point: contrast.gain(*point.split()) for point in clauses}
    points = [point for point in sorted(gains, key=lambda p: -gains[p]) if gains[point] >= WORTH_SAYING]
    of_this_hand = [point for point in points if point not in ("kick", "one")]
    match [clauses[point] for point in dict.fromkeys(of_this_hand[:1] + points)]:
        case [only]:
            # Translators: {clause} is a whole clause, such as "Your ace is sure of High".
            yield _("{clause}.").format(clause=only.first)
        case [one, other, *_rest]:
            # Translators: whole clauses, such as "Your ace is sure of High" and "your jack may come home".
            yield _("{clause}, and {another}.").format(clause=one.first, another=other.second)


def _for_keeping(contrast: Contrast, trumps: list[Card]) -> Iterator[tuple[str, Clause]]:
    """What speaks for the kicked suit as trump, with the points that each clause is about."""
    state = contrast.view.state
    if contrast.move == "stand":
        yield (
            "kick",
            Clause(_("A run could kick points for the dealer"), _("a run could kick points for the dealer")),
        )
    if not trumps:
        return
    in_play = sorted(cards_of(suit(trumps[0])) - set(state.kicks), key=rank)
    for point, card, rivals in (("high", trumps[-1], in_play[::-1]), ("low", trumps[0], in_play)):
        for better, first, second in _HOPES:
            if rivals.index(card) in better:
                yield point, _clause(first, second, rank=face(card), point=_POINTS[point])
    jack, held, guards = f"J{suit(trumps[0])}", len(trumps), len(trumps) - 1
    if jack in trumps and guards:
        first = ngettext(
            "Your jack, with {number} guard, may come home",
            "Your jack, with {number} guards, may come home",
            guards,
        )
        second = ngettext(
            "your jack, with {number} guard, may come home",
            "your jack, with {number} guards, may come home",
            guards,
        )
        yield "jack hang-jack", _clause(first, second, number=NUMBERS[guards])
    elif jack in trumps:
        yield "jack hang-jack", Clause(_("Your jack may come home"), _("your jack may come home"))
    elif jack in in_play and rank(trumps[-1]) > rank(jack):
        first, second = _("Your {rank} can hang the jack"), _("your {rank} can hang the jack")
        yield "jack hang-jack", _clause(first, second, rank=face(trumps[-1]))
    if held > 1:
        text = ngettext("{number} trump helps to win Game", "{number} trumps help to win Game", held)
        yield "game", Clause(text.format(number=OPENING_NUMBERS[held]), text.format(number=NUMBERS[held]))


def _for_change(contrast: Contrast, trumps: list[Card]) -> Iterator[tuple[str, Clause]]:
    """What speaks against the kicked suit as trump, with the points that each clause is about."""
    state = contrast.view.state
    if contrast.move == "run":
        yield "one", Clause(_("It saves giving them a point"), _("it saves giving them a point"))
        yield "kick", Clause(_("A new kick may score for you"), _("a new kick may score for you"))
    else:
        yield "one", Clause(_("The dealer may give you one"), _("the dealer may give you one"))
    if not trumps:
        first = _("With no trump you cannot win High or Low")
        yield "high low", Clause(first, _("with no trump you cannot win High or Low"))
        return
    if rank(trumps[-1]) < rank("QC"):
        first = _("Your {rank} is too low to count on for High")
        yield "high", _clause(first, _("your {rank} is too low to count on for High"), rank=face(trumps[-1]))
    if rank(trumps[0]) > rank("4C"):
        first = _("Your {rank} is too high to count on for Low")
        yield "low", _clause(first, _("your {rank} is too high to count on for Low"), rank=face(trumps[0]))
    jack, held = f"J{suit(trumps[0])}", len(trumps)
    if jack in trumps:
        yield "jack hang-jack", Clause(_("They could hang your jack"), _("they could hang your jack"))
    elif jack not in state.kicks and rank(trumps[-1]) < rank(jack):
        first = _("You have no trump to hang the jack")
        yield "jack hang-jack", Clause(first, _("you have no trump to hang the jack"))
    if held < 3:
        text = ngettext(
            "{number} trump will do little for Game", "{number} trumps will do little for Game", held
        )
        yield "game", Clause(text.format(number=OPENING_NUMBERS[held]), text.format(number=NUMBERS[held]))
