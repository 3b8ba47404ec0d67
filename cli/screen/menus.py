"""Any menu, on the screen: a cursor, arrows to turn a choice, Enter or a click to act."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from cli.menus.menu import Button, Choice, Menu, MenuPicture, Pickable, Row, Text, TextField
from cli.menus.options import Options
from cli.screen.app import show
from cli.screen.board import draw_board, draw_figures
from cli.screen.boxes import TextBox, draw_box, spaced
from cli.screen.canvas import Area, Canvas, clip, pad, width_of, wrapped
from cli.screen.emblem import draw_emblem
from cli.screen.page import Page
from cli.screen.phone_box import qr_lines
from cli.screen.writing import Writing
from cli.session.picture import PhoneLink, Reading
from cli.settings import Settings
from cli.words import screen as words
from cli.words.screen import Keys

T = TypeVar("T")

FEWEST_ROWS, FEWEST_BELOW = 7, 4  # lines for the rows and for the board, where a menu has more than fits
# Cells.
WIDEST_LABEL = 26
NARROW = 60  # below which the rows have no room to line up
WORTH_CLIPPING = 26  # with less, a row's `about` is whole or is left for when the cursor comes
_STEPS = {"up": -1, "k": -1, "s-tab": -1, "down": 1, "j": 1, "tab": 1}


async def choose(menu: Menu[T]) -> T:
    """Show a menu on the full screen until it comes to its outcome."""
    return await show(MenuPage(menu), menu.run())


class MenuPage(Page):
    """A menu, and those that it opens, on the full screen."""

    def __init__(self, root: Menu[Any]) -> None:
        self._root, self._shown, self.settings = root, root, root.settings
        root.changed, root.ring_bell = lambda: self.redraw(), lambda: self.ring_bell()
        root.read = self._read
        # Where each menu's cursor was put. It follows that row, since rows come and go as players do.
        self._put_at: WeakKeyDictionary[Menu[Any], tuple[int, str]] = WeakKeyDictionary()
        self._under_cursor: tuple[int, str] | None = None
        self._shifts = 0
        self._writing: Writing | None = None

    @property
    def menu(self) -> Menu[Any]:
        return self._root.current

    @property
    def asking(self) -> Hashable:
        """The menu, and a count of the times that the cursor's row changed or moved with no arrow pressed."""
        cursor, row = self._cursor()
        if (at := (cursor, row.label) if row else None) != self._under_cursor:
            self._under_cursor, self._shifts = at, self._shifts + 1
        return self.menu, self._shifts

    @property
    def takes_text(self) -> bool:
        return self._writing is not None

    def guards(self, key: str) -> bool:
        return key in ("enter", "escape") or (key in (" ", "q") and not self._writing)

    def interrupt(self) -> None:
        if self.menu.busy:
            self.menu.back()
        else:
            super().interrupt()

    def _read(self, reading: Reading) -> None:
        self.overlay = TextBox(reading.title, lambda: reading.lines)

    def _pickable(self) -> list[tuple[int, Pickable]]:
        """The rows that the cursor can rest on, each with its index among all the rows."""
        rows = self.menu.picture().rows
        return [(index, row) for index, row in enumerate(rows) if not isinstance(row, str)]

    def _cursor(self) -> tuple[int, Pickable | None]:
        """The cursor's index and row: the nearest with the label that it was put on, or else the nearest.

        It also starts the writing in a menu that only asks for text.
        """
        if self._shown is not self.menu:
            self._shown, self._writing = self.menu, None
        if not self._writing and (entry := self.menu.picture().only_entry):
            self._writing = Writing(entry.limit, entry.value)
        place, label = self._put_at.get(self.menu, (0, ""))
        rows = self._pickable()
        return min(rows, key=lambda at: (at[1].label != label, abs(at[0] - place)), default=(0, None))

    def _point_at(self, index: int, row: Pickable) -> None:
        self._put_at[self.menu] = self._under_cursor = index, row.label

    def press(self, key: str) -> None:
        cursor, row = self._cursor()
        if self._writing and isinstance(row, TextField):
            self._write(self._writing, row, key)
            return
        self.menu.notice = ""
        match row, key:
            case _, "escape" | "q":
                self.menu.back()
            case _ if row and key in _STEPS:
                rows = self._pickable()
                self._point_at(*rows[([index for index, _ in rows].index(cursor) + _STEPS[key]) % len(rows)])
            case Choice() as choice, "left" | "right" | "enter" | " ":
                self._point_at(cursor, choice)
                choice.turn(-1 if key == "left" else 1)
            case Button(act=act), "enter" | " ":
                act()
            case Text() as text, "enter" | " ":
                self.overlay = TextBox(text.label, partial(spaced, text.paragraphs))
            case TextField() as entry, "enter" | " ":
                self._point_at(cursor, entry)
                self._writing = Writing(entry.limit, entry.value)

    def _write(self, writing: Writing, row: TextField, key: str) -> None:
        """Give a key to the field that is being written in. Enter submits it, and Esc gives it up."""
        if key in ("enter", "escape"):
            self._writing = None
        if key == "enter":
            row.enter(writing.text)
        elif key == "escape" and self.menu.picture().only_entry:
            self.menu.back()
        writing.press(key)

    def paste(self, text: str) -> None:
        if self._writing:
            self._writing.paste(text)

    def _click(self, index: int, row: Pickable, key: str) -> None:
        """Move the cursor to a row, and press `key` there."""
        self._writing = None
        self._point_at(index, row)
        self.press(key)

    def keys(self) -> Keys:
        _, row = self._cursor()
        if self._writing:
            return words.WRITING_KEYS
        moving = words.TURNING_KEYS if isinstance(row, Choice) else words.CHOOSING_KEYS
        return (moving if row else {}) | {"escape": self.menu.back_means}

    def draw(self, canvas: Canvas, area: Area) -> None:
        page = replace(area, height=area.height - 1).centred(min(area.width, 96), 30).inset(2)
        menu = self.menu.picture()
        if menu.link:
            self._draw_rows(canvas, self._draw_beside(canvas, page, menu, menu.link), menu.rows)
        else:
            self._draw_rows(canvas, self._draw_above(canvas, page, menu), menu.rows)

    def _draw_above(self, canvas: Canvas, page: Area, menu: MenuPicture) -> Area:
        """Draw all but the rows. Returns the room that is left for them."""
        emblem = draw_emblem(canvas, page, menu.seating)
        beside, y = emblem.x - page.x - 2, page.y + 1
        canvas.write(page.x, page.y, clip(menu.title, beside), "class:accent")
        for text in menu.intro:
            # A line to type is never broken, so that it can be copied.
            to_type = text.startswith(" ")
            y = max(y, emblem.bottom) if to_type and width_of(text) > beside else y
            width = beside if y < emblem.bottom else page.width
            lines = wrapped(width, ("class:strong" if to_type else "", text))
            canvas.lines(page.x, y, lines)
            y += len(lines)
        top = max(y + 1, emblem.bottom)
        free = page.bottom - top - 1
        spare = max(0, free - len(menu.rows), min(FEWEST_BELOW, free - FEWEST_ROWS))
        height = page.bottom - top - draw_board(canvas, page, menu._replace(figures=()), spare)
        return draw_figures(canvas, Area(page.x, top, page.width, height), menu.figures)

    def _draw_beside(self, canvas: Canvas, page: Area, menu: MenuPicture, link: PhoneLink) -> Area:
        """Draw all but the rows, with a QR code on the right. Returns the room that is left for them."""
        qr, qr_width = qr_lines(canvas, link.url, page.height - 1)
        canvas.lines(page.right - qr_width, page.y, qr)
        width, intro = page.width - qr_width - 2, [*filter(None, [link.warning]), *menu.intro]
        lines = wrapped(width, *(("", text) for text in intro))
        if lines[(most := page.height // 2) :]:
            lines[most - 1 :] = [("", clip(lines[most - 1][1], width - 1) + "…")]
        canvas.lines(page.x, page.y, [("class:accent", clip(menu.title, width)), *lines])
        top = page.y + len(lines) + 2
        foot = max(page.y + len(qr), top + FEWEST_ROWS)
        board = draw_board(canvas, page, menu, max(0, page.bottom - foot - 1))
        foot = page.bottom - max(board, 1)
        canvas.write(page.right - len(link.url), foot, link.url, "class:strong")
        return Area(page.x, top, width, foot - top)

    def _draw_rows(self, canvas: Canvas, area: Area, rows: Sequence[Row]) -> None:
        """Draw the rows, scrolled to keep the cursor in view, with any notice below them."""
        cursor, chosen = self._cursor()
        labels = (width_of(row.label) for row in rows if not isinstance(row, str))
        column = min(max(labels, default=0), WIDEST_LABEL) if area.width >= NARROW else 0
        told = self.menu.notice.splitlines()[: max(1, area.height // 2)]
        notice = wrapped(area.width, *(("class:refusal", line) for line in told))
        if chosen and chosen.about:
            room_in_row = area.width - width_of(_label(chosen, column) + _value(chosen, rows)) - 4
            if width_of(chosen.about) > room_in_row:
                notice = notice or wrapped(area.width, ("class:quiet", chosen.about))
        room = area.height - len(notice)
        room = max(1, room - (len(rows) > room))  # less a line to say how many more there are
        first = max(0, min(cursor - room // 2, len(rows) - room))
        for index, row in enumerate(rows[first : first + room], start=first):
            line = replace(area, y=area.y + index - first)
            if isinstance(row, str):
                canvas.write(line.x, line.y, clip(row, line.width), "class:quiet")
            else:
                self._draw_row(canvas, line, row, _value(row, rows), column, index, index == cursor)
        above, below = (
            sum(not isinstance(row, str) for row in part) for part in (rows[:first], rows[first + room :])
        )
        if above or below:
            arrows = "↑" * bool(above) + "↓" * bool(below)
            canvas.write(
                area.x + 2, area.y + room, f"{arrows} {words.and_more(above + below)}", "class:accent"
            )
        canvas.lines(area.x, area.bottom - len(notice), notice)

    def _draw_row(
        self, canvas: Canvas, line: Area, row: Pickable, value: str, column: int, at: int, on: bool
    ) -> None:
        """Draw row `at`: its label in a `column` so wide, its value and its about. `on` is the cursor."""
        y, click = line.y, partial(self._click, at, row, "enter")
        label = f"{'▸' if on else ' '} {_label(row, column)} "
        x = canvas.write(line.x, y, label, "class:chosen" if on else "", click) + 1
        if on and self._writing:
            self._writing.draw(canvas, x, y, line.right - x)
            return
        end = canvas.write(x, y, clip(value, line.right - x), "class:strong", click)
        if isinstance(row, Choice):
            canvas.write(x, y, "◂ ", "class:quiet", partial(self._click, at, row, "left"))
            canvas.write(end - 3, y, "▸", "class:quiet", click)
        if line.right - end >= min(width_of(row.about), WORTH_CLIPPING):
            canvas.prose(end, y, clip(row.about, line.right - end), "class:quiet", click)


def _label(row: Pickable, column: int) -> str:
    """A row's label, filled out to `column` if it is narrower."""
    return pad(row.label, max(column, min(width_of(row.label), WIDEST_LABEL)))


def _value(row: Pickable, rows: Sequence[Row]) -> str:
    """What stands between a row's label and its `about`. The choices of one menu are all as wide."""
    if isinstance(row, Choice):
        names = (name for other in rows if isinstance(other, Choice) for name in other.options.values())
        return f"◂ {row.shown.center(max(11, *map(len, names)))} ▸  "
    return f"{row.value}  " if isinstance(row, TextField | Button) and row.value else ""


class OptionsBox(MenuPage):
    """The options, laid over the table."""

    def __init__(self, settings: Settings, on_close: Callable[[], None]) -> None:
        super().__init__(Options(settings))
        self._on_close = on_close

    def press(self, key: str) -> None:
        super().press("escape" if key == "o" else key)
        self.closed = self.menu.closed
        if self.closed:
            self._on_close()

    def draw(self, canvas: Canvas, area: Area) -> None:
        menu = self.menu.picture()
        height = len(menu.rows) + (2 if self.menu.notice else 0)
        self._draw_rows(canvas, draw_box(canvas, area, menu.title, height), menu.rows)
