"""A match's events, shown one step at a time.

A device never pauses: bots answer at once, and the next deal is shuffled while the last is being scored. So
events wait here in a queue and are shown at a person's pace, and a question is put only once its turn comes.
"""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from cli.games import words_for
from cli.session.feature import Feature
from cli.session.history import History
from cli.session.pace import A_FANFARE, pause_after
from cli.session.picture import Action, Ending, News, Picture, Stage
from cli.session.scene import Scene
from cli.session.turn import OpenTurn
from cli.settings import PACES, Settings
from cli.words import table as words
from cli.words.fanfare import Fanfare
from cli.words.voice import Voice
from p2p.device.events import Asked, Event, Rewound
from p2p.device.match import Match
from p2p.net.tasks import start_task
from p2p.table import events
from p2p.table.events import Cheated, Committed, DealOver, MatchOver, Moved, Rejoined, Said
from p2p.text import name_key

# A vote or a cheat can end a turn while its player is still thinking.
_ENDS_A_TURN = (Asked, Moved, Committed, DealOver, MatchOver, Cheated, Rejoined, Rewound)
_TOLD_AT_ONCE = (Said, events.Reached, events.WalkedOut)


@dataclass(frozen=True)
class Audience:
    """Those who follow a match at one keyboard or phone."""

    seats: tuple[int, ...]  # those that it plays: one, several by turns behind a curtain, or none
    paced: bool = False  # each picture replaces the last, so each pause is waited out
    attended: bool = False  # a person is there to be asked about leaving and about going on
    on_phone: bool = False  # it plays a seat of this device, but does not decide for the device
    names: Sequence[str] = ()  # to show in place of the match's, such as with bidi isolates

    @property
    def hot_seat(self) -> bool:
        return len(self.seats) > 1


