"""Reasons for a lead."""

from collections.abc import Iterator

from p2p.bots.reasons.contrast import CardContrast, Claim, borne_out
from p2p.bots.reasons.words import several
from p2p.engine import Card
from p2p.engine.cards import partner, rank, seat_after, suit
from p2p.engine.names import face, kind, name
from p2p.i18n import _


def reasons(contrast: CardContrast) -> Iterator[str]:
    sight, move = contrast.sight, contrast.move
    if suit(move) != suit(contrast.against):
        yield from borne_out(_of_shown_voids(contrast))
    if contrast.gain("this-trick") > 0:
        if contrast.only(sight.sure):
            why = _("Cash a sure trick while you have the lead: they cannot beat your {card}.")
            yield why.format(card=name(move))
        if contrast.only(contrast.master) and contrast.out(suit(move)) and not sight.sure(move):
            why = _("Cash a winner while others may follow: only a trump can beat your {card}.")
            yield why.format(card=name(move))
    if suit(move) == suit(contrast.against):
        yield from _in_one_suit(contrast)
    else:
        yield from borne_out([*_of_trumps(contrast), *_of_plain_suits(contrast)])


def _in_one_suit(contrast: CardContrast) -> Iterator[str]:
    """Why to lead this card of a suit and not that one."""
    move, against = contrast.move, contrast.against
    if rank(move) < rank(against):
        yield _("Lead low in this suit, and keep the {rank} for a later round.").format(rank=face(against))
    if between := [card for card in contrast.above(against) if rank(card) < rank(move)]:
        why = _("Lead high enough to make them pay: the {higher} beats your {rank}, but not this.")
        yield why.format(higher=face(between[-1]), rank=face(against))


def _of_shown_voids(contrast: CardContrast) -> Iterator[Claim]:
    """Claims that rest on a suit that someone is known to lack."""
    move, against, seat = contrast.move, contrast.against, contrast.view.seat

    def ruffs(player: int, card: Card) -> bool:
        lacks = not contrast.is_trump(card) and not contrast.may_hold(player, suit(card))
        return lacks and contrast.may_hold(player, contrast.sight.trump)

    if contrast.only(lambda card: ruffs(partner(seat), card)):
        why = _("Lead a suit that your partner may trump: your partner has no {suits}.")
        yield contrast.gain("this-trick"), why.format(suits=kind(move).plural)
    if contrast.avoids(lambda card: any(ruffs(seat_after(seat, places), card) for places in (1, 3))):
        why = _("Do not lead a suit that they may trump: an opponent has no {suits}.")
        yield contrast.gain("not-ruffed"), why.format(suits=kind(against).plural)


def _of_trumps(contrast: CardContrast) -> Iterator[Claim]:
    """Claims for leading a trump, or for keeping one."""
    trump = contrast.sight.trump
    held, out = len(contrast.held(trump)), len(contrast.out(trump))
    if contrast.only(contrast.is_trump) and out:
        why = _("Draw trumps to protect your side's winners: a trump lead pulls one from all who have one.")
        if held * 3 > out and held > 1:
            text = _("Draw trumps when you are long in them: you hold {held}, with {unseen} unseen.")
            why = text.format(held=held, unseen=out)
        yield contrast.gain("not-ruffed"), why
    if contrast.avoids(contrast.is_trump):
        why = _("Lead a plain suit, and keep your trumps for tricks that you could not win without them.")
        yield contrast.gain(f"mine-later-in-{trump}"), why


def _of_plain_suits(contrast: CardContrast) -> Iterator[Claim]:
    """Claims for leading one suit and not another."""
    sight, hand, move, against = contrast.sight, contrast.view.hand, contrast.move, contrast.against
    in_this_suit, in_the_other = (contrast.gain(f"ours-in-{suit(card)}") for card in (move, against))

    def heads_a_sequence(card: Card) -> bool:
        return len(contrast.above(card)) == 1 and any(sight.touching(card, c) for c in hand if c != card)

    def exposes_an_honour(card: Card) -> bool:
        return rank(contrast.best(card)) >= rank("JC") and not contrast.master(contrast.best(card))

    if contrast.only(heads_a_sequence):
        top = face(contrast.above(move)[0])
        why = _("Lead from touching cards: once the {rank} is gone, you hold the best {suit}.")
        yield in_this_suit, why.format(rank=top, suit=kind(move).singular)
    if contrast.may_ruff(move) and contrast.length(move) < contrast.length(against):
        if contrast.length(move) == 1:
            text = _("Lead your only {suit}: with no {suits} left, you can trump them.")
        else:
            text = _("Lead your shorter suit: with no {suits} left, you can trump them.")
        yield contrast.gain("my-ruffs"), text.format(suit=kind(move).singular, suits=kind(move).plural)
    if contrast.avoids(contrast.master):
        why = _("Keep your {card}, the best left in its suit, to win the lead back later.")
        yield contrast.kept(), why.format(card=name(against))
    if contrast.avoids(exposes_an_honour):
        best = face(contrast.best(against))
        why = _("Let others lead {suits}: with a higher one unseen, your {rank} should play late.")
        yield in_the_other, why.format(suits=kind(against).plural, rank=best)
    if contrast.length(move) > contrast.length(against) and not sight.counts:
        held = several(contrast.length(move), move)
        why = _("Lead your longer suit: the last of your {holding} may become a winner.").format(holding=held)
        yield in_this_suit, why
    if contrast.only(lambda card: contrast.led_by_partner(suit(card))):
        why = _("Return your partner's suit: your partner has led {suits}.").format(suits=kind(move).plural)
        yield in_this_suit, why
    winners = all(contrast.master(card) and not contrast.is_trump(card) for card in (move, against))
    if winners and len(contrast.out(suit(move))) > len(contrast.out(suit(against))):
        why = _("Cash the safer winner first: more {suits} are unseen than {other_suits}.")
        yield (
            contrast.gain("this-trick"),
            why.format(suits=kind(move).plural, other_suits=kind(against).plural),
        )
    if rank(move) < rank("TC") <= rank(against):
        why = _("Give up the lead with a small card, and keep your {card} for later.")
        yield contrast.kept(), why.format(card=name(against))
