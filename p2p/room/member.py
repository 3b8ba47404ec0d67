"""One device in a room: a state machine with no I/O. Being the host is only one of its phases.

It is told what happens to its links and its matches, and what its people want. `advance` takes the time and
returns the effects that follow. All that it tells a host is one `StatusReport`, worked out afresh at each
step, so a lost message, a restart and a new host all need the same cure: send it again.
"""

import hmac
import os
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Literal

from p2p.net.link import Refused, Why
from p2p.room import fixtures, roster, rotation
from p2p.room.agenda import Agenda
from p2p.room.effects import Dial, Effect, HangUp, Send
from p2p.room.host import Host
from p2p.room.messages import Entrant, Hail, LookOn, Queue, RoomRequest, Say, Sit, StatusReport
from p2p.room.saved import Agreement, SavedRoom
from p2p.room.state import MAX_ADDRESSES, MAX_DEVICES, MAX_PEOPLE, Device, Notice, Person, RoomState
from p2p.room.waits import Waits

# Seconds.
REDIAL = 1.0
TAKE_OVER = 30.0  # without a host, before a person is offered the room
IN_TURN = 2.0  # between the scripts that would take over, so that one does and the rest hear of it
DESERTED = 30.0  # with every other device's port closed, before a script takes the room for closed
HOST_GONE = 600.0  # for which a script waits for a host. A person can leave when they like.
FAREWELL = 12.0  # for the last records to reach whoever lacks them

ROUNDS = 8  # of one step, in which a host and its own people answer each other
DIALS = 3  # at each try, besides the one to the host
MAX_LINKS = MAX_DEVICES + 8  # so some are always of guests who are only reading the rules


class Phase(Enum):
    """Where a device stands with its room."""

    SEEKING = auto()  # it has no link to a host
    GUEST = auto()  # it is linked to the host
    HOST = auto()
    OUT = auto()  # it has left, or the room has ended


Cause = Literal["welcomed", "lost", "takes over", "outranked", "ends"]
TRANSITIONS: dict[tuple[Phase, Cause], Phase] = {
    (Phase.SEEKING, "welcomed"): Phase.GUEST,
    (Phase.SEEKING, "takes over"): Phase.HOST,
    (Phase.SEEKING, "ends"): Phase.OUT,
    (Phase.GUEST, "lost"): Phase.SEEKING,
    (Phase.GUEST, "takes over"): Phase.HOST,  # the host has handed it the room
    (Phase.GUEST, "ends"): Phase.OUT,
    (Phase.HOST, "outranked"): Phase.SEEKING,
    (Phase.HOST, "ends"): Phase.OUT,
}

ExitReason = Why | Literal["left", "deserted", "host gone"]


