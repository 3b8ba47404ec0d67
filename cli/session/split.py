"""Meeting the other side of a table that has split, and the question of changing games."""

from dataclasses import replace
from functools import partial

from cli.session.feature import Feature
from cli.session.picture import Action, Alert, Confirmation, News, Picture
from cli.words import split as words
from cli.words.phrases import joined
from cli.words.voice import Voice
from p2p.device.events import Event, Met, Prospect, Waiting
from p2p.device.match import Match


class Split(Feature):
    def __init__(self, match: Match, voice: Voice) -> None:
        self._match, self._voice = match, voice
        self._met, self._waiting = Met(()), Waiting(())

    def hear(self, event: Event) -> None:
        if isinstance(event, Waiting):
            self._waiting = event
        if not isinstance(event, Met):
            return
        before, self._met = self._met, event
        is_news = (event.seats, event.course) != (before.seats, before.course)
        in_the_alert = bool(self._waiting.seats) and set(self._waiting.seats) <= set(event.seats)
        if is_news and event.seats and event.course in ("stay", "apart") and not in_the_alert:
            self.tell(News((words.situation(self._voice, event),)))

    def add_to(self, picture: Picture) -> Picture:
        met, prospect = self._met, self._met.prospect
        if picture.ending or prospect is None:
            return picture
        if met.must_answer:
            return picture.adding(alerts=[self._question(prospect)])
        if met.course == "both back":
            return picture.adding(alerts=[Alert(words.consent_given(prospect))])
        return picture.adding(actions=[self._choice(prospect)])

    def _question(self, prospect: Prospect) -> Alert:
        text = joined(words.situation(self._voice, self._met), words.outlook(self._voice, prospect))
        yes = Action("y", "yes", words.way(prospect), partial(self._answer, True))
        return Alert(text, (yes, Action("n", "no", words.STAY, partial(self._answer, False))))

    def _choice(self, prospect: Prospect) -> Action:
        """No rule leads that way, or the person has said no, but they may still go."""
        details = words.outlook(self._voice, prospect), words.KEPT
        confirm = Confirmation(words.question(prospect), details, words.way(prospect), words.STAY)
        return Action("j", "join", words.way(prospect), partial(self._answer, True), confirm)

    def _answer(self, yes: bool) -> None:
        self._met = replace(self._met, prospect=None)  # until the device says what has come of it
        self._match.merge(yes)
