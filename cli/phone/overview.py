"""A room as the JSON that a television draws. It is made from the `RoomState` alone, which holds no card.

The page is given every line, and decides how many it can show at once. A sheet is one thing to read, with a
`title`: `rows` under `columns`, a run of `names`, `meetings` of two sides, or a bracket's `rounds` of them.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import segno

from cli.phone.messages import isolated
from cli.phone.page_socket import Json
from cli.words import room as of_room
from cli.words import television as words
from cli.words import tournament as of_tournament
from cli.words.phrases import side_name, titled
from p2p.i18n import joined, with_commas
from p2p.net.code import Code
from p2p.room import tournament as read
from p2p.room.state import RoomState, RoomTable, Tie, Tournament, names_of

_MaybeScore = tuple[int, int] | None


def overview(state: RoomState, on_show: int | None, trouble: str = "") -> Json:
    """The message that shows a television the whole room.

    `on_show` is the table whose match is being shown, if any. `trouble` takes the place of the status.
    """
    tournament, rules, best_of = state.tournament, titled(state.rules), state.format.best_of
    tables = list(_ties(state, tournament) if tournament else _tables(state))
    return {
        "type": "overview",
        "title": of_tournament.heading(tournament) if tournament else of_room.title(state.host.name),
        "terms": words.TERMS_OF_A_SERIES.format(rules=rules, number=best_of) if best_of > 1 else rules,
        "status": trouble or _status(state),
        "notices": list(_notices(state, tournament)) if tournament else [],
        "onShow": on_show,
        "oneTable": len(state.tables) == 1 and not tournament,
        "tables": {"title": words.WHO_PLAYS_WHERE, "meetings": tables},
        "standings": _standings(state, tournament) if tournament else _tally(state),
        "queue": None if tournament or state.closed else _queue(state),
        "winners": _champions(tournament) if tournament else _most_wins(state),
    }


def way_in(state: RoomState | None) -> Json:
    """The room's code, and the host's QR code as rows of 0 and 1. With None, there is no way in to show."""
    return {
        "type": "way-in",
        "code": state and state.code and {"ask": words.TYPE, "digits": str(Code(state.code))},
        "qr": state and state.page and {"ask": words.SCAN, "rows": _qr_code(state.page)},
    }


@lru_cache(maxsize=1)
def _qr_code(link: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(link, error="L").matrix_iter(border=3)]


def _status(state: RoomState) -> str:
    tournament = state.tournament
    if state.closed:
        return of_room.CLOSED
    if tournament and not tournament.rounds:
        entered = of_tournament.ENTERED_OF if tournament.size else of_tournament.ENTERED
        return entered.format(number=len(read.entered(state)), size=tournament.size)
    if tournament:
        is_a_break = tournament.held and tournament.rounds[-1].over and not tournament.over
        return of_tournament.ON_A_BREAK.format(host=state.host.name) if is_a_break else ""
    if state.under_way and len(state.tables) == 1:
        return ""
    first = state.table(1)
    wanted = of_room.seats_to_fill(len(first.open_seats)) if first.open_seats and not state.under_way else ""
    return joined(*map(of_room.result, state.results[-1:]), wanted)


def _notices(state: RoomState, tournament: Tournament) -> Iterator[str]:
    """The host's decisions of this round and the last, or at the end all. Then who is late or sitting out."""
    yield from reversed(
        of_tournament.decisions(tournament, 1 if tournament.over else len(tournament.rounds) - 1)
    )
    for at in range(1, len(tournament.ties) + 1):
        if read.no_shows(state, at) and not state.closed:
            yield of_tournament.WAITS_FOR.format(at=at, names=of_tournament.no_shows(state, at))
    byes = tournament.rounds[-1].byes if tournament.rounds and not tournament.over else ()
    if byes and tournament.style != "knockout":  # whose bracket shows them
        yield of_tournament.SITTING_OUT.format(names=with_commas(read.names(tournament, byes)))


def _side(names: Sequence[str]) -> str:
    return side_name(isolated(names))


def _meeting(
    sides: Sequence[str],
    at: int | None = None,
    score: _MaybeScore = None,
    games: _MaybeScore = None,
    won: int | None = None,
) -> Json:
    """Two sides that meet, with their table, score and winner where those are known."""
    return {"sides": sides, "at": at, "score": score, "games": games, "winner": won}


