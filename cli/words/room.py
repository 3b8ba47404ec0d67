"""What a room says to the people in it."""

from collections.abc import Sequence

from cli.words import tournament
from cli.words.menus import TEAMS
from cli.words.phrases import as_a_bot, count, joined, titled
from cli.words.scoreboard import PLAYED, WON, Board, BoardRow, scoreboard
from cli.words.voice import Score
from p2p.engine import Rules
from p2p.engine.cards import team
from p2p.i18n import listed
from p2p.room.room import Talk
from p2p.room.state import Notice, Person, Result, RoomState, Table

LEAVE_THE_QUEUE = "leave the queue"
JOIN_THE_QUEUE, JUST_WATCH, GIVE_UP_SEAT = "queue for a seat", "just watch", "give my seat to the queue"
AGREE, PLAY_ANYWAY, TAKE_IT_BACK = (
    "play by these rules",
    "play all the same",
    "take back my request for a seat",
)
GO_ON = "go on"
BACK_TO_THE_ROOM, THE_ROOM, GO_TO_IT, ALL_HANDS = "go back to the room", "room", "go to it", "all hands"
CLOSE_IT, CALL_IT_OFF = "close it", "call the match off"
TAKE_OVER, START_WITHOUT, ADD_A_TABLE = "take the room over", "start without them", "open another table"
SAME_PERSON, ANOTHER_PERSON = "it is the same person", "it is someone else"
SIT_AT, SIT_IN_PLACE_OF = "sit in team {team}", "sit in place of {name}"
STAND_IN_FOR, WATCH_TABLE = "stand in for {name}", "watch table {at}"
SERIES, QUEUE, TABLE, TABLE_NUMBER = "Series", "Queue", "Table", "table {at}"
BEST_OF = "Best of {matches}."
SERIES_GOES_ON, SERIES_DECIDED = (
    "The best of {matches} goes on.",
    "That takes the series, a best of {matches}.",
)
HANDS_OF = "The hands of deal {deal}"
PRESS = "To {label}, press {key} at the table, or type {word} under --plain."

HOST_AWAY = "Waiting for {host}, the host, who does not answer."
HOST_GONE = (
    "{host}, the host, has been gone a while. Any laptop can carry on with the same code, queue and tally."
)
NOBODY_ANSWERS = "Neither {host} nor anyone else is running the room. It has probably closed."
DESERTED = "Nobody is running the room any more. It closed while this computer was away."
CLOSED = "The room has closed."
PLAYING = "You are playing."
OTHERS_PLAY_ON = "Your game is over, but the others are still at theirs."
WATCHING = "You are watching."
MATCH_ON = "A match is being played."
STARTING = "The match is about to start."
HOST_STARTS = "{host} starts the match."
NEXT_IN_LINE = "You are next in the queue."
SEAT_READY = "Your seat is ready."
SEAT_NOT_FREE = "That seat is not yours to take just now. The host can move people."
NEXT_MATCH_WAITS = "The next match is waiting for you, in the room."
NO_QUEUE = "Nobody is waiting or watching."
CODE_SPENT = "There were too many wrong guesses, so the code no longer works. People has a New code."
EXPOSED = "One computer would run the other three seats, so it could work out your hand."
ARE_YOU = "Are you the {name} who was here?"
CLAIM_WAITS = "Waiting for {host} to confirm that you are the {name} who was here."
NOTICES: dict[Notice | None, str] = {
    "seat lost": "The table could not wait for you, so your seat has gone to someone else.",
    "place lost": "The room filled up while you were away, so you lost your place in the queue.",
    "removed": "The host removed you from the room.",
    "replaced": "You have come back on another device, which now has your place.",
}

LEAVE_THE_ROOM, CLOSE_THE_ROOM = "Leave the room?", "Close the room, and send its guests away?"
END_THE_EVENING = "End the evening? Its series and its queue are not kept."
TALLY_GOES = "The code and the queue go with it. fourhand standings adds up the records."
COME_AGAIN = "You can come back with the same code, and keep your line in the tally."
HANDS_OVER = "{name} becomes the host, with the same code, queue and tally."
MATCH_GOES_ON = "The match goes on without you, but the queue must wait."
SAVED = "The room is saved. To open it again, with the same code, run: fourhand resume"

