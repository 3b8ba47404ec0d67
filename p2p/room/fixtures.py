"""What a match does to its room: a change of players, a result, and being called off."""

from collections.abc import Sequence
from dataclasses import dataclass

from p2p.engine.cards import team
from p2p.room import roster, rotation, seating, tournament_rounds
from p2p.room.state import (
    MAX_LOOSE,
    MAX_PAST,
    MAX_RESULTS,
    Counted,
    Fixture,
    Result,
    RoomState,
    SeriesScore,
    places_at,
)
from p2p.table.lineup import RELIEF_LEVEL, Seat
from p2p.table.outcome import Feat

PRIZE_FEATS = ("court", "hang-jack")  # each game has one


@dataclass(frozen=True)
class Verdict:
    """An ending that counts. `people` has, for each seat, the person who gets its result."""

    people: tuple[str | None, ...]
    winner: int | None
    feats: tuple[Feat, ...] = ()


@dataclass(frozen=True)
class Progress:
    """What a device knows of a match from its own checked copy, and not from anyone's word."""

    seats: Sequence[Seat]
    score: tuple[int, int] = (0, 0)
    plays: bool = False  # this device has a seat in it
    current: bool = True  # the copy is not still being fetched
    stalled: bool = False  # it waits for a device that is not heard
    leavers: frozenset[str] = frozenset()  # those who have left it on purpose
    ended: bool = False
    verdict: Verdict | None = None  # an ending that too few signed has none
    moves: int = 0  # told since the last change above, which tells a slow copy from a stuck one


def follow(state: RoomState, fixture: Fixture, progress: Progress) -> RoomState:
    """Bring the room up to date with one of its matches."""
    at_table = state.table(fixture.at).match == fixture if fixture.at <= len(state.tables) else False
    if at_table and (progress.current or progress.ended):
        state = _follow_seats(state, fixture.at, progress)
        state = state.with_table(fixture.at, match=fixture.but(score=progress.score))
    if not (verdict := progress.verdict):
        return state
    charter = fixture.charter
    keys = {each.name: charter.devices[each.device].key for each in charter.seats if each.device is not None}
    for seat, name in enumerate(verdict.people):
        if name:
            state = roster.credit(state, name, team(seat) == verdict.winner, keys.get(name))
    one, two, three, four = (
        name or seat.name for name, seat in zip(verdict.people, progress.seats, strict=True)
    )
    result = Result(fixture.at, (one, two, three, four), verdict.winner, progress.score)
    state = _put_behind(state, fixture).but(played=state.played + 1)
    if at_table and state.tournament:
        state = _count_in_the_tie(_clear(state, fixture.at, absentees=False), result, verdict)
    elif at_table:
        state, result = _end_turn(state, result)
    return state.but(results=(*state.results, result)[-MAX_RESULTS:])


def adopt(state: RoomState, fixture: Fixture) -> RoomState:
    """List a match that was begun under another host: at its table, if the same people still sit there."""
    if state.is_past(fixture.id) or any(fixture.id == other.id for other in state.fixtures):
        return state
    if not is_genuine(state, fixture):
        return state
    fixture = Fixture(fixture.data, fixture.at)
    people = [seat.name if seat.kind != "bot" else None for seat in fixture.charter.seats]
    for table in state.tables:
        if not table.match and people == [p.name if p.kind != "bot" else None for p in state.seated(table)]:
            return state.with_table(table.at, match=fixture.but(at=table.at), call=None, asked=False)
    return _set_loose(state, fixture)


def call_off(state: RoomState, at: int) -> RoomState:
    """Free a table. Its match still counts, should its players finish it after all."""
    if not (fixture := state.table(at).match):
        return state
    return _clear(_set_loose(state, fixture), at, absentees=True)


def is_genuine(state: RoomState, fixture: Fixture) -> bool:
    """Whether each known person in it played from their own device, so that no guest has made it up."""
    charter = fixture.charter
    return all(
        seat.device is None or charter.devices[seat.device].key in (person.device, person.former)
        for seat in charter.seats
        if seat.kind != "bot" and (person := state.named(seat.name))
    )


def _follow_seats(state: RoomState, at: int, progress: Progress) -> RoomState:
    """Seat at a table whoever now plays its match, after any change of players."""
    for place, seat in zip(places_at(state.table(at)), progress.seats, strict=True):
        sitter, newcomer = state.sitter(place), state.named(seat.name)
        assert sitter
        if seat.kind == "bot" and sitter.kind != "bot":
            state = seating.call_in_bot(state, place, seat.level or RELIEF_LEVEL)
        elif seat.kind != "bot" and newcomer and not state.in_play(newcomer.id):
            state = seating.put(state, place, newcomer.id)
        if sitter.name in progress.leavers and sitter.id not in state.places:
            state = seating.look_on(state, sitter.id)
    return state


def _end_turn(state: RoomState, result: Result) -> tuple[RoomState, Result]:
    """Count a result in its table's series, and rotate the players if that decides it."""
    table, winner = state.table(result.at), result.winner
    games = table.games[0] + (winner == 0), table.games[1] + (winner == 1)
    series = SeriesScore(table.seats, games, winner is None or 2 * max(games) > state.format.best_of)
    players = state.seated(table)
    state = _clear(state.with_table(table.at, series=series), table.at, absentees=False)
    if not series.decided:
        return state, result
    return rotation.after_series(state, table.at, players, winner), result.but(games=games)


def _count_in_the_tie(state: RoomState, result: Result, verdict: Verdict) -> RoomState:
    """Count a result in its tournament's tie. A match with no winner is played again."""
    if not state.tournament or result.winner is None:
        return state
    teams = []
    for name in PRIZE_FEATS:
        if made := [feat.team for feat in verdict.feats if feat.name == name]:
            state, teams = state.but(tournament=state.tournament and state.tournament.but(feat=name)), made
    match = Counted(result.winner, result.score, (teams.count(0), teams.count(1)))
    return tournament_rounds.count(state, result.at, match)


def _clear(state: RoomState, at: int, absentees: bool) -> RoomState:
    """Open the seats of those who have gone or came for one match, and with `absentees` of anyone away."""
    state = state.with_table(at, match=None)
    for place, person in zip(places_at(state.table(at)), state.seated(state.table(at)), strict=True):
        if person.once:
            state = roster.depart(state, person.id)
        if person.presence == "gone" or (absentees and not person.here):
            state = seating.release(state, place)
    return state


def _set_loose(state: RoomState, fixture: Fixture) -> RoomState:
    """List a match at no table. If there are too many such, the oldest is given up."""
    if len(state.loose) == MAX_LOOSE:
        state = _put_behind(state, state.loose[0])
    return state.but(loose=(*state.loose, fixture))


def _put_behind(state: RoomState, fixture: Fixture) -> RoomState:
    """Mark a match as past, so that it is never listed again."""
    loose = tuple(other for other in state.loose if other.id != fixture.id)
    return state.but(loose=loose, past=(state.past + fixture.id[:8])[-8 * MAX_PAST :])
