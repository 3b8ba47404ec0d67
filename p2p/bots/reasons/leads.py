"""Reasons for a lead."""

from collections.abc import Iterator

from p2p.bots.reasons.contrast import CardContrast
from p2p.bots.reasons.words import face, kind, name, several
from p2p.engine import Card
from p2p.engine.cards import partner, rank, seat_after, suit


def reasons(contrast: CardContrast) -> Iterator[str]:
    sight, move = contrast.sight, contrast.move
    if contrast.gain("this-trick") > 0:
        if contrast.only(sight.sure):
            yield f"Cash a sure trick while you have the lead: they cannot beat your {name(move)}."
        if contrast.only(contrast.master) and contrast.out(suit(move)):
            yield f"Cash a winner while others may follow: only a trump can beat your {name(move)}."
    yield from _in_one_suit(contrast) if suit(move) == suit(contrast.against) else _of_two_suits(contrast)


def _in_one_suit(contrast: CardContrast) -> Iterator[str]:
    move, against = contrast.move, contrast.against
    if rank(move) < rank(against):
        yield f"Lead low in this suit, and keep the {face(against)} for a later round."
    between = [card for card in contrast.above(against) if rank(card) < rank(move)]
    if between:
        yield (
            "Lead high enough to make them pay: "
            f"the {face(between[0])} could beat your {face(against)}, but not this."
        )


def _of_two_suits(contrast: CardContrast) -> Iterator[str]:
    sight, move, against, seat = contrast.sight, contrast.move, contrast.against, contrast.view.seat
    trumps, out = contrast.held(sight.trump), contrast.out(sight.trump)

    def ruffs(player: int, card: Card) -> bool:
        lacks = not contrast.is_trump(card) and not contrast.may_hold(player, suit(card))
        return lacks and contrast.may_hold(player, sight.trump)

    def they_ruff(card: Card) -> bool:
        return any(ruffs(seat_after(seat, places), card) for places in (1, 3))

    def heads_a_sequence(card: Card) -> bool:
        below = contrast.held(suit(card))[-2:-1]
        best = contrast.held(suit(card))[-1] == card
        return best and len(contrast.above(card)) == 1 and bool(below) and sight.touching(below[0], card)

    def exposes_an_honour(card: Card) -> bool:
        best = contrast.held(suit(card))[-1]
        return rank(best) >= rank("QC") and not contrast.master(best)

    if contrast.only(lambda card: ruffs(partner(seat), card)) and contrast.gain("this-trick") > 0:
        yield f"Lead a suit that your partner may trump: your partner has no {kind(move)}s."
    if contrast.avoids(they_ruff):
        yield f"Do not lead a suit that they may trump: an opponent has no {kind(against)}s."
    if contrast.only(heads_a_sequence):
        yield (
            f"Lead from touching cards: once the {face(contrast.above(move)[0])} is out, "
            f"your other {kind(move)} is the best."
        )
    if contrast.only(contrast.is_trump) and out:
        if len(trumps) * 3 > len(out):
            yield (
                "Draw trumps when you are long in them: "
                f"you hold {several(len(trumps), 'trump')}, with {len(out)} unseen."
            )
        yield "A trump lead draws a trump from everyone who has one."
    if contrast.avoids(contrast.is_trump):
        yield "Lead a plain suit, and keep your trumps for tricks that you could not win without them."
    may_ruff = trumps and not sight.counts and contrast.out(suit(move)) and not contrast.is_trump(move)
    if may_ruff and contrast.only(lambda card: contrast.length(card) == 1):
        yield f"Lead your only {kind(move)}: once it is gone, you can trump {kind(move)}s."
    if contrast.avoids(contrast.master):
        yield f"Keep your {name(against)}, the best left in its suit, to win the lead back later."
    if contrast.avoids(exposes_an_honour):
        best = contrast.held(suit(against))[-1]
        yield (
            f"Let others lead {kind(against)}s: with a higher one out, "
            f"your {face(best)} does best played late."
        )
    if contrast.length(move) > contrast.length(against):
        yield (
            "Lead your longer suit: "
            f"the last of your {several(contrast.length(move), kind(move))} may become a winner."
        )
    if may_ruff and contrast.length(move) < contrast.length(against):
        yield f"Lead your shorter suit: once your {kind(move)}s are gone, you can trump them."
