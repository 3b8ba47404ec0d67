"""A whole evening of mishaps, and what must hold once they stop."""

from collections import Counter

from p2p.room.member import TAKE_OVER, Phase
from p2p.room.messages import LookOn, Queue, Sit
from tests.room.simulation import STEP, Simulation

NEXT_MATCH_WITHIN = 30  # seconds


class RoomStorm:
    """`run` fails unless the evening ends well. `seen` counts what happened in it."""

    def __init__(self, seed):
        self.world = world = Simulation(seed, match_lasts=(4, 25))
        self.luck = luck = world.luck
        self.seen, self.lost, self.arrivals = Counter(), set(), 0
        format = {"rotate": luck.choice(["losers", "all", "none"]), "best_of": luck.choice([1, 1, 3])}
        host = world.host(
            **self._manner(), plays=luck.random() < 0.8, tables=luck.choice([1, 1, 2]), **format
        )
        for _ in range(luck.randint(4, 8)):
            self._arrive(host)

    def run(self):
        world = self.world
        world.until(lambda: world.games)
        for _ in range(self.luck.randint(3, 12)):
            world.run(self.luck.choice([0.5, 1, 2, 5, 12, 40]))
            mishap = self.luck.choice(MISHAPS)
            self.seen[mishap.__name__] += mishap(self) is not False
        world.run(self.luck.choice([0, 1, 10, 45]))
        self._heal()
        self._check_that_a_match_starts()
        self._check_the_room()
        return self

    def crash(self):
        return bool(node := self._anyone()) and node.crash()

    def host_crashes(self):
        return bool(node := self._a_host()) and node.crash()

    def host_is_lost(self):
        node = self._a_host()
        if not node or len(self.world.nodes) - len(self.lost) < 4:
            return False
        self.lost.add(node)
        node.crash()
        node.side = self.luck.choice([node.side, -1])  # its computer may be there still
        return True

    def host_goes_home(self):
        node = self._a_host()
        if not node or not node.member.successor or len(self.world.nodes) - len(self.lost) < 4:
            return False
        self.lost.add(node)
        return node.member.leave()

    def someone_walks_out(self):
        return bool(node := self._anyone()) and node.member.leave()

    def sleep(self):
        return bool(node := self._anyone()) and setattr(node, "asleep", True)

    def split(self):
        for node in [n for n in self.world.nodes if n not in self.lost]:
            node.side = self.luck.choice([0, 0, 1, 1, 2])

    def new_address(self):
        """One at a time. With no mDNS, devices that all move while apart have no way to find each other."""
        node = self.luck.choice([self._a_host(), self._anyone()])
        if not node or self.seen["new_address"]:
            return False
        node.address = self.world.new_address()
        return True

    def disk_fills(self):
        return bool(node := self._anyone()) and setattr(node, "disk_full", True)

    def someone_is_back(self):
        self._bring_back(self.luck.choice([node for node in self.world.nodes if node not in self.lost]))

    def someone_arrives(self):
        return bool(host := self._a_host()) and not host.disk_full and self._arrive(host)

    def someone_asks(self):
        if not (node := self._anyone()) or not (people := node.state.on(node.key)):
            return False
        who = people[0].id
        return node.member.ask(
            self.luck.choice([Queue(who), LookOn(who), Sit(who, 1, self.luck.randrange(4))])
        )

    def _manner(self):
        return (
            {"attended": True}
            if self.luck.random() < 0.5
            else {"takeover_after": self.luck.choice([3, 10, 20])}
        )

    def _arrive(self, host):
        self.arrivals += 1
        node = self.world.join(host, f"Guest {self.arrivals}", **self._manner())
        node.side = host.side
        if self.luck.random() < 0.2:
            node.bring(f"Phone {self.arrivals}", kind="phone")

    def _anyone(self):
        nodes = [node for node in self.world.running if node not in self.lost]
        return self.luck.choice(nodes) if nodes else None

    def _a_host(self):
        hosts = [node for node in self.world.running if node.hosting and node not in self.lost]
        return self.luck.choice(hosts) if hosts else None

    def _bring_back(self, node):
        node.side, node.asleep, node.disk_full = 0, False, False
        if not node.member:
            assert node.ending in (None, "left", "deserted"), f"{node.name} was put out: {node.ending}"
            self._restart(node)

    def _restart(self, node):
        """Someone who left with no match to finish has nothing to resume, and joins again."""
        hosts = [
            host for host in self.world.running if host.hosting and host.side == 0 and not host.disk_full
        ]
        if node.disk:
            node.resume()
        elif hosts:
            self.seen["comes back on a new device"] += 1
            earlier = hosts[0].state.named(node.name)
            self.world.come_in(node, hosts[0], claims=earlier and earlier.id)

    def _heal(self):
        self.world.run(1)  # whoever is on the way out has gone
        self.present = [node for node in self.world.nodes if node not in self.lost]
        for node in self.present:
            self._bring_back(node)

    def _step(self):
        """Someone who had decided to walk out comes straight back."""
        self.world.step()
        for node in self.present:
            assert node.member or node.ending == "left", f"{node.name} has gone: {node.ending}"
            if not node.member:
                self._restart(node)

    def _check_that_a_match_starts(self):
        """The clock stands while an earlier match is played, and while a lost host's 30 s run out."""
        world, healed, idle = self.world, self.world.now, 0
        for node in self.present:
            if node.member and node.member.phase is not Phase.SEEKING:
                for person in node.state.on(node.key):
                    node.member.ask(Queue(person.id)) if person in node.state.onlookers else None
        while not any(game.began > healed and game.moved_at == world.now for game in world.games.values()):
            self._step()
            is_playing = any(game.moved_at == world.now for game in world.games.values())
            may_act = any(node.hosting or node.member.hostless_for >= TAKE_OVER for node in world.running)
            idle += STEP * (may_act and not is_playing)
            assert idle <= NEXT_MATCH_WITHIN and world.now - healed < 120, "no next match has started"
        self.waited = idle

    def _check_the_room(self):
        world = self.world
        for _ in range(int(30 / STEP)):
            self._step()
        world.match_lasts = (1e9, 1e9)  # so that the room comes to rest
        for _ in range(int(50 / STEP)):
            self._step()
        for _ in range(4):  # for an update that is on its way
            if any(node.state != self.present[0].state for node in self.present):
                self._step()
        hosts = [node for node in self.present if node.hosting]
        assert len(hosts) == 1, f"{len(hosts)} hosts"
        state = hosts[0].state
        self.seen["changes of host"] += state.epoch
        assert state.code == "42518907" and state.under_way
        for node in self.present:
            assert node.state == state, f"{node.name} sees another room"
            assert node.member.saved.party or node is world.nodes[0], f"{node.name} has been let go"
            for own in node.member.saved.party:
                person = next((person for person in state.on(node.key) if person.tag == own.tag), None)
                assert person and person.here, f"{own.name} is not in the room"
                has_place = person.id in state.places or person.id in state.queue
                assert has_place or not own.plays, f"{own.name} has no seat and no place"
        finished = [game for game in world.games.values() if game.winner is not None]
        counted = [game for game in finished if state.is_past(game.fixture.id)]
        for game in finished:
            copies = (node.copies.get(game.fixture.id) for node in self.present)
            assert game in counted or not any(copy and copy.has_result for copy in copies), (
                "a result is not counted"
            )
        assert {p.name: (p.played, p.won) for p in state.tally} == world.standings(counted)
        assert state.played == len(counted)
        self.seen["matches"] += len(counted)


MISHAPS = [
    *(
        RoomStorm.crash,
        RoomStorm.host_crashes,
        RoomStorm.host_is_lost,
        RoomStorm.host_goes_home,
        RoomStorm.someone_walks_out,
    ),
    *(RoomStorm.sleep, RoomStorm.split, RoomStorm.split, RoomStorm.new_address, RoomStorm.disk_fills),
    *(
        RoomStorm.someone_is_back,
        RoomStorm.someone_is_back,
        RoomStorm.someone_arrives,
        RoomStorm.someone_asks,
    ),
]
