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
class StandingsRow:
    """A player's or a pair's figures. Both partners have their team's points, courts and hang jacks."""

    names: tuple[str, ...]
    played: int
    won: int
    points_for: int
    points_against: int
    courts: int
    hang_jacks: int
    series_won: int


@dataclass(frozen=True)
class Ranking:
    """The lines of some matches, the best first."""

    players: list[StandingsRow]
    pairs: list[StandingsRow]


@dataclass(frozen=True)
class Standings:
    """What some records add up to."""

    matches: int
    unagreed: int
    players: list[StandingsRow]  # the best first
    pairs: list[StandingsRow]
    by_game: dict[str, Ranking]  # under each game's title, since their points are not alike
    left_out: list[LeftOut]
    disputed: list[Dispute]


def add_up(checked: Mapping[Path, Checked]) -> Standings:
    """The standings of these records, overall and by game."""
    matches, disputes, left_out = count(checked)
    games: dict[str, list[Outcome]] = defaultdict(list)
    for match in matches:
        games[match.read_charter().rules.game.title].append(match)
    overall, by_game = _rank(matches), {title: _rank(games[title]) for title in sorted(games)}
    unagreed = sum(not match.agreed for match in matches)
    return Standings(len(matches), unagreed, overall.players, overall.pairs, by_game, left_out, disputes)


def _rank(matches: Sequence[Outcome]) -> Ranking:
    """The players and the pairs of these matches, each with the best first."""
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
    return Ranking(*([line for line in lines if len(line.names) == size] for size in (1, 2)))


def _identities(matches: Sequence[Outcome]) -> Callable[[str], str]:
    """A function that gives the person behind a name.

    Spellings of one name are one person, unless an earlier release let two of them sit at one table.
    """
    clashes: set[str] = set()
    for match in matches:
        keys = Counter(map(name_key, filter(None, match.people)))
        clashes.update(key for key, times in keys.items() if times > 1)
    return lambda name: f" {name}" if name_key(name) in clashes else name_key(name)


def _players_and_pair(partners: list[str]) -> Iterator[tuple[str, ...]]:
    """Those who are credited with a team's result: each partner, and the two as a pair."""
    yield from ((player,) for player in partners)
    if len(partners) == 2:
        yield tuple(partners)


def _line(names: tuple[str, ...], sides: Sequence[tuple[Outcome, int]]) -> StandingsRow:
    """The figures of a player or a pair, from each match that they played and their team in it."""
    feats = Counter(feat.name for match, team in sides for feat in match.feats if feat.team == team)
    return StandingsRow(
        names,
        played=len(sides),
        won=sum(match.winner == team for match, team in sides),
        points_for=sum(match.score[team] for match, team in sides),
        points_against=sum(match.score[1 - team] for match, team in sides),
        courts=feats["court"],
        hang_jacks=feats["hang-jack"],
        series_won=sum(_takes_a_series(match, team) for match, team in sides),
    )


def _takes_a_series(match: Outcome, team: int) -> bool:
    """Whether this match won a series for that team."""
    series = match.read_charter().series
    return series is not None and match.winner == team and series.is_won_by(team)
