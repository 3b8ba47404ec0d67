"""What the front door, the lobbies and the menus behind them say. A row's label is often its menu's title."""

from typing import NamedTuple

from p2p.i18n import _, ngettext, pgettext, verbatim


class Caption(NamedTuple):
    """A row's label, and the line that says what it is for."""

    label: str
    about: str

    def format(self, **parts: object) -> "Caption":
        """Fill in the parts of both lines."""
        return Caption(self.label.format(**parts), self.about.format(**parts))


DONE = _("Done")
NAME = _("Name")
# Translators: a part of "Type {entry}, or q to {back}."
THE_NAME_TO_TYPE = _("the name")
ON_OFF = {True: pgettext("a switch", "on"), False: pgettext("a switch", "off")}
TEAMS = pgettext("the letter of a team", "A"), pgettext("the letter of a team", "B")
# What Esc does.
GO_BACK = _("go back")
LEAVE = _("leave")
CLOSE_THE_ROOM = _("close the room")

HOW_TO_PLAY = Caption(_("How to play"), _("these rules in full"))
BOTS = Caption(_("Bots"), _("how well they play"))

WELCOME = _("Court Piece and All Fours, for four. New to both? A Quick game explains each turn.")
QUICK_GAME = Caption(_("Quick game"), _("you and three bots"))
LEARN = Caption(_("Learn"), _("a guided deal of {title}"))
NEXT_LESSON = _("learn {title}")
A_REAL_MATCH = _("play a real match")
HOT_SEAT = Caption(_("Hot-seat"), _("two or more people at this keyboard"))
PHONES = Caption(_("Phones"), _("friends scan one code to sit, queue or watch"))
HOST = Caption(pgettext("to open a table", "Host"), _("open a table for friends on this network"))
RESUME_MATCH = Caption(_("Resume"), verbatim("{game}: {teams}"))
RESUME_ROOM = Caption(_("Resume"), _("go back to {host}'s room"))
WAS_IT_FAIR = Caption(_("Was it fair?"), _("check the shuffle of a past match"))
REPLAY = Caption(pgettext("to look back over a match", "Replay"), _("a past match, with every hand face up"))
STANDINGS = Caption(_("Standings"), _("who has won most, and with whom"))
HOUSE_RULES = Caption(_("House rules"), _("change any rule, and save them under a name"))

OPTIONS = Caption(_("Options"), _("pace, coach, bell and colours"))
PACE = Caption(_("Pace"), _("how long cards stay in view"))
LOOKS = {
    "bell": Caption(_("Bell"), _("rings when it is your turn")),
    "four_colours": Caption(_("Four colours"), _("blue ♦ and green ♣")),
    "suit_letters": Caption(_("Suit letters"), _("S H D C in place of symbols")),
}

ABOUT_HOUSE_RULES = _("Start from a game, and change any rule. A * marks rules that are not saved.")
GAME = Caption(pgettext("which game is played", "Game"), verbatim("{about}"))
OTHER_GAMES = _("pick from Rung, Hokm, All Fours and more")
WHICH_GAME = _("Which game?")
READ = Caption(pgettext("to read the rules", "Read"), _("these rules in full"))
SAVE_AS = Caption(_("Save as"), _("a name, to choose them by"))
FORGET = Caption(_("Forget"), _("take this name off the list"))

ABOUT_HOT_SEAT = _(
    "A curtain hides the cards whenever the keyboard changes hands. Bots take any spare seat. "
    "More than four take turns, and the losers get up."
)
START = _("Start")
PARTY = _("People")
PARTNERS = _("2 partners")
OPPONENTS = _("2 opponents")
SERIES = pgettext("of matches", "Series")
LENGTHS = {1: pgettext("no series", "none"), 3: _("best of 3"), 5: _("best of 5"), 7: _("best of 7")}
SEATED = Caption(_("Name {number}"), _("team {team}"))
QUEUED = Caption(_("Name {number}"), _("in the queue"))

NEARBY = _("Tables nearby")
LOOKING = _("Looking…")
NONE_YET = _("None yet; still looking.")
TABLES = _("Tables on this network")
NONE_PICKED = _("No table was picked.")
TABLE = Caption(_("{host}'s table"), verbatim("{game}, {seats}"))
HIDDEN_TABLES = (
    _(
        "Some Wi-Fi hides its devices from each other. If a table is open and does not show here, "
        "use the link on the host's screen:"
    ),
    "  fourhand join fourhand://HOST:PORT/CODE",
)
CODE = _("Code")
# Translators: a part of "Type {entry}, or q to {back}."
THE_CODE_TO_TYPE = _("the code")
TYPE_THE_CODE = _("Type the code that is on the host's screen. It looks like 42-518-907.")

