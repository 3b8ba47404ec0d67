"""This device's copy of the log, what it has signed, and how much of both is on its disk."""

from collections.abc import Iterable

from p2p.table import events
from p2p.table.charter import Charter
from p2p.table.journal import Journal
from p2p.table.log import Log
from p2p.table.meetings import Way, has_played
from p2p.table.messages import Entry, Item, Left, SignedEntry
from p2p.table.notes import Notes
from p2p.table.outbox import Outbox, Output
from p2p.table.secrets import Me
from p2p.table.steps import Reveal
from p2p.wire import pack

KEPT_BRANCHES = 256


class Replica:
    def __init__(
        self, charter: Charter, me: Me, outbox: Outbox, items: list[Item], journal: Iterable[SignedEntry]
    ) -> None:
        self._charter, self._me, self._outbox, self._journal = charter, me, outbox, Journal(journal)
        self._results_told: set[tuple[int, tuple[int, int]]] = set()
        self._stored_secrets, self._stored = b"", len(items)
        self.log = self._empty_log()
        self._load(items)

    @property
    def signed(self) -> SignedEntry | None:
        """What this device has signed at this very place, before a crash or a change of games."""
        return self._journal.at(self.log.step, self.log.head)

    @property
    def lacks_seed(self) -> bool:
        """A seed that has been revealed is as good as lost: a deal under it would hide nothing."""
        step, deal = self.log.awaited, getattr(self.log.awaited, "deal", None)
        if deal is None or self._me.device not in self.log.outstanding or self.signed:
            return False
        spent = not isinstance(step, Reveal) and self._journal.has_revealed(self._me.seed(deal))
        return spent or not self._me.has_seed(deal)

    def sign(self, body: bytes) -> SignedEntry:
        entry = Entry(self._charter.id, self.log.step, self.log.head, self._me.device, body)
        return SignedEntry.sign(entry, self._me.key)

    def add(self, item: Item) -> None:
        self.log.add(item)
        self._note_if_own(item)

    def _note_if_own(self, item: Item) -> None:
        if isinstance(item, SignedEntry) and item.peek().author == self._me.device:
            self._journal.keep(item)

    def change_games(self, way: Way, notes: Notes) -> None:
        """Cut the log back, keep what it played since as a side game, and go on that way."""
        log, pending, secrets = self.log, self._outbox.pending, self._me.secrets
        left = [drop for drop in log.drops if drop.step >= way.step]
        if left:
            self._results_told.clear()
        if has_played(log, way.step, self._me.device):
            pending.side_games.append([*log.items, notes.sign(Left(log.head))])
            self.forswear(left[0].branch)
        if way.step < log.step or log.slots[-1].entries:  # with theirs, they might complete a dropped step
            told = len(pending.events)
            self.log = self._empty_log()
            self.log.take_over(log.before(way.step))
            so_far, pending.events[told:] = tuple(pending.events[told:]), []
            pending.afresh, self._stored = True, 0
            if left:  # else it had only got a little further than those who dropped it
                self._outbox.tell(events.Rejoined(self.log.script.number, self.log.script.score, so_far))
        self.log.take_over(way.items)
        for item in way.items:
            self._note_if_own(item)
        entered = {drop.branch for drop in self.log.drops}
        secrets.left = [branch for branch in secrets.left if branch not in entered]

    def forswear(self, *branches: bytes) -> None:
        secrets = self._me.secrets
        secrets.left = list(dict.fromkeys([*secrets.left, *branches]))[-KEPT_BRANCHES:]

    def add_unstored(self, output: Output) -> None:
        if (secrets := pack(self._me.secrets)) != self._stored_secrets:
            output.secrets = self._stored_secrets = secrets
            output.signed = True
        output.journal = self._journal.take_unstored()
        output.items, self._stored = self.log.items[self._stored :], len(self.log.items)

    def _empty_log(self) -> Log:
        return Log(self._charter, self._tell, own=self._me.device)

    def _load(self, items: list[Item]) -> None:
        """The disk is not trusted as another `Log` is: only this device's signature vouches for a proof."""
        entries = (item.peek() for item in items if isinstance(item, SignedEntry))
        self.log.checked_before = max((e.step for e in entries if e.author == self._me.device), default=0)
        for item in items:
            self.add(item)
        self.log.checked_before = 0

    def _tell(self, event: events.TableEvent) -> None:
        if isinstance(event, events.Dealt):
            event = self._me.dealt(self.log.script.deals[-1])
        elif isinstance(event, events.DealOver):
            if (event.deal, event.state.score) in self._results_told:
                return  # a drop took this device back to just before the result
            self._results_told.add((event.deal, event.state.score))
        self._outbox.tell(event)
