"""A slow player hears of it themselves, before anyone is offered a vote on them."""

import asyncio

from cli.session.feature import Feature
from cli.session.picture import Alert, News, Picture
from cli.words import table as words
from cli.words.voice import Voice
from p2p.device.events import Asked, Event
from p2p.device.match import Match
from p2p.net.tasks import start_task
from p2p.table.presence import IDLE

NOTICE = 10.0  # seconds from the nudge until the other devices may call a vote
NUDGE_AFTER = IDLE - NOTICE


class Nudge(Feature):
    """The feature that reminds a slow player of their turn.

    It counts from when the device asked, as the others do, even if the last score is still on show.
    """

    def __init__(self, match: Match, voice: Voice, seats: tuple[int, ...]) -> None:
        self._match, self._voice, self._seats = match, voice, seats
        self._waiting: asyncio.Task[None] | None = None
        self._alert: Alert | None = None

    def turn_changed(self, event: Event) -> None:
        self.stop()
        if isinstance(event, Asked) and event.view.seat in self._seats and self._match.has_company:
            self._waiting = start_task(self._wait_for(event.view.seat))

    def add_to(self, picture: Picture) -> Picture:
        return picture.adding(alerts=[self._alert]) if self._alert else picture

    def stop(self) -> None:
        if self._waiting:
            self._waiting.cancel()
        self._waiting = self._alert = None

    async def _wait_for(self, seat: int) -> None:
        """Ring once a turn has gone on too long, and at a network table again when a vote may be called."""
        await asyncio.sleep(NUDGE_AFTER)
        self._ring(words.NUDGE.format(who=self._voice.who(seat)))
        if self._match.networked:
            await asyncio.sleep(NOTICE)
            self._ring(words.LAST_NUDGE.format(who=self._voice.who(seat)))

    def _ring(self, text: str) -> None:
        self._alert = Alert(text)
        self.tell(News(bell=True))
