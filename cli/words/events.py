"""What happens around the play, whatever the game. The kicks, calls and cards are told by `cli.games`."""

from collections.abc import Sequence

from cli.words.absence import dropped, left, reached, rejoined, seated
from cli.words.practice import rewound
from cli.words.voice import Voice
from p2p.device.events import BotReplaced, Event, Rewound, Waiting
from p2p.i18n import _, joined, ngettext
from p2p.table import events


def tell(voice: Voice, event: Event) -> list[str]:
    """What everyone at the table may hear of an event. It never names a card that is still hidden."""
    match event:
        case events.Cut(dealer, rounds):
            cuts = _("; again: ").join(voice.cards(cut.items()) for cut in rounds)
            first = voice.sentence(dealer, "{who} deals first.", "{who} deal first.")
            return [_("The cut: {cuts}.").format(cuts=cuts), first]
        case events.Committed(deal, state, commitments):
            seals = " ".join(commitment.hex()[:6] for commitment in commitments)
            sealed = seals and _("The shuffle is sealed: {seals}.").format(seals=seals)
            return [joined(deal_begins(voice, deal, state.dealer), sealed)]
        case events.Dealt(state=state):
            held = ngettext("Everyone has {cards} card.", "Everyone has {cards} cards.", state.hand_size)
            return [held.format(cards=state.hand_size)]
        case events.Verified():
            return [verdict(event)]
        case events.Dropped():
            return [dropped(voice, event)]
        case events.Left(seats=seats):
            return [left(voice, seats)]
        case events.Seated():
            return [seated(voice, event)]
        case events.Reached(seats):
            return [reached(voice, seats)]
        case events.Rejoined():
            return [rejoined(event)]
        case Rewound():
            return [rewound(event)]
        case events.Returned(seats=seats):
            people = voice.people(seats)
            return [voice.sentence(people, "{who} is back at the table.", "{who} are back at the table.")]
        case events.MatchOver(winner):
            return [match_won(voice, winner)]
        case events.Cheated(seats, what, winner):
            return [cheated(voice, seats, what), match_won(voice, winner)]
        case events.Said(seat, text):
            return [_("{name}: “{text}”").format(name=voice.names[seat], text=text)]
        case Waiting(seats=()):
            return [_("The wait is over.")]
        case BotReplaced(seat, why):
            return [joined(_("The easy bot now plays for {who}.").format(who=voice.who(seat)), why)]
    return []


def match_won(voice: Voice, winner: int | None) -> str:
    return _("Nobody wins.") if winner is None else voice.of_team(winner, "{who} win the match.")


def cheated(voice: Voice, seats: Sequence[int], what: str) -> str:
    return voice.sentence(
        seats, "{who} cheated: the device {what}.", "{who} cheated: the device {what}.", what=what
    )


def verdict(verified: events.Verified) -> str:
    if verified.deck is None:
        text = _("Deal {deal} stands on its proofs, but a missing seed keeps its deck closed.")
    else:
        text = _("Deal {deal} verified: the cards came from the sealed shuffle.")
    return text.format(deal=verified.deal)


def deal_begins(voice: Voice, deal: int, dealer: int) -> str:
    return voice.sentence(dealer, "Deal {deal}. {who} deals.", "Deal {deal}. {who} deal.", deal=deal)


def deals_next(voice: Voice, dealer: int) -> str:
    return voice.sentence(dealer, "{who} deals next.", "{who} deal next.")
