"""A room as screens, scripts and phones meet it, at the host's device or a guest's."""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from p2p.device.match import Match
from p2p.device.players import Player
from p2p.device.start import Resumed
from p2p.net.tasks import Tasks
from p2p.room import messages
from p2p.room.evening import Evening, Person, StandIn, Talk
from p2p.room.own_players import OwnPlayers
from p2p.room.progress import Progress
from p2p.text import MAX_TALK, clean

TICK = 0.5  # seconds
MAX_LINES = 50  # of talk


class Room(ABC):
    """Draw `evening`, ask for what people want by their names, and play whatever `next_match` gives.

    A request that the room's rules do not allow changes nothing.
    """

    host_away = False  # the link to the host is down, and is being dialled again
    saved = False  # it has been closed, and `resume` will open it again

    def __init__(self, evening: Evening, attended: bool) -> None:
        """Unless it is `attended`, it agrees to whatever a person would be asked."""
        self.evening, self.attended = evening, attended
        self.talk: deque[Talk] = deque(maxlen=MAX_LINES)
        self.match: Match | None = None  # the latest from `next_match`
        self._players: OwnPlayers | None = None  # from when someone enters
        self._listeners: list[Callable[[], None]] = []
        self._given: Progress | None = None
        self._fault: Exception | None = None
        self._over = False
        self._stirred, self._settled, self._tasks = asyncio.Event(), asyncio.Event(), Tasks()
        self._tasks.start(self._keep_up())

    @property
    def mine(self) -> list[Person]:
        """The people whom this device brought, in the order that they came."""
        people = self.evening.on(self._players.key) if self._players else []
        return [person for person in people if person.kind != "bot"]

    @property
    def players(self) -> list[Player]:
        """Whoever on this device has a seat or wants one, bots too."""
        return self._players.playing if self._players else []

    @property
    def once(self) -> bool:
        """They go home after one match."""
        return self._players is not None and self._players.kept.once

    @property
    def resumed(self) -> Resumed | None:
        """The unfinished match that this device came back with."""
        return self._players.matches.resumed if self._players else None

    @property
    def is_at_latest(self) -> bool:
        """`match` is the one that the room has under way."""
        return self._given is not None and self._given.charter.data == self.evening.playing

    @property
    def has_next(self) -> bool:
        """`next_match` has one to give at once."""
        return self._players is not None and self._players.has_next()

    @property
    def my_seats(self) -> list[int]:
        key, evening = self._players and self._players.key, self.evening
        return [
            seat for seat, name in enumerate(evening.seats) if name and evening.person(name).device == key
        ]

    @property
    def must_agree(self) -> bool:
        """The host has changed the rules or the hints. Nobody here is dealt in until `agree`."""
        return self._players is not None and self._players.must_agree(self.evening)

    @property
    def question(self) -> StandIn | None:
        """A request to stand in that waits for this device's `answer`."""
        return self._players.question(self.evening) if self._players else None

    @property
    def folder(self) -> Path:
        """For what must outlive `resume`, once someone has entered. It goes when the room does."""
        return self._open_players().file.folder

    def redraw(self) -> None:
        for listener in list(self._listeners):
            listener()

    def subscribe(self, listener: Callable[[], None]) -> Callable[[], None]:
        """It is called whenever there is something new to draw, until the function returned is."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def enter(
        self,
        players: Sequence[Player],
        seat: int | None = None,
        *,
        plays: bool = True,
        waits: bool = False,
        once: bool = False,
    ) -> None:
        """Bring people in, who thereby agree to the rules on show. Raises `CannotStore`.

        If there is no seat and they `waits`, they queue. Otherwise they are `Refused`: at once on the host's
        device, and by `next_match` on a guest's. With `once` they go home after one match.
        """
        own = self._open_players()
        party = own.bring(players, plays, waits, once)
        own.agree(self.evening)
        self._send(own.entrance(party, seat))

    async def admitted(self) -> None:
        """Wait for the host's answer to `enter`. Raises what `next_match` does."""
        await self._until(lambda: self._over or (self._players and self.evening.on(self._players.key)))

    def sit(self, name: str, seat: int) -> None:
        self._send(messages.Sit(name, seat))

    def queue(self, name: str) -> None:
        """Take the next seat that comes free. From a seat, this gives it to whoever is waiting."""
        self._send(messages.Queue(name))

    def watch(self, name: str) -> None:
        self._send(messages.Watch(name))

    def leave(self, name: str) -> None:
        self._send(messages.Leave(name))

    def say(self, name: str, text: str) -> None:
        self._send(messages.Say(name, clean(text, MAX_TALK)))

    def agree(self) -> None:
        self._open_players().agree(self.evening)
        self._stir(redraw=True)

    def ask_seat(self, name: str, seat: int) -> None:
        """Ask to stand in at one of `standing_in.on_offer`, from the next deal."""
        self._open_players().consent(self.evening, StandIn(name, seat))
        self._send(messages.AskSeat(name, seat))

    def answer(self, yes: bool) -> None:
        """To the `question`. A no also takes back this device's own request."""
        if request := self.evening.stand_in:
            self._open_players().consent(self.evening, request if yes else None)
            self._send(messages.Answer(request.name, request.seat, yes))

    async def next_match(self) -> Match | None:
        """Close the last match, and wait for one to play or to watch. None once the room has closed.

        This device is dealt in only while it is waiting here. It is safe to cancel, and to call again.
        Raises `Refused`, `HostGone`, `Malformed` or `CannotStore`.
        """
        await self._until(lambda: self._players or self._over)
        if not (players := self._players):
            return None
        if self._given:
            await asyncio.shield(self._tasks.attempt(players.put_away(self._given)))
            self._given = None
        players.idle = True
        try:
            self._stir()
            await self._until(lambda: players.has_next() or (self._over and not players.pending))
        finally:
            players.idle = False
            self._stir()
        self._given = players.take_next()
        if self._given:
            self.match = self._given.match
        return self._given.match if self._given else None

    async def cut_short(self) -> None:
        """Returns if the latest match will go no further here, so that its `run` would never end.

        It has been taken over by a fresh charter, or called off, or an onlooker has lost the room.
        """
        assert self._given
        await self._given.cut_short.wait()

    @abstractmethod
    async def close(self, for_good: bool = True) -> None:
        """An unfinished match is always kept for `resume`. So is a host's room, unless it is `for_good`."""

    @abstractmethod
    def _open_players(self) -> OwnPlayers: ...

    @abstractmethod
    def _send(self, request: messages.Request) -> None: ...

    @abstractmethod
    async def _react(self) -> None:
        """Do whatever the room as it now stands calls for."""

    def _stir(self, redraw: bool = False) -> None:
        self._stirred.set()
        if redraw:
            self.redraw()

    async def _keep_up(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK):
                    await self._stirred.wait()
            self._stirred.clear()
            try:
                await self._react()
            except Exception as fault:  # kept for `next_match`: a match under way does not need its room
                self._fault = self._fault or fault
            self._settled.set()
            self._settled.clear()
            await asyncio.sleep(0)

    async def _until(self, condition: Callable[[], object]) -> None:
        while not (self._players and self._players.has_next()):
            if self._fault:
                raise self._fault
            if condition():
                return
            await self._settled.wait()
