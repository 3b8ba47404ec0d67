"""A past match on the table, with every hand face up and the coach's word on each move."""

import asyncio
from functools import partial
from typing import Literal

from cli.concurrency import alongside
from cli.screen.app import show
from cli.screen.boxes import TextBox, draw_score
from cli.screen.canvas import Area, Canvas
from cli.screen.felt import draw_felt
from cli.screen.hand import draw_hand
from cli.screen.layout import TableLayout
from cli.screen.page import Page
from cli.screen.panel import draw_heading, draw_panel
from cli.screen.review import draw_remarks, draw_timeline, draw_worths
from cli.screen.table import play
from cli.session.feature import NotNow
from cli.session.open_match import OpenMatch
from cli.session.replay import Replay, Stride, try_again
from cli.settings import Settings
from cli.words import review as words
from cli.words.plot import plot
from cli.words.screen import HELP, REPLAY_HELP, REPLAY_KEYS, Keys, place_in_replay
from p2p.engine.cards import seat_after, team
from p2p.net.tasks import start_task

_STRIDES: dict[str, tuple[Literal[-1, 1], Stride]] = {
    **dict.fromkeys(("right", " ", "enter"), (1, "move")),
    **dict.fromkeys(("left", "backspace"), (-1, "move")),
    "down": (1, "trick"),
    "up": (-1, "trick"),
    **dict.fromkeys(("n", "pagedown"), (1, "deal")),
    **dict.fromkeys(("p", "pageup"), (-1, "deal")),
}
# Each with its direction, and whether it keeps to the seat at the bottom.
_JUMPS: dict[str, tuple[Literal[-1, 1], bool]] = {
    **dict.fromkeys(("]", "tab"), (1, False)),
    **dict.fromkeys(("[", "s-tab"), (-1, False)),
    "}": (1, True),
    "{": (-1, True),
}


async def step_through(replay: Replay, settings: Settings) -> None:
    page = ReplayPage(replay, settings)
    while attempt := await show(page, page.until_closed()):
        await try_again(attempt, partial(play, settings=settings))


class ReplayPage(Page):
    """A replay on the full screen."""

    def __init__(self, replay: Replay, settings: Settings) -> None:
        self._replay, self.settings = replay, settings
        self._closed: asyncio.Queue[OpenMatch | None] = asyncio.Queue()
        self._jump: asyncio.Task[None] | None = None
        self._notice, self._showing_worths, self._percent_judged = "", False, 0

    async def until_closed(self) -> OpenMatch | None:
        """Judge moves until the replay is closed. Returns the deal to try again, if that is why."""
        replay = self._replay
        replay.on_change = lambda: self.redraw()
        return await alongside(self._closed.get(), replay.judge.work_through(lambda: replay.at, self._judged))

    def _judged(self, at: int) -> None:
        """Redraw after a judgement, if it changes what is on show. Drawing takes as long as a quick one."""
        moments, percent = self._replay.moments, self._replay.judge.percent_judged
        if moments[at].scene.deal == moments[self._replay.at].scene.deal or percent != self._percent_judged:
            self._percent_judged = percent
            self.redraw()

    def press(self, key: str) -> None:
        replay, self._notice = self._replay, ""
        if self._jump:
            self._jump.cancel()
        if key in _STRIDES:
            replay.step(*_STRIDES[key])
        elif key in _JUMPS:
            self._notice, self._jump = words.LOOKING, start_task(self._find_costly(*_JUMPS[key]))
        match key.lower():
            case "home" | "end":
                replay.at = 0 if key == "home" else len(replay.moments) - 1
            case "s":
                replay.bottom = seat_after(replay.bottom)
            case "w":
                self._showing_worths = not self._showing_worths
            case "c":
                lines = plot(replay.voice, team(replay.bottom), replay.chances, replay.picture.deal)
                self.overlay = TextBox(words.CHANCE_TITLE, lambda: lines)
            case "t":
                self._try_again()
            case "?":
                self.overlay = TextBox(HELP, REPLAY_HELP.splitlines)
            case "escape" | "q":
                self._closed.put_nowait(None)

    async def _find_costly(self, by: Literal[-1, 1], own: bool) -> None:
        self._notice = await self._replay.jump(by, own)
        self._showing_worths |= not self._notice
        self.redraw()

    def _try_again(self) -> None:
        try:
            self._closed.put_nowait(self._replay.attempt(self.settings.bots))
        except NotNow as refusal:
            self._notice = str(refusal)

    def draw(self, canvas: Canvas, area: Area) -> None:
        replay, layout = self._replay, TableLayout.within(area).for_replay()
        picture, judged = replay.picture, replay.judge.percent_judged
        place = place_in_replay(replay.at + 1, len(replay.moments), judged, replay.checked.is_set())
        draw_heading(canvas, area, picture, *place)
        draw_felt(canvas, layout.felt, layout.card, picture)
        if self._showing_worths:
            draw_worths(canvas, layout.panel, replay)
        else:
            draw_panel(canvas, layout.panel, picture)
        draw_hand(canvas, layout.hand, picture.bottom.hand or (), layout.card)
        draw_remarks(canvas, layout.notes, replay, self._notice)
        draw_timeline(canvas, area.middle, layout.hand.bottom - 1, replay)
        if picture.sheet:
            canvas.fill(layout.score, "class:felt")
            if self.top is self:
                draw_score(canvas, layout.score, picture)

    def guards(self, key: str) -> bool:
        return key in ("escape", "q", "t")

    def keys(self) -> Keys:
        return REPLAY_KEYS
