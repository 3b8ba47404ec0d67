"""A device that has gone quiet, the vote to go on without it, and the way back to a seat."""

from collections.abc import Iterator
from functools import partial

from cli.session.feature import Feature
from cli.session.picture import Action, Alert, Confirmation, News, Picture
from cli.words import absence as words
from cli.words.phrases import joined
from cli.words.split import situation
from cli.words.voice import Voice
from p2p.device.events import Event, LeftOut, Met, VoteCalled, VoteClosed, Waiting
from p2p.device.match import Match
from p2p.table.events import Committed, Cut, Dropped, Rejoined, Returned, SeedLost


class Absence(Feature):
    def __init__(self, match: Match, voice: Voice) -> None:
        self._match, self._voice = match, voice
        self._waiting, self._met, self._left_out = Waiting(()), Met(()), LeftOut(())
        self._vote: VoteCalled | None = None
        self._seed_lost: SeedLost | None = None
        self._begun, self._went_alone = match.resumed, False

    def hear(self, event: Event) -> None:
        match event:
            case Waiting():
                self._waiting = event
            case Met():
                self._met = event
            case LeftOut():
                self._left_out = event
            case VoteCalled():
                self._vote = event
            case VoteClosed(refused_by):
                vote, self._vote = self._vote, None
                # A device also says no by itself, once it hears the missing one. That needs no telling.
                if vote and refused_by and set(vote.seats) <= set(self._waiting.seats):
                    self.tell(News((words.refused(self._voice, refused_by, vote),)))
            case SeedLost():
                self._seed_lost = event
            case Dropped():
                self._seed_lost = None
                self._went_alone = event.alone and not self._match.players.keys().isdisjoint(event.by)
            case Rejoined() | Returned():
                self._went_alone = False
            case Cut() | Committed():
                self._begun = True

    def add_to(self, picture: Picture) -> Picture:
        if picture.ending and self._went_alone:
            return picture.ending_with(words.OWN_ENDING)
        if picture.ending or self._met.must_answer:  # that question comes first, and may settle the rest
            return picture
        return picture.adding(alerts=self._alerts())

    def _alerts(self) -> Iterator[Alert]:
        if self._left_out.by:
            yield self._way_back(self._left_out)
        elif self._seed_lost:
            yield Alert(words.seed_lost(self._seed_lost.deal))
        elif self._vote:
            yield self._ballot(self._vote)
        elif self._waiting.seats:
            yield self._missing(self._waiting)

    def _missing(self, waiting: Waiting) -> Alert:
        if not self._match.players:  # an onlooker has no vote
            return Alert(self._who_is_missing(waiting))
        confirm, labels, ask = None, (words.FORFEIT, words.REDEAL), words.WAIT_OR_VOTE
        if waiting.alone:
            details = (*words.ALONE, words.SECOND_ENDING) if waiting.may_be_over else words.ALONE
            confirm = Confirmation(words.GO_ON_ALONE, details, words.GO_ON, words.KEEP_WAITING)
            labels, ask = (words.FORFEIT_ALONE, words.REDEAL_ALONE), "" if waiting.cut_off else words.WAIT
        if self._met.finished and self._met.course == "stay" and set(waiting.seats) <= set(self._met.seats):
            ask = ""  # waiting would be in vain
        forfeit = Action("f", "forfeit", labels[0], partial(self._match.propose, False), confirm)
        redeal = Action("g", "redeal", labels[1], partial(self._match.propose, True), confirm)
        return Alert(
            self._who_is_missing(waiting), (forfeit, redeal) if waiting.can_forfeit else (redeal,), ask
        )

    def _who_is_missing(self, waiting: Waiting) -> str:
        if not self._begun:
            return words.not_seated(self._voice, waiting.seats)
        if waiting.may_be_over:
            return words.MAY_BE_OVER
        if waiting.cut_off:
            return joined(words.CUT_OFF, words.CHECK_THE_NETWORK)
        if set(waiting.seats) <= set(self._met.seats):
            return situation(self._voice, self._met)
        return words.quiet(self._voice, waiting)

    def _way_back(self, left_out: LeftOut) -> Alert:
        if left_out.prospect is None:
            return Alert(words.SEAT_IS_COMING)
        back = Action("b", "back", words.TAKE_SEAT_BACK, self._match.take_seat_back)
        return Alert(words.left_out(self._voice, left_out.by, left_out.prospect), (back,))

    def _ballot(self, vote: VoteCalled) -> Alert:
        if self._match.players.keys() & vote.seats:
            return Alert(words.MOVE_TO_STAY)
        question = words.vote(self._voice, vote)
        if not vote.must_answer:
            return Alert(joined(question, words.OTHERS_TO_ANSWER))
        yes = Action("y", "yes", words.GO_ON, partial(self._answer, vote, True))
        no = Action("n", "no", words.KEEP_WAITING, partial(self._answer, vote, False))
        return Alert(question, (yes, no))

    def _answer(self, vote: VoteCalled, yes: bool) -> None:
        self._vote = VoteCalled(vote.seats, vote.redeal, must_answer=False)
        self._match.vote(yes)
