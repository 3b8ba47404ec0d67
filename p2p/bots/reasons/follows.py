"""Reasons for a card played to another's lead."""

from collections.abc import Iterator

from p2p.bots.reasons.contrast import CardContrast, Claim, borne_out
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
    rule = "Make them pay for it" if len(sight.table) == 1 else "Third hand tries to win"
    takes = f"{rule}: this {'beats' if suit(move) == suit(top) else 'trumps'} the {face(top)}"
    if all(suit(card) == suit(move) for card in threats):
        yield f"{takes}, and only a higher {kind(move)} can take it back."
    if all(suit(card) != suit(move) for card in threats):
        yield f"{takes}, and only a trump can take it back."
    yield f"{takes}, and only a higher {kind(move)} or a trump can take it back."


def _winning_both_ways(contrast: CardContrast) -> Iterator[str]:
    sight, move, against = contrast.sight, contrast.move, contrast.against
    threats, others = (set(sight.threats((*sight.table, card))) for card in (move, against))
    if shut_out := others - threats:
        best = max(shut_out, key=lambda card: (not contrast.is_trump(card), rank(card), card))
        rule = "A trump is safer" if contrast.only(contrast.is_trump) else "Play high enough"
        yield f"{rule}: the {name(best)} could beat your {name(against)}, but not this."
    if _cheaper(contrast, move, against):
        if threats == others:
            yield f"Win as cheaply as you can: this does all that the {name(against)} would do here."
        yield f"Spend no more than you need: this too beats the table, and it keeps your {name(against)}."


def _ducking(contrast: CardContrast) -> Iterator[str]:
    sight, keep = contrast.sight, f"keep your {name(contrast.against)}"
    top = face(sight.best(sight.table)[1])
    if sight.partner_winning:
        if sight.safe(sight.table):
            yield f"Your partner's {top} is sure to win, so do not overtake it: {keep}."
        yield f"Your partner's {top} is winning so far, so let it try, and {keep}."
    if len(sight.table) == 1:
        if suit(contrast.move) == suit(contrast.against):
            yield f"Second hand plays low: your partner plays last, so {keep} for later."
        if contrast.avoids(contrast.is_trump):
            yield f"Second hand need not trump: your partner plays last, so {keep} for later."
    if len(sight.table) == 2 and not sight.sure(contrast.against):
        yield f"The last player could still beat it, so {keep} for a better chance."
    yield f"Let this trick go, and {keep} for one that is worth more."


def _throwing(contrast: CardContrast) -> Iterator[str]:
    sight, move, against = contrast.sight, contrast.move, contrast.against
    if suit(move) != suit(against):
        if contrast.avoids(contrast.is_trump):
            yield "A trump that does not take the trick is wasted, so throw a plain card."
        if not contrast.is_trump(move):
            yield from borne_out(_discarding(contrast))
            if rank(move) < rank(against):
                yield f"With nothing better to go by, throw the lower card, and keep the {name(against)}."
    elif rank(move) < rank(against):
        keep = f"keep the {face(against)} for later"
        if sight.partner_winning and sight.safe(sight.table):
            yield f"Your partner's {face(sight.best(sight.table)[1])} is sure to win, so play low: {keep}."
        yield f"When you are not taking a trick, play low: {keep}."


def _discarding(contrast: CardContrast) -> Iterator[Claim]:
    move, against = contrast.move, contrast.against

    def guards(card: Card) -> bool:
        """Its suit has just enough small cards to throw under those above the best."""
        best = contrast.best(card)
        return best != card and len(contrast.above(best)) == contrast.length(card) - 1

    if contrast.may_ruff(move) and contrast.length(move) < contrast.length(against):
        why = f"Throw from your shorter suit: with no {kind(move)}s left, you can trump them."
        yield contrast.gain("my-ruffs"), why
    if contrast.avoids(contrast.master):
        why = f"Throw a loser, and keep your {name(against)}: nobody else has a higher {kind(against)}."
    elif contrast.avoids(guards):
        best = face(contrast.best(against))
        why = f"Keep your {kind(against)}s: the {best} needs every guard to outlast the cards above it."
    elif contrast.length(move) > contrast.length(against):
        why = f"Throw from your longer suit: you can spare a {kind(move)} better than a {kind(against)}."
    else:
        why = f"Keep what may yet win a trick: a {kind(against)} is more use to you than this {kind(move)}."
    yield contrast.kept(), why


def _cheaper(contrast: CardContrast, one: Card, other: Card) -> bool:
    return (contrast.is_trump(one), rank(one)) < (contrast.is_trump(other), rank(other))
