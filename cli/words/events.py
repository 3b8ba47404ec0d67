"""What happens around the play, whatever the game. The kicks, calls and cards are told by `cli.games`."""

from cli.words.absence import dropped, left, reached, rejoined, seated
from cli.words.cards import card_name
from cli.words.phrases import joined
from cli.words.practice import rewound
from cli.words.voice import Voice
from p2p.device.events import BotReplaced, Event, Rewound, Waiting
from p2p.table import events


def tell(voice: Voice, event: Event) -> list[str]:
    """What everyone at the table may hear of an event. It never names a card that is still hidden."""
    match event:
        case events.Cut(dealer, rounds):
            cuts = (", ".join(f"{voice.who(s)} {card_name(c)}" for s, c in cut.items()) for cut in rounds)
            first = voice.sentence(dealer, "{who} deals first.", "{who} deal first.")
            return [f"The cut: {'; again: '.join(cuts)}.", first]
        case events.Committed(deal, state, commitments):
            seals = " ".join(commitment.hex()[:6] for commitment in commitments)
            return [
                joined(deal_begins(voice, deal, state.dealer), seals and f"The shuffle is sealed: {seals}.")
            ]
        case events.Dealt(state=state):
            return [f"Everyone has {state.hand_size} cards."]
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
            return [f"{voice.side(winner)} win the match."]
        case events.Cheated(seats, what, winner):
            result = "Nobody wins." if winner is None else f"{voice.side(winner)} win the match."
            return [f"{voice.subject(*seats)} cheated: the device {what.rstrip('.')}.", result]
        case events.Said(seat, text):
            return [f"{voice.names[seat]}: “{text}”"]
        case Waiting(seats=()):
            return ["The wait is over."]
        case BotReplaced(seat, why):
            return [f"The easy bot now plays for {voice.who(seat)}. {why}"]
    return []


def verdict(verified: events.Verified) -> str:
    if verified.deck is None:
        return f"Deal {verified.deal} stands on its proofs, but a missing seed keeps its deck closed."
    return f"Deal {verified.deal} verified: the cards came from the sealed shuffle."


def deal_begins(voice: Voice, deal: int, dealer: int) -> str:
    return voice.sentence(dealer, "Deal {deal}. {who} deals.", "Deal {deal}. {who} deal.", deal=deal)


def deals_next(voice: Voice, dealer: int) -> str:
    return voice.sentence(dealer, "{who} deals next.", "{who} deal next.")