A_FEW = 8  # names, past which a list says how many more there are

_GETTING_UP = {  # with no series, and with one
    "losers": ("Losers get up after a match.", "Losers get up after a best of {}."),
    "all": ("All four get up after a match.", "All four get up after a best of {}."),
    "none": ("Nobody gets up after a match.", "Nobody gets up after a best of {}."),
}


def title(host: str) -> str:
    return f"{host}'s room"


def new_host(name: str, is_you: bool) -> str:
    return "You are now the host." if is_you else f"{name} is now the host."


def in_line(place: int) -> str:
    return NEXT_IN_LINE if place == 1 else f"You are number {place} in the queue."


def in_line_by_name(name: str, place: int) -> str:
    return f"{name} is number {place} in the queue."


def seats_to_fill(free: int) -> str:
    return f"Waiting for {count(free, 'more player')}."


def partnered(partner: str | None, at: int | None) -> str:
    """`at` is the table, if the room has several."""
    seat = f"You have a seat at table {at}" if at else "You have a seat"
    return f"{seat}, with {partner} as your partner." if partner else f"{seat}."


def not_ready(state: RoomState, table: Table, late: Sequence[Person]) -> str:
    names = listed(person.name if person.here else tagged(person.name, "away") for person in late)
    if len(state.tables) > 1:
        return f"Table {table.at} is waiting for {names} to be ready."
    return f"Waiting for {names} to be ready."


def abandoned(state: RoomState, table: Table) -> str:
    people = [person.name for person in state.seated(table) if person.kind != "bot"]
    return (
        f"The match of {listed(people)} is not being played here."
        if people
        else "Nobody is playing the match."
    )


def claim(state: RoomState, newcomer: Person) -> str:
    assert newcomer.claims is not None
    old = state.person(newcomer.claims)
    if old.here:
        return f"{newcomer.name} has come in as {old.name}, who is still here on another device. Is that so?"
    return f"{newcomer.name} has come in as the {old.name} who was here before. Is that so?"


def exposed(name: str) -> str:
    return f"One computer would run the other three seats, so it could work out {name}'s hand."


def new_rules(state: RoomState, rules: str) -> str:
    """All that a yes agrees to."""
    changed = (
        f"{state.host.name} has changed the rules: {rules}; hints {'on' if state.terms.hints else 'off'}."
    )
    return joined(changed, head_start(state))


def head_start(state: RoomState) -> str:
    """The score that the next match starts from, or nothing if that is 0 to 0."""
    a, b = state.opening_score
    return f"It starts from {a} for team A and {b} for team B." if (a or b) and not state.under_way else ""


def result(ended: Result) -> str:
    """In one line, for a list of matches. The winners' figures come first, of the series too."""
    if (winner := ended.winner) is None:
        return "The match had no winner."
    winners, losers = (listed(ended.names[team::2]) for team in (winner, 1 - winner))
    score = f"{ended.score[winner]}–{ended.score[1 - winner]}"
    if ended.games and sum(ended.games) > 1:
        games = f"{ended.games[winner]}–{ended.games[1 - winner]}"
        return f"{winners} beat {losers}, {score}, and took the series {games}."
    return f"{winners} beat {losers}, {score}."


def headline(ended: Result) -> str:
    """For above a scoreboard, which has the figures."""
    if ended.winner is None:
        return "The last match had no winner."
    winners = listed(ended.names[ended.winner :: 2])
    return (
        f"{winners} took the series." if ended.games and sum(ended.games) > 1 else f"{winners} won the match."
    )


def result_board(state: RoomState, ended: Result, viewer: Person | None, games: Score | None) -> Board:
    """The viewer's team comes first, as it did at the table. The room knows every name but a bot's."""
    names = [name if state.named(name) else as_a_bot(name) for name in ended.names]
    first = team(ended.names.index(viewer.name)) if viewer and viewer.name in ended.names else 0
    return scoreboard([names[0::2], names[1::2]], first, ended.score, ended.winner, games)


