"""Cards that make a partner wince. A bot plays one only for a gain that is beyond doubt."""

from p2p.bots.sight import Sight, count
from p2p.engine import Card
from p2p.engine.cards import rank, suit

# Each with the points that it must be shown to gain. The dear ones are those that partners remember.
LAPSES = {
    "trumping a partner": 0.35,
    "needless trump": 0.04,
    "overtaking": 0.04,
    "needlessly high": 0.04,
    "feeding": 0.5,
}


def lapse(sight: Sight, card: Card) -> str | None:
    """Which of `LAPSES` this card would be, if any. No lead is one."""
    if not sight.table:
        return None
    others = [other for other in sight.view.legal if other != card]
    wins, trumps = sight.wins(card), suit(card) == sight.trump != sight.led
    ours = sight.partner_winning and sight.safe(sight.table)
    theirs = not (wins or sight.partner_winning) and len(sight.table) > 1  # the partner has played
    banks = sight.counts and not theirs and sight.precious(card)
    can_throw = any(suit(o) != sight.trump and not (theirs and sight.counts and count(o)) for o in others)
    if trumps and (ours or theirs) and can_throw and not banks:
        # Where there is a pile to collect or a count to win, it matters more which partner has the lead.
        return "trumping a partner" if ours and not (sight.piles or sight.counts) else "needless trump"
    if ours and wins and not banks and not all(map(sight.wins, others)):
        return "overtaking"
    if theirs and sight.counts and sight.precious(card) and not all(map(sight.precious, others)):
        return "feeding"
    if sight.counts and count(card) and not theirs:
        return None  # it adds to the count of a trick that may be ours
    for other in others:
        lower = suit(other) == suit(card) and rank(other) < rank(card)
        as_good = not wins or (sight.wins(other) and sight.sure(other))
        if lower and as_good and not (sight.counts and count(other) > count(card)):
            return "needlessly high"
    return None
