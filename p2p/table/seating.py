"""What this device's people want changed between deals: to leave, to take a seat, or to let someone in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from p2p.table import sequels
from p2p.table.lineup import DeviceId
from p2p.table.log import Log
from p2p.table.messages import MAX_BIDS, Bid, Newcomer, Stance, Wishes
from p2p.table.secrets import LocalKeys
from p2p.table.sequels import Bidder
from p2p.text import name_key


@dataclass(frozen=True)
class Candidate:
    """Someone in the room's queue, and the key of their device."""

    key: bytes
    name: str
    kind: Literal["human", "phone"]


class Seating:
    """This device's requests and answers about seats, which become the `Wishes` of each heartbeat.

    `sequels.between_deals` adds up everyone's.
    """

    def __init__(self, me: LocalKeys) -> None:
        self.candidates: Sequence[Candidate] = ()  # the room's queue
        self.leaving: set[int] = set()  # seats
        self.request: Bid | None = None  # to stand in at a particular seat
        self.declined_by: tuple[int, ...] = ()  # the devices that said no to the last request
        self.queue: list[Bidder] = []  # the candidates who are following this match
        self.requests: list[Newcomer] = []  # everyone's
        self._me = me
        self._answers: dict[Newcomer, bool] = {}
        self._successors: list[Newcomer] = []

    @property
    def question(self) -> Newcomer | None:
        """The first request for a seat that this device has yet to answer."""
        return next((request for request in self.requests if request not in self._answers), None)

    @property
    def bids(self) -> tuple[Bid, ...]:
        """The seats that people on this device ask for, or wait for in the queue."""
        waiting = (Bid(each.name, each.kind, None) for each in self.candidates if each.key == self._me.id.key)
        return (*filter(None, [self.request]), *waiting)[:MAX_BIDS]

    def ask(self, request: Bid | None) -> None:
        self.request, self.declined_by = request, ()

    def answer(self, request: Newcomer | None, yes: bool) -> None:
        if request and request in self.requests:
            self._answers[request] = yes

    def wishes(self, returning: bytes | None) -> Wishes:
        welcomes = (*self._successors, *(request for request, yes in self._answers.items() if yes))
        declines = tuple(request for request, yes in self._answers.items() if not yes)
        return Wishes(returning, tuple(sorted(self.leaving)), self.bids, welcomes, declines)

    def review(self, log: Log, stances: Mapping[DeviceId, Stance]) -> None:
        """Take in the latest heartbeats: who waits, who would follow a leaver, and who asks for a seat."""
        lineup, me = log.lineup, self._me
        self.leaving &= {seat for seat in lineup.owned_by(me.device) if lineup.seats[seat].kind != "bot"}
        self._review_request(log, stances)
        bidders = [Bidder(device, bid) for device, stance in stances.items() for bid in stance.wishes.bids]
        bidders += [Bidder(me.id, bid) for bid in self.bids]
        seated = {name_key(seat.name) for seat in lineup.seats if seat.kind != "bot"}
        waiting = {(b.device.key, b.bid.name): b for b in bidders if b.bid.seat is None}
        wanted = ((each.key, each.name) for each in self.candidates if name_key(each.name) not in seated)
        self.queue = [waiting[who] for who in wanted if who in waiting]
        self._successors = []
        for seat in sorted(self.leaving):
            taken = {each.name for each in self._successors}
            free = (b for b in self.queue if b.bid.name not in taken and sequels.may_sit(log, b, seat))
            # The others are not asked, so it must not be someone whose device would then know their cards.
            safe = (each for each in (b.at(seat) for b in free) if sequels.would_expose(log, each) is None)
            self._successors += list(safe)[:1]
        asking = ((b, b.bid.seat) for b in bidders if b.bid.seat is not None and me.device in lineup.present)
        self.requests = [b.at(s) for b, s in asking if s in lineup.vacant and sequels.may_sit(log, b, s)][:8]
        self._answers = {request: yes for request, yes in self._answers.items() if request in self.requests}

    def _review_request(self, log: Log, stances: Mapping[DeviceId, Stance]) -> None:
        """Withdraw this device's request if it was declined, or the seat is no longer to be had."""
        if not self.request or self.request.seat is None:
            return
        own = Newcomer(self.request.seat, self._me.id.key, self.request.name)
        wishes = {n: stances[log.devices[n]].wishes for n in log.lineup.present if log.devices[n] in stances}
        self.declined_by = tuple(device for device, wish in wishes.items() if own in wish.declines)
        self.declined_by += (self._me.device,) if self._answers.get(own) is False else ()
        if self.declined_by or own.seat not in log.lineup.vacant or log.ended:
            self.request = None
