"""Tables joined by an imaginary network, with imaginary disks and an imaginary clock."""

import heapq
import random
from itertools import count
from random import Random

from msgspec.structs import replace

from p2p.engine import choose_rules
from p2p.table.charter import Charter, Seat, Terms
from p2p.table.messages import Gossip, SignedEntry
from p2p.table.record import record_bytes
from p2p.table.secrets import Secrets
from p2p.table.table import Table
from p2p.table.verify import check
from p2p.wire import PROTOCOL, pack, unpack

NAMES = ("Asha", "Bo", "Cy", "Di")
TICK = 0.25


def charter_for(rules, keys, owners=(0, 1, 2, 3), nonce=bytes(32), bots=(), version=PROTOCOL):
    kinds = ["bot" if seat in bots else "human" for seat in range(4)]
    seats = [Seat(*seat) for seat in zip(NAMES, kinds, owners, strict=True)]
    charter = Charter.write(Terms.of(rules, hints=False), nonce, keys, seats)
    return (
        charter if version > 1 else Charter.read(replace(charter.text, protocol=1, opening=None).to_bytes())
    )


class Device:
    """One computer. `table` is None while it is switched off."""

    def __init__(self, lan, number, secrets):
        self.lan, self.number = lan, number
        self.secrets, self.items, self.journal, self.side_games = pack(secrets), [], [], []  # its disk
        self.table, self.events, self.sent = None, [], []
        self.patience, self.plays = None, True

    def start(self, kind=Table):
        lan, secrets = self.lan, unpack(self.secrets, Secrets)
        if secrets.runs:
            secrets.outrun_backups(10**9 + 10 * lan.now)
        self.table = kind(lan.charter, secrets, list(self.items), lan.now, self.journal)
        for other in self.lan.devices:
            if other is not self and other.table:
                other.table.greet(self.number)
                self.table.greet(other.number)
        return self

    @property
    def log(self):
        return self.table.log

    @property
    def record(self):
        return record_bytes(self.lan.charter, self.items)

    def verify(self):
        return check(self.record)

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def entries_sent(self):
        messages = (unpack(data, Gossip) for data in dict.fromkeys(self.sent))
        entries = (message.peek() for message in messages if isinstance(message, SignedEntry))
        return [entry for entry in entries if entry.author == self.number]

    def work(self):
        busy = True
        while busy and self.table:
            if self.plays and (view := self.table.turn):
                self.table.move(self.lan.choose(view))
            # The cards follow from the head, and the head from every proof's nonces.
            real, random._urandom = random._urandom, self.lan.entropy.randbytes
            try:
                busy = self.table.act(self.lan.now)
            finally:
                random._urandom = real
            self.carry_out(self.table.take())

    def consider(self):
        self.patience.consider(self.table, self.lan.now)

    def carry_out(self, output):
        self.secrets = output.secrets or self.secrets
        self.journal = self.journal + output.journal
        self.side_games += [record_bytes(self.lan.charter, game) for game in output.side_games]
        self.items = output.items if output.afresh else self.items + output.items
        for device, data in output.sends:
            self.send(device, data)
        self.events += output.events

    def send(self, device, data):
        self.sent.append(data)
        self.lan.post(self.number, device, data)


class Lan:
    def __init__(
        self,
        rules="all-fours",
        owners=(0, 1, 2, 3),
        seed=0,
        device=Device,
        bots=(),
        version=PROTOCOL,
        **switches,
    ):
        rules = choose_rules(rules, None, switches) if isinstance(rules, str) else rules
        self.luck, self.entropy, self.now = Random(seed), Random(f"entropy {seed}"), 0.0
        secrets = [Secrets(self.luck.randbytes(32)) for _ in set(owners)]
        self.charter = charter_for(
            rules, [own.public_key for own in secrets], owners, bots=bots, version=version
        )
        self.devices = [device(self, number, own) for number, own in enumerate(secrets)]
        self.cut = set()  # pairs of devices with no link
        self._flight, self._order, self._next_tick = [], count(), 0.0

    def __iter__(self):
        return iter(self.devices)

    def __getitem__(self, number):
        return self.devices[number]

    def start(self):
        for device in self:
            device.start()
        return self

    def choose(self, view):
        return self.luck.choice(view.legal)

    def delays(self):
        """How long each copy of a message takes. There may be none, or several."""
        return [0.01]

    def post(self, sender, receiver, data):
        for delay in self.delays() if frozenset((sender, receiver)) not in self.cut else []:
            heapq.heappush(self._flight, (self.now + delay, next(self._order), sender, receiver, data))

    def split(self, *sides):
        self.cut = {frozenset((a, b)) for side in sides for a in side for b in range(4) if b not in side}

    def heal(self):
        self.cut = set()

    def tick(self):
        for device in self:
            if device.table:
                pairs = {
                    other.number: frozenset((device.number, other.number)) for other in self if other.table
                }
                linked = tuple(other for other, pair in pairs.items() if pair not in self.cut)
                device.table.notes.links[device.number] = linked
                device.table.tick(self.now)
                if device.patience:
                    device.consider()
                device.work()

    def step(self):
        if self._flight and self._flight[0][0] <= self._next_tick:
            self.now, _, sender, receiver, data = heapq.heappop(self._flight)
            if self[receiver].table:
                self[receiver].table.receive(data, sender, self.now)
                self[receiver].work()
        else:
            self.now, self._next_tick = self._next_tick, self._next_tick + TICK
            self.tick()

    def wait(self, seconds):
        end = self.now + seconds
        return self.until(lambda: self.now >= end, seconds + 1)

    def until(self, condition, within=300):
        deadline = self.now + within
        while not condition():
            assert self.now < deadline, "the table is stuck"
            self.step()
        return self

    def finish(self, within=300):
        return self.until(lambda: all(device.log.ended for device in self if device.table), within)

    def pause_when(self, condition):
        """Play until `condition(view)` holds for the seat to move, then stop all play. Returns its device."""

        def mover():
            return next((device for device in self if device.table and device.table.turn), None)

        for device in self:
            device.plays = False
        while not condition(view := self.until(mover) and mover().table.turn):
            mover().table.move(self.choose(view))
        self.wait(0.5)
        return mover()

    def play_on(self):
        for device in self:
            device.plays = True
        return self
