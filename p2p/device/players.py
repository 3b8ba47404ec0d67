"""Who plays each seat of this device, and the bots that do it for those who have one."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from p2p.bots import Bot, BotFailed, make_bot
from p2p.engine import View
from p2p.table.lineup import RELIEF_LEVEL

STAND_IN = RELIEF_LEVEL  # for a player who has left
RESERVE = "easy"  # for an outside bot that has failed

PlayerKind = Literal["human", "phone", "bot", "open"]


@dataclass(frozen=True)
class Player:
    """Who has a seat on this device. A human with a `bot` is being played for, as under `--auto`."""

    kind: PlayerKind
    name: str
    bot: str | None = None

    @property
    def at_keyboard(self) -> bool:
        return self.kind == "human" and not self.bot


class Bots:
    """One bot for each seat, started when it is first needed. It gets its seat's view and nothing else."""

    def __init__(self, on_failure: Callable[[int, BotFailed], None]) -> None:
        """Start with no bot. When one fails, the reserve takes its seat unless `on_failure` raises."""
        self._on_failure = on_failure
        self._seated: dict[tuple[int, str], Bot] = {}  # a seat can change hands
        # A sequel can end a deal, and start the next, in the middle of a thought.
        self._thinking = asyncio.Lock()

    async def choose(self, spec: str, view: View) -> str:
        """The move that the bot `spec` makes, worked out in a thread."""
        place = view.seat, spec
        try:
            if place not in self._seated:
                self._seated[place] = make_bot(spec)
            async with self._thinking:
                return await asyncio.to_thread(self._seated[place].choose, view)
        except BotFailed as failure:
            self._on_failure(view.seat, failure)
            self._seated[place] = make_bot(RESERVE)
            return await self.choose(spec, view)

    async def close(self) -> None:
        await asyncio.gather(*(asyncio.to_thread(bot.close) for bot in self._seated.values()))
        self._seated.clear()
