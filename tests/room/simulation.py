"""Rooms on an imaginary network, disk and clock. The members are the real ones, and so are their messages.

A match is only a model of the table: it goes on while half its devices are together, a smaller part can
finish alone and count for nothing, and a record can be had from any device that holds it and can be reached.
"""

from collections import deque
from dataclasses import dataclass, field
from functools import partial
from random import Random

import msgspec

from p2p.engine import choose_rules
from p2p.net.link import SILENCE, Refused
from p2p.room import fixtures, orders, roster, tournament_orders
from p2p.room.effects import Begin, Close, Dial, HangUp, Send, Watch
from p2p.room.fixtures import Progress, Verdict
from p2p.room.member import Member, Phase
from p2p.room.messages import Entrant, RoomRequest, RoomUpdate
from p2p.room.saved import SavedRoom
from p2p.room.state import Device, Fixture, Format, RoomState, RoomTable
from p2p.table.secrets import nonce_of
from p2p.table.terms import Terms
from p2p.wire import pack, unpack

TERMS = Terms.of(choose_rules("all-fours"), hints=False)
STEP = 0.5  # seconds
DROP_AFTER = 8  # seconds for which a table waits for a missing device


@dataclass
class ModelMatch:
    """One match, as it truly goes."""

    fixture: Fixture
    began: float
    to_play: float
    present: set  # the keys at its main table
    waited: float = 0
    moved_at: float = -1
    winner: int | None = None

    @property
    def keys(self):
        return {device.key for device in self.fixture.charter.devices}

    @property
    def people(self):
        return tuple(seat.name if seat.kind != "bot" else None for seat in self.fixture.charter.seats)


@dataclass
class MatchFiles:
    """A device's files of one match."""

    game: ModelMatch
    has_secret: bool
    has_result: bool = False
    alone_for: float = 0  # of playing on with too few
    stalled: bool = False

    @property
    def ended(self):
        return self.has_result or self.alone_for >= DROP_AFTER + self.game.to_play

    @property
    def progress(self):
        game = self.game
        verdict = Verdict(game.people, game.winner) if self.has_result else None
        seats, score = game.fixture.charter.seats, (0, 0)
        return Progress(
            seats, score, self.has_secret, stalled=self.stalled, ended=self.ended, verdict=verdict
        )


class LinkEnd:
    """One end of a link."""

    def __init__(self, node):
        self.node, self.address, self.inbox, self.other = node, node.address, deque(), None
        self.silent, self.closed, self.room = 0, False, b""

    def send(self, message):
        if isinstance(message, RoomState):
            packed = msgspec.msgpack.encode(message)
            message, self.room = RoomUpdate.of(packed, self.room), packed
        self.other.inbox.append(pack(message))

    def close(self, why=None):
        if not self.closed:
            self.closed = True
            self.other.inbox.append(why or "")


