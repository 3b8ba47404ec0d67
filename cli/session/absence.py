"""A device that has gone quiet, the vote to go on without it, and the way back to a seat."""

from collections.abc import Iterator
from functools import partial

from cli.session.feature import Feature
from cli.session.picture import Action, Alert, Picture
from cli.session.roster import Roster
from cli.words import absence as words
from cli.words.voice import Voice
from p2p.device.events import Event, VoteCalled, VoteClosed, Waiting
from p2p.device.match import Match
from p2p.engine.cards import SEATS
from p2p.table.events import Committed, Cut, Returned, Seats


class Absence(Feature):
    def __init__(self, match: Match, voice: Voice, roster: Roster) -> None:
        self._match, self._voice, self._roster = match, voice, roster
        self._waiting = Waiting(())
        self._vote: VoteCalled | None = None
        self._begun = match.resumed
        self._asked_back = False

    def hear(self, event: Event) -> None:
        match event:
            case Waiting():
                self._waiting = event
            case VoteCalled():
                self._vote = event
            case VoteClosed():
                self._vote = None
            case Cut() | Committed():
                self._begun = True
            case Returned(seats=seats) if self._match.players.keys() & seats:
                self._asked_back = False

    def add_to(self, picture: Picture) -> Picture:
        return picture if picture.ending else picture.adding(alerts=self._alerts())

    def _alerts(self) -> Iterator[Alert]:
        if by := next((by for seat, by in self._roster.dropped.items() if seat in self._match.players), None):
            yield self._left_out(by)
        elif self._vote:
            yield self._ballot(self._vote)
        elif self._waiting.seats:
            yield self._missing(self._waiting)

    def _missing(self, waiting: Waiting) -> Alert:
        actions = (
            Action("f", "forfeit", words.FORFEIT, partial(self._match.propose, False)),
            Action("g", "redeal", words.REDEAL, partial(self._match.propose, True)),
        )
        return Alert(self._who_is_missing(waiting), actions, words.WAIT_OR_VOTE)

    def _who_is_missing(self, waiting: Waiting) -> str:
        if not self._begun:
            return words.not_seated(self._voice, waiting.seats)
        devices = {self._match.seats[seat].device for seat in waiting.seats}
        nobody_left = {*waiting.seats, *self._match.players, *self._roster.dropped} == set(SEATS)
        if nobody_left and len(devices) > 1 and not waiting.answering:
            return words.ALL_QUIET
        return words.quiet(self._voice, waiting)

    def _left_out(self, by: Seats) -> Alert:
        if self._asked_back:
            return Alert(words.SEAT_IS_COMING)
        back = Action("b", "back", words.TAKE_SEAT_BACK, self._ask_back)
        return Alert(words.left_out(self._voice, by), (back,))

    def _ask_back(self) -> None:
        self._asked_back = True
        self._match.take_seat_back()

    def _ballot(self, vote: VoteCalled) -> Alert:
        question = words.vote(self._voice, vote)
        if not vote.must_answer:
            return Alert(f"{question} {words.OTHERS_TO_ANSWER}")
        yes = Action("y", "yes", words.GO_ON, partial(self._answer, vote, True))
        return Alert(
            question, (yes, Action("n", "no", words.KEEP_WAITING, partial(self._answer, vote, False)))
        )

    def _answer(self, vote: VoteCalled, yes: bool) -> None:
        self._vote = VoteCalled(vote.seats, vote.redeal, must_answer=False)
        self._match.vote(yes)
