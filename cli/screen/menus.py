"""Any menu, on the screen: a cursor, arrows to turn a choice, Enter or a click to act."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from cli.menus.menu import Button, Choice, Entry, Menu, Row, Text
from cli.menus.options import Options
from cli.screen.app import show
from cli.screen.canvas import Area, Canvas, clip, pad, width_of, wrap
from cli.screen.emblem import draw_emblem
from cli.screen.overlays import TextBox
from cli.screen.page import Keys, Overlay, Page
from cli.screen.phone_box import draw_qr
from cli.screen.sheets import draw_box, spaced
from cli.screen.writing import Writing
from cli.session.picture import PhoneLink
from cli.settings import Settings

T = TypeVar("T")

FEWEST_ROWS, MOST_TALK = 7, 6  # lines, where a menu has more to show than fits


async def choose(menu: Menu[T]) -> T:
    return await show(MenuPage(menu), menu.run())


class MenuPage(Page):
    def __init__(self, root: Menu[Any]) -> None:
        self._root, self._shown, self.settings = root, root, root.settings
        root.changed, root.ring_bell = self.redraw, lambda: self.terminal.ring_bell()
        # The cursor follows its row's label, since rows come and go as tables and players do.
        self._place, self._label = 0, ""
        self._under_cursor: tuple[int, str] | None = None
        self._shifts = 0
        self._left_at: WeakKeyDictionary[Menu[Any], tuple[int, str]] = WeakKeyDictionary()
        self._writing: Writing | None = None

    @property
    def menu(self) -> Menu[Any]:
        return self._root.current

    @property
    def asking(self) -> Hashable:
        """It is something new when the cursor's row changes or moves with no arrow pressed."""
        rows = self.menu.rows()
        cursor = self._cursor(rows)
        at = None if cursor is None else (cursor, getattr(rows[cursor], "label", ""))
        if at != self._under_cursor:
            self._under_cursor, self._shifts = at, self._shifts + 1
        return self.menu, self._shifts

    def guards(self, key: str) -> bool:
        return key in ("enter", "escape") or (key in (" ", "q") and not self._writing)

    def _cursor(self, rows: list[Row]) -> int | None:
        pickable = [index for index, row in enumerate(rows) if not isinstance(row, str)]
        if self._shown is not self.menu:
            self._left_at[self._shown] = self._place, self._label
            self._shown, self._writing = self.menu, None
            self._place, self._label = self._left_at.get(self.menu, (0, ""))
        if not self._writing and (entry := self.menu.only_entry):
            self._writing = Writing(entry.limit, entry.value)
        same = [index for index in pickable if getattr(rows[index], "label", "") == self._label]
        return min(same or pickable, key=lambda index: abs(index - self._place), default=None)

    def _point_at(self, rows: list[Row], index: int) -> None:
        self._place, self._label = index, getattr(rows[index], "label", "")
        self._under_cursor = self._place, self._label

    def press(self, key: str) -> None:
        rows = self.menu.rows()
        cursor = self._cursor(rows)
        row = None if cursor is None else rows[cursor]
        if self._writing and isinstance(row, Entry):
            self._write(self._writing, row, key)
            return
        self.menu.notice = ""
        if key in ("escape", "q"):
            self.menu.back()
        elif cursor is None:
            return
        elif by := {"up": -1, "k": -1, "s-tab": -1, "down": 1, "j": 1, "tab": 1}.get(key):
            pickable = [index for index, row in enumerate(rows) if not isinstance(row, str)]
            self._point_at(rows, pickable[(pickable.index(cursor) + by) % len(pickable)])
        elif isinstance(row, Choice) and key in ("left", "right", "enter", " "):
            self._point_at(rows, cursor)
            row.turn(-1 if key == "left" else 1)
        elif isinstance(row, Button) and key in ("enter", " "):
            row.act()
        elif isinstance(row, Text) and key in ("enter", " "):
            self.overlay = TextBox(row.label, partial(spaced, row.paragraphs))
        elif isinstance(row, Entry) and key in ("enter", " "):
            self._point_at(rows, cursor)
            self._writing = Writing(row.limit, row.value)

    def _write(self, writing: Writing, row: Entry, key: str) -> None:
        if key in ("enter", "escape"):
            self._writing = None
        if key == "enter":
            row.enter(writing.text)
        elif key == "escape" and self.menu.only_entry:
            self.menu.back()
        writing.press(key)

    def paste(self, text: str) -> None:
        if self._writing:
            self._writing.paste(text)

    def _click(self, rows: list[Row], index: int, key: str) -> None:
        self._writing = None
        self._point_at(rows, index)
        self.press(key)

    def draw(self, canvas: Canvas, area: Area) -> None:
        page = replace(area, height=area.height - 1).centred(min(area.width, 96), 30).inset(2)
        if link := self.menu.link():
            return self._draw_beside(canvas, page, link)
        picture = draw_emblem(canvas, page, self.menu.seating())
        beside = picture.x - page.x - 2
        canvas.write(page.x, page.y, clip(self.menu.title(), beside), "class:accent")
        y = page.y + 1
        for text in self.menu.intro():
            # A line to type is never broken, so that it can be copied.
            to_type = text.startswith(" ")
            y = max(y, picture.bottom) if to_type and width_of(text) > beside else y
            for line in wrap(text, beside if y < picture.bottom else page.width):
                canvas.write(page.x, y, line, "class:strong" if to_type else "")
                y += 1
        top = max(y + 1, picture.bottom)
        below = Area(page.x, top, page.width, page.bottom - top)
        spare = max(0, below.height - min(len(self.menu.rows()), FEWEST_ROWS) - 1)
        return self.draw_rows(
            canvas, replace(below, height=below.height - self._draw_board(canvas, below, spare))
        )

    def _draw_beside(self, canvas: Canvas, page: Area, link: PhoneLink) -> None:
        """The QR code has the right of the page, with its link and the board beneath."""
        code = draw_qr(canvas, page, link)
        width = code.x - page.x - 2
        canvas.write(page.x, page.y, clip(self.menu.title(), width), "class:accent")
        intro = [*filter(None, [link.warning]), *self.menu.intro()]
        lines = [line for text in intro for line in wrap(text, width)][: page.height // 2]
        for y, line in enumerate(lines, start=page.y + 1):
            canvas.write(page.x, y, line)
        top = page.y + len(lines) + 2
        foot = max(code.bottom, top + FEWEST_ROWS)
        foot = max(foot, page.bottom - 1 - self._draw_board(canvas, page, max(0, page.bottom - foot - 2)))
        self.draw_rows(canvas, Area(page.x, top, width, foot - top))
        canvas.write(page.right - len(link.url), foot, link.url, "class:strong")

    def _draw_board(self, canvas: Canvas, area: Area, spare: int) -> int:
        """At the foot of `area`, in at most `spare` lines. Returns how many it took."""
        talk = [(line, "class:talk") for said in self.menu.talk() for line in wrap(said, area.width)]
        board = [(clip(text, area.width), "") for text in self.menu.board()]
        board = board[: max(0, spare - min(len(talk), 2))]
        lines = board + talk[max(0, len(talk) - min(spare - len(board), MOST_TALK)) :]
        for y, (line, style) in enumerate(lines, start=area.bottom - len(lines)):
            canvas.write(area.x, y, line, style)
        return len(lines) + bool(lines)

    def keys(self) -> Keys:
        if self._writing:
            return [("enter", "done"), ("escape", "cancel")]
        rows, back = self.menu.rows(), ("escape", self.menu.back_means)
        if (cursor := self._cursor(rows)) is None:
            return [back]
        return [
            ("↑↓", "move"),
            ("←→", "change") if isinstance(rows[cursor], Choice) else ("enter", "choose"),
            back,
        ]

    def draw_rows(self, canvas: Canvas, area: Area) -> None:
        rows = self.menu.rows()
        cursor = self._cursor(rows)
        notice = wrap(self.menu.notice, area.width) if self.menu.notice else []
        room = max(1, area.height - len(notice))
        first = max(0, min((cursor or 0) - room // 2, len(rows) - room))
        column = min(max((width_of(row.label) for row in rows if not isinstance(row, str)), default=0), 26)
        for y, index in enumerate(range(first, min(first + room, len(rows))), start=area.y):
            self._draw_row(canvas, Area(area.x, y, area.width, 1), rows, index, column, index == cursor)
        for y, more, mark in ((area.y, first, "↑"), (area.y + room - 1, len(rows) > first + room, "↓")):
            if more:
                canvas.write(area.right - 1, y, mark, "class:accent")
        for y, line in enumerate(notice, start=area.bottom - len(notice)):
            canvas.write(area.x, y, line, "class:refusal")

    def _draw_row(
        self, canvas: Canvas, line: Area, rows: list[Row], index: int, column: int, on: bool
    ) -> None:
        row, y = rows[index], line.y
        if isinstance(row, str):
            canvas.write(line.x, y, clip(row, line.width), "class:quiet")
            return
        click = partial(self._click, rows, index, "enter")
        label = f"{'▸' if on else ' '} {pad(row.label, column)} "
        x = canvas.write(line.x, y, label, "class:chosen" if on else "", click) + 1
        if on and self._writing:
            self._writing.draw(canvas, x, y, line.right - x)
            return
        if isinstance(row, Choice):
            x = canvas.write(x, y, "◂ ", "class:quiet", partial(self._click, rows, index, "left"))
            x = canvas.write(
                x, y, row.shown.center(max(11, *map(len, row.options.values()))), "class:strong", click
            )
            x = canvas.write(x, y, " ▸", "class:quiet", click) + 2
        elif isinstance(row, Entry) and row.value:
            x = canvas.write(x, y, clip(row.value, line.right - x), "class:strong", click) + 2
        if line.right - x > 8:
            canvas.prose(x, y, clip(row.about, line.right - x), "class:quiet", click)


class OptionsBox(Overlay):
    def __init__(self, settings: Settings, on_close: Callable[[], None]) -> None:
        self._page, self._on_close = MenuPage(Options(settings)), on_close

    @property
    def open(self) -> bool:
        return not self._page.menu.closed

    def press(self, key: str) -> None:
        self._page.press("escape" if key == "o" else key)
        if not self.open:
            self._on_close()

    def keys(self) -> Keys:
        return self._page.keys()

    def draw(self, canvas: Canvas, area: Area) -> None:
        menu = self._page.menu
        self._page.draw_rows(
            canvas, draw_box(canvas, area, menu.title(), len(menu.rows()) + 2 * bool(menu.notice))
        )
