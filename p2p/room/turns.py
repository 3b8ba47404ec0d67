"""What the end of a match does to a room: the tally, the series, and who gets up."""

from p2p.engine.cards import SEATS, team
from p2p.room import seating
from p2p.room.evening import MAX_RESULTS, MAX_STANDINGS, Evening, Person, Result, Series, Standing
from p2p.table.charter import Opening


def finish(evening: Evening, result: Result) -> Evening:
    series, players = _series(evening, result), evening.seated
    evening = evening.but(
        played=evening.played + 1,
        results=(*evening.results, result)[-MAX_RESULTS:],
        tally=_tally(evening, result),
        series=series,
    )
    evening = clear_table(evening)
    return _rotate(evening, players, result.winner) if series.decided else evening


def clear_table(evening: Evening) -> Evening:
    """The match is over or called off. Whoever left it and has not come back is not waited for."""
    left = [seat for seat in evening.dropped if (person := evening.at(seat)) and not person.here]
    going = [person.name for person in evening.seated if person.once]
    evening = evening.but(playing=None, addresses=(), dropped=(), stand_in=None, called=None, ready=())
    evening = evening.but(opening=Opening())
    for seat in left:
        evening = seating.release(evening, seat)
    for name in going:
        evening = seating.depart(evening, name)
    return evening


def _series(evening: Evening, result: Result) -> Series:
    """A single match is a series of one."""
    ours, theirs = evening.games or (0, 0)
    games = ours + (result.winner == 0), theirs + (result.winner == 1)
    return Series(result.names, games, result.winner is None or 2 * max(games) > evening.format.best_of)


def _tally(evening: Evening, result: Result) -> tuple[Standing, ...]:
    """By name, so that someone who goes out and comes back keeps their line."""
    lines = {line.name.casefold(): line for line in evening.tally}
    for seat, person in zip(SEATS, evening.seated, strict=True):
        if person.kind != "bot":
            old = lines.get(person.name.casefold(), Standing(person.name, 0, 0))
            won = old.won + (team(seat) == result.winner)
            lines[person.name.casefold()] = Standing(person.name, old.played + 1, won)
    return tuple(sorted(lines.values(), key=lambda line: (-line.won, line.played, line.name))[:MAX_STANDINGS])


def _rotate(evening: Evening, players: list[Person], winner: int | None) -> Evening:
    """Open seats and bots' seats go first. Then one player gets up for each person who is still waiting."""
    evening = seating.serve_queue(evening)
    stayed = [seat for seat in SEATS if evening.seats[seat] == players[seat].name]
    for seat in stayed:
        evening = seating.amend(evening, players[seat].name, turns=players[seat].turns + 1)
    liable = {"none": [], "losers": [seat for seat in stayed if team(seat) != winner], "all": stayed}
    rising = sorted(
        liable[evening.format.rotate],
        key=lambda seat: (-players[seat].turns, team(seat) == winner, players[seat].since),
    )
    for seat, name in zip(rising, evening.waiting, strict=False):
        evening = seating.put(evening, seat, name)
    return evening
