"""What a room says to the people in it."""

from collections.abc import Sequence

from cli.words import tournament
from cli.words.menus import TEAMS
from cli.words.phrases import A_HANDFUL, as_a_bot, titled
from cli.words.scoreboard import PLAYED, WON, Board, BoardRow, scoreboard
from cli.words.voice import Score
from p2p.engine import Rules
from p2p.engine.cards import team
from p2p.i18n import _, joined, listed, ngettext, pgettext, verbatim, with_commas
from p2p.room.room import RoomTalk
from p2p.room.state import Notice, Person, Result, RoomState, RoomTable

LEAVE_THE_QUEUE = _("leave the queue")
JOIN_THE_QUEUE, JUST_WATCH, GIVE_UP_SEAT = (
    _("queue for a seat"),
    _("just watch"),
    _("give my seat to the queue"),
)
AGREE, PLAY_ANYWAY, TAKE_IT_BACK = (
    _("play by these rules"),
    _("play all the same"),
    _("take back my request for a seat"),
)
GO_ON = _("go on")
BACK_TO_THE_ROOM, THE_ROOM, GO_TO_IT, ALL_HANDS = (
    _("go back to the room"),
    pgettext("a button", "room"),
    _("go to it"),
    _("all hands"),
)
CLOSE_IT, CALL_IT_OFF = _("close it"), _("call the match off")
TAKE_OVER, START_WITHOUT, ADD_A_TABLE = (
    _("take the room over"),
    _("start without them"),
    _("open another table"),
)
SAME_PERSON, ANOTHER_PERSON = _("it is the same person"), _("it is someone else")
SIT_AT, SIT_IN_PLACE_OF = _("sit in team {team}"), _("sit in place of {name}")
STAND_IN_FOR, WATCH_TABLE = _("stand in for {name}"), _("watch table {at}")
SERIES, QUEUE, TABLE, TABLE_NUMBER = (
    _("Series"),
    pgettext("those who wait for a seat", "Queue"),
    pgettext("where four people play", "Table"),
    _("table {at}"),
)
BEST_OF = _("Best of {matches}.")
SERIES_GOES_ON, SERIES_DECIDED = (
    _("The best of {matches} goes on."),
    _("That takes the series, a best of {matches}."),
)
HANDS_OF = _("The hands of deal {deal}")
# Translators: {label} is the label of an action, such as "just watch".
PRESS = _("To {label}, press {key} at the table, or type {word} under --plain.")

HOST_AWAY = _("Waiting for {host}, the host, who does not answer.")
HOST_GONE = _(
    "{host}, the host, has been gone a while. Any laptop can carry on with the same code, queue and tally."
)
NOBODY_ANSWERS = _("Neither {host} nor anyone else is running the room. It has probably closed.")
DESERTED = _("Nobody is running the room any more. It closed while this computer was away.")
CLOSED = _("The room has closed.")
PLAYING = _("You are playing.")
OTHERS_PLAY_ON = _("Your game is over, but the others are still at theirs.")
WATCHING = _("You are watching.")
MATCH_ON = _("A match is being played.")
STARTING = _("The match is about to start.")
NO_WINNER = _("The last match had no winner.")
HOST_STARTS = _("{host} starts the match.")
NEXT_IN_LINE = _("You are next in the queue.")
SEAT_READY = _("Your seat is ready.")
SEAT_NOT_FREE = _("That seat is not yours to take just now. The host can move people.")
NEXT_MATCH_WAITS = _("The next match is waiting for you, in the room.")
NO_QUEUE = _("Nobody is waiting or watching.")
CODE_SPENT = _("There were too many wrong guesses, so the code no longer works. People has a New code.")
EXPOSED = _("One computer would run the other three seats, so it could work out your hand.")
GIVE_UP_FOR_GOOD, LOSE_YOUR_PLACE = _("Give up your seat?"), _("Leave the queue?")
SEAT_GOES_TO = _("{name} takes it at once, and you would have to queue for another.")
BACK_OF_THE_QUEUE = _("If you queue again, you go to the back.")
ARE_YOU = _("Are you the {name} who was here?")
CLAIM_WAITS = _("Waiting for {host} to confirm that you are the {name} who was here.")
NOTICES: dict[Notice | None, str] = {
    "seat lost": _("The table could not wait for you, so your seat has gone to someone else."),
    "place lost": _("The room filled up while you were away, so you lost your place in the queue."),
    "removed": _("The host removed you from the room."),
    "replaced": _("You have come back on another device, which now has your place."),
}

LEAVE_THE_ROOM, CLOSE_THE_ROOM = _("Leave the room?"), _("Close the room, and send its guests away?")
END_THE_EVENING = _("End the evening? Its series and its queue are not kept.")
TALLY_GOES = _("The code and the queue go with it. fourhand standings adds up the records.")
COME_AGAIN = _("You can come back with the same code, and keep your line in the tally.")
HANDS_OVER = _("{name} becomes the host, with the same code, queue and tally.")
MATCH_GOES_ON = _("The match goes on without you, but the queue must wait.")
SAVED = _("The room is saved. To open it again, with the same code, run: fourhand resume")

