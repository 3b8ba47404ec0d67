"""Leaving matches out of the standings by their game, their day or their company."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from p2p.engine import Game
from p2p.standings.memory import Checked
from p2p.table.outcome import Outcome


@dataclass(frozen=True)
class Selection:
    """Which matches are wanted. All the records of a match are kept or left together, to be judged as one."""

    game: Game | None = None
    since: date | None = None
    solo: bool = True  # whether a match with only one person is

    def of(self, checked: Mapping[Path, Checked]) -> dict[Path, Checked]:
        """These records, less those of the matches that are not wanted."""
        matches = {
            path: found for path, found in checked.items() if isinstance(found, Outcome) and found.tables
        }
        unwanted = {found.match for path, found in matches.items() if not self._wants(path, found)}
        company = {found.match for found in matches.values() if self.solo or sum(map(bool, found.people)) > 1}
        left = {
            path for path, found in matches.items() if found.match in unwanted or found.match not in company
        }
        return {path: found for path, found in checked.items() if path not in left}

    def _wants(self, record: Path, outcome: Outcome) -> bool:
        """Whether a record is of the wanted game, and recent enough."""
        is_of_game = self.game in (None, outcome.read_charter().rules.game)
        return is_of_game and (self.since is None or _day_of(record) >= self.since)


def _day_of(record: Path) -> date:
    """The day that fourhand put at the start of its name, or else that of its last change."""
    with suppress(ValueError):
        return date.fromisoformat(record.name[:10])
    return date.fromtimestamp(record.stat().st_mtime)
