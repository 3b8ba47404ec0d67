"""What a match says to those who follow it: prompts, refusals, scores, and the ways to go on or leave."""

from collections.abc import Iterator, Sequence

from cli.words.absence import exposure
from cli.words.cards import card_name, card_names, sort_hand, suit_name
from cli.words.phrases import titled
from cli.words.scoreboard import Board, scoreboard
from cli.words.voice import Score, Voice
from p2p.device.match import Match
from p2p.engine import DECK, IllegalMove, State, View
from p2p.engine.cards import Suit
from p2p.i18n import _, joined, listed, pgettext

SITTING_DOWN = _("Waiting for everyone to sit down…")
SHUFFLING = _("Shuffling and dealing…")
CHECKING = _("Checking the last deal…")
HOLDING_UP = _("The table is waiting for you.")
WAITING = _("Waiting for {who}…")
NUDGE = _("The table is waiting for {who}.")
LAST_NUDGE = _("The table is still waiting for {who}, and may now vote to go on with a bot.")
NOT_BEGUN = _("The first deal has not begun.")
NOT_YOUR_TURN = _("It is not your turn.")
CALL_FIRST = _("No card can be played yet. Make your call first.")
IF_YOU_MEAN_IT = _("Choose it again if you mean it.")
TALK_TOO_FAST = _("That was not sent. Give the others a moment to read.")
NOBODY_HEARS = _("That was not sent, since nobody could hear it.")
# A key that no card or call is typed with, the word to type under --plain, and what is said.
# That goes on the wire as the player's own talk, so it is never translated.
REACTIONS = (
    (")", "nice", "Well played!"),
    ("%", "luck", "Good luck!"),
    ("(", "oops", "Oops."),
    (".", "moment", "One moment."),
)

SHOW_MY_CARDS, NEXT_DEAL, LEAVE, STAY = (
    _("show my cards"),
    _("next deal"),
    pgettext("a button", "leave"),
    pgettext("a button", "stay"),
)
REMATCH, PLAY_AGAIN = _("have a rematch"), _("play it again")
LET_A_BOT_FINISH = _("let a bot finish")
A_BOT_FINISHES = _("This hand is decided, so a bot is playing the rest of it for you.")

LEAVE_THE_MATCH = _("Leave the match?")
COME_BACK = _("To come back to the same cards, run: fourhand resume")
SAVED = _("The match is saved."), COME_BACK
LEAVE_AFTER_DEAL, LEAVE_NOW = _("leave after this deal"), _("leave now")
AFTER_THIS_DEAL = _(
    "Leaving after this deal costs nothing. The next in the queue, or a bot, takes your seat."
)
AT_ONCE = _("If you leave now, the others can wait for you, or go on and have your side forfeit this deal.")
AT_ONCE_WITH_PHONES = _("If you leave now, the match stops for the phones too.")
LEFT_THE_MATCH = joined(_("You left the match."), COME_BACK)
LEFT_THE_TABLE = _("You left the table.")
CHECK_IT = _("Next: fourhand replay shows every hand, review judges it, and verify checks it.")


def teams(names: Sequence[str]) -> str:
    return _("{one} play against {other}.").format(one=listed(names[0::2]), other=listed(names[1::2]))


def opening(voice: Voice, match: Match) -> list[str]:
    """The lines that begin a match: the game, the teams and, on a network, the table's fingerprint."""
    you = None if voice.you is None else _("You are {name}.").format(name=voice.names[voice.you])
    lines = [
        _("{game}, first to {target}.").format(game=titled(match.rules), target=match.rules.target),
        joined(teams(voice.marked), you),
    ]
    if match.networked:
        text = _("This table is {fingerprint}, and should be the same on every device.")
        lines.append(text.format(fingerprint=match.fingerprint))
    return lines


def shared_computers(voice: Voice, match: Match) -> list[str]:
    """A sentence for each device of a network table that knows hands which a player might not expect."""
    lineup = match.lineup
    shares = lineup.shared if len(lineup.present) > 1 else []
    lines = [
        voice.sentence(
            seats,
            "{who} share a computer, which knows all those cards.",
            "{who} share a computer, which knows all those cards.",
        )
        for seats in shares
    ]
    return lines if lineup.exposed is None else [*lines, exposure(voice, lineup.exposed)]


def summary(voice: Voice, state: State, trump: Suit | None, counted: str, tally: Score) -> Iterator[str]:
    """How the deal stands, in lines.

    `trump` may be only proposed so far, and `counted` is what the game calls its tally.
    """
    # Translators: {counted} is what the game counts in a deal, such as "Tricks".
    this_deal = _("{counted}: {standing}.").format(counted=counted, standing=voice.standing(tally))
    yield joined(match_score(voice, state.score), this_deal)
    parts = [voice.sentence(state.dealer, "{who} is the dealer.", "{who} are the dealer.")]
    if trump and state.trump:
        parts.append(_("Trump is {suit}.").format(suit=suit_name(trump)))
    elif trump:
        parts.append(_("Trump is {suit}, so far.").format(suit=suit_name(trump)))
    elif state.face_down:
        parts.append(_("The trump is hidden."))
    if state.kicks:
        parts.append(_("Kicked: {cards}.").format(cards=card_names(state.kicks)))
    yield joined(*parts)
    if state.trick and state.trick.cards:
        yield _("This trick: {cards}.").format(cards=voice.trick(state.trick))


def match_score(voice: Voice, score: Score) -> str:
    return _("Match: {standing}.").format(standing=voice.standing(score))


def match_board(voice: Voice, score: Score, winner: int | None = None, games: Score | None = None) -> Board:
    return scoreboard([voice.seated(team) for team in (0, 1)], voice.our_team, score, winner, games)


def why_illegal(view: View, move: str, refusal: IllegalMove) -> str:
    """The engine's reason for refusing a move, in terms of this hand and this trick."""
    trick = view.state.trick
    if refusal.blockers and move in DECK and trick and trick.cards:
        legal = card_names(sort_hand(set(view.legal).intersection(DECK)))
        return joined(
            _("Not {card}: {led} was led.").format(card=card_name(move), led=card_name(trick.cards[0])),
            str(refusal),
            _("You can play {cards}.").format(cards=legal),
        )
    if move in DECK and view.legal and move not in (*view.hand, view.hidden):
        return _("You do not hold {card}.").format(card=card_name(move))
    return str(refusal)


def accusation(match: Match, seats: Sequence[int], what: str, loses: bool) -> str:
    """What a cheat's device did, and where the proof is."""
    if loses:
        # Translators: {what} is what the device did, as a verb and its object.
        charge = _("The device of {who} {what}, which loses the match for its team.")
    else:
        # Translators: {what} is what the device did, as a verb and its object.
        charge = _("The device of {who} {what}.")
    return joined(
        charge.format(who=listed(match.names[seat] for seat in seats), what=what),
        _("The proof is in {path}: run fourhand verify.").format(path=match.record),
    )
