"""The questions about who plays: going on without someone, changing tables, and letting someone in."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from cli.session.feature import Feature
from cli.session.picture import Action, Alert, Confirmation, News, Picture
from cli.words import absence as words
from cli.words.voice import Voice
from p2p.device.events import Event, OtherTable, Questions, SeatRequest, Vote, Waiting
from p2p.device.match import Match
from p2p.i18n import joined
from p2p.table.events import Committed, Cut, Dropped, Rejoined, Returned, SeedLost


class Absence(Feature):
    """Puts a device's questions to one audience. Any of its people may answer, and the first answer stands.

    A guest who only watches from a phone has no say.
    """

    def __init__(self, match: Match, voice: Voice, has_say: bool) -> None:
        self._match, self._voice, self._action = match, voice, partial(Action, for_phones=has_say)
        self._waiting, self._questions = Waiting(()), Questions()
        self._seed_lost: SeedLost | None = None
        self._begun, self._went_alone = match.resumed, False

    def hear(self, event: Event) -> None:
        match event:
            case Waiting():
                self._waiting = event
            case Questions(refused_by=refused_by, declined_by=declined_by):
                before, self._questions = self._questions, event
                if refused_by and not before.refused_by:
                    self.tell(News((words.refused(self._voice, refused_by),)))
                if declined_by and not before.declined_by:
                    self.tell(News((words.declined(self._voice, declined_by),)))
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
            picture = picture.ending_with(words.OWN_ENDING)
        other = self._questions.other_table
        if other and other.answer is not False:  # it comes first, and may settle the rest
            return picture.adding(alerts=[self._invitation(other)])
        later = [self._second_thought(other)] if other else []
        return picture.adding(alerts=() if picture.ending else self._alerts(), actions=later)

    def _alerts(self) -> Iterator[Alert]:
        questions = self._questions
        if self._seed_lost:
            yield Alert(words.seed_lost(self._seed_lost.deal))
        elif questions.vote:
            yield self._ballot(questions.vote)
        elif self._waiting.seats:
            yield self._missing(self._waiting)
        elif questions.seat_request:
            yield self._admission(questions.seat_request)
        if self._voice.you in questions.leaving or set(self._match.humans) & set(questions.leaving):
            stay = partial(self._match.leave_after_deal, self._match.humans, False)
            yield Alert(words.LEAVING_SOON, (Action("b", "stay", words.STAY_AFTER_ALL, stay),))

    def _missing(self, waiting: Waiting) -> Alert:
        if not self._match.players:  # an onlooker has no vote
            return Alert(self._who_is_missing(waiting))
        confirm, propose = None, self._match.propose
        if waiting.alone and waiting.gone != waiting.seats:
            details = (*words.ALONE, words.SECOND_ENDING) if waiting.may_be_over else words.ALONE
            confirm = Confirmation(words.GO_ON_ALONE, details, words.GO_ON, words.KEEP_WAITING)
        if waiting.after_forfeit is None:
            label = words.GO_ON_BY_ONESELF if waiting.alone else words.GO_ON_WITH_A_BOT
            actions, seat_them = (
                [self._action("g", "redeal", label, partial(propose, True), confirm)],
                words.GO_ON_AND_SEAT,
            )
        else:
            forfeit, redeal = (
                (words.FORFEIT_ALONE, words.REDEAL_ALONE) if waiting.alone else (words.FORFEIT, words.REDEAL)
            )
            seat_them = words.FORFEIT_AND_SEAT
            actions = [
                self._action("f", "forfeit", forfeit, partial(propose, False), confirm),
                self._action("g", "redeal", redeal, partial(propose, True), confirm),
            ]
        if waiting.successor:
            label = seat_them.format(name=waiting.successor)
            actions.append(self._action("u", "seat them", label, partial(propose, False, True)))
        return Alert(self._who_is_missing(waiting), tuple(actions), words.stakes(self._voice, waiting))

    def _who_is_missing(self, waiting: Waiting) -> str:
        if not self._begun and not waiting.gone:
            return words.not_seated(self._voice, waiting.seats)
        if waiting.may_be_over:
            return words.MAY_BE_OVER
        if waiting.cut_off:
            return joined(words.CUT_OFF, words.CHECK_THE_NETWORK)
        return words.missing(self._voice, waiting)

    def _ballot(self, vote: Vote) -> Alert:
        if self._match.players.keys() & vote.seats:
            return Alert(words.MOVE_TO_STAY)
        if not vote.must_answer:
            return Alert(words.OTHERS_TO_ANSWER)
        yes = self._action("y", "yes", words.GO_ON, partial(self._vote, True))
        no = self._action("n", "no", words.KEEP_WAITING, partial(self._vote, False))
        return Alert(words.vote(self._voice, vote), (yes, no))

    def _invitation(self, other: OtherTable) -> Alert:
        if other.answer:
            stay = self._action("n", "no", words.STAY_HERE, partial(self._change_table, False))
            return Alert(words.going_back(other) if other.way == "merge" else words.SEAT_IS_COMING, (stay,))
        yes = self._action("y", "yes", words.GO[other.way], partial(self._change_table, True))
        no = self._action("n", "no", words.STAY_HERE, partial(self._change_table, False))
        return Alert(
            joined(words.other_table(self._voice, other), words.outlook(self._voice, other)), (yes, no)
        )

    def _second_thought(self, other: OtherTable) -> Action:
        """The action by which a person who has said no to another table may still go there."""
        label, details = words.GO[other.way], (words.outlook(self._voice, other), words.KEPT)
        confirm = Confirmation(words.ASK_TO_GO[other.way], details, label, words.STAY_HERE)
        return self._action("j", "join", label, partial(self._change_table, True), confirm)

    def _admission(self, request: SeatRequest) -> Alert:
        yes = self._action("y", "yes", words.LET_THEM_SIT, partial(self._admit, True))
        no = self._action("n", "no", words.KEEP_THE_BOT, partial(self._admit, False))
        return Alert(words.seat_request(self._voice, request), (yes, no))

    # Each answer takes its question away at once. The device then says what has come of it.

    def _vote(self, yes: bool) -> None:
        self._questions = replace(self._questions, vote=None)
        self._match.vote(yes)

    def _change_table(self, yes: bool) -> None:
        self._questions = replace(self._questions, other_table=None)
        self._match.change_table(yes)

    def _admit(self, yes: bool) -> None:
        self._questions = replace(self._questions, seat_request=None)
        self._match.admit(yes)
