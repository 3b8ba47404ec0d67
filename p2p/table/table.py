"""One device's place at a table. Messages and the time go in; an `Output` comes out. There is no I/O here."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from p2p.engine import IllegalMove, View
from p2p.table import events
from p2p.table.charter import Charter
from p2p.table.log import Log
from p2p.table.meetings import Meeting, Meetings, Way, way_back
from p2p.table.merging import UNASKED
from p2p.table.messages import (
    SET_ASIDE,
    Compare,
    Drop,
    Excerpt,
    Gossip,
    Item,
    SignedBallot,
    SignedConsent,
    SignedEntry,
    SignedNote,
)
from p2p.table.notes import Notes
from p2p.table.outbox import Outbox, Output
from p2p.table.presence import BEAT, Presence
from p2p.table.replica import Replica
from p2p.table.restart import Restart
from p2p.table.roll_call import RollCall
from p2p.table.secrets import Me, Secrets
from p2p.table.steps import Commit, Step, Turn
from p2p.table.voting import Voting
from p2p.wire import Malformed, pack, unpack

AHEAD = 8  # steps. An entry from further in the future is dropped, and sent again when it is asked for.


class Table:
    """`items` and `journal` are as stored, if the match is being resumed. Raises `Malformed` for damage."""

    def __init__(
        self,
        charter: Charter,
        secrets: Secrets,
        items: list[Item],
        now: float,
        journal: Iterable[SignedEntry] = (),
    ) -> None:
        secrets.runs += 1
        self.charter = charter
        self.me = Me(charter.text.devices.index(secrets.public_key), secrets)
        others = tuple(device for device in charter.devices if device != self.me.device)
        self._outbox = Outbox(others)
        self._replica = Replica(charter, self.me, self._outbox, items, journal)
        self.presence = Presence(charter.devices, now)
        self.notes = Notes(charter, self.me, self._outbox, self.presence)
        self.meetings = Meetings(self.me, self._outbox, self.presence, self.notes)
        self.restart = Restart(others if secrets.runs > 1 else (), now)
        self.between_deals = False  # while it is set, this device begins no further deal
        self.wants_seat_back = self._seed_lost = False
        self._early: dict[tuple[int, int], tuple[SignedEntry, int]] = {}
        self._next_beat = now
        self._arrive(now)
        if drop := next((drop for drop in self.log.drops if drop.branch in secrets.left), None):
            self._change_games(way_back(self.log, drop), now)  # it stopped in the middle of leaving

    @property
    def log(self) -> Log:
        return self._replica.log

    @property
    def away(self) -> bool:
        """The table has gone on without this device, which now only watches."""
        return self.me.device in self.log.script.away

    @property
    def peers(self) -> list[int]:
        return [device for device in self.log.script.active if device != self.me.device]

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
        log, step = self.log, self.log.awaited
        if self.me.device not in log.outstanding or self.voting.bound or self.meetings.awaiting_consents:
            return None
        if self._replica.signed:
            return step
        held = self.between_deals and isinstance(step, RollCall | Commit) and log.script.number > 1
        chosen = self.me.move or not isinstance(step, Turn)
        return step if chosen and self.restart.over and not held and not self._seed_lost else None

    def move(self, move: str) -> None:
        """Choose the move for `turn`. The next `act` puts it in the log."""
        if (turn := self.turn) is None:
            raise IllegalMove("It is not your turn.")
        turn.check(move)
        self.me.move = move

    def set_aside(self, now: float) -> None:
        """Give up the deal in play as practice, if that may be done."""
        if self.log.script.may_set_aside and not self._replica.signed:
            self._outbox.pending.signed = True
            self._apply(self._replica.sign(SET_ASIDE), None, now)

    def ask_back(self) -> None:
        """If this device has been dropped, keep asking for its seats until it has them."""
        if self.away and not self.wants_seat_back:
            self.notes.ask_back(self.log.script.away[self.me.device])
        self.wants_seat_back = self.away

    def merge(self, meeting: Meeting, yes: bool, now: float) -> None:
        """Answer `meetings.current`. A yes asks for this device's seats in the game that it leads to."""
        self.meetings.answer(meeting, yes, now)
        self._review(now)

    def act(self, now: float) -> bool:
        """Write this device's next entry, if it has one to write. Call it until it returns False."""
        self._go_on(now)
        if (step := self.to_write) is None:
            return False
        self._outbox.pending.signed = True
        self._apply(self._replica.signed or self._write(step), None, now)
        return True

    def receive(self, data: bytes, via: int, now: float) -> None:
        """Take a message from the link to device `via`. One that proves nothing is passed over."""
        with suppress(Malformed):
            match message := unpack(data, Gossip):
                case SignedEntry():
                    self._receive_entry(message, via, now)
                case Drop():
                    self._receive_drop(message, via, now)
                case SignedBallot():
                    self.voting.receive(message, via, now)
                case SignedNote():
                    self.notes.receive(message, via, self.log, now)
                case Compare():
                    self.notes.show_game(message, via, self.log, now)
                case Excerpt():
                    self._receive_excerpt(message, via, now)
                case SignedConsent() if self.meetings.consents.receive(message, via, now):
                    self._review(now)
        self._go_on(now)

    def greet(self, device: int) -> None:
        """A link to `device` has just come up."""
        self.notes.new_link(device)
        self._beat()

    def tick(self, now: float) -> None:
        """Call this a few times a second."""
        peers = [] if self.log.ended else self.peers
        voting = self.voting
        self.presence.update(peers, self.log.outstanding, voting.slow_voters(now), voting.vetoers(now), now)
        if now >= self._next_beat:
            self._next_beat = now + BEAT
            self._beat()
            self.voting.repeat()
            self.meetings.beat(self.log, now)
            self._review(now)
            self.wants_seat_back &= self.away
            if self.wants_seat_back:
                self.notes.ask_back(self.log.script.away[self.me.device])
        self._go_on(now)

    def take(self) -> Output:
        """Everything that is to be done since the last call."""
        output, self._outbox.pending = self._outbox.pending, Output()
        self._replica.add_unstored(output)
        return output

    def _beat(self) -> None:
        self.notes.beat(self.log, playing=not self._seed_lost)

    def _write(self, step: Step[object]) -> SignedEntry:
        return self._replica.sign(pack(step.write(self.log.context(self.me.device), self.me)))

    def _receive_entry(self, signed: SignedEntry, via: int, now: float) -> None:
        claim, log = signed.peek(), self.log
        if log.ended or log.holds(signed):
            return
        if claim.step < log.step or (claim.step == log.step and not self.voting.bound):
            self._apply(signed, via, now)
        elif claim.step <= log.step + AHEAD:
            self._early[claim.step, signed.open(self.charter).author] = signed, via

    def _receive_drop(self, drop: Drop, via: int, now: float) -> None:
        proposal = drop.proposal
        if proposal.step == self.log.step and self.voting.follows(proposal, now):
            self._apply(drop, via, now)
        elif self.charter.version == 1 and via in self.notes.pulses and not self.log.holds(drop):
            self._receive_excerpt(Excerpt(self.notes.pulses[via].branch, (drop,)), via, now)

    def _receive_excerpt(self, excerpt: Excerpt, via: int, now: float) -> None:
        self._look_for_two_faces(excerpt.items, now)
        self.meetings.games.receive(excerpt, via, self.log, now)
        self._review(now)

    def _look_for_two_faces(self, items: Iterable[Item], now: float) -> None:
        for item in items:
            if isinstance(item, SignedEntry) and not self.log.ended and self.log.contradicts(item):
                self._apply(item, None, now)

    def _go_on(self, now: float) -> None:
        """Apply whatever was waiting for the log to move, or for a vote to end."""
        self.voting.refuse_the_pointless(now)
        if not self.log.ended and (drop := self.voting.votes.carried()):
            self._apply(drop, None, now)
        while not self.voting.bound and (due := [key for key in self._early if key[0] <= self.log.step]):
            with suppress(Malformed):
                self._receive_entry(*self._early.pop(due[0]), now)
        self.restart.update(self.log, self.notes.pulses, now)

    def _apply(self, item: Item, via: int | None, now: float) -> None:
        log, step = self.log, self.log.step
        self._replica.add(item)
        if log.verdict:
            self._show_evidence()
        elif isinstance(item, SignedEntry) and via is not None:
            self._outbox.flood(item, via, *self.notes.hear_directly(item.peek().author))
        else:
            self._outbox.flood(item, via)
        if log.step != step:
            self._arrive(now)
        if log.ended or isinstance(item, Drop):
            self._beat()

    def _show_evidence(self) -> None:
        for proof in self.log.evidence:
            self._outbox.flood(proof)

    def _review(self, now: float) -> None:
        meeting = self.meetings.review(self.log, now)
        if not meeting or not (way := meeting.way):
            return
        self._look_for_two_faces(way.items, now)
        if self.log.ended or (
            meeting.course == "follow" and way.drop and self.voting.keeps_from(way.drop, now)
        ):
            return
        if consents := self.meetings.all_consents(meeting):
            self.me.secrets.consents = consents
            self._replica.forswear(*meeting.games)
        self._change_games(way, now)
        if meeting.course not in UNASKED:
            self.ask_back()

    def _change_games(self, way: Way, now: float) -> None:
        self._replica.change_games(way, self.notes)
        if self.log.verdict:
            self._show_evidence()
        self.wants_seat_back = False
        self._early.clear()
        self.meetings.moved()
        self.presence.start_afresh(now)
        self._arrive(now)
        self._beat()

    def _arrive(self, now: float) -> None:
        """The log is at a new step."""
        self.me.move = None
        self.voting = Voting(self.log, self.me, self._outbox, self.presence, now)
        self.presence.progress(now)
        self.restart.progress(now)
        was_lost, self._seed_lost = self._seed_lost, self._replica.lacks_seed
        if self._seed_lost and not was_lost:
            self._outbox.tell(events.SeedLost(self.log.script.number))
