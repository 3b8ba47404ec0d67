"""What only the full screen says: its help, its prompts and its labels."""

from p2p.device.match import Match

KEYS = """\
← → then Enter     pick a card and play it; • marks those you may play
qh or 10s, Enter   type the card instead; for a call, its first letter
click, click       one click raises a card, and a second plays it
Enter cut a pause short       z   let a bot finish a decided hand
i   hint, marked ★            l   see the last trick again
r   review, after a deal      v   everything said and played so far
m   talk to the whole table   o   options: pace, coach, forced cards
u   take back, against bots   e   the evening: its code, queue and tally
p   a phone's link or seat    Esc leave; the match is saved"""
REPLAY_KEYS = """\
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
CHOOSE_FIRST = "Choose first, with ← and → or by typing. Then press Enter."
YOUR_TURN, SAY_TO_ALL = "Your turn", "Say to all: "
WHEN_ALONE = "When nobody else is looking, press Space."
WATCHED_BY = "watched by"
MATCH_OVER, SEALED = "Match over", "shuffle sealed"


def about_the_record(match: Match) -> list[str]:
    lines = [
        "Shuffle sealed, in the top line, means that the shuffle was fixed before any card was seen. "
        "The deal is checked against that seal when it ends, and v lists the seals."
    ]
    if match.networked:
        lines.append(f"This table is {match.fingerprint}. Read that aloud: it is the same on every screen.")
    return [*lines, f"Its record is {match.record}"]


def pass_the_keyboard(name: str) -> str:
    return f"Pass the keyboard to {name}."


def last_trick(of_deal: int | None) -> str:
    return f"This was the last trick of deal {of_deal}." if of_deal else "This was the last trick."


def plays(card: str, led: str | None) -> str:
    return f"{led} was led. Enter or a click plays {card}." if led else f"Enter or a click plays {card}."


def chooses(call: str) -> str:
    return f"Enter or a click chooses {call}."


def too_small(columns: int, rows: int) -> str:
    return f"Window too small: {columns}x{rows}. Make it 80x24 or larger, or run with --plain."
