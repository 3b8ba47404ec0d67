"""A match dealt by the fair table. It joins the table to its links, its files and its players."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterable, Mapping, Sequence

from p2p.bots import LEVELS
from p2p.device import status
from p2p.device.connection import Connection
from p2p.device.loading import Loaded, saved_players
from p2p.device.match import Match, PlayedDeal
from p2p.device.players import STAND_IN, Player
from p2p.device.worker import Job, Worker
from p2p.engine import Card, View
from p2p.net.network import Address
from p2p.table.auto_voter import AutoVoter
from p2p.table.lineup import Seat
from p2p.table.messages import Bid, Newcomer
from p2p.table.moving import Invitation
from p2p.table.outbox import Output
from p2p.table.outcome import Outcome
from p2p.table.seating import Candidate
from p2p.table.sequels import Motion

_log = logging.getLogger("fourhand.match")


class RecordFull(Exception):
    """The match has been stopped between deals, since another might make its record too large to read."""


class FairMatch(Match):
    """A match that this device plays in or watches. It is the same one through every change of players."""

    def __init__(
        self,
        loaded: Loaded,
        players: Mapping[str, Player],
        connection: Connection | None,
        auto: str | None = None,
        whole: bool = False,
    ) -> None:
        """Take up a loaded table.

        `players` are this device's own, by name. The bot `auto` plays for any other human of its.
        """
        table, charter = loaded.table, loaded.table.charter
        super().__init__(charter.rules, table.log.lineup, {})
        self.charter, self.connection = charter, connection
        self.table_id, self.fingerprint = charter.id.hex(), charter.fingerprint
        self.record, self.private = loaded.record, loaded.storage.private if loaded.storage else loaded.record
        self.resumed, self.mended, self.lost_copy = loaded.resumed, loaded.mended, loaded.lost_copy
        self.on_change: Callable[[], object] = lambda: None  # of the lineup, or of anything set in `_look`
        self.on_close: Callable[[], object] = lambda: None
        self.outcome: Outcome | None = None  # once the log has ended
        self.caught_up = False
        self._table, self._saved, self._auto, self._device = table, loaded.saved, auto, table.me.device
        stored = ((charter.names[seat], kind, bot) for seat, kind, bot in loaded.saved.players)
        self._own = {name: Player(kind, name, auto if kind == "human" else bot) for name, kind, bot in stored}
        self._own |= players
        self._worker = Worker(table, loaded.storage, self._report)
        self._turn: View | None = None
        self._questions: tuple[Motion | None, Invitation | None, Newcomer | None] = None, None, None
        self._summary: object = None
        self._is_closed = False
        self._feed.whole = whole
        self._take_seats()
        for event in loaded.so_far:
            self._feed.post(event)
        self._look()
        if connection:
            connection.recall(table, loaded.saved)
            connection.players = frozenset(device.key for device in table.log.devices)
            connection.mesh.on_change = self._tell_links
            connection.mesh.on_frame = self._receive

    @property
    def stalled(self) -> bool:
        """Whether the match is waiting for a device that is not heard."""
        return bool(self._feed.waiting.seats) and not self._feed.waiting.answering

    @property
    def needs_attention(self) -> bool:
        """Whether its person is asked to change tables, or has a seat in an unfinished game."""
        other_table = self._feed.questions.other_table
        return bool(other_table and other_table.answer is not False) or (
            bool(self.players) and not self.ending
        )

    def say(self, seat: int, text: str) -> None:
        self._worker.post(lambda now: self._table.notes.say(self._table.log, seat, text, now))

    def set_aside(self, deal: int) -> None:
        table = self._table
        self._worker.post(lambda now: table.set_aside(now) if table.log.flow.number == deal else None)

    def propose(self, redeal: bool, seat_successor: bool = False) -> None:
        table = self._table
        self._decide(
            lambda now: table.voting.propose(redeal, table.successor if seat_successor else None, now)
        )

    def vote(self, yes: bool) -> None:
        motion = self._questions[0]
        self._decide(lambda now: self._table.voting.answer(motion, yes, now))

    def change_table(self, yes: bool) -> None:
        invitation = self._questions[1]
        self._decide(lambda now: self._table.moving.answer(invitation, yes))

    def admit(self, yes: bool) -> None:
        newcomer = self._questions[2]
        self._decide(lambda now: self._table.seating.answer(newcomer, yes))

    def leave_after_deal(self, seats: Iterable[int], leaving: bool = True) -> None:
        seating, chosen = self._table.seating, set(seats)
        change = seating.leaving.update if leaving else seating.leaving.difference_update
        self._decide(lambda now: change(chosen))

    def leave_now(self) -> None:
        self.walked_out = True
        self._worker.post(self._table.walk_out)

    def ask_seat(self, player: Player, seat: int | None) -> None:
        """Ask to stand in at one of the `vacant` seats, from the next deal. None takes the request back."""
        self._own[player.name] = player
        bid = None if seat is None else Bid(player.name, "phone" if player.kind == "phone" else "human", seat)
        self._decide(lambda now: self._table.seating.ask(bid))

    def set_queue(self, queue: Sequence[Candidate], own: Mapping[str, Player]) -> None:
        """Who is waiting for a seat, in order. For `own`, the people here, waiting is their yes."""
        self._own |= {name: player for name, player in own.items() if self.seat_of(name) is None}
        key, seating = self._table.me.id.key, self._table.seating
        candidates = [each for each in queue if each.key != key or each.name in own]
        self._decide(lambda now: setattr(seating, "candidates", candidates))

    def add_addresses(self, addresses: Mapping[bytes, Sequence[Address]]) -> None:
        """Where its players listen, and any other device that the record may be had from."""
        if self.connection:
            self.connection.add_addresses(addresses)

    def leave_unattended(self, drop_after: float | None) -> None:
        self._worker.auto_voter = AutoVoter(drop_after)
        self._take_seats()

    def give_to_bot(self, seat: int) -> None:
        super().give_to_bot(seat)
        self._remember(self.players[seat])

    def give_to_phone(self, seat: int) -> None:
        super().give_to_phone(seat)
        self._remember(self.players[seat])

    def hands(self, number: int) -> list[set[Card]] | None:
        deals = list(self._table.log.flow.deals)  # an opened deal no longer changes
        return next((deal.hands for deal in deals if deal.number == number), None)

    def played(self, number: int) -> PlayedDeal | None:
        deal = next((deal for deal in list(self._table.log.flow.deals) if deal.number == number), None)
        if not (deal and deal.deck):
            return None
        people = {seat: name for seat, name in enumerate(deal.lineup.names) if seat not in deal.lineup.vacant}
        return PlayedDeal(number, deal.start, deal.deck, deal.moves, people)

    async def close(self, linger: bool = True) -> None:
        """Stop the match and release its files.

        With `linger`, a device that has finished first waits a little for any that has not.
        """
        if self._is_closed:
            return
        self._is_closed = True
        try:
            if self.walked_out:
                await self._worker.drain()
            elif self.connection and self.outcome and linger and self._started and not self._fault:
                await self.connection.linger()
        finally:
            try:
                await super().close()
                await self._worker.close()
            finally:
                self.on_close()
                if self.connection:
                    await self.connection.mesh.close()

    async def _deal(self) -> None:
        if self.connection:
            self.connection.refresh(self._table, self._saved)
        await self._worker.run()  # even after the end, for table talk and for peers still catching up

    def _move(self, view: View, move: str) -> None:
        # A sequel may have ended the deal while its player was choosing.
        self._worker.post(lambda now: self._table.move(move) if self._table.turn == view else None)

    def _decide(self, job: Job) -> None:
        """Post a job, and then have the table review where it stands."""
        self._worker.post(job)
        self._worker.post(self._table.review)

    def _tell_links(self) -> None:
        """Tell the table which devices are linked."""
        assert self.connection
        links = self.connection.mesh.linked
        self._decide(lambda now: setattr(self._table.outbox, "links", links))

    async def _receive(self, key: bytes, data: bytes) -> None:
        """Pass a peer's frame to the table, and wait until the worker has taken it up."""
        await self._worker.hand_over(lambda now: self._table.receive(data, key, now))

    def _remember(self, player: Player) -> None:
        """Store a change in who plays one of this device's seats, so that it outlives `resume`."""
        self._own[player.name] = player
        self._take_seats()
        names = self.charter.names
        saved = saved_players({seat: self._own[names[seat]] for seat, _, _ in self._saved.players})
        self._worker.post(lambda now: setattr(self._saved, "players", saved))

    def _take_seats(self) -> None:
        """Work out from the lineup who plays here."""
        lineup, charter = self.lineup, self.charter
        self.players = {seat: self._player(lineup.seats[seat]) for seat in lineup.seats_of(self._device)}
        self.networked = len(charter.devices) > 1 or len(lineup.present) > 1 or not self.players
        self.hints = charter.terms.hints and bool(self.players)
        self.allows_practice = charter.allows_practice and lineup == charter.lineup and bool(self.players)
        if self._worker.auto_voter:
            self._worker.auto_voter.has_phones = any(who.kind == "phone" for who in self.players.values())

    def _player(self, seat: Seat) -> Player:
        """Who plays a seat that this device runs."""
        if seat.level:  # a peer names it, so only a level that is built in will do
            return Player("bot", seat.name, seat.level if seat.level in LEVELS else STAND_IN)
        unknown = Player(seat.kind, seat.name, {"human": self._auto, "bot": STAND_IN}.get(seat.kind))
        return self._own.get(seat.name, unknown)

    def _report(self, output: Output) -> None:
        """Act on a round's output: send its messages, tell its events, and ask for any move that is due."""
        table = self._table
        if self.connection:
            self.connection.carry(output, table, self._saved)
        if table.log.lineup is not self.lineup:
            self.lineup, self._device = table.log.lineup, table.me.device
            self._take_seats()
        self._questions = table.voting.question, table.moving.invitation, table.seating.question
        # After a change of games the same view may come up again, and must be asked for afresh.
        earlier, self._turn = None if output.afresh else self._turn, table.turn
        if self._turn != earlier or output.afresh:
            self._feed.asked = None
        for event in output.events:
            _log.info("%s", type(event).__name__)
            self._feed.post(event)
        self._feed.set_status(status.waiting(table, time.monotonic()), status.questions(table))
        if self._turn and self._turn != earlier:
            self._ask(table.log.flow.number, self._turn)
        if output.afresh:
            self.outcome = None
        self._look()

    def _look(self) -> None:
        """Copy from the table what others read between rounds, and call `on_change` if that is new."""
        table, log = self._table, self._table.log
        self.deal, self.score, self.settled = log.flow.number, log.flow.standing, table.settled
        self.caught_up = self.caught_up or table.is_seated or table.is_caught_up(time.monotonic())
        if log.ended:
            self.outcome = self.outcome or Outcome.of(log)
            self._over.set()
        elif table.is_full:
            self._fail(RecordFull())
        elif not self._fault:
            self._over.clear()
        flags = self.settled, self.caught_up, self.stalled, self.needs_attention
        if (summary := (self.lineup, self.outcome, self.deal, self.score, flags)) != self._summary:
            self._summary = summary
            self.on_change()
