"""What has been said and scored so far, and how much of it is still worth keeping in view."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from cli.session.picture import Picture, ScoreSheet, Stage
from cli.session.scene import score_sheet
from cli.words.events import verdict
from cli.words.table import shared_computers
from cli.words.voice import Voice
from p2p.device.events import Event, Rewound, Waiting
from p2p.device.match import Match
from p2p.engine import DECK
from p2p.i18n import joined
from p2p.table import events
from p2p.table.events import Cheated, Committed, DealOver, Dealt, MatchOver, Moved, Rejoined, Verified

MAX_LOG = 5000  # lines: some seventy deals
MAX_SHEETS = 200
NOTICE_LASTS = 12  # moves: three tricks, so that it cannot vanish while its reader is thinking
_SHOWN_OTHERWISE = (Committed, Dealt, DealOver, Verified, MatchOver, Cheated, Waiting)  # than as a notice


class History:
    """A session's log, its recent lines and its score sheets."""

    def __init__(self, voice: Voice, match: Match, on_phone: bool) -> None:
        self._voice, self._moves, opening = voice, 0, shared_computers(voice, match)
        self._log = deque(opening, maxlen=0 if on_phone else MAX_LOG)  # a phone shows none
        self._notices = [(NOTICE_LASTS, line) for line in opening]  # each with the move at which it goes
        self._recent: list[str] = []
        self._sheets: dict[int, ScoreSheet] = {}

    def write(self, event: Event | None, lines: Sequence[str]) -> None:
        """Log an event's lines as it is shown. `event` is None for news that came from no event."""
        self._log += lines
        self._moves += isinstance(event, Moved)
        if isinstance(event, Rejoined | Rewound) or (isinstance(event, Committed) and event.deal > 1):
            self._recent = []
        match event:
            # Until the first card is led, everything said still matters. After it, the cards speak.
            case Moved(move=move) if move in DECK:
                self._recent = [*lines[1:]]
            case events.Cut() | events.Kicked() | Moved() | events.Shown() | Rewound():
                self._recent = [*self._recent[-2:], *lines]
            case _ if lines and not isinstance(event, _SHOWN_OTHERWISE):
                self._notices = [*self._notices[-1:], (self._moves + NOTICE_LASTS, joined(*lines))]

    def score(self, event: Event) -> None:
        """Keep the score sheets up to date.

        As the device tells it, so that a deal's verdict is there by the time that its score is shown.
        """
        match event:
            case DealOver(deal):
                self._sheets.pop(deal - MAX_SHEETS, None)
                self._sheets[deal] = score_sheet(self._voice, event)
            case Verified(deal, deck) if deal in self._sheets:
                self._sheets[deal] = replace(self._sheets[deal], verdict=verdict(event), verified=bool(deck))
            case Rejoined(deal=deal, so_far=so_far):
                self._sheets = {number: sheet for number, sheet in self._sheets.items() if number < deal}
                for earlier in so_far:
                    self.score(earlier)

    def add_to(self, picture: Picture) -> Picture:
        scoring = picture.stage in (Stage.SCORE, Stage.END)
        return replace(
            picture,
            log=tuple(self._log),
            recent=() if scoring else tuple(self._recent),
            notices=tuple(line for until, line in self._notices if self._moves < until),
            sheet=self._sheets.get(picture.deal) if scoring else None,
            sheets=tuple(self._sheets.values()),
        )