DOORSTEP = _("Before you sit down")
YOUR_NAME = _("What should the others call you?")
OR_KEEP = _("Type a name, or press Enter to be {name}.")
SIT_DOWN = Caption(_("Sit down"), _("as {who}"))
QUEUE = Caption(_("Queue for a seat"), _("as {who}, and watch meanwhile"))
COME_BACK = Caption(_("Come back in"), _("as {who}, by these new rules"))
JUST_WATCH = Caption(_("Just watch"), _("you can queue later"))
READ_RULES = Caption(_("Rules"), _("read them in full"))
# Translators: {terms} is the game and its house rules, standing alone as a sentence.
TERMS = _("{terms}.")

SAY = Caption(_("Say"), _("something to the room"))
CHOOSING_FOR = _("Choosing for")
OPEN = pgettext("a seat", "open")
YOU = pgettext("beside a name", "you")
SEAT = Caption(_("Team {team}"), verbatim("{who}"))
SEAT_TO_TAKE = Caption(_("Team {team}"), _("{who}; sit here"))
THE_CODE = _("Friends join with the code {code}.")
THE_EVENING = Caption(_("The evening"), _("the tally, the queue and past matches"))
STAY = _("Stay")
GO = _("Leave")
KEEP_OPEN = _("Keep it open")
CLOSE = _("Close it")
HAND_OVER = Caption(_("Leave"), _("{name} becomes the host"))
CLOSE_FOR_ALL = Caption(_("Close it"), _("everyone goes home"))
THAT_IS_ME = Caption(_("Yes, that is me"), _("{host} confirms it, and you have your place and tally back"))
SOMEONE_ELSE = Caption(_("No"), _("I am another {name}"))
ADD_A_TABLE = Caption(_("Open another table"), _("four are waiting"))
TABLE_IN_VIEW = Caption(_("Table"), _("whose seats are below"))
LEFT = _("You left the table.")
CLOSED = _("You closed the table.")

ROOM_IS_OPEN = _("Your room is open")
BETWEEN_MATCHES = _("Between matches")
START_FULL = Caption(_("Start the match"), _("all four seats have players"))
HOLD_ON = Caption(_("Hold on"), _("do not start yet"))
DRAW = Caption(_("Draw for partners"), _("deal the seats out by chance"))
DRAWN = _("I drew for partners, so chance has dealt the seats.")

SEAT_OF = _("Team {team}: {who}")
SWAP = Caption(_("Swap with {who}"), _("in team {team}"))
MOVE = Caption(pgettext("to another seat", "Move"), _("to an open seat in team {team}"))
FILL_WITH = {
    "bot": Caption(_("Seat a bot"), verbatim("{level}")),
    "human": Caption(_("Seat someone here"), _("at this keyboard")),
    "phone": Caption(_("Seat a phone"), _("in its browser")),
}
SIT_OUT = Caption(_("Sit out"), _("{name} watches, and may queue again"))
UNSEAT = Caption(_("Remove"), _("the seat is open again"))
REMOVE = Caption(_("Remove {name}"), verbatim("{where}"))
PEOPLE = Caption(_("People"), _("add or remove someone"))
PEOPLE_AND_CODE = Caption(_("People"), _("add or remove someone; a new code"))
ADD = Caption(_("Add"), _("someone at this keyboard, by name"))
NEW_CODE = Caption(_("New code"), _("the old one stops working"))
CHANGES_THE_CODE = _("Removing a guest's computer also changes the code.")
NEXT_MATCH = Caption(_("Game and rules"), _("change the game, series, hints or bots"))
GUESTS_AGREE = _("Guests are asked to agree to new rules or hints.")
NEW_RULES = Caption(_("Rules"), _("the game, and any house rule"))
BEST_OF = Caption(_("Best of"), _("matches, as one turn at the table"))
WHO_GETS_UP = Caption(_("Who gets up"), _("when someone is waiting"))
HINTS = Caption(_("Hints"), _("for everyone, or for nobody"))
ROTATIONS = {"losers": _("the losers"), "all": _("all four"), "none": _("nobody")}
WHO_COMES_IN = Caption(_("Who comes in"), _("phones and laptops"))
LET_IN = Caption(_("Let in {name}"), _("at the door"))
TURN_AWAY = _("Turn away {name}")
NEW_PHONE = _("A new phone")
ASKING = {True: _("asks me"), False: _("walks in")}

PAST_MATCHES = _("Past matches")
PICK_A_MATCH = _("Pick one to step through it with every hand face up.")
UNREADABLE = Caption(verbatim("{file}"), _("cannot be read; pick it to see why"))
FRIENDS_TOO = _("fourhand standings FOLDER adds up friends' records too.")
PLAYERS = _("Players")
PAIRS = _("Pairs")


def start_with(bots: int) -> Caption:
    about = ngettext(
        "with {number} bot; or wait for friends", "with {number} bots; or wait for friends", bots
    )
    return Caption(START_FULL.label, about.format(number=bots))


def left_out(records: int) -> Caption:
    return Caption(
        _("Left out"), ngettext("{number} record", "{number} records", records).format(number=records)
    )
