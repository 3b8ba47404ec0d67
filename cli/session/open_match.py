"""`play --deal`: one deal from a deck that the player wrote down. Nothing is hidden, so nothing is proved."""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from cli.session.known_deal import KnownDeal
from p2p.device.match import Match
from p2p.device.players import Player
from p2p.engine import Card, Rules, State, View
from p2p.table.charter import Seat
from p2p.table.events import DealOver, MatchOver, Said
from p2p.text import MAX_TALK, clean


@dataclass(frozen=True)
class WrittenDeal:
    """`moves` are as written, so that a referee can say which one is wrong: see `parse_move`."""

    rules: Rules
    dealer: int
    score: tuple[int, int]
    deck: tuple[Card, ...]
    moves: tuple[str, ...]
    run: tuple[int, int] = (0, 0)

    @property
    def start(self) -> State:
        return self.rules.start(self.dealer, self.score, self.run)


class OpenMatch(Match):
    def __init__(self, written: WrittenDeal, players: Sequence[Player]) -> None:
        seats = [Seat(player.name, player.kind, 0) for player in players if player.kind != "open"]
        super().__init__(written.rules, seats, dict(enumerate(players)))
        self._written, self._folder = written, TemporaryDirectory()
        self.table_id, self.record, self.private = secrets.token_hex(32), None, Path(self._folder.name)
        self.fingerprint = f"open deal {self.table_id[:4]}"
        self._moves: asyncio.Queue[str] = asyncio.Queue()

    def say(self, seat: int, text: str) -> None:
        if text := clean(text, MAX_TALK):
            self._feed.post(Said(seat, text))

    async def rematch(self) -> Match:
        await self.close()
        return OpenMatch(self._written, list(self.players.values()))

    async def close(self) -> None:
        await super().close()
        self._folder.cleanup()

    async def _deal(self) -> None:
        deal = KnownDeal(1, self._written.start, self._written.deck)
        events = deal.start()
        while True:
            for event in events:
                self._feed.post(event)
            if deal.state.to_move is None:
                break
            self._ask(1, deal.view(deal.state.to_move))
            events = deal.move(await self._moves.get())
        self._feed.post(DealOver(1, deal.state, "played"))
        if deal.state.winner is not None:
            self._feed.post(MatchOver(deal.state.winner, deal.state.score))
        self._outcome.put_nowait(None)

    def _move(self, view: View, move: str) -> None:
        self._moves.put_nowait(move)
