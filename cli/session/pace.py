"""How long a person needs to take in each step of a match, and the queue in which the rest wait."""

import asyncio
from collections import deque
from collections.abc import Callable

from cli.session.scene import Scene
from p2p.device.events import Event
from p2p.engine import DECK
from p2p.net.tasks import Tasks
from p2p.table.events import Cut, Dealt, Dropped, Kicked, Moved, Rejoined, Returned, Shown

# Seconds at the normal pace.
A_CARD, A_CALL, A_TRICK, THE_CUT = 0.65, 1.2, 1.6, 1.6
A_SCORE = 5.0  # where nobody is there to say that it has been read
THE_END = 3.0


def pause_after(event: Event, scene: Scene) -> float:
    """`scene` is as the event left it."""
    match event:
        case Cut():
            return THE_CUT
        case Moved() if scene.taker is not None:
            return A_TRICK
        case Moved(move=move) if move not in DECK:
            return A_CALL
        case Kicked() | Shown() | Dropped() | Returned() | Rejoined():
            return A_CALL
        case Moved(state=state) | Dealt(state=state) if state.to_move not in scene.open_seats:
            return A_CARD
    return 0


class Pacer:
    """Hands each event in turn to `show`, which returns the seconds for which it is to stay in view.

    None in the queue is the cue to clear a finished trick or a score off the table.
    """

    def __init__(self, show: Callable[[Event | None], float], paced: bool) -> None:
        self._show, self._paced = show, paced
        self.queue: deque[Event | None] = deque()
        self._pause: asyncio.Task[None] | None = None

    @property
    def pausing(self) -> bool:
        return self._pause is not None

    def advance(self) -> None:
        while self.queue and not self._pause:
            seconds = self._show(self.queue.popleft())
            if self._paced and seconds:
                self._pause = Tasks().start(self._wait(seconds))

    def hurry(self) -> None:
        self.stop()
        self.advance()

    def skip_to_the_end(self) -> None:
        self._paced = False
        self.hurry()

    def stop(self) -> None:
        if self._pause:
            self._pause.cancel()
        self._pause = None

    async def _wait(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self._pause = None
        self.advance()
