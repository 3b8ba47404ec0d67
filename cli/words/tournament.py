"""What a tournament says: its entries and draws, the host's decisions, the standings and the winners."""

from collections.abc import Iterator, Sequence

from cli.words.menus import Caption
from cli.words.phrases import A_HANDFUL, side_name
from p2p.engine.cards import partner
from p2p.i18n import _, joined, listed, ngettext, pgettext, with_commas
from p2p.room import tournament as read
from p2p.room.state import HostDecision, Place, RoomState, Style, Tie, Tournament

STYLES: dict[Style, str] = {"knockout": _("Knockout"), "round-robin": _("Round robin"), "mixer": _("Mixer")}
HOW_IT_GOES: dict[Style, str] = {
    "knockout": _("Fixed pairs meet by a random draw. The losers are out, and the final decides it."),
    "round-robin": _(
        "Every pair meets every other. The order is by wins, "
        "then by the result between those who are level, then by points difference."
    ),
    "mixer": _("Everyone has a new partner each round. The order is by wins, then by points difference."),
}

# Headings.
TAKING_ENTRIES = _("{style}: taking entries")
IN_ROUND = _("{style}: {round}")
IS_OVER = _("{style}: the result")
ROUND = _("Round {number} of {rounds}")
LAST_ROUNDS = (_("The final"), _("The semi-finals"), _("The quarter-finals"))

# Before the draw.
ENTERED = _("Entered: {number}.")
ENTERED_OF = _("Entered: {number} of {size}.")
PAIRS = _("Pairs: {pairs}.")
TO_BE_DRAWN = _("To be drawn a partner: {names}.")
ENTRANTS = _("Playing: {names}.")
YOU_ARE_IN = _("You have entered.")
YOUR_PARTNER = _("You have entered, with {name} as your partner.")
PARTNER_ASKED = _("You have asked {name} to be your partner. It holds once they choose you too.")
PARTNER_DRAWN = _("You have entered. Choose a partner, or you will be drawn one.")
ASKS_YOU = _("{name} has asked to be your partner.")
HOST_DRAWS = _("{host} makes the draw.")
TOO_FEW = _("A draw needs four people or more.")

# The one thing that each person reads.
YOUR_TABLE = _("Go to table {at}.")
YOUR_TIE = _("Your partner is {partner}. You play {one} and {other}.")
FOR_ONE = _("{name}: {news}")  # of several at one keyboard
YOU_STAND_IN = _("You are a substitute for {name}.")
BYE = _("You sit this round out.")
BYE_THROUGH = _("You have a bye, so you are through to the next round.")
YOU_WON, YOU_LOST = _("You have won this round."), _("You have lost this round.")
YOU_ARE_OUT = _("You are out of the knockout.")
YOU_MISSED = _("This round has gone on without you.")
YOU_ARE_LATE = _("You play from the next round.")
YOU_ARE_SPARE = _("The pairs are drawn already. The host can seat you as a substitute.")
YOU_WATCH = _("You are watching.")
STARTS_SOON = _("The match starts in a moment.")
ON_A_BREAK = _("There is a break. {host} draws the next round.")
WAITS_FOR = _("Table {at} is waiting for {names}.")
YOU_DECIDE = _("Table {at} is waiting for {names}. You can wait, seat a substitute or give a walkover.")
NOT_PLAYED = _("The match at table {at} has no result, and nobody here is playing it.")

# The round, the standings and the winners.
TIE_WON = _("Table {at}: {one} beat {other}, {ours}–{theirs}.")
TIE_GIVEN = _("Table {at}: {one} beat {other}.")
TIE_VOID = _("Table {at}: {one} against {other} was not played.")
GAMES = _("Games {ours}–{theirs}.")
SITTING_OUT, THROUGH = _("Sitting out: {names}."), _("Through on a bye: {names}.")
STANDING = _("{place}. {names}: won {won} of {played}, points {difference:+}")
DECISIONS = {
    "substitute": _("Round {round}, table {at}: the host seated a substitute for {names}."),
    "walkover": _("Round {round}, table {at}: the host gave {names} a walkover."),
    "replay": _("Round {round}, table {at}: the host had a match replayed."),
    "award": _("Round {round}, table {at}: the host awarded a match to {names}."),
}
NOBODY_CAME = _("Round {round}, table {at}: nobody came, so the host called it off.")
CHAMPION, CHAMPIONS, LEVEL = _("Champion: {names}!"), _("Champions: {names}!"), _("Joint champions: {names}!")
MOST = {
    "hang-jack": _("Most jacks hung ({number}): {names}."),
    "court": _("Most courts made ({number}): {names}."),
}

