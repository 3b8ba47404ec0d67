"""How a session ends: by going on to what comes next, or by leaving."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from cli.failure import PersonLeft
from cli.session.feature import Feature
from cli.session.lesson import Lesson
from cli.session.picture import Action, Confirmation, Picture, Stage
from cli.session.playback import Audience
from cli.words import table as words
from p2p.device.events import Event
from p2p.device.match import Match
from p2p.engine import View
from p2p.table.events import Left as SeatsLeft
from p2p.table.events import Moved, Seated


class FollowUp(Feature):
    """What a match leads to, where that is not a rematch."""

    afterwards: str
    is_needed = False  # others depend on this device, so one who gives up a seat stays in the room

    def parting(self) -> Confirmation | None:
        """What to ask before leaving, when no seat in this match is at stake."""


class Rematch(Feature):
    """The feature that marks a match as a rematch, and notes whether a person has moved in it.

    On one computer it is not kept if it is left before any person has moved: it would bury a real one.
    """

    given_up = False

    def __init__(self, match: Match) -> None:
        self._match, self.is_empty = match, not match.networked

    def hear(self, event: Event) -> None:
        if isinstance(event, Moved) and self._match.seats[event.seat].kind != "bot":
            self.is_empty = False


class Leaving(Feature):
    """The feature that offers the ways out of a session.

    `skip_to_the_end` shows whatever is left without stopping.
    """

    def __init__(
        self,
        match: Match,
        audience: Audience,
        skip_to_the_end: Callable[[], None],
        features: Sequence[Feature],
    ) -> None:
        self._match, self._audience, self._skip_to_the_end = match, audience, skip_to_the_end
        self._follow_up = next((feature for feature in features if isinstance(feature, FollowUp)), None)
        self._rematch = next((feature for feature in features if isinstance(feature, Rematch)), None)
        self._at_end = False
        self.goes_on: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    def hear(self, event: Event) -> None:
        """End the session if its seats change.

        A session is for fixed seats, so it ends when its people give theirs up, or gain one.
        """
        seats = self._audience.seats
        if self._audience.on_phone:
            return
        if isinstance(event, SeatsLeft) and seats and set(seats) <= set(event.seats):
            self._finish(self._follow_up is not None and self._follow_up.is_needed)
        elif isinstance(event, Seated) and event.seat in self._match.humans and event.seat not in seats:
            self._finish(True)

    def enter(self, stage: Stage, view: View | None) -> None:
        self._at_end |= stage is Stage.END
        is_asked = self._audience.attended and (self._audience.seats or self._audience.paced)
        if stage is Stage.END and not is_asked:
            self._finish(self._follow_up is not None)

    @property
    def way_out(self) -> Action:
        """The action that leaves, with whatever second question is called for just now."""
        leave = Action("escape", "quit", words.LEAVE, self._leave, guarded=self._decided)
        if self._follow_up and self._audience.attended and (self._decided or not self._match.players):
            return replace(leave, confirm=self._follow_up.parting())
        is_kept = self._match.record and not (self._rematch and self._rematch.is_empty)
        if self._decided or not (self._audience.attended and is_kept):
            return leave
        if not (self._match.has_company and self._match.humans):
            return replace(
                leave, confirm=Confirmation(words.LEAVE_THE_MATCH, words.SAVED, words.LEAVE, words.STAY)
            )
        after_deal = partial(self._match.leave_after_deal, self._match.humans)
        details = words.AFTER_THIS_DEAL, words.AT_ONCE if self._match.networked else words.AT_ONCE_WITH_PHONES
        return replace(
            leave,
            confirm=Confirmation(
                words.LEAVE_THE_MATCH, (*details, words.COME_BACK), words.LEAVE_NOW, words.STAY
            ),
            instead=(Action("d", "later", words.LEAVE_AFTER_DEAL, after_deal),),
        )

    def add_to(self, picture: Picture) -> Picture:
        match, go_on = self._match, partial(self._finish, True)
        if picture.stage is Stage.END and not self.goes_on.done():
            if follow_up := match if isinstance(match, Lesson) else self._follow_up:
                way_on = Action("enter", "yes", follow_up.afterwards, go_on)
            else:  # not Enter, which has meant "next deal" all evening
                way_on = Action("y", "yes", words.REMATCH if match.record else words.PLAY_AGAIN, go_on)
            picture = replace(picture, actions=(way_on, *picture.actions))
        return picture.adding(actions=[self.way_out])

    @property
    def _decided(self) -> bool:
        """Whether there is nothing left to play. A lesson or an open deal ends with no match won."""
        return self._at_end or self._match.ending is not None

    def _leave(self) -> None:
        if self._rematch and self._rematch.is_empty and not self._decided:
            self._rematch.given_up = True
            raise PersonLeft(words.LEFT_THE_TABLE)
        if not self._decided:
            if self._match.players:
                self._match.leave_now()
            raise left(self._match)
        self._finish(False)
        self._skip_to_the_end()

    def _finish(self, goes_on: bool) -> None:
        if not self.goes_on.done():
            self.goes_on.set_result(goes_on)


def left(match: Match) -> PersonLeft:
    """The exception that says that a person has left, and whether they can come back.

    Nothing is kept of a lesson or an open deal, so there is no coming back to one.
    """
    return PersonLeft(words.LEFT_THE_MATCH if match.record and match.players else words.LEFT_THE_TABLE)
