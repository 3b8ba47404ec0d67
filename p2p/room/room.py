"""A room as screens, scripts and phones meet it. It gives a `Member` its links, its file and a clock."""

from __future__ import annotations

import asyncio
import os
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import msgspec

from p2p.bots import LEVELS
from p2p.device.fair_match import FairMatch
from p2p.device.home import Home
from p2p.device.local import LocalDevice
from p2p.device.players import Player
from p2p.net.code import Code
from p2p.net.link import Refused
from p2p.net.network import Network
from p2p.net.station import Station
from p2p.net.tasks import Tasks
from p2p.net.wakeup import Wakeup
from p2p.room import orders, roster
from p2p.room.draft import exposed_at
from p2p.room.effects import Begin, Close, Watch
from p2p.room.host import late_for
from p2p.room.links import Links
from p2p.room.matches import Matches
from p2p.room.member import Member, Phase
from p2p.room.messages import Entrant, LookOn, Queue, Say, Sit
from p2p.room.state import Person, Place, RoomState, RoomTable
from p2p.room.storage import RoomFile
from p2p.text import MAX_TALK, clean, clean_name

TICK = 0.5  # seconds
MAX_LINES = 50  # of talk


class HostGone(Exception):
    """The host stopped answering, and nobody has taken the room over."""

    def __init__(self, name: str) -> None:
        self.name = name


@dataclass(frozen=True)
class RoomTalk:
    """A line said in the room. It is already safe to show."""

    name: str
    text: str


