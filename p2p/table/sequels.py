"""Writing a sequel. Each is a pure function of the log and of what is asked, so devices agree on its bytes.

A device signs only a sequel that it has written itself, so no peer can slip anything into one.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from p2p.deck.group import is_point
from p2p.engine.cards import SEATS
from p2p.table.lineup import MAX_DEVICES, RELIEF_LEVEL, DeviceId, Seat
from p2p.table.log import MAX_TABLES, Log
from p2p.table.messages import Bid, Newcomer, Sequel, Wishes
from p2p.table.steps import Reveal
from p2p.text import bot_name, name_key

# Nobody else is asked when a leaver passes a seat on, so that must not use up a log's tables.
CHANGES_A_DEAL = 4
RESERVED = 100  # tables, for going on without someone


@dataclass(frozen=True)
class Bidder:
    """Someone who would take a seat, and the device that they are on."""

    device: DeviceId
    bid: Bid

    def at(self, seat: int) -> Newcomer:
        return Newcomer(seat, self.device.key, self.bid.name)


@dataclass(frozen=True)
class Motion:
    """A proposal to go on without the `absent` devices.

    A bot keeps their seats for them, but for a `successor`'s.
    """

    absent: tuple[int, ...]
    redeal: bool
    successor: Bidder | None = None


def forfeiter(log: Log, absent: tuple[int, ...]) -> int | None:
    """The team that stands to forfeit a deal, if these devices are dropped just here."""
    in_the_cut = isinstance(log.awaited, Reveal) and log.flow.number == 0
    return log.lineup.forfeiter(absent) if log.flow.in_play or in_the_cut else None


def seat_to_pass_on(log: Log, absent: Collection[int]) -> int | None:
    """The first person's seat among those of the absent devices."""
    return next((seat for seat in log.lineup.owned_by(*absent) if log.lineup.seats[seat].kind != "bot"), None)


def may_sit(log: Log, bidder: Bidder, seat: int) -> bool:
    """Whether a bidder may take the seat.

    Not under the name of another seat, unless a built-in bot has it, and not from a dropped device.
    """
    lineup, number = log.lineup, log.number_of(bidder.device)
    names = {name_key(each.name) for at, each in enumerate(lineup.seats) if at != seat and not each.level}
    is_new = bidder.device.key not in log.keys(*lineup.present) and not lineup.owned_by(number)
    has_room = len(log.devices) + len(SEATS) <= MAX_DEVICES and is_point(bidder.device.key)
    return name_key(bidder.bid.name) not in names and (number in lineup.present or (is_new and has_room))


def would_expose(log: Log, newcomer: Newcomer) -> int | None:
    """The seat whose hand one device could work out once the newcomer has sat down, and cannot now."""
    lineup = log.lineup
    device = next((d for d in lineup.present if log.devices[d].key == newcomer.key), len(log.devices))
    seats = list(lineup.seats)
    seats[newcomer.seat] = Seat(newcomer.name, "human", device)
    exposed = replace(lineup, seats=tuple(seats), present=(*lineup.present, device)).exposed
    return None if exposed in (lineup.exposed, newcomer.seat) else exposed


def going_on(log: Log, motion: Motion) -> Sequel | None:
    """The sequel that carries out a motion, if one can."""
    draft = _Draft(log, log.step)
    draft.present -= set(motion.absent)
    if motion.successor:
        seat = seat_to_pass_on(log, motion.absent)
        if seat is None or log.number_of(motion.successor.device) in motion.absent:
            return None
        draft.seat(motion.successor, seat)
    forfeits = not motion.redeal and forfeiter(log, motion.absent) is not None
    return draft.sequel("forfeit" if forfeits else "redeal")


