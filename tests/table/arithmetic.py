"""Two ways to make four imaginary devices quick enough to play many matches."""

import sys
from contextlib import contextmanager
from functools import lru_cache
from unittest.mock import patch

from nacl.bindings import crypto_sign_open

from p2p.deck import sodium
from p2p.deck.group import IDENTITY, ORDER

_REMEMBERED = {name: lru_cache(maxsize=10_000)(getattr(sodium, name)) for name in ("sum_of_products", "add")}
_SIGNED = lru_cache(maxsize=4000)(crypto_sign_open)


@contextmanager
def shared_arithmetic():
    """Every device still makes every check, but a product that one has worked out is not worked out again."""
    with patch.multiple(sodium, **_REMEMBERED), patch("p2p.table.signing.crypto_sign_open", _SIGNED):
        yield


@contextmanager
def integers_for_points():
    """The integers modulo the curve's order, under addition. Every proof is still made and checked.

    That group hides nothing, so it is only for what is about the log, where the curve takes most of the time.
    """
    constants = {}  # real points, such as the cards', which keep their bytes

    def value(point):
        number = int.from_bytes(point, "little") - 1
        if number >= ORDER:
            constants[number % ORDER] = point
        return number

    def point(number):
        return constants.get(number % ORDER) or (number % ORDER + 1).to_bytes(32, "little")

    def sum_of_products(terms):
        return point(sum(int.from_bytes(scalar, "little") * value(base) for scalar, base in terms))

    _forget_points()
    try:
        with (
            patch("p2p.deck.group.crypto_core_ed25519_is_valid_point", IDENTITY.__ne__),
            patch.multiple(
                sodium,
                sum_of_products=sum_of_products,
                add=lambda one, other: point(value(one) + value(other)),
                subtract=lambda one, other: point(value(one) - value(other)),
            ),
        ):
            yield
    finally:
        _forget_points()


def _forget_points():
    """No point of one group may be remembered in the other."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("p2p.deck.", "p2p.table.")):
            for function in vars(module).values():
                if hasattr(function, "cache_clear"):
                    function.cache_clear()
