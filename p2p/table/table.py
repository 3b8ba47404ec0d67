"""One device's place in a match, as a player or an onlooker. There is no I/O here.

Messages and the time go in, and an `Output` comes out. A *table* is one charter and its log. Its devices
never change, and it moves only when they all sit at it. Every change of players opens a *sequel*:

| `voting`  | writes one that goes on without someone                |
| `seating` | asks for one between deals, for a leaver or a newcomer |
| `moving`  | asks for a seat back, or merges two level sides        |

Whichever it is, the device puts its signature in its heartbeat, and changes tables when it holds everyone's.
"""

from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from p2p.engine import IllegalMove, View
from p2p.i18n import _
from p2p.table import events, sequels
from p2p.table.advice import Destination, Merge
from p2p.table.branches import Branches
from p2p.table.charter import Charter
from p2p.table.lineup import DeviceId
from p2p.table.log import Log
from p2p.table.messages import (
    SET_ASIDE,
    Fetch,
    Gossip,
    Item,
    Items,
    Sequel,
    SignedEntry,
    SignedNote,
    SignedSequel,
    Stance,
    Wishes,
    Yes,
    place_of,
)
from p2p.table.moving import Moving
from p2p.table.notes import Notes
from p2p.table.outbox import Outbox, Output
from p2p.table.peers import Peers
from p2p.table.presence import Presence
from p2p.table.record import FULL
from p2p.table.replica import Replica
from p2p.table.restart import Restart
from p2p.table.seating import Seating
from p2p.table.secrets import NO_DEVICE, LocalKeys, Secrets
from p2p.table.spans import is_half
from p2p.table.steps import Step, Turn
from p2p.table.sync import Sync, lacks
from p2p.table.voting import Voting, recognise
from p2p.wire import Malformed, pack, unpack

HOLD = 5.0  # seconds for which the next deal waits for the signatures on a change of players
REVIEW = 0.2  # seconds between two looks at how things stand, when nothing has been heard
MAX_EARLY = 24  # entries kept from each link that came before what they follow; any more are fetched


