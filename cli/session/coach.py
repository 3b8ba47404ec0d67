"""Advice before a move and a review after the deal, where the table allows them."""

import asyncio
from dataclasses import replace
from functools import partial

from cli.games import words_for
from cli.session.feature import Feature, NotNow
from cli.session.lesson import Lesson
from cli.session.picture import Action, Advice, News, Picture, Reading, Stage
from cli.session.review import Judge
from cli.settings import Settings
from cli.words import coach as words
from cli.words import review
from cli.words.phrases import joined
from cli.words.review import Decision
from cli.words.voice import Voice
from p2p.bots import advise
from p2p.device.events import Event, Rewound
from p2p.device.match import Match
from p2p.engine import View
from p2p.net.tasks import Tasks
from p2p.table.events import DealOver, Rejoined


class Coach(Feature):
    """Advice is about the turn in hand, and is forgotten the moment that it ends."""

    def __init__(self, match: Match, voice: Voice, settings: Settings) -> None:
        self._match, self._voice, self._settings = match, voice, settings
        self._game = words_for(match.rules)
        self._lesson = match if isinstance(match, Lesson) else None
        self._view: View | None = None
        self._advice: Advice | None = None
        self._advising: asyncio.Task[None] | None = None
        self._reviewing: asyncio.Task[None] | None = None
        self._decisions: list[tuple[View, str]] = []
        self._reviewable: Judge | None = None  # of the last finished deal

    def hear(self, event: Event) -> None:
        if isinstance(event, DealOver):
            choices = (Decision(event.deal, view, move) for view, move in self._decisions if view.legal[1:])
            self._reviewable = Judge(dict(enumerate(choices))) if self._decisions else None
            self._decisions = []
        elif isinstance(event, Rewound):
            kept = len(event.state.moves)
            self._decisions = [(view, move) for view, move in self._decisions if len(view.state.moves) < kept]
        elif isinstance(event, Rejoined):
            self._reviewable, self._decisions = None, []

    def enter(self, stage: Stage, view: View | None) -> None:
        view = view if stage is Stage.TURN else None
        if self._advising:
            self._advising.cancel()
        self._view, self._advice, self._advising = view, None, None
        if view and self._lesson and (planned := self._lesson.planned(view)):
            self._advice = Advice(planned.words, planned.move)
        elif view and self._unasked:
            self._hint()

    def played(self, view: View, move: str) -> None:
        self._decisions.append((view, move))

    def add_to(self, picture: Picture) -> Picture:
        hints, advice = self._match.hints, self._advice
        if self._lesson and picture.sheet:
            advice = Advice(self._lesson.plan.moral)
        if self._reviewing and picture.sheet:
            picture = replace(picture, status=words.THINKING)
        offer, can_review = partial(Action, for_guests=True), bool(picture.sheet and self._reviewable)
        actions = [
            offer("i", "hint", words.HINT, self._hint, listed=hints and bool(self._view), guarded=False),
            offer("r", "review", words.REVIEW, self._review, listed=hints and can_review),
        ]
        thinking = bool(self._advising or self._reviewing)
        return replace(picture, advice=advice, thinking=thinking).adding(actions=actions)

    def stop(self) -> None:
        for task in (self._advising, self._reviewing):
            if task:
                task.cancel()

    @property
    def _unasked(self) -> bool:
        match = self._match
        alone = not match.networked and self._voice.you is not None
        return bool(self._lesson) or (self._settings.coach and match.hints and alone)

    def _hint(self) -> None:
        """However often it is asked for, one turn costs this device one search."""
        if not self._match.hints:
            raise NotNow(words.NO_HINTS)
        if not self._view:
            raise NotNow(words.NOT_NOW)
        if self._advice:
            self._advice = replace(self._advice, times_asked=self._advice.times_asked + 1)
        elif not self._advising:
            self._advising = Tasks().start(self._advise(self._view))

    async def _advise(self, view: View) -> None:
        advice = await asyncio.to_thread(advise, view)
        first_turn = self._unasked and not self._decisions and not self._reviewable
        aim = self._game.aim(self._voice, view.state) if first_turn else ""
        text = joined(aim, words.TRY.format(move=self._game.move_name(advice.move)), advice.why)
        self._advice, self._advising = Advice(text, advice.move), None
        self.tell(News())

    def _review(self) -> None:
        if not self._match.hints:
            raise NotNow(words.NO_HINTS)
        if not self._reviewable:
            raise NotNow(words.NO_DEAL)
        self._reviewing = self._reviewing or Tasks().start(self._look_back(self._reviewable))

    async def _look_back(self, judge: Judge) -> None:
        """However often it is asked for, one deal is judged once."""
        judged = [(decision, await judge.judgement(at)) for at, decision in judge.decisions.items()]
        lines = tuple(review.of_a_deal(self._voice, self._game.move_name, judged))
        self._reviewing = None
        self.tell(News(reading=Reading(words.REVIEW_TITLE, lines)))
