"""The signed, hash-chained log. Live play and `verify` both put every entry through this one class."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from p2p.deck.group import Invalid
from p2p.engine import IllegalMove
from p2p.table import events
from p2p.table.charter import Charter
from p2p.table.messages import SET_ASIDE, Drop, Entry, Item, Proposal, SignedEntry, next_head
from p2p.table.script import Cheat, Interrupted, Script, SetAside
from p2p.table.steps import Step
from p2p.wire import Malformed, unpack


@dataclass
class Slot:
    """One step of the log: the head before it, who may speak, and what has been said."""

    previous: bytes
    active: tuple[int, ...]
    authors: tuple[int, ...]
    first_item: int  # where the step starts in `Log.items`
    deal: int
    score: tuple[int, int]
    entries: dict[int, SignedEntry] = field(default_factory=dict)
    dropped: Proposal | None = None  # a drop took this step's place

    def voters(self, proposal: Proposal) -> tuple[int, ...]:
        """Who must say yes to `proposal` here. Raises `Malformed` if it makes no sense here."""
        voters = tuple(device for device in self.active if device not in proposal.absent)
        absent = tuple(device for device in self.active if device in proposal.absent)
        if proposal.head != self.previous or proposal.absent != absent or not absent or not voters:
            raise Malformed("it does not fit the log")
        return voters


class Log:
    """`add` raises `Malformed` for what blames nobody. A proved cheat sets `verdict` and ends the log."""

    def __init__(self, charter: Charter, tell: Callable[[events.TableEvent], None], own: int | None = None):
        self.charter = charter
        self.items: list[Item] = []
        self.slots: list[Slot] = []
        self.drops: list[Proposal] = []
        self.head = self.branch = charter.id
        self.verdict: events.Cheated | None = None
        self.evidence: list[SignedEntry] = []  # the latest entry and any that it contradicts
        self.script = Script(charter, lambda: self.head, tell)
        self.awaited: Step[Any] | None = None
        # No check is needed for this device's own proofs, or for those before a head that it has signed.
        self.own, self.checked_before = own, 0
        self._tell = tell
        self._bodies: dict[int, Any] = {}
        self._steps = self.script.match()
        self._open_slot(lambda: next(self._steps))

    @property
    def step(self) -> int:
        return len(self.slots) - 1

    @property
    def ended(self) -> bool:
        return self.awaited is None

    @property
    def outstanding(self) -> tuple[int, ...]:
        """The devices whose entries the present step still needs."""
        slot = self.slots[-1]
        return () if self.ended else tuple(d for d in slot.authors if d not in slot.entries)

    def context(self, author: int) -> bytes:
        """What every proof in the present step is bound to."""
        return self.charter.id + self.script.number.to_bytes(4, "big") + bytes([author]) + self.head

    def passes(self, step: int, head: bytes) -> bool:
        """Whether this log was once at that place."""
        return step <= self.step and self.slots[step].previous == head

    def slot_at(self, step: int, head: bytes) -> Slot:
        if not self.passes(step, head):
            raise Malformed("it does not follow from the entries before it")
        return self.slots[step]

    def holds(self, item: Item) -> bool:
        if isinstance(item, Drop):
            return item.proposal in self.drops
        entry = item.peek()
        return entry.step <= self.step and self.slots[entry.step].entries.get(entry.author) == item

    def contradicts(self, signed: SignedEntry) -> bool:
        """Whether it claims a place in this log where its author has already said something else."""
        entry = signed.peek()
        if not self.passes(entry.step, entry.previous):
            return False
        earlier = self.slots[entry.step].entries.get(entry.author)
        return earlier is not None and earlier.payload != signed.payload

    def before(self, step: int) -> list[Item]:
        return self.items[: self.slots[step].first_item]

    def since(self, step: int) -> list[Item]:
        return self.items[self.slots[step].first_item :]

    def signers(self, drop: Proposal) -> tuple[int, ...]:
        return self.slots[drop.step].voters(drop)

    def active_after(self, drop: Proposal, until: int | None = None) -> tuple[int, ...]:
        """The devices that have run the hands since this drop, as far as the step `until`."""
        slots = self.slots[drop.step + 1 : None if until is None else until + 1]
        return tuple(sorted({device for slot in slots for device in slot.active}))

    def add(self, item: Item, proved: bool = False) -> None:
        """`proved` is for an item that another `Log` of this table has just accepted."""
        if self.ended:
            raise Malformed("it comes after the end of the match")
        try:
            if isinstance(item, Drop):
                self._add_drop(item)
            else:
                self._add_entry(item, proved)
        except Cheat as cheat:
            self.verdict, self.awaited = self.blame(cheat.device, cheat.what), None
            self._tell(self.verdict)

    def take_over(self, items: Sequence[Item]) -> None:
        """Add what another `Log` holds. The last item may have convicted a cheat there, so it is checked."""
        for item in items:
            if not self.ended and not self.holds(item):
                self.add(item, proved=item is not items[-1])

    def blame(self, device: int, what: str) -> events.Cheated:
        teams = self.charter.teams_of(device)
        winner = 1 - teams.pop() if len(teams) == 1 else None
        return events.Cheated(self.charter.seats_of(device), what, winner)

    def read_drop(self, drop: Drop) -> tuple[Proposal, tuple[int, ...]]:
        """The proposal and its signers, if every one of them said yes to it at a head of this log."""
        ballots = [signed.open(self.charter) for signed in drop.ballots]
        proposal = ballots[0].proposal
        voters = self.slot_at(proposal.step, proposal.head).voters(proposal)
        if [(b.author, b.proposal, b.yes) for b in ballots] != [(voter, proposal, True) for voter in voters]:
            raise Malformed("not every remaining device voted for it")
        return proposal, voters

    def _add_entry(self, signed: SignedEntry, proved: bool) -> None:
        entry = signed.open(self.charter)
        slot = self.slot_at(entry.step, entry.previous)
        earlier = slot.entries.get(entry.author)
        if earlier and earlier.payload == signed.payload:
            raise Malformed("it repeats an earlier entry")
        if slot.dropped and not earlier:
            raise Malformed("a drop has taken its place")
        # From here on the author's signature ties it to this very head, so any fault is the author's.
        self.items.append(signed)
        self.evidence = [earlier, signed] if earlier else [signed]
        if earlier:
            raise Cheat(entry.author, "signed two different entries for one step")
        if entry.author not in slot.authors:
            raise Cheat(entry.author, "spoke out of turn")
        if entry.body == SET_ASIDE and self.script.may_set_aside:
            slot.entries[entry.author] = signed
            self.head = next_head(b"step", self.head, signed.payload)
            self._open_slot(lambda: self._steps.throw(SetAside()))
            return
        self._bodies[entry.author] = self._checked_body(entry, proved)
        slot.entries[entry.author] = signed
        if not self.outstanding:
            # Signatures stay out of the head, because one message can be signed in two ways.
            self.head = next_head(b"step", self.head, *(slot.entries[d].payload for d in slot.authors))
            self._open_slot(
                lambda: self._steps.send({author: self._bodies[author] for author in slot.authors})
            )

    def _checked_body(self, entry: Entry, proved: bool) -> Any:
        step = self.awaited
        assert step
        try:
            body = unpack(entry.body, step.body)
            if not proved and entry.author != self.own and entry.step >= self.checked_before:
                step.check(self.context(entry.author), entry.author, body)
        except (Malformed, Invalid, IllegalMove) as fault:
            why = "the rules forbid it" if isinstance(fault, IllegalMove) else fault
            raise Cheat(entry.author, f"{step.offence} ({why})") from fault
        step.accept(entry.author, body)
        return body

    def _add_drop(self, drop: Drop) -> None:
        proposal, voters = self.read_drop(drop)
        if proposal.step != self.step:
            raise Malformed("it is for a step that is already over")
        self.items.append(drop)
        self.slots[-1].dropped = proposal
        self.drops.append(proposal)
        self.head = self.branch = proposal.branch
        forfeits = None if proposal.redeal else self.script.absent_team(proposal.absent)
        self.script.drop(proposal.absent, self.head)
        absent, by = self.charter.seats_of(*proposal.absent), self.charter.seats_of(*voters)
        self._tell(events.Dropped(self.script.number, absent, by, alone=len(voters) == 1))
        self._open_slot(lambda: self._steps.throw(Interrupted(forfeits)))

    def _open_slot(self, resume_script: Callable[[], Step[Any]]) -> None:
        try:
            self.awaited = resume_script()
        except StopIteration:
            self.awaited = None
        authors = self.awaited.authors if self.awaited else ()
        script = self.script
        self.slots.append(
            Slot(self.head, script.active, authors, len(self.items), script.number, script.standing)
        )
        self._bodies = {}
