"""Taking a move back, for one person among bots.

An open deal is simply wound back. A recorded one is first set aside as practice by a signed entry, and only
then does the table open its deck. The deal goes on from that deck as an open one, while whatever the match
does next is held back. So the record never scores a deal that was played with knowledge of its cards.
"""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from cli.games import Fact
from cli.session.feature import Feature, NotNow
from cli.session.open_match import OpenMatch, WrittenDeal
from cli.session.picture import Action, Confirmation, News, Picture, Stage
from cli.words import practice as words
from p2p.device.events import Asked, Event, Rewound
from p2p.device.match import Match, PlayedDeal
from p2p.engine import Card, IllegalMove, State, View
from p2p.net.tasks import start_task
from p2p.table.events import Committed, DealOver, Dealt, MatchOver, Moved, Verified

_CONFIRMATION = Confirmation(words.QUESTION, words.DETAILS, words.TAKE_BACK, words.PLAY_ON)


class Practice(Feature):
    """The feature that takes moves back.

    It stands between a match and its session: events come through `relay`, and moves through `play`.

    `seat` is None for an audience that may take nothing back.
    """

    def __init__(self, match: Match, seat: int | None, deliver: Callable[[Event], None]) -> None:
        self._match, self._deliver = match, deliver
        self._seat = seat if match.allows_practice else None
        self._open = match if isinstance(match, OpenMatch) else None  # the deal, where it can be wound back
        self._running: asyncio.Task[None] | None = None
        self._held: list[Event] | None = None  # from when a deal is set aside until it has been played out
        self._going_back_to: int | None = None
        self._on_show = False
        self._played_out: dict[int, PlayedDeal | None] = {}
        # Of the deal in play on the device:
        self._begun: Committed | None = None
        self._laid: Card | None = None
        self._choices: list[int] = []  # how many moves came before each of this seat's
        self._asked = False

    def relay(self, event: Event) -> None:
        """Pass on an event of the match, or hold it back while a deal that was set aside is played out."""
        if self._held is None:
            self._pass_on(event)
            return
        self._held.append(event)
        if isinstance(event, Verified) and not self._open:
            self._begin(self._held, event)

    def play(self, seat: int, move: str) -> None:
        """Make a move, in the open deal if there is one. Raises `IllegalMove`."""
        if self._going_back_to is not None:
            raise IllegalMove(words.GOING_BACK)
        (self._open or self._match).play(seat, move)

    def as_played(self, number: int) -> PlayedDeal | None:
        """A finished deal. The record has a practice deal only as far as it was set aside."""
        return self._played_out.get(number) or self._match.played(number)

    def played(self, view: View, move: str) -> None:
        if len(view.legal) > 1:
            self._choices.append(len(view.state.moves))

    def hear(self, event: Event) -> None:
        if isinstance(event, Rewound | Committed):
            self._on_show = isinstance(event, Rewound) and self._match.record is not None

    def add_to(self, picture: Picture) -> Picture:
        if self._seat is None:
            return picture
        if self._going_back_to is not None:
            return replace(picture, thinking=True)
        possible = bool(self._choices)
        confirm = _CONFIRMATION if possible and not self._open else None
        listed = possible and picture.stage in (Stage.TURN, Stage.WATCHING)
        action = Action("u", "undo", words.TAKE_BACK, self._take_back, confirm, listed)
        return picture.adding(
            actions=[action], facts=[Fact(*words.FACT, in_heading=True)] if self._on_show else []
        )

    def stop(self) -> None:
        if self._running:
            self._running.cancel()

    def _take_back(self) -> None:
        """Go back to before this seat's last choice. Raises `NotNow` if it has made none."""
        if not self._choices:
            raise NotNow(words.NO_MOVE)
        self._going_back_to = self._choices.pop()
        if self._open:
            self._open.rewind(self._going_back_to)
        else:
            assert self._begun
            self._held = []
            self._match.set_aside(self._begun.deal)

    def _pass_on(self, event: Event) -> None:
        """Deliver an event, noting what a later take-back will need from it."""
        match event:
            case Committed():
                self._begun, self._laid, self._asked = event, None, False
            case Dealt(hidden=hidden):
                self._laid = next(iter(hidden.values()), self._laid)
            case Moved(state=state, seat=seat) if seat == self._seat and not self._asked:
                self._choices.append(len(state.moves) - 1)  # it was made before the match was resumed
            case Asked():
                self._asked = True
            case Rewound() | DealOver():
                self._going_back_to = None
        if isinstance(event, DealOver):
            self._choices = []
        self._deliver(event)

    def _begin(self, held: list[Event], opened: Verified) -> None:
        """Go on with a deal that was set aside as an open one, now that its deck is known."""
        over = next(event for event in held if isinstance(event, DealOver))
        if over.how != "practice":  # its last card was already on its way
            self._release(held)
            self.tell(News((words.TOO_LATE,)))
            return
        assert self._begun and opened.deck
        moves = over.state.moves_with(self._laid) if self._laid else over.state.moves
        written = WrittenDeal.of(self._begun.state, opened.deck)
        self._open = OpenMatch(
            written, list(self._match.players.values()), over.deal, moves[: self._going_back_to]
        )
        self._held = [opened]
        self._running = start_task(self._play_out(self._open, over.state))

    async def _play_out(self, deal: OpenMatch, unscored: State) -> None:
        """Run the open deal, and end it on the score that the match really has."""

        def relay(event: Event) -> None:
            if isinstance(event, DealOver):
                state = replace(event.state, score=unscored.score, run=unscored.run, next=unscored.next)
                self._open, self._played_out[event.deal] = None, deal.played(event.deal)
                self._release([DealOver(event.deal, state, "practice"), *(self._held or ())])
            elif not isinstance(event, MatchOver):
                self._pass_on(event)

        deal.subscribe(relay)
        try:
            await deal.run()
        finally:
            await deal.close()

    def _release(self, events: list[Event]) -> None:
        """Stop holding events back, and deliver these."""
        self._held = None
        for event in events:
            self._pass_on(event)
