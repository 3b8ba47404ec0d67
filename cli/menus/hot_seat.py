"""Who is to share this keyboard."""

from collections.abc import Callable
from functools import partial

from cli.menus.menu import Button, Choice, Entry, Menu, Row
from cli.settings import Settings
from p2p.engine.cards import SEATS
from p2p.text import MAX_NAME, clean

Seats = tuple[int, ...]
_SEATINGS: dict[Seats, str] = {(0, 2): "2 partners", (0, 1): "2 opponents", (0, 1, 2): "3", (0, 1, 2, 3): "4"}


class HotSeat(Menu[None]):
    """`start` is given the seats as `--seats` spells them."""

    def __init__(self, settings: Settings, name: str, start: Callable[[str], None]) -> None:
        super().__init__(settings)
        self._start = start
        self._seats: Seats = (0, 2)
        self._names = ["Player 1", "Player 2", "Player 3", "Player 4"]
        self._rename(0, name)

    def title(self) -> str:
        return "Hot-seat"

    def intro(self) -> list[str]:
        return ["A curtain hides the cards whenever the keyboard changes hands. Bots take the other seats."]

    def rows(self) -> list[Row]:
        teams = ("team A", "team B")
        return [
            Button("Start", self._begin),
            "",
            Choice("People", _SEATINGS, self._seats, self._seat),
            *(
                Entry(f"Name {at + 1}", self._names[at], partial(self._rename, at), MAX_NAME, teams[seat % 2])
                for at, seat in enumerate(self._seats)
            ),
        ]

    def _seat(self, seats: Seats) -> None:
        self._seats = seats

    def _rename(self, person: int, typed: str) -> None:
        self._names[person] = clean(typed.replace(",", " "), MAX_NAME) or self._names[person]

    def _begin(self) -> None:
        people = dict(zip(self._seats, self._names, strict=False))
        self._start(",".join(f"human:{people[s]}" if s in people else self.settings.bots for s in SEATS))
