"""Reading a tournament: who has entered, the bracket, the leaderboard and the winners."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from p2p.engine.cards import SEATS, team
from p2p.room import draws
from p2p.room.state import Competitor, Person, RoomState, Tie, Tournament
from p2p.text import name_key

USUAL_ROUNDS = 5  # of a mixer

Side = tuple[int, ...]  # by their numbers, the two of a fixed pair or the one person of a mixer


@dataclass(frozen=True)
class Standing:
    """One line of a leaderboard. Those who are level have the same `place`, from 1."""

    side: Side
    names: tuple[str, ...]
    place: int = 1
    played: int = 0  # ties that are over
    won: int = 0
    difference: int = 0  # points for, less points against
    feats: int = 0  # of the kind that `Tournament.feat` names


@dataclass(frozen=True)
class Meeting:
    """One box of a bracket. A side is None while it is unknown, or with `is_bye` because there is none."""

    sides: tuple[Side | None, Side | None]
    is_bye: bool = False
    tie: Tie | None = None  # once its round is drawn

    @property
    def through(self) -> Side | None:
        """The side that goes on to the next round, once that is known."""
        if self.is_bye:
            return self.sides[0]
        return self.sides[self.tie.winner] if self.tie and self.tie.winner is not None else None


def entered(state: RoomState) -> list[Person]:
    """The people who want to play, in the order that they came. Some may be away."""
    return [person for person in state.crowd if person.id in state.places or person.id in state.queue]


def chosen_pairs(state: RoomState) -> list[tuple[Person, Person]]:
    """Those who have named each other, and then those who share a keyboard and have named nobody."""
    return _chosen_pairs(tuple(entered(state)))


@lru_cache(maxsize=1)  # each of a laptop's phones asks in turn
def _chosen_pairs(people: tuple[Person, ...]) -> list[tuple[Person, Person]]:
    by_name = {name_key(person.name): person for person in people}
    pairs, keyboards = [], defaultdict(list)
    for person in people:
        other = by_name.get(name_key(person.partner or ""))
        if other and other.id > person.id and name_key(other.partner or "") == name_key(person.name):
            pairs.append((person, other))
        elif person.kind == "human" and not person.partner:
            keyboards[person.device].append(person)
    return pairs + [
        pair for at_one in keyboards.values() for pair in zip(at_one[::2], at_one[1::2], strict=False)
    ]


def tie_at(state: RoomState, at: int) -> Tie | None:
    return state.tournament.tie_at(at) if state.tournament else None


def no_shows(state: RoomState, at: int) -> list[int]:
    """The seats that a tie waits for: those of people who are away or gone, or else of those not ready."""
    tie, table = tie_at(state, at), state.table(at)
    if not tie or tie.over or table.match:
        return []
    sitters = list(enumerate(map(state.find, table.seats)))
    absent = [seat for seat, sitter in sitters if not sitter or not sitter.here]
    if absent or not (call := table.call):
        return absent
    return [seat for seat, p in sitters if p and not p.level and p.device not in call.commitments]


def number_of(tournament: Tournament, name: str) -> int | None:
    """That person's number, if they have been drawn."""
    return _numbers(tournament.competitors).get(name_key(name))


@lru_cache(maxsize=1)
def _numbers(competitors: tuple[Competitor, ...]) -> dict[str, int]:
    """Each person's number, by the key of their name."""
    return {name_key(each.name): number for number, each in enumerate(competitors) if not each.level}


def names(tournament: Tournament, numbers: Side) -> tuple[str, ...]:
    return tuple(tournament.competitors[number].name for number in numbers)


