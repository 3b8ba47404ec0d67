"""Each kind of step in the log: what an honest device writes for it, beside what the others check.

The steps that carry a player's move are in `moves.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Container, Generator
from dataclasses import dataclass
from random import SystemRandom
from typing import Any, ClassVar, Generic, TypeVar

from p2p.deck import cards, seeds
from p2p.deck.group import Ciphertext, G, Invalid, Point, mul
from p2p.deck.shuffle import Shuffled, check_shuffle, shuffle
from p2p.i18n import _
from p2p.table.deal import Deal
from p2p.table.secrets import LocalKeys
from p2p.wire import Bytes32, Message

Body = TypeVar("Body")
Games = tuple[Bytes32, Bytes32]


@dataclass
class Step(ABC, Generic[Body]):
    """One thing that the log waits for: an entry from each of its `authors`."""

    authors: tuple[int, ...]
    body: ClassVar[Any]  # the type that an entry's body must have
    offence: ClassVar[str]  # completes "Their device …" when `check` fails

    @abstractmethod
    def write(self, context: bytes, me: LocalKeys) -> Body: ...

    @abstractmethod
    def check(self, context: bytes, author: int, body: Body) -> None:
        """Raise `Invalid`, `Malformed` or `IllegalMove` unless an honest device could have written `body`."""

    def accept(self, author: int, body: Body) -> None:
        """Take note of a good entry that matters even if the step is never completed."""


Steps = Generator[Step[Any], dict[int, Any], Body]  # each step gets back its checked bodies, by author


@dataclass
class Agree(Step[Games | None]):
    """An empty entry, whose point is its signature over the previous head.

    In version 2 a device could name in it, once, the two games that it had voided.
    """

    have_voided: Container[int] | None  # the devices that have said so already; None where nobody may
    body = Games | None
    offence = _("sent something else when it was to agree the log")

    def write(self, context: bytes, me: LocalKeys) -> Games | None:
        return None

    def check(self, context: bytes, author: int, body: Games | None) -> None:
        if body and (self.have_voided is None or author in self.have_voided):
            raise Invalid(_("play can be voided once at most"))


class Commitment(Message, frozen=True):
    """A device's commitment to its seed, and its key share `X`, with a proof."""

    commitment: Bytes32
    X: Point
    proof: bytes


@dataclass
class Commit(Step[Commitment]):
    """The step in which each device binds itself to a seed, and gives its share of the deck's key."""

    match: bytes
    deal: Deal
    body = Commitment
    offence = _("sent a bad key share")

    def write(self, context: bytes, me: LocalKeys) -> Commitment:
        deal, seed = self.deal, me.seed(self.deal)
        commitment = seeds.commitment(self.match, deal.number, deal.devices.index(me.device), seed)
        X = mul(me.x(deal), G)
        return Commitment(commitment, X, seeds.knows_key(context, X).prove({"x": me.x(deal)}))

    def check(self, context: bytes, author: int, body: Commitment) -> None:
        seeds.knows_key(context, body.X).check(body.proof)


@dataclass
class Shuffle(Step[Shuffled]):
    """One device shuffles the encrypted deck, and proves that it only changed the order."""

    deal: Deal
    body = Shuffled
    offence = _("tampered with the deck while shuffling it")

    def write(self, context: bytes, me: LocalKeys) -> Shuffled:
        return shuffle(context, self.deal.key, self.deal.decks[-1], seeds.order(me.seed(self.deal)))

    def check(self, context: bytes, author: int, body: Shuffled) -> None:
        check_shuffle(context, self.deal.key, self.deal.decks[-1], body)


@dataclass
class Share(Step[cards.Shares]):
    """The step that deals cards.

    Every device but its owner unlocks each position. A position with no owner is turned up for all.
    """

    deal: Deal
    owners: dict[int, int | None]
    body = cards.Shares
    offence = _("gave a wrong share of a card")

    def positions(self, author: int) -> list[int]:
        """The places in the deck that this device must unlock: all that are not its own."""
        return sorted(position for position, owner in self.owners.items() if owner != author)

    def _pairs(self, author: int) -> list[Ciphertext]:
        return [self.deal.decks[-1][position] for position in self.positions(author)]

    def write(self, context: bytes, me: LocalKeys) -> cards.Shares:
        return cards.make_shares(context, me.x(self.deal), self._pairs(me.device))

    def check(self, context: bytes, author: int, body: cards.Shares) -> None:
        cards.check_shares(context, self.deal.X[author], self._pairs(author), body)


@dataclass
class Mix(Step[tuple[Shuffled, ...]]):
    """The step that reshuffles hands.

    These seats' hands are shuffled again, so that playing a card does not tell when it was dealt.
    """

    deal: Deal
    seats: set[int]
    body = tuple[Shuffled, ...]
    offence = _("tampered with its hand while mixing it")

    def mixed_by(self, author: int) -> list[int]:
        return [seat for seat in self.deal.seats_run_by(author) if seat in self.seats]

    def _hands(self, author: int) -> list[list[Ciphertext]]:
        return [self.deal.held[seat] for seat in self.mixed_by(author)]

    def write(self, context: bytes, me: LocalKeys) -> tuple[Shuffled, ...]:
        return tuple(
            shuffle(context, self.deal.X[me.device], hand, SystemRandom().sample(range(len(hand)), len(hand)))
            for hand in self._hands(me.device)
        )

    def check(self, context: bytes, author: int, body: tuple[Shuffled, ...]) -> None:
        if len(body) != len(self._hands(author)):
            raise Invalid(_("the number of hands is wrong"))
        for hand, mixed in zip(self._hands(author), body, strict=True):
            check_shuffle(context, self.deal.X[author], hand, mixed)


@dataclass
class Turn(Step[Body]):
    """A step that waits for a player's choice, in `LocalKeys.move`."""

    deal: Deal
    seat: int


@dataclass
class Reveal(Step[bytes]):
    """The step that opens the seeds.

    Each device opens its seed, so that anyone can work the deck out again.
    """

    match: bytes
    deal: Deal
    body = Bytes32
    offence = _("revealed another seed than its own")

    def write(self, context: bytes, me: LocalKeys) -> bytes:
        return me.seed(self.deal)

    def check(self, context: bytes, author: int, body: bytes) -> None:
        deal = self.deal
        if (
            seeds.commitment(self.match, deal.number, deal.devices.index(author), body)
            != deal.commitments[author]
        ):
            raise Invalid(_("it does not match the commitment"))
        if mul(seeds.key_share(body), G) != deal.X[author]:
            raise Invalid(_("it does not match the key share"))

    def accept(self, author: int, body: bytes) -> None:
        self.deal.seeds[author] = body
