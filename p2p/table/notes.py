"""What is said outside the log: heartbeats, table talk, and asking for a seat back."""

from p2p.rate import Allowance
from p2p.table import events
from p2p.table.catch_up import excerpts, lacking
from p2p.table.charter import Charter
from p2p.table.log import Log
from p2p.table.messages import Compare, Left, Note, Pulse, Return, SignedNote, Talk
from p2p.table.outbox import Outbox
from p2p.table.presence import Presence
from p2p.table.secrets import Me
from p2p.text import MAX_TALK, TALK_A_SECOND, TALK_BURST, clean

NO_GAME = bytes(32)  # the branch in the pulse of a device that cannot play, and is not to be waited for


class Notes:
    def __init__(self, charter: Charter, me: Me, outbox: Outbox, presence: Presence) -> None:
        self.charter, self._rematch = charter, charter.rematch()
        self.addresses: dict[int, tuple[str, ...]] = {}  # where each device says that it listens
        self.links: dict[int, tuple[int, ...]] = {}  # and to which others it says that it is linked
        self.pulses: dict[int, Pulse] = {}  # the latest of each
        self.asked_back: dict[bytes, set[int]] = {}  # since each drop of this log, by its branch
        self.finished: set[int] = set()  # the devices that need nothing more from this one
        self.at_rematch: set[int] = set()
        self._me, self._outbox, self._presence = me, outbox, presence
        self._serial = 0
        self._latest: dict[tuple[int, type], tuple[int, int]] = {}
        self._last_direct: dict[int, Pulse] = {}
        self._notes = {device: Allowance(per_second=5, burst=50) for device in charter.devices}
        self._catch_ups = {device: Allowance(per_second=1, burst=3) for device in charter.devices}
        self._comparisons = {device: Allowance(per_second=1, burst=3) for device in charter.devices}
        self._talk = [Allowance(TALK_A_SECOND, TALK_BURST) for _ in charter.text.seats]

    def beat(self, log: Log, playing: bool = True) -> None:
        have, branch = tuple(log.slots[-1].entries), log.branch if playing else NO_GAME
        links, addresses = self.links.get(self._me.device, ()), self.addresses.get(self._me.device, ())
        self._send(Pulse(log.step, log.head, branch, have, log.ended, links, addresses))

    def neighbours(self, now: float) -> dict[int, Pulse]:
        """The latest pulse of each device that this one has a link to, and hears."""
        linked = self._presence.reachable(self.links.get(self._me.device, ()), now)
        return {device: self.pulses[device] for device in linked if device in self.pulses}

    def hear_directly(self, author: int) -> list[int]:
        """The devices that need no copy of `author`'s entries. If one is lost, a pulse will show it."""
        return [author, *(device for device, links in self.links.items() if author in links)]

    def new_link(self, device: int) -> None:
        self._last_direct.pop(device, None)

    def ask_back(self, dropped_at: bytes) -> None:
        self.asked_back.setdefault(dropped_at, set()).add(self._me.device)
        self._send(Return(dropped_at))

    def say(self, seat: int, text: str, now: float) -> None:
        talk = Talk(seat, clean(text, MAX_TALK))
        if self._show(talk, self._me.device, now):
            self._send(talk)

    def sign(self, body: Pulse | Talk | Return | Left) -> SignedNote:
        self._serial += 1
        note = Note(self.charter.id, self._me.device, (self._me.secrets.runs, self._serial), body)
        return SignedNote.sign(note, self._me.key)

    def receive(self, signed: SignedNote, via: int, log: Log, now: float) -> None:
        claim = signed.peek()
        if claim.table == self._rematch.id:
            self.at_rematch.add(signed.open(self._rematch).author)
            self.finished |= self.at_rematch
            return
        kind = claim.author, type(claim.body)
        if claim.author == self._me.device or claim.serial < self._latest.get(kind, (0, 0)):
            return
        is_news = claim.serial != self._latest.get(kind)
        if is_news:
            if not self._notes[signed.open(self.charter).author].take(now):
                return
            self._latest[kind] = claim.serial
            self._outbox.flood(signed, via, claim.author)
        match claim.body:
            case Pulse() as pulse:
                if is_news:
                    self._hear(claim.author, pulse, log, now)
                if via == claim.author:  # the link vouches for it, even if a relayed copy came first
                    self._catch_up(via, pulse, log, now)
            case Talk() as talk if is_news:
                self._show(Talk(talk.seat, clean(talk.text, MAX_TALK)), claim.author, now)
            case Return(dropped_at) if is_news:
                self._me.returns[claim.author] = signed
                if log.script.away.get(claim.author) == dropped_at:
                    self.asked_back.setdefault(dropped_at, set()).add(claim.author)

    def show_game(self, asked: Compare, neighbour: int, log: Log, now: float) -> None:
        if self._comparisons[neighbour].take(now):
            for excerpt in excerpts(log, asked):
                self._outbox.send(neighbour, excerpt)

    def _send(self, body: Pulse | Talk | Return) -> None:
        self._outbox.flood(self.sign(body))

    def _show(self, talk: Talk, author: int, now: float) -> bool:
        if (
            not talk.text
            or talk.seat not in self.charter.seats_of(author)
            or not self._talk[talk.seat].take(now)
        ):
            return False
        self._outbox.tell(events.Said(talk.seat, talk.text))
        return True

    def _hear(self, author: int, pulse: Pulse, log: Log, now: float) -> None:
        self.pulses[author], self.addresses[author], self.links[author] = pulse, pulse.addresses, pulse.links
        if pulse.ended:
            self.finished.add(author)
        parted = pulse.branch != log.branch or author in log.script.away
        if parted and not log.ended and not self._presence.reachable([author], now):
            self._outbox.tell(events.Reached(self.charter.seats_of(author)))
        self._presence.hear(author, now, in_this_game=pulse.branch == log.branch)

    def _catch_up(self, neighbour: int, pulse: Pulse, log: Log, now: float) -> None:
        """A neighbour that is merely a moment behind is left alone: what it lacks is on its way."""
        stuck = self._last_direct.get(neighbour, pulse) == pulse
        self._last_direct[neighbour] = pulse
        if stuck and self._catch_ups[neighbour].take(now):
            for item in lacking(log, pulse):
                self._outbox.send(neighbour, item)