@dataclass(eq=False)
class Node:
    """A computer, with its disk, and whoever sits at it."""

    world: "Simulation"
    name: str
    attended: bool
    takeover_after: float | None
    address: str
    member: Member | None = None
    disk: bytes = b""
    copies: dict = field(default_factory=dict)
    side: int = 0
    asleep: bool = False
    disk_full: bool = False
    acts: bool = True  # its person does what the screen asks, after a moment
    ending: str | None = None

    def start(self, saved):
        self.member = Member(saved, self.attended, self.takeover_after, self.world.luck.randbytes)
        self.key, self.links, self.open, self.dialling, self.ending = saved.key, {}, set(), set(), None
        self.member.addresses, self.noticed = (self.address,), {}

    def resume(self):
        self.start(msgspec.msgpack.decode(self.disk, type=SavedRoom))
        self.open = {id for id, copy in self.copies.items() if copy.has_secret}
        for id in self.open:
            self.member.agenda.opened(self.copies[id].game.fixture, self.copies[id].progress)

    def crash(self):
        for end in self.links.values():
            end.close()
        self.member, self.asleep = None, False

    def bring(self, *names, kind="human", **wishes):
        tags = range(self.member.saved.next_tag, 2**32)
        self.member.bring(
            [Entrant(tag, name, kind, **wishes) for tag, name in zip(tags, names, strict=False)]
        )

    @property
    def state(self):
        return self.member.state

    @property
    def me(self):
        return next(person for person in self.state.on(self.key) if person.kind != "bot")

    @property
    def playing(self):
        return self.open.intersection(self.member.agenda.playing)

    @property
    def goes_on_alone(self):
        return self.acts if self.attended else self.takeover_after is not None

    @property
    def running(self):
        return self.member is not None and not self.asleep

    @property
    def hosting(self):
        return self.member is not None and self.member.phase is Phase.HOST

    def reaches(self, other):
        return self.side == other.side and not (self.asleep or other.asleep)

    def order(self, change, **how):
        self.member.order(partial(change, **how))

    def take_up(self, key, end):
        if replaced := self.links.get(key):
            replaced.close()
        self.links[key] = end

    def step(self):
        member = self.member
        member.addresses = (self.address,)
        for key, end in list(self.links.items()):
            self._read(key, end)
        for id in self.open & member.agenda.fixtures.keys():
            member.agenda.opened(member.agenda.fixtures[id], self.copies[id].progress)
        member.agenda.keyboard_free = all(self.name not in self.copies[id].game.people for id in self.playing)
        if self.attended and self.acts:
            self._do_as_asked()
        effects = member.advance(self.world.now)
        if member.entered and (body := msgspec.msgpack.encode(member.saved)) != self.disk:
            if self.disk_full:
                return self.crash()
            self.disk = body
        for effect in effects:
            self._perform(effect)
        if member.phase is Phase.OUT:
            self.ending, self.last_state = member.ending, member.state
            is_bound = any(copy.has_secret and not copy.ended for copy in self.copies.values())
            if not (
                is_bound or member.ending in ("deserted", "host gone") or member.state.host.key == self.key
            ):
                self.disk, self.copies = b"", {}
            self.crash()
        return None

    def _read(self, key, end):
        peer = end.other
        is_up = self.reaches(peer.node) and (end.address, peer.address) == (self.address, peer.node.address)
        end.silent = 0 if is_up else end.silent + STEP
        why = ""
        while is_up and end.inbox and not end.closed and self.links.get(key) is end:
            if isinstance(frame := end.inbox.popleft(), str):
                why = frame
                end.close()
            elif isinstance(message := unpack(frame, RoomRequest | RoomUpdate), RoomUpdate):
                state, end.room = message.read(end.room)
                self.member.receive(key, state)
            else:
                self.member.receive(key, message)
        if end.closed or end.silent >= SILENCE:
            end.close()
            del self.links[key]
            self.member.lost(key, why or None)

    def _after_a_moment(self, *question):
        return self.world.now - self.noticed.setdefault(question, self.world.now) >= 2

    def _do_as_asked(self):
        member, state = self.member, self.state
        if member.may_take_over and self.world.luck.random() < 0.5:
            member.take_over()
        if member.agenda.must_agree:
            member.agree(exposed=True)
        if not self.hosting or member.host.phase != "open":
            return
        for person in state.people:
            if person.claims is not None:
                self.order(roster.answer_claim, who=person.id, yes=True)
        for table in state.tables:
            if state.tournament:
                self._direct(table)
            elif table.match and table.match.abandoned:
                self.order(fixtures.call_off, at=table.at)
            elif table.at in member.host.overdue and table.call and self._after_a_moment(table.call.id):
                self.order(orders.go_without, at=table.at, level="easy")
            elif not (table.match or table.asked) and self._after_a_moment(
                table.at, state.played, len(state.loose)
            ):
                self.order(orders.start, level="easy")

    def _direct(self, table):
        """A tournament's host gives each answer that the screen offers, at random."""
        luck, at = self.world.luck, table.at
        if table.match and table.match.abandoned:
            award = partial(tournament_orders.award, winner=luck.randrange(2))
            self.order(luck.choice([tournament_orders.replay, award]), at=at)
        elif (table.open_seats or at in self.member.host.overdue) and luck.random() < 0.1:
            walkover = partial(tournament_orders.walkover, winner=luck.randrange(2))
            self.order(luck.choice([tournament_orders.seat_bots, walkover]), at=at)

    def _perform(self, effect):
        match effect:
            case Send(key, message) if key in self.links:
                self.links[key].send(message)
            case HangUp(key, why) if key in self.links:
                self.links[key].close(why)
            case Dial() if effect not in self.dialling:
                self.dialling.add(effect)
                self.world.calls.append(self._call(effect, self.member, self.dialling))
            case Begin(fixture, _, secret):
                assert (self.key, nonce_of(secret)) in [(d.key, d.nonce) for d in fixture.charter.devices]
                self._open(fixture, has_secret=True)
            case Watch(fixture):
                self._open(fixture, has_secret=False)
            case Close(id):
                self.open.remove(id)
                self.copies[id].has_secret &= not self.copies[id].ended

    def _open(self, fixture, has_secret):
        copy = self.copies.setdefault(fixture.id, MatchFiles(self.world.game(fixture), has_secret))
        self.open.add(fixture.id)
        self.member.agenda.opened(fixture, copy.progress)

    def _call(self, call, member, dialling):
        """It yields for each step of time that passes."""
        try:
            yield
            callee = next((node for node in self.world.nodes if node.address in call.addresses), None)
            if not callee or not self.reaches(callee):
                yield from range(int(SILENCE / STEP))
                member.unanswered(call.key, shut=False)
            elif not callee.member or callee.key != call.key:
                member.unanswered(call.key, shut=True)
            elif self.member is member:
                yield from self._hail(member, callee)
        finally:
            dialling.discard(call)

    def _hail(self, member, callee):
        ours, near, far = member.hail(), LinkEnd(self), LinkEnd(callee)
        near.other, far.other = far, near
        yield from range(self.world.luck.randrange(2))
        if not callee.running:
            return
        try:
            theirs = callee.member.hailed(self.key, ours)
        except Refused as refusal:
            member.refused(callee.key, refusal.why)
            return
        callee.take_up(self.key, far) if callee.hosting else far.close()
        yield from range(self.world.luck.randrange(2))
        if (
            self.member is member
            and self.running
            and member.answered(callee.key, callee.address, ours, theirs)
        ):
            self.take_up(callee.key, near)
        else:
            near.close()


