"""The steps that carry a player's move, and prove that the hidden hand allows it."""

from dataclasses import dataclass
from typing import Annotated

import msgspec

from p2p.deck import cards
from p2p.deck.group import Invalid
from p2p.engine import DECK, IllegalMove
from p2p.i18n import _
from p2p.table.deal import Deal
from p2p.table.secrets import LocalKeys
from p2p.table.steps import Step, Turn
from p2p.wire import Message

CardNumber = Annotated[int, msgspec.Meta(ge=0, lt=len(DECK))]
HandIndex = Annotated[int, msgspec.Meta(ge=0)]  # among the pairs still held


@dataclass
class PlainCall(Turn[str]):
    """A call, where every one on offer is open to any hand."""

    body = str
    offence = _("made a call that the rules do not allow")

    def write(self, context: bytes, me: LocalKeys) -> str:
        assert me.move
        return me.move

    def check(self, context: bytes, author: int, body: str) -> None:
        self.deal.state.check(body)


class MoveBody(Message, frozen=True):
    """A card or a call as the log holds it, with its proofs."""

    what: CardNumber | str  # a card, or a call
    place: HandIndex | None  # the pair that leaves the hand, to be played or laid face down
    proof: bytes | None  # that the pair opens to the card played
    avoidance: cards.Avoidance | None  # that the hand holds nothing which forbids the move

    @property
    def move(self) -> str:
        return self.what if isinstance(self.what, str) else DECK[self.what]


@dataclass
class ProvedTurn(Turn[MoveBody]):
    """A turn whose move needs a proof.

    A card is opened, and the rest of the hand answers for it. The whole hand answers for a call.
    """

    body = MoveBody

    def write(self, context: bytes, me: LocalKeys) -> MoveBody:
        assert me.move
        deal, x = self.deal, me.x(self.deal)
        held = [(pair, me.card(deal, pair)) for pair in deal.held[self.seat]]
        hand = [DECK[card] for _, card in held]
        move, laid = deal.state.split(me.move)
        if move in deal.state.calls:
            played = MoveBody(move, hand.index(laid) if laid else None, None, None)
        else:
            place = hand.index(move)
            pair, card = held.pop(place)
            played = MoveBody(
                card, place, cards.opens_to(context, deal.X[me.device], pair, card).prove({"x": x}), None
            )
        if held and (forbidden := deal.still_to_rule_out(self.seat, move)):
            return msgspec.structs.replace(
                played, avoidance=cards.make_avoidance(context, x, held, forbidden)
            )
        return played

    def check(self, context: bytes, author: int, body: MoveBody) -> None:
        deal, X, held = self.deal, self.deal.X[author], list(self.deal.held[self.seat])
        if body.place is not None and body.place >= len(held):
            raise Invalid(_("the hand has no such card"))
        if isinstance(body.what, str):
            # Exactly a call: a card named beside it would be a claim that nothing proves.
            if body.what not in deal.state.calls:
                raise IllegalMove(_("That call is not on offer."))
            if body.proof is not None or (body.place is not None) != deal.state.lays_card(body.what):
                raise Invalid(_("its fields are not those of that call"))
        else:
            deal.state.check(body.move)
            if body.place is None or body.proof is None:
                raise Invalid(_("the card is not opened"))
            cards.opens_to(context, X, held.pop(body.place), body.what).check(body.proof)
        forbidden = deal.still_to_rule_out(self.seat, body.move) if held else []
        if bool(forbidden) != bool(body.avoidance):
            raise Invalid(_("the proof of what the hand lacks is missing or uncalled for"))
        if body.avoidance:
            cards.check_avoidance(context, X, held, forbidden, body.avoidance)


@dataclass
class PlayCard(ProvedTurn):
    """A turn at which a card is played."""

    offence = _("played a card that it may not play")


@dataclass
class ProvedCall(ProvedTurn):
    """A turn with a call on offer that depends on the hand. In a trick, a card may be played instead."""

    offence = _("made a move that its hand does not allow")


class Opened(Message, frozen=True):
    """The card that was laid face down, with the proof that it is that card."""

    card: CardNumber
    proof: bytes


@dataclass
class Open(Step[Opened]):
    """The step that turns up the hidden card.

    The pair that was laid face down is opened by a proof, since its key guards other cards too.
    """

    deal: Deal
    body = Opened
    offence = _("showed another card than the one that it hid")

    def write(self, context: bytes, me: LocalKeys) -> Opened:
        deal = self.deal
        assert deal.laid
        card = me.card(deal, deal.laid)
        return Opened(
            card, cards.opens_to(context, deal.X[me.device], deal.laid, card).prove({"x": me.x(deal)})
        )

    def check(self, context: bytes, author: int, body: Opened) -> None:
        assert self.deal.laid
        cards.opens_to(context, self.deal.X[author], self.deal.laid, body.card).check(body.proof)
