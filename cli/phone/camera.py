"""Which table a television shows: the closest match, without flickering between two."""

from collections.abc import Sequence

from p2p.room.state import Fixture

STEADY = 30.0  # seconds for which some other match must have been closer, before the camera turns


class Camera:
    """The chooser of a television's table. It is told the time, so it never waits."""

    def __init__(self) -> None:
        self.match: Fixture | None = None
        self._outdone_since: float | None = None

    def aim(self, under_way: Sequence[Fixture], now: float) -> None:
        """Keep to the match in view until it is over, or has been outdone for `STEADY`."""
        closest = min(under_way, key=lambda match: (_gap(match), -max(match.score)), default=None)
        in_view = next((match for match in under_way if self.match and match.data == self.match.data), None)
        if not (in_view and closest and _gap(closest) < _gap(in_view)):
            self.match, self._outdone_since = in_view or closest, None
        elif self._outdone_since is None:
            self._outdone_since = now
        elif now - self._outdone_since >= STEADY:
            self.match, self._outdone_since = closest, None


def _gap(match: Fixture) -> tuple[bool, int]:
    """A sort key that puts the closest match first. One in which nobody has scored is not yet close."""
    ours, theirs = match.score
    return not (ours or theirs), abs(ours - theirs)
