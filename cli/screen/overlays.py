"""Text laid over a page: to read, or to answer."""

from collections.abc import Callable, Sequence

from cli.screen.canvas import Area, Canvas
from cli.screen.page import Keys, Overlay
from cli.screen.sheets import draw_sheet
from cli.session.session import Session

_FAR = 10**6
_SCROLL = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15, "home": -_FAR, "end": _FAR}


class TextBox(Overlay):
    """A page of text. `lines` may change while it is up."""

    def __init__(self, title: str, lines: Callable[[], Sequence[str]], from_end: bool = False) -> None:
        self._title, self._lines = title, lines
        self._skip = _FAR if from_end else 0

    def draw(self, canvas: Canvas, over: Area) -> None:
        self._skip = draw_sheet(canvas, over, self._title, [("", line) for line in self._lines()], self._skip)

    def press(self, key: str) -> None:
        self._skip += _SCROLL.get(key, 0)
        self.put_away = key not in _SCROLL

    def keys(self) -> Keys:
        return [("↑↓", "scroll"), ("escape", "go back")]


class ConfirmationBox(Overlay):
    """The session's second question, for as long as it is being asked. Any key but its yes is its no."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def open(self) -> bool:
        return self._session.picture.confirming is not None

    def draw(self, canvas: Canvas, over: Area) -> None:
        if asked := self._session.picture.confirming:
            draw_sheet(canvas, over, asked.question, [("", line) for line in asked.details])

    def press(self, key: str) -> None:
        yes, no = self._session.picture.actions
        self._session.do(yes if key.lower() == yes.key else no)

    def keys(self) -> Keys:
        return [(action.key, action.label) for action in self._session.picture.actions]
