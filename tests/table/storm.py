"""One seeded schedule of bad luck, and what must hold all the same. `bench/schedules.py` runs many.

For a minute messages are late, lost and repeated, the network splits, devices lose power and the ends of
their records, and at some tables one device lies. Then all is calm, and the table must become one again.
"""

from collections import Counter

from p2p.table.events import Rejoined, Returned
from p2p.table.parting import Parting
from p2p.table.patience import MayBeOver, Patience
from p2p.table.steps import Reveal, Share
from p2p.table.table import Table
from p2p.table.verify import check
from tests.table import liar
from tests.table.lan import Device, Lan

SEATINGS = [(0, 1, 2, 3), (0, 1, 2, 3), (0, 1, 2, 1), (0, 0, 1, 2), (0, 1, 0, 1)]
STORM, CALM = 60, 240  # seconds
STANDOFF = 15  # seconds for which a person reads that neither game has to give way, before giving way


class Watched(Table):
    def _write(self, step):
        log = self.log
        if isinstance(step, Share | Reveal):
            agreed = log.slots[-2]
            assert set(agreed.entries) == set(log.script.active), "a secret left before all had agreed"
            assert all(len(signed.peek().body) in (1, 69) for signed in agreed.entries.values())
        return super()._write(step)


class Frail(Device):
    """It can lose power at any point of carrying out an output, and with it the end of its record."""

    back_at = 0
    true_disk = None  # of a liar, while it shows the others a game of its own making
    apart_since = None
    forsworn = frozenset()

    def start(self, kind=Watched):
        return super().start(kind)

    def consider(self):
        try:
            if not self.true_disk:
                super().consider()
        except MayBeOver:
            self.stop()

    def work(self):
        if self.table:
            super().work()

    def stop(self):
        self.table, self.back_at = None, self.lan.now + self.lan.luck.choice([0, 1, 4, 12])

    def carry_out(self, output):
        luck = self.lan.luck
        if output.secrets and not self.true_disk:
            self.forsworn |= set(self.table.me.secrets.left)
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
        return self.stop()


class Storm(Lan):
    def __init__(self, seed, target):
        super().__init__("all-fours", SEATINGS[seed % len(SEATINGS)], seed, Frail, target=target)
        luck, self.tally = self.luck, Counter()
        self.frailty, self.lag = luck.choice([0, 0.005, 0.02]), luck.choice([0.2, 1, 3])
        self._shifts_at = luck.uniform(0, 15)
        for device in self:
            device.patience = Patience(luck.choice([0, 1, 3, 8, 20, None]))
        self.liar = luck.choice(self.devices) if len(self.devices) > 2 and seed % 2 else None
        self.honest = [device for device in self if device is not self.liar]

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
            if device.table and not self.raging:
                self._end_a_standoff(device)
        super().tick()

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
        if device.true_disk and (not self.raging or luck.random() < 0.03):
            (device.secrets, device.items), device.true_disk = device.true_disk, None
            device.start()
        elif self.raging and luck.random() < 0.2:
            self.tally["lies"] += 1
            slot = log.slots[step := luck.randint(0, log.step - log.ended)]
            can_fork = not device.true_disk and device.number in slot.active and len(slot.active) > 2
            if can_fork and luck.random() < 0.05:
                device.true_disk = device.secrets, device.items
                liar.switch_to(device, [*log.before(step), liar.drop_by([device], log, step)])
            else:
                liar.lie(device, luck)

    def _end_a_standoff(self, device):
        """There are two cases in which the rules forbid `--auto` to choose, and it takes a person."""
        meeting = device.table.meetings.current
        if not (meeting and meeting.course in ("apart", "stay") and meeting.way):
            device.apart_since = None
        elif device.apart_since is None:
            device.apart_since = self.now
        elif self.now - device.apart_since > STANDOFF and (why := self._why_apart(device, meeting)):
            device.table.merge(meeting, True, self.now)
            self.tally[why] = self.tally["standoffs"] = 1

    def _why_apart(self, device, meeting):
        """Nothing, if it is not for this device's person to give way."""
        if not all(other.table for other in self):
            return None
        theirs = Parting.between(device.log, self[meeting.devices[0]].log).theirs
        if meeting.course == "stay":  # a voter who was freed has signed in both games
            return "standoffs over a turncoat" if theirs and theirs.turncoats else None
        assert any(other.table.me.secrets.voided for other in self), "the sides should have merged"
        with_it = [other.number for other in self if other.log.branch == device.log.branch]
        return "standoffs of halves" if min(meeting.devices) < min(with_it) else None

    def is_one_table(self):
        """Everyone is in one game, in their own seat, and has signed its score."""
        if self.raging or not all(device.table for device in self):
            return False
        script = self[0].log.script
        signed = script.signed_by_all and script.score_signed_by_all == script.score
        return signed and len({device.log.head for device in self}) == 1


def weather(seed):
    """A match that is too long to end in the storm. Returns a count of what happened in it."""
    storm = Storm(seed, target=99).start()
    storm.until(storm.is_one_table, STORM + CALM)
    log = storm[0].log
    deal, branch = log.script.number, log.branch
    storm.until(lambda: storm.is_one_table() and storm[0].log.script.number > deal, CALM)
    storm.tally["relapses"] = storm[0].log.branch != branch
    return _check(storm)


def weather_the_end(seed):
    """A match so short that a side may finish it while it is cut off. Such a side takes nobody back."""
    storm = Storm(seed, target=4).start()
    for device in storm:  # nobody waits for ever for a side that has finished
        device.patience = Patience(storm.luck.choice([0, 1, 3, 8, 20]))
    storm.wait(STORM + 5)
    finished_apart = {device.log.head for device in storm if device.table and device.log.ended}
    storm.until(lambda: all(device.table and device.log.ended for device in storm), CALM)
    endings = {device.log.head for device in storm.honest}
    assert len(endings - finished_apart) <= 1, "two games went on to the end in a calm"
    storm.tally["with two endings"] = len(endings) > 1
    return _check(storm)


def _check(storm):
    for device in storm.honest:
        assert not device.log.verdict, "a device was blamed"
        signed = Counter((entry.step, entry.previous) for entry in device.entries_sent())
        assert set(signed.values()) <= {1}, "an honest device contradicted itself"
        for drop in device.log.drops:
            given_up = all(drop.branch in storm[signer].forsworn for signer in device.log.signers(drop))
            assert storm.tally["standoffs"] or not given_up, "a side game came back"
        storm.tally["side games"] += len(device.told(Rejoined))
    for device in {device.log.head: device for device in storm.honest}.values():
        report = check(device.record)
        assert not report.problem and report.log.head == device.log.head
        returns = sum(isinstance(change, Returned) for change in report.changes)
        storm.tally.update(drops=len(report.log.drops), returns=returns, voids=bool(report.voided_by))
    return storm.tally
