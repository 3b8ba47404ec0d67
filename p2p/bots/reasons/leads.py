"""Reasons for a lead."""

from collections.abc import Iterator

from p2p.bots.reasons.contrast import CardContrast, Claim, borne_out
from p2p.bots.reasons.words import face, kind, name, several
from p2p.engine import Card
from p2p.engine.cards import partner, rank, seat_after, suit


def reasons(contrast: CardContrast) -> Iterator[str]:
    sight, move = contrast.sight, contrast.move
    if suit(move) != suit(contrast.against):
        yield from borne_out(_of_shown_voids(contrast))
    if contrast.gain("this-trick") > 0:
        if contrast.only(sight.sure):
            yield f"Cash a sure trick while you have the lead: they cannot beat your {name(move)}."
        if contrast.only(contrast.master) and contrast.out(suit(move)) and not sight.sure(move):
            yield f"Cash a winner while others may follow: only a trump can beat your {name(move)}."
    if suit(move) == suit(contrast.against):
        yield from _in_one_suit(contrast)
    else:
        yield from borne_out([*_of_trumps(contrast), *_of_plain_suits(contrast)])


def _in_one_suit(contrast: CardContrast) -> Iterator[str]:
    move, against = contrast.move, contrast.against
    if rank(move) < rank(against):
        yield f"Lead low in this suit, and keep the {face(against)} for a later round."
    if between := [card for card in contrast.above(against) if rank(card) < rank(move)]:
        yield (
            "Lead high enough to make them pay: "
            f"the {face(between[-1])} beats your {face(against)}, but not this."
        )


def _of_shown_voids(contrast: CardContrast) -> Iterator[Claim]:
    move, against, seat = contrast.move, contrast.against, contrast.view.seat

    def ruffs(player: int, card: Card) -> bool:
        lacks = not contrast.is_trump(card) and not contrast.may_hold(player, suit(card))
        return lacks and contrast.may_hold(player, contrast.sight.trump)

    if contrast.only(lambda card: ruffs(partner(seat), card)):
        why = f"Lead a suit that your partner may trump: your partner has no {kind(move)}s."
        yield contrast.gain("this-trick"), why
    if contrast.avoids(lambda card: any(ruffs(seat_after(seat, places), card) for places in (1, 3))):
        why = f"Do not lead a suit that they may trump: an opponent has no {kind(against)}s."
        yield contrast.gain("not-ruffed"), why


def _of_trumps(contrast: CardContrast) -> Iterator[Claim]:
    trump = contrast.sight.trump
    held, out = len(contrast.held(trump)), len(contrast.out(trump))
    if contrast.only(contrast.is_trump) and out:
        why = "Draw trumps to protect your side's winners: a trump lead pulls one from all who have one."
        if held * 3 > out and held > 1:
            why = f"Draw trumps when you are long in them: you hold {held}, with {out} unseen."
        yield contrast.gain("not-ruffed"), why
    if contrast.avoids(contrast.is_trump):
        why = "Lead a plain suit, and keep your trumps for tricks that you could not win without them."
        yield contrast.gain(f"mine-later-in-{trump}"), why


def _of_plain_suits(contrast: CardContrast) -> Iterator[Claim]:
    sight, hand, move, against = contrast.sight, contrast.view.hand, contrast.move, contrast.against
    in_this_suit, in_the_other = (contrast.gain(f"ours-in-{suit(card)}") for card in (move, against))

    def heads_a_sequence(card: Card) -> bool:
        return len(contrast.above(card)) == 1 and any(sight.touching(card, c) for c in hand if c != card)

    def exposes_an_honour(card: Card) -> bool:
        return rank(contrast.best(card)) >= rank("JC") and not contrast.master(contrast.best(card))

    if contrast.only(heads_a_sequence):
        top = face(contrast.above(move)[0])
        why = f"Lead from touching cards: once the {top} is gone, you hold the best {kind(move)}."
        yield in_this_suit, why
    if contrast.may_ruff(move) and contrast.length(move) < contrast.length(against):
        which = f"only {kind(move)}" if contrast.length(move) == 1 else "shorter suit"
        yield contrast.gain("my-ruffs"), f"Lead your {which}: with no {kind(move)}s left, you can trump them."
    if contrast.avoids(contrast.master):
        why = f"Keep your {name(against)}, the best left in its suit, to win the lead back later."
        yield contrast.kept(), why
    if contrast.avoids(exposes_an_honour):
        best = face(contrast.best(against))
        why = f"Let others lead {kind(against)}s: with a higher one unseen, your {best} should play late."
        yield in_the_other, why
    if contrast.length(move) > contrast.length(against) and not sight.counts:
        held = several(contrast.length(move), kind(move))
        yield in_this_suit, f"Lead your longer suit: the last of your {held} may become a winner."
    if contrast.only(lambda card: contrast.led_by_partner(suit(card))):
        yield in_this_suit, f"Return your partner's suit: your partner has led {kind(move)}s."
    winners = all(contrast.master(card) and not contrast.is_trump(card) for card in (move, against))
    if winners and len(contrast.out(suit(move))) > len(contrast.out(suit(against))):
        why = f"Cash the safer winner first: more {kind(move)}s are unseen than {kind(against)}s."
        yield contrast.gain("this-trick"), why
    if rank(move) < rank("TC") <= rank(against):
        yield contrast.kept(), f"Give up the lead with a small card, and keep your {name(against)} for later."
