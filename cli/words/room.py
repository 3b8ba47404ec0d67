"""What a room says to the people in it."""

from collections.abc import Sequence

from cli.words.phrases import count, joined, listed
from p2p.room.evening import Evening, Result, Standing, Talk

LEAVE_THE_QUEUE = "leave the queue"
JOIN_THE_QUEUE, JUST_WATCH, GIVE_UP_SEAT = "queue for a seat", "just watch", "give my seat to the queue"
AGREE, YES, NO, TAKE_IT_BACK = "play by these rules", "let them in", "no", "take that back"
GO_ON = "go on"
BACK_TO_THE_ROOM, THE_ROOM, GO_TO_IT, ALL_HANDS = "go back to the room", "room", "go to it", "all hands"
CLOSE_IT, CALL_IT_OFF = "close it", "call the match off"
SIT_AT, STAND_IN_FOR = "sit at seat {seat}", "stand in for {name}"
SERIES, QUEUE, HANDS_OF = "Series", "Queue", "The hands of deal {deal}"
PRESS = "To {label}, press {key} at the table, or type {word} under --plain."

HOST_AWAY = "The host does not answer. Trying again…"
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
CARRIED_ON = "Someone has stood in. The match goes on from the same score, after a new cut."
ALL_GONE = "Nobody at the table answers."
CODE_SPENT = "There were too many wrong guesses, so the code no longer works. People has a New code."

ASKS_TO_STAND_IN = "{name} asks to stand in for {sitter}, from the next deal."
YOU_ASKED = "You have asked to stand in for {sitter}. If the table agrees, you play from the next deal."
STANDS_IN = "The table agrees: {name} stands in for {sitter} from the next deal."
NO_STAND_IN = "The match goes on without {name} standing in."

LEAVE_THE_ROOM, CLOSE_THE_ROOM = "Leave the room?", "Close the room, and send its guests away?"
END_THE_EVENING = "End the evening? Its series and its queue are not kept."
TALLY_GOES = "The code and the queue go with it. fourhand standings adds up the records."
COME_AGAIN = "You can come back with the same code, and keep your line in the tally."
MATCH_GOES_ON = "The match goes on without you, but the queue must wait."
SAVED = "The room is saved. To open it again, with the same code, run: fourhand resume"

_GETTING_UP = {  # with no series, and with one
    "losers": ("Losers get up after a match.", "Losers get up after a best of {}."),
    "all": ("All four get up after a match.", "All four get up after a best of {}."),
    "none": ("Nobody gets up after a match.", "Nobody gets up after a best of {}."),
}


def title(host: str) -> str:
    return f"{host}'s room"


def in_line(place: int) -> str:
    return NEXT_IN_LINE if place == 1 else f"You are number {place} in the queue."


def in_line_by_name(name: str, place: int) -> str:
    return f"{name} is number {place} in the queue."


def seats_to_fill(free: int) -> str:
    return f"Waiting for {count(free, 'more player')}."


def partnered(partner: str | None) -> str:
    return f"You have a seat, with {partner} as your partner." if partner else "You have a seat."


def not_ready(names: Sequence[str]) -> str:
    return f"Waiting for {listed(names)} to be ready."


def new_rules(evening: Evening, rules: str) -> str:
    """All that a yes agrees to."""
    changed = (
        f"{evening.host} has changed the rules: {rules}; hints {'on' if evening.terms.hints else 'off'}."
    )
    return joined(changed, _head_start(evening))


def _head_start(evening: Evening) -> str:
    a, b = evening.opening.score
    return f"It starts from {a} for team A and {b} for team B." if (a or b) and not evening.playing else ""


def last_match(result: Result) -> str:
    if result.winner is None:
        return "The last match had no winner."
    winners, losers = (listed(result.names[team::2]) for team in (result.winner, 1 - result.winner))
    return f"{winners} beat {losers}, {result.score[result.winner]}–{result.score[1 - result.winner]}."


def games(ours: int, theirs: int) -> str:
    return f"games {ours}–{theirs}"


def series_so_far(best_of: int, ours: int, theirs: int) -> str:
    return f"Best of {best_of}: {games(ours, theirs)}."


def series_won(names: Sequence[str], games: tuple[int, int]) -> str:
    team = games.index(max(games))
    return f"{listed(names[team::2])} took the series, {max(games)}–{min(games)}."


def tagged(name: str, tag: str) -> str:
    return f"{name} ({tag})" if tag else name


def side(team: int, names: Sequence[str | None]) -> str:
    taken = list(filter(None, names))
    return f"Team {'AB'[team]}: " + (listed([*taken, "an open seat"][:2]) if taken else "two open seats")


def where(evening: Evening, name: str) -> str:
    if not evening.person(name).here:
        return "away"
    if name in evening.seats:
        return f"seat {evening.seat_of(name)}"
    return f"number {place} in the queue" if (place := evening.place_of(name)) else "watching"


def customs(evening: Evening) -> list[str]:
    """What a guest agrees to besides the rules."""
    format = evening.format
    lines = ["Hints are on for everyone." if evening.terms.hints else "Hints are off for everyone."]
    lines.append(_head_start(evening))
    if evening.several:
        lines.append(_GETTING_UP[format.rotate][format.best_of > 1].format(format.best_of))
    return [joined(*lines), *filter(None, [phone_note(evening)])]


def phone_note(evening: Evening) -> str:
    has_phones = any(person.kind == "phone" for person in evening.people)
    return "The computer that serves a phone knows that seat's cards." if has_phones else ""


def standing_by(queue: Sequence[str], onlookers: Sequence[str]) -> str:
    groups = {"Queue": queue, "Watching": onlookers}
    return joined(*(f"{group}: {', '.join(names)}." for group, names in groups.items() if names))


def watching(names: Sequence[str]) -> str:
    return f"{listed(names)} are watching." if names[1:] else f"{names[0]} is watching."


def tally(lines: Sequence[Standing]) -> str:
    wins = ", ".join(f"{line.name} {line.won} of {line.played}" for line in lines)
    return f"Won: {wins}." if wins else ""


def won_of(line: Standing) -> str:
    return f"{line.name} has won {line.won} of {line.played}."


def said(line: Talk) -> str:
    return f"{line.name}: “{line.text}”"
