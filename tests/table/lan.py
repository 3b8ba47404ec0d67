"""Tables joined by a simulated network, with simulated disks and a simulated clock."""

import heapq
import random
from itertools import count
from random import Random

from p2p.engine import choose_rules
from p2p.table.charter import Charter, Opening, Seat, Terms
from p2p.table.legacy.charters import NO_NONCE
from p2p.table.messages import Gossip, SignedEntry
from p2p.table.record import record_bytes
from p2p.table.secrets import Secrets
from p2p.table.table import Table
from p2p.table.verify import check
from p2p.wire import PROTOCOL, pack, unpack

NAMES = ("Asha", "Bo", "Cy", "Di")
TICK = 0.25


def charter_for(
    rules, devices, owners=(0, 1, 2, 3), bots=(), version=PROTOCOL, names=NAMES, opening=None, series=None
):
    """A seat with no owner is a built-in bot's. One of `bots` that has an owner is an outside bot's."""
    kinds = ["bot" if seat in bots or owner is None else "human" for seat, owner in enumerate(owners)]
    terms, seats, opening = (
        Terms.of(rules, False),
        list(zip(names, kinds, owners, strict=True)),
        opening or Opening(),
    )
    if version == PROTOCOL:
        seats = [Seat(*seat, "easy" if seat[2] is None else None) for seat in seats]
        return Charter.write(terms, devices, seats, opening.score, series)
    body = version, terms, bytes(32), [device.key for device in devices], seats, opening
    return Charter.read(pack(body if version > 1 else body[:-1]))


class Device:
    """One computer. `table` is None while it is switched off."""

    def __init__(self, lan, number, secrets):
        self.lan, self.number, self.id, self.key = lan, number, secrets.id, secrets.id.key
        self.secrets, self.items, self.journal, self.side_games = pack(secrets), [], [], []  # its disk
        self.table, self.events, self.sent = None, [], []
        self.auto, self.plays = None, True

    def start(self, kind=Table):
        lan, secrets = self.lan, unpack(self.secrets, Secrets)
        resumed = secrets.runs > 0
        secrets.start_run(10**9 + lan.now + next(lan.order) / 10**3)
        self.table = kind(lan.charter, secrets, list(self.items), lan.now, self.journal, resumed)
        lan.link()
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
        founders = len(self.lan.charter.devices)  # a newcomer's number depends on the sequel
        return [entry for entry in entries if min(entry.author, founders) == min(self.number, founders)]

    def work(self):
        busy = True
        while busy and self.table:
            if self.plays and (view := self.table.turn):
                self.table.move(self.lan.choose(view))
            # The cards follow from the head, and the head from every proof's nonces.
            real, random._urandom = random._urandom, self.lan.entropy.randbytes
            try:
                self.table.tick(self.lan.now)
                busy = self.table.act(self.lan.now)
            finally:
                random._urandom = real
            self.carry_out(self.table.take())

    def consider(self):
        self.auto.consider(self.table, self.lan.now)

    def carry_out(self, output):
        self.secrets = output.secrets or self.secrets
        self.journal = self.journal + output.journal if output.journal else self.journal
        self.side_games += [record_bytes(self.lan.charter, game) for game in output.side_games]
        if output.afresh or output.items:
            self.items = output.items if output.afresh else self.items + output.items
        for key, data in output.sends:
            self.send(self.lan.numbers[key], data)
        self.events += output.events

    def send(self, device, data):
        self.sent.append(data)
        self.lan.post(self.number, device, data)


class Lan:
    """`owners` gives each seat's device. Any `onlookers` are further devices, with no seat."""

    def __init__(
        self,
        rules="all-fours",
        owners=(0, 1, 2, 3),
        seed=0,
        device=Device,
        bots=(),
        version=PROTOCOL,
        onlookers=0,
        names=NAMES,
        opening=None,
        series=None,
        **switches,
    ):
        rules = choose_rules(rules, None, switches) if isinstance(rules, str) else rules
        self.seed = seed
        self.luck, self.entropy, self.now = Random(seed), Random(f"entropy {seed}"), 0.0
        players = len(set(owners) - {None}) or 1
        secrets = [
            Secrets.new(self.luck.randbytes(32), self.luck.randbytes(32)) for _ in range(players + onlookers)
        ]
        for own in secrets[:players] if version < PROTOCOL else ():
            own.secret, own.nonce = own.identity, NO_NONCE
        self.charter = charter_for(
            rules, [own.id for own in secrets[:players]], owners, bots, version, names, opening, series
        )
        self.devices = [device(self, number, own) for number, own in enumerate(secrets)]
        self.numbers = {each.key: each.number for each in self.devices}
        self.cut = set()  # pairs of devices with no link
        self.order, self._flight, self._next_tick = count(), [], 0.0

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
            heapq.heappush(self._flight, (self.now + delay, next(self.order), sender, receiver, data))

    def split(self, *sides):
        everyone = range(len(self.devices))
        self.cut = {frozenset((a, b)) for side in sides for a in side for b in everyone if b not in side}

    def heal(self):
        self.cut = set()

    def link(self):
        running = [device for device in self if device.table]
        for one in running:
            others = (each for each in running if frozenset((one.number, each.number)) not in self.cut)
            one.table.outbox.links = frozenset(each.key for each in others if each is not one)

    def tick(self):
        self.link()
        for device in self:
            if device.table and device.auto:
                device.consider()
            device.work()

    def step(self):
        if self._flight and self._flight[0][0] <= self._next_tick:
            self.now, _, sender, receiver, data = heapq.heappop(self._flight)
            if self[receiver].table:
                self[receiver].table.receive(data, self[sender].key, self.now)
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
