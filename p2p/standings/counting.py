"""Which records count, so that each match counts once.

A match is the table that began it, with any that took it over for a stand-in. Each finished record of one
is a claim about how it ended. Claims that tell the same story are copies. Of those that do not, an agreed
one counts, or else the one that more devices signed where the two part.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product, zip_longest
from pathlib import Path
from typing import Literal

from p2p.standings.memory import Checked, Unreadable
from p2p.standings.outcome import Feat, Fork, Outcome
from p2p.table.charter import Charter

Reason = Literal["damaged", "cheat", "unfinished", "finished elsewhere", "outweighed", "tied"]

_NO_FORK = Fork(b"", signers=5)  # going on with everyone outweighs any drop


@dataclass(frozen=True)
class Copy:
    path: Path
    charter: Charter
    outcome: Outcome


@dataclass(frozen=True)
class Claim:
    """A finished record, and one of each table that it took over from."""

    parts: tuple[Copy, ...]  # the earliest first

    @property
    def last(self) -> Copy:
        return self.parts[-1]

    @property
    def match(self) -> bytes:
        first = self.parts[0].charter
        return first.opening.continues or first.id

    @property
    def story(self) -> tuple[bytes, bytes]:
        return self.last.charter.id, self.last.outcome.story

    @property
    def agreed(self) -> bool:
        """Whoever gave up a seat to a stand-in has not signed the result."""
        signed = set(self.last.charter.text.devices)
        return self.last.outcome.agreed and all(_peoples_keys(part.charter) <= signed for part in self.parts)

    @property
    def feats(self) -> Iterator[Feat]:
        for part, following in zip(self.parts, self.parts[1:], strict=False):
            most = following.charter.opening.score
            yield from (f for f in part.outcome.feats if f.score[0] <= most[0] and f.score[1] <= most[1])
        yield from self.last.outcome.feats

    @property
    def forks(self) -> Iterator[Fork]:
        for part, following in zip(self.parts, self.parts[1:], strict=False):
            if part.outcome.status == "unfinished":  # a finished one dropped people on a way of its own
                yield from part.outcome.drops
            signed = {following.charter.text.devices[device] for device in following.outcome.signatories}
            yield Fork(following.charter.id, len(signed.intersection(part.charter.text.devices)))
        yield from self.last.outcome.drops

    def outweighs(self, other: "Claim") -> bool:
        if self.agreed or other.agreed:
            return not other.agreed
        forks = zip_longest(self.forks, other.forks, fillvalue=_NO_FORK)
        return next((ours.signers > theirs.signers for ours, theirs in forks if ours != theirs), False)


@dataclass(frozen=True)
class LeftOut:
    path: Path
    reason: Reason | Unreadable
    cheats: tuple[str, ...] = ()


def count(checked: Mapping[Path, Checked]) -> tuple[list[Claim], list[LeftOut]]:
    """The claim that counts for each match, and the records that do not. Side games are in neither."""
    copies, left_out = _sound(checked)
    tables: dict[bytes, list[Copy]] = defaultdict(list)
    for copy in copies:
        tables[copy.charter.id].append(copy)
    matches: dict[bytes, list[Claim]] = defaultdict(list)
    convictions = [found for found in checked.values() if isinstance(found, Outcome) and found.cheats]
    for copy in copies:
        if copy.outcome.status == "finished":
            claim = _traced_back(copy, tables)
            if cheats := _cheats_who_gain(claim, convictions):
                left_out.append(LeftOut(copy.path, "cheat", cheats))
            else:
                matches[claim.match].append(claim)

    counted = []
    for claims in matches.values():
        upheld = _upheld(claims)
        if upheld:
            counted.append(upheld)
        refused = (claim for claim in claims if not upheld or claim.story != upheld.story)
        left_out += (LeftOut(claim.last.path, "outweighed" if upheld else "tied") for claim in refused)

    taken_over = {part.charter.id for claim in counted for part in claim.parts[:-1]}
    finished = {claim.last.charter.id for claim in counted}
    for copy in copies:
        if copy.outcome.status == "unfinished" and copy.charter.id not in taken_over:
            left_out.append(
                LeftOut(copy.path, "finished elsewhere" if copy.charter.id in finished else "unfinished")
            )
    return counted, sorted(left_out, key=lambda each: each.path)


def _sound(checked: Mapping[Path, Checked]) -> tuple[list[Copy], list[LeftOut]]:
    copies, left_out, read = [], [], cache(Charter.read)
    for path in sorted(checked):
        match checked[path]:
            case Outcome(status="side game"):
                pass
            case Outcome(status="finished" | "unfinished", charter=bytes(charter)) as outcome:
                copies.append(Copy(path, read(charter), outcome))
            case Outcome(status="cheat", charter=bytes(charter), cheats=seats):
                names = read(charter).names
                left_out.append(LeftOut(path, "cheat", tuple(names[seat] for seat in seats)))
            case Outcome(status=status):
                left_out.append(LeftOut(path, "unfinished" if status == "unfinished" else "damaged"))
            case error:
                left_out.append(LeftOut(path, error))
    return copies, left_out


def _traced_back(last: Copy, tables: Mapping[bytes, list[Copy]]) -> Claim:
    """A table's id is a hash of the id that it continues, so this cannot go in a circle."""
    parts = [last]
    while (opening := parts[0].charter.opening).continues and opening.continues in tables:
        earlier = tables[opening.continues]
        handed_over = [copy for copy in earlier if copy.outcome.score == opening.score]
        parts.insert(0, max(handed_over or earlier, key=lambda copy: len(copy.outcome.feats)))
    return Claim(tuple(parts))


def _cheats_who_gain(claim: Claim, convictions: list[Outcome]) -> tuple[str, ...]:
    """A cheat cannot hand in another ending in which it wins. Nor can it undo a loss by convicting itself."""
    for part, conviction in product(claim.parts, [] if claim.agreed else convictions):
        charter, seats = part.charter, conviction.cheats
        device = charter.text.seats[seats[0]].device
        if conviction.charter == charter.data and charter.teams_of(device) == {claim.last.outcome.winner}:
            return tuple(charter.names[seat] for seat in seats)
    return ()


def _upheld(claims: list[Claim]) -> Claim | None:
    for claim in sorted(claims, key=lambda claim: not claim.agreed):
        if all(claim.outweighs(other) for other in claims if other.story != claim.story):
            return claim
    return None


def _peoples_keys(charter: Charter) -> set[bytes]:
    return {charter.text.devices[seat.device] for seat in charter.text.seats if seat.kind != "bot"}