def games(ours: int, theirs: int) -> str:
    return f"games {ours}–{theirs}"


def series_so_far(best_of: int, ours: int, theirs: int) -> str:
    return f"Best of {best_of}: {games(ours, theirs)}."


def tagged(name: str, tag: str) -> str:
    return f"{name} ({tag})" if tag else name


def side(team: int, names: Sequence[str | None]) -> str:
    return f"Team {'AB'[team]}: {_pair(names)}"


def _pair(names: Sequence[str | None]) -> str:
    taken = list(filter(None, names))
    return listed([*taken, "an open seat"][:2]) if taken else "two open seats"


def _in_a_seat(person: Person) -> str:
    return as_a_bot(person.name) if person.kind == "bot" else person.name


def tables(state: RoomState) -> list[str]:
    """A line for each table in use, in a room that has several."""
    if state.tournament:
        return tournament.round_lines(state, len(state.tournament.rounds)) if state.tournament.rounds else []
    lines = []
    for table in [table for table in state.tables if not table.empty and len(state.tables) > 1]:
        names = [_in_a_seat(person) if person else None for person in map(state.find, table.seats)]
        score = ", {}–{}".format(*table.match.score) if table.match else ""
        lines.append(f"Table {table.at}: {_pair(names[0::2])} against {_pair(names[1::2])}{score}.")
    return lines


def where(state: RoomState, person: Person) -> str:
    if not person.here:
        return "away"
    if place := state.places.get(person.id):
        side = f"team {TEAMS[team(place.seat)]}"
        return f"table {place.at}, {side}" if len(state.tables) > 1 else side
    if state.is_between_ties(person.id):
        return "entered"
    return f"number {number} in the queue" if (number := state.place_in_queue(person.id)) else "watching"


def house_rules(rules: Rules) -> int:
    """How many there are. A longer or shorter match is not one."""
    return len(rules.overrides.keys() - {"target"})


def rules_in_a_line(rules: Rules) -> str:
    own = house_rules(rules)
    return f"{titled(rules)}, first to {rules.target}" + (
        f", with {count(own, 'house rule')}." if own else "."
    )


def customs(state: RoomState) -> list[str]:
    """What a guest agrees to besides the rules."""
    format = state.format
    lines = ["Hints are on for everyone." if state.terms.hints else "Hints are off for everyone."]
    lines.append(head_start(state))
    if state.tournament:
        lines.append(tournament.about(state.tournament, format.best_of))
    elif state.several:
        lines.append(_GETTING_UP[format.rotate][format.best_of > 1].format(format.best_of))
    return [joined(*lines), *filter(None, [phone_note(state)])]


def phone_note(state: RoomState) -> str:
    has_phones = any(person.kind == "phone" for person in state.crowd)
    return "The computer that serves a phone knows that seat's cards." if has_phones else ""


def first_few(names: Sequence[str]) -> str:
    more = len(names) - A_FEW
    return f"{', '.join(names[:A_FEW])} and {more} more" if more > 1 else ", ".join(names)


def standing_by(queue: Sequence[str], onlookers: Sequence[str]) -> str:
    groups = {"Queue": queue, "Watching": onlookers}
    return joined(*(f"{group}: {', '.join(names)}." for group, names in groups.items() if names))


def watching(names: Sequence[str]) -> str:
    if len(names) > A_FEW + 1:
        return f"{first_few(names)} are watching."
    return f"{listed(names)} are watching." if names[1:] else f"{names[0]} is watching."


def tally(people: Sequence[Person]) -> list[str]:
    """The lines of a table."""
    rows = tuple(BoardRow(person.name, (person.won, person.played)) for person in people)
    return Board((WON, PLAYED), rows).lines() if rows else []


def said_from_the_side(line: Talk) -> str:
    return f"{line.name} (watching): “{line.text}”"


def said(line: Talk) -> str:
    return f"{line.name}: “{line.text}”"
