"""Reasons in All Fours that go beyond the trick: the jack of trumps, and the count towards Game."""

from collections.abc import Iterator

from p2p.bots.reasons.contrast import CardContrast
from p2p.bots.reasons.words import NUMBERS
from p2p.bots.sight import count
from p2p.engine import Card
from p2p.engine.all_fours import AllFours
from p2p.engine.cards import rank
from p2p.engine.names import face, name
from p2p.i18n import _, ngettext


def reasons(contrast: CardContrast) -> Iterator[str]:
    jack, game = contrast.gain("jack", "hang-jack"), contrast.gain("game")
    if jack > max(game / 2, 0.005):
        yield from _jack(contrast)
    if game > 0 or contrast.gain("takings") > 0:
        yield from _game(contrast)


def _jack(contrast: CardContrast) -> Iterator[str]:
    """Reasons that save the jack of trumps, or hang it."""
    sight, state, move = contrast.sight, contrast.view.state, contrast.move
    assert isinstance(state, AllFours)
    jack = f"J{sight.trump}"

    def tops_jack(card: Card) -> bool:
        return contrast.is_trump(card) and rank(card) > rank(jack)

    if move == jack and sight.sure(move):
        yield _("Bring the jack of trumps home at the first safe chance: this trick is sure to be yours.")
    elif move == jack and (sight.wins(move) or sight.partner_winning or len(sight.table) == 1):
        yield _("Your jack of trumps may get no safer trick than this, so risk it now.")
    if contrast.against == jack and not sight.sure(jack):
        yield _("Keep the jack of trumps for a safe trick: on this one they could hang it.")
    if jack in sight.table and contrast.only(sight.wins):
        if sight.table[-2:-1] == (jack,):
            yield _("Your partner's jack of trumps is on the table, so fight for this trick.")
        if sight.partner_winning:
            yield _("The jack of trumps is on the table, so do not leave this trick to your partner.")
        worth = state.hang_jack
        if sight.sure(move):
            why = ngettext(
                "Beat the jack of trumps: this hangs it, for {number} point.",
                "Beat the jack of trumps: this hangs it, for {number} points.",
                worth,
            )
        else:
            why = ngettext(
                "Beat the jack of trumps: hanging it is worth {number} point.",
                "Beat the jack of trumps: hanging it is worth {number} points.",
                worth,
            )
        yield why.format(number=NUMBERS[worth])
    if jack in sight.holders and contrast.only(tops_jack) and sight.wins(move) and len(sight.table) < 3:
        yield _("A trump above the jack may hang theirs, or shelter your partner's.")
    if jack in sight.holders and contrast.avoids(tops_jack):
        why = _("The jack of trumps may still be out, so keep your {rank} to hang it.")
        yield why.format(rank=face(contrast.against))
    if jack in contrast.view.hand and contrast.avoids(contrast.is_trump) and contrast.against != jack:
        yield _("Keep your other trumps to guard the jack: with them you can wait for a safe trick.")


def _game(contrast: CardContrast) -> Iterator[str]:
    """Reasons that win cards that count towards Game, or keep them from the other team."""
    sight, move, against = contrast.sight, contrast.move, contrast.against
    if count(move) > count(against) and sight.sure(move):
        why = _("This trick is sure to be yours, so bank the {rank}: it counts {count} towards Game.")
        yield why.format(rank=face(move), count=count(move))
    if any(card[0] == "T" for card in sight.table) and contrast.only(sight.wins):
        yield _("Fight for a trick with a ten in it: a ten counts most towards Game.")
    if contrast.gain("this-trick") > 0.2:
        return  # the move is there to win the trick
    if count(move) < count(against) and not sight.sure(against) and not contrast.is_trump(against):
        if count(move):
            why = _(
                "They may take this trick, so give little: this counts {count} to Game, the {card} {more}."
            )
        else:
            why = _(
                "They may take this trick, so give little: this counts nothing to Game, the {card} {more}."
            )
        yield why.format(count=count(move), card=name(against), more=count(against))
    if contrast.only(lambda card: card[0] == "T") and len(sight.table) == 1 and not sight.sure(move):
        yield _("Your partner plays last and may take this trick, so risk the ten now.")
