"""Advice before a move and a review after the deal, where the table allows them."""

import asyncio
from dataclasses import replace

from cli.games import words_for
from cli.session.feature import Feature, NotNow
from cli.session.lesson import Lesson
from cli.session.picture import Action, Advice, News, Picture, Reading
from cli.settings import Settings
from cli.words import coach as words
from cli.words.phrases import joined
from cli.words.voice import Voice
from p2p.bots import advise, review
from p2p.device.events import Event
from p2p.device.match import Match
from p2p.engine import View
from p2p.net.tasks import Tasks
from p2p.table.events import DealOver, Rejoined


class Coach(Feature):
    """Advice is about the turn in hand, and is forgotten the moment that it ends."""

    def __init__(self, match: Match, voice: Voice, settings: Settings) -> None:
        self._match, self._voice, self._settings = match, voice, settings
        self._game, self._tasks = words_for(match.rules), Tasks()
        self._lesson = match if isinstance(match, Lesson) else None
        self._view: View | None = None
        self._advice: Advice | None = None
        self._advising: asyncio.Task[None] | None = None
        self._reviewing: asyncio.Task[None] | None = None
        self._decisions: list[tuple[View, str]] = []
        self._reviewable: list[tuple[View, str]] = []

    def hear(self, event: Event) -> None:
        if isinstance(event, DealOver):
            self._reviewable, self._decisions = self._decisions, []
        elif isinstance(event, Rejoined):
            self._reviewable, self._decisions = [], []

    def consider(self, view: View | None) -> None:
        """A turn has begun, or with None it has ended."""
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
        elif self._reviewing and picture.sheet:
            picture = replace(picture, status=words.THINKING)
        can_review = bool(hints and picture.sheet and self._reviewable)
        actions = [
            Action(
                "i",
                "hint",
                words.HINT,
                self._hint,
                listed=hints and bool(self._view),
                for_guests=True,
                guarded=False,
            ),
            Action("r", "review", words.REVIEW, self._review, listed=can_review),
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
            self._advising = self._tasks.start(self._advise(self._view))

    async def _advise(self, view: View) -> None:
        advice = await asyncio.to_thread(advise, view)
        first_turn = self._unasked and not self._decisions and not self._reviewable
        aim = self._game.aim(self._voice, view.state) if first_turn else ""
        text = joined(aim, words.advice(self._game.move_name(advice.move), advice.why))
        self._advice, self._advising = Advice(text, advice.move), None
        self.tell(News())

    def _review(self) -> None:
        if not self._match.hints:
            raise NotNow(words.NO_HINTS)
        if not self._reviewable:
            raise NotNow(words.NO_DEAL)
        self._reviewing = self._reviewing or self._tasks.start(self._look_back())

    async def _look_back(self) -> None:
        """The moves of the last finished deal that the coach would have made otherwise."""
        name = self._game.move_name
        lines = tuple(
            words.regret(self._voice, regret.view, name(regret.played), name(regret.better), regret.why)
            for regret in await asyncio.to_thread(review, self._reviewable)
        )
        self._reviewing = None
        self.tell(News(reading=Reading(words.REVIEW_TITLE, lines or (words.NO_REGRETS,))))
