"""One seeded schedule of bad luck, and what must hold all the same. `bench/schedules.py` runs many.

For a minute messages are late, lost and repeated, the network splits, devices lose power and the ends of
their records, players leave and stand in, and at some tables one device lies. Then all is calm, and the
match must end at one table. Every question is answered as `--auto` would, from what that device knows.
"""

from collections import Counter

from p2p.table.auto_voter import AutoVoter, MayBeOver
from p2p.table.log import Log
from p2p.table.messages import Bid
from p2p.table.outcome import Outcome
from p2p.table.ruling import rule
from p2p.table.seating import Candidate
from p2p.table.secrets import Secrets
from p2p.table.steps import Reveal, Share
from p2p.table.table import Table
from p2p.table.verify import check
from p2p.wire import pack, unpack
from tests.table import liar
from tests.table.lan import Device, Lan

SEATINGS = [(0, 1, 2, 3), (0, 1, 2, 3), (0, 1, 2, 1), (0, None, 1, 2), (0, 1, 0, 1)]
STORM, CALM = 60, 300  # seconds
LONG, SHORT = 20, 4  # targets. A side can reach the second while it is cut off.


class CheckedTable(Table):
    """It asserts that no secret leaves before all have agreed the log."""

    def _write(self, step):
        if isinstance(step, Share | Reveal):
            agreed = self.log.slots[-2]
            assert set(agreed.entries) == set(self.log.lineup.present), "a secret left before all had agreed"
            assert all(len(signed.peek().body) == 1 for signed in agreed.entries.values())
        return super()._write(step)


class CrashingDevice(Device):
    """It can lose power at any point of carrying out an output, and with it the end of its record."""

    back_at = 0
    true_disk = None  # of a liar, while it shows the others a game of its own making

    def start(self, kind=CheckedTable):
        super().start(kind)
        self.table.seating.candidates = self.lan.queue
        return self

    def consider(self):
        try:
            if self.true_disk is None:
                super().consider()
        except MayBeOver:
            self.stop()

    def stop(self):
        table = self.table
        if table.settled and table.have_finished(table.log.keys(*table.log.lineup.present)):
            self.secrets = pack(Secrets.new(unpack(self.secrets, Secrets).identity, b"gone".ljust(32)))
        self.table, self.back_at = None, self.lan.now + self.lan.luck.choice([0, 1, 4, 12])

    def carry_out(self, output):
        luck = self.lan.luck
        self.plays &= not output.items  # even a device that runs all four hands takes a moment for each
        if not (output.items or output.secrets) or not self.lan.raging or luck.random() > self.lan.frailty:
            return super().carry_out(output)
        stages = ["secrets", "journal", "side_games", "items", "sends"]
        for stage in stages[luck.randint(0, len(stages)) :]:
            setattr(output, stage, None if stage == "secrets" else [])
            output.afresh &= stage != "items"
        output.sends, output.events = output.sends[: luck.randint(0, len(output.sends))], []
        super().carry_out(output)
        lost = luck.choice([0, 0, 1, 3, 12, len(self.items)])
        self.items = self.items[: max(0, len(self.items) - lost)]
        self.lan.tally.update({"crashes": 1, "lost tails": lost > 0})
        self.table, self.back_at = None, self.lan.now + luck.choice([0, 1, 4, 12])
        return None


