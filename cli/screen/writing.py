"""One line of text being written: a name, a code or table talk."""

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from cli.screen.canvas import Canvas, clip, width_of
from p2p.text import clean


class Writing:
    """A one-line text editor."""

    def __init__(self, limit: int, text: str = "") -> None:
        self._limit, self._buffer = limit, Buffer(document=Document(text), multiline=False)

    @property
    def text(self) -> str:
        return self._buffer.text

    def press(self, key: str) -> None:
        """Edit by one key, with the usual Emacs bindings."""
        buffer, line = self._buffer, self._buffer.document
        match key:
            case "left":
                buffer.cursor_left()
            case "right":
                buffer.cursor_right()
            case "home" | "c-a":
                buffer.cursor_position = 0
            case "end" | "c-e":
                buffer.cursor_position = len(line.text)
            case "backspace":
                buffer.delete_before_cursor()
            case "delete":
                buffer.delete()
            case "c-w":
                buffer.delete_before_cursor(-(line.find_start_of_previous_word(WORD=True) or 0))
            case "c-u":
                buffer.delete_before_cursor(line.cursor_position)
            case "c-k":
                buffer.delete(len(line.text_after_cursor))
            case _ if len(key) == 1:
                self._insert(key)

    def paste(self, text: str) -> None:
        self._insert(clean(text, self._limit))

    def _insert(self, text: str) -> None:
        self._buffer.insert_text(text[: self._limit - len(self.text)])

    def draw(self, canvas: Canvas, x: int, y: int, width: int) -> None:
        """Draw the line, scrolled to keep its cursor in view."""
        before, after = self._buffer.document.text_before_cursor, self._buffer.document.text_after_cursor
        while width_of(before) > width - 3:
            before = before[1:]
        cursor = canvas.write(x, y, before)
        rest = canvas.write(cursor, y, after[:1] if width_of(after[:1]) else " ", "class:chosen")
        canvas.write(rest, y, clip(after[1:], x + width - rest))
