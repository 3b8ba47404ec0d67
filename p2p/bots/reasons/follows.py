"""Reasons for a card played to another's lead."""

from collections.abc import Iterator

from p2p.bots.reasons.contrast import CardContrast
from p2p.bots.reasons.words import face, kind, name
from p2p.engine import Card
from p2p.engine.cards import rank, suit


def reasons(contrast: CardContrast) -> Iterator[str]:
    wins = contrast.sight.wins
    if wins(contrast.move):
        return _winning_both_ways(contrast) if wins(contrast.against) else _winning(contrast)
    return _ducking(contrast) if wins(contrast.against) else _throwing(contrast)


def _winning(contrast: CardContrast) -> Iterator[str]:
    sight, move = contrast.sight, contrast.move
    top, threats = sight.best(sight.table)[1], sight.threats((*sight.table, move))
    if sight.partner_winning:
        if set(sight.threats(sight.table)) - set(threats):
            yield f"Your partner's {face(top)} may not hold, so make the last player beat your {name(move)}."
        if sight.sure(move):
            yield "Overtaking your partner gives you the next lead."
        return
    if not threats:
        yield f"Take a trick when it is there to take: your {name(move)} is sure to win."
    takes = f"Your {name(move)} {'beats' if suit(move) == suit(top) else 'trumps'} the {face(top)}"
    if all(suit(card) == suit(move) for card in threats):
        yield f"{takes}, and only a higher {kind(move)} can take it back."
    if all(suit(card) != suit(move) for card in threats):
        yield f"{takes}, and only a trump can take it back."
    yield f"{takes}, so they must spend a higher {kind(move)} or a trump."


def _winning_both_ways(contrast: CardContrast) -> Iterator[str]:
    sight, move, against = contrast.sight, contrast.move, contrast.against
    threats, others = (set(sight.threats((*sight.table, card))) for card in (move, against))
    if shut_out := others - threats:
        least = min(shut_out, key=lambda card: (contrast.is_trump(card), rank(card), card))
        yield f"Play high enough: the {name(least)} could beat your {name(against)}, but not this."
    if _cheaper(contrast, move, against):
        if threats == others:
            yield f"Win as cheaply as you can: this does all that the {name(against)} would do here."
        yield f"This too beats the table, and it keeps your {name(against)} for a later trick."


def _ducking(contrast: CardContrast) -> Iterator[str]:
    sight, keep = contrast.sight, f"keep your {name(contrast.against)}"
    top = face(sight.best(sight.table)[1])
    if sight.partner_winning:
        if sight.safe(sight.table):
            yield f"Your partner's {top} is sure to win, so do not overtake it: {keep}."
        yield f"Your partner's {top} is winning so far, so let it try, and {keep}."
    if len(sight.table) == 1:
        yield f"Second hand plays low: your partner plays last, so {keep} for later."
    if not sight.sure(contrast.against):
        yield f"The last player could still beat it, so {keep} for a better chance."
    yield f"Let this trick go, and {keep} for one that is worth more."


def _throwing(contrast: CardContrast) -> Iterator[str]:
    move, against = contrast.move, contrast.against

    def guards(card: Card) -> bool:
        """Its suit has just enough small cards to throw under those above the best."""
        best = contrast.held(suit(card))[-1]
        return (
            best != card
            and rank(best) >= rank("JC")
            and 0 < len(contrast.above(best)) == contrast.length(card) - 1
        )

    if suit(move) == suit(against):
        if rank(move) < rank(against):
            yield f"When you are not taking a trick, play low: keep the {face(against)} for later."
        return
    if contrast.avoids(contrast.is_trump):
        yield "A trump that does not take the trick is wasted, so throw a plain card."
    if contrast.is_trump(move):
        return
    if contrast.avoids(contrast.master):
        yield f"Throw a loser, and keep your {name(against)}: nobody else has a higher {kind(against)}."
    if contrast.avoids(guards):
        best = face(contrast.held(suit(against))[-1])
        yield f"Keep your {kind(against)}s: the {best} needs every guard to outlast the cards above it."
    ruffs = contrast.held(contrast.sight.trump) and not contrast.sight.counts and contrast.out(suit(move))
    if ruffs and contrast.length(move) < contrast.length(against):
        yield f"Throw from your shorter suit: once your {kind(move)}s are gone, you can trump them."
    if rank(move) < rank(against):
        yield f"Throw the lower card: the {name(against)} has more hope of a later trick."
    if contrast.length(move) > contrast.length(against):
        yield f"Throw from your longer suit: you can spare a {kind(move)} better than a {kind(against)}."


def _cheaper(contrast: CardContrast, one: Card, other: Card) -> bool:
    return (contrast.is_trump(one), rank(one)) < (contrast.is_trump(other), rank(other))