class Simulation:
    """Every computer, and every match that has begun."""

    def __init__(self, seed=0, match_lasts=(10, 10)):
        self.luck, self.now, self.match_lasts = Random(seed), 0.0, match_lasts
        self.nodes, self.games, self.calls, self._addresses = [], {}, [], 0

    def new_address(self):
        self._addresses += 1
        return f"10.0.{self._addresses // 250}.{self._addresses % 250 + 1}:47520"

    def host(self, name="Asha", attended=False, takeover_after=None, plays=True, tables=1, **format):
        node = self._node(name, attended, takeover_after)
        saved = SavedRoom(self.luck.randbytes(32), None, name)
        saved.state = RoomState(
            self.luck.randbytes(16),
            Device(saved.key, name),
            TERMS,
            Format(**{"matches": 10_000} | format),
            code="42518907",
            ticket=self.luck.randbytes(16),
            tables=tuple(RoomTable(at + 1) for at in range(tables)),
        )
        node.start(saved)
        node.bring(*[name] * plays)
        node.step()
        return node

    def join(self, host, name, attended=False, takeover_after=None, **wishes):
        return self.come_in(self._node(name, attended, takeover_after), host, **wishes)

    def come_in(self, node, host, **wishes):
        """As a new device, which has proved the code."""
        node.start(SavedRoom(self.luck.randbytes(32), host.state, name := node.name))
        near, far = LinkEnd(node), LinkEnd(host)
        near.other, far.other = far, near
        host.member.admit(node.key)
        host.take_up(node.key, far)
        node.member.welcomed(host.address)
        node.take_up(host.key, near)
        node.bring(name, **wishes)
        node.step()
        host.step()
        return node

    def game(self, fixture):
        keys = {device.key for device in fixture.charter.devices}
        return self.games.setdefault(
            fixture.id, ModelMatch(fixture, self.now, self.luck.uniform(*self.match_lasts), keys)
        )

    @property
    def running(self):
        return [node for node in self.nodes if node.running]

    def step(self):
        self.now += STEP
        calls, self.calls = self.calls, []
        self.calls += [call for call in calls if next(call, "over") != "over"]
        for id in sorted({id for node in self.running for id in node.open}):
            self._play(self.games[id])
        for node in self.luck.sample(self.running, len(self.running)):
            node.step()

    def run(self, seconds):
        for _ in range(int(seconds / STEP)):
            self.step()

    def until(self, condition, within=30):
        deadline = self.now + within
        while not condition():
            assert self.now < deadline, f"it has not happened in {within} s"
            self.step()

    def standings(self, games):
        lines = {}
        for game in games:
            for seat, name in enumerate(game.people):
                if name:
                    played, won = lines.get(name, (0, 0))
                    lines[name] = played + 1, won + (seat % 2 == game.winner)
        return lines

    def _node(self, name, attended, takeover_after):
        self.nodes.append(Node(self, name, attended, takeover_after, self.new_address()))
        return self.nodes[-1]

    def _play(self, game):
        id = game.fixture.id
        here = [node for node in self.running if id in node.open]
        if game.winner is not None:
            self._pass_on_the_result(game, here)
        players = [node for node in here if node.copies[id].has_secret and not node.copies[id].has_result]
        sides = [
            [node for node in players if node.side == side] for side in sorted({n.side for n in players})
        ]
        main = max(sides, key=lambda side: (len(side), len({n.key for n in side} & game.present)), default=[])
        keys = {node.key for node in main}
        if game.winner is not None or 2 * len(keys) < len(game.keys):
            main = []
        game.waited = 0 if not main or keys >= game.present else game.waited + STEP
        for node in players:
            copy = node.copies[id]
            copy.alone_for = 0 if node in main else copy.alone_for + STEP * node.goes_on_alone
            copy.stalled = game.waited > 0 if node in main else copy.alone_for < DROP_AFTER
            if node not in main and copy.alone_for and not copy.ended:
                game.moved_at = self.now
        if main:
            game.moved_at = self.now
        if main and (keys >= game.present or game.waited >= DROP_AFTER):
            game.present, game.to_play = keys, max(0, game.to_play - STEP)
            if game.to_play == 0:
                game.winner = self.luck.randrange(2)
                for node in main:
                    node.copies[id].has_result = True

    def _pass_on_the_result(self, game, here):
        id = game.fixture.id
        holders = [node for node in self.running if id in node.copies and node.copies[id].has_result]
        for node in here:
            sources = {
                *game.keys,
                node.state.host.key,
                *(f.source for f in node.state.fixtures if f.id == id),
            }
            if any(holder.key in sources and node.reaches(holder) for holder in holders):
                node.copies[id].has_result, node.copies[id].stalled = True, False
