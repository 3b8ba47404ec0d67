"""What a match says to those who follow it: prompts, refusals, scores, and the ways to go on or leave."""

from collections.abc import Iterator, Sequence

from cli.words.absence import exposure
from cli.words.cards import card_name, card_names, sort_hand, suit_name
from cli.words.phrases import joined, titled
from cli.words.scoreboard import Board, scoreboard
from cli.words.voice import Score, Voice
from p2p.device.match import Match
from p2p.engine import DECK, IllegalMove, State, View
from p2p.engine.cards import Suit
from p2p.i18n import listed

SITTING_DOWN = "Waiting for everyone to sit down…"
SHUFFLING = "Shuffling and dealing…"
CHECKING = "Checking the last deal…"
HOLDING_UP = "The table is waiting for you."
WAITING = "Waiting for {who}…"
NUDGE = "The table is waiting for {who}."
LAST_NUDGE = "The table is still waiting for {who}, and may now vote to go on with a bot."
NOT_BEGUN = "The first deal has not begun."
NOT_YOUR_TURN = "It is not your turn."
CALL_FIRST = "No card can be played yet. Make your call first."
IF_YOU_MEAN_IT = "Choose it again if you mean it."
TALK_TOO_FAST = "That was not sent. Give the others a moment to read."
NOBODY_HEARS = "That was not sent, since nobody could hear it."
# A key that no card or call is typed with, the word to type under --plain, and what is said.
REACTIONS = (
    (")", "nice", "Well played!"),
    ("%", "luck", "Good luck!"),
    ("(", "oops", "Oops."),
    (".", "moment", "One moment."),
)

SHOW_MY_CARDS, NEXT_DEAL, LEAVE, STAY = "show my cards", "next deal", "leave", "stay"
REMATCH, PLAY_AGAIN = "have a rematch", "play it again"
LET_A_BOT_FINISH = "let a bot finish"
A_BOT_FINISHES = "This hand is decided, so a bot is playing the rest of it for you."

LEAVE_THE_MATCH = "Leave the match?"
COME_BACK = "To come back to the same cards, run: fourhand resume"
SAVED = "The match is saved.", COME_BACK
LEAVE_AFTER_DEAL, LEAVE_NOW = "leave after this deal", "leave now"
AFTER_THIS_DEAL = "Leaving after this deal costs nothing. The next in the queue, or a bot, takes your seat."
AT_ONCE = "If you leave now, the others can wait for you, or go on and have your side forfeit this deal."
AT_ONCE_WITH_PHONES = "If you leave now, the match stops for the phones too."
LEFT_THE_MATCH = f"You left the match. {COME_BACK}"
LEFT_THE_TABLE = "You left the table."
CHECK_IT = "Next: fourhand replay shows every hand, review judges it, and verify checks it."


def teams(names: Sequence[str]) -> str:
    return f"{names[0]} and {names[2]} play against {names[1]} and {names[3]}."


def opening(voice: Voice, match: Match) -> list[str]:
    lines = [
        f"{titled(match.rules)}, first to {match.rules.target}.",
        joined(teams(voice.marked), None if voice.you is None else f"You are {voice.names[voice.you]}."),
    ]
    if match.networked:
        lines.append(f"This table is {match.fingerprint}, and should be the same on every device.")
    return lines


def shared_computers(voice: Voice, match: Match) -> list[str]:
    """A sentence for each device of a network table that knows hands which a player might not expect."""
    lineup = match.lineup
    shares = lineup.shared if len(lineup.present) > 1 else []
    lines = [f"{voice.subject(*seats)} share a computer, which knows all those cards." for seats in shares]
    return lines if lineup.exposed is None else [*lines, exposure(voice, lineup.exposed)]


def summary(voice: Voice, state: State, trump: Suit | None, counted: str, tally: Score) -> Iterator[str]:
    """`trump` may be only proposed so far, and `counted` is what the game calls its tally."""
    yield f"{match_score(voice, state.score)} {counted}: {voice.standing(tally)}."
    parts = [voice.sentence(state.dealer, "{who} is the dealer.", "{who} are the dealer.")]
    if trump and state.trump:
        parts.append(f"Trump is {suit_name(trump)}.")
    elif trump:
        parts.append(f"Trump is {suit_name(trump)}, so far.")
    elif state.face_down:
        parts.append("The trump is hidden.")
    yield joined(*parts, f"Kicked: {card_names(state.kicks)}." if state.kicks else None)
    if state.trick and state.trick.cards:
        yield f"This trick: {voice.trick(state.trick)}."


def match_score(voice: Voice, score: Score) -> str:
    return f"Match: {voice.standing(score)}."


def match_board(voice: Voice, score: Score, winner: int | None = None, games: Score | None = None) -> Board:
    return scoreboard([voice.seated(team) for team in (0, 1)], voice.our_team, score, winner, games)


def why_illegal(view: View, move: str, refusal: IllegalMove) -> str:
    """The engine's reason for refusing a move, in terms of this hand and this trick."""
    trick = view.state.trick
    if refusal.blockers and move in DECK and trick and trick.cards:
        legal = card_names(sort_hand(set(view.legal).intersection(DECK)))
        return f"Not {card_name(move)}: {card_name(trick.cards[0])} was led. {refusal} You can play {legal}."
    if move in DECK and view.legal and move not in (*view.hand, view.hidden):
        return f"You do not hold {card_name(move)}."
    return str(refusal)


def accusation(match: Match, seats: Sequence[int], what: str, loses: bool) -> str:
    who, proof = listed(match.names[seat] for seat in seats), f"The proof is in {match.record}"
    if loses:
        return (
            f"The device of {who} {what}, which loses the match for its team. {proof}: run fourhand verify."
        )
    return f"The device of {who} {what}. {proof}: run fourhand verify."
