"""The order of one deal, from its shuffles to its last move. Each `yield` is a step of the log."""

from collections.abc import Callable

from p2p.deck.cards import fresh_deck, read_card
from p2p.deck.group import Ciphertext, sub
from p2p.engine import DECK, DealOut, Decide, Play, TurnUp, Uncover
from p2p.engine.cards import SEATS
from p2p.table import events
from p2p.table.deal import Deal
from p2p.table.moves import Open, PlainCall, PlayCard, ProvedCall
from p2p.table.steps import Mix, Share, Shuffle, Steps


class Dealing:
    """The steps of one deal. With `mix_all`, even a hand whose seat has not moved is mixed."""

    def __init__(
        self,
        deal: Deal,
        agree: Callable[[], Steps[None]],
        tell: Callable[[events.TableEvent], None],
        mix_all: bool,
    ) -> None:
        self._deal, self._agree, self._tell = deal, agree, tell
        # A card's place tells when it was dealt. That matters only if its seat moved in between, since the
        # place then tells which cards the move was based on.
        self._moved: set[int] = set(SEATS) if mix_all else set()
        self._to_mix: set[int] = set()
        self._positions: dict[Ciphertext, int] = {}  # where in the deck each pair lay, until it is mixed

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
                yield from self._deal_out(positions)
            case TurnUp(position):
                pairs = yield from self._unlock({position: None})
                card = DECK[read_card(pairs[position][1])]
                deal.state = deal.state.turned(card)
                self._tell(events.Kicked(deal.number, deal.state, card))
            case Uncover(seat):
                yield from self._uncover(seat)
            case Play() if self._to_mix:
                yield from self._mix()
            case Decide(seat) | Play(seat):
                yield from self._turn(seat)

    def _deal_out(self, positions: tuple[tuple[int, ...], ...]) -> Steps[None]:
        deal = self._deal
        pairs = yield from self._unlock({p: deal.runners[s] for s in SEATS for p in positions[s]})
        for seat in SEATS:
            deal.held[seat] += [pairs[position] for position in positions[seat]]
            deal.ruled_out[seat].clear()
        self._positions |= {pair: position for position, pair in pairs.items()}
        self._to_mix |= self._moved
        deal.state = deal.state.dealt()
        self._tell(events.Dealt(deal.number, deal.state, {}))

    def _mix(self) -> Steps[None]:
        """Have hands reshuffled, so that a card's place does not tell when it was dealt."""
        deal = self._deal
        step = Mix(tuple(sorted({deal.runners[seat] for seat in self._to_mix})), deal, self._to_mix)
        for device, mixes in (yield step).items():
            for seat, mixed in zip(step.mixed_by(device), mixes, strict=True):
                deal.held[seat] = list(mixed.f)
        self._to_mix = set()

    def _turn(self, seat: int) -> Steps[None]:
        """Take one seat's move, with whatever proof it needs."""
        deal, state, device = self._deal, self._deal.state, self._deal.runners[seat]
        tied_to_hand = any(state.lays_card(call) or state.call_requires(call) for call in state.calls)
        if isinstance(state.next, Decide) and not tied_to_hand:
            move = (yield PlainCall((device,), deal, seat))[device]
        else:
            played = (yield (ProvedCall if state.calls else PlayCard)((device,), deal, seat))[device]
            move = played.move
            deal.ruled_out[seat] |= state.must_lack(move)
            if played.place is not None:
                pair = deal.held[seat].pop(played.place)
                if state.lays_card(move):
                    deal.laid = pair
                elif pair in self._positions:
                    deal.opened[self._positions[pair]] = DECK.index(move)
        self._moved.add(seat)
        deal.state = state.after(move)
        self._tell(events.Moved(deal.number, deal.state, seat, move))

    def _uncover(self, seat: int) -> Steps[None]:
        """Turn up the card that this seat laid face down, and put it back in its hand."""
        deal, device = self._deal, self._deal.runners[seat]
        assert deal.laid
        yield from self._agree()  # or a cheat could call for the card before its owner alone
        card = DECK[(yield Open((device,), deal))[device].card]
        deal.held[seat].append(deal.laid)
        deal.ruled_out[seat].discard(card)  # whatever the hand was proved to lack, it now holds this
        deal.state = deal.state.uncovered(card)
        self._tell(events.Shown(deal.number, deal.state, card))

    def _unlock(self, owners: dict[int, int | None]) -> Steps[dict[int, Ciphertext]]:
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
