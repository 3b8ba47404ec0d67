"""Who is to share this keyboard."""

from collections.abc import Callable
from functools import partial

from cli.menus.menu import Button, Choice, Menu, MenuPicture, Row, TextField
from cli.settings import Settings
from cli.words import menus as words
from cli.words.phrases import default_name
from p2p.engine.cards import SEATS, team
from p2p.text import MAX_NAME, clean

MAX_PEOPLE = 16  # that this menu has rows for

Places = tuple[int, ...]  # one for each person: the seats, and after them the queue
_PARTIES: dict[Places, str] = {(0, 2): words.PARTNERS, (0, 1): words.OPPONENTS}
_PARTIES |= {tuple(range(people)): str(people) for people in range(3, MAX_PEOPLE + 1)}


class HotSeat(Menu[None]):
    """The menu that sets up a game at one keyboard. `start` is given the options of `fourhand play`."""

    def __init__(self, settings: Settings, name: str, start: Callable[[list[str]], None]) -> None:
        super().__init__(settings)
        self._start, self._best_of = start, 1
        self._places: Places = (0, 2)
        self._names = [default_name("human", person) for person in range(MAX_PEOPLE)]
        self._rename(0, name)

    def picture(self) -> MenuPicture:
        party = Choice(words.PARTY, _PARTIES, self._places, partial(setattr, self, "_places"))
        series = Choice(words.SERIES, words.LENGTHS, self._best_of, partial(setattr, self, "_best_of"))
        rows: list[Row] = [Button(words.START, self._begin), "", party, series]
        for person, place in enumerate(self._places):
            where = words.SEATED if place in SEATS else words.QUEUED
            caption = where.format(number=person + 1, team=words.TEAMS[team(place)])
            rows.append(TextField(caption, self._names[person], partial(self._rename, person), MAX_NAME))
        return MenuPicture(words.HOT_SEAT.label, [words.ABOUT_HOT_SEAT], rows)

    def _rename(self, person: int, typed: str) -> None:
        """Change a person's name, unless nothing is left of it. A comma would split `--seats`."""
        self._names[person] = clean(typed.replace(",", " "), MAX_NAME) or self._names[person]

    def _begin(self) -> None:
        """Start the game, with the rows turned into options."""
        people = dict(zip(self._places, self._names, strict=False))
        seats = (f"human:{people[seat]}" if seat in people else self.settings.bots for seat in SEATS)
        options = ["--seats", ",".join(seats)]
        if queue := [name for place, name in people.items() if place not in SEATS]:
            options.append(f"--queue={','.join(queue)}")
        if self._best_of > 1:
            options.append(f"--best-of={self._best_of}")
        self._start(options)
