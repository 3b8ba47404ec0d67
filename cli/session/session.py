"""One match as one audience follows it: the people at a keyboard, the guest with a phone, or an onlooker.

A device never pauses: bots answer at once, and the next deal is shuffled while the last is being scored. So
events wait here in a queue and are shown at a person's pace, and a question is put only once its turn comes.
Every change makes a new `Picture`. A front end draws that, and answers with `play`, `do` and `say`.
"""

import asyncio
import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cli.concurrency import alongside
from cli.games import words_for
from cli.session import pace
from cli.session.absence import Absence
from cli.session.autoplay import Autoplay
from cli.session.coach import Coach
from cli.session.feature import Feature, NotNow
from cli.session.history import History
from cli.session.leaving import Leaving
from cli.session.nudge import Nudge
from cli.session.offers import Offers
from cli.session.pace import Pacer
from cli.session.picture import Action, Ending, News, Picture, Stage
from cli.session.practice import Practice
from cli.session.rematch import RematchOffers
from cli.session.roster import Roster
from cli.session.scene import Scene, score_sheet
from cli.session.split import Split
from cli.session.switches import Switches
from cli.session.turn import OpenTurn
from cli.settings import PACES, Settings
from cli.words import table as words
from cli.words.voice import Voice
from p2p.device.events import Asked, Event, Rewound
from p2p.device.match import Match
from p2p.engine import IllegalMove
from p2p.rate import Allowance
from p2p.table.events import (
    Cheated,
    Committed,
    DealOver,
    Dealt,
    MatchOver,
    Moved,
    Reached,
    Rejoined,
    Said,
    TableEvent,
    Verified,
)
from p2p.text import MAX_TALK, TALK_A_SECOND, TALK_BURST

# A vote or a cheat can end a turn while its player is still thinking.
_ENDS_A_TURN = (Asked, Moved, Committed, DealOver, MatchOver, Cheated, Rejoined, Rewound)


@dataclass(frozen=True)
class Audience:
    seats: tuple[int, ...]  # those that it plays: one, several by turns behind a curtain, or none
    paced: bool = False  # each picture replaces the last, so the session waits out each pause
    attended: bool = False  # a person is there to be asked about leaving and about going on
    guest: bool = False  # it plays a seat of this device, but does not decide for the device
    names: Sequence[str] = ()  # where the match's own need dressing for it