def _tables(state: RoomState) -> Iterator[Json]:
    for table in [table for table in state.tables if not table.empty and not state.closed]:
        names = [person.name if person else words.OPEN_SEAT for person in map(state.find, table.seats)]
        sides, games = (_side(names[0::2]), _side(names[1::2])), table.games if any(table.games) else None
        yield _meeting(sides, table.at, table.match.score if table.match else None, games)


def _ties(state: RoomState, tournament: Tournament) -> Iterator[Json]:
    for table, tie in zip(state.tables, () if tournament.over else tournament.ties, strict=False):
        yield _tie(state, tournament, tie, table)


def _tie(state: RoomState, tournament: Tournament, tie: Tie, table: RoomTable | None) -> Json:
    """A tie as a meeting. It has a `table` while its round lasts, and a finished series shows only games."""
    sides = [_side(read.names(tournament, tie.players[team::2])) for team in (0, 1)]
    games = tie.games if state.format.best_of > 1 and tie.matches else None
    at, live = (table.at, table.match) if table else (None, None)
    if not tie.over:
        return _meeting(sides, at, live.score if live else None, games)
    score = games or next((match.score for match in tie.matches if any(match.score)), None)
    return _meeting(sides, at, score, None, tie.winner)


def _standings(state: RoomState, tournament: Tournament) -> Json:
    """A tournament's sheet: its entries before the draw, and then its bracket or its leaderboard."""
    if not tournament.rounds:
        pairs = [] if tournament.style == "mixer" else read.chosen_pairs(state)
        single = [(person,) for person in read.entered(state) if all(person not in pair for pair in pairs)]
        return {"title": words.ENTRIES, "names": [_side(names_of(side)) for side in (*pairs, *single)]}
    if tournament.style == "knockout":
        return _bracket(state, tournament)
    feats = [words.FEATS[tournament.feat]] if tournament.feat else []
    columns = [words.WON, words.PLAYED, words.POINTS, *feats]
    rows = [
        [line.place, _side(line.names), line.won, line.played, _signed(line.difference), line.feats]
        for line in read.leaderboard(tournament)
    ]
    return {"title": words.LEADERBOARD, "columns": columns, "rows": [row[: 2 + len(columns)] for row in rows]}


def _signed(points: int) -> str:
    return f"{points:+}" if points else "0"


def _bracket(state: RoomState, tournament: Tournament) -> Json:
    tables = {} if tournament.over else dict(zip(tournament.ties, state.tables, strict=False))

    def box(meeting: read.Meeting) -> Json:
        if meeting.tie:
            return _tie(state, tournament, meeting.tie, tables.get(meeting.tie))
        sides = [_side(read.names(tournament, side)) if side else "" for side in meeting.sides]
        return _meeting((sides[0], words.BYE), won=0) if meeting.is_bye else _meeting(sides)

    rounds = [
        {"title": of_tournament.round_name(tournament, number), "meetings": list(map(box, column))}
        for number, column in enumerate(read.bracket(tournament), start=1)
    ]
    return {"title": words.BRACKET, "rounds": rounds, "now": len(tournament.rounds) - 1}


def _tally(state: RoomState) -> Json:
    """The sheet of tonight's wins. Someone who is in their first match has a line too."""
    new = [person for person in state.crowd if person.id in state.places and not person.played]
    people = [*state.tally, *([] if state.closed else new)]
    rows = [
        [1 + sum(other.won > person.won for other in people), _side([person.name]), person.won, person.played]
        for person in people
    ]
    return {"title": words.TONIGHT, "columns": [words.WON, words.PLAYED], "rows": rows}


def _queue(state: RoomState) -> Json | None:
    waiting = isolated(names_of(state.waiting))
    return {"title": words.QUEUE, "names": waiting, "numbered": True} if waiting else None


def _champions(tournament: Tournament) -> Json | None:
    if not (champions := read.champions(tournament)):
        return None
    one_side = words.CHAMPION if tournament.style == "mixer" else words.CHAMPIONS
    return {
        "title": words.JOINT_CHAMPIONS if champions[1:] else one_side,
        "names": [_side(line.names) for line in champions],
        "prizes": of_tournament.winners(tournament)[1:],
    }


def _most_wins(state: RoomState) -> Json | None:
    most = max((person.won for person in state.tally), default=0)
    if not (state.closed and most):
        return None
    names = isolated([person.name for person in state.tally if person.won == most])
    title = words.WINNERS if names[1:] else words.WINNER
    return {"title": title, "names": names, "prizes": [words.MOST_WINS.format(number=most)]}
