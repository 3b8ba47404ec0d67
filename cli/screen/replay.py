"""A past match on the table, with every hand face up."""

import asyncio
from typing import Literal

from cli.screen.app import show
from cli.screen.canvas import Area, Canvas, wrap
from cli.screen.felt import Felt
from cli.screen.hand import draw_hand
from cli.screen.layout import TableLayout
from cli.screen.page import Keys, Page
from cli.screen.panel import draw_heading, draw_panel
from cli.screen.sheets import draw_score
from cli.session.replay import Replay, Stride
from cli.settings import Settings
from p2p.engine.cards import seat_after

_STRIDES: dict[str, tuple[Literal[-1, 1], Stride]] = {
    **dict.fromkeys(("right", " ", "enter"), (1, "move")),
    **dict.fromkeys(("left", "backspace"), (-1, "move")),
    "down": (1, "trick"),
    "up": (-1, "trick"),
    **dict.fromkeys(("n", "pagedown"), (1, "deal")),
    **dict.fromkeys(("p", "pageup"), (-1, "deal")),
}
_KEYS = [
    ("left", "back"),
    ("right", "on"),
    ("↑↓", "trick"),
    ("p", "previous deal"),
    ("n", "next deal"),
    ("s", "seat"),
    ("escape", "leave"),
]


async def step_through(replay: Replay, settings: Settings) -> None:
    page = ReplayPage(replay, settings)
    await show(page, page.closed.wait())


class ReplayPage(Page):
    def __init__(self, replay: Replay, settings: Settings) -> None:
        self._replay, self.settings = replay, settings
        self.closed = asyncio.Event()

    def press(self, key: str) -> None:
        replay = self._replay
        if key in _STRIDES:
            replay.step(*_STRIDES[key])
        elif key in ("home", "end"):
            replay.at = 0 if key == "home" else len(replay.moments) - 1
        elif key == "s":
            replay.bottom = seat_after(replay.bottom)
        elif key in ("escape", "q"):
            self.closed.set()

    def draw(self, canvas: Canvas, area: Area) -> None:
        replay, layout = self._replay, TableLayout.within(area).for_replay()
        picture = replay.picture
        draw_heading(canvas, area, picture, f"replay · {replay.at + 1} of {len(replay.moments)}")
        Felt(picture).draw(canvas, layout.felt, layout.card)
        draw_panel(canvas, layout.panel, picture)
        draw_hand(canvas, layout.hand, picture.bottom.hand or (), layout.card)
        for y, line in enumerate(wrap(" ".join(picture.news.lines), layout.notes.width), layout.notes.y):
            canvas.prose(layout.notes.x, y, line)
        if picture.sheet:
            canvas.fill(layout.score, "class:felt")
            draw_score(canvas, layout.score, picture)

    def guards(self, key: str) -> bool:
        return key in ("escape", "q")

    def keys(self) -> Keys:
        return _KEYS
