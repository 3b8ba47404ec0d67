"""Any menu, as a numbered list. A row is picked by its number or by the start of its name."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from cli.concurrency import alongside
from cli.console import Console, attended
from cli.failure import Failure
from cli.menus.menu import Button, Choice, Menu, Pickable, Text, TextField
from cli.menus.web_page import in_words
from cli.session.guard import InputGuard
from cli.words import plain as words

T = TypeVar("T")


async def choose(menu: Menu[T]) -> T:
    """Print a menu, and take typed answers until it comes to its outcome.

    Piped input is left for the table's questions, where the menu can do without it.
    """
    listening = attended() or not menu.go_unasked()
    numbered = _Numbered(menu, listening)
    numbered.show()
    return await alongside(menu.run(), *[numbered.listen()] if listening else [])


def _find(typed: str, labels: Sequence[str]) -> int | None:
    """The index of the label that was meant, by its number or by a start that no other has."""
    if typed.isdecimal():
        return int(typed) - 1 if 1 <= int(typed) <= len(labels) else None
    starting = [at for at, label in enumerate(labels) if label.casefold().startswith(typed.casefold())]
    return starting[0] if typed and len(starting) == 1 else None


def _line(row: Pickable) -> str:
    """A row as text: its label, its value and what it is for."""
    value = row.shown if isinstance(row, Choice) else row.value if isinstance(row, TextField | Button) else ""
    if value:
        return f"{row.label}: {value}" + (f" ({row.about})" if row.about else "")
    return f"{row.label}: {row.about}" if row.about else row.label


class _Numbered:
    """A menu and its submenus, printed as numbered rows and answered by typing."""

    def __init__(self, root: Menu[Any], listening: bool) -> None:
        self._root, self._console, self._listening = root, Console(root.settings), listening
        self._menu = root.current  # as shown
        self._shown: list[str] = []
        self._rows: list[Pickable] = []  # as shown, so a number means what was read
        self._guard = InputGuard(asyncio.get_running_loop())
        self._earlier: list[str] = []  # the rows' labels, before some last came or went unasked
        root.changed, root.ring_bell = self._show_changes, self._console.ring_bell
        root.read = lambda reading: self._console.say(*reading.lines, "")

    def _compose(self) -> list[str]:
        """The menu's lines as it now stands. The rows that they number are kept in `_rows`."""
        menu = self._menu.picture()
        rows = menu.rows
        self._rows = [row for row in rows if not isinstance(row, str)]
        numbers = iter(range(1, len(rows) + 1))
        listing = [row if isinstance(row, str) else f"{next(numbers)}. {_line(row)}" for row in rows if row]
        link = in_words(menu.link) if menu.link else ()
        figures = (line for table in menu.figures for line in table)
        return [menu.title, *menu.intro, *link, *figures, *menu.board, *menu.talk, *listing]

    def show(self) -> None:
        """Print the whole of the menu that is open, its notice, and how to answer."""
        menu = self._menu = self._root.current
        self._shown = self._compose()
        self._earlier = self._labels
        self._console.say("", *self._shown, *filter(None, [menu.notice]))
        if self._listening and (entry := menu.picture().only_entry):
            self._console.say(words.TYPE_THE_ENTRY.format(entry=entry.wanted, back=menu.back_means))
        elif self._listening:
            self._console.say(words.TYPE_A_NUMBER.format(back=menu.back_means))
        menu.notice = ""

    def _show_changes(self) -> None:
        """Print only the lines that are new, since a screen reader would read out the whole menu again."""
        if self._menu is self._root.current:
            labels, before, self._shown = self._labels, self._shown, self._compose()
            if labels != self._labels:
                self._earlier = labels
                self._guard.show(object())
            self._console.say(*(line for line in self._shown if line not in before))

    @property
    def _labels(self) -> list[str]:
        return [row.label for row in self._rows]

    def _has_just_moved(self, typed: str) -> bool:
        """Whether what was typed stood for another row a moment ago."""
        then, now = _find(typed, self._earlier), _find(typed, self._labels)
        moved = then is not None and now is not None and self._earlier[then] != self._labels[now]
        return moved and attended() and not self._guard.settled

    async def _read(self) -> str:
        """The next typed line. Raises `Failure` at the end of the input."""
        typed = await self._console.listen()
        if typed is None:
            raise Failure(words.NOTHING_CHOSEN)
        return typed

    async def listen(self) -> None:
        """Obey typed lines until the menu has its outcome."""
        while not self._root.outcome.done():
            typed = await self._read()
            if typed.lower() in ("q", "quit", "back"):
                self._menu.back()
            elif entry := self._menu.picture().only_entry:
                entry.enter(typed[: entry.limit])
            elif self._has_just_moved(typed):
                self._console.say(words.RENUMBERED)
            elif (index := _find(typed, self._labels)) is not None:
                await self._pick(self._rows[index])
            elif entry := next(self._entries_named_in(typed), None):
                entry.enter(typed[len(entry.label) :].strip()[: entry.limit])
                continue
            elif typed:
                self._console.say(words.NO_SUCH_CHOICE.format(typed=typed[:40]))
                continue
            await asyncio.sleep(0)
            if not self._root.outcome.done():
                self.show()

    def _entries_named_in(self, typed: str) -> Iterator[TextField]:
        """The fields whose label starts a line that also has their text: "say well played"."""
        entries = (row for row in self._rows if isinstance(row, TextField))
        return (row for row in entries if typed.lower().startswith(f"{row.label.lower()} "))

    async def _pick(self, row: Pickable) -> None:
        """Do what a row does, asking for its text or its value if it has one."""
        match row:
            case Button():
                row.act()
            case Text():
                self._console.say(*row.paragraphs)
            case TextField():
                self._console.say(words.ASK_FOR.format(entry=row.label))
                if typed := await self._read():
                    row.enter(typed[: row.limit])
            case Choice():
                await self._choose(row)

    async def _choose(self, row: Choice[Any]) -> None:
        """Ask which of a row's options is wanted, and choose it.

        Options that are numbers are typed as they are, since numbering them would give each two.
        """
        values, names = list(row.options), list(row.options.values())
        numbers = all(name.isdecimal() for name in names)
        ask = words.ask_for_a_number if numbers else words.ask_which
        self._console.say(ask(row.label, names))
        typed = await self._read()
        index = {name: at for at, name in enumerate(names)}.get(typed) if numbers else _find(typed, names)
        if index is not None:
            row.choose(values[index])
        elif typed:
            self._console.say(words.NOT_AN_OPTION.format(typed=typed[:40]))
