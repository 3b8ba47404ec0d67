"""Two equal sides that both went on go back together or not at all, and only once in a match.

If one side went back first, the other could keep its game and draw the first into it. So each device signs a
consent, and goes back only when it holds everyone's. It then keeps them all, for any device that missed one.
"""

from collections import deque
from collections.abc import Iterable

from p2p.rate import Allowance
from p2p.table.charter import Charter
from p2p.table.messages import Consent, Games, SignedConsent
from p2p.table.outbox import Outbox
from p2p.table.secrets import Me

KEPT = 8  # of each device's


class Consents:
    def __init__(self, charter: Charter, me: Me, outbox: Outbox) -> None:
        self._charter, self._me, self._outbox = charter, me, outbox
        self._heard: dict[int, deque[SignedConsent]] = {d: deque(maxlen=KEPT) for d in charter.devices}
        self._allowed = {device: Allowance(per_second=5, burst=50) for device in charter.devices}

    def give(self, games: Games, yes: bool) -> None:
        signed = SignedConsent.sign(Consent(self._charter.id, self._me.device, games, yes), self._me.key)
        if signed not in self._heard[self._me.device]:
            self._heard[self._me.device].append(signed)
        self._outbox.flood(signed)

    def receive(self, signed: SignedConsent, via: int, now: float) -> bool:
        """Whether it is news. Raises `Malformed`."""
        if any(signed in heard for heard in self._heard.values()):
            return False
        author = signed.open(self._charter).author
        if not self._allowed[author].take(now):
            return False
        self._heard[author].append(signed)
        self._outbox.flood(signed, via, author)
        return True

    def repeat(self) -> None:
        for signed in dict.fromkeys([*self._heard[self._me.device], *self._me.secrets.consents]):
            self._outbox.flood(signed)

    def naming(self, branch: bytes) -> list[Games]:
        """The pairs of games, this one among them, that anyone has spoken of."""
        named = (signed.peek().games for heard in self._heard.values() for signed in heard)
        return [games for games in dict.fromkeys(named) if branch in games]

    def of_all(self, games: Games, devices: Iterable[int]) -> list[SignedConsent]:
        """A yes from each of them, or nothing."""
        found = [self._said(device, games, True) for device in devices]
        return list(filter(None, found)) if all(found) else []

    def refused(self, games: Games, devices: Iterable[int]) -> bool:
        return any(self._said(device, games, False) for device in devices)

    def _said(self, device: int, games: Games, yes: bool) -> SignedConsent | None:
        wanted = Consent(self._charter.id, device, games, yes)
        return next((signed for signed in self._heard[device] if signed.peek() == wanted), None)
