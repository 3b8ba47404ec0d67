"""One deal from a known deck: `play --deal`, or practice. Nothing is hidden, so nothing is proved."""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from cli.session.known_deal import KnownDeal
from p2p.device.events import Event, Rewound
from p2p.device.match import Match, PlayedDeal
from p2p.device.players import Player
from p2p.engine import Card, Rules, State, View
from p2p.table.events import DealOver, MatchOver, Said
from p2p.table.lineup import Lineup, Seat
from p2p.text import MAX_TALK, clean


@dataclass(frozen=True)
class WrittenDeal:
    """A deal as someone wrote it down: its rules, its deck and its moves.

    `moves` are as written, so that a referee can say which one is wrong: see `parse_move`.
    """

    rules: Rules
    dealer: int
    score: tuple[int, int]
    deck: tuple[Card, ...]
    moves: tuple[str, ...]
    run: tuple[int, int] = (0, 0)

    @classmethod
    def of(cls, start: State, deck: Sequence[Card]) -> Self:
        return cls(start.rules, start.dealer, start.score, tuple(deck), (), start.run)

    @property
    def start(self) -> State:
        return self.rules.start(self.dealer, self.score, self.run)


class OpenMatch(Match):
    """A match of one open deal.

    If it is a deal of some match taken up again, `number` says which and `made` are the moves so far.
    """

    def __init__(
        self,
        written: WrittenDeal,
        players: Sequence[Player],
        number: int = 1,
        made: Sequence[str] | None = None,
    ) -> None:
        seats = [Seat(player.name, player.kind, 0) for player in players if player.kind != "open"]
        super().__init__(written.rules, Lineup(tuple(seats), (0,)), dict(enumerate(players)))
        self._written, self._folder = written, TemporaryDirectory()
        self.table_id, self.record, self.private = secrets.token_hex(32), None, Path(self._folder.name)
        self.fingerprint = f"open deal {self.table_id[:4]}"
        self.allows_practice = sum(seat.kind != "bot" for seat in seats) == 1
        self._number, self._made = number, made
        self._orders: asyncio.Queue[tuple[View, str] | int] = asyncio.Queue()  # a move, or where to rewind to
        self._played: PlayedDeal | None = None

    def played(self, number: int) -> PlayedDeal | None:
        return self._played if number == self._number else None

    def say(self, seat: int, text: str) -> None:
        if text := clean(text, MAX_TALK):
            self._feed.post(Said(seat, text))

    async def rematch(self) -> "OpenMatch":
        """The same deal again. This one is closed."""
        await self.close()
        return OpenMatch(self._written, list(self.players.values()), self._number, self._made)

    async def close(self) -> None:
        await super().close()
        self._folder.cleanup()

    def rewind(self, moves: int) -> None:
        """Go back to when this many moves had been made."""
        self._feed.asked = None
        self._orders.put_nowait(moves)

    async def _deal(self) -> None:
        made = list(self._made or ())
        deal = self._play_to(made, told_as_one=self._made is not None)
        while not deal.state.over:
            match await self._orders.get():
                case int(moves):
                    del made[moves:]
                    deal = self._play_to(made, told_as_one=True)
                case (view, move) if view.state is deal.state:  # else it was wound back while a bot thought
                    made.append(move)
                    self._go_on(deal, deal.move(move))
        people = {seat: name for seat, name in enumerate(self.names) if seat not in self.vacant}
        self._played = PlayedDeal(self._number, self._written.start, self._written.deck, tuple(made), people)
        self._feed.post(DealOver(self._number, deal.state, "played"))
        if deal.state.winner is not None:
            self._feed.post(MatchOver(deal.state.winner, deal.state.score))
        self._over.set()

    def _play_to(self, moves: Sequence[str], told_as_one: bool) -> KnownDeal:
        """Deal afresh and make these moves. With `told_as_one`, their events come as one `Rewound`."""
        deal = KnownDeal(self._number, self._written.start, self._written.deck)
        events = [*deal.start(), *(event for move in moves for event in deal.move(move))]
        self._go_on(deal, [Rewound(self._number, deal.state, tuple(events))] if told_as_one else events)
        return deal

    def _go_on(self, deal: KnownDeal, events: Sequence[Event]) -> None:
        """Post these events, and ask for the next move."""
        for event in events:
            self._feed.post(event)
        if deal.state.to_move is not None:
            self._ask(self._number, deal.view(deal.state.to_move))

    def _move(self, view: View, move: str) -> None:
        self._orders.put_nowait((view, move))
