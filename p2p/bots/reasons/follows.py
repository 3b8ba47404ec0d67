"""Reasons for a card played to another's lead."""

from collections.abc import Iterator

from p2p.bots.reasons.contrast import CardContrast, Claim, borne_out
from p2p.engine import Card
from p2p.engine.cards import rank, suit
from p2p.engine.names import face, kind, name
from p2p.i18n import _


def reasons(contrast: CardContrast) -> Iterator[str]:
    wins = contrast.sight.wins
    if wins(contrast.move):
        return _winning_both_ways(contrast) if wins(contrast.against) else _winning(contrast)
    return _ducking(contrast) if wins(contrast.against) else _throwing(contrast)


def _winning(contrast: CardContrast) -> Iterator[str]:
    """Reasons when the move takes the lead in the trick, and the other does not."""
    sight, move = contrast.sight, contrast.move
    top, threats = sight.best(sight.table)[1], sight.threats((*sight.table, move))
    if sight.partner_winning:
        if set(sight.threats(sight.table)) - set(threats):
            why = _("Your partner's {rank} may not hold, so make the last player beat your {card}.")
            yield why.format(rank=face(top), card=name(move))
        if sight.sure(move):
            yield _("Overtaking your partner gives you the next lead.")
        return
    if not threats:
        yield _("Take a trick when it is there to take: your {card} is sure to win.").format(card=name(move))
    if all(suit(card) == suit(move) for card in threats):
        # Translators: {rule} is a maxim, "Make them pay for it" or "Third hand tries to win".
        beats = _("{rule}: this beats the {rank}, and only a higher {suit} can take it back.")
        trumps = _("{rule}: this trumps the {rank}, and only a higher {suit} can take it back.")
    elif all(suit(card) != suit(move) for card in threats):
        beats = _("{rule}: this beats the {rank}, and only a trump can take it back.")
        trumps = _("{rule}: this trumps the {rank}, and only a trump can take it back.")
    else:
        beats = _("{rule}: this beats the {rank}, and only a higher {suit} or a trump can take it back.")
        trumps = _("{rule}: this trumps the {rank}, and only a higher {suit} or a trump can take it back.")
    rule = _("Make them pay for it") if len(sight.table) == 1 else _("Third hand tries to win")
    why = beats if suit(move) == suit(top) else trumps
    yield why.format(rule=rule, rank=face(top), suit=kind(move).singular)


def _winning_both_ways(contrast: CardContrast) -> Iterator[str]:
    """Reasons when either card takes the lead in the trick."""
    sight, move, against = contrast.sight, contrast.move, contrast.against
    threats, others = (set(sight.threats((*sight.table, card))) for card in (move, against))
    if shut_out := others - threats:
        best = max(shut_out, key=lambda card: (not contrast.is_trump(card), rank(card), card))
        if contrast.only(contrast.is_trump):
            why = _("A trump is safer: the {threat} could beat your {card}, but not this.")
        else:
            why = _("Play high enough: the {threat} could beat your {card}, but not this.")
        yield why.format(threat=name(best), card=name(against))
    if _cheaper(contrast, move, against):
        if threats == others:
            why = _("Win as cheaply as you can: this does all that the {card} would do here.")
            yield why.format(card=name(against))
        why = _("Spend no more than you need: this too beats the table, and it keeps your {card}.")
        yield why.format(card=name(against))


def _ducking(contrast: CardContrast) -> Iterator[str]:
    """Reasons when the other card would take the lead in the trick, and the move does not."""
    sight, kept = contrast.sight, name(contrast.against)
    top = face(sight.best(sight.table)[1])
    if sight.partner_winning:
        if sight.safe(sight.table):
            why = _("Your partner's {rank} is sure to win, so do not overtake it: keep your {card}.")
            yield why.format(rank=top, card=kept)
        why = _("Your partner's {rank} is winning so far, so let it try, and keep your {card}.")
        yield why.format(rank=top, card=kept)
    if len(sight.table) == 1:
        if suit(contrast.move) == suit(contrast.against):
            why = _("Second hand plays low: your partner plays last, so keep your {card} for later.")
            yield why.format(card=kept)
        if contrast.avoids(contrast.is_trump):
            why = _("Second hand need not trump: your partner plays last, so keep your {card} for later.")
            yield why.format(card=kept)
    if len(sight.table) == 2 and not sight.sure(contrast.against):
        why = _("The last player could still beat it, so keep your {card} for a better chance.")
        yield why.format(card=kept)
    yield _("Let this trick go, and keep your {card} for one that is worth more.").format(card=kept)


def _throwing(contrast: CardContrast) -> Iterator[str]:
    """Reasons when neither card takes the lead in the trick."""
    sight, move, against = contrast.sight, contrast.move, contrast.against
    if suit(move) != suit(against):
        if contrast.avoids(contrast.is_trump):
            yield _("A trump that does not take the trick is wasted, so throw a plain card.")
        if not contrast.is_trump(move):
            yield from borne_out(_discarding(contrast))
            if rank(move) < rank(against):
                why = _("With nothing better to go by, throw the lower card, and keep the {card}.")
                yield why.format(card=name(against))
    elif rank(move) < rank(against):
        if sight.partner_winning and sight.safe(sight.table):
            why = _("Your partner's {rank} is sure to win, so play low: keep the {kept} for later.")
            yield why.format(rank=face(sight.best(sight.table)[1]), kept=face(against))
        why = _("When you are not taking a trick, play low: keep the {rank} for later.")
        yield why.format(rank=face(against))


def _discarding(contrast: CardContrast) -> Iterator[Claim]:
    """Why to throw from one plain suit and not from another suit."""
    move, against = contrast.move, contrast.against

    def guards(card: Card) -> bool:
        """Whether its suit has just enough small cards to throw under those above the best."""
        best = contrast.best(card)
        return best != card and len(contrast.above(best)) == contrast.length(card) - 1

    if contrast.may_ruff(move) and contrast.length(move) < contrast.length(against):
        why = _("Throw from your shorter suit: with no {suits} left, you can trump them.")
        yield contrast.gain("my-ruffs"), why.format(suits=kind(move).plural)
    if contrast.avoids(contrast.master):
        text = _("Throw a loser, and keep your {card}: nobody else has a higher {suit}.")
        why = text.format(card=name(against), suit=kind(against).singular)
    elif contrast.avoids(guards):
        best = face(contrast.best(against))
        text = _("Keep your {suits}: the {rank} needs every guard to outlast the cards above it.")
        why = text.format(suits=kind(against).plural, rank=best)
    elif contrast.length(move) > contrast.length(against):
        text = _("Throw from your longer suit: you can spare {a_suit} better than {another}.")
        why = text.format(a_suit=kind(move).one, another=kind(against).one)
    else:
        text = _("Keep what may yet win a trick: {a_suit} is more use to you than this {suit}.")
        why = text.format(a_suit=kind(against).one, suit=kind(move).singular)
    yield contrast.kept(), why


def _cheaper(contrast: CardContrast, one: Card, other: Card) -> bool:
    return (contrast.is_trump(one), rank(one)) < (contrast.is_trump(other), rank(other))
