"""Which records count, so that each match counts once. `p2p.table.ruling` judges the records of one match."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from p2p.standings.memory import Checked, ReadFailure
from p2p.table.legacy.stand_ins import spliced
from p2p.table.outcome import Outcome, Score
from p2p.table.ruling import Ruling, rule
from p2p.table.spans import Parting, overtakes
from p2p.wire import pack

Reason = Literal["damaged", "cheat", "unfinished", "finished elsewhere", "too few", "outweighed", "disputed"]


@dataclass(frozen=True)
class LeftOut:
    """A record that is not in the standings, and why."""

    path: Path
    reason: Reason | ReadFailure
    cheats: tuple[str, ...] = ()


@dataclass(frozen=True)
class Dispute:
    """A match with endings that nothing decides between."""

    files: tuple[Path, ...]
    names: tuple[str, ...]
    agreed_score: Score | None


def count(checked: Mapping[Path, Checked]) -> tuple[list[Outcome], list[Dispute], list[LeftOut]]:
    """The ending that counts for each match, and the records that do not. Side games are in neither."""
    sound: dict[Path, Outcome] = {}
    left_out = []
    for path, found in sorted(checked.items()):
        if not isinstance(found, Outcome):
            left_out.append(LeftOut(path, found))
        elif found.status == "damaged" or not found.tables:
            left_out.append(LeftOut(path, "damaged" if found.status == "damaged" else "unfinished"))
        elif found.status != "side game":
            sound[path] = found
    matches: dict[bytes, dict[Path, Outcome]] = defaultdict(dict)
    everything = list(sound.values())
    for path, outcome in sound.items():
        whole = spliced(outcome, everything)
        matches[whole.match][path] = whole

    counted, disputes = [], []
    for records in matches.values():
        distinct = {pack(each): each for each in records.values()}  # each is weighed against every other
        ruling = rule(distinct.values())
        if ruling.counted:
            counted.append(ruling.counted)
        elif ruling.disputed:
            files = tuple(path for path, outcome in records.items() if outcome in ruling.rivals)
            disputes.append(Dispute(files, ruling.rivals[0].names, ruling.agreed_score))
        left_out += _not_counted(records, ruling)
    return counted, disputes, sorted(left_out, key=lambda each: each.path)


def _not_counted(records: Mapping[Path, Outcome], ruling: Ruling) -> Iterator[LeftOut]:
    """Each record of one match that is left out, with the reason."""
    counted = ruling.counted
    for path, outcome in records.items():
        if counted and _is_copy(outcome, counted):
            continue
        if outcome.status == "unfinished":
            if not counted or counted.charter == outcome.charter:  # else a stand-in's record carried it on
                yield LeftOut(path, "finished elsewhere" if counted else "unfinished")
        elif outcome in ruling.rivals:
            yield LeftOut(path, "disputed")
        elif outcome.status == "cheat" and not counted:
            yield LeftOut(path, "cheat", tuple(outcome.seats[seat].name for seat in outcome.cheats))
        else:
            yield LeftOut(path, "outweighed" if counted or outcome.stands else "too few")


def _is_copy(one: Outcome, other: Outcome) -> bool:
    """Whether both are of one ending, though one may stop before a sequel that only opened the last seeds."""
    on_one_way = Parting.of(one.tables, other.tables).shared == min(len(one.tables), len(other.tables))
    is_rewritten = overtakes(one.tables, other.tables) or overtakes(other.tables, one.tables)
    return on_one_way and not is_rewritten and (one.winner, one.score) == (other.winner, other.score)
