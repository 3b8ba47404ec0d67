"""What has been said and scored so far, and how much of it is still worth keeping in view."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from cli.session.picture import Picture, ScoreSheet
from p2p.device.events import Event, Rewound, Waiting
from p2p.engine import DECK
from p2p.table.events import (
    Cheated,
    Committed,
    Cut,
    DealOver,
    Dealt,
    Kicked,
    MatchOver,
    Moved,
    Rejoined,
    Shown,
    Verified,
)

MAX_LOG = 5000  # lines: some seventy deals
MAX_SHEETS = 200
NOTICE_LASTS = 12  # moves: three tricks, so that it cannot vanish while its reader is thinking


class History:
    def __init__(self, notices: Sequence[str] = ()) -> None:
        self._log = deque(notices, maxlen=MAX_LOG)
        self._recent: list[str] = []
        self._notices = [(NOTICE_LASTS, line) for line in notices]  # each with the move at which it goes
        self._moves = 0
        self._sheets: dict[int, ScoreSheet] = {}
        self._verdicts: dict[int, tuple[str, bool]] = {}

    def write(self, event: Event | None, lines: Sequence[str]) -> None:
        """`event` is None for news that came from no event."""
        self._log += lines
        self._moves += isinstance(event, Moved)
        if isinstance(event, Rejoined):
            self._void_from(event)
        match event:
            case Committed(deal=deal) if deal > 1:
                self._recent = []
            case Rewound():
                self._recent = [*lines]
            # Until the first card is led, everything said still matters. After it, the cards speak.
            case Moved(move=move) if move in DECK:
                self._recent = [*lines[1:]]
            case Cut() | Kicked() | Moved() | Shown():
                self._recent = [*self._recent[-2:], *lines]
            case Committed() | Dealt() | DealOver() | Verified() | MatchOver() | Cheated() | Waiting():
                pass
            case _ if lines:
                self._notices = [*self._notices[-1:], (self._moves + NOTICE_LASTS, " ".join(lines))]

    def _void_from(self, rejoined: Rejoined) -> None:
        scored = any(isinstance(event, DealOver) for event in rejoined.so_far)
        last = rejoined.deal if scored else rejoined.deal - 1
        self._sheets = {deal: sheet for deal, sheet in self._sheets.items() if deal <= last}
        self._verdicts, self._recent = {}, []

    def score(self, sheet: ScoreSheet) -> None:
        kept = {deal: old for deal, old in self._sheets.items() if 0 < sheet.deal - deal < MAX_SHEETS}
        self._sheets = kept | {sheet.deal: sheet}
        self._join_up(sheet.deal)

    def check(self, verified: Verified, verdict: str) -> None:
        """It may come before its deal's score has been shown."""
        self._verdicts[verified.deal] = verdict, verified.deck is not None
        self._join_up(verified.deal)

    def _join_up(self, deal: int) -> None:
        if deal in self._sheets and deal in self._verdicts:
            verdict, verified = self._verdicts.pop(deal)
            self._sheets[deal] = replace(self._sheets[deal], verdict=verdict, verified=verified)

    def add_to(self, picture: Picture, scoring: bool) -> Picture:
        return replace(
            picture,
            log=tuple(self._log),
            recent=() if scoring else tuple(self._recent),
            notices=tuple(line for until, line in self._notices if self._moves < until),
            sheet=self._sheets.get(picture.deal) if scoring else None,
            sheets=tuple(self._sheets.values()),
        )