# Things to do.
ENTER, WITHDRAW = _("enter the tournament"), _("withdraw and just watch")
ACCEPT = _("play with {name}")
WATCH_TABLE, BACK_TO_THE_DRAW = _("watch table {at}"), _("stop watching")
SEAT_A_BOT, WALKOVER = _("seat a bot at table {at}"), _("give {names} a walkover")
REPLAY, AWARD = _("have it replayed"), _("award it to {names}")
PARTNER = Caption(_("Partner"), _("they must choose you too"))
BY_THE_DRAW = _("Whoever is drawn")
CHOOSE_A_PARTNER = _("Choose a partner")
WATCH = Caption(_("Watch a table"), _("any that is playing"))
WATCH_THIS = _("Watch table {at}")
A_TABLE = Caption(_("Table {at}"), _("{one} against {other}"))
STANDINGS = Caption(_("Standings"), _("and every round so far"))
ENTRIES = Caption(pgettext("of a tournament", "Entries"), _("everyone who has entered"))
ENTER_AS = Caption(pgettext("take part in a tournament", "Enter"), _("the tournament, as {who}"))
CLOSE_IT = _("Close the room, and end its tournament?")

# The host's menus.
SET_UP = Caption(_("Tournament"), _("knockout, round robin or mixer"))
SET_UP_AGAIN = Caption(SET_UP.label, _("the format, the rounds and the rules"))
WHAT_NEXT = Caption(_("What next"), _("another tournament, or a social night"))
FORMAT, SOCIAL = pgettext("of a tournament", "Format"), _("Social night")
ABOUT_SOCIAL = _("One queue feeds every table, and there is no champion.")
ROUNDS = Caption(pgettext("of a tournament", "Rounds"), _("one partner in each"))
USUAL = pgettext("the number of rounds", "usual")
MATCHES = Caption(_("Best of"), _("matches, in each meeting"))
BOTS = Caption(_("Bots"), _("as an odd partner or a substitute"))
FINISH_FIRST = _("A match is being played. Set the tournament up once it is over.")
MAKE_THE_DRAW = Caption(_("Make the draw"), _("with everyone who has entered"))
START_NOW = Caption(_("Start now"), _("every table that is ready"))
DRAW_NEXT = Caption(_("Draw the next round"), _("now"))
TAKE_A_BREAK = Caption(_("Take a break"), _("until you draw the next round"))
END_NOW = Caption(_("End it here"), _("the leaders are the champions"))
END_IT, PLAY_ON = _("End the tournament with rounds still to play?"), _("Play on")
DECIDE = Caption(_("Decide"), _("about a no-show or a disputed match"))
WHICH_TABLE = _("Which table?")
EVERY_SCREEN = _("Every screen will say what you decided. No record is changed.")
NOTHING_TO_DECIDE = _("No table is waiting for anyone, and this round has no match to dispute yet.")
SUBSTITUTE = Caption(_("Seat {name}"), _("in place of {absent}, for this round"))
SUBSTITUTE_BOT = Caption(_("Seat a bot"), _("in place of {absent}, for this round"))
GIVE_WALKOVER = Caption(_("Walkover to {names}"), _("they win this round"))
HAVE_REPLAYED = Caption(
    pgettext("play a match again", "Replay"), _("the match is struck out, and played again")
)
AWARD_TO = Caption(_("Award to {names}"), _("they win the match, with no points"))
WAIT = Caption(_("Wait"), _("decide nothing"))


