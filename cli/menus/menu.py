"""A menu as plain data: rows to pick, turn or write in. The screen takes keys for it, `--plain` numbers."""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Generic, NamedTuple, TypeVar

from cli.failure import Failure
from cli.session.picture import PhoneLink, Reading
from cli.settings import Settings
from cli.words.errors import explain
from cli.words.menus import DONE, GO_BACK, ON_OFF, Caption
from p2p.engine import Rules
from p2p.net.code import BadCode
from p2p.net.link import Refused
from p2p.net.network import BadAddress
from p2p.text import MAX_NAME, clean

T = TypeVar("T")


@dataclass(frozen=True)
class _Captioned:
    """A row with a label, and perhaps a line about it."""

    caption: Caption | str

    @property
    def label(self) -> str:
        return self.caption if isinstance(self.caption, str) else self.caption.label

    @property
    def about(self) -> str:
        return "" if isinstance(self.caption, str) else self.caption.about


@dataclass(frozen=True)
class Button(_Captioned):
    """A row that does something when it is picked."""

    act: Callable[[], object]
    value: str = ""  # what is chosen now, if it leads to a list to choose from


@dataclass(frozen=True)
class Choice(_Captioned, Generic[T]):
    """A row that turns through a set of values."""

    options: Mapping[T, str]  # each value, with what it is called
    value: T
    choose: Callable[[T], object]

    @property
    def shown(self) -> str:
        """What the present value is called."""
        return self.options[self.value]

    def turn(self, by: int) -> None:
        """Choose the value so many places on, going round at either end."""
        values = list(self.options)
        self.choose(values[(values.index(self.value) + by) % len(values)])


@dataclass(frozen=True)
class TextField(_Captioned):
    """A row to type in, of at most `limit` characters."""

    value: str
    enter: Callable[[str], object]
    limit: int
    wanted: str = ""  # what to type, such as "the code", where the field is all of its menu


@dataclass(frozen=True)
class Text(_Captioned):
    """A row that holds paragraphs to read."""

    paragraphs: Sequence[str]  # which open for reading


Pickable = Button | Choice[Any] | TextField | Text
Row = Pickable | str  # a bare string is a heading or a gap


def named(values: Iterable[T]) -> dict[T, str]:
    """Options that are called what they are."""
    return {value: str(value) for value in values}


def name_entry(caption: Caption | str, name: str, rename: Callable[[str], object]) -> TextField:
    """A field for a person's name. `rename` is given only a clean name, and never an empty one."""
    return TextField(caption, name, lambda typed: (new := clean(typed, MAX_NAME)) and rename(new), MAX_NAME)


class SeatingChart(NamedTuple):
    """Who sits where, for a screen to draw. The rows say the same in words."""

    rules: Rules
    names: Sequence[str]
    bottom: int


class MenuPicture(NamedTuple):
    """All that a front end shows of a menu at one moment."""

    title: str
    intro: Sequence[str]  # paragraphs above the rows. An indented one is a line to type, and stands out
    rows: Sequence[Row]
    seating: SeatingChart | None = None
    board: Sequence[str] = ()  # paragraphs to keep in view below the rows, the most needed first
    talk: Sequence[str] = ()  # lines for below those, the latest last
    link: PhoneLink | None = None  # for a screen to show as a QR code, in place of the seating
    figures: Sequence[Sequence[str]] = ()  # small tables to keep in view, each as its lines

    @property
    def only_entry(self) -> TextField | None:
        """The menu's one row, if it only asks for some text, and so can be written in at once."""
        return self.rows[0] if len(self.rows) == 1 and isinstance(self.rows[0], TextField) else None


class Menu(ABC, Generic[T]):
    """A menu that comes to an outcome of type `T`.

    `picture` is asked afresh for every showing, so a menu that changes need only call `changed`.
    """

    notice = ""  # why the last thing tried did not work
    back_means = GO_BACK
    closed = False
    busy = False  # with slow work, which Ctrl-C calls off as Esc does
    _submenu: Menu[Any] | None = None

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.changed: Callable[[], None] = lambda: None
        self.ring_bell: Callable[[], None] = lambda: None
        self.read: Callable[[Reading], None] = lambda reading: None

    @cached_property
    def outcome(self) -> asyncio.Future[T]:
        return asyncio.get_running_loop().create_future()

    def finish(self, outcome: T) -> None:
        """Come to this outcome, unless the menu already has one."""
        if not self.outcome.done():
            self.outcome.set_result(outcome)

    async def run(self) -> T:
        """Wait for the outcome, doing meanwhile whatever keeps the rows up to date."""
        return await self.outcome

    def go_unasked(self) -> bool:
        """Go on with nobody there to pick a row. True if it will come to its outcome all the same."""
        return False

    def open(self, submenu: Menu[Any]) -> None:
        """Show another menu in place of this one, until that one goes back."""
        self._submenu = submenu

    def show(self, picture: Callable[[], MenuPicture]) -> None:
        """Open a submenu that has no state of its own, and is only its picture."""
        self.open(_Submenu(self.settings, picture))

    @property
    def current(self) -> Menu[Any]:
        """The menu to draw: this one, or the innermost that is open in its place."""
        return self._submenu.current if self._submenu and not self._submenu.closed else self

    def back(self) -> None:
        """Do what Esc does, which by default closes the menu."""
        self.closed = True

    @abstractmethod
    def picture(self) -> MenuPicture: ...

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Make whatever is refused inside this the menu's notice."""
        try:
            yield
        except (Failure, Refused, BadCode, BadAddress) as refusal:
            self.current.notice = str(explain(refusal))

    def keep(self, setting: str, value: object) -> None:
        """Change a setting and save it. If it cannot be saved, the notice says so."""
        self.current.notice = self.settings.keep(setting, value)

    def setting_row(self, caption: Caption, setting: str, options: Mapping[Any, str] = ON_OFF) -> Row:
        """A row that turns a saved setting through these options."""
        return Choice(caption, options, getattr(self.settings, setting), partial(self.keep, setting))

    def done_row(self) -> Row:
        """A row that goes back from the menu that is open."""
        return Button(DONE, self.current.back)


class _Submenu(Menu[None]):
    """A menu that is only a function which gives its picture."""

    def __init__(self, settings: Settings, picture: Callable[[], MenuPicture]) -> None:
        super().__init__(settings)
        self._picture = picture

    def picture(self) -> MenuPicture:
        return self._picture()