class Table:
    """One device's state machine for a match: messages and the time go in, and an `Output` comes out.

    `items` and `journal` are as stored, if the match is being `resumed`. Raises `Malformed` for damage.
    """

    def __init__(
        self,
        charter: Charter,
        secrets: Secrets,
        items: list[Item],
        now: float,
        journal: Iterable[SignedEntry] = (),
        resumed: bool = False,
    ) -> None:
        self.charter, self.me, self.peers = charter, LocalKeys(secrets), Peers()
        self.outbox = Outbox(self.peers)
        self._replica = Replica(charter, self.me, self.outbox, items, journal)
        self._branches, self._sync = Branches(), Sync(self.peers, self.outbox)
        self.notes, self.presence = Notes(self.me, self.peers, self.outbox), Presence(now)
        self.moving, self.seating = Moving(self.me), Seating(self.me)
        others = (device for device in self.log.devices if device != self.me.id)
        self.restart = Restart(others if resumed else (), now)
        self.has_stake = resumed or self.me.device != NO_DEVICE  # its secrets must be stored
        self._yes: Yes | None = None
        self._gone = self._seed_lost = self._holding = False
        self._early: dict[bytes, deque[SignedEntry]] = {}
        self._next_review, self._table = now, self.log.table
        self._arrive(now)

    @property
    def log(self) -> Log:
        """The log that this device sits at."""
        return self._replica.log

    @property
    def logs(self) -> list[Log]:
        """This device's own log, and then the others that it knows of."""
        return [self.log, *self._branches]

    @property
    def is_seated(self) -> bool:
        return self.me.device in self.log.lineup.present

    @property
    def has_seat(self) -> bool:
        """Whether this device is seated, or a bot is keeping a seat for it."""
        return self.is_seated or bool(self.log.lineup.owned_by(self.me.device))

    @property
    def settled(self) -> bool:
        """Whether the match has an ending that nothing can better.

        With any other, it may yet meet the rest.
        """
        log = self.log
        return log.ended and bool(log.verdict or log.flow.score_signed_by_all == log.flow.score)

    @property
    def is_full(self) -> bool:
        """Whether another deal might make the record too large to read."""
        return self.log.between_deals and max(self.log.size, self._replica.journal.size) > FULL

    @property
    def turn(self) -> View | None:
        """The view of the seat that this device must move for, if there is one."""
        step = self.log.awaited
        if not isinstance(step, Turn) or self.me.device not in step.authors:
            return None
        if self.me.move or self._replica.signed or self._seed_lost:
            return None
        return self.me.view(step.deal, step.seat)

    @property
    def to_write(self) -> Step[Any] | None:
        """The step for which this device owes an entry, and is free and ready to send it."""
        step = self.log.awaited
        if self.me.device not in self.log.outstanding or self._gone:
            return None
        if self._replica.signed:
            return step
        held = self._seed_lost or self.is_full or (self._holding and self.log.between_deals)
        return (
            step if (self.me.move or not isinstance(step, Turn)) and self.restart.over and not held else None
        )

    @property
    def successor(self) -> sequels.Bidder | None:
        """The first in the queue who could take a missing player's seat."""
        absent = self.presence.missing.devices
        if (seat := sequels.seat_to_pass_on(self.log, absent)) is None:
            return None
        others = (each for each in self.seating.queue if self.log.number_of(each.device) not in absent)
        return next((each for each in others if sequels.may_sit(self.log, each, seat)), None)

    def is_caught_up(self, now: float) -> bool:
        """Whether the log has ended, or has all that some device at this table has."""
        beats = (beat for beat in self.peers.heard(now).values() if beat.table == self.log.table)
        return self.log.ended or any(not lacks([self.log], beat) for beat in beats)

    def have_finished(self, keys: Iterable[bytes]) -> bool:
        """Whether these devices have all been heard to need nothing more."""
        beats = (peer and peer.heartbeat for peer in map(self.peers.get, set(keys) - {self.me.id.key}))
        return all(beat and (beat.ended or beat.stance.gone) for beat in beats)

    def move(self, move: str) -> None:
        """Choose the move for `turn`. The next `act` puts it in the log."""
        if (turn := self.turn) is None:
            raise IllegalMove(_("It is not your turn."))
        turn.check(move)
        self.me.move = move

    def set_aside(self, now: float) -> None:
        """Give up the deal in play as practice, if that may be done."""
        if self.log.flow.may_set_aside and self.is_seated and not self._replica.signed:
            self._publish(self._replica.sign(SET_ASIDE), now)

    def walk_out(self, now: float) -> None:
        """Tell the others that this device is going, so that they need not wonder."""
        self._gone = True
        self.review(now)

    def act(self, now: float) -> bool:
        """Write this device's next entry, if it has one to write. Call it until it returns False."""
        if (step := self.to_write) is None:
            return False
        self._publish(self._replica.signed or self._write(step), now)
        return True

    def receive(self, data: bytes, via: bytes, now: float) -> None:
        """Take a message from the link to that key. One that proves nothing is passed over."""
        with suppress(Malformed):
            match message := unpack(data, Gossip):
                case SignedNote():
                    self._receive_note(message, via, now)
                case Fetch():
                    self._sync.answer(message, via, self.logs, now)
                case Items():
                    for item in message.items:
                        with suppress(Malformed):
                            self._take(item, via, now, fetched=True)
                    self._sync.go_on(message, via, self.logs, now)
                    self._next_review = now
                case _:
                    self._take(message, via, now, fetched=False)
        self._take_early(now)

    def tick(self, now: float) -> None:
        """Do whatever time has made due. Call this a few times a second."""
        if now >= self._next_review:
            self.review(now)

    def review(self, now: float) -> None:
        """Act on how things stand. Call it after an answer, so that the others hear of that at once."""
        self._next_review = now + REVIEW
        self._early = {link: entries for link, entries in self._early.items() if link in self.outbox.links}
        if not self.settled:
            self._sync.fetch_what_is_lacking(self.logs, now)
            self.restart.update(self.logs, self.peers, now)
            if table := self.moving.review(self.logs, self.peers.heard(now), now):
                self._move_to(table, now)
        obstructing = (*self.voting.unanswering, *self.voting.vetoers(now))
        self.presence.update(self.log, self.me.device, self.peers, obstructing, now)
        stances = self.peers.stances(now)
        self.seating.review(self.log, stances)
        self.voting.review(stances, self.seating.queue, now)
        wanted = None if self.settled or self._gone else self._wanted(stances, now)
        self._say_yes(wanted[0] if wanted else None, now)
        if wanted and (signed := self._collect(*wanted, stances)):
            with suppress(Malformed):
                self._enter(signed, wanted[1], now)
        stance = Stance(self._wishes, self._yes, tuple(sorted(self.voting.noes)), self._gone)
        self.notes.send_heartbeat(self.log, stance, not self._seed_lost, now)

    def take(self) -> Output:
        """Everything that is to be done since the last call."""
        output, self.outbox.pending = self.outbox.pending, Output()
        self._replica.add_unstored(output, self.has_stake)
        return output

    # Entries

    def _write(self, step: Step[object]) -> SignedEntry:
        return self._replica.sign(pack(step.write(self.log.context(self.me.device), self.me)))

    def _publish(self, signed: SignedEntry, now: float) -> None:
        """Send this device's entry to everyone, and add it to the log."""
        self.outbox.pending.signed = True
        self.outbox.broadcast(signed)
        self._add(signed, now)
        self._take_early(now)

    def _receive_note(self, signed: SignedNote, via: bytes, now: float) -> None:
        if beat := self.notes.receive(signed, via, self.log, now):
            key = signed.peek().key
            if beat.table == self.log.table and DeviceId(key, beat.nonce) in self.log.devices:
                self.presence.hear(key, now)
            if beat.stance != Stance() or not self.restart.over:
                self.review(now)

    def _take(self, item: Item, via: bytes, now: float, fetched: bool) -> None:
        """Add it to whichever log it belongs to. Only what was fetched may begin a new branch."""
        own, (step, head) = self.log, place_of(item)
        if own.holds(item):
            return None
        if isinstance(item, SignedSequel) and self._yes and item.change == self._yes.sequel:
            return self._enter(item, next((log for log in self.logs if log.passes(step, head)), own), now)
        log: Log | None = own
        if self._belongs_here(item):
            self._add(item, now)
        else:
            log = self._branches.extend(item)
            if not log and fetched and not any(branch.holds(item) for branch in self._branches):
                log = self._branches.fork(item, self.logs, via, now)
        if isinstance(item, SignedEntry) and log:
            self._replica.note_if_own(item, log)
            if not fetched:
                self.outbox.relay(item, log.devices[item.peek().author].key, via)
        elif (
            isinstance(item, SignedEntry) and not fetched and not any(o.passes(step, head) for o in self.logs)
        ):
            self._early.setdefault(via, deque(maxlen=MAX_EARLY)).append(item)
        return None

    def _belongs_here(self, item: Item) -> bool:
        """Whether the item goes in this device's own log.

        An entry of its own table does, and so does proof of a cheat at an earlier one. A device with no seat
        to lose also goes straight on to a sequel that half its table has signed.
        """
        log, (step, head) = self.log, place_of(item)
        if isinstance(item, SignedSequel) and log.is_at(step, head) and not self.has_seat:
            return is_half(
                log.keys(*set(log.lineup.present) & set(item.change.signers)), log.tables[-1].votes
            )
        if not isinstance(item, SignedEntry) or log.ended or not log.passes(step, head):
            return False
        return not log.slots[step].sequel or log.contradicts(item)

    def _take_early(self, now: float) -> None:
        """Take each entry that came too early, once a log has reached its place."""
        while due := [
            (via, entry)
            for via, entries in self._early.items()
            for entry in entries
            if any(log.passes(*place_of(entry)) for log in self.logs)
        ]:
            via, entry = due[0]
            self._early[via].remove(entry)
            with suppress(Malformed):
                self._take(entry, via, now, fetched=False)

    def _add(self, item: Item, now: float) -> None:
        log, step = self.log, self.log.step
        self._replica.add(item)
        for proof in log.evidence if log.verdict else ():
            self.outbox.broadcast(proof)
        if log.step != step or log.ended:
            self._arrive(now)

    def _arrive(self, now: float) -> None:
        """Reset whatever belongs to one step or one table, now that the log is at a new step."""
        log, self.me.move = self.log, None
        self.voting = Voting(log, self.me.device, self.presence)
        self._arrived_at, self._holding = now, False
        self.presence.progress(now)
        self.restart.progress(now)
        was_lost, self._seed_lost = self._seed_lost, self._replica.lacks_seed
        if self._seed_lost and not was_lost:
            self.outbox.tell(events.SeedLost(log.flow.number))
        if log.table != self._table:
            self._table, self._yes = log.table, None
            self.presence.change_table(now)
            self.moving.moved()
            self._branches.discard_those_within(log)
            self._next_review = now
        if log.between_deals:
            stances = self.peers.stances(now)
            self.seating.review(log, stances)
            self._holding = self._planned(log, stances) is not None
        if log.ended or self._holding or self._yes:
            self._next_review = now

    # Changing tables

    @property
    def _wishes(self) -> Wishes:
        accepted = self.moving.accepted
        return self.seating.wishes(accepted.table if accepted and accepted.way == "return" else None)

    def _planned(self, log: Log, stances: Mapping[DeviceId, Stance]) -> Sequel | None:
        """The sequel that everyone's wishes lead to, if the log is between deals."""
        wishes = {device: stance.wishes for device, stance in stances.items()} | {self.me.id: self._wishes}
        return sequels.between_deals(log, wishes) if log.between_deals else None

    def _wanted(self, stances: Mapping[DeviceId, Stance], now: float) -> tuple[Sequel, Log] | None:
        """The one sequel that this device is ready to sign, and the log that it goes on from."""
        log, accepted = self.log, self.moving.accepted
        if sequel := self.voting.sequel:
            return sequel, log
        if accepted and isinstance(accepted.target, Merge):
            return accepted.target.sequel, accepted.target.log
        if accepted and isinstance(accepted.target, Destination) and accepted.target.is_latest:
            log = accepted.target.log
        sequel = self._planned(log, stances)
        self._holding = sequel is not None and log is self.log and now - self._arrived_at < HOLD
        if not sequel and not self.is_seated:  # a motion may name it as the successor
            own = [bidder for bidder in self.seating.queue if bidder.device == self.me.id]
            put = (stance.yes.sequel for stance in stances.values() if stance.yes and own)
            sequel = next((s for s in put if log.is_at(s.step, s.head) and recognise(log, s, own)), None)
        return (sequel, log) if sequel and self.me.id in _signers(sequel, log) else None

    def _say_yes(self, sequel: Sequel | None, now: float) -> None:
        """Sign this sequel for the next heartbeats, or with None withdraw the last yes."""
        if sequel is None:
            self._yes = None
            return
        if not self._yes or self._yes.sequel != sequel:
            self._yes, self.has_stake = Yes(sequel, self.me.key.sign(sequel.to_sign)), True
        self.moving.said_yes(sequel, now)

    def _collect(self, sequel: Sequel, log: Log, stances: Mapping[DeviceId, Stance]) -> SignedSequel | None:
        """The sequel with every signature, once the latest heartbeats hold them all."""
        given = {device: stance.yes for device, stance in stances.items()} | {self.me.id: self._yes}
        yeses = [given.get(device) for device in _signers(sequel, log)]
        signatures = tuple(yes.signature for yes in yeses if yes and yes.sequel == sequel)
        return SignedSequel(sequel, signatures) if len(signatures) == len(yeses) else None

    def _enter(self, signed: SignedSequel, parent: Log, now: float) -> None:
        """Sit down at a sequel that this device has said yes to. Raises `Malformed`."""
        if self.log.is_at(*place_of(signed)):
            self._add(signed, now)
        elif log := self._branches.extend(signed) or self._branches.fork(signed, [parent], None, now):
            self._move_to(Destination(log, len(log.tables)), now)
        else:
            return
        self.outbox.broadcast(signed)

    def _move_to(self, table: Destination, now: float) -> None:
        if left := self._replica.move_to(table.log, table.step):
            self._branches.keep(left)
        self._arrive(now)
        self._take_early(now)


def _signers(sequel: Sequel, log: Log) -> list[DeviceId]:
    devices = [*log.devices[: log.slots[sequel.step].known], *sequel.joining]
    return [devices[number] for number in sequel.signers]
