"""What acts for a device's own people in a room, at the host's device and at a guest's alike.

A match starts in two steps. The host calls it, and each device at the table writes the charter from the room
that it is showing. If its people have agreed to that, it stores a promise and says that it is ready. Only
when all have does the host start it. So a device that is in a charter always has a way back to it.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence

from p2p.device.players import Player
from p2p.net.network import Address
from p2p.room import agreement, messages, standing_in
from p2p.room.evening import Evening, StandIn
from p2p.room.matches import Matches
from p2p.room.progress import Progress
from p2p.room.records import unfinished_record
from p2p.room.saved_room import Own, RoomFile
from p2p.table.charter import Charter
from p2p.text import clean_name


class OwnPlayers:
    def __init__(self, file: RoomFile, matches: Matches, attended: bool) -> None:
        self.file, self.kept, self.key, self.matches = file, file.kept, file.kept.key, matches
        self.next_tag = 0
        self.idle = False  # the people here are waiting for a match
        self.pending: deque[Progress] = deque()  # not yet shown to them
        self._attended = attended
        self._consented: tuple[bytes | None, str, int] | None = None  # to a stand-in, in that match
        self._answered: StandIn | None = None
        self._adopted: bytes | None = None
        self._closing: set[Progress] = set()
        self._promise: bytes | None = None

    def bring(self, players: Sequence[Player], plays: bool, waits: bool, once: bool) -> list[Own]:
        """Tags count from 0 in each run that brings people, so the same command brings the same people."""
        party, earlier = [], [own for own in self.kept.own if own.tag < self.next_tag]
        for tag, who in enumerate(players, start=self.next_tag):
            assert who.kind != "open"
            party.append(
                Own(tag, who.kind, clean_name(who.name), who.bot if who.kind == "bot" else None, plays)
            )
            if who.bot and who.kind == "human":
                self.matches.auto[tag] = who.bot
        self.next_tag += len(party)
        self.kept.own, self.kept.waits, self.kept.once = [*earlier, *party], waits, once
        self.kept.attended = self._attended
        return party

    @property
    def playing(self) -> list[Player]:
        """Those who have a seat or want one."""
        auto = self.matches.auto
        return [
            Player(own.kind, own.name, own.bot or auto.get(own.tag)) for own in self.kept.own if own.plays
        ]

    def entrance(self, party: list[Own], seat: int | None) -> messages.Enter:
        entrants = (messages.Entrant(own.tag, own.name, own.kind, own.plays) for own in party)
        return messages.Enter(tuple(entrants), seat, self.kept.waits, self.kept.once)

    async def resume(self, at: Address | None, auto: str | None) -> None:
        """Take up any unfinished match. It does not wait for the room."""
        if progress := await self.matches.reopen(at, auto):
            self._adopted = progress.charter.data
            self.pending.append(progress)

    def play_for(self, auto: str | None) -> None:
        """After `resume`: the people are those who were kept."""
        self.next_tag = 1 + max((own.tag for own in self.kept.own), default=-1)
        self.matches.auto = {own.tag: auto for own in self.kept.own if auto and own.kind == "human"}

    def agree(self, evening: Evening) -> None:
        self.kept.agreed = evening.terms, evening.opening.score
        self.store(evening)

    def must_agree(self, evening: Evening) -> bool:
        return self._attended and not self.kept.hosting and not agreement.as_agreed(self.kept, evening)

    def consent(self, evening: Evening, request: StandIn | None) -> None:
        self._consented = (evening.playing, request.name, request.seat) if request else None

    def question(self, evening: Evening) -> StandIn | None:
        request = evening.stand_in
        asked = request and self.key in standing_in.voters(evening) and self.key not in request.agreed
        return request if asked else None

    def store(self, evening: Evening) -> None:
        self.kept.evening = evening
        self.file.store()

    @property
    def bound(self) -> bool:
        """It has an unfinished match, or may be in one that it has not heard of."""
        begun = self.kept.begun
        if begun and unfinished_record(Charter.read(begun), self.key):
            return True
        return self._promise is not None and self.kept.promised != begun

    async def adopt(self, evening: Evening, host: Address | None) -> Progress | None:
        """Join in with a match that has started: as a player if that was promised, or else as an onlooker."""
        if evening.playing is None or evening.playing == self._adopted:
            return None
        self._adopted, charter = evening.playing, Charter.read(evening.playing)
        if self.matches.of(charter.data):
            return None
        if not agreement.was_promised(self.kept, evening, charter):
            progress = self.matches.watch(charter, whole=not self._attended)
        elif self.matches.can_sign(charter) and agreement.still_holds(self.kept, charter, self.matches.open):
            progress = await self.matches.begin(charter, [list(claims) for claims in evening.addresses], host)
            if self._attended and charter.opening.continues:  # its people are still reading the last score
                progress.match.start()
        else:
            return None
        self.pending.append(progress)
        return progress

    async def let_go(self, evening: Evening) -> Progress | None:
        """Leave a match that the room has left behind. Returns it to be watched, if the host has its end.

        The host's word alone is not enough: the log must show this device dropped, or nobody may answer.
        """
        for old in self._unfinished:
            taken_over = old.charter.id in evening.taken_over
            finished = any(result.table == old.charter.id for result in evening.results)
            left_out = old.dropped.issuperset(old.match.players)
            if (taken_over and left_out) or (old.unanswered and (taken_over or finished)):
                await self.matches.set_aside(old)
                if finished:
                    self.pending.appendleft(self.matches.watch(old.charter, whole=not self._attended))
                    return self.pending[0]
        return None

    def respond(self, evening: Evening, steady: bool, send: Callable[[messages.Request], None]) -> None:
        """Answer for the people here. Nothing is promised unless the seats have been `steady` on show."""
        if not self.must_agree(evening) and not agreement.as_agreed(self.kept, evening):
            self.agree(evening)
        self.matches.forget_taken_over()
        current = self.matches.of(evening.playing)
        if (request := self.question(evening)) != self._answered:
            self._answered = None
        if current and request and not self._answered and self._answers_unasked(evening, current, request):
            self._answered = request
            self.consent(evening, request)
            send(messages.Answer(request.name, request.seat, yes=True))
        if current and current.held_too_long and (stalled := evening.stand_in):
            self.consent(evening, None)
            send(messages.Answer(stalled.name, stalled.seat, yes=False))
        for progress in self.matches.open:
            holding = progress is current and self._has_consented(evening) and standing_in.carried(evening)
            progress.hold(holding)
        table = self._promised(evening) if evening.called and steady else None
        if table != self._promise:
            self._promise = table
            send(messages.Ready(table, self.matches.addresses if table else ()))

    def lose_host(self) -> None:
        """A match does not wait for the host."""
        for progress in self.matches.open:
            progress.hold(False)

    def find_host(self) -> None:
        """It has forgotten who was ready."""
        self._promise = None

    def has_next(self) -> bool:
        """People are shown a match from where it has got to, and scripts from its start."""
        if not self.pending:
            return False
        watched = self.pending[-1].watched
        return not self._attended or watched is None or watched.level.is_set() or len(self.pending) > 1

    def take_next(self) -> Progress | None:
        while self._attended and len(self.pending) > 1 and self.pending[0].watched:
            self.pending.popleft()
        return self.pending.popleft() if self.pending else None

    async def put_away(self, progress: Progress) -> None:
        """An onlooker who has stopped looking still checks the rest, and keeps its record."""
        if not (progress.watched and progress.live):
            self._closing.add(progress)
            try:
                await self.matches.close(progress)
            finally:
                self._closing.discard(progress)
        for old in [old for old in self.matches.open if old.watched and not old.live]:
            if old not in self.pending:
                await self.matches.close(old)

    async def close_matches(self) -> None:
        for progress in list(self.matches.open):
            await self.matches.close(progress)

    @property
    def _unfinished(self) -> list[Progress]:
        """The matches that are being played here."""
        return [progress for progress in self.matches.open if progress.live and not progress.watched]

    def _answers_unasked(self, evening: Evening, current: Progress, request: StandIn) -> bool:
        people = [person for person in evening.seated if person.device == self.key and person.kind != "bot"]
        return not (self._attended and people) and agreement.is_spare(current, request.seat)

    def _has_consented(self, evening: Evening) -> bool:
        request = evening.stand_in
        return request is not None and self._consented == (evening.playing, request.name, request.seat)

    def _promised(self, evening: Evening) -> bytes | None:
        """The id of the table that has been called, once this device's promise to play it is on disk."""
        assert evening.called
        table = agreement.next_table(evening)
        lineup = [(seat, p.tag) for seat, p in enumerate(table.seated) if p.device == self.key]
        if len(table.seated) < 4 or not lineup or not self._is_free_for(evening, table):
            return None
        if not agreement.as_agreed(self.kept, table) or not agreement.own_people(self.kept, table):
            return None
        charter = table.charter(evening.called)
        if charter.id != self._promise:
            if not self.matches.can_sign(charter):
                return None
            self.kept.promised, self.kept.lineup = charter.data, lineup
            self.store(evening)
        return charter.id

    def _is_free_for(self, evening: Evening, table: Evening) -> bool:
        if evening.stand_in is None:
            playing_here = self._closing or any(not progress.watched for progress in self.matches.open)
            return self.idle and not (self.pending or playing_here or evening.playing)
        current = self.matches.of(evening.playing)
        if current is None or not agreement.carries_on(current, table, evening.stand_in.seat):
            return False
        # A host who sits out is not asked, and may be given a leaver's seat to run with a bot.
        return self._has_consented(evening) or self.kept.hosting