def heading(tournament: Tournament) -> str:
    style = STYLES[tournament.style]
    if tournament.over:
        return IS_OVER.format(style=style)
    if not tournament.rounds:
        return TAKING_ENTRIES.format(style=style)
    return IN_ROUND.format(style=style, round=round_name(tournament, len(tournament.rounds)))


def round_name(tournament: Tournament, number: int) -> str:
    """What a round is called. `number` is from 1."""
    is_knockout = tournament.style == "knockout"
    rounds = len(read.bracket(tournament)) if is_knockout else read.rounds_in_all(tournament)
    if is_knockout and 0 <= rounds - number < len(LAST_ROUNDS):
        return LAST_ROUNDS[rounds - number]
    return ROUND.format(number=number, rounds=rounds)


def about(tournament: Tournament, best_of: int) -> str:
    """How this kind of tournament goes."""
    length = ngettext(
        "Each meeting is the best of {number} match.",
        "Each meeting is the best of {number} matches.",
        best_of,
    )
    return joined(HOW_IT_GOES[tournament.style], length.format(number=best_of) if best_of > 1 else "")


def team_of(tournament: Tournament, tie: Tie, team: int) -> str:
    return side_name(read.names(tournament, tie.players[team::2]))


def entries(state: RoomState) -> list[str]:
    """Who has entered, and in which pairs."""
    assert state.tournament
    people, size = read.entered(state), state.tournament.size
    how_many = (
        ENTERED_OF.format(number=len(people), size=size) if size else ENTERED.format(number=len(people))
    )
    if state.tournament.style == "mixer":
        return [
            joined(how_many, ENTRANTS.format(names=with_commas(p.name for p in people)) if people else "")
        ]
    pairs = read.chosen_pairs(state)
    single = with_commas(person.name for person in people if all(person not in pair for pair in pairs))
    paired = with_commas(side_name([one.name, other.name]) for one, other in pairs)
    lines = [how_many, paired and PAIRS.format(pairs=paired), single and TO_BE_DRAWN.format(names=single)]
    return [joined(*lines)]


def your_tie(state: RoomState, place: Place) -> list[str]:
    """Their table, and then their partner and opponents."""
    names = [name_at(state, Place(place.at, seat)) for seat in range(4)]
    one, other = names[1 - place.seat % 2 :: 2]
    return [
        YOUR_TABLE.format(at=place.at),
        YOUR_TIE.format(partner=names[partner(place.seat)], one=one, other=other),
    ]


def name_at(state: RoomState, place: Place) -> str:
    """Whoever has that seat, or else whoever was drawn for it."""
    sitter = state.sitter(place)
    return sitter.name if sitter else drawn_at(state, place)


def drawn_at(state: RoomState, place: Place) -> str:
    """Whoever was drawn for that seat."""
    assert state.tournament
    return state.tournament.competitors[state.tournament.ties[place.at - 1].players[place.seat]].name


def no_shows(state: RoomState, at: int) -> str:
    """The names of those for whom a table waits."""
    return listed(name_at(state, Place(at, seat)) for seat in read.no_shows(state, at))


def starts_within(seconds: int) -> str:
    text = ngettext(
        "The match starts within {number} second.", "The match starts within {number} seconds.", seconds
    )
    return text.format(number=seconds)


def drawn_within(seconds: int) -> str:
    text = ngettext(
        "The next round is drawn within {number} second.",
        "The next round is drawn within {number} seconds.",
        seconds,
    )
    return text.format(number=seconds)


def still_playing(tables: Sequence[int]) -> str:
    if (number := len(tables)) > A_HANDFUL:
        text = ngettext("{number} table has yet to finish.", "{number} tables have yet to finish.", number)
        return text.format(number=number)
    text = ngettext("Table {tables} has yet to finish.", "Tables {tables} have yet to finish.", len(tables))
    return text.format(tables=listed(map(str, tables)))


def at_table(at: int, one: str, other: str, score: tuple[int, int] | None) -> str:
    """Which two sides meet at a table, with the score once they have begun."""
    if score is None:
        return _("Table {at}: {one} against {other}.").format(at=at, one=one, other=other)
    text = _("Table {at}: {one} against {other}, {ours}–{theirs}.")
    return text.format(at=at, one=one, other=other, ours=score[0], theirs=score[1])