A_FEW = 8  # names, past which a list says how many more there are

_GETTING_UP = {  # with no series, and with one
    "losers": (_("Losers get up after a match."), _("Losers get up after a best of {matches}.")),
    "all": (_("All four get up after a match."), _("All four get up after a best of {matches}.")),
    "none": (_("Nobody gets up after a match."), _("Nobody gets up after a best of {matches}.")),
}


def title(host: str) -> str:
    return _("{host}'s room").format(host=host)


def new_host(name: str, is_you: bool) -> str:
    return _("You are now the host.") if is_you else _("{name} is now the host.").format(name=name)


def in_line(place: int) -> str:
    return NEXT_IN_LINE if place == 1 else _("You are number {place} in the queue.").format(place=place)


def in_line_by_name(name: str, place: int) -> str:
    return _("{name} is number {place} in the queue.").format(name=name, place=place)


def seats_to_fill(free: int) -> str:
    text = ngettext("Waiting for {number} more player.", "Waiting for {number} more players.", free)
    return text.format(number=free)


def partnered(partner: str | None, at: int | None) -> str:
    """Tell someone that they have a seat, and with whom. `at` is the table, if the room has several."""
    if at and partner:
        text = _("You have a seat at table {at}, with {partner} as your partner.")
        return text.format(at=at, partner=partner)
    if partner:
        return _("You have a seat, with {partner} as your partner.").format(partner=partner)
    return _("You have a seat at table {at}.").format(at=at) if at else _("You have a seat.")


def not_ready(state: RoomState, table: RoomTable, late: Sequence[Person]) -> str:
    away = _("{name} (away)")
    names = listed(person.name if person.here else away.format(name=person.name) for person in late)
    if len(state.tables) > 1:
        return _("Table {at} is waiting for {names} to be ready.").format(at=table.at, names=names)
    return _("Waiting for {names} to be ready.").format(names=names)


def abandoned(state: RoomState, table: RoomTable) -> str:
    """Say that no device in the room is playing this table's match."""
    if people := [person.name for person in state.seated(table) if person.kind != "bot"]:
        return _("The match of {names} is not being played here.").format(names=listed(people))
    return _("Nobody is playing the match.")


def claim(claimed: Person, by_phone: bool) -> str:
    """The question for the host when a newcomer says that they are someone whom the room knows."""
    if by_phone:
        asked = _("A new phone says that it is {name}. Give it {name}'s place?")
    else:
        asked = _("A new computer says that it is {name}. Give it {name}'s place?")
    return joined(asked.format(name=claimed.name), _("That shuts the old one out.") if claimed.here else "")


def exposed(name: str) -> str:
    text = _("One computer would run the other three seats, so it could work out {name}'s hand.")
    return text.format(name=name)


def terms(game: str, differences: Sequence[str]) -> str:
    """A game and its house rules, in a line."""
    return pgettext("between the rules of a game", "; ").join([game, *differences])


def new_rules(state: RoomState, rules: str) -> str:
    """The news that the host has changed the rules, with all that a yes agrees to."""
    if state.terms.hints:
        changed = _("{host} has changed the rules: {rules}; hints on.")
    else:
        changed = _("{host} has changed the rules: {rules}; hints off.")
    return joined(changed.format(host=state.host.name, rules=rules), head_start(state))


def head_start(state: RoomState) -> str:
    """The score that the next match starts from, or nothing if that is 0 to 0."""
    a, b = state.opening_score
    if not (a or b) or state.under_way:
        return ""
    return _("It starts from {a} for team A and {b} for team B.").format(a=a, b=b)


def result(ended: Result) -> str:
    """A result in one line, for a list of matches. The winners' figures come first, of the series too."""
    if (winner := ended.winner) is None:
        return _("The match had no winner.")
    winners, losers = (listed(ended.names[team::2]) for team in (winner, 1 - winner))
    score = f"{ended.score[winner]}–{ended.score[1 - winner]}"
    if ended.games and sum(ended.games) > 1:
        games = f"{ended.games[winner]}–{ended.games[1 - winner]}"
        text = _("{winners} beat {losers}, {score}, and took the series {games}.")
        return text.format(winners=winners, losers=losers, score=score, games=games)
    return _("{winners} beat {losers}, {score}.").format(winners=winners, losers=losers, score=score)


def result_board(state: RoomState, ended: Result, viewer: Person | None, games: Score | None) -> Board:
    """The scoreboard of a result, with the viewer's team first, as it was at the table."""
    # The room knows every name but a bot's.
    names = [name if state.named(name) else as_a_bot(name) for name in ended.names]
    first = team(ended.names.index(viewer.name)) if viewer and viewer.name in ended.names else 0
    return scoreboard([names[0::2], names[1::2]], first, ended.score, ended.winner, games)


def games(ours: int, theirs: int) -> str:
    """The score of a series."""
    return _("games {ours}–{theirs}").format(ours=ours, theirs=theirs)


