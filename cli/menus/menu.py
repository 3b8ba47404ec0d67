"""A menu as plain data: rows to pick, turn or write in. The screen takes keys for it, `--plain` numbers."""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from cli.session.picture import PhoneLink
from cli.settings import Settings
from p2p.engine import Rules

T = TypeVar("T")


@dataclass(frozen=True)
class Button:
    label: str
    act: Callable[[], object]
    about: str = ""


@dataclass(frozen=True)
class Choice(Generic[T]):
    label: str
    options: Mapping[T, str]  # each value, with what it is called
    value: T
    choose: Callable[[T], object]
    about: str = ""

    @property
    def shown(self) -> str:
        return self.options[self.value]

    def turn(self, by: int) -> None:
        values = list(self.options)
        self.choose(values[(values.index(self.value) + by) % len(values)])


@dataclass(frozen=True)
class Entry:
    label: str
    value: str
    enter: Callable[[str], object]
    limit: int
    about: str = ""


@dataclass(frozen=True)
class Text:
    """Paragraphs that open for reading."""

    label: str
    paragraphs: Sequence[str]
    about: str = ""


Pickable = Button | Choice[Any] | Entry | Text
Row = Pickable | str  # a bare string is a heading or a gap


def switch(label: str, on: bool, turn: Callable[[bool], object], about: str = "") -> Choice[bool]:
    return Choice(label, {True: "on", False: "off"}, on, turn, about)


def named(values: Sequence[str]) -> dict[str, str]:
    """Options that are called what they are."""
    return {value: value for value in values}


@dataclass(frozen=True)
class Seating:
    """Who sits where, for a screen to draw. The rows say the same in words."""

    rules: Rules
    names: Sequence[str]
    bottom: int


class Menu(ABC, Generic[T]):
    """`rows` is asked afresh for every showing, so a menu that changes need only call `changed`."""

    notice = ""  # why the last thing tried did not work
    back_means = "go back"
    closed = False
    _submenu: Menu[Any] | None = None

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.changed: Callable[[], None] = lambda: None
        self.ring_bell: Callable[[], None] = lambda: None

    @cached_property
    def outcome(self) -> asyncio.Future[T]:
        return asyncio.get_running_loop().create_future()

    def finish(self, outcome: T) -> None:
        if not self.outcome.done():
            self.outcome.set_result(outcome)

    async def run(self) -> T:
        """Wait for the outcome, doing meanwhile whatever keeps the rows up to date."""
        return await self.outcome

    def go_unasked(self) -> bool:
        """Nobody is there to pick a row. True if it will come to its outcome all the same."""
        return False

    def open(self, submenu: Menu[Any]) -> None:
        """Show another menu in place of this one, until that one goes back."""
        self._submenu, submenu.changed = submenu, lambda: self.changed()

    @property
    def current(self) -> Menu[Any]:
        """The menu to draw: this one, or the innermost that is open in its place."""
        return self._submenu.current if self._submenu and not self._submenu.closed else self

    def complain(self, notice: str) -> None:
        self.current.notice = notice

    def back(self) -> None:
        self.closed = True

    @abstractmethod
    def title(self) -> str: ...

    def intro(self) -> list[str]:
        """Paragraphs above the rows. An indented one is a line to type, and stands out."""
        return []

    def board(self) -> list[str]:
        """Paragraphs to keep in view below the rows, the most needed first."""
        return []

    def talk(self) -> list[str]:
        """Lines for below those, the latest last."""
        return []

    def seating(self) -> Seating | None:
        return None

    def link(self) -> PhoneLink | None:
        """For a screen to show as a QR code, in place of the seating."""
        return None

    @abstractmethod
    def rows(self) -> list[Row]: ...

    @property
    def only_entry(self) -> Entry | None:
        """A menu that only asks for some text can be written in at once."""
        rows = self.rows()
        return rows[0] if len(rows) == 1 and isinstance(rows[0], Entry) else None

    def remember(self, setting: str) -> Callable[[object], None]:
        """What a row calls to change a setting and keep it."""

        def change(value: object) -> None:
            self.notice = self.settings.keep(setting, value)

        return change
