"""Every entry that this device has signed. Two for one place would prove it a cheat, so it resends these."""

from collections.abc import Iterable

from p2p.table.messages import SignedEntry
from p2p.wire import pack


class Journal:
    """This device's signed entries, by place in the log.

    They are stored apart from the record, which can be cut short or replaced.
    """

    def __init__(self, stored: Iterable[SignedEntry]) -> None:
        self._entries: dict[tuple[int, bytes], SignedEntry] = {}
        self.size = 0  # no less than its file's, in bytes
        self._seeds: set[bytes] = set()
        self._unstored: list[SignedEntry] = []
        for signed in stored:
            self.keep(signed)
        self._unstored.clear()

    def keep(self, signed: SignedEntry) -> None:
        entry = signed.peek()
        if (entry.step, entry.previous) not in self._entries:
            self._entries[entry.step, entry.previous] = signed
            self._unstored.append(signed)
            self.size += len(signed.payload) + 80
            if len(entry.body) == len(pack(bytes(32))):
                self._seeds.add(entry.body)

    def at(self, step: int, head: bytes) -> SignedEntry | None:
        return self._entries.get((step, head))

    def has_revealed(self, seed: bytes) -> bool:
        return pack(seed) in self._seeds

    def take_unstored(self) -> list[SignedEntry]:
        unstored, self._unstored = self._unstored, []
        return unstored
