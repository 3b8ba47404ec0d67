"""A recorded match as a row of moments, to be stepped through in either direction with every hand face up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from cli.games import words_for
from cli.session.known_deal import KnownDeal
from cli.session.picture import Ending, News, Picture, Stage
from cli.session.scene import Scene, score_sheet
from cli.words.events import deal_begins
from cli.words.table import closed_deal
from cli.words.voice import Voice
from p2p.engine import Rules
from p2p.engine.cards import SEATS
from p2p.table.deal import Deal
from p2p.table.events import Committed, DealOver, Dealt, MatchOver, Moved, TableEvent

Stride = Literal["move", "trick", "deal"]


@dataclass(frozen=True)
class Moment:
    scene: Scene
    event: TableEvent  # what has just happened
    lines: tuple[str, ...]  # the same in words
    log: tuple[str, ...]  # the whole deal so far
    begins_deal: bool

    def is_stop_for(self, stride: Stride) -> bool:
        if stride == "deal":
            return self.begins_deal
        mid_trick = bool(self.scene.face_up) and self.scene.taker is None
        return stride == "move" or not mid_trick


class Replay:
    """`deals` are those of a record that has been checked, and at least one of them is over."""

    def __init__(self, rules: Rules, names: Sequence[str], deals: Sequence[Deal]) -> None:
        self.rules, self.voice = rules, Voice(names)
        self.moments: list[Moment] = []
        self.at = self.bottom = 0
        for deal in deals:
            if deal.how:
                self.moments += self._moments(deal)

    def step(self, by: Literal[-1, 1], stride: Stride) -> None:
        """Go to the next stop in that direction or, with none left, as far as there is to go."""
        ahead = range(self.at + by, len(self.moments) if by > 0 else -1, by)
        stops = (at for at in ahead if self.moments[at].is_stop_for(stride))
        self.at = next(stops, ahead[-1] if ahead else self.at)

    @property
    def picture(self) -> Picture:
        return self.picture_at(self.at)

    def picture_at(self, at: int) -> Picture:
        moment, voice = self.moments[at], self.voice
        scene, event = moment.scene, moment.event
        picture = scene.picture(voice, self.bottom, shown=scene.hands, kinds={})
        picture = replace(
            picture, step=at, news=News(moment.lines, dealt=isinstance(event, Dealt)), log=moment.log
        )
        if not isinstance(event, DealOver):
            return picture
        winner, ending = event.state.winner, None
        if winner is not None:
            ending = Ending(
                tuple(words_for(self.rules).tell(voice, MatchOver(winner, event.state.score))), winner
            )
        news, sheet = News(moment.lines, scored=True), score_sheet(voice, event)
        return replace(picture, stage=Stage.SCORE, news=news, sheet=sheet, ending=ending)

    def _moments(self, deal: Deal) -> Iterator[Moment]:
        scene, lines = (
            Scene(self.rules, tuple(SEATS)),
            [deal_begins(self.voice, deal.number, deal.state.dealer)],
        )
        log: tuple[str, ...] = ()
        for event in self._events(deal):
            if isinstance(event, Moved):
                scene = scene.chose(event.seat, deal.moves[len(event.state.moves) - 1])
            scene = (scene.swept() if isinstance(event, DealOver) else scene).after(event)
            if isinstance(event, Committed):
                continue
            if not scene.hands:
                lines.append(closed_deal(deal.number))
            if not isinstance(event, DealOver):  # which its score sheet tells
                lines += words_for(self.rules).tell(self.voice, event)
            yield Moment(scene, event, tuple(lines), (*log, *lines), begins_deal=not log)
            log, lines = (*log, *lines), []

    def _events(self, deal: Deal) -> Iterator[TableEvent]:
        if deal.deck and deal.how == "played":
            known = KnownDeal(deal.number, deal.start, deal.deck)
            yield from known.start(tuple(deal.commitments.values()))
            for move in deal.moves:
                yield from known.move(move)
        assert deal.how
        yield DealOver(deal.number, deal.state, deal.how)
