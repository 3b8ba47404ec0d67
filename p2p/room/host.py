"""The host's side of a room: a state machine with no I/O, which any device can start from a `RoomState`.

    the host    gathering ──everyone linked, or GATHERING──▶ open ──the last match, or `close`──▶ closed
    a table     idle ──`start`, or full in a room that runs itself──▶ called ──every nonce──▶ playing
                playing ──a result, or called off──▶ idle          called ──any change──▶ idle

The host is trusted with the seats, the queue and the tally. It has no say in a match.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Literal

from p2p.net.link import Refused
from p2p.rate import TokenBucket
from p2p.room import fixtures, roster, rotation, seating
from p2p.room.draft import Draft, commitment_to
from p2p.room.fixtures import Progress
from p2p.room.messages import LookOn, Promise, Queue, RoomRequest, Say, Sit, StatusReport
from p2p.room.state import (
    MAX_DEVICES,
    MAX_LOOSE,
    MAX_TABLES,
    Call,
    Fixture,
    Person,
    Place,
    RoomState,
    RoomTable,
    places_at,
)
from p2p.room.tournament_director import direct
from p2p.room.waits import Waits
from p2p.table.lineup import RELIEF_LEVEL
from p2p.text import MAX_TALK, TALK_A_SECOND, TALK_BURST, clean

# Seconds. Where a person starts each match, they are asked instead, and only the first four apply.
GATHERING = 6.0  # for guests to find a new or restarted host, before it acts without them
OVERDUE = 5.0  # for a promise, before the host is offered to start without it
SOURCE = 4.0  # for the host to get a finished record, before it tries another device that has it
ABANDONED = 15.0  # that nobody plays a match, before its table is wanted for those who wait
FORSAKEN = 60.0  # the same, when nobody waits
STUCK = 600.0  # for a table that neither goes on without a missing player nor gives up
KEPT_SEAT = 10.0  # for a script's room to wait for someone who is away
KEPT_AT_A_CLUB = 90.0  # the same, where a person's tables start themselves
UNREADY = 120.0  # for someone who is here and does not promise to play
SHORT_HANDED = 15.0  # for a fourth player, after the first match, before a bot has the seat
INTERVAL = 10.0  # for people to change seats, where a person's tables start themselves


class Host:
    """The host's state machine.

    It is told what guests say and how matches stand, and `advance` makes the next `state`.
    """

    def __init__(self, state: RoomState, attended: bool, entropy: Callable[[int], bytes]) -> None:
        tables = tuple(table.but(call=None, asked=False) for table in state.tables)
        guests = tuple(guest.but(linked=False) for guest in state.guests)
        self.state = state.but(tables=tables, guests=guests, closed=False)
        self.phase: Literal["gathering", "open"] = "gathering"
        self.overdue: set[int] = set()  # the tables whose calls have waited for OVERDUE
        self._attended, self._entropy = attended, entropy
        self._expected = {guest.key for guest in state.guests if guest.linked}
        self._reports: dict[bytes, StatusReport] = {}
        self._passed_over: set[bytes] = set()  # devices that last reported to a full room
        self._stalled: set[bytes] = set()  # matches that the host only watches, and that wait for someone
        self._talkers: dict[int, TokenBucket] = {}
        self._adoptions = TokenBucket(per_second=0.5, burst=2 * MAX_TABLES)
        self._waits = Waits()

    def hear(self, device: bytes, request: RoomRequest) -> Say | None:
        """Grant what the rules allow, and return any talk to pass on. Raises `Refused`."""
        state = self.state
        if isinstance(request, StatusReport):
            self._take_report(device, request)
            return None
        if not (person := state.find(request.person)) or not self._speaks_for(device, person, request):
            return None
        match request:
            case Sit(who, at, seat):
                self.state = seating.sit(state, who, Place(at, seat))
            case Queue(who):
                self.state = seating.join_queue(state, who)
            case LookOn(who):
                self.state = seating.look_on(state, who)
            case Say(who, text):
                self._talkers = {id: bucket for id, bucket in self._talkers.items() if state.find(id)}
                bucket = self._talkers.setdefault(who, TokenBucket(TALK_A_SECOND, TALK_BURST))
                if (text := clean(text, MAX_TALK)) and bucket.take(self._waits.now):
                    return Say(who, text)
        return None

    def lose(self, device: bytes) -> None:
        """Note that a device's link has gone, and its promises with it."""
        self._reports.pop(device, None)
        guests = tuple(g.but(linked=False) if g.key == device else g for g in self.state.guests)
        self.state = roster.lose(self.state, device).but(guests=guests)

    def advance(self, now: float, matches: Mapping[bytes, Progress]) -> RoomState:
        """Take one step, given how each match stands, and return the room as it then is."""
        self._waits.step(now)
        before, self.overdue = self.state, set()
        self._stalled = {id for id, progress in matches.items() if progress.stalled and not progress.plays}
        self._adopt_the_unlisted(now)
        if self.phase == "gathering":
            self._gather()
        if self.phase == "open" and not self.state.closed:
            for fixture in self.state.fixtures:
                if progress := matches.get(fixture.id):
                    self.state = fixtures.follow(self.state, fixture, progress)
            self._find_sources()
            self._admit_the_passed_over()
            self._answer_claims()
            self.state = seating.rename_bots(self.state)
            if self.state.tournament:
                self.state = direct(self.state, self._waits, self._attended, self._entropy)
            else:
                self.state = rotation.fill_seats(self.state)
            for at in range(1, len(self.state.tables) + 1):
                self._advance_table(self.state.table(at))
            if self._is_over():
                self.state = self.state.but(closed=True)
        self.state = roster.forget_the_gone(self.state, self._parties())
        self.state = before if self.state == before else self.state
        return self.state

    @property
    def _runs_itself(self) -> bool:
        """Whether tables start when they are full.

        A script's do, and a tournament's. So do a club's, once the host has started the first.
        """
        state = self.state
        is_a_club = len(state.tables) > 1 and bool(state.played or state.under_way)
        return not self._attended or is_a_club or state.tournament is not None

    def _gather(self) -> None:
        """Open the room once the expected guests are back or their time is up. The rest are away."""
        if self._expected <= self._reports.keys() or self._waits.lasted("gathering") >= GATHERING:
            self.phase = "open"
            for key in {person.device for person in self.state.people} - self._reports.keys():
                self.state = roster.lose(self.state, key) if key else self.state

    def _advance_table(self, table: RoomTable) -> None:
        """Take one table's step: mind its match, call its next, or leave it idle."""
        if table.match:
            self._mind_the_match(table, table.match)
        elif self._is_due(table):
            self._call(table)
            late = late_for(self.state, self.state.table(table.at))
            if late and (self._waits.lasted("late", table.seats) >= OVERDUE or not all(p.here for p in late)):
                self.overdue.add(table.at)
        else:
            self.state = self.state.with_table(table.at, call=None, asked=False)
        if self._runs_itself and not self.state.tournament and not self.state.table(table.at).match:
            self._give_up_on_the_late(self.state.table(table.at))
            self._make_up_the_four(self.state.table(table.at))

    def _is_due(self, table: RoomTable) -> bool:
        """Whether an idle table's next match should be called now."""
        state, to_come = self.state, rotation.matches_to_come(self.state)
        called_sooner = sum(other.call is not None for other in state.tables[: table.at - 1])
        if table.open_seats or (to_come is not None and to_come <= called_sooner):
            return False
        if table.asked or not self._runs_itself:
            return table.asked
        is_wanted = state.tournament or (table.at == 1 and not state.crowd and not table.series)
        if not is_wanted and all(p.device is None for p in state.seated(table)):
            return False  # the room's own bots play only for company
        return not self._attended or self._waits.lasted("interval", table.at) >= INTERVAL

    def _call(self, table: RoomTable) -> None:
        """Gather the promises for a table's call, and list its match once every nonce is in.

        A commitment that is changed or withdrawn makes a new call.
        """
        draft = Draft.of(self.state, self.state.seated(table))
        call = table.call or Call(self._entropy(16))
        promises = {key: promise for key in draft.keys if (promise := self._promise(key, call))}
        commitments = {key: promise.commitment for key, promise in promises.items()}
        if not call.commitments.items() <= commitments.items():
            self.state = self.state.with_table(table.at, call=Call(self._entropy(16)))
            return
        nonces = [p.nonce for p in promises.values() if p.nonce and commitment_to(p.nonce) == p.commitment]
        if len(nonces) == len(draft.keys):
            fixture = Fixture(draft.charter(nonces).data, table.at, draft.score)
            self.state = self.state.with_table(table.at, match=fixture, call=None, asked=False)
        else:
            self.state = self.state.with_table(table.at, call=call.but(commitments=commitments))

    def _promise(self, device: bytes, call: Call) -> Promise | None:
        """That device's answer to the call, if it has given one."""
        promises = self._reports[device].promises if device in self._reports else ()
        return next((promise for promise in promises if promise.call == call.id), None)

    def _mind_the_match(self, table: RoomTable, fixture: Fixture) -> None:
        """Mark a match as abandoned, or call it off, when nobody carries it on.

        The match itself deals with a missing player. The room steps in when all are missing, or none acts.
        """
        state, abandoned, is_stalled = self.state, False, fixture.id in self._stalled
        if not any(fixture.id in report.playing for report in self._reports.values()):
            lasted = self._waits.lasted("abandoned", fixture.id)
            others = (person for person in state.seated(table) if person.device != state.host.key)
            is_wanted = state.waiting or any(person.here and not person.level for person in others)
            abandoned = lasted >= ABANDONED
            self._waits.lasted("short", table.at)  # the wait for a fourth has begun too
            if (
                self._runs_itself
                and not state.tournament
                and lasted >= (ABANDONED if is_wanted else FORSAKEN)
            ):
                self.state = fixtures.call_off(state, table.at)
                return
        elif is_stalled:
            lasted = self._waits.lasted("stalled", fixture.id)
            abandoned = lasted >= FORSAKEN
            if not self._attended and state.waiting and state.has_several_matches and lasted >= STUCK:
                self.state = fixtures.call_off(state, table.at)
                return
        self.state = state.with_table(table.at, match=fixture.but(abandoned=abandoned))

    def _give_up_on_the_late(self, table: RoomTable) -> None:
        """Free the seat of anyone who has been away, or not ready, for too long."""
        state, waits = self.state, self._waits
        unready = late_for(state, table)
        for place in places_at(table):
            if not (person := state.sitter(place)):
                continue
            if not person.here:
                if waits.lasted("away", person.id) >= (KEPT_AT_A_CLUB if self._attended else KEPT_SEAT):
                    self.state = seating.release(self.state, place)
            elif person in unready and waits.lasted("unready", person.id) >= UNREADY:
                self.state = pass_over(self.state, [person], RELIEF_LEVEL)

    def _make_up_the_four(self, table: RoomTable) -> None:
        """Fill a table that has been short for too long, from the queue and then with bots.

        Until its first match, a room waits for its players however long they take.
        """
        state = self.state
        present = [person for person in state.seated(table) if person.here]
        is_short = len(present) < 4 and any(person.device for person in present)
        if (
            (state.past or state.fixtures)
            and is_short
            and self._waits.lasted("short", table.at) >= SHORT_HANDED
        ):
            self.state = rotation.fill_seats(state)
            for seat in self.state.table(table.at).open_seats:
                self.state = seating.call_in_bot(self.state, Place(table.at, seat), RELIEF_LEVEL)

    def _adopt_the_unlisted(self, now: float) -> None:
        """List the matches that guests began under another host.

        Each costs the host a record to fetch and check, so there is a limit.
        """
        stale = {each.id for each in self.state.loose if self._waits.lasted("loose", each.id) >= FORSAKEN}
        for fixture in (fixture for report in self._reports.values() for fixture in report.unlisted):
            if len(self.state.loose) == MAX_LOOSE and self.state.loose[0].id not in stale:
                return  # it would push out one that may be about to count
            adopted = fixtures.adopt(self.state, fixture)
            if adopted is not self.state and self._adoptions.take(now):
                self.state = adopted

    def _find_sources(self) -> None:
        """Try in turn each device that has a match's end, since its players may all have gone."""
        for fixture in self.state.fixtures:
            holders = [key for key, report in self._reports.items() if fixture.id in report.finished]
            if holders and (turn := int(self._waits.lasted("source", fixture.id) // SOURCE)):
                self.state = self.state.with_fixture(fixture.but(source=holders[turn % len(holders)]))

    def _parties(self) -> dict[bytes | None, Collection[int]]:
        """The tags that each device may still speak for.

        A device that is away may come back for any of its people.
        """
        everyone = range(2**32)
        parties: dict[bytes | None, Collection[int]] = {device.key: everyone for device in self.state.devices}
        return parties | {key: [each.tag for each in report.party] for key, report in self._reports.items()}

    def _admit_the_passed_over(self) -> None:
        """Let in whoever found the room full, as soon as it is not."""
        for key in [] if self.state.is_full else list(self._passed_over & self._reports.keys()):
            self._take_report(key, self._reports[key])

    def _answer_claims(self) -> None:
        """Answer, for a script, those who say that they were here before.

        A script cannot tell who is who, so it believes only a claim that puts nobody out.
        """
        for person in [] if self._attended else self.state.people:
            if claimed := self.state.find(person.claims):
                self.state = roster.answer_claim(self.state, person.id, yes=not claimed.here)

    def _is_over(self) -> bool:
        """Whether the room should close by itself.

        A script that has been left with a person's endless room ends it once nobody else is there.
        """
        state = self.state
        if state.tournament:
            return state.tournament.over and not self._attended
        to_come = rotation.matches_to_come(state)
        is_inherited = to_come is None and not state.format.one_series and state.epoch and not self._attended
        is_alone = len(self._reports) < 2 and not any(p.kind == "phone" and p.here for p in state.people)
        is_forsaken = is_inherited and is_alone and self._waits.lasted("alone") >= FORSAKEN
        return not state.under_way and (to_come == 0 or bool(is_forsaken))

    def _take_report(self, key: bytes, report: StatusReport) -> None:
        """Bring the room into line with a device's report. Raises `Refused` if it cannot come in."""
        state, device = self.state, report.device.but(key=key, linked=True)
        if not state.device(key) and not report.leaving:
            roster.check_entry(state, report.party)
        self._reports[key] = report
        state = roster.take_party(state, key, () if report.leaving else report.party)
        (self._passed_over.add if state.is_full else self._passed_over.discard)(key)
        if key == state.host.key:
            self.state = state.but(host=device)
            return
        guests = {guest.key: guest for guest in state.guests} | {key: device}
        if report.leaving and not report.playing:  # one who walks out of a match may resume it
            del guests[key]
        elif len(guests) > MAX_DEVICES:
            if not (absent := next((guest for guest in guests.values() if not guest.linked), None)):
                del self._reports[key]
                raise Refused("room full")
            del guests[absent.key]
        self.state = state.but(guests=tuple(guests.values()))

    def _speaks_for(self, device: bytes, person: Person, request: RoomRequest) -> bool:
        """Whether a device may make this request for that person.

        A guest speaks for its own people. The host may also move anyone who has come to play.
        """
        state = self.state
        has_place = person.id in state.places or person.id in state.queue
        as_host = device == state.host.key and has_place and not isinstance(request, Say)
        return person.presence != "gone" and (as_host or person.device == device)


def late_for(state: RoomState, table: RoomTable) -> list[Person]:
    """Whom a call waits for. Where someone is away, the rest of their device's people are not to blame."""
    if not (call := table.call):
        return []
    late = [p for p in state.seated(table) if not p.level and p.device not in call.commitments]
    absent = {person.device for person in late if not person.here}
    return [person for person in late if not person.here or person.device not in absent]


def pass_over(state: RoomState, late: list[Person], level: str) -> RoomState:
    """Start without these people. The queue or a bot of that level has each seat, and they queue."""
    places = [state.places[person.id] for person in late]
    for place in places:
        state = seating.release(state, place)
    for person, place in zip(late, places, strict=True):
        others = [other.id for other in state.waiting if other.id not in (each.id for each in late)]
        state = seating.put(state, place, others[0]) if others else seating.call_in_bot(state, place, level)
        state = state.with_person(person.id, notice="seat lost").with_table(place.at, asked=True)
    return state
