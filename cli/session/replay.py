"""A recorded match as a row of moments, to be stepped through in either direction with every hand face up."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Literal

from cli.failure import INTERRUPTED, Failure
from cli.games import Fact, words_for
from cli.session.feature import NotNow
from cli.session.known_deal import KnownDeal
from cli.session.open_match import OpenMatch, WrittenDeal
from cli.session.picture import Ending, News, Picture, Stage
from cli.session.review import Judge, chance_at, chances, decisions
from cli.session.scene import Scene, score_sheet
from cli.words import review as words
from cli.words.events import deal_begins
from cli.words.review import Chance
from cli.words.table import match_board
from cli.words.voice import Voice
from p2p.bots.judge_pool import JudgePool
from p2p.device.match import Match
from p2p.device.players import Player
from p2p.engine import Rules
from p2p.engine.cards import SEATS
from p2p.table.deal import Deal
from p2p.table.events import Committed, DealOver, Dealt, MatchOver, Moved, TableEvent

Stride = Literal["move", "trick", "deal"]


@dataclass(frozen=True)
class Moment:
    """One step of a replay."""

    scene: Scene
    event: TableEvent  # what has just happened
    lines: tuple[str, ...]  # the same in words
    log: tuple[str, ...]  # the whole deal so far

    def is_stop_for(self, stride: Stride) -> bool:
        """Whether a step of that size may end here."""
        if stride == "deal":
            return self.log == self.lines  # it is the deal's first
        mid_trick = bool(self.scene.face_up) and self.scene.taker is None
        return stride == "move" or not mid_trick


class Replay:
    """The moments of a match, the one on show, and the coach's judgements. One of `deals` must be over."""

    def __init__(
        self,
        rules: Rules,
        names: Sequence[str],
        deals: Sequence[Deal],
        bottom: int = 0,
        pool: JudgePool | None = None,
    ) -> None:
        bots = [at for at, seat in enumerate(deals[0].lineup.seats) if seat.kind == "bot"]
        self.rules, self.voice = rules, Voice(names, bots=bots)
        self.at, self.bottom = 0, bottom
        self.moments: list[Moment] = []
        self.judge = Judge({}, pool)
        # Both are clear while `read_on` is at work.
        self.whole, self.checked = asyncio.Event(), asyncio.Event()
        self.on_change: Callable[[], None] = lambda: None
        self._deals: dict[int, Deal] = {}
        for deal in deals:
            if deal.how:
                self._add(deal)
        self.whole.set()
        self.checked.set()

    def read_on(self, deals: Iterator[Deal], check: Callable[[], Future[None]]) -> Awaitable[None]:
        """Mark the replay as unchecked, and return the work that adds its other deals and checks it."""

        async def read() -> None:
            while deal := await asyncio.to_thread(next, deals, None):
                at_the_end = 0 < self.at == len(self.moments) - 1
                self._add(deal)
                if at_the_end:  # End was pressed before the end was known
                    self.at = len(self.moments) - 1
                self.on_change()
            self.whole.set()
            await asyncio.wrap_future(check())
            self.checked.set()
            self.on_change()

        self.whole.clear()
        self.checked.clear()
        return read()

    def _add(self, deal: Deal) -> None:
        """Add a deal's moments, and give its decisions to the judge."""
        self._deals[deal.number] = deal
        moments = list(self._moments(deal))
        places = {
            len(moment.event.state.moves) - 1: at
            for at, moment in enumerate(moments, start=len(self.moments))
            if isinstance(moment.event, Moved)
        }
        self.moments += moments
        self.judge.add({places[decision.index]: decision for decision in decisions(deal)})

    @property
    def chances(self) -> list[Chance]:
        return chances(list(self._deals.values()))

    def step(self, by: Literal[-1, 1], stride: Stride) -> None:
        """Go to the next stop in that direction or, with none left, as far as there is to go."""
        ahead = range(self.at + by, len(self.moments) if by > 0 else -1, by)
        stops = (at for at in ahead if self.moments[at].is_stop_for(stride))
        self.at = next(stops, ahead[-1] if ahead else self.at)

    async def jump(self, by: Literal[-1, 1], own: bool) -> str:
        """Go to a costly move and to its player's seat, or say why not. `own` keeps to the bottom seat's."""
        await self.whole.wait()
        found = await self.judge.costly(self.at, by, self.bottom if own else None)
        if found is None:
            return words.no_more_costly(by, self.voice.who(self.bottom) if own else None)
        self.at, self.bottom = found, self.judge.decisions[found].seat
        return ""

    def attempt(self, bot: str) -> OpenMatch:
        """The deal on show, for the bottom seat to play on among bots. Raises `NotNow`.

        A move that this seat has just made is taken back, and a deal that is over starts again.
        """
        moment = self.moments[self.at]
        deal, state = self._deals[moment.scene.deal], moment.scene.state
        if not (deal.deck and state):
            raise NotNow(words.CANNOT_TRY)
        made = deal.moves[: len(state.moves)]
        if isinstance(moment.event, Moved) and moment.event.seat == self.bottom:
            made = made[:-1]
        elif isinstance(moment.event, DealOver) or (deal.how == "played" and made == deal.moves):
            made = ()
        players = [Player("bot", name, bot) for name in self.voice.names]
        players[self.bottom] = Player("human", self.voice.names[self.bottom])
        return OpenMatch(WrittenDeal.of(deal.start, deal.deck), players, deal.number, made)

    @property
    def picture(self) -> Picture:
        return self.picture_at(self.at)

    def picture_at(self, at: int) -> Picture:
        moment, voice = self.moments[at], self.voice
        scene, event = moment.scene, moment.event
        kinds = dict.fromkeys(self._deals[scene.deal].lineup.vacant, "bot")
        picture = scene.picture(voice, self.bottom, shown=scene.hands, kinds=kinds)
        picture = replace(picture, news=News(moment.lines, dealt=isinstance(event, Dealt)), log=moment.log)
        if not isinstance(event, DealOver):
            state = scene.state or self._deals[scene.deal].start  # a kick scores before the deal is over
            ours = chance_at(scene.deal, state).percent(voice.our_team)
            return picture.adding(facts=[Fact(words.CHANCE, words.ODDS.format(ours=ours, theirs=100 - ours))])
        if (winner := event.state.winner) is not None:
            lines = words_for(self.rules).tell(voice, MatchOver(winner, event.state.score))
            picture = replace(
                picture, ending=Ending(tuple(lines), winner, match_board(voice, event.state.score, winner))
            )
        return replace(picture, stage=Stage.SCORE, sheet=score_sheet(voice, event))

    def _moments(self, deal: Deal) -> Iterator[Moment]:
        """A moment for each event of a deal that shows something."""
        scene = Scene(self.rules, tuple(SEATS))
        lines = [deal_begins(self.voice, deal.number, deal.state.dealer)]
        log: tuple[str, ...] = ()
        for event in self._events(deal):
            if isinstance(event, Moved):
                scene = scene.chose(event.seat, deal.moves[len(event.state.moves) - 1])
            scene = (scene.swept() if isinstance(event, DealOver) else scene).after(event)
            if isinstance(event, Committed):
                continue
            if not scene.hands:
                lines.append(words.CLOSED_DEAL.format(deal=deal.number))
            if not isinstance(event, DealOver):  # which its score sheet tells
                lines += words_for(self.rules).tell(self.voice, event)
            yield Moment(scene, event, tuple(lines), (*log, *lines))
            log, lines = (*log, *lines), []

    def _events(self, deal: Deal) -> Iterator[TableEvent]:
        """A deal's events, played again from its deck. One that was never opened has only its end."""
        if deal.deck:
            known = KnownDeal(deal.number, deal.start, deal.deck)
            yield from known.start(tuple(deal.commitments.values()))
            for move in deal.moves:
                yield from known.move(move)
        assert deal.how
        yield DealOver(deal.number, deal.state, deal.how)


async def try_again(attempt: OpenMatch, play: Callable[[Match], Awaitable[bool]]) -> None:
    """Play a practice deal as often as the player likes. Leaving it only leads back to the replay."""
    try:
        while await play(attempt):
            attempt = await attempt.rematch()
    except Failure as failure:
        if failure.exit_code != INTERRUPTED:
            raise
    finally:
        await attempt.close()
