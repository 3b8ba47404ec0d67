"""libsodium's arithmetic on Ed25519, called without PyNaCl's wrappers.

Those build their error messages on every call, while they hold the interpreter's lock, so threads that check
proofs would queue for it. Each function here raises `ValueError` if libsodium refuses its arguments.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain

from nacl._sodium import ffi, lib  # type: ignore[import-not-found]
from nacl.bindings import crypto_scalarmult_ed25519_base_noclamp

BASE = crypto_scalarmult_ed25519_base_noclamp((1).to_bytes(32, "little"))

_new_point = partial(ffi.new, ffi.typeof("unsigned char[32]"))
_times, _times_base = lib.crypto_scalarmult_ed25519_noclamp, lib.crypto_scalarmult_ed25519_base_noclamp
_add, _subtract = lib.crypto_core_ed25519_add, lib.crypto_core_ed25519_sub


def sum_of_products(terms: tuple[tuple[bytes, bytes], ...]) -> bytes:
    """Σ scalar·point, over one term or more. Each point must be valid, and no product the identity."""
    _check_sizes(chain.from_iterable(terms))
    total, product = _new_point(), _new_point()
    into = total
    for scalar, point in terms:
        refused = _times_base(into, scalar) if point == BASE else _times(into, scalar, point)
        if refused or (into is product and _add(total, total, product)):
            raise ValueError("libsodium refused a point")
        into = product
    return bytes(ffi.buffer(total))


def _of_two(function: Callable[..., int], one: bytes, other: bytes) -> bytes:
    """What a C function makes of two points, which need only be on the curve."""
    _check_sizes((one, other))
    if function(result := _new_point(), one, other):
        raise ValueError("libsodium refused a point")
    return bytes(ffi.buffer(result))


def _check_sizes(arguments: Iterable[bytes]) -> None:
    """Raise `ValueError` unless each is of 32 bytes, since C reads that many however many there are."""
    if set(map(len, arguments)) != {32}:
        raise ValueError("a point or a scalar is not of 32 bytes")


add, subtract = partial(_of_two, _add), partial(_of_two, _subtract)
