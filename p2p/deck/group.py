"""The prime-order subgroup of Ed25519, through libsodium. Points are their 32 bytes; scalars are ints."""

import hashlib
import secrets
from collections.abc import Iterable
from functools import reduce

from nacl.bindings import crypto_core_ed25519_from_uniform, crypto_core_ed25519_is_valid_point

from p2p.deck import sodium
from p2p.i18n import _
from p2p.wire import Bytes32

Point = Bytes32
Ciphertext = tuple[Point, Point]  # an ElGamal pair (A, B), which hides B − x·A

ORDER = 2**252 + 27742317777372353535851937790883648493
IDENTITY: Point = (1).to_bytes(32, "little")
G: Point = sodium.BASE


class Invalid(Exception):
    """A point, scalar or proof does not hold up. The message never quotes a secret."""


_BAD_POINT = _("a point is not in the group")


def is_point(point: bytes) -> bool:
    """Whether it is canonical, in the subgroup, and not the identity."""
    return len(point) == 32 and bool(crypto_core_ed25519_is_valid_point(point))


def mul(scalar: int, point: Point) -> Point:
    """scalar·point. Raises `Invalid` unless `is_point(point)`, so multiplying a point also validates it."""
    return combine([(scalar, point)])


def add(*points: Point) -> Point:
    """The sum. It checks only that each is on the curve: a peer's point must also go through `mul`."""
    try:
        return reduce(sodium.add, points) if points else IDENTITY
    except ValueError:
        raise Invalid(_BAD_POINT) from None


def sub(point: Point, other: Point) -> Point:
    """The difference. Like `add`, it checks only that each is on the curve."""
    try:
        return sodium.subtract(point, other)
    except ValueError:
        raise Invalid(_BAD_POINT) from None


def combine(terms: Iterable[tuple[int, Point]]) -> Point:
    """Σ scalar·point, with one multiplication (and so one validation) for each distinct point."""
    weights: dict[Point, int] = {}
    for scalar, point in terms:
        weights[point] = weights.get(point, 0) + scalar
    products = []
    for point, weight in weights.items():
        if weight % ORDER:
            products.append((scalar_bytes(weight), point))
        elif not is_point(point):  # libsodium refuses to multiply by zero
            raise Invalid(_BAD_POINT)
    try:
        return sodium.sum_of_products(tuple(products)) if products else IDENTITY
    except ValueError:
        raise Invalid(_BAD_POINT) from None


def random_scalar() -> int:
    return 1 + secrets.randbelow(ORDER - 1)


def scalar_bytes(scalar: int) -> bytes:
    """A scalar, reduced, as 32 little-endian bytes."""
    return (scalar % ORDER).to_bytes(32, "little")


def read_scalar(data: bytes) -> int:
    """The scalar in these little-endian bytes. Raises `Invalid` unless it is reduced."""
    scalar = int.from_bytes(data, "little")
    if scalar >= ORDER:
        raise Invalid(_("a scalar is not reduced"))
    return scalar


def digest(label: str, *parts: bytes) -> bytes:
    """SHA-512 of a purpose label and the parts, each behind its length so that no two lists collide."""
    labelled = (f"fourhand/1/{label}".encode(), *parts)
    return hashlib.sha512(b"".join([len(part).to_bytes(4, "big") + part for part in labelled])).digest()


def hash_to_scalar(label: str, *parts: bytes) -> int:
    return int.from_bytes(digest(label, *parts), "little") % ORDER


def hash_to_scalars(count: int, label: str, *parts: bytes) -> list[int]:
    """`count` independent scalars, from one digest of the parts."""
    root = digest(label, *parts)
    return [hash_to_scalar("index", root, bytes([index])) for index in range(count)]


def hash_to_point(label: str, index: int) -> Point:
    """A point whose logarithm to any other nobody knows (Elligator 2, then the cofactor cleared)."""
    return crypto_core_ed25519_from_uniform(digest(label, bytes([index]))[:32])
