"""A guest's room: it shows what the host sends, and comes back by itself whenever the link breaks."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from pathlib import Path

from p2p.device.finding import Finder
from p2p.device.storage import AlreadyRunning
from p2p.net.code import Code
from p2p.net.handshake import OtherVersion, Purpose, Unreachable, dial
from p2p.net.link import Link, LinkLost, Refused
from p2p.net.network import Address, Network, parse_address
from p2p.room import messages
from p2p.room.evening import Evening, Talk
from p2p.room.host_link import REDIAL, HostGone, redial
from p2p.room.matches import Matches
from p2p.room.own_players import OwnPlayers
from p2p.room.progress import Progress
from p2p.room.reception import FAREWELL, wait_until
from p2p.room.room import Room
from p2p.room.saved_room import RoomFile, SavedRoom, read_room, room_files
from p2p.table.record import NewerFormat
from p2p.table.secrets import Secrets
from p2p.text import MAX_TALK, clean, clean_name
from p2p.wire import MAX_MESSAGE, Malformed

NOTICE = 2.0  # seconds for which a person sees that seats have changed hands, before their device promises


class GuestRoom(Room):
    def __init__(self, network: Network, kept: SavedRoom, link: Link | None, attended: bool) -> None:
        super().__init__(kept.evening, attended)
        self._network, self._kept, self._link = network, kept, link
        self._known = [link.address] if link else [parse_address(at) for at in kept.hosts_addresses]
        self._copy: Path | None = None
        self._file: RoomFile | None = None
        self._entered, self.host_away = False, link is None
        self._steady_at = 0.0
        self._told_finished: bytes | None = None

    @classmethod
    async def find(
        cls,
        network: Network,
        code: Code | None,
        address: Address | None,
        *,
        name: str | None,
        attended: bool = True,
        auto: str | None = None,
        copy: Path | None = None,
    ) -> GuestRoom:
        """By mDNS, unless there is an address. Nobody is in the room until `enter`.

        If `name` was here before from this home, it is that same device again. Raises what `Finder` does.
        """
        secrets = Secrets()
        finder = Finder(network, secrets.key, code, messages.Layout)
        link, layout = await (finder.at([address]) if address else finder.nearby())
        _check_host(link, layout)
        file = None
        if name and (earlier := await _as_before(network, link, clean_name(name))):
            link.close()
            file, link, layout = earlier
        kept = file.kept if file else SavedRoom(secrets.identity, layout.evening)
        kept.evening, kept.hosts_addresses = layout.evening, [str(link.address)]
        room = cls(network, kept, link, attended)
        room._copy, room._file = copy, file
        await room._set_off(None, auto)
        return room

    @classmethod
    async def restore(
        cls,
        file: RoomFile,
        network: Network,
        attended: bool,
        at: Address | None,
        auto: str | None,
        copy: Path | None,
    ) -> GuestRoom:
        room = cls(network, file.kept, None, attended)
        room._copy, room._file, room._entered = copy, file, True
        file.kept.once = not attended and (file.kept.once or file.kept.attended)
        room._known += [at] if at else []
        room._open_players().play_for(auto)
        await room._set_off(at, auto)
        return room

    @property
    def entered(self) -> bool:
        """If so already, as when a match has been taken up again, there is no need to `enter`."""
        return self._entered

    @property
    def closed_by_host(self) -> bool:
        return self._over and not self._fault

    async def close(self, for_good: bool = True) -> None:
        players, playing = self._players, None
        try:
            if players:
                finished = [p.charter.data for p in players.matches.open if p.result and not p.watched]
                playing = next(iter(finished), None)
                await players.close_matches()
            if playing:  # a host who sits out may still need the end of the record
                await wait_until(lambda: self.evening.playing != playing or not self._link, FAREWELL)
        finally:
            await self._tasks.stop()
            keep = players is not None and (players.bound or not self._entered)
            if players and not keep:
                for person in self.evening.on(players.key):
                    self.leave(person.name)
            if self._link:
                await self._link.closed()
            if players:
                await players.matches.close_station()
                players.file.close(keep and bool(self._kept.own))

    async def _set_off(self, at: Address | None, auto: str | None) -> None:
        try:
            if self._file:
                players = self._open_players()
                await players.resume(at, auto)
                if players.pending and self._link:
                    players.play_for(auto)
                    self._entered = True
                    self._come_back()
        except BaseException:
            self._entered = False
            await self.close()
            raise
        self._tasks.start(self._stay_in_touch())

    def _open_players(self) -> OwnPlayers:
        if not self._players:
            file = self._file or RoomFile(self._kept)
            matches = Matches(file, self._network, _turn_away, self._stir)
            matches.copy, self._players = self._copy, OwnPlayers(file, matches, self.attended)
        return self._players

    def _send(self, request: messages.Request | messages.Follow) -> None:
        self._entered |= isinstance(request, messages.Enter)
        if self._link:
            self._link.say(request)
        self._stir()

    async def _stay_in_touch(self) -> None:
        try:
            while True:
                with suppress(LinkLost):
                    while self._link:
                        kinds = messages.News | messages.Relayed
                        self._hear(self._link, await self._link.expect(kinds, MAX_MESSAGE))
                await self._find_host_again()
        except (Refused, HostGone, OtherVersion) as fault:
            self._hang_up()
            self._over = True
            had_a_match = self.evening.played or self.match or (self._players and self._players.pending)
            if not (isinstance(fault, Refused) and fault.why == "closed" and had_a_match):
                self._fault = fault
            for progress in self._watching():
                progress.hear(messages.Items(progress.charter.id, False, (), more=False))
            self._stir(redraw=True)

    def _hang_up(self) -> None:
        if self._link and self._players:
            self._players.matches.relay.forget(self._link)
            self._players.lose_host()
        if self._link:
            self._link.close()
        self._link = None

    async def _find_host_again(self) -> None:
        had_link, self.host_away = self._link is not None, True
        self._hang_up()
        self._stir(redraw=True)
        await asyncio.sleep(REDIAL if had_link else 0)
        self._link = await redial(self._network, self._kept, self._known, self._may_come_back, self.attended)
        self._known = [self._link.address]
        self._kept.hosts_addresses = [str(self._link.address)]
        self._come_back()

    def _may_come_back(self) -> bool:
        """A host is resumed for a match that is unfinished, or for more to come."""
        matches = self._players.matches.open if self._players else []
        live = any(progress.live for progress in matches) or bool(self._players and self._players.bound)
        return live or (self.evening.several and not self._kept.once)

    def _come_back(self) -> None:
        if not (players := self._players) or not self._entered:
            return
        players.find_host()
        self._told_finished = None
        self._kept.waits |= self._kept.begun is not None or self.evening.played > 0
        known = {person.tag for person in self.evening.on(players.key)}
        party = [own for own in self._kept.own if own.kind != "bot" or own.tag in known or not known]
        if party:
            self._send(players.entrance(party, None))
        for progress in self._watching():
            self._follow(progress)

    def _hear(self, link: Link, message: messages.News | messages.Relayed) -> None:
        match message:
            case messages.Layout(evening) if evening.hosts_key == link.key:
                self._show(evening)
            case messages.Heard(name, text):
                self.talk.append(Talk(name, clean(text, MAX_TALK)))
                self._stir(redraw=True)
            case messages.Follow(table) if self._players:
                self._players.matches.relay.serve(link, table)
            case messages.Items() | messages.Chat() | messages.Missing():
                for progress in self._watching():
                    progress.hear(message)

    def _show(self, evening: Evening) -> None:
        moved = any(old and old != new for old, new in zip(self.evening.seats, evening.seats, strict=True))
        if self.attended and (moved or evening.opening != self.evening.opening) and not evening.playing:
            self._steady_at = asyncio.get_running_loop().time() + NOTICE
        self.evening, self.host_away = evening, False
        for own in self._kept.own:
            for person in evening.on(self._kept.key):
                if person.tag == own.tag and person.here:
                    own.plays = person.name in (*evening.seats, *evening.queue)
        self._stir(redraw=True)

    def _watching(self) -> list[Progress]:
        return [p for p in self._players.matches.open if p.watched and p.live] if self._players else []

    def _follow(self, progress: Progress) -> None:
        assert progress.watched
        progress.watched.level.clear()
        self._send(messages.Follow(progress.charter.id))

    async def _react(self) -> None:
        players, evening, link = self._players, self.evening, self._link
        if not players or not self._entered:
            return
        if ending := await players.let_go(evening):
            self._follow(ending)
        if link and not self.host_away and any(person.here for person in evening.on(players.key)):
            players.store(evening)
            if (new := await players.adopt(evening, link.address)) and new.watched:
                self._follow(new)
            players.respond(self.evening, asyncio.get_running_loop().time() >= self._steady_at, self._send)
            played = players.matches.of(evening.playing)
            if played and played.result and not played.watched and self._told_finished != played.charter.id:
                self._told_finished = played.charter.id
                self._send(messages.Finished(played.charter.id))
        for progress in self._watching():
            self._check_feed(progress)

    def _check_feed(self, progress: Progress) -> None:
        watched, evening = progress.watched, self.evening
        assert watched
        if watched.garbled:
            self._fault = Malformed("the host passed on a record that does not check")
        to_come = evening.playing == progress.charter.data or (
            any(result.table == progress.charter.id for result in evening.results) and not watched.starved
        )
        if watched.level.is_set() and (self._over or watched.garbled or not to_come):
            progress.cut_short.set()


def _check_host(link: Link, layout: messages.Layout) -> None:
    if layout.evening.hosts_key != link.key:
        link.close()
        raise LinkLost


async def _as_before(
    network: Network, link: Link, name: str
) -> tuple[RoomFile, Link, messages.Layout] | None:
    """This home's earlier place in that room under that name, if no program has it, and a link as it.

    The room may have changed since `link` showed it, and the host shows it only once to each link.
    """
    for path in room_files():
        with suppress(OSError, Malformed, NewerFormat, AlreadyRunning):
            kept = read_room(path)
            if kept.evening.hosts_key == link.key and kept.has(name) and not kept.hosting:
                file, again = RoomFile(kept), None
                try:
                    again = await dial(
                        network, [link.address], Secrets(kept.identity).key, "rejoin", link.key
                    )
                    layout = await again.expect(messages.Layout, MAX_MESSAGE)
                    _check_host(again, layout)
                except (Refused, LinkLost, Unreachable):
                    file.close(keep=True)
                    if again:
                        again.close()
                else:
                    return file, again, layout
    return None


async def _turn_away(link: Link, purpose: Purpose) -> bool:
    if purpose != "play":
        link.refuse("full")
    return False
