"""The log at which this device sits, what it has signed, and how much of both is on its disk."""

from collections.abc import Iterable

from p2p.table import events
from p2p.table.charter import Charter
from p2p.table.journal import Journal
from p2p.table.log import Log
from p2p.table.messages import Closing, Entry, GaveUp, Item, SignedClosing, SignedEntry, place_of
from p2p.table.outbox import Outbox, Output
from p2p.table.secrets import LocalKeys
from p2p.table.steps import Reveal
from p2p.wire import pack


class Replica:
    """This device's own log. Its events go to the outbox, and its items to the record."""

    def __init__(
        self,
        charter: Charter,
        me: LocalKeys,
        outbox: Outbox,
        items: list[Item],
        journal: Iterable[SignedEntry],
    ) -> None:
        self._charter, self._me, self._outbox, self.journal = charter, me, outbox, Journal(journal)
        self._results_told: set[tuple[int, tuple[int, int]]] = set()
        self._stored_secrets, self._stored = b"", len(items)
        self._start_log()
        self._load(items)

    @property
    def signed(self) -> SignedEntry | None:
        """What this device has signed at this very place, before a crash or a change of tables."""
        return self.journal.at(self.log.step, self.log.head)

    @property
    def lacks_seed(self) -> bool:
        """Whether this device owes an entry in a deal for which it has no usable seed.

        A seed that has been revealed is as good as lost: a deal under it would hide nothing.
        """
        step, deal = self.log.awaited, getattr(self.log.awaited, "deal", None)
        if deal is None or self._me.device not in self.log.outstanding or self.signed:
            return False
        spent = not isinstance(step, Reveal) and self.journal.has_revealed(self._me.seed(deal))
        return spent or not self._me.has_seed(deal)

    def sign(self, body: bytes) -> SignedEntry:
        entry = Entry(self._charter.id, self.log.step, self.log.head, self._me.device, body)
        return SignedEntry.sign(entry, self._me.key)

    def add(self, item: Item, proved: bool = False) -> None:
        self.log.add(item, proved)
        self._me.device = self.log.number_of(self._me.id)
        self.note_if_own(item, self.log)

    def note_if_own(self, item: Item, log: Log) -> None:
        """Journal an entry that this device signed. So a restored backup learns what it had signed."""
        if isinstance(item, SignedEntry) and log.devices[item.peek().author] == self._me.id:
            self.journal.keep(item)

    def move_to(self, target: Log, step: int) -> Log | None:
        """Sit where `target` stood at that step. Returns any log that this leaves behind."""
        old, items = self.log, target.items if step == target.step else target.until(step)
        if step >= old.step and target.passes(old.step, old.head):
            rest = items[target.slots[old.step].first_item :]
            if target.slots[old.step].sequel and step > old.step:
                # Their entries and ours together might complete the step that the sequel cut short.
                rest = [i for i in rest if not isinstance(i, SignedEntry) or place_of(i)[0] > old.step]
            old.take_over(rest)
            self._me.device = old.number_of(self._me.id)
            return None
        heads = zip(old.slots, target.slots[: step + 1], strict=False)
        parted = sum(ours.previous == theirs.previous for ours, theirs in heads) - 1
        self._leave(old, parted)
        self._rejoin(target.before(parted), tell=self._went_far(old, parted))
        self.log.take_over(items[target.slots[parted].first_item :])
        self._me.device = self.log.number_of(self._me.id)
        return old

    def add_unstored(self, output: Output, with_secrets: bool) -> None:
        """Put into `output` whatever is not on the disk yet: secrets, journal entries and items."""
        if with_secrets and (secrets := pack(self._me.secrets)) != self._stored_secrets:
            output.secrets = self._stored_secrets = secrets
        output.journal = self.journal.take_unstored()
        output.items, self._stored = self.log.items[self._stored :], len(self.log.items)

    def _leave(self, old: Log, parted: int) -> None:
        """Stop following a log. What this device has played at a sequel there is kept as a side game."""
        old.listener = None
        later = (span for span in old.tables if span.step > parted)
        if any(self._me.id.key in span.signers for span in later):
            number = [device.key for device in old.devices].index(self._me.id.key)  # its nonce may have gone
            closing = Closing(self._charter.id, number, (0, 0), GaveUp(old.head))
            self._outbox.pending.side_games.append([*old.items, SignedClosing.sign(closing, self._me.key)])

    def _went_far(self, old: Log, parted: int) -> bool:
        """Whether `old` got more than a few cards further than those who went on without this device."""
        return old.ended or old.tables[-1].step > parted or old.flow.number > old.slots[parted].deal

    def _rejoin(self, shared: list[Item], tell: bool) -> None:
        """Start the log and the record again from the `shared` items. With `tell`, announce a `Rejoined`."""
        pending = self._outbox.pending
        told = len(pending.events)
        if tell:
            self._results_told.clear()
        self._start_log()
        self.log.take_over(shared)
        so_far, pending.events[told:] = tuple(pending.events[told:]), []
        pending.afresh, self._stored = True, 0
        if tell:
            self._outbox.tell(events.Rejoined(self.log.flow.number, self.log.flow.score, so_far))

    def _start_log(self) -> None:
        self.log = Log(self._charter, self._tell, own=self._me.id)
        self._me.device = self.log.number_of(self._me.id)

    def _load(self, items: list[Item]) -> None:
        """Add the stored items.

        The disk is not trusted as another `Log` is: only this device's signature vouches for a proof.
        """
        entries = (item.peek() for item in items if isinstance(item, SignedEntry))
        own = [number for number, device in enumerate(self._charter.devices) if device.key == self._me.id.key]
        self.log.checked_before = max((entry.step for entry in entries if entry.author in own), default=0)
        for item in items:
            self.add(item)
        self.log.checked_before = 0

    def _tell(self, event: events.TableEvent) -> None:
        """Pass on an event of the log, with this device's own cards added, and no result twice."""
        if isinstance(event, events.Dealt):
            self._me.device = self.log.number_of(self._me.id)
            event = self._me.dealt(self.log.flow.deals[-1])
        elif isinstance(event, events.DealOver):
            if (event.deal, event.state.score) in self._results_told:
                return  # a sequel took this device back to just before the result
            self._results_told.add((event.deal, event.state.score))
        self._outbox.tell(event)
