"""Which address may claim a guest's own link, between its being opened and the tap on Sit down.

The link's path travels in the clear, so a listener learns it as the guest opens it, and could sit down
sooner than any thumb. But a listener cannot be the first to have used it.
"""

# Seconds for which a link is kept.
WHILE_LOADING = 10.0  # after a mere fetch, which may be a chat app's preview
AT_THE_DOOR = 120.0  # after the page has run


class Reservations:
    """The first address to have used each link of late, and until when the link is kept for it."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[str, float]] = {}

    def reserve(self, secret: str, address: str, seconds: float, now: float) -> float:
        """Keep a link for this address and return 0, or return for how long it is still kept for another."""
        self._kept = {link: kept for link, kept in self._kept.items() if kept[1] > now}
        holder, until = self._kept.get(secret, (address, now))
        if holder != address:
            return until - now
        self._kept[secret] = address, max(until, now + seconds)
        return 0
