"""Talk during a match: a player's at the table, an onlooker's through the room, and one-key reactions."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from cli.session.feature import Feature, NotNow
from cli.session.picture import Action, Picture
from cli.words import table as words
from p2p.device.match import Match
from p2p.rate import TokenBucket
from p2p.text import MAX_TALK, TALK_A_SECOND, TALK_BURST


class TalkSender(Feature):
    """The feature that sends talk.

    It refuses a line that the others' limit would drop, so that nothing only looks sent.

    `speaker` gives the seat that is talking. With none, one of the `others` may have a way to be heard.
    """

    def __init__(self, match: Match, speaker: Callable[[], int | None], others: Sequence[Feature]) -> None:
        self._match, self._speaker, self._others = match, speaker, others
        self._bucket = TokenBucket(TALK_A_SECOND, TALK_BURST)
        self._reactions = [
            Action(key, word, text, partial(self.say, text), listed=False, guarded=False)
            for key, word, text in words.REACTIONS
        ]

    def say(self, text: str) -> None:
        """Send a line of talk. Raises `NotNow`."""
        if not self._bucket.take(time.monotonic()):
            raise NotNow(words.TALK_TOO_FAST)
        if (seat := self._speaker()) is not None:
            self._match.say(seat, text[:MAX_TALK])
        elif not any(feature.pass_on(text) for feature in self._others):
            raise NotNow(words.NOBODY_HEARS)

    def add_to(self, picture: Picture) -> Picture:
        return picture.adding(actions=self._reactions) if picture.can_talk else picture
