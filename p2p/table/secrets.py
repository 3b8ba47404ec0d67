"""What one device knows and the log does not."""

import hmac
import os
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Self

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from p2p.deck import seeds
from p2p.deck.cards import decrypt
from p2p.deck.group import Ciphertext, G, Point, mul
from p2p.engine import DECK, Card, View
from p2p.table.deal import Deal
from p2p.table.events import Dealt
from p2p.table.lineup import DeviceId
from p2p.wire import Bytes32


def nonce_of(secret: bytes) -> bytes:
    """What a charter lists beside a device's key. Only whoever holds the secret can play under it."""
    return hmac.digest(secret, b"fourhand/3/nonce", "sha256")


class Secrets(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """What a device needs, beside the record, to resume one match."""

    identity: Bytes32  # its private key, which outlives the match
    secret: Bytes32  # made for this match and deleted with it; every seed follows from it
    nonce: Bytes32
    runs: int = 0
    seeds: dict[bytes, Bytes32] = {}  # by `Deal.began`: those that a release with secrets format 1 drew

    @classmethod
    def new(cls, identity: bytes, secret: bytes | None = None) -> Self:
        secret = secret or os.urandom(32)
        return cls(identity, secret, nonce_of(secret))

    @property
    def key(self) -> Ed25519PrivateKey:
        return Ed25519PrivateKey.from_private_bytes(self.identity)

    @property
    def id(self) -> DeviceId:
        return DeviceId(self.key.public_key().public_bytes_raw(), self.nonce)

    def start_run(self, clock: float) -> None:
        """Number this run of the program. Peers ignore an earlier one, and a backup would count it again."""
        self.runs = max(self.runs + 1, int(clock * 1000))

    def __repr__(self) -> str:
        return "Secrets(…)"


NO_DEVICE = -1  # the number of one that has never had a seat
REMEMBERED = 256  # decrypted pairs; a deal has at most 104


@lru_cache(maxsize=4)
def _public_share(x: int) -> Point:
    return mul(x, G)


@dataclass(repr=False)
class LocalKeys:
    """This device as the author of entries: its keys, its seeds, and the cards that those open."""

    secrets: Secrets
    device: int = NO_DEVICE  # its number in the log that it sits at
    move: str | None = None  # what its player has chosen, until that is in the log
    _cards: dict[Ciphertext, int] = field(default_factory=dict)

    @cached_property
    def key(self) -> Ed25519PrivateKey:
        return self.secrets.key

    @cached_property
    def id(self) -> DeviceId:
        return self.secrets.id

    def seed(self, deal: Deal) -> bytes:
        """This device's seed for a deal.

        It follows from the match's secret and the head, so no lost write or old backup can lose it.
        """
        if deal.began in self.secrets.seeds:
            return self.secrets.seeds[deal.began]
        return hmac.digest(self.secrets.secret, b"fourhand/2/seed" + deal.began, "sha256")

    def has_seed(self, deal: Deal) -> bool:
        """Whether this device has the seed that it committed to.

        False only if an earlier release drew it, and a backup from before that has been restored.
        """
        return self.device not in deal.X or _public_share(self.x(deal)) == deal.X[self.device]

    def x(self, deal: Deal) -> int:
        """This device's secret share of a deal's key."""
        return seeds.key_share(self.seed(deal))

    def card(self, deal: Deal, pair: Ciphertext) -> int:
        """The number of the card in a pair that is under this device's key share alone."""
        if pair not in self._cards:
            if len(self._cards) >= REMEMBERED:
                self._cards.clear()
            self._cards[pair] = decrypt(self.x(deal), pair)
        return self._cards[pair]

    def hand(self, deal: Deal, seat: int) -> tuple[Card, ...]:
        """The cards that a seat holds.

        In the deck's own order: the order of the mixed hand is a secret too.
        """
        return tuple(DECK[card] for card in sorted(self.card(deal, pair) for pair in deal.held[seat]))

    def view(self, deal: Deal, seat: int) -> View:
        hidden = None
        if deal.laid and deal.state.face_down and deal.state.hider == seat:
            hidden = DECK[self.card(deal, deal.laid)]
        return View(deal.state, seat, self.hand(deal, seat), hidden)

    def dealt(self, deal: Deal) -> Dealt:
        """The cards of every seat that this device runs."""
        seats = deal.seats_run_by(self.device) if self.has_seed(deal) else []
        views = [self.view(deal, seat) for seat in seats]
        hidden = {view.seat: view.hidden for view in views if view.hidden}
        return Dealt(deal.number, deal.state, {view.seat: view.hand for view in views}, hidden)
