"""The order of one deal, from its shuffles to its last move. Each `yield` is a step of the log."""

from collections.abc import Callable

from p2p.deck.cards import fresh_deck, read_card
from p2p.deck.group import Pair, sub
from p2p.engine import DECK, DealOut, Decide, Play, TurnUp
from p2p.engine.cards import SEATS
from p2p.table import events
from p2p.table.charter import Charter
from p2p.table.deal import Deal
from p2p.table.steps import Mix, PlayCard, Say, Share, Shuffle, Steps


class Dealing:
    def __init__(
        self,
        charter: Charter,
        deal: Deal,
        agree: Callable[[], Steps[None]],
        tell: Callable[[events.TableEvent], None],
    ) -> None:
        self._charter, self._deal, self._agree, self._tell = charter, deal, agree, tell

    def steps(self) -> Steps[None]:
        yield from self._shuffle()
        while not self._deal.state.over:
            yield from self._next()

    def _shuffle(self) -> Steps[None]:
        deal = self._deal
        deal.decks.append(fresh_deck(deal.key))
        for device in deal.devices:
            deal.decks.append((yield Shuffle((device,), deal))[device].f)

    def _next(self) -> Steps[None]:
        """Do the one thing that the engine asks for."""
        deal = self._deal
        match deal.state.next:
            case DealOut(positions):
                pairs = yield from self._unlock({p: deal.runners[s] for s in SEATS for p in positions[s]})
                for seat in SEATS:
                    deal.held[seat] += [pairs[position] for position in positions[seat]]
                deal.state, deal.mixed = deal.state.dealt(), False
                self._tell(events.Dealt(deal.number, deal.state, {}))
            case TurnUp(position):
                pairs = yield from self._unlock({position: None})
                card = DECK[read_card(pairs[position][1])]
                deal.state = deal.state.turned(card)
                self._tell(events.Kicked(deal.number, deal.state, card))
            case Decide(seat):
                device = deal.runners[seat]
                self._move(seat, (yield Say((device,), deal, seat))[device])
            case Play() if not deal.mixed:
                for device, mixes in (yield Mix(deal.devices, deal)).items():
                    for seat, mixed in zip(deal.seats_run_by(device), mixes, strict=True):
                        deal.held[seat] = list(mixed.f)
                deal.mixed, deal.ruled_out = True, [set() for _ in SEATS]
            case Play(seat):
                device = deal.runners[seat]
                played = (yield PlayCard((device,), deal, seat))[device]
                del deal.held[seat][played.place]
                deal.ruled_out[seat] |= deal.state.requires(played.move)
                self._move(seat, played.move)

    def _unlock(self, owners: dict[int, int | None]) -> Steps[dict[int, Pair]]:
        """The pairs at these positions, with every layer but their owners' taken off."""
        deal = self._deal
        yield from self._agree()
        deal.begun = True
        step = Share(deal.devices, deal, owners)
        pairs = {position: deal.decks[-1][position] for position in owners}
        for device, shares in (yield step).items():
            for position, S in zip(step.positions(device), shares.S, strict=True):
                pairs[position] = pairs[position][0], sub(pairs[position][1], S)
        return pairs

    def _move(self, seat: int, move: str) -> None:
        deal = self._deal
        deal.state = deal.state.after(move)
        self._tell(events.Moved(deal.number, deal.state, seat, move))