class TableStorm(Lan):
    def __init__(self, seed, target):
        owners, onlookers = SEATINGS[seed % len(SEATINGS)], int(seed % 3 == 0)
        super().__init__("all-fours", owners, seed, CrashingDevice, onlookers=onlookers, target=target)
        luck, self.tally = self.luck, Counter()
        self.frailty, self.lag = luck.choice([0, 0.005, 0.02]), luck.choice([0.2, 1, 3])
        self._shifts_at = luck.uniform(0, 15)
        for device in self:
            device.auto = AutoVoter(luck.choice([0, 1, 3, 8, 20, None]))
        players = self.devices[: len(self.charter.devices)]
        self.queue = [Candidate(self[-1].key, "Ed", "human")] * onlookers
        self.liar = luck.choice(players) if len(players) > 2 and seed % 2 else None
        self.honest = [device for device in self if device is not self.liar]
        self.kept = []  # each log that the liar has had, to hand in afterwards

    @property
    def raging(self):
        return self.now < STORM

    def delays(self):
        if not self.raging:
            return super().delays()
        copies = self.luck.choices([0, 1, 2], [5, 90, 5])[0]
        return [self.lag * self.luck.random() ** 3 for _ in range(copies)]

    def tick(self):
        if not self.raging:
            self.heal()
        elif self.now >= self._shifts_at:
            self._shift()
        if self.liar and self.liar.table:
            self._lie(self.liar)
        for device in self:
            device.plays = self.luck.random() < (0.25 if self.raging else 1)  # so that votes race their cards
            if not device.table and self.now >= device.back_at:
                device.start()
            if device.table and self.queue and self.raging and self.luck.random() < 0.003:
                self._come_or_go(device.table)
        super().tick()

    def _come_or_go(self, table):
        if not table.has_seat and table.log.lineup.vacant:
            table.seating.ask(Bid("Flo", "human", table.log.lineup.vacant[0]))
        elif len(table.log.lineup.present) > 2:
            table.seating.leaving.update(table.log.lineup.owned_by(table.me.device))

    def _shift(self):
        luck, numbers = self.luck, range(len(self.devices))
        self._shifts_at = self.now + luck.uniform(2, 12)
        if self.cut and luck.random() < 0.8:
            self.heal()
        elif luck.random() < 0.25:  # only one device accepts connections
            hub = luck.choice(numbers)
            self.cut = {frozenset((a, b)) for a in numbers for b in numbers if hub not in (a, b)}
        else:
            sides = [luck.sample(numbers, luck.randint(1, len(numbers) - 1))]
            self.split(*sides, *([[luck.choice(numbers)]] if luck.random() < 0.2 else []))
            self.tally["partitions"] += 1

    def _lie(self, device):
        luck, log = self.luck, device.log
        if log not in self.kept:
            self.kept.append(log)
        if device.true_disk is not None and (not self.raging or luck.random() < 0.03):
            device.items, device.true_disk = device.true_disk, None
            device.start()
        elif self.raging and luck.random() < 0.2:
            self.tally["lies"] += 1
            step = luck.randint(0, log.step - log.ended)
            may_fork = device.true_disk is None and device.table.me.device in log.slots[step].lineup.present
            if may_fork and luck.random() < 0.05:
                device.true_disk = device.items
                liar.switch_to(device, [*log.before(step), liar.sequel_of([device], log, step)])
            else:
                liar.lie(device, luck)

    def has_one_ending(self):
        if self.raging or not all(device.table and device.log.ended for device in self.honest):
            return False
        return len({_ending(device.log) for device in self.honest}) == 1


def _ending(log):
    """Once all have signed the last score, records may still differ in who opened the last deck."""
    return log.flow.score if log.flow.score_signed_by_all == log.flow.score else log.head


def run_storm(seed, target=LONG):
    """Returns a count of what happened in the storm."""
    storm = TableStorm(seed, target).start()
    storm.until(storm.has_one_ending, STORM + CALM)
    head = storm.honest[0].log.head
    storm.wait(5)
    assert storm.has_one_ending() and storm.honest[0].log.head == head, "the ending did not last"
    for device in storm.honest:
        assert not device.log.verdict, "a device was blamed"
        places = Counter((entry.step, entry.previous) for entry in device.entries_sent())
        assert set(places.values()) <= {1}, "it signed twice"
        storm.tally["side games"] += len(device.side_games)
    report = storm.honest[0].verify()
    assert report.finished and report.log.head == head
    _check_what_counts(storm, report.outcome)
    storm.tally.update(type(change).__name__.lower() for change in report.changes)
    storm.tally.update(merges=bool(report.voided_by), agreed=report.agreed)
    return storm.tally


def _check_what_counts(storm, true):
    own = [_outcome(storm.charter, device.items) for device in storm.honest]
    side_games = [check(data).outcome for device in storm.honest for data in device.side_games]
    assert all(game.status == "side game" for game in side_games)
    for records in [*([outcome] for outcome in own), [*own, *side_games, *map(Outcome.of, storm.kept)]]:
        counted = rule(records).counted
        assert counted, "the match counts for nobody"
        assert (counted.winner, counted.score, counted.people) == (true.winner, true.score, true.people)


def _outcome(charter, items):
    log = Log(charter)
    log.take_over(items)
    return Outcome.of(log)
