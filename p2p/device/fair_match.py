"""A match dealt by the fair table. It joins the table to its links, its files and its players."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from p2p.device.connection import Connection
from p2p.device.home import Home
from p2p.device.match import Match
from p2p.device.opened import opened_hands
from p2p.device.players import Player
from p2p.device.saved import Saved
from p2p.device.storage import Storage
from p2p.device.worker import Worker
from p2p.engine import Card, View
from p2p.table.charter import Charter
from p2p.table.meetings import Meeting
from p2p.table.messages import Item, Proposal
from p2p.table.outbox import Output
from p2p.table.patience import Patience
from p2p.table.secrets import Secrets
from p2p.table.table import Table

_log = logging.getLogger("fourhand.match")


class FairMatch(Match):
    def __init__(
        self, table: Table, storage: Storage, players: Mapping[int, Player], connection: Connection | None
    ) -> None:
        charter = table.charter
        super().__init__(charter.rules, charter.text.seats, players)
        self.table_id, self.fingerprint = charter.id.hex(), charter.fingerprint
        self.networked, self.hints = len(charter.devices) > 1, charter.text.terms.hints
        self.allows_practice = charter.allows_practice
        self.record, self.private = storage.record, storage.private
        self.resumed = table.me.secrets.runs > 1
        self._table, self._storage, self._connection = table, storage, connection
        self._worker = Worker(table, storage, self._report)
        self._turn: View | None = None
        self._question: Proposal | None = None
        self._meeting: Meeting | None = None
        self._ended = False
        self._items = list(table.log.items)  # as stored; the log itself is the worker's
        self._log_listeners: list[Callable[[list[Item], bool], None]] = []
        so_far = table.take()
        if connection:
            connection.swap_addresses(table, storage.saved)
        storage.write(so_far)
        for event in so_far.events:
            self._feed.post(event)
        if connection:
            connection.mesh.on_link = lambda device: self._worker.post(lambda now: table.greet(device))
            connection.mesh.on_frame = self._receive

    @classmethod
    def begin(
        cls,
        charter: Charter,
        identity: bytes,
        players: Mapping[int, Player],
        connection: Connection | None = None,
        copy: Path | None = None,
    ) -> FairMatch:
        table = Table(charter, Secrets(identity), [], time.monotonic())
        saved = Saved(charter.data, b"", [], str(copy) if copy else None)
        saved.remember(players)
        storage = Storage.create(Home().new_record(charter, table.me.device), saved)
        return cls(table, storage, players, connection)

    def say(self, seat: int, text: str) -> None:
        self._worker.post(lambda now: self._table.notes.say(seat, text, now))

    def set_aside(self, deal: int) -> None:
        table = self._table
        self._worker.post(lambda now: table.set_aside(now) if table.log.script.number == deal else None)

    def propose(self, redeal: bool) -> None:
        self._worker.post(lambda now: self._table.voting.propose(redeal, now))

    def vote(self, yes: bool) -> None:
        question = self._question
        self._worker.post(lambda now: self._table.voting.answer(question, yes, now))

    def take_seat_back(self) -> None:
        self._worker.post(lambda now: self._table.ask_back())

    def merge(self, yes: bool) -> None:
        if meeting := self._meeting:
            self._worker.post(lambda now: self._table.merge(meeting, yes, now))

    def hold_next_deal(self, on: bool) -> None:
        self._table.between_deals = on

    def follow_log(self, listener: Callable[[list[Item], bool], None]) -> None:
        listener(list(self._items), True)
        self._log_listeners.append(listener)

    def leave_unattended(self, drop_after: float | None) -> None:
        self._worker.patience = Patience(drop_after)

    def give_to_bot(self, seat: int) -> None:
        super().give_to_bot(seat)
        self._remember_players()

    def give_to_phone(self, seat: int) -> None:
        super().give_to_phone(seat)
        self._remember_players()

    def hands(self, number: int) -> list[set[Card]] | None:
        return opened_hands(list(self._table.log.script.deals), number)  # an opened deal no longer changes

    def _remember_players(self) -> None:
        players = dict(self.players)
        self._worker.post(lambda now: self._storage.saved.remember(players))

    async def rematch(self) -> Match:
        await self._stop()
        charter, identity = self._table.charter.rematch(), self._table.me.secrets.identity
        match = FairMatch.begin(charter, identity, self.players, self._connection)
        match._worker.patience, self._connection = self._worker.patience, None
        return match

    async def close(self) -> None:
        try:
            await self._stop()
        finally:
            connection, self._connection = self._connection, None
            if connection:
                await connection.close()

    async def _stop(self) -> None:
        try:
            if self._connection and self._ended:
                await self._connection.linger()
        finally:
            await super().close()
            await self._worker.close()

    async def _deal(self) -> None:
        await self._worker.run()  # even after the end, for table talk and for peers still catching up

    def _move(self, view: View, move: str) -> None:
        # A drop may have ended the deal while its player was choosing.
        self._worker.post(lambda now: self._table.move(move) if self._table.turn == view else None)

    async def _receive(self, device: int, data: bytes) -> None:
        await self._worker.hand_over(lambda now: self._table.receive(data, device, now))

    def _report(self, output: Output) -> None:
        table = self._table
        if self._connection:
            self._connection.carry(output, table, self._storage.saved)
        self._pass_on(output)
        self._question, self._meeting = table.voting.question, table.meetings.current
        # After a change of games the same view may come up again, and must be asked for afresh.
        earlier, self._turn = None if output.afresh else self._turn, table.turn
        if self._turn != earlier or output.afresh:
            self._feed.asked = None
        self._feed.look_at(table)
        for event in output.events:
            _log.info("%s", type(event).__name__)
            self._feed.post(event)
        if self._turn and self._turn != earlier:
            self._ask(table.log.script.number, self._turn)
        if table.log.ended and not self._ended:
            self._ended = True
            self._outcome.put_nowait(None)

    def _pass_on(self, output: Output) -> None:
        if output.afresh:
            self._items = []
        if output.items or output.afresh:
            self._items += output.items
            for listener in self._log_listeners:
                listener(output.items, output.afresh)
