"""Turns that need no thought, taken for whoever has asked for that: a forced card, and a decided hand."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from random import SystemRandom

from cli.session.feature import Feature
from cli.session.lesson import Lesson
from cli.session.picture import Action, Alert, Picture, Stage
from cli.settings import Settings
from cli.words import table as words
from p2p.bots import make_bot
from p2p.device.events import Event, Rewound
from p2p.device.match import Match
from p2p.engine import DECK, IllegalMove, View
from p2p.net.tasks import start_task
from p2p.table.events import DealOver, Rejoined

# Seconds. A card that came at once would tell the table that its player had no other.
HESITATION = (1.0, 3.0)


class Autoplay(Feature):
    """The feature that takes turns which need no thought.

    `play` makes a move, and `reconsider` has the session offer it the turn in hand again.
    """

    def __init__(
        self,
        match: Match,
        settings: Settings,
        hot_seat: bool,
        play: Callable[[int, str], None],
        reconsider: Callable[[], None],
    ) -> None:
        self._match, self._settings, self._hot_seat, self._reconsider = match, settings, hot_seat, reconsider
        self._make = play
        self._playing: asyncio.Task[None] | None = None
        self._decided = False  # the latest turn was one of a decided hand, which is not yet over
        self._asked = False  # to finish this hand, whatever the settings say

    def takes_over(self, view: View) -> bool:
        self.stop()
        self._decided = view.state.decided and not isinstance(self._match, Lesson)
        if self._finishing or (self._settings.play_forced and self._is_forced(view)):
            self._playing = start_task(self._play(view))
        return self._playing is not None

    def hear(self, event: Event) -> None:
        if isinstance(event, DealOver | Rejoined | Rewound):
            self._decided = self._asked = False

    def turn_changed(self, event: Event) -> None:
        self.stop()

    def add_to(self, picture: Picture) -> Picture:
        if self._finishing and not picture.ending:
            return picture.adding(alerts=[Alert(words.A_BOT_FINISHES)])
        if self._decided and picture.stage is Stage.TURN:
            finish = Action("z", "finish", words.LET_A_BOT_FINISH, self._finish, for_phones=True)
            return picture.adding(actions=[finish])
        return picture

    def stop(self) -> None:
        if self._playing:
            self._playing.cancel()
        self._playing = None

    @property
    def _finishing(self) -> bool:
        """Whether a bot is playing out a decided hand."""
        return self._decided and (self._asked or self._settings.finish_decided)

    def _is_forced(self, view: View) -> bool:
        """Whether the turn has one legal card, which may be played unasked.

        At a shared keyboard, a turn with no curtain would give a hand away, unless it is a last card.
        """
        only_card = len(view.legal) == 1 and view.legal[0] in DECK and not isinstance(self._match, Lesson)
        return only_card and (len(view.hand) == 1 or not self._hot_seat)

    def _finish(self) -> None:
        """Have a bot finish this hand, from the turn in hand."""
        self._asked = True
        self._reconsider()

    async def _play(self, view: View) -> None:
        """Take a turn with the easy bot's move, after a hesitation if anyone could learn from haste."""
        if self._match.has_company and not self._finishing and len(view.hand) > 1:
            await asyncio.sleep(SystemRandom().uniform(*HESITATION))
        move = await asyncio.to_thread(make_bot("easy").choose, view)
        with suppress(IllegalMove):  # the seat has just been given to a bot
            self._make(view.seat, move)
