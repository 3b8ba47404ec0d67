"""Advice before a move, where the table allows it."""

import asyncio
from dataclasses import replace

from cli.games import words_for
from cli.session.feature import Feature, NotNow
from cli.session.lesson import Lesson
from cli.session.picture import Action, AdvicePicture, News, Picture, Stage
from cli.settings import Settings
from cli.words import coach as words
from cli.words.voice import Voice
from p2p.bots import advise
from p2p.device.match import Match
from p2p.engine import View
from p2p.i18n import joined
from p2p.net.tasks import start_task


class Coach(Feature):
    """The feature that gives hints.

    Advice is about the turn in hand, and is forgotten the moment that it ends.
    """

    def __init__(self, match: Match, voice: Voice, settings: Settings) -> None:
        self._match, self._voice, self._settings = match, voice, settings
        self._game = words_for(match.rules)
        self._lesson = match if isinstance(match, Lesson) else None
        self._view: View | None = None
        self._advice: AdvicePicture | None = None
        self._advising: asyncio.Task[None] | None = None
        self._has_played = False

    def enter(self, stage: Stage, view: View | None) -> None:
        view = view if stage is Stage.TURN else None
        if self._advising:
            self._advising.cancel()
        self._view, self._advice, self._advising = view, None, None
        if view and self._lesson and (planned := self._lesson.planned(view)):
            self._advice = AdvicePicture(planned.words, planned.move)
        elif view and self._unasked:
            self._hint()

    def played(self, view: View, move: str) -> None:
        self._has_played = True

    def add_to(self, picture: Picture) -> Picture:
        advice = AdvicePicture(self._lesson.plan.moral) if self._lesson and picture.sheet else self._advice
        listed = self._match.hints and bool(self._view)
        hint = Action("i", "hint", words.HINT, self._hint, listed=listed, for_phones=True, guarded=False)
        return replace(picture, advice=advice, thinking=bool(self._advising)).adding(actions=[hint])

    def stop(self) -> None:
        if self._advising:
            self._advising.cancel()

    @property
    def _unasked(self) -> bool:
        """Whether advice is given at every turn, without being asked for."""
        match = self._match
        alone = not match.networked and self._voice.you is not None
        return bool(self._lesson) or (self._settings.coach and match.hints and alone)

    def _hint(self) -> None:
        """Begin working out advice for the turn in hand. Raises `NotNow`.

        However often it is asked for, one turn costs this device one search.
        """
        if not self._match.hints:
            raise NotNow(words.NO_HINTS)
        if not self._view:
            raise NotNow(words.NOT_NOW)
        if self._advice:
            self._advice = replace(self._advice, times_asked=self._advice.times_asked + 1)
        elif not self._advising:
            self._advising = start_task(self._advise(self._view))

    async def _advise(self, view: View) -> None:
        """Work out advice in a thread, and show it."""
        advice = await asyncio.to_thread(advise, view)
        first_turn = self._unasked and not self._has_played
        aim = self._game.aim(self._voice, view.state) if first_turn else ""
        text = joined(aim, words.TRY.format(move=self._game.move_name(advice.move)), advice.why)
        self._advice, self._advising = AdvicePicture(text, advice.move), None
        self.tell(News())
