"""A member's links: it answers callers, dials, and turns frames into messages and back."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec

from p2p.deck.group import is_point
from p2p.device.nearby import Info
from p2p.net.code import Code
from p2p.net.handshake import OtherVersion, Purpose, Unreachable, dial
from p2p.net.link import Link, LinkLost, Refused, Why
from p2p.net.network import MAX_ADDRESSES, Address, claimed_addresses, parse_address
from p2p.net.pairing import Gate
from p2p.net.station import Station
from p2p.net.tasks import Tasks
from p2p.rate import TokenBucket
from p2p.room.effects import Dial, HangUp, Send
from p2p.room.member import Member, Phase
from p2p.room.messages import Hail, RoomRequest, RoomUpdate, Say
from p2p.room.state import RoomState
from p2p.wire import MAX_MESSAGE, Malformed

REQUESTS_A_SECOND, REQUEST_BURST = 20, 100  # from one guest, past which reading slows
MAX_DIALS = 32  # at once


class Links:
    """A member's connections to the rest of its room.

    It calls `wake` after telling the member anything. Links to `play` go to `take_play_link`.
    """

    def __init__(
        self,
        member: Member,
        station: Station,
        wake: Callable[[], None],
        take_play_link: Callable[[Link], Awaitable[bool]],
    ) -> None:
        self.other_version: OtherVersion | None = None  # that the host was found to speak
        self._member, self._station, self._wake, self._take_play_link = member, station, wake, take_play_link
        self._links: dict[bytes, Link] = {}
        self._sent: dict[Link, bytes] = {}  # the room as each guest was last sent it
        self._packed: tuple[RoomState | None, bytes] = None, b""
        self._dialling: set[Dial] = set()
        self._is_closed = False
        self._gate, self._tasks = Gate(None), Tasks()
        station.listener.on_link = self._answer

    @property
    def gate(self) -> Gate:
        """The gate for the room's present code. Wrong guesses are counted afresh for each code."""
        digits = self._member.state.code
        if (code := Code(digits) if digits else None) != self._gate.code:
            self._gate = Gate(code, on_spent=self._wake)
        return self._gate

    def take_up(self, link: Link, earlier: bytes = b"") -> None:
        """Read a link from now on. At a guest, `earlier` is any room that has already come by it."""
        if replaced := self._links.pop(link.key, None):
            replaced.close()
        self._links[link.key] = link
        self._tasks.isolate(self._read(link, earlier))
        self._wake()

    def perform(self, effect: Send | HangUp | Dial) -> None:
        """Send, hang up or dial, as the member asks."""
        match effect:
            case Send(key, RoomState() as state) if link := self._links.get(key):
                if self._packed[0] is not state:
                    self._packed = state, msgspec.msgpack.encode(state)
                link.say(RoomUpdate.of(self._packed[1], self._sent.get(link, b"")))
                self._sent[link] = self._packed[1]
            case Send(key, message) if link := self._links.get(key):
                link.say(message)
            case HangUp(key, why) if link := self._links.get(key):
                link.refuse(why) if why else link.close()
            case Dial() if effect not in self._dialling and len(self._dialling) < MAX_DIALS:
                self._dialling.add(effect)
                self._tasks.isolate(self._call(effect))

    def announce(self) -> None:
        """Update this device's mDNS announcement.

        Only a host is listed as a table. The rest are announced so that they can be found again.
        """
        info, code = self._info(), self.gate.code
        facts = {"name": info.name, "game": info.game, "free": str(info.free)}
        self._station.announce(facts | ({"code": code.public} if code else {}) if self._member.host else {})

    async def close(self) -> None:
        """Hang up on everyone, and from now on answer only for the matches."""
        self._is_closed = True
        links = list(self._links.values())
        await self._tasks.stop()
        await asyncio.gather(*(link.closed() for link in links))

    def _info(self) -> Info:
        """The room as it is listed to anyone who asks."""
        state = self._member.state
        terms, free = state.terms, 4 if state.tournament and not state.is_full else min(4, len(state.free))
        return Info(
            state.host.name,
            terms.game,
            terms.preset,
            free,
            bool(state.code),
            bool(state.under_way),
            state.is_full,
        )

    async def _answer(self, link: Link, purpose: Purpose) -> bool:
        """Deal with a caller according to its purpose. True if its link has been kept."""
        member = self._member
        if purpose == "play":
            return await self._take_play_link(link)
        if self._is_closed or not is_point(link.key) or link.key == member.key:
            return False
        if purpose == "rejoin":
            hail = await link.expect(Hail)
            try:
                link.say(member.hailed(link.key, hail))
            except Refused as refusal:
                link.refuse(refusal.why)
                return False
            finally:
                self._wake()
        elif not member.host:
            link.refuse("full")
        elif purpose == "ask":
            link.say(self._info())
            return False
        elif await self.gate.admits(link, member.key) and member.host:
            member.admit(link.key)
        else:
            return False
        if member.host:
            self.take_up(link)
        return member.host is not None

    async def _call(self, call: Dial) -> None:
        """Dial a device and exchange hails. The link is kept only if that device is the host."""
        member, station, link = self._member, self._station, None
        try:
            if not (addresses := self._where(call)):
                return
            link = await dial(station.network, addresses, station.key, "rejoin", call.key)
            link.say(ours := member.hail())
            if member.answered(call.key, str(link.address), ours, await link.expect(Hail)):
                self.take_up(link)
                link = None
        except Unreachable as fault:
            member.unanswered(call.key, shut=fault.how == "no table")
        except Refused as refusal:
            member.refused(call.key, refusal.why)
        except OtherVersion as other:
            self.other_version = other if call.key == member.state.host.key else self.other_version
        except LinkLost:
            member.unanswered(call.key, shut=False)
        finally:
            self._dialling.discard(call)
            self._wake()
            if link:
                link.close()

    def _where(self, call: Dial) -> list[Address]:
        """The addresses at which to dial a device.

        A route was typed here, so it may be a name. What a peer claims may not.
        """
        route = self._member.saved.route
        typed = [parse_address(address) for address in call.addresses if address in route]
        seen = [
            at
            for each in self._station.discovery.sightings.values()
            if each.key == call.key
            for at in each.addresses
        ]
        return [*typed, *claimed_addresses(call.addresses), *seen[-MAX_ADDRESSES:]]

    async def _read(self, link: Link, earlier: bytes) -> None:
        """Pass a link's messages to the member, and then tell it that the link is lost."""
        member, clock = self._member, asyncio.get_running_loop().time
        bucket = TokenBucket(REQUESTS_A_SECOND, REQUEST_BURST)
        why: Why | None = None
        try:
            with suppress(LinkLost, Malformed):
                while True:
                    message = await link.expect(RoomRequest if member.host else RoomUpdate | Say, MAX_MESSAGE)
                    while member.phase is Phase.HOST and not bucket.take(clock()):
                        await asyncio.sleep(bucket.wait(clock()))
                    if isinstance(message, RoomUpdate):
                        message, earlier = message.read(earlier)
                    if self._links.get(link.key) is link:
                        member.receive(link.key, message)
                        self._wake()
        except Refused as refusal:
            why = refusal.why
        finally:
            link.close()
            self._sent.pop(link, None)
            if self._links.get(link.key) is link:
                del self._links[link.key]
                member.lost(link.key, why)
                self._wake()