def series_so_far(best_of: int, ours: int, theirs: int) -> str:
    return _("Best of {matches}: games {ours}–{theirs}.").format(matches=best_of, ours=ours, theirs=theirs)


def tagged(name: str, tag: str) -> str:
    return verbatim("{name} ({tag})").format(name=name, tag=tag) if tag else name


def side(team: int, names: Sequence[str | None]) -> str:
    """A team's letter, and who has its seats."""
    return _("Team {team}: {names}").format(team=TEAMS[team], names=_pair(names))


def _pair(names: Sequence[str | None]) -> str:
    taken = list(filter(None, names))
    return listed([*taken, _("an open seat")][:2]) if taken else _("two open seats")


def _in_a_seat(person: Person) -> str:
    return as_a_bot(person.name) if person.kind == "bot" else person.name


def tables(state: RoomState) -> list[str]:
    """A line for each table in use, in a room that has several."""
    if state.tournament:
        return tournament.round_lines(state, len(state.tournament.rounds)) if state.tournament.rounds else []
    lines = []
    for table in [table for table in state.tables if not table.empty and len(state.tables) > 1]:
        names = [_in_a_seat(person) if person else None for person in map(state.find, table.seats)]
        score = table.match.score if table.match else None
        lines.append(tournament.at_table(table.at, _pair(names[0::2]), _pair(names[1::2]), score))
    return lines


def where(state: RoomState, person: Person) -> str:
    """A person's place in the room, for beside their name."""
    if not person.here:
        return pgettext("beside a player's name", "away")
    if place := state.places.get(person.id):
        if len(state.tables) > 1:
            return _("table {at}, team {team}").format(at=place.at, team=TEAMS[team(place.seat)])
        return _("team {team}").format(team=TEAMS[team(place.seat)])
    if state.is_between_ties(person.id):
        return pgettext("beside the name of someone in a tournament", "entered")
    if number := state.place_in_queue(person.id):
        return _("number {place} in the queue").format(place=number)
    return pgettext("beside a player's name", "watching")


def house_rules(rules: Rules) -> int:
    """How many house rules there are. A longer or shorter match is not one."""
    return len(rules.overrides.keys() - {"target"})


def rules_in_a_line(rules: Rules) -> str:
    game, target = titled(rules), rules.target
    if not (own := house_rules(rules)):
        return _("{game}, first to {target}.").format(game=game, target=target)
    return ngettext(
        "{game}, first to {target}, with {number} house rule.",
        "{game}, first to {target}, with {number} house rules.",
        own,
    ).format(game=game, target=target, number=own)


def customs(state: RoomState) -> list[str]:
    """What a guest agrees to besides the rules."""
    format = state.format
    lines: list[str] = [
        _("Hints are on for everyone.") if state.terms.hints else _("Hints are off for everyone.")
    ]
    lines.append(head_start(state))
    if state.tournament:
        lines.append(tournament.about(state.tournament, format.best_of))
    elif state.has_several_matches:
        lines.append(_GETTING_UP[format.rotate][format.best_of > 1].format(matches=format.best_of))
    return [joined(*lines), *filter(None, [phone_note(state)])]


def phone_note(state: RoomState) -> str:
    """What a phone trusts its computer with, if the room has any phone."""
    has_phones = any(person.kind == "phone" for person in state.crowd)
    return _("The computer that serves a phone knows that seat's cards.") if has_phones else ""


def first_few(names: Sequence[str], most: int = A_FEW) -> str:
    """A list of names, cut short if it is long."""
    if (more := len(names) - most) <= 1:
        return with_commas(names)
    text = ngettext("{names} and {number} more", "{names} and {number} more", more)
    return text.format(names=with_commas(names[:most]), number=more)


def standing_by(queue: Sequence[str], onlookers: Sequence[str], in_full: bool = False) -> list[str]:
    """A line for the queue, and one for those who only watch. Past a handful, it counts them."""
    groups = (
        (queue, _("Queue: {names}."), _("Queue ({number}): {names}.")),
        (onlookers, _("Watching: {names}."), _("Watching ({number}): {names}.")),
    )
    return [
        (counted if len(names) > A_HANDFUL else plain).format(
            number=len(names), names=with_commas(names) if in_full else first_few(names, A_HANDFUL)
        )
        for names, plain, counted in groups
        if names
    ]


def watching(names: Sequence[str]) -> str:
    text = ngettext("{names} is watching.", "{names} are watching.", len(names))
    return text.format(names=first_few(names) if len(names) > A_FEW + 1 else listed(names))


def tally(people: Sequence[Person]) -> list[str]:
    """The matches that each person has won and played, as the lines of a table."""
    rows = tuple(BoardRow(person.name, (person.won, person.played)) for person in people)
    return Board((WON, PLAYED), rows).lines() if rows else []


def said_from_the_side(line: RoomTalk) -> str:
    return _("{name} (watching): “{text}”").format(name=line.name, text=line.text)


def said(line: RoomTalk) -> str:
    return _("{name}: “{text}”").format(name=line.name, text=line.text)