class Playback:
    """A match as far as one audience has been shown it, with the events that still wait.

    `on_change` is told what is new, and how long that takes to read.
    """

    def __init__(
        self, match: Match, settings: Settings, audience: Audience, on_change: Callable[[News, float], None]
    ) -> None:
        self._match, self._settings, self._audience, self._on_change = match, settings, audience, on_change
        seats = audience.seats
        # The voice shares these two, so that a newcomer is named from the moment that is shown.
        self._names = list(audience.names or match.names)
        self._bots = {at for at, seat in enumerate(match.seats) if seat.kind == "bot"}
        self.voice = Voice(self._names, seats[0] if len(seats) == 1 else None, self._bots)
        self.features: Sequence[Feature] = ()
        self.scene, self.history = Scene(match.rules, seats), History(self.voice, match, audience.on_phone)
        self.stage, self.bottom, self._step = Stage.WATCHING, min(seats, default=0), 0
        self.turn: OpenTurn | None = None  # at CURTAIN and TURN, and while a feature is taking it
        self.refusal = ""  # of the last thing tried at this stage
        self._ending: Ending | None = None
        self._scored = 0  # the last deal whose score has been shown
        # None is the cue to clear a finished trick or a score.
        self._queue: deque[Event | Fanfare | None] = deque()
        self._fanfare: Fanfare | None = None
        self._paced, self._catching_up = audience.paced, False
        self._pause: asyncio.Task[None] | None = None
        self.unsubscribe: Callable[[], None] = lambda: None

    def follow(self, listener: Callable[[Event], None]) -> None:
        """Subscribe to the match.

        `listener` passes events on to `receive`. The deal so far is shown with no pauses.
        """
        for event in self._match.earlier_deals:
            self.history.score(event)
        self._catching_up = True
        self.unsubscribe = self._match.subscribe(listener)
        self._catching_up = False

    def receive(self, event: Event) -> None:
        """Take an event from the device: queue it, or tell it at once if it is no step of the match."""
        self.history.score(event)
        if isinstance(event, _ENDS_A_TURN):
            for feature in self.features:
                feature.turn_changed(event)
        if isinstance(event, Rejoined | Rewound):  # what has not been shown of the way here never will be
            self.stop()
            self._queue.clear()
        if isinstance(event, Asked):
            if event.view.seat in self._audience.seats:
                self._queue.append(event)
        elif isinstance(event, events.TableEvent | Rewound) and not isinstance(event, _TOLD_AT_ONCE):
            self._queue.append(event)
        else:
            self._on_change(self._hear(event), 0)
        if self._pause:
            self._on_change(News(), 0)  # its verdict or its status may have changed
        else:
            self.hurry()

    def hurry(self) -> None:
        """End any pause, and show what is waiting, as far as the next."""
        self.stop()
        while self._queue and not self._pause:
            cue = self._queue.popleft()
            if isinstance(cue, Asked) and self._overtaken:
                continue
            news, pause = self._take(cue)
            self._step += 1
            self._on_change(news, pause)
            if self._paced and (seconds := self._seconds_for(pause)):
                self._pause = start_task(self._wait(seconds))

    def skip_to_the_end(self) -> None:
        """Show all that is waiting, and make no more pauses."""
        self._paced = False
        self.hurry()

    def stop(self) -> None:
        """Cancel any pause, without showing what waits behind it."""
        if self._pause:
            self._pause.cancel()
        self._pause = None

    def enter(self, stage: Stage, turn: OpenTurn | None = None) -> None:
        """Begin a stage, and tell the features. A turn that one of them takes over is only watched."""
        if turn and any(feature.takes_over(turn.view) for feature in self.features):
            stage = Stage.WATCHING
        elif turn:
            self.bottom = turn.view.seat
        self.stage, self.turn, self.refusal = stage, turn, ""
        for feature in self.features:
            feature.enter(stage, turn.view if turn else None)

    def ask_again(self) -> None:
        """Offer the turn in hand afresh, since a change of settings may change who takes it."""
        if self.turn and not self._overtaken:
            self.enter(Stage.TURN if self.stage is Stage.TURN else self._first_stage, self.turn)

    def picture(self, news: News, pause: float) -> Picture:
        """The picture of the present step, before any feature has added to it."""
        audience, match, at_turn = self._audience, self._match, self.stage is Stage.TURN
        shown = [self.bottom] if audience.seats and (at_turn or not audience.hot_seat) else []
        picture = replace(
            self.scene.picture(self.voice, self.bottom, shown, dict(self._kinds())),
            step=self._step,
            pause=pause,
            news=news,
            stage=self.stage,
            status=self._status(),
            turn=self.turn.picture(self.voice, self.scene) if self.turn and at_turn else None,
            private=at_turn and audience.hot_seat,
            refusal=self.refusal,
            ending=self._ending,
            fanfare=self._fanfare,
            actions=tuple(self._ways_on()),
            can_talk=bool(audience.seats) and match.has_company,
        )
        return self.history.add_to(picture)

    def _take(self, cue: Event | Fanfare | None) -> tuple[News, float]:
        """Show one step, and return its news and its pause. A fanfare goes just before its result."""
        last, self._fanfare = self._fanfare, None
        if isinstance(cue, DealOver | MatchOver) and not last and (fanfare := self._fanfare_for(cue)):
            self._queue.appendleft(cue)
            cue = fanfare
        if isinstance(cue, Fanfare):
            self._fanfare = cue
            return News(), A_FANFARE
        if cue is None:
            return self._clear(), 0
        news = self._show(cue)
        return news, 0 if self.stage in (Stage.CURTAIN, Stage.TURN) else pause_after(cue, self.scene)

    def _fanfare_for(self, event: Event) -> Fanfare | None:
        return None if self._catching_up else words_for(self._match.rules).fanfare(self.voice, event)

    def _seconds_for(self, pause: float) -> float:
        """How long this audience really waits, for a step with that pause."""
        seats = self._audience.seats
        if seats and self.scene.dropped.issuperset(seats):
            if any(isinstance(later, Committed) for later in self._queue):
                return 0  # it is over, and was played without them
        elif seats and self._between_deals:
            return math.inf  # until they say that they have read the score
        return 0 if self._catching_up else pause * PACES[self._settings.pace]

    async def _wait(self, seconds: float) -> None:
        """Wait out a pause, and then go on."""
        await asyncio.sleep(seconds)
        self.hurry()

    def _hear(self, event: Event) -> News:
        """Apply an event to the scene, the names and the history, and return what it says."""
        self.scene = self.scene.after(event)
        if isinstance(event, events.Seated):
            self._names[event.seat] = event.name
            self._bots.discard(event.seat)
            for seat in self._bots:  # one may have given its name up to the newcomer
                if name_key(self._names[seat]) == name_key(event.name):
                    self._names[seat] = self._match.names[seat]
        elif isinstance(event, Rejoined):
            self._names[:], self._ending = self._match.names, None
        lines = words_for(self._match.rules).tell(self.voice, event)
        self.history.write(event, lines)
        if isinstance(event, events.Left):
            self._bots.update(event.seats)
        for feature in self.features:
            feature.hear(event)
        said, dealt = event if isinstance(event, Said) else None, isinstance(event, events.Dealt)
        return News(tuple(lines), said, dealt, scored=isinstance(event, DealOver))

    def _clear(self) -> News:
        """Sweep a finished trick or a score off the table."""
        self.scene = self.scene.swept()
        self.enter(Stage.WATCHING)
        return News()

    def _show(self, event: Event) -> News:
        """Show a queued event, and enter whatever stage it leads to."""
        if isinstance(event, Rejoined | Rewound) or (self.turn and isinstance(event, _ENDS_A_TURN)):
            self.enter(Stage.WATCHING)
        news = self._hear(event)
        match event:
            case Asked():
                self.enter(self._first_stage, OpenTurn(event, self._match.fingerprint))
                return News(bell=self._settings.bell and self.stage is not Stage.WATCHING)
            case Moved() if self.scene.taker is not None:
                self._queue.extendleft([None, *filter(None, [self._fanfare_for(event)])])
            case Rewound():
                return News((*news.lines, *self.scene.picture(self.voice, 0, (), {}).summary))
            case DealOver(deal, state):
                self._scored = deal
                # A lesson or an open deal has no deal to follow.
                self.enter(Stage.SCORE if self._match.record or state.winner is not None else Stage.END)
                if self._between_deals:
                    self._queue.appendleft(None)
            case MatchOver(winner) | Cheated(winner=winner):
                score = event.score if isinstance(event, MatchOver) else None
                board = words.match_board(self.voice, score, winner) if score else None
                self._ending = Ending(news.lines, winner, board)
                self.enter(Stage.END)
                return replace(news, ended=True)
        return news

    @property
    def _overtaken(self) -> bool:
        """Whether the turn that is being shown is already over on the device."""
        return any(isinstance(later, _ENDS_A_TURN) for later in self._queue)

    @property
    def _first_stage(self) -> Stage:
        """The stage at which a turn begins."""
        return Stage.CURTAIN if self._audience.hot_seat else Stage.TURN

    @property
    def _between_deals(self) -> bool:
        return self.stage is Stage.SCORE and self.scene.state is not None and self.scene.state.winner is None

    def _kinds(self) -> Iterator[tuple[int, str]]:
        """Each seat, with the kind of player that it is shown to have.

        A page need not be told that its own seat is a phone's, nor an onlooker's that any is.
        """
        for at, seat in enumerate(self._match.seats):
            kind = self._match.players.get(at, seat).kind
            if not (kind == "phone" and self._audience.on_phone and self.voice.you in (at, None)):
                yield at, kind

    def _status(self) -> str:
        """The line that says what the table is waiting for, if anything."""
        state, networked = self.scene.state, self._match.networked
        if self._fanfare:
            return ""
        if self._between_deals:
            return words.HOLDING_UP if networked and any(isinstance(e, Asked) for e in self._queue) else ""
        if self.stage is Stage.SCORE:
            return words.CHECKING
        if self.stage is not Stage.WATCHING or self.scene.taker is not None:
            return ""
        if state and state.over and self._scored != self.scene.deal:
            return ""  # its score comes next
        if state is None or state.to_move is None:
            return words.SITTING_DOWN if networked and not state else words.SHUFFLING
        return (
            "" if state.to_move == self.voice.you else words.WAITING.format(who=self.voice.who(state.to_move))
        )

    def _ways_on(self) -> Iterator[Action]:
        """The action that lifts a curtain, leaves a score or cuts a pause short."""
        if self.stage is Stage.CURTAIN:
            # Not Enter: one press too many by the last player would show the next one's hand.
            yield Action(" ", "go", words.SHOW_MY_CARDS, lambda: self.enter(Stage.TURN, self.turn))
        elif self._between_deals:
            yield Action("enter", "go", words.NEXT_DEAL, self.hurry)
        elif (self.stage is Stage.WATCHING or self._fanfare) and self._audience.paced:
            yield Action("enter", "go", "", self.hurry, listed=False, guarded=False)
