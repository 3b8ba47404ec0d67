"""The rules of All Fours as they are in force at one table, in sentences."""

from collections.abc import Iterator

from cli.games.game import eldest
from p2p.engine import Rules
from p2p.engine.names import face
from p2p.i18n import _, joined


def chapters(rules: Rules) -> Iterator[str]:
    """One paragraph for each stage of a deal."""
    yield _(
        "Everyone is dealt six cards, and the dealer kicks: turns up the next card, to propose its suit "
        "as trump. The dealer's team scores at once for any kick: 1 for an ace, 2 for a {kick_card}, 3 "
        "for a jack."
    ).format(kick_card=face(f"{rules['kick-card']}S"))
    yield _(
        "The eldest, {eldest}, stands or begs. Stand, and play starts. On a beg the dealer either says "
        "take one, which gives the eldest's team 1 and keeps the trump, or runs the pack."
    ).format(eldest=eldest(rules))
    yield joined(*_run(rules))
    yield joined(*_play(rules))
    yield _(
        "After the last trick come High, Low, Jack and Game, in that order. High and Low are 1 each, to "
        "the teams that were dealt the highest and the lowest trump in play. Jack is 1 for bringing home "
        "your own side's jack of trumps, or {hang_jack} for capturing the other side's: hang jack."
    ).format(hang_jack=rules["hang-jack"])
    yield _(
        "Game is {game}, to the team whose tricks count higher: ten 10, ace 4, king 3, queen 2, jack 1. "
        "On a tie nobody gets it."
    ).format(game=rules["game-points"])
    yield _(
        "The first team to reach {target} wins at that instant, even on a kick or partway through the "
        "count. Until then, the eldest deals next."
    ).format(target=rules.target)
    yield _(
        "If a player is dropped in the middle of a hand, the other team gets High, Low, hang jack and Game."
    )


def _run(rules: Rules) -> Iterator[str]:
    yield _(
        "A run is three more cards each and another kick. A new suit is trump, and nobody may beg again. "
        "The same suit runs the pack once more."
    )
    if rules["last-card"]:
        yield _(
            "If the third kick is still that suit, the last card is kicked too. If even that is the same "
            "suit, the deal is thrown in."
        )
    else:
        yield _("If the third kick is still that suit, the deal is thrown in.")
    yield _("Points already scored stand, and the same dealer deals again.")


def _play(rules: Rules) -> Iterator[str]:
    yield _(
        "The eldest leads. If trump is led, play a trump if you have one. If another suit is led and you "
        "hold it, follow suit or trump. If you do not hold it, play anything."
    )
    if rules["undertrump"]:
        yield _("You may undertrump.")
    else:
        yield _(
            "Once a plain suit has been trumped, you may play a lower trump only if you hold "
            "nothing else but trumps."
        )
    yield _("The highest trump wins the trick or, with no trump in it, the highest card of the suit led.")
    yield _("The winner leads the next.")
