"""Commit-reveal: one 32-byte seed fixes a device's key share and its permutation before a deal starts."""

from collections.abc import Iterable
from hashlib import sha256

from p2p.deck.group import G, Point, hash_to_scalar
from p2p.deck.proof import Equation, Statement

CARDS = 52


def commitment(table: bytes, deal: int, place: int, seed: bytes) -> bytes:
    """The hash that binds a device to its seed. `place` is its place in this deal's shuffle order."""
    return sha256(b"fourhand/1/commit" + table + deal.to_bytes(4, "big") + bytes([place]) + seed).digest()


def key_share(seed: bytes) -> int:
    """The secret `x` that a seed fixes."""
    return hash_to_scalar("key", seed)


def order(seed: bytes) -> list[int]:
    """The seed's permutation: the shuffled deck is `new[k] = old[order[k]]`."""
    return sorted(range(CARDS), key=lambda k: sha256(b"fourhand/1/order" + seed + bytes([k])).digest())


def deck_order(seeds: Iterable[bytes]) -> list[int]:
    """The card at each position once every seed's permutation has been applied, in turn."""
    deck = list(range(CARDS))
    for seed in seeds:
        deck = [deck[k] for k in order(seed)]
    return deck


def knows_key(context: bytes, X: Point) -> Statement:
    """Schnorr's proof of `x`. Without it, a device could pick its share to cancel the others'."""
    return Statement("key", context, [Equation("X", [(1, X)], [("x", G)])])
