"""A tournament from round to round: the draw, the seats that follow from it, and what a result does.

Each function takes a room that has a tournament, and returns it as it is afterwards.
"""

from random import Random
from typing import Any

from p2p.engine.cards import SEATS
from p2p.room import draws, seating
from p2p.room.state import (
    MAX_KNOWN,
    Competitor,
    Counted,
    Person,
    Place,
    RoomState,
    RoomTable,
    Round,
    SeriesScore,
    Tie,
    Tournament,
    places_at,
)
from p2p.room.tournament import chosen_pairs, entered, number_of, rounds_in_all
from p2p.text import bot_name

FEWEST = 4  # people


def can_draw(state: RoomState) -> bool:
    """Whether a round is still to come, the last is over, and there are people enough."""
    tournament = state.tournament
    if not tournament or tournament.over or is_played_out(state) or not all(t.over for t in tournament.ties):
        return False
    return bool(tournament.rounds and tournament.style != "mixer") or len(_available(state)) >= FEWEST


def is_played_out(state: RoomState) -> bool:
    """Whether its last round is over."""
    tournament = state.tournament
    if not tournament or not tournament.rounds or not tournament.rounds[-1].over:
        return False
    if tournament.style == "mixer" and not tournament.length:
        people = [number_of(tournament, person.name) for person in _available(state)]
        drawn = [number for number in people if number is not None]
        if len(drawn) == len(people) >= FEWEST and draws.all_have_partnered(drawn, _fours(tournament)):
            return True
    return len(tournament.rounds) >= rounds_in_all(tournament)


def draw_round(state: RoomState, seed: bytes) -> RoomState:
    """Draw the next round, if `can_draw`. Only the first takes the `seed`."""
    if not (tournament := state.tournament) or not can_draw(state):
        return state
    if not tournament.rounds:
        tournament = tournament.but(seed=seed)
    if tournament.style == "mixer":
        tournament = _with_latecomers(tournament, _available(state))
        numbers = (number_of(tournament, person.name) for person in _available(state))
        field = sorted(number for number in numbers if number is not None)
        fours = draws.mixer(field, _fours(tournament), rounds_in_all(tournament), tournament.seed)
    else:
        tournament = tournament if tournament.rounds else _with_pairs(tournament, state)
        field, fours = _may_have_a_bye(tournament), tournament.fixed_draw(len(tournament.rounds))
    byes = tuple(number for number in field if all(number not in four for four in fours))
    rounds = (*tournament.rounds, Round(tuple(map(Tie, fours)), byes))
    more = (RoomTable(at) for at in range(len(state.tables) + 1, len(fours) + 1))
    state = state.but(tournament=tournament.but(rounds=rounds, held=False), tables=(*state.tables, *more))
    return fill_seats(state)


def fill_seats(state: RoomState) -> RoomState:
    """Seat every tie that is still to be played, and nobody else. A no-show's seat stays open."""
    assert state.tournament
    tournament = state.tournament
    for at in [table.at for table in state.tables if not table.match]:
        if not (tie := tournament.tie_at(at)) or tie.over:
            state = clear_table(state, at)
            continue
        for place in places_at(state.table(at)):
            state = _fill_seat(state, tournament, tie, place)
        series = SeriesScore(state.table(at).seats, tie.games, False) if tie.matches else None
        state = state.with_table(at, series=series)
    return state


def clear_table(state: RoomState, at: int) -> RoomState:
    """Empty a table's seats. Its people are still entered, and have lost nothing by getting up."""
    for person in state.seated(state.table(at)):
        state = seating.release(state, state.places[person.id]).with_person(person.id, notice=person.notice)
    return state.with_table(at, series=None)


def count(state: RoomState, at: int, match: Counted) -> RoomState:
    """Add a match to the tie at that table."""
    assert state.tournament
    if not (tie := state.tournament.tie_at(at)) or tie.over:
        return state
    tie = tie.but(matches=(*tie.matches, match))
    is_won = 2 * tie.games[match.winner] > state.format.best_of
    return with_tie(state, at, matches=tie.matches, over=is_won, winner=match.winner if is_won else None)


def with_tie(state: RoomState, at: int, **changes: Any) -> RoomState:
    """Change a tie of the latest round. That reopens a tournament that was over."""
    assert state.tournament
    *earlier, latest = state.tournament.rounds
    ties = tuple(
        tie.but(**changes) if number == at else tie for number, tie in enumerate(latest.ties, start=1)
    )
    return state.but(tournament=state.tournament.but(rounds=(*earlier, latest.but(ties=ties)), over=False))


def _fill_seat(state: RoomState, tournament: Tournament, tie: Tie, place: Place) -> RoomState:
    """Give a seat to its competitor or their stand-in, or open it if neither can have it."""
    competitor, sitter = tournament.competitors[tie.players[place.seat]], state.sitter(place)
    if place.seat in tie.missed:
        return state if sitter else seating.call_in_bot(state, place, tournament.level)
    if competitor.level:
        if sitter and sitter.level:
            return state
        state = seating.call_in_bot(state, place, competitor.level)
        return state.with_person(state.next_id - 1, name=competitor.name)
    person = state.named(competitor.name)
    if person and person is sitter:
        return state
    if person and (person.id in state.queue or person.id in state.places) and not state.in_play(person.id):
        return seating.put(state, place, person.id)
    return seating.release(state, place)


def _available(state: RoomState) -> list[Person]:
    """Whom a draw takes. A phone may be only asleep, so the away are left out once they miss a tie."""
    tournament = state.tournament
    if not tournament or not tournament.rounds:
        return entered(state)
    came = {tie.players[seat] for tie in tournament.ties for seat in SEATS if seat not in tie.missed}
    came.update(tournament.rounds[-1].byes)
    has_room = len(tournament.competitors) + len(state.crowd) <= MAX_KNOWN
    numbers = ((person, number_of(tournament, person.name)) for person in entered(state))
    return [p for p, number in numbers if number in came or (p.here and (has_room or number is not None))]


def _with_latecomers(tournament: Tournament, people: list[Person]) -> Tournament:
    """The tournament with these people as competitors, if they are not yet."""
    new = (Competitor(person.name) for person in people if number_of(tournament, person.name) is None)
    return tournament.but(competitors=(*tournament.competitors, *new))


def _with_pairs(tournament: Tournament, state: RoomState) -> Tournament:
    """The tournament with everyone who has entered as a competitor, in fixed pairs.

    Those who have chosen no partner are drawn one, and the pairs are put in a random order.
    """
    luck, people = Random(tournament.seed), entered(state)
    pairs = [[Competitor(one.name), Competitor(other.name)] for one, other in chosen_pairs(state)]
    single = [each for p in people if (each := Competitor(p.name)) and all(each not in two for two in pairs)]
    luck.shuffle(single)
    if len(single) % 2:
        single.append(Competitor(bot_name(0, (person.name for person in people)), tournament.level))
    pairs += (single[at : at + 2] for at in range(0, len(single), 2))
    luck.shuffle(pairs)
    return tournament.but(competitors=tuple(competitor for two in pairs for competitor in two))


def _may_have_a_bye(tournament: Tournament) -> list[int]:
    """The competitors in fixed pairs who have a bye if this round does not draw them.

    In a knockout only the first round has byes.
    """
    is_everyone = tournament.style == "round-robin" or not tournament.rounds
    return list(range(len(tournament.competitors))) if is_everyone else []


def _fours(tournament: Tournament) -> list[list[draws.Four]]:
    """Who played at each table, round by round."""
    return [[tie.players for tie in round.ties] for round in tournament.rounds]
