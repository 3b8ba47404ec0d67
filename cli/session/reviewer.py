"""The review of a finished deal, where the table allows it."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cli.games import words_for
from cli.session.feature import Feature, NotNow
from cli.session.picture import Action, News, Picture, Reading
from cli.session.review import Judge, decisions
from cli.words import coach as words
from cli.words.review import Decision, of_a_deal
from cli.words.voice import Voice
from p2p.device.events import Event
from p2p.device.match import Match, PlayedDeal
from p2p.net.tasks import start_task
from p2p.table.events import Cheated, Committed, MatchOver, Verified


class Reviewer(Feature):
    """The feature that offers a deal's review.

    It reads each deal from the record, by `as_played`, so it needs to have seen none of the play.
    """

    def __init__(
        self,
        match: Match,
        voice: Voice,
        seats: tuple[int, ...],
        as_played: Callable[[int], PlayedDeal | None],
    ) -> None:
        self._match, self._voice, self._as_played = match, voice, as_played
        self._people = {seat: match.names[seat] for seat in seats}
        self._finished: list[int] = []  # the deals whose scores the audience has come to, the latest first
        self._judges: dict[tuple[int, tuple[str, ...]], Judge] = {}  # by a deal's number and its moves
        self._reviewing: asyncio.Task[None] | None = None

    def add_to(self, picture: Picture) -> Picture:
        if not self._people:  # Help lists the key for an onlooker too
            return picture.adding(
                actions=[Action("r", "review", words.REVIEW, lambda: self._review([]), listed=False)]
            )
        on_show = picture.sheet.deal if picture.sheet else picture.deal - 1
        self._finished = [sheet.deal for sheet in reversed(picture.sheets) if sheet.deal <= on_show]
        # On a turn, the key may be the first letter of a call. At a score it is harmless, however early.
        offer = partial(Action, label=words.REVIEW, for_phones=True, guarded=picture.turn is not None)
        listed = self._match.hints and picture.sheet is not None
        actions = [offer("r", "review", act=lambda: self._review(self._finished), listed=listed)]
        if self._match.hints:
            of_deal = {
                deal: offer("", f"review {deal}", act=partial(self._review, [deal]), listed=False)
                for deal in self._finished
            }
            actions += of_deal.values()
            sheets = tuple(replace(sheet, review=of_deal.get(sheet.deal)) for sheet in picture.sheets)
            sheet = picture.sheet and replace(picture.sheet, review=of_deal.get(picture.sheet.deal))
            picture = replace(picture, sheet=sheet, sheets=sheets)
        if self._reviewing:
            picture = replace(
                picture, thinking=True, status=words.THINKING if picture.sheet else picture.status
            )
        return picture.adding(actions=actions)

    def stop(self) -> None:
        if self._reviewing:
            self._reviewing.cancel()

    def _review(self, deals: list[int]) -> None:
        """Begin a review of one of these deals, in place of any under way. Raises `NotNow`."""
        if not self._people:
            raise NotNow(words.NO_SEAT)
        if not self._match.hints:
            raise NotNow(words.NO_REVIEWS)
        if not deals:
            raise NotNow(words.NO_DEAL)
        self.stop()
        self._reviewing = start_task(self._look_back(deals))

    async def _look_back(self, deals: list[int]) -> None:
        """Review the first of these deals that gave the audience a choice, as one thrown in may not."""
        await self._until_opened(deals[0])
        deal = next((deal for deal in map(self._as_played, deals) if not deal or self._choices(deal)), None)
        if deal:  # however often it is asked for, one deal is judged once
            judge = self._judges.setdefault(
                (deal.number, deal.moves), Judge(dict(enumerate(self._choices(deal))))
            )
            judged = [(decision, await judge.judgement(at)) for at, decision in judge.decisions.items()]
            number, lines = (
                deal.number,
                tuple(of_a_deal(self._voice, words_for(self._match.rules).move_name, judged)),
            )
        else:
            number = deals[0]
            lines = ((words.NO_CHOICES if self._as_played(number) else words.NOT_OPENED).format(deal=number),)
        self._reviewing = None
        self.tell(News(reading=Reading(words.REVIEW_TITLE.format(deal=number), lines)))

    def _choices(self, deal: PlayedDeal) -> list[Decision]:
        """The audience's own decisions, and not those of a bot or an earlier player in the same seat."""
        own = {seat for seat, name in self._people.items() if deal.people.get(seat) == name}
        return [decision for decision in decisions(deal) if decision.seat in own]

    async def _until_opened(self, number: int) -> None:
        """Wait until a deal's seeds are open, or never will be.

        A score is shown a moment before the last seed has come.
        """
        if self._as_played(number):
            return
        settled = asyncio.Event()

        def listen(event: Event) -> None:
            match event:
                case Verified(deal) if deal >= number:
                    settled.set()
                case Committed(deal) if deal > number:
                    settled.set()
                case MatchOver() | Cheated():
                    settled.set()

        unsubscribe = self._match.subscribe(listen)
        try:
            await settled.wait()
        finally:
            unsubscribe()