def side_of(tournament: Tournament, number: int) -> Side:
    """The side that a competitor scores for: their fixed pair, or in a mixer themselves."""
    return (number,) if tournament.style == "mixer" else pair(number // 2)


def pair(number: int) -> Side:
    """The two competitors of that fixed pair."""
    return 2 * number, 2 * number + 1


def rounds_in_all(tournament: Tournament) -> int:
    """How many rounds it has, once it is drawn. A latecomer can lengthen a mixer of four."""
    size = len(tournament.competitors)
    if tournament.over:
        return len(tournament.rounds)
    if tournament.style == "mixer":
        return tournament.length or (3 if size == 4 else USUAL_ROUNDS)
    return (
        (size // 2 - 1).bit_length()
        if tournament.style == "knockout"
        else draws.rounds_of_a_round_robin(size // 2)
    )


def bracket(tournament: Tournament) -> list[list[Meeting]]:
    """A knockout's columns, from the first round to the final. Boxes 2n and 2n + 1 feed box n of the next."""
    if tournament.style != "knockout" or not tournament.competitors:
        return []
    ties: dict[tuple[Side, Side], Tie]
    ties = {(tie.players[0::2], tie.players[1::2]): tie for tie in _ties(tournament)}
    lines = [
        None if line is None else pair(line) for line in draws.knockout(len(tournament.competitors) // 2)
    ]
    columns: list[list[Meeting]] = []
    while len(lines) > 1:
        column = [
            Meeting((one, other), not columns and not other, ties.get((one or (), other or ())))
            for one, other in zip(lines[0::2], lines[1::2], strict=True)
        ]
        columns.append(column)
        lines = [meeting.through for meeting in column]
    return columns


def leaderboard(tournament: Tournament) -> list[Standing]:
    """Every side's standing, the leaders first.

    A knockout goes by how far each pair has come. A round robin goes by wins, then by wins among those who
    are level, then by points difference. A mixer goes by wins, then by points difference.
    """
    lines = _totals(tournament)
    merit: dict[Side, tuple[int, ...]] = {side: (line.won, line.difference) for side, line in lines.items()}
    if tournament.style == "knockout":
        through = [meeting.through for column in bracket(tournament) for meeting in column]
        merit = {side: (through.count(side),) for side in lines}
    elif tournament.style == "round-robin":
        among_level = dict.fromkeys(lines, 0)
        for tie in _ties(tournament):
            if tie.winner is not None:
                winner, loser = tie.players[tie.winner :: 2], tie.players[1 - tie.winner :: 2]
                among_level[winner] += lines[winner].won == lines[loser].won
        merit = {side: (line.won, among_level[side], line.difference) for side, line in lines.items()}
    board: list[Standing] = []
    for _, level in groupby(sorted(lines, key=merit.__getitem__, reverse=True), merit.__getitem__):
        place = len(board) + 1
        board += [replace(lines[side], place=place) for side in level]
    return board


def champions(tournament: Tournament) -> list[Standing]:
    """Everyone in first place, once it is over."""
    return [line for line in leaderboard(tournament) if line.place == 1] if tournament.over else []


def most_feats(tournament: Tournament) -> list[Standing]:
    """Whoever has hung the most jacks or made the most courts, if anyone has any."""
    lines = _totals(tournament).values()
    most = max((line.feats for line in lines), default=0)
    return [line for line in lines if line.feats == most > 0]


def _ties(tournament: Tournament) -> Iterator[Tie]:
    return (tie for round in tournament.rounds for tie in round.ties)


def _totals(tournament: Tournament) -> dict[Side, Standing]:
    """Each side's totals, with no places yet.

    A pair has its result whoever played for it. In a mixer, whoever missed a tie has nothing from it.
    """
    is_mixer = tournament.style == "mixer"
    sums = {side_of(tournament, number): [0, 0, 0, 0] for number in range(len(tournament.competitors))}
    for tie in _ties(tournament):
        for seat in [seat for seat in SEATS if seat not in tie.missed] if is_mixer else (0, 1):
            ours, total = team(seat), sums[side_of(tournament, tie.players[seat])]
            total[0] += tie.over
            total[1] += tie.winner == ours
            total[2] += sum(game.score[ours] - game.score[1 - ours] for game in tie.matches)
            total[3] += sum(game.feats[ours] for game in tie.matches)
    return {side: Standing(side, names(tournament, side), 1, *total) for side, total in sums.items()}
