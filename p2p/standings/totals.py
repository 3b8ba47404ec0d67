"""The matches that count, added up by player and by pair."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from p2p.standings.counting import Dispute, LeftOut, count
from p2p.standings.memory import Checked
from p2p.table.outcome import Outcome
from p2p.text import name_key


@dataclass(frozen=True)
class Line:
    """A player's or a pair's figures. Both partners have their team's points, courts and hang jacks."""

    names: tuple[str, ...]
    played: int
    won: int
    points_for: int
    points_against: int
    courts: int
    hang_jacks: int


@dataclass(frozen=True)
class Standings:
    """What some records add up to."""

    matches: int
    unagreed: int
    players: list[Line]  # the best first
    pairs: list[Line]
    left_out: list[LeftOut]
    disputed: list[Dispute]


def add_up(checked: Mapping[Path, Checked]) -> Standings:
    matches, disputes, left_out = count(checked)
    identify = _identities(matches)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    sides: dict[tuple[str, ...], list[tuple[Outcome, int]]] = defaultdict(list)
    for match in matches:
        # Only a changed program can have seated one spelling twice, and then the first seat has it.
        people = [name if name not in match.people[:seat] else None for seat, name in enumerate(match.people)]
        for team in (0, 1):
            names = list(filter(None, people[team::2]))
            for name in names:
                spellings[identify(name)][name] += 1
            for who in _players_and_pair(sorted(map(identify, names))):
                sides[who].append((match, team))
    usual = {player: seen.most_common(1)[0][0] for player, seen in spellings.items()}
    lines = [_line(tuple(usual[player] for player in who), sides[who]) for who in sorted(sides)]
    lines.sort(key=lambda line: (-line.won, line.played, line.points_against - line.points_for))
    return Standings(
        len(matches),
        sum(not match.agreed for match in matches),
        [line for line in lines if len(line.names) == 1],
        [line for line in lines if len(line.names) == 2],
        left_out,
        disputes,
    )


def _identities(matches: Sequence[Outcome]) -> Callable[[str], str]:
    """Spellings of one name are one person, unless an earlier release let two of them sit at one table."""
    clashes: set[str] = set()
    for match in matches:
        keys = Counter(map(name_key, filter(None, match.people)))
        clashes.update(key for key, times in keys.items() if times > 1)
    return lambda name: f" {name}" if name_key(name) in clashes else name_key(name)


def _players_and_pair(partners: list[str]) -> Iterator[tuple[str, ...]]:
    yield from ((player,) for player in partners)
    if len(partners) == 2:
        yield tuple(partners)


def _line(names: tuple[str, ...], sides: Sequence[tuple[Outcome, int]]) -> Line:
    feats = Counter(feat.name for match, team in sides for feat in match.feats if feat.team == team)
    return Line(
        names,
        played=len(sides),
        won=sum(match.winner == team for match, team in sides),
        points_for=sum(match.score[team] for match, team in sides),
        points_against=sum(match.score[1 - team] for match, team in sides),
        courts=feats["court"],
        hang_jacks=feats["hang-jack"],
    )
