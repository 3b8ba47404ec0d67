"""Looking back: the decisions that were made, what each cost, and how the match's chances went."""

import asyncio
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal

from cli.words.review import Chance, Decision
from p2p.bots import Judgement, judge, match_chance
from p2p.engine import OpenDeal, State
from p2p.table.deal import Deal


def decisions(deal: Deal) -> Iterator[Decision]:
    """Those that had a choice. Without every seed a deal has no known hands, and so none."""
    if deal.deck:
        position = OpenDeal.start(deal.start, deal.deck)
        for move in deal.moves:
            if len((view := position.view()).legal) > 1:
                yield Decision(deal.number, view, move)
            position = position.after(move)


def chances(deals: Sequence[Deal]) -> list[Chance]:
    """Before the first of these deals, and after each."""
    states = [(0, deals[0].start), *((deal.number, deal.state) for deal in deals)]
    return [chance_at(number, state) for number, state in states]


def chance_at(deal: int, state: State) -> Chance:
    return Chance(deal, state.score, match_chance(state.rules, state.score, state.run))


class Judge:
    """A match takes a while to judge, so this works through it in the background, nearest first.

    Each decision is known by its place in a replay.
    """

    def __init__(self, decisions: Mapping[int, Decision]) -> None:
        self.decisions = decisions
        self.judged: dict[int, Judgement] = {}
        self._busy = asyncio.Lock()

    async def judgement(self, at: int) -> Judgement:
        if at not in self.judged:
            async with self._busy:
                if at not in self.judged:
                    decision = self.decisions[at]
                    self.judged[at] = await asyncio.to_thread(judge, decision.view, decision.move)
        return self.judged[at]

    async def work_through(self, shown: Callable[[], int], on_judged: Callable[[], None]) -> None:
        while waiting := self.decisions.keys() - self.judged.keys():
            here = shown()
            ahead = [at for at in waiting if at >= here]
            await self.judgement(min(ahead) if ahead else max(waiting))
            on_judged()

    async def costly(self, start: int, by: Literal[-1, 1], seat: int | None = None) -> int | None:
        """The nearest costly move in that direction: anyone's, or this seat's."""
        for at, decision in sorted(self.decisions.items(), reverse=by < 0):
            if (at - start) * by > 0 and seat in (None, decision.seat) and (await self.judgement(at)).costly:
                return at
        return None
