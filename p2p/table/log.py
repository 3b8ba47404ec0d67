"""The signed, hash-chained log. Live play and `verify` both put every entry through this one class."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from p2p.deck.group import Invalid, is_point
from p2p.engine import IllegalMove
from p2p.engine.cards import SEATS
from p2p.i18n import _, verbatim
from p2p.table import events
from p2p.table.charter import Charter
from p2p.table.legacy.drops import Drop
from p2p.table.legacy.roll_call import RollCall
from p2p.table.lineup import MAX_DEVICES, DeviceId, Lineup
from p2p.table.match_flow import STACKED, Cheat, Interrupted, MatchFlow, SetAside
from p2p.table.messages import SET_ASIDE, Entry, Item, Sequel, SignedEntry, SignedSequel, place_of
from p2p.table.record import MAX_RECORD
from p2p.table.secrets import NO_DEVICE
from p2p.table.signing import check_signature, next_head, open_signed
from p2p.table.spans import DECISIVE, Span, is_half
from p2p.table.steps import Agree, Commit, Step
from p2p.wire import Malformed, pack, unpack

MAX_TABLES = 500  # in one log
_FRAMING = 80  # bytes, at most, that a record spends on an entry beside its payload

EventCallback = Callable[[events.TableEvent], None]
Checker = Callable[[Step[Any], bytes, int, Any], None]  # is given a step, and the arguments of its `check`


@dataclass
class Slot:
    """One step of the log: the head before it, who may speak, and what has been said."""

    previous: bytes
    lineup: Lineup
    known: int  # how many devices the match has had so far
    authors: tuple[int, ...]
    first_item: int  # where the step starts in `Log.items`
    deal: int
    score: tuple[int, int]
    entries: dict[int, SignedEntry] = field(default_factory=dict)
    sequel: bytes | None = None  # the id of the table that took this step's place


class Log:
    """A match's first table, and each sequel on one way from there.

    `add` raises `Malformed` for what blames nobody. A proved cheat sets `verdict` and ends the log.
    """

    def __init__(self, charter: Charter, listener: EventCallback | None = None, own: DeviceId | None = None):
        self.charter, self.listener = charter, listener
        self.devices = list(charter.devices)  # each that has held a seat, by its number
        keys = self.keys(*charter.lineup.present)
        self.tables = [Span(charter.id, 0, keys, (), tuple((key,) for key in keys))]
        self.items: list[Item] = []
        self.slots: list[Slot] = []
        self.size = len(charter.data) + _FRAMING  # no less than its record's
        self.head = charter.id
        self.verdict: events.Cheated | None = None
        self.cheat: int | None = None  # the device that `verdict` names
        self.evidence: list[SignedEntry] = []  # the latest entry and any that it contradicts
        self.flow = MatchFlow(charter, lambda: self.head, self._tell)
        self.awaited: Step[Any] | None = None
        # No check is needed for this device's own proofs, or for those before a head that it has signed.
        self._own, self.checked_before = own, 0
        self.checker: Checker = lambda step, *arguments: step.check(*arguments)
        self._bodies: dict[int, Any] = {}
        self._steps = self.flow.match()
        self._open_slot(lambda: next(self._steps))

    @property
    def step(self) -> int:
        return len(self.slots) - 1

    @property
    def table(self) -> bytes:
        """The id of the latest table."""
        return self.tables[-1].id

    @property
    def lineup(self) -> Lineup:
        return self.flow.lineup

    @property
    def ended(self) -> bool:
        return self.awaited is None

    @property
    def between_deals(self) -> bool:
        """Whether the next deal waits for its first entry."""
        waiting = isinstance(self.awaited, Commit | RollCall) and not self.slots[-1].entries
        return waiting and self.flow.number > 0

    @property
    def outstanding(self) -> tuple[int, ...]:
        """The devices whose entries the present step still needs."""
        slot = self.slots[-1]
        return () if self.ended else tuple(d for d in slot.authors if d not in slot.entries)

    def keys(self, *devices: int) -> tuple[bytes, ...]:
        return tuple(self.devices[device].key for device in devices)

    def number_of(self, device: DeviceId) -> int:
        return self.devices.index(device) if device in self.devices else NO_DEVICE

    def context(self, author: int) -> bytes:
        """What every proof in the present step is bound to."""
        return self.charter.id + self.flow.number.to_bytes(4, "big") + bytes([author]) + self.head

    def passes(self, step: int, head: bytes) -> bool:
        """Whether this log was once at that place."""
        return step <= self.step and self.slots[step].previous == head

    def is_at(self, step: int, head: bytes) -> bool:
        return step == self.step and head == self.head and not self.ended

    def holds(self, item: Item) -> bool:
        """Whether the item is in this log already."""
        step, head = place_of(item)
        if not self.passes(step, head):
            return False
        if isinstance(item, SignedEntry):
            return self.slots[step].entries.get(item.peek().author) == item or item in self.evidence
        return self.slots[step].sequel == item.change.id

    def contradicts(self, signed: SignedEntry) -> bool:
        """Whether it claims a place in this log where its author has already said something else."""
        entry = signed.peek()
        if not self.passes(entry.step, entry.previous):
            return False
        earlier = self.slots[entry.step].entries.get(entry.author)
        return earlier is not None and earlier.payload != signed.payload

    def before(self, step: int) -> list[Item]:
        """The items of every earlier step."""
        return self.items[: self.slots[step].first_item]

    def since(self, step: int) -> list[Item]:
        """The items from that step on."""
        return self.items[self.slots[step].first_item :]

    def until(self, step: int) -> list[Item]:
        """The log as it stood at that step, before any sequel took its place."""
        slot = self.slots[step]
        return [*self.before(step), *(slot.entries.values() if slot.sequel else ())]

    def proved_cheat(self) -> tuple[int, events.Cheated] | None:
        """The device and the verdict. It includes a stacked deck that live play had to pass over."""
        if self.verdict and self.cheat is not None:
            return self.cheat, self.verdict
        stacker = next((deal.stacked_by for deal in self.flow.deals if deal.stacked_by is not None), None)
        return None if stacker is None else (stacker, self._blame(stacker, STACKED))

    def add(self, item: Item, proved: bool = False) -> None:
        """Check an item and append it, or raise `Malformed`.

        `proved` is for an item that another `Log` of this match has accepted.
        """
        if self.ended:
            raise Malformed(_("it comes after the end of the match"))
        size = _FRAMING + len(item.payload if isinstance(item, SignedEntry) else pack(item))
        if self.size + size > MAX_RECORD and not proved:
            raise Malformed(_("it would make the record too large"))
        try:
            if isinstance(item, SignedEntry):
                self._add_entry(item, proved)
            else:
                self._add_change(item)
        except Cheat as cheat:
            self.cheat, self.verdict, self.awaited = cheat.device, self._blame(cheat.device, cheat.what), None
            self._tell(self.verdict)
        self.size += size

    def take_over(self, items: Sequence[Item]) -> None:
        """Add what another `Log` holds. The last item may have convicted a cheat there, so it is checked."""
        for item in items:
            if not self.ended and not self.holds(item):
                self.add(item, proved=item is not items[-1])

    def _tell(self, event: events.TableEvent) -> None:
        if self.listener:
            self.listener(event)

    def _blame(self, device: int, what: str) -> events.Cheated:
        """The verdict on a cheat: its seats, its offence, and the team that wins by it."""
        lineup = next(slot.lineup for slot in reversed(self.slots) if device in slot.lineup.present)
        teams = lineup.teams_of(device)
        winner = 1 - teams.pop() if len(teams) == 1 else None
        if self.flow.result_signers and what != STACKED:  # nothing else can taint a result that is signed
            winner = self.flow.deals[-1].state.winner
        return events.Cheated(lineup.seats_of(device), what, winner)

    def _slot_at(self, step: int, head: bytes) -> Slot:
        if not self.passes(step, head):
            raise Malformed(_("it does not follow from the entries before it"))
        return self.slots[step]

    def _add_entry(self, signed: SignedEntry, proved: bool) -> None:
        entry = signed.peek() if proved else open_signed(signed, self.charter.id, self.devices)
        slot = self._slot_at(entry.step, entry.previous)
        earlier = slot.entries.get(entry.author)
        if earlier and earlier.payload == signed.payload:
            raise Malformed(_("it repeats an earlier entry"))
        if slot.sequel and not earlier:
            raise Malformed(_("a change of players has taken its place"))
        if entry.author >= slot.known:  # its number may be another device's, in another sequel
            raise Malformed(_("its author had no seat yet"))
        if entry.author not in (*self.lineup.present, *self.flow.away):
            raise Malformed(_("its author has left the match"))
        # From here on the author's signature ties it to this very head, so any fault is the author's.
        self.items.append(signed)
        self.evidence = [earlier, signed] if earlier else [signed]
        if earlier:
            raise Cheat(entry.author, _("signed two different entries for one step"))
        if entry.author not in slot.authors:
            raise Cheat(entry.author, _("spoke out of turn"))
        self.tables[-1].last_entry[self.devices[entry.author].key] = entry.step
        if entry.body == SET_ASIDE and self.flow.may_set_aside:
            slot.entries[entry.author] = signed
            self.head = next_head(b"step", self.head, signed.payload)
            self._open_slot(lambda: self._steps.throw(SetAside()))
            return
        self._bodies[entry.author] = self._checked_body(entry, proved)
        slot.entries[entry.author] = signed
        if not self.outstanding:
            if isinstance(self.awaited, Agree):
                table = self.tables[-1]
                table.agrees = (*table.agrees, (entry.step, self.keys(*slot.authors)))[-DECISIVE:]
            # Signatures stay out of the head, because one message can be signed in two ways.
            self.head = next_head(b"step", self.head, *(slot.entries[d].payload for d in slot.authors))
            self._open_slot(
                lambda: self._steps.send({author: self._bodies[author] for author in slot.authors})
            )

    def _checked_body(self, entry: Entry, proved: bool) -> Any:
        """Decode an entry's body, and check it against the awaited step. Raises `Cheat`."""
        step = self.awaited
        assert step
        try:
            body = unpack(entry.body, step.body)
            if not proved and self.devices[entry.author] != self._own and entry.step >= self.checked_before:
                self.checker(step, self.context(entry.author), entry.author, body)
        except (Malformed, Invalid, IllegalMove) as fault:
            why = _("the rules forbid it") if isinstance(fault, IllegalMove) else str(fault)
            raise Cheat(
                entry.author, verbatim("{what} ({why})").format(what=step.offence, why=why)
            ) from fault
        step.accept(entry.author, body)
        return body

    def _add_change(self, item: SignedSequel | Drop) -> None:
        """Open the next table."""
        slot, flow, old = self._slot_at(*place_of(item)), self.flow, self.lineup
        if slot is not self.slots[-1]:
            raise Malformed(_("it is for a step that is already over"))
        if len(self.tables) >= MAX_TABLES:
            raise Malformed(_("the players have changed too often"))
        if isinstance(item, SignedSequel):
            sequel = item.change
            new, leaving, kind = self._checked_lineup(item), sequel.leaving, sequel.kind
            self.devices += sequel.joining
            flow.on_roll, flow.has_sequel = {}, True
        elif flow.dialect.has_drops and not flow.has_sequel:
            new, leaving = item.applied_to(old, self.charter), ()
            kind = "redeal" if item.change.redeal else "forfeit"
            flow.on_roll |= dict.fromkeys(item.change.absent, item.change.id)
        else:
            raise Malformed(_("it is not well formed"))
        signers = (*new.present, *leaving)
        dropped = tuple(device for device in old.present if device not in signers)
        self.items.append(item)
        self.head = slot.sequel = item.change.id
        self.tables.append(self._next_span(old, new, leaving, kind == "merge"))
        flow.lineup, flow.away = new, flow.away.union(dropped).difference(signers)
        flow.voided.update(signers if kind == "merge" else ())
        for event in self._changes(old, new, signers, dropped):
            self._tell(event)
        forfeits = old.forfeiter(dropped) if kind == "forfeit" else None
        self._open_slot(lambda: self._steps.throw(Interrupted(forfeits)))

    def _checked_lineup(self, signed: SignedSequel) -> Lineup:
        """The lineup of a sequel that fits the log and has every signature. Raises `Malformed`."""
        sequel, old = signed.change, self.lineup
        devices, lineup = [*self.devices, *sequel.joining], Lineup(sequel.seats, sequel.present)
        lineup.check()
        if not self._fits(sequel, devices) or (lineup.has_namesakes and not old.has_namesakes):
            raise Malformed(_("it does not fit the log"))
        if len(signed.signatures) != len(sequel.signers):
            raise Malformed(_("not every device of its table signed it"))
        for device, signature in zip(sequel.signers, signed.signatures, strict=True):
            check_signature(devices[device].key, signature, sequel.to_sign)
        return lineup

    def _fits(self, sequel: Sequel, devices: list[DeviceId]) -> bool:
        """Whether the sequel follows from the latest table, and its change of players is allowed."""
        old, signers, newcomers = self.lineup, sequel.signers, range(len(self.devices), len(devices))
        changed = [seat for seat, before in zip(sequel.seats, old.seats, strict=True) if seat != before]
        return (
            sequel.parent == self.table
            and max(signers) < len(devices) == len(set(devices)) <= MAX_DEVICES
            and len({devices[device].key for device in signers}) == len(sequel.present) + len(sequel.leaving)
            and all(device in sequel.present and is_point(devices[device].key) for device in newcomers)
            and all(seat.device in (None, *sequel.present) for seat in changed)
            and all(seat.device not in sequel.leaving for seat in sequel.seats)
            and set(sequel.leaving) <= set(old.present)
            and not set(signers).isdisjoint(old.present)
        )

    def _next_span(self, old: Lineup, new: Lineup, leaving: tuple[int, ...], is_merge: bool) -> Span:
        """The outline of the table just opened, with votes passed to newcomers and taken from leavers."""
        signers, leavers, before = self.keys(*new.present, *leaving), self.keys(*leaving), self.tables[-1]
        heirs = [
            self.keys(was.device, now.device)
            for was, now in zip(old.seats, new.seats, strict=True)
            if was.device is not None and now.device is not None and was.device != now.device
        ]
        votes, placed = [], set(before.members)
        for holders in before.votes:
            for owner, heir in heirs:
                if (
                    owner in holders
                    and heir not in placed
                    and (owner in signers or is_half(signers, before.votes))
                ):
                    holders = (*holders, heir)
                    placed.add(heir)
            votes.append(tuple(key for key in holders if key not in leavers))
        return Span(self.head, self.step + 1, signers, leavers, tuple(filter(None, votes)), is_merge)

    def _changes(
        self, old: Lineup, new: Lineup, signers: tuple[int, ...], dropped: tuple[int, ...]
    ) -> Iterator[events.TableEvent]:
        """The events that tell who was dropped, left, came back or sat down."""
        number = self.flow.number
        next_deal = number if number and isinstance(self.awaited, Commit | RollCall) else number + 1
        changed = [seat for seat in SEATS if new.seats[seat] != old.seats[seat]]
        if dropped:
            stayed = [device for device in signers if device in old.present]
            yield events.Dropped(
                number, old.seats_of(*dropped), old.seats_of(*stayed), alone=len(stayed) == 1
            )
        if left := [s for s in old.owned_by(*signers) if s in changed and old.seats[s].kind != "bot"]:
            yield events.Left(next_deal, tuple(left))
        back = [d for d in new.present if d not in old.present and set(new.owned_by(d)) - set(changed)]
        if back:
            yield events.Returned(next_deal, tuple(s for s in new.seats_of(*back) if s not in changed))
        for seat in changed:
            if new.seats[seat].kind != "bot":
                yield events.Seated(next_deal, seat, new.seats[seat].name, new.seats[seat].kind)

    def _open_slot(self, resume_flow: Callable[[], Step[Any]]) -> None:
        """Run the match's flow on to the next step that it waits for, and start a slot for that."""
        try:
            self.awaited = resume_flow()
        except StopIteration:
            self.awaited = None
        authors, flow = self.awaited.authors if self.awaited else (), self.flow
        self.slots.append(
            Slot(
                self.head,
                flow.lineup,
                len(self.devices),
                authors,
                len(self.items),
                flow.number,
                flow.standing,
            )
        )
        self._bodies = {}
