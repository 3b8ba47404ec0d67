"""Looking back: the decisions that were made, what each cost, and how the match's chances went."""

import asyncio
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal

from cli.concurrency import first_of
from cli.words.review import Chance, Decision
from p2p.bots import Judgement, match_chance
from p2p.bots.coach import judge_sparingly
from p2p.bots.judge_pool import CORES, JudgePool
from p2p.device.match import PlayedDeal
from p2p.engine import OpenDeal, State
from p2p.net.wakeup import Wakeup
from p2p.table.deal import Deal


def decisions(deal: Deal | PlayedDeal) -> Iterator[Decision]:
    """A deal's moves that had a choice. Without every seed it has no known hands, and so none."""
    if deal.deck:
        position = OpenDeal.start(deal.start, deal.deck)
        for move in deal.moves:
            if len((view := position.view()).legal) > 1:
                yield Decision(deal.number, view, move)
            position = position.after(move)


def chances(deals: Sequence[Deal]) -> list[Chance]:
    """The chances of winning the match before the first of these deals, and after each."""
    states = [(0, deals[0].start), *((deal.number, deal.state) for deal in deals)]
    return [chance_at(number, state) for number, state in states]


def chance_at(deal: int, state: State) -> Chance:
    """The chances of winning the match from that state's score."""
    return Chance(deal, state.score, match_chance(state.rules, state.score, state.run))


class Judge:
    """The judgements of some decisions, each made once, in the background. A number names each decision.

    Without a `pool` it uses a thread, which is enough for one player's choices in one deal.
    """

    def __init__(self, decisions: Mapping[int, Decision], pool: JudgePool | None = None) -> None:
        self.decisions = dict(decisions)
        self.judged: dict[int, Judgement] = {}
        self._pool = pool
        self._asked: dict[int, asyncio.Future[Judgement]] = {}
        self._added = Wakeup()

    def add(self, decisions: Mapping[int, Decision]) -> None:
        """Take more decisions to judge."""
        self.decisions |= decisions
        self._added.notify()

    @property
    def percent_judged(self) -> int:
        return 100 * len(self.judged) // len(self.decisions) if self.decisions else 100

    async def judgement(self, at: int) -> Judgement:
        """The judgement of one decision, which is begun if nobody has asked for it yet."""
        if at not in self._asked:
            view, move = self.decisions[at].view, self.decisions[at].move
            if self._pool:
                self._asked[at] = asyncio.wrap_future(self._pool.submit(view, move))
            else:
                self._asked[at] = asyncio.get_running_loop().run_in_executor(
                    None, judge_sparingly, view, move
                )
        self.judged[at] = await asyncio.shield(self._asked[at])
        return self.judged[at]

    async def work_through(self, shown: Callable[[], int], on_judged: Callable[[int], None]) -> None:
        """Judge every decision, from the one on show onwards and then back, until this is cancelled."""
        taken: set[int] = set(self.judged)

        async def keep_a_core_busy() -> None:
            while True:
                waiting = await self._added.wait_for(lambda: self.decisions.keys() - taken)
                here = shown()
                taken.add(at := min((at for at in waiting if at >= here), default=max(waiting)))
                await self.judgement(at)
                on_judged(at)

        await first_of(*(keep_a_core_busy() for _ in range(CORES if self._pool else 1)))

    async def costly(self, start: int, by: Literal[-1, 1], seat: int | None = None) -> int | None:
        """The nearest costly move in that direction: anyone's, or this seat's."""
        for at, decision in sorted(self.decisions.items(), reverse=by < 0):
            if (at - start) * by > 0 and seat in (None, decision.seat) and (await self.judgement(at)).costly:
                return at
        return None
