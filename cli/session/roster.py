"""Who is playing each seat just now."""

from p2p.device.events import Event, Waiting
from p2p.device.match import Match
from p2p.table.events import Dropped, Rejoined, Returned, Seats


class Roster:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._away: Seats = ()
        self.dropped: set[int] = set()

    def hear(self, event: Event) -> None:
        match event:
            case Dropped(seats=seats):
                self.dropped |= set(seats)
            case Returned(seats=seats):
                self.dropped -= set(seats)
            case Rejoined():
                self.dropped = set()
            case Waiting(seats=seats, answering=answering):
                self._away = () if answering else seats

    @property
    def kinds(self) -> dict[int, str]:
        """One of "human", "phone", "bot" and "away" for each seat."""
        match = self._match
        kinds: dict[int, str] = {at: match.players.get(at, seat).kind for at, seat in enumerate(match.seats)}
        return kinds | dict.fromkeys(self.dropped, "bot") | dict.fromkeys(self._away, "away")
