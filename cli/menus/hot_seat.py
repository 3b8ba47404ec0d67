"""Who is to share this keyboard."""

from collections.abc import Callable, Iterator
from functools import partial

from cli.menus.menu import Button, Choice, Entry, Menu, Row
from cli.settings import Settings
from p2p.engine.cards import SEATS, team
from p2p.room.evening import MAX_PEOPLE
from p2p.text import MAX_NAME, clean

Places = tuple[int, ...]  # one for each person: the seats, and after them the queue
_PARTIES: dict[Places, str] = {(0, 2): "2 partners", (0, 1): "2 opponents"}
_PARTIES |= {tuple(range(people)): str(people) for people in range(3, MAX_PEOPLE + 1)}
_SERIES = {1: "none", 3: "best of 3", 5: "best of 5", 7: "best of 7"}


class HotSeat(Menu[None]):
    """`start` is given the options of `fourhand play`."""

    def __init__(self, settings: Settings, name: str, start: Callable[[list[str]], None]) -> None:
        super().__init__(settings)
        self._start = start
        self._places: Places = (0, 2)
        self._best_of = 1
        self._names = [f"Player {number + 1}" for number in range(MAX_PEOPLE)]
        self._rename(0, name)

    def title(self) -> str:
        return "Hot-seat"

    def intro(self) -> list[str]:
        return [
            "A curtain hides the cards whenever the keyboard changes hands. Bots take any spare seat. "
            "More than four take turns, and the losers get up."
        ]

    def rows(self) -> list[Row]:
        return [
            Button("Start", self._begin),
            "",
            Choice("People", _PARTIES, self._places, self._set_party),
            Choice("Series", _SERIES, self._best_of, self._set_series),
            *self._name_rows(),
        ]

    def _name_rows(self) -> Iterator[Row]:
        for person, place in enumerate(self._places):
            where = f"team {'AB'[team(place)]}" if place in SEATS else "in the queue"
            yield Entry(
                f"Name {person + 1}", self._names[person], partial(self._rename, person), MAX_NAME, where
            )

    def _set_party(self, places: Places) -> None:
        self._places = places

    def _set_series(self, best_of: int) -> None:
        self._best_of = best_of

    def _rename(self, person: int, typed: str) -> None:
        self._names[person] = clean(typed.replace(",", " "), MAX_NAME) or self._names[person]

    def _begin(self) -> None:
        people = dict(zip(self._places, self._names, strict=False))
        seats = (f"human:{people[seat]}" if seat in people else self.settings.bots for seat in SEATS)
        options = ["--seats", ",".join(seats)]
        if queue := [name for place, name in people.items() if place not in SEATS]:
            options.append(f"--queue={','.join(queue)}")
        if self._best_of > 1:
            options.append(f"--best-of={self._best_of}")
        self._start(options)
