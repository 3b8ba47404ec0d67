"""What one device knows and the log does not."""

import os
from dataclasses import dataclass, field
from functools import cached_property

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from p2p.deck import seeds
from p2p.deck.cards import decrypt
from p2p.deck.group import Pair
from p2p.engine import DECK, Card, View
from p2p.table.deal import Deal
from p2p.table.events import Dealt
from p2p.table.messages import SignedBallot, SignedNote
from p2p.wire import Bytes32, Malformed


class Secrets(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """What must reach the disk, apart from the record, before anything that depends on it is sent."""

    identity: Bytes32 = msgspec.field(default_factory=lambda: os.urandom(32))
    runs: int = 0
    seeds: dict[bytes, Bytes32] = {}  # by `Deal.began`; only the latest few
    ballots: list[SignedBallot] = []  # those that bind or free this device, at the latest head voted on

    @property
    def key(self) -> Ed25519PrivateKey:
        return Ed25519PrivateKey.from_private_bytes(self.identity)

    @property
    def public_key(self) -> bytes:
        return self.key.public_key().public_bytes_raw()

    def __repr__(self) -> str:
        return "Secrets(…)"


KEPT_SEEDS = 4  # more than one, since a drop can take a device back past a commitment


@dataclass(repr=False)
class Me:
    """This device, as the author of entries."""

    device: int
    secrets: Secrets
    move: str | None = None  # what its player has chosen, until that is in the log
    returns: dict[int, SignedNote] = field(default_factory=dict)  # requests for seats back that it has heard
    _cards: dict[Pair, int] = field(default_factory=dict)

    @cached_property
    def key(self) -> Ed25519PrivateKey:
        return self.secrets.key

    def draw_seed(self, deal: Deal) -> bytes:
        kept = self.secrets.seeds
        if deal.began not in kept:
            kept[deal.began] = os.urandom(32)
            self.secrets.seeds = dict(list(kept.items())[-KEPT_SEEDS:])
            self._cards.clear()
        return self.seed(deal)

    def seed(self, deal: Deal) -> bytes:
        if deal.began not in self.secrets.seeds:
            raise Malformed("the seed for this deal is missing from this device's secrets")
        return self.secrets.seeds[deal.began]

    def x(self, deal: Deal) -> int:
        return seeds.key_share(self.seed(deal))

    def card(self, deal: Deal, pair: Pair) -> int:
        if pair not in self._cards:
            self._cards[pair] = decrypt(self.x(deal), pair)
        return self._cards[pair]

    def hand(self, deal: Deal, seat: int) -> tuple[Card, ...]:
        """In the deck's own order: the order of the mixed hand is a secret too."""
        return tuple(DECK[card] for card in sorted(self.card(deal, pair) for pair in deal.held[seat]))

    def view(self, deal: Deal, seat: int) -> View:
        hidden = None
        if deal.laid and deal.state.face_down and deal.state.hider == seat:
            hidden = DECK[self.card(deal, deal.laid)]
        return View(deal.state, seat, self.hand(deal, seat), hidden)

    def hands(self, deal: Deal) -> dict[int, tuple[Card, ...]]:
        return self.dealt(deal).hands

    def dealt(self, deal: Deal) -> Dealt:
        """The cards of every seat that this device runs. None for a deal so old that its seed is gone."""
        seats = deal.seats_run_by(self.device) if deal.began in self.secrets.seeds else []
        views = [self.view(deal, seat) for seat in seats]
        hidden = {view.seat: view.hidden for view in views if view.hidden}
        return Dealt(deal.number, deal.state, {view.seat: view.hand for view in views}, hidden)
