"""A match as screens, scripts and phones meet it: events come out, and moves go in."""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from p2p.bots import BotFailed
from p2p.device.events import Asked, BotReplaced, Event
from p2p.device.feed import Feed
from p2p.device.players import STAND_IN, Bots, Player
from p2p.engine import Card, IllegalMove, Rules, State, View
from p2p.i18n import _
from p2p.net.tasks import Tasks
from p2p.table.events import Cheated, DealOver, MatchOver, Verified
from p2p.table.lineup import Lineup, Seat


@dataclass(frozen=True)
class PlayedDeal:
    """A deal that is over, with its deck open and its moves in full."""

    number: int
    start: State
    deck: tuple[Card, ...]
    moves: tuple[str, ...]
    people: Mapping[int, str]  # who played each seat that no bot did


class Match(ABC):
    """A running match. It never pauses for effect: the pace is for whoever shows it to set.

    This class puts each turn to its player. Where the cards come from is for a subclass to say.
    """

    table_id: str
    fingerprint: str
    record: Path | None  # None for an open deal, of which nothing is kept
    private: Path  # a folder for what must outlive `resume`; it goes when the match ends
    networked = resumed = allows_practice = walked_out = False
    hints = True
    _started = False

    def __init__(self, rules: Rules, lineup: Lineup, players: Mapping[int, Player]) -> None:
        self.rules, self.lineup = rules, lineup  # as it is now, which may be ahead of what has been shown
        self.players = dict(
            sorted(players.items())
        )  # this device's own seats, and the built-in bots that it runs
        self._feed, self._bots, self._tasks = Feed(), Bots(self._bot_failed), Tasks(on_failure=self._fail)
        self._over = asyncio.Event()
        self._fault: BaseException | None = None

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.lineup.seats

    @property
    def names(self) -> tuple[str, ...]:
        return self.lineup.names

    @property
    def vacant(self) -> tuple[int, ...]:
        """The seats that a newcomer may ask for."""
        return self.lineup.vacant

    @property
    def humans(self) -> tuple[int, ...]:
        """The seats played from this keyboard."""
        return tuple(seat for seat, who in self.players.items() if who.at_keyboard)

    @property
    def has_company(self) -> bool:
        """Whether someone is playing at another device, or on a phone."""
        return self.networked or any(player.kind == "phone" for player in self.players.values())

    @property
    def ending(self) -> MatchOver | Cheated | None:
        """How the match ended, as soon as the device has it, which may be well before it is shown."""
        return self._feed.ending

    @property
    def earlier_deals(self) -> tuple[DealOver | Verified, ...]:
        """How the deals ended that a new listener is not told."""
        return tuple(self._feed.earlier)

    def seat_of(self, name: str) -> int | None:
        """Where that person plays from this device. A bot of the same name is someone else."""
        own = (seat for seat, who in self.players.items() if who.name == name)
        return next((seat for seat in own if self.seats[seat].kind != "bot"), None)

    @abstractmethod
    def played(self, number: int) -> PlayedDeal | None:
        """That deal as it was played, once it is over and its seeds are open."""

    def hands(self, number: int) -> list[set[Card]] | None:
        """All that each seat was dealt in that deal, once its seeds are open."""
        return None

    def subscribe(self, listener: Callable[[Event], None]) -> Callable[[], None]:
        """Add a listener.

        It is first told the deal so far and any open question. Returns the way to stop listening.
        """
        return self._feed.subscribe(listener)

    def start(self) -> None:
        """Set it going ahead of `run`, so that the table is not kept waiting for this device."""
        if not self._started:
            self._started = True
            self._tasks.start(self._deal())

    async def run(self) -> None:
        """Play until the match ends.

        Raises `CannotStore`, `MayBeOver`, `RecordFull`, or `BotFailed` if alone.
        """
        self.start()
        await self._over.wait()
        if self._fault:
            raise self._fault

    def play(self, seat: int, move: str) -> None:
        """Make a move for a seat that has been asked. Raises `IllegalMove`."""
        asked = self._feed.asked
        if asked is None or asked.view.seat != seat:
            raise IllegalMove(_("It is not your turn."))
        asked.view.check(move)
        self._feed.asked = None
        self._move(asked.view, move)

    def give_to_bot(self, seat: int) -> None:
        """Have a bot play that seat, from the turn in hand."""
        self.players[seat] = replace(self.players[seat], kind="bot", bot=STAND_IN)
        if (asked := self._feed.asked) and asked.view.seat == seat:
            self._ask(asked.deal, asked.view)

    def give_to_phone(self, seat: int) -> None:
        """Give a seat back from its bot to its phone, from the next turn."""
        self.players[seat] = replace(self.players[seat], kind="phone", bot=None)

    @abstractmethod
    def say(self, seat: int, text: str) -> None:
        """Send a line of table talk from that seat."""

    async def close(self) -> None:
        await self._tasks.stop()
        await self._bots.close()

    def set_aside(self, deal: int) -> None:
        """If it `allows_practice` and this deal is still in play, end it as practice and open its deck."""

    # Nobody comes or goes in an open deal, so these have nothing to do there.

    def propose(self, redeal: bool, seat_successor: bool = False) -> None:
        """Move to go on without whoever is missing: see `Waiting`."""

    def vote(self, yes: bool) -> None:
        """Answer `Questions.vote`."""

    def change_table(self, yes: bool) -> None:
        """Answer `Questions.other_table`."""

    def admit(self, yes: bool) -> None:
        """Answer `Questions.seat_request`."""

    def leave_after_deal(self, seats: Iterable[int], leaving: bool = True) -> None:
        """Sign these seats away once the deal in play is over, or with False think better of it."""

    def leave_now(self) -> None:
        """Tell the others that this device is going. Its match is kept for `resume`."""

    def leave_unattended(self, drop_after: float | None) -> None:
        """Nobody is here to vote, so wait that many seconds for a lost device and then vote to go on."""

    @abstractmethod
    async def _deal(self) -> None:
        """Post the events, `_ask` for each move of this device, and set `_over` at the end."""

    @abstractmethod
    def _move(self, view: View, move: str) -> None:
        """Make a move that has been checked against `view`."""

    def _ask(self, deal: int, view: View) -> None:
        """Put a turn to its seat's bot, or else to the listeners."""
        self._feed.asked = None
        if bot := self.players[view.seat].bot if view.seat in self.players else STAND_IN:
            self._tasks.start(self._think(bot, view))
        else:
            self._feed.ask(Asked(deal, view))

    async def _think(self, bot: str, view: View) -> None:
        """Have a bot choose a move, and make it."""
        self._move(view, await self._bots.choose(bot, view))

    def _bot_failed(self, seat: int, failure: BotFailed) -> None:
        """Tell the listeners that a bot is replaced or, with no other device to keep waiting, fail."""
        if not self.networked:
            raise failure
        self._feed.post(BotReplaced(seat, str(failure)))

    def _fail(self, fault: BaseException) -> None:
        """End `run` with this fault, unless an earlier one has ended it."""
        self._fault = self._fault or fault
        self._over.set()