class Session:
    def __init__(
        self, match: Match, settings: Settings, audience: Audience, features: Sequence[Feature] = ()
    ) -> None:
        self.match, self.settings, self._audience = match, settings, audience
        self.on_picture: Callable[[Picture], None] = lambda picture: None
        seats, bots = audience.seats, [at for at, seat in enumerate(match.seats) if seat.kind == "bot"]
        self.voice = voice = Voice(audience.names or match.names, seats[0] if len(seats) == 1 else None, bots)
        self.hot_seat = len(seats) > 1
        self._game, self._scene = words_for(match.rules), Scene(match.rules, seats)
        self._history, self._roster = History(words.shared_computers(voice, match)), Roster(match)
        self._coach, self._offers = Coach(match, voice, settings), Offers(audience.guest)
        self._pacer, self._catching_up = Pacer(self._step_to, audience.paced), False
        asks_last = audience.attended and (bool(seats) or audience.paced)
        self._leaving = Leaving(match, audience.attended, asks_last, self._pacer.skip_to_the_end, features)
        own = [Split(match, voice), Absence(match, voice), RematchOffers(voice), self._coach]
        self._practice = Practice(match, None if audience.guest else voice.you, self._receive)
        self._autoplay = Autoplay(match, settings, self.hot_seat, self._practice.play, self.take_up_settings)
        own += [Nudge(match, voice, seats), self._autoplay, self._practice]
        own.append(Switches(settings, audience.guest, self.take_up_settings))
        self._features = [*own, *features, self._leaving]
        self._talk = Allowance(TALK_A_SECOND, TALK_BURST)
        self._stage, self._step, self._bottom, self._refusal = Stage.WATCHING, 0, min(seats, default=0), ""
        self._turn: OpenTurn | None = None  # at CURTAIN and TURN, and while autoplay is taking it
        self._ending: Ending | None = None
        self._publish()

    # Running it.

    async def run(self) -> bool:
        """Play the match and show it. True if the audience goes on: to a rematch, or from a lesson."""
        self.follow()
        both: list[asyncio.Future[Any]] = [asyncio.ensure_future(self.match.run()), self._leaving.goes_on]
        try:
            await alongside(asyncio.wait(both), *both)
        finally:
            self.stop()
        return self._leaving.goes_on.result()

    def follow(self) -> None:
        """Show a match that something else runs, beginning with the deal so far."""
        for feature in self._features:
            feature.tell = self._tell
        for event in self.match.earlier_deals:
            if isinstance(event, DealOver):
                self._history.score(score_sheet(self.voice, event))
            else:
                self._history.check(event, self._game.tell(self.voice, event)[0])
        self._catching_up = True
        self.match.subscribe(self._practice.relay)
        self._catching_up = False
        self._publish()

    def stop(self) -> None:
        self.on_picture = lambda picture: None
        self._pacer.stop()
        for feature in self._features:
            feature.stop()

    # What a front end sends back.

    def weigh(self, move: str | None) -> None:
        """Show what is wrong with a move or dangerous in it, before it is made."""
        self._refusal = self._turn.objection(move) if self._turn and move else ""
        self._publish()

    def play(self, move: str) -> None:
        """Make a move, or show the reason as a refusal."""
        turn = self._turn if self._stage is Stage.TURN else None
        self._refusal = turn.attempt(move) if turn else words.NOT_YOUR_TURN
        if turn and not self._refusal:
            try:
                self._practice.play(turn.view.seat, move)
            except IllegalMove as refusal:
                self._refusal = str(refusal)
            else:
                self._coach.played(turn.view, move)
                self._practice.chosen(turn.view)
                self._scene = self._scene.chose(turn.view.seat, move)
                self._enter(Stage.WATCHING)
        self._publish()

    def do(self, action: Action) -> None:
        self._refusal = ""
        try:
            self._offers.take(action)
        except NotNow as refusal:
            self._refusal = str(refusal)
        self._publish()

    def say(self, text: str) -> None:
        self._refusal = "" if self._talk.take(time.monotonic()) else words.TALK_TOO_FAST
        if self._audience.seats and not self._refusal:
            self.match.say(self._bottom, text[:MAX_TALK])
        self._publish()

    def interrupt(self) -> None:
        """Ctrl-C: the way out, which a second one confirms."""
        leave = self._leaving.way_out
        self.do(leave if self.asks_before_leaving else replace(leave, confirm=None))

    @property
    def asks_before_leaving(self) -> bool:
        return self._leaving.way_out.confirm not in (None, self.picture.confirming)

    @property
    def finished(self) -> bool:
        return self._leaving.goes_on.done()

    def take_up_settings(self) -> None:
        if self._turn and not self._overtaken:
            self._enter(Stage.TURN if self._stage is Stage.TURN else self._first_stage, self._turn)
        self._publish()

    # From events to pictures.

    def _receive(self, event: Event) -> None:
        self._leaving.decided |= isinstance(event, MatchOver | Cheated)
        if isinstance(event, _ENDS_A_TURN):
            for feature in self._features:
                feature.turn_changed(event)
        if isinstance(event, Verified):
            self._history.check(event, self._game.tell(self.voice, event)[0])
        if isinstance(event, Rejoined | Rewound):  # what has not been shown of the way here never will be
            self._pacer.stop()
            self._pacer.queue.clear()
        if isinstance(event, Asked):
            if event.view.seat in self._audience.seats:
                self._pacer.queue.append(event)
        elif isinstance(event, TableEvent | Rewound) and not isinstance(event, Said | Reached):
            self._pacer.queue.append(event)
        else:
            self._publish(self._hear(event))
        if self._pacer.pausing:
            self._publish()  # its verdict or its status may have changed
        self._pacer.advance()

    def _step_to(self, event: Event | None) -> float:
        news, pause = self._show(event) if event else self._clear()
        self._step += 1
        self._publish(news, pause)
        if self._audience.seats and self._roster.dropped.issuperset(self._audience.seats):
            if any(isinstance(later, Committed) for later in self._pacer.queue):
                return 0  # it is over, and was played without them
        elif self._between_deals and self._audience.seats:
            return math.inf  # until they say that they have read the score
        return 0 if self._catching_up else pause * PACES[self.settings.pace]

    def _hear(self, event: Event) -> News:
        lines = self._game.tell(self.voice, event)
        self._history.write(event, lines)
        self._roster.hear(event)
        for feature in self._features:
            feature.hear(event)
        said = event if isinstance(event, Said) else None
        return News(tuple(lines), said, dealt=isinstance(event, Dealt), scored=isinstance(event, DealOver))

    def _clear(self) -> tuple[News, float]:
        self._scene = self._scene.swept()
        self._enter(Stage.WATCHING)
        return News(), 0

    def _show(self, event: Event) -> tuple[News, float]:
        if self._turn and isinstance(event, _ENDS_A_TURN):
            self._enter(Stage.WATCHING)
        self._scene = self._scene.after(event)
        news = self._hear(event)
        match event:
            case Asked(deal, view) if not self._overtaken:
                turn = OpenTurn(view, f"{self.match.fingerprint}/{deal}/{len(view.state.moves)}")
                self._enter(self._first_stage, turn)
                if self._stage is Stage.WATCHING:
                    return News(), pace.A_CARD
                return News(bell=self.settings.bell), 0
            case Moved() if self._scene.taker is not None:
                self._pacer.queue.appendleft(None)
            case Rejoined(so_far=so_far) | Rewound(so_far=so_far):
                self._enter(Stage.WATCHING)
                for earlier in so_far:
                    self._scene = self._scene.after(earlier)
                    self._roster.hear(earlier)
                if self._scene.taker is not None:
                    self._scene = self._scene.swept()
                if isinstance(event, Rewound):
                    news = News((*news.lines, *self._scene.picture(self.voice, 0, (), {}).summary))
            case DealOver(state=state):
                self._history.score(score_sheet(self.voice, event))
                # A lesson or an open deal has no deal to follow.
                self._enter(Stage.SCORE if self.match.record or state.winner is not None else Stage.END)
                if self._between_deals:
                    self._pacer.queue.appendleft(None)
                    return news, pace.A_SCORE if self._audience.paced else 0
            case MatchOver(winner) | Cheated(winner=winner):
                self._ending = Ending(news.lines, winner)
                self._enter(Stage.END)
                return news, pace.THE_END
        return news, 0 if self._turn else pace.pause_after(event, self._scene)

    def _enter(self, stage: Stage, turn: OpenTurn | None = None) -> None:
        if self._autoplay.take_over(turn.view if turn else None):
            stage = Stage.WATCHING
        elif turn:
            self._bottom = turn.view.seat
        self._stage, self._turn, self._refusal = stage, turn, ""
        self._coach.consider(turn.view if turn and stage is Stage.TURN else None)
        if stage is Stage.END:
            self._leaving.reach_the_end()

    @property
    def _overtaken(self) -> bool:
        """The turn that is being shown is already over on the device."""
        return any(isinstance(later, _ENDS_A_TURN) for later in self._pacer.queue)

    @property
    def _first_stage(self) -> Stage:
        """Of a turn."""
        return Stage.CURTAIN if self.hot_seat else Stage.TURN

    @property
    def _between_deals(self) -> bool:
        state = self._scene.state
        return self._stage is Stage.SCORE and state is not None and state.winner is None

    def _tell(self, news: News) -> None:
        self._history.write(None, news.lines)
        self._publish(replace(news, bell=news.bell and self.settings.bell))

    def _publish(self, news: News | None = None, pause: float = 0) -> None:
        stage, match, voice = self._stage, self.match, self.voice
        at_turn = stage is Stage.TURN
        shown = [self._bottom] if self._audience.seats and (at_turn or not self.hot_seat) else []
        picture = replace(
            self._scene.picture(voice, self._bottom, shown, self._roster.kinds),
            step=self._step,
            pause=pause,
            news=news or News(),
            stage=stage,
            status=self._status(),
            turn=self._turn.picture(voice, self._scene) if self._turn and at_turn else None,
            private=at_turn and self.hot_seat,
            refusal=self._refusal,
            ending=self._ending,
            actions=tuple(self._ways_on()),
            can_talk=bool(self._audience.seats) and match.has_company,
        )
        picture = self._history.add_to(picture, scoring=stage in (Stage.SCORE, Stage.END))
        for feature in self._features:
            picture = feature.add_to(picture)
        self.picture: Picture = self._offers.limit(picture)
        self.on_picture(self.picture)

    def _status(self) -> str:
        scene, state, networked = self._scene, self._scene.state, self.match.networked
        if self._between_deals:
            return (
                words.HOLDING_UP if networked and any(isinstance(e, Asked) for e in self._pacer.queue) else ""
            )
        if self._stage is Stage.SCORE:
            return words.CHECKING
        if self._stage is not Stage.WATCHING or scene.taker is not None:
            return ""
        if state is None and networked:
            return words.SITTING_DOWN
        if state is None or state.to_move is None:
            return words.SHUFFLING
        return "" if state.to_move == self.voice.you else words.waiting_for(self.voice, state.to_move)

    def _ways_on(self) -> Iterator[Action]:
        if self._stage is Stage.CURTAIN:
            # Not Enter: one press too many by the last player would show the next one's hand.
            yield Action(" ", "go", words.SHOW_MY_CARDS, lambda: self._enter(Stage.TURN, self._turn))
        elif self._between_deals:
            yield Action("enter", "go", words.NEXT_DEAL, self._pacer.hurry)
        elif self._stage is Stage.WATCHING and self._audience.paced:
            yield Action("enter", "go", "", self._pacer.hurry, listed=False, guarded=False)
