"""A member's matches: it opens and closes them as the agenda says, and tells the agenda how they stand."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from p2p.device.events import Event
from p2p.device.fair_match import FairMatch
from p2p.device.home import Unfinished
from p2p.device.local import LocalDevice
from p2p.device.players import STAND_IN, Player
from p2p.net.network import Address, claimed_addresses, parse_address
from p2p.net.tasks import Tasks
from p2p.room.effects import Begin, Close, Watch
from p2p.room.fixtures import Progress, Verdict
from p2p.room.member import Member
from p2p.room.state import Fixture, Person
from p2p.table.events import Left, Moved
from p2p.table.ruling import rule
from p2p.table.seating import Candidate

A_GLANCE = 1.0  # seconds for which a match waits for the screen that is about to show it


class Matches:
    """The matches that a member has open.

    Each plays from when it is opened, whether or not anything shows it, but none before `start`.
    """

    def __init__(self, member: Member, device: LocalDevice, wake: Callable[[], None]) -> None:
        self.open: dict[bytes, FairMatch] = {}  # the oldest first
        self.tables: dict[str, int] = {}  # the number of each one's table, by its `table_id`
        self.auto: dict[int, str] = {}  # the bot that plays for each person who has one, by tag
        self.copy: Path | None = None  # where `--record` also wants the next record
        self.shown: FairMatch | None = None  # at the keyboard, and so not closed yet
        self.fault: Exception | None = None
        self.listeners: list[Callable[[FairMatch], None]] = []
        self._member, self._device, self._wake = member, device, wake
        self._told: dict[bytes, object] = {}
        self._unstarted: list[FairMatch] = []
        self._tasks = Tasks()

    async def perform(self, effect: Begin | Watch | Close) -> None:
        """Begin, watch or close a match, as the agenda asks. Raises `CannotStore`."""
        match effect:
            case Begin(fixture, tags, secret):
                charter = fixture.charter
                players = {seat: self.player(tag, charter.names[seat]) for seat, tag in tags.items()}
                self._add(fixture, await self._device.begin(charter, secret, players, copy=self.copy))
            case Watch(fixture):
                whole = not self._member.attended
                self._add(fixture, await self._device.watch(fixture.charter, copy=self.copy, whole=whole))
            case Close(id):
                match, _ = self.open.pop(id), self._told.pop(id, None)
                if match is not self.shown:
                    self._tasks.attempt(self._close(match))

    async def resume(self, unfinished: Unfinished, auto: str | None, at: Address | None) -> FairMatch:
        """Open an unfinished match again. Raises what `LocalDevice.resume` does."""
        saved, data = self._member.saved, unfinished.charter.data
        known = (*saved.state.fixtures, *(each.fixture for each in saved.recent))
        fixture = Fixture(data, next((each.at for each in known if each.data == data), 1))
        match = await self._device.resume(unfinished.record, auto, at, self.copy)
        self._add(fixture, match)
        return match

    def start(self, is_awaited: Callable[[FairMatch], bool]) -> None:
        """Set the new ones going. The room's file has by now given up their secrets."""
        matches, self._unstarted = self._unstarted, []
        for match in matches:
            for listener in self.listeners:
                listener(match)
            self._tasks.attempt(self._run(match, A_GLANCE if is_awaited(match) else 0))

    @property
    def started(self) -> list[FairMatch]:
        return [match for match in self.open.values() if match not in self._unstarted]

    def put_away(self) -> None:
        """Let go of the match that the keyboard was showing, and close it if the room has done with it."""
        match, self.shown = self.shown, None
        if match and self.open.get(match.charter.id) is not match:
            self._tasks.attempt(self._close(match))

    def player(self, tag: int, name: str) -> Player:
        """Who plays for the member of the party with that tag."""
        saved = self._member.saved
        own = next((own for own in saved.party if own.tag == tag), None)
        if own is None:  # they have gone home since the promise, so the table must not wait for them
            return Player("bot", name, STAND_IN)
        return Player(own.kind, name, own.level or saved.commands.get(tag) or self.auto.get(tag))

    def keep_told(self) -> None:
        """Tell each match who is waiting for a seat, and where its players and the host now listen."""
        member, state = self._member, self._member.state
        route = [parse_address(address) for address in member.saved.route]
        waiting = [person for person in state.waiting if person.device]
        own = {p.name: self.player(p.tag, p.name) for p in waiting if self._is_own(p)}
        for id, match in self.open.items():
            sources = (fixture.source for fixture in state.fixtures if fixture.id == id)
            keys = {state.host.key, *sources, *(device.key for device in match.charter.devices)} - {
                member.key
            }
            listening = {each.key: each.addresses for each in state.devices if each.key in keys}
            at_a_table = any(fixture.id == id for fixture in state.under_way)
            queue = [
                Candidate(p.device or b"", p.name, "phone" if p.kind == "phone" else "human") for p in waiting
            ]
            if (told := (listening, route, queue if at_a_table else [])) != self._told.get(id):
                self._told[id] = told
                addresses = {key: claimed_addresses(claims) for key, claims in listening.items()}
                addresses.get(state.host.key, []).extend(route)
                match.add_addresses(addresses)
                match.set_queue(queue if at_a_table else [], own)

    async def close(self) -> None:
        await self._tasks.stop()
        await self._device.close()

    def _is_own(self, person: Person) -> bool:
        """Whether they are on this device and have asked it for a seat, which is not for the host to say."""
        party = self._member.saved.party
        return person.device == self._member.key and any(o.tag == person.tag and o.plays for o in party)

    def _add(self, fixture: Fixture, match: FairMatch) -> None:
        """Keep a match that has been opened, and from now on tell the agenda how it stands."""
        self.open[fixture.id], self.tables[match.table_id], self.copy = match, fixture.at, None
        self._unstarted.append(match)
        agenda, leavers, names = self._member.agenda, set[str](), list(match.charter.names)

        def note(event: Event) -> None:
            """Count the match's moves, and note who leaves it on purpose."""
            if isinstance(event, Left):
                leavers.update(names[seat] for seat in event.seats)
            elif isinstance(event, Moved) and (progress := agenda.progress.get(fixture.id)):
                agenda.progress[fixture.id] = replace(progress, moves=progress.moves + 1)

        def report() -> None:
            """Tell the agenda how the match stands, and note that any stand-in from here now plays."""
            stand_ins = {who.name for who in match.players.values()} - set(names)
            names[:] = match.names
            for person in self._member.state.on(self._member.key):
                if person.name in stand_ins:  # they may have come only to watch
                    self._member.amend(person.tag, plays=True)
            if self.open.get(fixture.id) is match and (
                fixture.id in agenda.fixtures or match in self._unstarted
            ):
                agenda.opened(fixture, _progress(match, frozenset(leavers)))
                self._wake()

        match.subscribe(note)
        match.on_change = report
        report()

    async def _run(self, match: FairMatch, delay: float) -> None:
        """Play a match after `delay` seconds, and keep any fault for the room to raise."""
        await asyncio.sleep(delay)
        try:
            if match.charter.id in self.open:
                await match.run()
        except Exception as fault:  # whoever shows the match is told by its `run`
            self.fault = self.fault or fault
            self._wake()

    async def _close(self, match: FairMatch) -> None:
        """Close a match, to the end even if this is cancelled."""
        with suppress(ValueError):
            self._unstarted.remove(match)
        await asyncio.shield(match.close())


def _progress(match: FairMatch, leavers: frozenset[str]) -> Progress:
    """How a match stands, with a verdict if it has an ending that counts."""
    outcome, verdict = match.outcome, None
    if outcome and (rule([outcome]).counted or (outcome.status == "cheat" and outcome.winner is None)):
        people = outcome.people if outcome.winner is not None else (None,) * 4
        verdict = Verdict(people, outcome.winner, outcome.feats)
    score = outcome.score if outcome else match.score
    plays, ended = bool(match.players), outcome is not None
    return Progress(match.seats, score, plays, match.caught_up, match.stalled, leavers, ended, verdict)
