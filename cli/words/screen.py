"""What only the full screen says: its help, its prompts and its labels."""

from collections.abc import Sequence

from cli.words.cards import card_name, suit_name
from p2p.device.match import Match
from p2p.engine.cards import Card, Suit

KEYS = """\
← → then Enter     pick a card and play it; • marks those you may play
qh or 10s, Enter   type the card instead; for a call, its first letter
click, click       one click raises a card, and a second plays it
Enter cut a pause short       z   let a bot finish a decided hand
i   hint; Enter plays its ★   l   see the last trick again
r   review, after a deal      v   everything said and played so far
m   talk to the whole table   o   options: pace, coach, forced cards
u   take back, against bots   e   the evening: its code, queue and tally
p   a phone's link or seat    Esc leave; the match is saved
)   say “Well played!”        (   say “Oops.”
%   say “Good luck!”          .   say “One moment.”"""
REPLAY_HELP = """\
← →       one move          ↑ ↓   one trick
p  n      one deal          s     turn the table to the next seat
Home End  the start or the end of the match
[  ]      the costly move before or after this, and its player's seat
{  }      the same, but only those of the seat at the bottom
w         what each choice was worth, in place of the panel
c         the chance of winning the match, deal by deal
t         try it again: take the bottom seat, and play on against bots.
          If that seat has just moved, its move is taken back.

The line under the cards is this deal, with ? at each costly move.
A move is judged on what its player could know, not on the open hands."""

# The key bar.
CAPS = {"enter": "Enter", "escape": "Esc", " ": "Space", "left": "←", "right": "→"}
BACK_KEY, OPTIONS_KEY, NEXT_PHONE_KEY = {"escape": "go back"}, {"o": "options"}, {"right": "next phone"}
PICKING_KEYS, TALKING_KEYS = {"←→": "pick", "enter": "play"}, {"enter": "send", "escape": "cancel"}
ADVISED_KEY, FANFARE_KEY = {"enter": "play ★"}, {"enter": "go on"}
REACTION_KEYS = {")": "well played", "(": "oops"}
LOOKING_KEYS = {"l": "last", "m": "talk", "p": "phones", "?": "help"}
READING_KEYS, WRITING_KEYS = {"↑↓": "scroll"} | BACK_KEY, {"enter": "done", "escape": "cancel"}
CHOOSING_KEYS, TURNING_KEYS = {"↑↓": "move", "enter": "choose"}, {"↑↓": "move", "←→": "change"}
REPLAY_KEYS = {"left": "back", "right": "on", "]": "costly", "w": "worth", "c": "chance", "t": "try again"}
REPLAY_KEYS |= {"?": "help", "escape": "leave"}

# The heading, the panel and the felt.
OF_DEAL, LESSON, OPEN_DEAL = " · deal {deal}", "lesson", "open deal"
FIRST_TO, SCORE, TALLY, WON_BY = "First to {target}", "Score", "{ours} to {theirs}", "won by {who}"
TRUMP, DEALER, TURN, LAST, KICKS = "Trump", "Dealer", "Turn", "Last", "Kicks"
DEALS, HIDDEN, WATCHED_BY, TRUMP_PLAQUE = "dealer", "hidden", "watched by", "TRUMP"

HELP, SO_FAR, DEAL, MATCH_OVER, MORE = "Help", "So far", "Deal {deal}", "Match over", "more"
YOUR_TURN, SAY_TO_ALL = "Your turn", "Say to all: "
CHOOSE_FIRST = "Choose first, with ← and → or by typing. Then press Enter."
ENTER_PLAYS = "Enter plays ★ {move}."
OTHER_LAYOUT = "Keys go by English letters. Switch your keyboard, or use the arrows and Enter."
CHOOSES = "Enter or a click chooses {call}."
PASS_THE_KEYBOARD, WHEN_ALONE = "Pass the keyboard to {name}.", "When nobody else is looking, press Space."
TOO_SMALL = "Window too small: {columns}x{rows}. Make it 80x24 or larger, or run with --plain."
STOPPED, TERMINAL_CLOSED = "Stopped.", "The terminal was closed."


def seals(match: Match, seals: Sequence[str]) -> list[str]:
    """In full, and then in short. A seal that was cut off could not be compared with anyone's."""
    table = f"table {match.fingerprint}" if match.networked else ""
    starts = " ".join(seal[:4] for seal in seals)
    forms = (f"shuffle sealed {starts}", f"sealed {starts}") if seals else ()
    return [*(f"{table} · {form}" if table else form for form in forms), table]


def place_in_replay(at: int, moments: int, percent_judged: int, checked: bool) -> list[str]:
    """In full, and then in short. That a record is still unchecked is the last thing to go."""
    place, progress = f"{at} of {moments}", f" · {percent_judged}% judged" if percent_judged < 100 else ""
    forms = [f"replay · {place}{progress}", place + progress, place]
    return forms if checked else [*(f"unchecked · {form}" for form in forms), "unchecked"]


def trump(suit: Suit | None, settled: bool) -> str:
    return suit_name(suit) + ("" if settled else "?") if suit else "not yet"


def hidden_trump(own: Card | None) -> str:
    return f"{card_name(own)}, hidden" if own else HIDDEN


def about_the_record(match: Match) -> list[str]:
    lines = [
        "Shuffle sealed, in the top line, means that the shuffle was fixed before any card was seen. "
        "The deal is checked against that seal when it ends, and v lists the seals."
    ]
    if match.networked:
        lines.append(f"This table is {match.fingerprint}. Read that aloud: it is the same on every screen.")
    return [*lines, f"Its record is {match.record}"]


def last_trick(of_deal: int | None) -> str:
    return f"This was the last trick of deal {of_deal}." if of_deal else "This was the last trick."


def plays(card: str, led: str | None) -> str:
    return f"{led} was led. Enter or a click plays {card}." if led else f"Enter or a click plays {card}."