class Member:
    """A device in a room. `saved` outlives a crash. A script waits `takeover_after` seconds for a host."""

    def __init__(
        self,
        saved: SavedRoom,
        attended: bool,
        takeover_after: float | None = None,
        entropy: Callable[[int], bytes] = os.urandom,
    ) -> None:
        self.saved, self.key, self.attended = saved, saved.key, attended
        self.agenda = Agenda(saved, self.key, attended, entropy)
        self.addresses: tuple[str, ...] = ()
        self.phase = Phase.SEEKING
        self.host: Host | None = None  # while it has that role
        self.ending: ExitReason | None = None
        self.hostless_for = 0.0
        self.let_go: dict[int, Notice | None] = {}  # the last of the party whom the room let go, and why
        self.talk: list[Say] = []  # not yet taken by whoever shows it
        self._takeover_after, self._entropy = takeover_after, entropy
        self._leader = saved.state.host.key, saved.state.host.addresses  # whom it follows, or seeks
        self._links: dict[bytes, RoomState | None] = {}  # a host's guests, with what each was last sent
        self._reported: StatusReport | None = None
        self._shut: set[bytes] = set()  # devices that are up, with nothing listening
        self._placed: set[int] = set()  # of the party, whoever had a seat or a place when last seen
        self._leaving = False
        self._dialled_at, self._turn = float("-inf"), 0
        self._effects: list[Effect] = []
        self._waits = Waits()
        if saved.state.host.key == self.key:
            self._go("takes over")

    @property
    def state(self) -> RoomState:
        return self.host.state if self.host else self.saved.state

    @property
    def entered(self) -> bool:
        """Whether this device has come in, and is not just looking at the room."""
        return self.saved.agreed is not None

    # What its people want.

    def bring(self, party: Sequence[Entrant]) -> None:
        """Enter these people in the room.

        They thereby agree to the terms on show. At the host this raises `Refused` at once.
        """
        if self.host or self.state.device(self.key):
            roster.check_entry(self.state, party)
        self.saved.party += party
        self.saved.next_tag += len(party)
        self.saved.agreed = self.saved.agreed or Agreement(self.state.terms, self.state.score)
        self._report()

    def bring_again(self, party: Sequence[Entrant]) -> list[Entrant]:
        """Replace the party, but for its phones. The same name and kind as before is the same person."""
        earlier, kept, wants = list(self.saved.party), [], ("plays", "waits", "once", "seat", "level")
        for entrant in party:
            same = next((own for own in earlier if own.is_like(entrant)), None)
            if same:
                earlier.remove(same)
                visit = same.visit + (same.plays != entrant.plays)
                same = same.but(visit=visit, partner=entrant.partner or same.partner)
                entrant = same.but(**{field: getattr(entrant, field) for field in wants})
            kept.append(entrant)
        self.saved.party = [*kept, *(own for own in earlier if own.kind == "phone")]
        self.saved.next_tag += len(party)
        self.agree(exposed=False)
        return kept

    def amend(self, tag: int, **changes: object) -> None:
        """Change fields of the party's `Entrant` with that tag."""
        self.saved.party = [own.but(**changes) if own.tag == tag else own for own in self.saved.party]

    def send_home(self, tag: int) -> None:
        """Take someone out of the party."""
        self.saved.party = [own for own in self.saved.party if own.tag != tag]

    def agree(self, exposed: bool) -> None:
        """Accept the terms on show, and with `exposed` a seat whose hand could be worked out."""
        self.saved.agreed = Agreement(self.state.terms, self.state.score, exposed)

    def ask(self, request: Sit | Queue | LookOn | Say) -> None:
        """Pass a person's request to the host, and remember whether they now want to play."""
        person = self.state.find(request.person)
        if person and person.device == self.key and not isinstance(request, Say):
            self.amend(person.tag, plays=not isinstance(request, LookOn) or self.state.in_play(person.id))
        self._tell_host(request)

    def order(self, change: Callable[[RoomState], RoomState]) -> None:
        """Change the room as its host. Guests who are put out are told, and a new code shuts the door."""
        if self.host:
            before, after = self.host.state, change(self.host.state)
            self.host.state = after
            for key in list(self._links):
                if not after.device(key) and (before.code, before.ticket) != (after.code, after.ticket):
                    self._hang_up(key, "removed")

    @property
    def may_take_over(self) -> bool:
        return self.phase is Phase.SEEKING and self.entered and self.hostless_for >= TAKE_OVER

    @property
    def is_deserted(self) -> bool:
        """Whether the host has stopped, and so has every other guest, who would have waited for it."""
        others = {device.key for device in self._others}
        return bool(others) and self._shut >= {self._leader[0], *others}

    def take_over(self) -> None:
        """Become the host, if this device has none."""
        if self.phase is Phase.SEEKING:
            self.saved.state = _handed_to(self.state, self._device, stays=True)
            self._go("takes over")

    @property
    def successor(self) -> Device | None:
        """Who would have the room if this host left."""
        return next((guest for guest in self.state.guests if guest.linked and guest.can_host), None)

    def leave(self) -> None:
        """Take the party out. A host hands the room on if it can, and else leaves it as a crash would."""
        self._leaving = True

    # What happens to its links.

    def hail(self) -> Hail:
        """This device's greeting, which names the host that it follows or seeks."""
        state, (host, addresses) = self.state, self._leader
        guests = sum(guest.linked for guest in state.guests)
        live = self.phase in (Phase.GUEST, Phase.HOST)
        return Hail(state.ticket, host, self.addresses if self.host else addresses, live, guests, state.epoch)

    def hailed(self, key: bytes, theirs: Hail) -> Hail:
        """Answer a caller. If this device is the host, they are then linked. Raises `Refused`."""
        if self.phase is Phase.OUT or key == self.key:
            raise Refused("closed" if self.state.closed else "full")
        if not self.state.device(key) and not hmac.compare_digest(theirs.ticket, self.state.ticket):
            raise Refused("removed" if self.host else "full")
        self._compare(key, theirs, self.hail())
        answer = self.hail()
        if self.host:
            self.admit(key)
        return answer

    def answered(self, key: bytes, address: str, ours: Hail, theirs: Hail) -> bool:
        """Take a device's answer to the hail `ours`. True if it is the host, and the link is to be kept."""
        self._shut.discard(key)
        self._compare(key, theirs, ours)
        is_host = theirs.live and theirs.host == key == self._leader[0]
        if is_host and self.phase in (Phase.SEEKING, Phase.GUEST):
            self.welcomed(address)
            return True
        return False

    def unanswered(self, key: bytes, shut: bool) -> None:
        """Note that a call to a device failed.

        With `shut`, its computer answered that nothing listens there.
        """
        (self._shut.add if shut else self._shut.discard)(key)

    def welcomed(self, address: str) -> None:
        """Note that this device has a link to the host, at that address."""
        self.saved.route, self._reported = [address], None
        if self.phase is Phase.SEEKING:
            self._go("welcomed")

    def admit(self, key: bytes) -> None:
        """As the host, take a new link from that device, in place of any earlier one."""
        self._links.pop(key, None)
        if len(self._links) >= MAX_LINKS:
            self._hang_up(next(idle for idle in self._links if not self.state.device(idle)), "room full")
        self._links[key] = None

    def receive(self, key: bytes, message: RoomState | RoomRequest) -> None:
        """Take a message from a link: a guest's request, or the host's room or talk."""
        if self.host and key in self._links and not isinstance(message, RoomState):
            try:
                self._pass_on(self.host.hear(key, message))
            except Refused as refusal:
                self._hang_up(key, refusal.why)
        elif self.phase is Phase.GUEST and key == self._leader[0]:
            if isinstance(message, RoomState):
                self._show(message)
            elif isinstance(message, Say):
                self.talk.append(message)

    def lost(self, key: bytes, why: Why | None = None) -> None:
        """Note that the link to that device has gone, and why if it said."""
        if self.host and key in self._links:
            del self._links[key]
            self.host.lose(key)
        elif key == self._leader[0] and self.phase is Phase.GUEST:
            if why in (None, "closed"):
                self.refused(key, why)
                self._go("lost")
            else:
                self._end(why or "closed")

    def refused(self, key: bytes, why: Why | None) -> None:
        """Note that a device which was dialled has said no. Only the host's word ends anything."""
        self._shut.discard(key)
        if key == self._leader[0] and why == "closed" and not self.host:
            self.saved.state = self.state.but(closed=True)
        elif key == self._leader[0] and why == "removed" and self.phase is Phase.SEEKING:
            self._end("removed")

    # What follows.

    def advance(self, now: float) -> list[Effect]:
        """Take one step. Call it after anything above, and every second or sooner."""
        for _ in range(ROUNDS):
            before = self.state, self.phase
            self._step(now)
            if self.state is before[0] and self.phase is before[1]:
                break
        self._publish()
        effects, self._effects = self._effects, []
        return effects

    def _step(self, now: float) -> None:
        """Run one round of `advance`: the host's role, the party, the agenda, and then the phase."""
        self._waits.step(now)
        if self.host:
            self._report()
            self.saved.state = self.host.advance(now, self.agenda.progress)
        self._follow_own_people()
        if self.agenda.must_agree and (self.host or not self.attended):
            self.agree(exposed=True)
        is_in = self.entered and not self._leaving and not self.state.closed and self.phase is not Phase.OUT
        self._effects += self.agenda.advance(now, self.host is not None, is_in)
        self.hostless_for = self._waits.lasted("hostless") if self.phase is Phase.SEEKING else 0.0
        match self.phase:
            case Phase.SEEKING:
                self._seek(now)
            case Phase.GUEST:
                self._be_guest()
            case Phase.HOST:
                self._be_host(now)

    def _publish(self) -> None:
        """Send the room to each guest that does not have it as it is now."""
        state = self.saved.state = self.state
        for key, sent in self._links.items():
            if sent is not state and sent != state:
                self._effects.append(Send(key, state))
            self._links[key] = state

    def _go(self, cause: Cause) -> None:
        """Change phase by `TRANSITIONS`, giving up the links and the role of the old one."""
        was, self.phase = self.phase, TRANSITIONS[self.phase, cause]
        if was is Phase.GUEST:
            self._effects.append(HangUp(self._leader[0]))
        if self.host:
            self.saved.state, self.host = self.host.state, None
            for key in list(self._links):
                self._hang_up(key, "closed" if self.state.closed else None)
        if self.phase is Phase.HOST:
            self.host = Host(self.saved.state, self.attended, self._entropy)
            self._leader, self.saved.route = (self.key, ()), []
        self._reported, self._dialled_at, self._shut = None, float("-inf"), set()
        self._placed = set()

    def _end(self, ending: ExitReason) -> None:
        """Go out of the room, for that reason."""
        self.ending = ending
        if ending == "left" and not (self.host and self.state.host.key == self.key):
            self.saved.party = [own.but(visit=own.visit + 1) for own in self.saved.party]
        self._go("ends")

    def _seek(self, now: float) -> None:
        """Take a step with no host: dial, take over, or give up."""
        state, waited = self.state, self.hostless_for
        others, is_deserted = self._others, self.is_deserted
        if self._leaving:
            self._end("left")
        elif state.closed or (self._has_had_its_matches() and waited >= FAREWELL):
            self.saved.state = state.but(closed=True)
            if not self.agenda.is_behind:
                self._end("closed")
        elif self.attended or not self.entered:
            self._dial(now, others)
        elif is_deserted and not self.agenda.playing and self._waits.lasted("deserted") >= DESERTED:
            self._end("deserted")
        elif (
            self._takeover_after is not None
            and not is_deserted
            and waited >= self._takeover_after + self._delay()
        ):
            self.take_over()
        elif waited >= HOST_GONE and not self.agenda.playing:
            self._end("host gone")
        else:
            self._dial(now, others)

    def _be_guest(self) -> None:
        """Take a guest's step: report to the host, or leave once nothing is owed."""
        state = self.state
        if state.closed and not self.agenda.is_behind:
            self._end("closed")
        elif self._leaving and not self._holds_a_result():
            self._send_report(self._farewell)
            self._end("left")
        else:
            self._report()

    def _be_host(self, now: float) -> None:
        """Take a host's step: dial missing guests, hand the room on, or see it closed."""
        assert self.host
        self._report()
        if self._leaving and not self.state.closed and (successor := self.successor):
            self.host.hear(self.key, self._farewell)
            self.host.state = _handed_to(self.state, successor, stays=bool(self.agenda.playing))
            self._publish()
        state = self.state
        if state.closed:  # each guest hangs up once it has the end of every match that it follows
            if not any(map(state.device, self._links)) or self._waits.lasted("farewell") >= FAREWELL:
                self._end("closed")
        elif self._leaving:
            self._end("left")
        else:
            self._dial(now, [guest for guest in state.guests if guest.key not in self._links])

    def _dial(self, now: float, others: list[Device]) -> None:
        """Call others in turn. Any may know of a host, be a rival one, or have lost this one's address."""
        if now - self._dialled_at < REDIAL:
            return
        self._dialled_at = now
        if not self.host:
            key, addresses = self._leader
            self._effects.append(Dial(key, (*self.saved.route, *addresses)))
        for _ in range(min(DIALS, len(others))):
            self._turn += 1
            device = others[self._turn % len(others)]
            self._effects.append(Dial(device.key, device.addresses))

    def _compare(self, key: bytes, theirs: Hail, ours: Hail) -> None:
        """Follow a better host, if they know of one."""
        if theirs.host == self.key:
            if self.phase is Phase.SEEKING and key == self._leader[0] and self.entered:
                self.take_over()  # each had given way to the other
        elif theirs.live and self.host and theirs.host != key:
            self._effects.append(Dial(theirs.host, theirs.addresses))  # only the two hosts can settle it
        elif theirs.live and (self.phase is Phase.SEEKING or (self.host and theirs.rank > ours.rank)):
            if self.host:
                self._go("outranked")
            self._follow(theirs.host, theirs.addresses)

    def _follow(self, key: bytes, addresses: tuple[str, ...]) -> None:
        """Take that device for the host. A new one, or a new address, is dialled at once."""
        if key != self._leader[0]:
            self.saved.route = []
        if (key, addresses) != self._leader:
            self._leader, self._dialled_at = (key, addresses), float("-inf")

    def _show(self, state: RoomState) -> None:
        """Take the room as the host has sent it, which may name a new host."""
        self.saved.state = state
        if state.host.key == self.key:
            self._go("takes over")
            return
        if state.host.key != self._leader[0]:
            self._go("lost")
        self._follow(state.host.key, state.host.addresses)

    def _follow_own_people(self) -> None:
        """Bring the party up to date with what the room has done with each of them."""
        if self.phase not in (Phase.GUEST, Phase.HOST):
            return
        known = {person.tag: person for person in self.state.on(self.key)}
        for own in self.saved.party:
            if (person := known.get(own.tag)) is None or person.visit != own.visit:
                continue
            if self.state.tournament and person.id in self.state.places:
                self.saved.follows.pop(own.tag, None)
            if person.presence == "gone" and person.notice == "place lost":
                if own.here:
                    self.amend(own.tag, visit=own.visit + 1)
            elif person.presence == "gone":
                self._let_go(own, person.notice)
            elif not own.waits or own.seat is not None or own.claims is not None:
                self.amend(own.tag, waits=True, at=None, seat=None, claims=None)
            else:
                self._hold_to_wish(own, person)

    def _hold_to_wish(self, own: Entrant, person: Person) -> None:
        """Ask again to queue or to watch, if that was lost with a link or with a host."""
        state = self.state
        has_a_place = person.id in state.queue or person.id in state.places
        had_a_place = own.tag in self._placed
        (self._placed.add if has_a_place else self._placed.discard)(own.tag)
        if own.plays == has_a_place or own.kind == "bot" or state.in_play(person.id) or state.tournament:
            return
        if had_a_place and own.plays:  # the host has sat them out, or they have left their match
            self.amend(own.tag, plays=False)
        elif self._waits.lasted("wish", own.tag) >= REDIAL:
            self._waits.restart("wish", own.tag)
            self._tell_host(Queue(person.id) if own.plays else LookOn(person.id))

    def _let_go(self, own: Entrant, notice: Notice | None) -> None:
        """Drop from the party someone whom the room has let go.

        A guest whose keyboard has nobody left in the room has no more business there.
        """
        self.send_home(own.tag)
        self.let_go = dict([*self.let_go.items(), (own.tag, notice)][-MAX_PEOPLE:])
        was_last = own.kind == "human" and all(other.kind != "human" for other in self.saved.party)
        if self.phase is Phase.GUEST and was_last and notice == "replaced":
            self._send_report(self._farewell)
            self._end(notice)
        self._leaving |= own.once and not self.saved.party

    @property
    def _others(self) -> list[Device]:
        """The room's devices, besides this one and the host."""
        return [device for device in self.state.devices if device.key not in (self.key, self._leader[0])]

    @property
    def _device(self) -> Device:
        """This device, as the room should list it."""
        stays = not any(own.once for own in self.saved.party)
        can_host = stays and (self.attended or self._takeover_after is not None)
        return Device(self.key, self.saved.name, self.addresses[:MAX_ADDRESSES], True, can_host)

    @property
    def _farewell(self) -> StatusReport:
        """The report that says that this device is leaving."""
        return StatusReport(
            self._device.but(can_host=False), playing=tuple(self.agenda.playing), leaving=True
        )

    def _delay(self) -> float:
        """Seconds that this script waits beyond `takeover_after`, so that scripts take over in turn."""
        keys = [guest.key for guest in self.state.guests if guest.can_host and guest.linked]
        return IN_TURN * (1 + (keys.index(self.key) if self.key in keys else len(keys)))

    def _has_had_its_matches(self) -> bool:
        """Whether the room's last match is over by this device's copies, whatever became of the host."""
        state = self.state
        for fixture in state.under_way:
            if progress := self.agenda.progress.get(fixture.id):
                state = fixtures.follow(state, fixture, progress)
        return not state.under_way and rotation.matches_to_come(state) == 0

    def _holds_a_result(self) -> bool:
        """Whether the host has yet to count a match that ended here, and may need this device's record."""
        progress = (self.agenda.progress.get(fixture.id) for fixture in self.state.under_way)
        uncounted = any(each and each.verdict and each.plays for each in progress)
        return uncounted and self._waits.lasted("farewell") < FAREWELL

    def _report(self) -> None:
        """Tell the host how this device stands, if that has changed."""
        if self.entered and self.phase in (Phase.GUEST, Phase.HOST):
            agenda, party = self.agenda, tuple(self.saved.party)
            self._send_report(
                StatusReport(
                    self._device,
                    party,
                    agenda.promises,
                    tuple(agenda.playing),
                    agenda.unlisted,
                    agenda.finished,
                )
            )

    def _send_report(self, report: StatusReport) -> None:
        if report != self._reported:
            self._reported = report
            self._tell_host(report)

    def _tell_host(self, request: RoomRequest) -> None:
        """Give a request to the host, here or over the link. With no host it is dropped."""
        if self.host:
            self._pass_on(self.host.hear(self.key, request))
        elif self.phase is Phase.GUEST:
            self._effects.append(Send(self._leader[0], request))

    def _pass_on(self, talk: Say | None) -> None:
        """Show any talk here, and send it to every guest."""
        if talk:
            self.talk.append(talk)
            self._effects += [Send(key, talk) for key in self._links]

    def _hang_up(self, key: bytes, why: Why | None = None) -> None:
        self._effects.append(HangUp(key, why))
        del self._links[key]
        if self.host:
            self.host.lose(key)


def _handed_to(state: RoomState, host: Device, stays: bool) -> RoomState:
    """The room under a new host. An old one that `stays` in it is a guest who is away."""
    old = [state.host.but(linked=False)] if stays else []
    guests = tuple(guest for guest in (*old, *state.guests) if guest.key != host.key)[:MAX_DEVICES]
    return state.but(host=host, guests=guests, page=None, epoch=min(state.epoch + 1, 2**32 - 1))
