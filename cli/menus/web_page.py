"""A page that this device serves to browsers, as a lobby or a script meets it. `cli.phone` has the server."""

from collections.abc import Iterator
from functools import partial
from typing import Protocol

from cli.menus.menu import Button, Choice, Menu, Row
from cli.session.picture import PhoneLink
from cli.settings import Settings
from cli.words import phones as words

SAVED_PHONES = "phones.json"  # in the private folder of a match or a room


class Door(Protocol):
    asks_first: bool

    @property
    def knocking(self) -> list[str]: ...
    def let_in(self, name: str) -> None: ...
    def turn_away(self, name: str) -> None: ...


class WebPage(Protocol):
    @property
    def invitation(self) -> PhoneLink | None:
        """The link that is for everyone."""

    @property
    def door(self) -> Door | None: ...


def in_words(link: PhoneLink) -> list[str]:
    return [link.invitation, *filter(None, [link.warning])]


def knock_rows(door: Door) -> Iterator[Row]:
    for name in door.knocking:
        yield Button(f"Let in {name}", partial(door.let_in, name), "at the door")


class PhoneDoor(Menu[None]):
    def __init__(self, settings: Settings, door: Door, for_laptops: list[str]) -> None:
        super().__init__(settings)
        self._door, self._for_laptops = door, for_laptops

    def title(self) -> str:
        return "Who comes in"

    def intro(self) -> list[str]:
        return [words.TRUST_OF_ALL, *self._for_laptops]

    def rows(self) -> list[Row]:
        door = self._door
        refusals = [Button(f"Turn away {name}", partial(door.turn_away, name)) for name in door.knocking]
        policy = Choice("A new phone", {True: "asks me", False: "walks in"}, door.asks_first, self._ask_first)
        return [*knock_rows(door), *refusals, policy, Button("Done", self.back)]

    def _ask_first(self, asks: bool) -> None:
        self._door.asks_first = asks
        for name in [] if asks else self._door.knocking:
            self._door.let_in(name)
