"""The running of a host's room: each change is stored, acted on for the host's own people, and then told."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from p2p.net.code import Code
from p2p.net.link import Link
from p2p.net.network import Address, Network
from p2p.net.pairing import Gate
from p2p.rate import Allowance
from p2p.room import messages, requests, turns
from p2p.room.evening import Evening, Talk
from p2p.room.match_call import MatchCall
from p2p.room.matches import Matches
from p2p.room.own_players import OwnPlayers
from p2p.room.progress import result_of
from p2p.room.reception import FAREWELL, Reception, wait_until
from p2p.room.records import any_record, own_record, stored_frames
from p2p.room.room import Room
from p2p.room.saved_room import RoomFile
from p2p.room.sitting_out import SittingOut
from p2p.table.charter import Charter
from p2p.table.record import read_item
from p2p.table.verify import verify
from p2p.text import MAX_TALK, TALK_A_SECOND, TALK_BURST, clean
from p2p.wire import Malformed

GATHERING = 6.0  # seconds for guests to find a host that has restarted, before they count as away


class HostLoop(Room):
    def __init__(self, file: RoomFile, network: Network, attended: bool, insist: bool = False) -> None:
        kept = file.kept
        self._reception = Reception(self, kept)
        self._reception.gate = Gate(Code(kept.code) if kept.code else None, lambda: self._stir(redraw=True))
        matches = Matches(file, network, self._reception.door, self._stir)
        self._station = matches.listen(insist) if kept.networked else None
        super().__init__(kept.evening, attended)
        self.network = network
        if self._station:
            self._station.on_move = self.redraw
        self._own = self._players = OwnPlayers(file, matches, attended)
        self._call, self._sitting_out = MatchCall(by_itself=not attended), SittingOut(self._reception)
        self._clock = asyncio.get_running_loop().time
        self._shown: Evening | None = None
        self._talkers: dict[str, Allowance] = {}
        self._expected: set[bytes] = set()
        self._gathering_until = 0.0
        self._restoring = False

    async def restore(self, at: Address | None, auto: str | None, copy: Path | None) -> None:
        """After a restart. A match that ended meanwhile is counted with the queue as it stood."""
        evening, own = self.evening.but(called=None, ready=(), stand_in=None), self._own
        self._expected = {person.device for person in evening.people if person.here} - {own.key}
        self._gathering_until, self._restoring = self._clock() + GATHERING, True
        if not self.attended and evening.format.matches is None and not evening.format.one_series:
            evening = evening.but(
                format=replace(evening.format, matches=evening.played + 1)
            )  # nobody to close it
        self.evening = evening
        own.play_for(auto)
        own.matches.copy = copy
        for result in evening.results[-1:]:  # an onlooker may lack its end
            with suppress(Malformed):
                frames = stored_frames(record) if (record := any_record(result.table)) else []
                own.matches.relay.extend(result.table, [read_item(frame) for frame in frames], afresh=True)
        await own.resume(at, auto)
        await self._count_late()
        self._restoring = False
        self._stir()

    async def close(self, for_good: bool = True) -> None:
        own, relay = self._own, self._own.matches.relay
        try:
            await own.close_matches()
        finally:
            await self._tasks.stop()
            self._over, evening = True, self.evening
            lasting = self._station and evening.several and (evening.played or evening.playing)
            keep = self.saved = own.bound or bool(lasting and not for_good and not evening.done)
            relay.flush()
            await wait_until(lambda: not relay.behind, FAREWELL)
            self._reception.tell_all(messages.Layout(evening))
            await self._reception.close(for_good=not keep)
            await own.matches.close_station()
            own.file.close(keep)

    def welcome(self, link: Link) -> None:
        if not self._gathering and self._shown:
            link.say(messages.Layout(self._shown))
        self._stir()

    def hear(self, link: Link, message: messages.Request | messages.Relayed) -> None:
        match message:
            case messages.Follow(table):
                if self.evening.on(link.key):
                    self._own.matches.relay.serve(link, table)
            case messages.Items() | messages.Chat() | messages.Missing():
                self._sitting_out.hear(link, message)
            case _:
                self._grant(link.key, message)

    def part(self, link: Link, for_now: bool) -> None:
        self._own.matches.relay.forget(link)
        if for_now and not self._over:
            self._call.ready.pop(link.key, None)
            self._change(requests.lose(self.evening, link.key))

    @property
    def _gathering(self) -> bool:
        return bool(self._expected - set(self._reception.links)) and self._clock() < self._gathering_until

    def _open_players(self) -> OwnPlayers:
        return self._own

    def _send(self, request: messages.Request) -> None:
        self._grant(self._own.key, request)

    def _grant(self, device: bytes, request: messages.Request) -> None:
        match request:
            case messages.Say(name, text):
                self._pass_on_talk(device, name, clean(text, MAX_TALK))
            case messages.Finished(table):
                self._sitting_out.finished[device] = table
                self._stir()
            case messages.Ready():
                self._call.ready[device] = request
                self._change(self.evening)
            case _:
                self._change(requests.grant(self.evening, device, request))

    def _pass_on_talk(self, device: bytes, name: str, text: str) -> None:
        self._talkers = {
            p.name: self._talkers.get(p.name) or Allowance(TALK_A_SECOND, TALK_BURST)
            for p in self.evening.people
        }
        own = any(person.name == name for person in self.evening.on(device))
        if text and own and self._talkers[name].take(self._clock()):
            self.talk.append(Talk(name, text))
            self._reception.tell_all(messages.Heard(name, text))
            self._stir(redraw=True)

    def _change(self, evening: Evening) -> None:
        self._advance(evening)
        self._stir()

    def _advance(self, evening: Evening) -> None:
        if current := self._own.matches.of(evening.playing):
            evening = evening.but(dropped=tuple(sorted(current.dropped)))
            if current.result:
                evening = turns.finish(evening, current.result)
        self.evening = self._call.advance(evening, current, self._clock())

    async def _react(self) -> None:
        if self._restoring:
            return
        own = self._own
        if self._expected and not self._gathering:
            for device in self._expected - set(self._reception.links):
                self.evening = requests.lose(self.evening, device)
            self._expected = set()
        self._advance(self.evening)
        evening = self.evening
        tags = {person.tag for person in evening.on(own.key)}
        own.kept.own = [player for player in own.kept.own if player.tag in tags]
        own.store(evening)
        await own.adopt(evening, None)
        own.respond(self.evening, True, self._send)
        self._sitting_out.follow(own.matches, evening, self._clock())
        self._over = evening.done and not evening.playing
        if evening != self._shown and not self._gathering:
            self._shown = evening
            own.matches.relay.flush()
            self._reception.tell_all(messages.Layout(evening))
            self._stir(redraw=True)
        if self._station:
            info, code = self._reception.info, self._reception.gate.code
            facts = {"name": info.name, "game": info.game, "free": str(info.free)}
            self._station.announce(facts | ({"code": code.public} if code else {}))

    async def _count_late(self) -> None:
        """A match can end on the disk before the room has counted it, or the other way about."""
        own, evening = self._own, self.evening
        if own.pending and own.pending[0].charter.data != evening.playing and evening.several:
            counted = own.pending.popleft()  # the others may still need its last seed
            if counted.result:
                await counted.match.run()
            await own.put_away(counted)
        if evening.playing and evening.playing == own.kept.begun and not own.pending:
            charter = Charter.read(evening.playing)
            record = own_record(charter, own.key)
            report = await asyncio.to_thread(verify, record) if record else None
            if report and report.log and report.log.ended:
                own.matches.relay.extend(charter.id, report.log.items, afresh=True)
                self.evening = turns.finish(
                    evening, result_of(charter, report.winner, report.log.script.score)
                )
            else:
                self.evening = turns.clear_table(evening)
