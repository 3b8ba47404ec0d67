"""The matches that count, added up by player and by pair."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import category, normalize

from p2p.standings.counting import Claim, LeftOut, count
from p2p.standings.memory import Checked

_ARABIC_KEYBOARD = str.maketrans("كي", "کی")  # it types these for the Urdu and Persian letters


@dataclass(frozen=True)
class Line:
    """A player's or a pair's. Points, courts and hang jacks are the team's, so both partners have them."""

    names: tuple[str, ...]
    played: int
    won: int
    points_for: int
    points_against: int
    courts: int
    hang_jacks: int


@dataclass(frozen=True)
class Standings:
    matches: int
    unagreed: int
    players: list[Line]  # the best first
    pairs: list[Line]
    left_out: list[LeftOut]


def add_up(checked: Mapping[Path, Checked]) -> Standings:
    matches, left_out = count(checked)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    sides: dict[tuple[str, ...], list[tuple[Claim, int]]] = defaultdict(list)
    for match in matches:
        for team in (0, 1):
            names = [seat.name for seat in match.last.charter.text.seats[team::2] if seat.kind != "bot"]
            for name in names:
                spellings[_folded(name)][name] += 1
            for who in _players_and_pair(sorted(map(_folded, names))):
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
    )


def _folded(name: str) -> str:
    """Without its letter case, its Unicode form, and its spaces and half-spaces."""
    plain = normalize("NFKC", normalize("NFKC", name).casefold()).translate(_ARABIC_KEYBOARD)
    return "".join(letter for letter in plain if category(letter) not in ("Zs", "Cf"))


def _players_and_pair(partners: list[str]) -> Iterator[tuple[str, ...]]:
    yield from {(player,) for player in partners}
    if len(partners) == 2:
        yield tuple(partners)


def _line(names: tuple[str, ...], sides: Sequence[tuple[Claim, int]]) -> Line:
    results = [(match.last.outcome, team) for match, team in sides]
    feats = Counter(feat.name for match, team in sides for feat in match.feats if feat.team == team)
    return Line(
        names,
        played=len(sides),
        won=sum(outcome.winner == team for outcome, team in results),
        points_for=sum(outcome.score[team] for outcome, team in results),
        points_against=sum(outcome.score[1 - team] for outcome, team in results),
        courts=feats["court"],
        hang_jacks=feats["hang-jack"],
    )