def between_deals(log: Log, wishes: Mapping[DeviceId, Wishes]) -> Sequel | None:
    """The table that these wishes lead to, if it is another: with returns, leavers and newcomers."""
    opened_in = [log.slots[span.step].deal for span in log.tables[-CHANGES_A_DEAL:]]
    if opened_in.count(log.flow.number) == CHANGES_A_DEAL or len(log.tables) > MAX_TABLES - RESERVED:
        return None
    draft, lineup = _Draft(log, log.step), log.lineup
    playing = [wishes.get(log.devices[device], Wishes()) for device in lineup.present]
    # Who must welcome a newcomer: a leaver alone passes on their own seat, and all decide on any other.
    hosts = dict.fromkeys(lineup.vacant, playing)
    for number, device in enumerate(log.devices):
        wish, owned = wishes.get(device, Wishes()), lineup.owned_by(number)
        if number in lineup.present:
            people = {seat for seat in owned if lineup.seats[seat].kind != "bot"}
            going = people.intersection(wish.leaving)
            for seat in owned if going and going == people else going:
                draft.seats[seat] = Seat(lineup.names[seat], "bot", None, RELIEF_LEVEL)
            hosts |= {seat: [wish] for seat in going}
        elif owned and any(
            span.id == wish.returning and device.key not in span.signers for span in log.tables
        ):
            draft.present.add(number)
            hosts = {seat: asked for seat, asked in hosts.items() if seat not in owned}
    bidders = [
        Bidder(device, bid) for device in sorted(wishes, key=lambda d: d.key) for bid in wishes[device].bids
    ]
    for seat, asked in sorted(hosts.items()):
        for bidder in bidders:
            is_welcome = all(bidder.at(seat) in wish.welcomes for wish in asked)
            if is_welcome and bidder.bid.seat in (seat, None) and draft.seat(bidder, seat):
                break
    return draft.sequel("redeal") if draft.is_changed else None


def merge(log: Log, step: int, heard: Collection[DeviceId]) -> Sequel | None:
    """Back to the table that `log` had at that step, with everyone who had a seat there and can be heard."""
    draft, slot = _Draft(log, step), log.slots[step]
    draft.present = {n for n in range(slot.known) if slot.lineup.owned_by(n) and log.devices[n] in heard}
    return draft.sequel("merge")


class _Draft:
    """A sequel while it is being written."""

    def __init__(self, log: Log, step: int) -> None:
        self._log, self._step, self._slot = log, step, log.slots[step]
        self.seats, self.present = list(self._slot.lineup.seats), set(self._slot.lineup.present)
        self._devices = log.devices[: self._slot.known]

    @property
    def is_changed(self) -> bool:
        return (tuple(self.seats), self.present) != (self._slot.lineup.seats, set(self._slot.lineup.present))

    def seat(self, bidder: Bidder, seat: int) -> bool:
        """Seat a bidder, and say whether that could be done.

        A built-in bot gives its name up to the newcomer. Nobody else does.
        """
        key = name_key(bidder.bid.name)
        namesakes = [at for at in SEATS if at != seat and name_key(self.seats[at].name) == key]
        if not may_sit(self._log, bidder, seat) or not all(self.seats[at].level for at in namesakes):
            return False
        for at in namesakes:
            name = bot_name(at, (each.name for each in self.seats))
            self.seats[at] = Seat(name, "bot", None, self.seats[at].level)
        if bidder.device not in self._devices:
            self._devices.append(bidder.device)
        number = self._devices.index(bidder.device)
        self.seats[seat] = Seat(bidder.bid.name, bidder.bid.kind, number)
        self.present.add(number)
        return True

    def sequel(self, kind: Literal["forfeit", "redeal", "merge"]) -> Sequel | None:
        """The finished sequel, or None if it keeps none of the table's devices or the log has no room."""
        slot, (a, b, c, d) = self._slot, self.seats
        if self.present.isdisjoint(slot.lineup.present) or len(self._log.tables) >= MAX_TABLES:
            return None
        seated = replace(slot.lineup, seats=(a, b, c, d))
        present = tuple(sorted(filter(seated.owned_by, self.present))) or (min(self.present),)
        leaving = tuple(sorted(self.present.difference(present)))
        parent = next(span.id for span in reversed(self._log.tables) if span.step <= self._step)
        joining = tuple(self._devices[slot.known :])
        return Sequel(parent, self._step, slot.previous, (a, b, c, d), joining, present, leaving, kind)