class Room:
    """A running room, as this device takes part in it.

    Draw `state`, ask for what people want, and show whatever `next_match` gives. `opening.py` makes one.

    A request that the room's rules do not allow changes nothing.
    """

    def __init__(self, member: Member, file: RoomFile, network: Network, station: Station | None) -> None:
        self.member, self.network, self.folder = member, network, file.folder
        self.key, self.attended, self.networked = member.key, member.attended, station is not None
        self.talk: deque[RoomTalk] = deque(maxlen=MAX_LINES)
        self.resumed: list[FairMatch] = []
        self.saved = False  # it has been closed, and `resume` will open it again
        self._file, self._station, self._stored = file, station, b""
        self._woken = asyncio.Event()  # it stays set, so that a change during a step is given another
        self._stepped, self._tasks = Wakeup(), Tasks()
        device = LocalDevice(member.saved.identity, station, lambda key: self.state.device(key) is not None)
        self.matches = Matches(member, device, self._woken.set)
        self.links = Links(member, station, self._woken.set, device.take_link) if station else None
        self._listeners: list[Callable[[], None]] = []
        self._unshown: list[FairMatch] = []
        self._fault: Exception | None = None
        self._drawn: object = None
        self._is_showing = self._is_closed = False
        self.matches.listeners.append(self._unshown.append)
        if station:
            station.on_move = self.redraw
            station.discovery.searching = lambda: device.is_searching or self.host_away

    def run(self) -> None:
        """Begin taking steps, once any unfinished match has been taken up."""
        self._tasks.start(self._keep_stepping())

    # What there is to draw.

    @property
    def state(self) -> RoomState:
        return self.member.state

    @property
    def hosting(self) -> bool:
        return self.state.host.key == self.key and not self.host_away

    @property
    def host_away(self) -> bool:
        """Whether this device has lost its host, in a room that is still open."""
        return self.member.phase is Phase.SEEKING and not self.state.closed

    @property
    def mine(self) -> list[Person]:
        """The people whom this device brought, in the order that they came."""
        people = (self.person(own.tag) for own in self.member.saved.party if own.kind != "bot")
        return list(filter(None, people))

    def person(self, tag: int) -> Person | None:
        """One of this device's own, while they are in the room."""
        return next((p for p in self.state.on(self.key) if p.tag == tag and p.presence != "gone"), None)

    @property
    def players(self) -> list[Player]:
        """Whoever on this device has a seat or wants one, bots too."""
        return [self.matches.player(own.tag, own.name) for own in self.member.saved.party if own.plays]

    @property
    def has_guests(self) -> bool:
        """Whether someone is here who is not at this keyboard."""
        return any(p.here and (p.device != self.key or p.kind == "phone") for p in self.state.crowd)

    @property
    def must_agree(self) -> bool:
        """Whether this device has yet to accept the terms. Nobody here is dealt in until `agree`."""
        return self.attended and not self.hosting and self.member.agenda.must_agree

    @property
    def code(self) -> Code | None:
        return Code(self.state.code) if self.state.code else None

    @property
    def code_spent(self) -> bool:
        """Whether the code has had so many wrong guesses that it lets nobody in."""
        return self.links is not None and self.links.gate.spent

    @property
    def port(self) -> int:
        return self.member.saved.port

    @property
    def invitations(self) -> list[str]:
        """A link for each address worth trying, the likeliest first."""
        return self._station.links(self.code) if self._station else []

    def table_of(self, match: FairMatch) -> int:
        """The number of the table at which a match was opened."""
        return self.matches.tables[match.table_id]

    def is_under_way(self, match: FairMatch) -> bool:
        """Whether the room still has that match at a table."""
        return any(fixture.id == match.charter.id for fixture in self.state.under_way)

    def is_left_behind(self, match: FairMatch) -> bool:
        """Whether the match has not ended here, and never will."""
        is_out = self.member.phase is Phase.OUT and not match.players
        return not match.ending and (is_out or match.charter.id not in self.member.agenda.live)

    def is_overdue(self, table: RoomTable) -> bool:
        """Whether the table's call has waited long enough that the host should be asked."""
        host = self.member.host
        return host is not None and table.at in host.overdue and bool(late_for(self.state, table))

    def would_be_exposed(self, players: Sequence[Player], seat: int | None) -> bool:
        """Whether, if they came in now, another device could work out the hand of one of them."""
        state = roster.take_party(self.state, self.key, self._entrants(players, seat=seat))
        return any(
            (person := exposed_at(state, table)) and person.device == self.key for table in state.tables
        )

    def table_followed(self, person: Person | None) -> int | None:
        """The number of a person's own table, or else of the one that they have chosen to watch."""
        if not person:
            return None
        place = self.state.places.get(person.id)
        return place.at if place else self.member.saved.follows.get(person.tag)

    def match_for(self, person: Person | None, at: int | None = None) -> FairMatch | None:
        """The match that they play in, or else the one at the table that they follow, or the lowest."""
        goes_on = set(self.member.agenda.live)
        live = [m for m in self.matches.started if m.charter.id in goes_on]
        own = (m for m in reversed(live) if person and person.name in (p.name for p in m.players.values()))
        at = at or self.table_followed(person)
        if not at and person and self.state.tournament and not self._only_watches(person):
            return next(own, None)
        watched = (m for m in live if at in (None, self.table_of(m)) and m.caught_up and self.is_under_way(m))
        return next(own, None) or min(watched, key=self.table_of, default=None)

    def subscribe(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call `listener` whenever there is something new to draw. Returns the way to stop."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def redraw(self) -> None:
        """Tell the listeners that there is something new to draw."""
        for listener in list(self._listeners):
            listener()

    # What this device's people ask.

    def enter(self, players: Sequence[Player], **wishes: Any) -> list[int]:
        """Bring people in, and return their tags. The `wishes` are fields of `Entrant`.

        Those who are `Refused` hear it at once on a device that is in the room, and else from `next_match`.
        """
        party = self._entrants(players, **wishes)
        self.member.bring(party)
        self._note_bots(party, players)
        return [entrant.tag for entrant in party]

    def enter_afresh(self, players: Sequence[Player], **wishes: Any) -> list[int]:
        """Bring people in, in place of whoever was at this keyboard. Any who still are keep their places."""
        party = self.member.bring_again(self._entrants(players, **wishes))
        self._note_bots(party, players)
        return [entrant.tag for entrant in party]

    def stand_in(self, match: FairMatch, person: Person, seat: int | None) -> None:
        """Ask the table for one of its `vacant` seats, or with None take that back."""
        match.ask_seat(self.matches.player(person.tag, person.name), seat)

    def send_home(self, tag: int) -> None:
        """Take one of this device's people out of the room."""
        self.member.send_home(tag)
        self._woken.set()

    def mark(self, tag: int, here: bool) -> None:
        """Say that one of this device's people has gone quiet, or is back."""
        self.member.amend(tag, here=here)
        self._woken.set()

    def name_partner(self, tag: int, name: str | None) -> None:
        """Name a person's partner for a tournament. With None they will be drawn one."""
        self.member.amend(tag, partner=name)
        self._woken.set()

    def pair_up(self, tags: Sequence[int]) -> None:
        """Name two people who came together as partners.

        The host can tell that by itself only of two at one keyboard.
        """
        people = [own for own in self.member.saved.party if own.tag in tags and own.kind != "bot"]
        if len(people) == 2 and any(own.kind == "phone" for own in people) and not people[0].partner:
            for own, other in (people, reversed(people)):
                self.name_partner(own.tag, other.name)

    def follow(self, tag: int, at: int) -> None:
        """Choose the table that an onlooker watches, or with 0 none."""
        self.member.saved.follows[tag] = at
        self._drawn = None
        self._woken.set()

    def televise(self, at: int) -> None:
        """Follow that table too, though nobody here has chosen it."""
        if at != self.member.agenda.televised:
            self.member.agenda.televised = at
            self._woken.set()

    def sit(self, who: int, place: Place) -> None:
        self._ask(Sit(who, *place))

    def queue(self, who: int) -> None:
        """Take the next seat that comes free. From a seat, this gives it to whoever is waiting."""
        self._ask(Queue(who))

    def watch(self, who: int) -> None:
        """Give up a seat or a place in the queue, and only watch."""
        self._ask(LookOn(who))

    def say(self, who: int, text: str) -> None:
        self._ask(Say(who, clean(text, MAX_TALK)))

    def talk_since(self, last: RoomTalk | None) -> list[RoomTalk]:
        """What has been said after that line, oldest first. With None, all that is kept."""
        return list(takewhile(lambda talk: talk is not last, reversed(self.talk)))[::-1]

    def agree(self, exposed: bool = False) -> None:
        """Agree to the terms on show, and with `exposed` to a seat whose hand could be worked out."""
        seats = (exposed_at(self.state, table) for table in self.state.tables)
        self.member.agree(exposed or any(person and person.device == self.key for person in seats))
        self._woken.set()

    def take_over(self) -> None:
        """Become the host of a room that has lost its own."""
        self.member.take_over()
        self._woken.set()

    # What only a host may do.

    def order(self, change: Callable[[RoomState], RoomState]) -> None:
        """Change the room by one of `orders`."""
        self.member.order(change)
        self._woken.set()

    def new_code(self) -> None:
        """Change the code and the ticket, so that the old ones let nobody in."""
        self.order(lambda state: state.but(code=Code.new().digits, ticket=os.urandom(16)))

    def remove(self, who: int) -> None:
        """Put someone out. If a guest's computer goes with them it knows the code, so that changes too."""
        guests = self.state.guests
        self.order(lambda state: orders.remove(state, who, os.urandom(16)))
        if self.code and any(guest.linked and not self.state.device(guest.key) for guest in guests):
            self.new_code()

    def dismiss(self) -> None:
        """Close the room for everyone."""
        self.order(lambda state: state.but(closed=True))

    # The way through the evening.

    async def admitted(self) -> None:
        """Wait for the host's answer to `enter`. Raises what `next_match` does."""
        await self.until(lambda: self.state.device(self.key))

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for that, or for the room to end. Raises what `next_match` does."""
        await self._stepped.wait_for(lambda: condition() or self._has_ended())

    @property
    def has_next(self) -> bool:
        """Whether `next_match` has its answer ready, or has only to wait for this computer."""
        table = self.state.table(1)
        is_starting = not self.networked and bool(table.asked or table.match or not self.attended)
        has_unstarted = not self._is_showing and bool(self.resumed)
        return is_starting or has_unstarted or self.state.closed or self._pick() is not None

    async def next_match(self) -> FairMatch | None:
        """Wait for a match for this keyboard to play or watch. None once the room has ended.

        Its people are dealt in only while it waits here. It is safe to cancel, and to call again.
        Raises `Refused`, `HostGone`, `OtherVersion`, or what a match does.
        """
        self.matches.put_away()
        self._is_showing = self.member.agenda.keyboard_free = True
        self._woken.set()
        try:
            await self._end_of_step()
            await self.until(self._pick)
            match = self._pick()
        finally:
            self.member.agenda.keyboard_free = False
        if match in self._unshown:
            del self._unshown[: self._unshown.index(match) + 1]
        self.matches.shown = match
        return match

    async def close(self, leaving: bool = True) -> None:
        """Stop. Without `leaving` this device keeps its place, as in a crash. An unfinished match is kept."""
        if self._is_closed:
            return
        self._is_closed, member = True, self.member
        is_lasting = self._is_lasting()
        try:
            if leaving and not self._fault:
                await self._take_leave(is_lasting)
        finally:
            await self._tasks.stop()
            try:
                await asyncio.gather(self.matches.close(), *[self.links.close()] if self.links else [])
            finally:
                if self._station:
                    await self._station.close()
                was_cut_off = member.ending in (None, "host gone", "deserted")
                self.saved = is_lasting and not self.state.closed and (was_cut_off or self.hosting)
                await asyncio.to_thread(self._close_file)

    async def _take_leave(self, is_lasting: bool) -> None:
        """Say goodbye, and wait until that is sent. A host closes a room that has no future."""
        member = self.member
        if self.hosting and not member.successor and not is_lasting and not member.agenda.playing:
            self.dismiss()
        member.leave()
        self._woken.set()
        await self._stepped.wait_for(lambda: member.phase is Phase.OUT or self._fault)
        await self._end_of_step()  # by which time its last words have been sent

    async def _end_of_step(self) -> None:
        """Wait until a step next ends, unless a fault has stopped the steps."""
        if not self._fault:
            await self._stepped.wait()

    def _is_lasting(self) -> bool:
        """Whether there is an evening to come back to, besides any unfinished match."""
        state = self.state
        if not self.hosting:
            return self.member.entered
        is_drawn = state.tournament and state.tournament.rounds
        return self.networked and bool(
            state.under_way or (state.has_several_matches and state.played) or is_drawn
        )

    def _close_file(self) -> None:
        """Unlock the room's file, and delete it unless the room or a match is to be resumed."""
        identity = self.member.saved.identity
        is_bound = any(each.identity == identity for each in Home().unfinished())
        self._file.close(keep=self.saved or is_bound)

    def _entrants(self, players: Sequence[Player], **wishes: Any) -> list[Entrant]:
        """These players as entrants, with new tags.

        A table, a seat, a claim or a partner is the first one's alone.
        """
        party: list[Entrant] = []
        for tag, player in enumerate(players, start=self.member.saved.next_tag):
            assert player.kind != "open"
            level = player.bot if player.kind == "bot" and player.bot in LEVELS else None
            entrant = Entrant(tag, clean_name(player.name), player.kind, level, **wishes)
            party.append(entrant.but(at=None, seat=None, claims=None, partner=None) if party else entrant)
        return party

    def _note_bots(self, party: Sequence[Entrant], players: Sequence[Player]) -> None:
        """Remember the bots that the host is not told of: outside ones, and any that plays for a person."""
        for entrant, player in zip(party, players, strict=True):
            if player.bot and not entrant.level:
                (self.member.saved.commands if player.kind == "bot" else self.matches.auto)[entrant.tag] = (
                    player.bot
                )
        self._woken.set()

    def _ask(self, request: Sit | Queue | LookOn | Say) -> None:
        self.member.ask(request)
        self._woken.set()

    def _only_watches(self, person: Person) -> bool:
        """Whether a tournament shows them a table unasked. Its players and its host stay with the draw."""
        is_host = self.hosting and self.attended and person.kind == "human"
        has_chosen = person.tag in self.member.saved.follows
        return not (is_host or has_chosen or self.state.is_between_ties(person.id))

    def _pick(self) -> FairMatch | None:
        """The match that this keyboard should be shown now, if there is one.

        A script at one table is shown every match in turn, and anyone else the one that matters now.
        """
        agenda, started = self.member.agenda, self.matches.started
        for match in (*self._unshown, *started):
            is_due = match in self._unshown or (
                match.needs_attention and match.charter.id not in agenda.aside
            )
            if is_due and any(player.kind == "human" for player in match.players.values()):
                return next((m for m in self._unshown if self._is_in_turn and m.ending), match)
        if self._is_in_turn and self._unshown:
            return self._unshown[0]
        if self.member.phase is Phase.OUT:
            return next((m for m in started if m.players and m.charter.id in agenda.live), None)
        people = [person for person in self.mine if person.kind == "human"]
        seated = [person for person in people if person.id in self.state.places]
        return self.match_for(next(iter(seated or people), None))

    @property
    def _is_in_turn(self) -> bool:
        """Whether every match is shown in turn, as it is to a script in a room of one table."""
        return not self.attended and len(self.state.tables) == 1 and not self.state.tournament

    def _has_ended(self) -> bool:
        """Whether the room has come to a proper end. Any other end is raised."""
        if fault := self._fault or self.matches.fault or (self.links and self.links.other_version):
            raise fault
        match self.member.ending:
            case None:
                return False
            case "closed" if self.state.past or self.matches.tables or self.hosting:
                return True
            case "left" | "deserted":
                return True
            case "host gone":
                raise HostGone(self.state.host.name)
            case why:
                raise Refused(why)

    async def _keep_stepping(self) -> None:
        """Take a step at every change, and at each `TICK` for the sake of the member's timeouts."""
        try:
            while True:
                await self._step()
                self._stepped.notify()
                await asyncio.sleep(0)
                with suppress(TimeoutError):
                    async with asyncio.timeout(TICK):
                        await self._woken.wait()
        except Exception as fault:  # kept for `next_match`: a match under way does not need its room
            self._fault = fault
            self._stepped.notify()
            if self.links:
                await self.links.close()

    async def _step(self) -> None:
        """Advance the member, and carry out its effects.

        The room reaches the disk before anything that follows from it is done.
        """
        member = self.member
        self._woken.clear()
        member.addresses = tuple(map(str, self._station.addresses)) if self._station else ()
        effects = member.advance(asyncio.get_running_loop().time())
        await self._store()
        for effect in effects:
            if isinstance(effect, Begin | Watch | Close):
                await self.matches.perform(effect)
            elif self.links:
                self.links.perform(effect)
        self.matches.keep_told()
        if any(isinstance(effect, Begin) for effect in effects):
            await self._store()
        if self._is_showing:
            self.matches.start(lambda match: member.agenda.keyboard_free and match is self._pick())
        if not self._is_in_turn:
            self._unshown[:] = [m for m in self._unshown if m.charter.id in self.matches.open or m.humans]
        self._draw()

    async def _store(self) -> None:
        """Write the room's file, if this device has come in and anything has changed."""
        if self.member.entered and (body := msgspec.msgpack.encode(self.member.saved)) != self._stored:
            await asyncio.to_thread(self._file.store, body)
            self._stored = body

    def _draw(self) -> None:
        """Collect any talk. If what is on show has changed, announce it and tell the listeners."""
        member, state = self.member, self.state
        talk = [
            RoomTalk(person.name, clean(say.text, MAX_TALK))
            for say in member.talk
            if (person := state.find(say.person))
        ]
        self.talk += talk
        member.talk.clear()
        matches = [(m, m.caught_up, m.lineup, m.outcome is None) for m in self.matches.started]
        waits = member.phase, member.may_take_over, self.must_agree, self.code_spent, {*member.agenda.aside}
        overdue = member.host and {*member.host.overdue}
        if (
            drawn := (state, member.addresses, matches, waits, overdue, member.is_deserted)
        ) != self._drawn or talk:
            self._drawn = drawn
            if self.links:
                self.links.announce()
            self.redraw()
