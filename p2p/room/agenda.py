"""One device's matches in a room: which it promises to play, which it opens, and when it lets each go.

    a pledge    none ──called, and ready──▶ committed ──every commitment seen──▶ revealed ──listed──▶ begun
    a match     open ──off its table, and still for STILL──▶ set aside ──no longer listed──▶ closed
                open ──ended, and no longer listed──▶ closed

The host only keeps the queue, so nothing here is promised on its word.
"""

from collections.abc import Callable, Iterator

from p2p.room.draft import Draft, Pledge, exposed_at
from p2p.room.effects import Begin, Close, Effect, Watch
from p2p.room.fixtures import Progress, is_genuine
from p2p.room.messages import MAX_UNLISTED, Promise
from p2p.room.saved import Recent, SavedRoom
from p2p.room.state import MAX_PAST, MAX_TABLES, Fixture, Person, RoomTable
from p2p.room.waits import Waits
from p2p.text import name_key, namesakes

STILL = 10.0  # seconds for which a match that the room has left behind may stand still
NOTICE = 2.0  # seconds for which a person sees that seats have changed hands, before their device promises
MAX_RECENT = 2 * MAX_TABLES


class Agenda:
    """The state machine of one device's matches.

    It is told how each open match stands, and `advance` says which to open and close.
    """

    def __init__(self, saved: SavedRoom, key: bytes, attended: bool, entropy: Callable[[int], bytes]) -> None:
        self.fixtures: dict[bytes, Fixture] = {}  # that are open here, the oldest first
        self.progress: dict[bytes, Progress] = {}
        self.aside: set[bytes] = set()
        self.promises: tuple[Promise, ...] = ()
        self.keyboard_free = False  # whoever is at it is between matches
        self.televised: int | None = None  # the table that this device's television wants
        self._saved, self._key, self._attended, self._entropy = saved, key, attended, entropy
        self._seen: dict[bytes, None] = {}  # every match that has been opened or put in the backlog
        self._backlog: list[Fixture] = []  # to watch, each after the one before it at its table
        self._seats: dict[int, tuple[tuple[int | None, ...], float]] = {}  # and when they last changed hands
        self._waits = Waits()

    def opened(self, fixture: Fixture, progress: Progress) -> None:
        """Note that a match is open, or has moved on. Once it has its secret, the room's file drops it."""
        self.fixtures.setdefault(fixture.id, fixture)
        self.progress[fixture.id], self._seen[fixture.id] = progress, None
        if (pledge := self._saved.pledges.get(fixture.at)) and pledge.fixture == fixture:
            del self._saved.pledges[fixture.at]
        if progress.verdict:
            recent = self._saved.recent
            recent[:] = [
                each.but(finished=True) if each.fixture.data == fixture.data else each for each in recent
            ]

    @property
    def live(self) -> list[bytes]:
        """The matches that are open here, and go on."""
        ended = {id for id, progress in self.progress.items() if progress.ended}
        return [id for id in self.fixtures if id not in ended and id not in self.aside]

    @property
    def playing(self) -> list[bytes]:
        """The `live` matches in which this device has a seat."""
        return [id for id in self.live if id not in self.progress or self.progress[id].plays]

    @property
    def unlisted(self) -> tuple[Fixture, ...]:
        """This device's matches of which the host has not heard, unless it may since have forgotten them."""
        state = self._saved.state
        listed = {fixture.id for fixture in state.fixtures}
        recent = (each.fixture for each in self._saved.recent if state.played - each.played < MAX_PAST // 2)
        missing = (
            f for f in recent if f.id not in listed and not state.is_past(f.id) and is_genuine(state, f)
        )
        return tuple(missing)[:MAX_UNLISTED]

    @property
    def finished(self) -> tuple[bytes, ...]:
        """The matches that the room has yet to count, and whose ends this device holds."""
        held = {each.fixture.data for each in self._saved.recent if each.finished}
        return tuple(fixture.id for fixture in self._saved.state.fixtures if fixture.data in held)

    @property
    def is_behind(self) -> bool:
        """Whether it lacks the end of a match that it follows, and that the room has counted."""
        followed = {*self.live, *(fixture.id for fixture in self._backlog)} - set(self.playing)
        return any(map(self._saved.state.is_past, followed))

    @property
    def must_agree(self) -> bool:
        """Whether the terms are new, or a seat is now one whose hand another device could work out."""
        state, agreed = self._saved.state, self._saved.agreed
        if agreed is None:
            return False
        if state.terms != agreed.terms or state.opening_score not in ((0, 0), agreed.score):
            return True
        return not agreed.exposed and any(map(self._exposes_the_keyboard, state.tables))

    def advance(self, now: float, hosting: bool, entered: bool) -> list[Effect]:
        """Take one step: renew `promises`, and return the matches to close, begin and watch."""
        self._waits.step(now)
        effects = [*self._let_go(), *self._begin(), *self._watch(hosting, entered)]
        pledges = (self._pledge(table, hosting) for table in self._saved.state.tables if entered)
        self.promises = tuple(pledge.promise for pledge in pledges if pledge)
        return effects

    def _let_go(self) -> Iterator[Effect]:
        """Set aside the matches that stand still, and close those that the room has done with."""
        state = self._saved.state
        at_a_table = {fixture.id for fixture in state.under_way if not state.closed}
        listed = {fixture.id for fixture in state.fixtures if not state.closed}
        self.aside = set()
        for id, progress in list(self.progress.items()):
            is_idle = progress.stalled or not progress.plays or (state.tournament and id in listed)
            is_still = not progress.ended and id not in at_a_table and is_idle
            if is_still and self._waits.lasted(id, progress.score, progress.moves) >= STILL:
                self.aside.add(id)
            if (
                (progress.ended or id in self.aside)
                and id not in listed
                and (state.is_past(id) or state.closed)
            ):
                del self.fixtures[id], self.progress[id]
                yield Close(id)
            elif id in self.aside and id not in listed and not progress.plays:
                del self.fixtures[id], self.progress[id], self._seen[id]
                yield Close(id)

    def _begin(self) -> Iterator[Effect]:
        """Open each match that this device has pledged to play, once the host lists it."""
        saved = self._saved
        for at, pledge in saved.pledges.items():
            started = (f for f in saved.state.fixtures if pledge.commitments and pledge.is_for(f.charter))
            if not pledge.fixture and (fixture := next(started, None)):
                pledge = saved.pledges[at] = pledge.but(fixture=Fixture(fixture.data, at))
                self._remember(Fixture(fixture.data, at))
            if pledge.fixture and pledge.fixture.id not in self.fixtures:
                self.fixtures[pledge.fixture.id], self._seen[pledge.fixture.id] = pledge.fixture, None
                yield Begin(pledge.fixture, pledge.tags, pledge.secret)

    def _watch(self, hosting: bool, entered: bool) -> Iterator[Effect]:
        """Open the matches that this device only watches.

        A host follows every match, to count it. A guest follows those that its people look at.
        """
        state = self._saved.state
        if hosting:
            self._backlog = [f for f in state.fixtures if f.id not in self.fixtures and not state.closed]
        elif entered:
            for fixture in self._of_interest():
                if fixture.id not in self._seen:
                    self._seen[fixture.id] = None
                    self._backlog = [*self._backlog, fixture][-MAX_RECENT:]
        self._seen = dict.fromkeys(list(self._seen)[-MAX_PAST:]) if len(self._seen) > MAX_PAST else self._seen
        for fixture in list(self._backlog):
            if hosting or all(self.fixtures[id].at != fixture.at for id in self.live):
                self._backlog.remove(fixture)
                self.fixtures[fixture.id] = fixture
                self.progress[fixture.id] = Progress(fixture.charter.seats, current=False)
                self._remember(fixture)
                yield Watch(fixture)

    def _remember(self, fixture: Fixture) -> None:
        """Keep a match among the recent ones, in case a later host has not heard of it."""
        saved = self._saved
        if all(fixture.data != other.fixture.data for other in saved.recent):
            saved.recent = [*saved.recent, Recent(Fixture(fixture.data, fixture.at), saved.state.played)][
                -MAX_RECENT:
            ]

    def _of_interest(self) -> Iterator[Fixture]:
        """The matches under way that this device's people or its television want to see."""
        state, follows = self._saved.state, self._saved.follows
        if not state.under_way:
            return
        yield from (fixture for fixture in state.under_way if fixture.at == self.televised)
        is_following = any(fixture.id in self.fixtures for fixture in state.under_way)
        for person in state.on(self._key):
            at = state.places[person.id].at if person.id in state.places else follows.get(person.tag)
            if person.presence != "gone" and (at or not state.is_between_ties(person.id)):
                chosen = [fixture for fixture in state.under_way if fixture.at == at]
                yield from chosen if at or is_following else state.under_way[:1]

    def _pledge(self, table: RoomTable, hosting: bool) -> Pledge | None:
        """Make or renew this device's pledge for a table's call. None if it is not ready to promise."""
        saved, call = self._saved, table.call
        steady = self._is_steady(table) or hosting
        if not call or not steady or (self.must_agree and not hosting):
            return None
        players = saved.state.seated(table)
        own = {seat: p for seat, p in enumerate(players) if p.device == self._key and not p.level}
        if any(player.presence == "gone" for player in players) or not self._are_ready(table.at, own):
            return None
        draft, pledge = Draft.of(saved.state, players), saved.pledges.get(table.at)
        if self._key not in draft.keys or (pledge and pledge.fixture):
            return None
        if not pledge or (pledge.call, pledge.draft) != (call.id, draft):
            tags = {seat: person.tag for seat, person in own.items()}
            pledge = Pledge(table.at, call.id, draft, tags, self._entropy(32))
        is_complete = call.commitments.keys() == set(draft.keys)
        if (
            not pledge.commitments
            and is_complete
            and call.commitments[self._key] == pledge.promise.commitment
        ):
            pledge = pledge.but(commitments=tuple(call.commitments[key] for key in draft.keys))
        saved.pledges[table.at] = pledge
        return pledge

    def _are_ready(self, at: int, own: dict[int, Person]) -> bool:
        """Whether this device brought each to play, under that name, and none is in another match."""
        party = {entrant.tag: entrant for entrant in self._saved.party}
        busy = {
            name_key(seat.name)
            for id in self.playing
            if id in self.progress
            for seat in self.progress[id].seats
            if seat.kind != "bot"
        }
        if any(self.fixtures[id].at == at and self._saved.state.is_past(id) for id in self.live):
            return False
        for person in own.values():
            entrant = party.pop(person.tag, None)
            if not entrant or not (entrant.plays and entrant.here) or entrant.kind != person.kind:
                return False
            key = name_key(person.name)
            if person.kind != "bot" and (key in busy or key not in map(name_key, namesakes(entrant.name))):
                return False
        state = self._saved.state  # a script can be at several tables at once
        shows_one = self._attended or (len(state.tables) == 1 and not state.tournament)
        return self.keyboard_free or not shows_one or all(person.kind != "human" for person in own.values())

    def _is_steady(self, table: RoomTable) -> bool:
        """Whether a person here has had `NOTICE` since a seat at that table last changed hands."""
        before, changed_at = self._seats.get(table.at, (table.seats, float("-inf")))
        if any(old is not None and old != new for old, new in zip(before, table.seats, strict=True)):
            changed_at = self._waits.now
        self._seats[table.at] = table.seats, changed_at
        return not self._attended or self._waits.now - changed_at >= NOTICE

    def _exposes_the_keyboard(self, table: RoomTable) -> bool:
        """Whether another device could work out the hand of someone at this keyboard."""
        person = exposed_at(self._saved.state, table)
        return person is not None and person.device == self._key and person.kind == "human"
