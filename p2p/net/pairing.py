"""Proving the code without saying it: SPAKE2 (Abdalla and Pointcheval 2005), bound to both ends' keys.

The joiner confirms first. So a stranger learns nothing from a connection until it has spent a guess, and
someone in the middle, who must show each side another key, cannot pass the exchange on.
"""

import asyncio
import hmac
from collections.abc import Callable
from typing import Annotated

import msgspec
from spake2 import SPAKE2_A, SPAKE2_B

from p2p.net.code import Code
from p2p.net.link import Link, LinkLost, Refused, Why
from p2p.rate import TokenBucket
from p2p.wire import Bytes32, Message

MAX_GUESSES = 30  # for one code, so a stranger gets in once in 33,000 tables
GUESS_EVERY = 2.0  # seconds, for one address that has made `QUICK_GUESSES`
QUICK_GUESSES = 5
OFFERS_A_SECOND = 10  # from one address


class Offer(Message, frozen=True, tag="offer"):
    """One end's SPAKE2 element. Empty if the joiner has no code."""

    element: Annotated[bytes, msgspec.Meta(max_length=33)]


class Confirm(Message, frozen=True, tag="confirm"):
    """One end's proof that it derived the same key, and so knows the code."""

    mac: Bytes32


class Gate:
    """The host's side of one code, or of none at an open table."""

    def __init__(self, code: Code | None, on_spent: Callable[[], None] = lambda: None) -> None:
        self.code = code
        self._on_spent = on_spent
        self._wrong = 0
        self._offers: dict[str, TokenBucket] = {}
        self._guesses: dict[str, TokenBucket] = {}  # only wrong guessers, so at most `MAX_GUESSES`

    @property
    def spent(self) -> bool:
        """Whether the code has had so many wrong guesses that it lets nobody in."""
        return self._wrong >= MAX_GUESSES

    async def admits(self, link: Link, own_key: bytes) -> bool:
        """Whether a caller proves the code. One who does not is told why, and hung up on."""
        offer: Offer = await link.expect(Offer)
        why = self._objection(link.address.host) or self._too_often(link.address.host)
        if bool(offer.element) != bool(self.code):
            why = "needs code" if self.code else "no code"
        if self.code and not why:
            why = await self._test(
                link, offer, SPAKE2_B(self.code.digits.encode(), idA=link.key, idB=own_key)
            )
        if why:
            link.refuse(why)
        return why is None

    async def _test(self, link: Link, offer: Offer, exchange: SPAKE2_B) -> Why | None:
        """Run the host's side of the exchange, and count a wrong guess. Returns any reason to refuse."""
        link.say(Offer(await asyncio.to_thread(exchange.start)))
        confirm: Confirm = await link.expect(Confirm)
        key = await _finish(exchange, offer)
        # Asked again, with nothing awaited from here on, or guesses made side by side would all get through.
        if why := self._objection(link.address.host):
            return why
        if hmac.compare_digest(confirm.mac, _mac(key, b"joiner")):
            link.say(Confirm(_mac(key, b"host")))
            return None
        self._wrong += 1
        self._guesses.setdefault(link.address.host, TokenBucket(1 / GUESS_EVERY, QUICK_GUESSES)).take(_now())
        if self.spent:
            self._on_spent()
        return "wrong code"

    def _too_often(self, host: str) -> Why | None:
        """A refusal, if that address has made too many offers.

        An exchange that is broken off is no guess, but it still costs arithmetic.
        """
        allowance = self._offers.pop(host, None) or TokenBucket(OFFERS_A_SECOND, burst=4 * OFFERS_A_SECOND)
        self._offers = dict([*self._offers.items(), (host, allowance)][-256:])
        return None if allowance.take(_now()) else "slow down"

    def _objection(self, host: str) -> Why | None:
        """A refusal, if the code is spent or that address must wait before it guesses again."""
        if self.spent:
            return "code spent"
        return "slow down" if host in self._guesses and self._guesses[host].wait(_now()) else None


async def pair(link: Link, own_key: bytes, code: Code | None) -> None:
    """Prove the code to a host, which must prove it too. Raises `Refused` or `LinkLost`."""
    if code is None:
        link.say(Offer(b""))
        return
    exchange = SPAKE2_A(code.digits.encode(), idA=own_key, idB=link.key)
    link.say(Offer(await asyncio.to_thread(exchange.start)))
    key = await _finish(exchange, await link.expect(Offer))
    link.say(Confirm(_mac(key, b"joiner")))
    if not hmac.compare_digest((await link.expect(Confirm)).mac, _mac(key, b"host")):
        raise Refused("wrong code")


async def _finish(exchange: SPAKE2_A | SPAKE2_B, offer: Offer) -> bytes:
    """The key that the exchange comes to. Raises `LinkLost` for a bad element."""
    try:
        return bytes(await asyncio.to_thread(exchange.finish, offer.element))
    except Exception as error:  # the library refuses a bad element in many ways, bare `Exception` among them
        raise LinkLost from error


def _mac(key: bytes, side: bytes) -> bytes:
    """One side's proof that it has the key."""
    return hmac.digest(key, b"fourhand/1/confirm/" + side, "sha256")


def _now() -> float:
    return asyncio.get_running_loop().time()
