"""A limit on how often something may happen. The time is passed in."""

from dataclasses import dataclass


@dataclass
class TokenBucket:
    """Allows `burst` at once, and `per_second` from then on."""

    per_second: float
    burst: float
    _full_at: float = float("-inf")

    def wait(self, now: float) -> float:
        """Seconds until one more is allowed."""
        return max(0.0, self._full_at - now - (self.burst - 1) / self.per_second)

    def take(self, now: float) -> bool:
        """Spend one token. False if there is none to spend."""
        if self.wait(now) > 0:
            return False
        self._full_at = max(self._full_at, now) + 1 / self.per_second
        return True
