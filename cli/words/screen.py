"""What only the full screen says: its help, its prompts and its labels."""

from collections.abc import Sequence

from cli.words.cards import card_name, suit_name
from p2p.device.match import Match
from p2p.engine.cards import Card, Suit
from p2p.i18n import _, joined, ngettext, pgettext, verbatim

# Translators: two columns, in at most 74 cells. The keys stay as they are.
KEYS = _("""\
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
%   say “Good luck!”          .   say “One moment.”""")
# Translators: at most 74 cells wide. The keys stay as they are.
REPLAY_HELP = _("""\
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
A move is judged on what its player could know, not on the open hands.""")

# The key bar: each key with what it does. A key is one character, or a name such as "enter" or "pagedown".
Keys = dict[str, str]
CAPS: Keys = {
    "enter": pgettext("the key", "Enter"),
    "escape": pgettext("the key", "Esc"),
    " ": pgettext("the key", "Space"),
    "left": "←",
    "right": "→",
}
BACK_KEY: Keys = {"escape": _("go back")}
OPTIONS_KEY: Keys = {"o": _("options")}
NEXT_PHONE_KEY: Keys = {"right": _("next phone")}
PICKING_KEYS: Keys = {"←→": _("pick"), "enter": pgettext("a card", "play")}
TALKING_KEYS: Keys = {"enter": _("send"), "escape": _("cancel")}
ADVISED_KEY: Keys = {"enter": _("play ★")}
FANFARE_KEY: Keys = {"enter": _("go on")}
REACTION_KEYS: Keys = {")": _("well played"), "(": _("oops")}
LOOKING_KEYS: Keys = {
    "l": pgettext("the last trick", "last"),
    "m": pgettext("to the table", "talk"),
    "p": _("phones"),
    "?": _("help"),
}
READING_KEYS: Keys = {"↑↓": _("scroll"), **BACK_KEY}
WRITING_KEYS: Keys = {"enter": _("done"), "escape": _("cancel")}
CHOOSING_KEYS: Keys = {"↑↓": pgettext("the cursor", "move"), "enter": _("choose")}
TURNING_KEYS: Keys = {"↑↓": pgettext("the cursor", "move"), "←→": _("change")}
REPLAY_KEYS: Keys = {
    "left": pgettext("one move earlier", "back"),
    "right": pgettext("one move later", "on"),
    "]": _("costly"),
    "w": _("worth"),
    "c": pgettext("of winning", "chance"),
    "t": _("try again"),
    "?": _("help"),
    "escape": _("leave"),
}

# The heading, the panel and the felt.
OF_DEAL = _("deal {deal}")
LESSON = _("lesson")
OPEN_DEAL = _("open deal")
FIRST_TO = _("First to {target}")
SCORE = _("Score")
TALLY = _("{ours} to {theirs}")
WON_BY = _("won by {who}")
TRUMP = _("Trump")
DEALER = _("Dealer")
TURN = pgettext("whose it is", "Turn")
LAST = pgettext("the last trick", "Last")
KICKS = _("Kicks")
DEALS = _("dealer")
HIDDEN = _("hidden")
WATCHED_BY = _("watched by")
TRUMP_PLAQUE = _("TRUMP")

HELP = _("Help")
SO_FAR = _("So far")
DEAL = _("Deal {deal}")
MATCH_OVER = _("Match over")
MORE = _("more")
YOUR_TURN = _("Your turn")
SAY_TO_ALL = _("Say to all:")
CHOOSE_FIRST = _("Choose first, with ← and → or by typing. Then press Enter.")
ENTER_PLAYS = _("Enter plays ★ {move}.")
OTHER_LAYOUT = _("Keys go by English letters. Switch your keyboard, or use the arrows and Enter.")
CHOOSES = _("Enter or a click chooses {call}.")
PASS_THE_KEYBOARD = _("Pass the keyboard to {name}.")
WHEN_ALONE = _("When nobody else is looking, press Space.")
TOO_SMALL = _("Window too small: {columns}x{rows}. Make it 80x24 or larger, or run with --plain.")
STOPPED = _("Stopped.")
TERMINAL_CLOSED = _("The terminal was closed.")


def seals(match: Match, seals: Sequence[str]) -> list[str]:
    """The heading's note of the table and its seals: in full, and then in ever shorter forms.

    A seal that was cut off could not be compared with anyone's.
    """
    table = _("table {fingerprint}").format(fingerprint=match.fingerprint) if match.networked else ""
    starts = " ".join(seal[:4] for seal in seals)
    forms = (_("shuffle sealed {seals}"), _("sealed {seals}")) if seals else ()
    return [*(_dotted(table, form.format(seals=starts)) for form in forms), table]


def place_in_replay(at: int, moments: int, percent_judged: int, checked: bool) -> list[str]:
    """The heading's note of how far a replay has got: in full, and then in ever shorter forms.

    That a record is still unchecked is the last thing to go.
    """
    place = _("{at} of {moments}").format(at=at, moments=moments)
    progress = _("{percent}% judged").format(percent=percent_judged) if percent_judged < 100 else ""
    forms = [_dotted(_("replay"), place, progress), _dotted(place, progress), place]
    return forms if checked else [_dotted(_("unchecked"), form) for form in (*forms, "")]


def _dotted(*notes: str) -> str:
    return verbatim(" · ").join(filter(None, notes))


def trump(suit: Suit | None, settled: bool) -> str:
    """The trump suit, with a question mark while it may still change."""
    if not suit:
        return _("not yet")
    return suit_name(suit) if settled else _("{suit}?").format(suit=suit_name(suit))


def hidden_trump(own: Card | None) -> str:
    return _("{card}, hidden").format(card=card_name(own)) if own else HIDDEN


def about_the_record(match: Match) -> list[str]:
    """What the help says of a match that has a record: its seals, its table and its file."""
    lines: list[str] = [
        _(
            "Shuffle sealed, in the top line, means that the shuffle was fixed before any card was "
            "seen. The deal is checked against that seal when it ends, and v lists the seals."
        )
    ]
    if match.networked:
        lines.append(
            _("This table is {fingerprint}. Read that aloud: it is the same on every screen.").format(
                fingerprint=match.fingerprint
            )
        )
    return [*lines, _("Its record is {record}").format(record=match.record)]


def last_trick(of_deal: int | None) -> str:
    return (
        _("This was the last trick of deal {deal}.").format(deal=of_deal)
        if of_deal
        else _("This was the last trick.")
    )


def plays(card: str, led: str | None) -> str:
    """The prompt under a raised card."""
    return joined(
        led and _("{led} was led.").format(led=led), _("Enter or a click plays {card}.").format(card=card)
    )


def and_more(number: int) -> str:
    """The mark on a list that is cut short."""
    return ngettext("and {number} more", "and {number} more", number).format(number=number)