def round_lines(state: RoomState, number: int, live: bool = True) -> list[str]:
    """A line for each table of that round, and one for its byes. With `live`, scores as they stand."""
    assert state.tournament
    tournament, round, lines = state.tournament, state.tournament.rounds[number - 1], []
    for at, tie in enumerate(round.ties, start=1):
        match = state.table(at).match if live and not tie.over else None
        lines.append(_tie(tournament, tie, at, match.score if match else None, state.format.best_of))
    sides = dict.fromkeys(read.side_of(tournament, number) for number in round.byes)
    byes = with_commas(side_name(read.names(tournament, each)) for each in sides)
    said = THROUGH if tournament.style == "knockout" else SITTING_OUT
    return [*lines, said.format(names=byes)] if byes else lines


def standings(tournament: Tournament) -> list[str]:
    return [
        STANDING.format(
            place=s.place, names=side_name(s.names), won=s.won, played=s.played, difference=s.difference
        )
        for s in read.leaderboard(tournament)
    ]


def decisions(tournament: Tournament, since: int = 1) -> list[str]:
    """All that the host has decided from that round on, the earliest first. Each is said once."""
    return list(dict.fromkeys(line for _earlier, line in each_decision(tournament, since)))


def each_decision(tournament: Tournament, since: int = 1) -> Iterator[tuple[int, str]]:
    """Each decision, with how many its tie had before it, which tells a second replay from the first."""
    for number, round in enumerate(tournament.rounds, start=1):
        for at, tie in enumerate(round.ties if number >= since else (), start=1):
            for earlier, decision in enumerate(tie.decisions):
                yield earlier, _decision(tournament, tie, decision, number, at)


def winners(tournament: Tournament) -> list[str]:
    """The champions, and then the prize for jacks or courts. None until it is over."""
    if not (champions := read.champions(tournament)):
        return []
    title = LEVEL if champions[1:] else CHAMPION if tournament.style == "mixer" else CHAMPIONS
    lines: list[str] = [title.format(names=with_commas(side_name(line.names) for line in champions))]
    if tournament.feat and (most := read.most_feats(tournament)):
        names = with_commas(side_name(line.names) for line in most)
        lines.append(MOST[tournament.feat].format(number=most[0].feats, names=names))
    return lines


def in_full(state: RoomState) -> list[str]:
    """A tournament's whole report: the winners, the standings, and each round from the latest back."""
    assert state.tournament
    tournament = state.tournament
    if not tournament.rounds:
        return [about(tournament, state.format.best_of), *entries(state)]
    lines = [*winners(tournament), *standings(tournament), *decisions(tournament)]
    for number in range(len(tournament.rounds), 0, -1):
        lines += [round_name(tournament, number), *round_lines(state, number)]
    return [*lines, about(tournament, state.format.best_of)]


def _tie(tournament: Tournament, tie: Tie, at: int, live: tuple[int, int] | None, best_of: int) -> str:
    first = tie.winner or 0
    one, other = team_of(tournament, tie, first), team_of(tournament, tie, 1 - first)
    score = tie.games if best_of > 1 or not tie.matches else tie.matches[-1].score
    if tie.winner is not None and any(score) and 2 * tie.games[first] > best_of:
        return TIE_WON.format(at=at, one=one, other=other, ours=score[first], theirs=score[1 - first])
    if tie.over:
        return (TIE_VOID if tie.winner is None else TIE_GIVEN).format(at=at, one=one, other=other)
    games = GAMES.format(ours=tie.games[0], theirs=tie.games[1]) if tie.matches else ""
    return joined(at_table(at, one, other, live), games)


def _decision(tournament: Tournament, tie: Tie, decision: HostDecision, round: int, at: int) -> str:
    if decision.what == "walkover" and decision.team is None:
        return NOBODY_CAME.format(round=round, at=at)
    names = team_of(tournament, tie, decision.team or 0)
    if decision.seat is not None:
        names = tournament.competitors[tie.players[decision.seat]].name
    return DECISIONS[decision.what].format(round=round, at=at, names=names)
