"""What the front door, the lobbies and the menus behind them say. A row's label is often its menu's title."""

from typing import NamedTuple


class Caption(NamedTuple):
    """A row's label, and the line that says what it is for."""

    label: str
    about: str

    def format(self, **parts: object) -> "Caption":
        return Caption(self.label.format(**parts), self.about.format(**parts))


DONE = "Done"
NAME = "Name"
ON_OFF = {True: "on", False: "off"}
TEAMS, BOT, RECORD = "AB", "bot", "record"
GO_BACK, LEAVE, CLOSE_THE_ROOM = "go back", "leave", "close the room"  # what Esc does
HOW_TO_PLAY = Caption("How to play", "these rules in full")
BOTS = Caption("Bots", "how well they play")

WELCOME = "Court Piece and All Fours, for four. New to both? A Quick game explains each turn."
QUICK_GAME = Caption("Quick game", "you and three bots")
LEARN = Caption("Learn", "a guided deal of {title}")
NEXT_LESSON, A_REAL_MATCH = "learn {title}", "play a real match"
HOT_SEAT = Caption("Hot-seat", "two or more people at this keyboard")
PHONES = Caption("Phones", "friends scan one code to sit, queue or watch")
HOST = Caption("Host", "open a table for friends on this network")
RESUME_MATCH = Caption("Resume", "{game}: {teams}")
RESUME_ROOM = Caption("Resume", "go back to {host}'s room")
WAS_IT_FAIR = Caption("Was it fair?", "check the shuffle of a past match")
REPLAY = Caption("Replay", "a past match, with every hand face up")
STANDINGS = Caption("Standings", "who has won most, and with whom")
HOUSE_RULES = Caption("House rules", "change any rule, and save them under a name")

OPTIONS = Caption("Options", "pace, coach, bell and colours")
PACE = Caption("Pace", "how long cards stay in view")
LOOKS = {
    "bell": Caption("Bell", "rings when it is your turn"),
    "four_colours": Caption("Four colours", "blue ♦ and green ♣"),
    "suit_letters": Caption("Suit letters", "S H D C in place of symbols"),
}

ABOUT_HOUSE_RULES = "Start from a game, and change any rule. A * marks rules that are not saved."
GAME = Caption("Game", "{about}")
READ = Caption("Read", "these rules in full")
SAVE_AS = Caption("Save as", "a name, to choose them by")
FORGET = Caption("Forget", "take this name off the list")

ABOUT_HOT_SEAT = (
    "A curtain hides the cards whenever the keyboard changes hands. Bots take any spare seat. "
    "More than four take turns, and the losers get up."
)
START, PARTY, PARTNERS, OPPONENTS = "Start", "People", "2 partners", "2 opponents"
SERIES = "Series"
LENGTHS = {1: "none", 3: "best of 3", 5: "best of 5", 7: "best of 7"}
SEATED = Caption("Name {number}", "team {team}")
QUEUED = Caption("Name {number}", "in the queue")

NEARBY, LOOKING, NONE_YET = "Tables nearby", "Looking…", "None yet; still looking."
TABLES, NONE_PICKED = "Tables on this network", "No table was picked."
TABLE = Caption("{host}'s table", "{game}, {seats}")
HIDDEN_TABLES = (
    "Some Wi-Fi hides its devices from each other. If a table is open and does not show here, "
    "use the link on the host's screen:",
    "  fourhand join fourhand://HOST:PORT/CODE",
)
CODE = "Code"
TYPE_THE_CODE = "Type the code that is on the host's screen. It looks like 42-518-907."

DOORSTEP = "Before you sit down"
YOUR_NAME = "What should the others call you?"
OR_KEEP = "Type a name, or press Enter to be {name}."
SIT_DOWN = Caption("Sit down", "as {who}")
QUEUE = Caption("Queue for a seat", "as {who}, and watch meanwhile")
COME_BACK = Caption("Come back in", "as {who}, by these new rules")
JUST_WATCH = Caption("Just watch", "you can queue later")
READ_RULES = Caption("Rules", "read them in full")

SAY = Caption("Say", "something to the room")
CHOOSING_FOR = "Choosing for"
OPEN = "open"
YOU = "you"
SEAT = Caption("Team {team}", "{who}")
SEAT_TO_TAKE = Caption("Team {team}", "{who}; sit here")
THE_CODE = "Friends join with the code {code}."
THE_EVENING = Caption("The evening", "the tally, the queue and past matches")
STAY, GO, KEEP_OPEN, CLOSE = "Stay", "Leave", "Keep it open", "Close it"
HAND_OVER = Caption("Leave", "{name} becomes the host")
CLOSE_FOR_ALL = Caption("Close it", "everyone goes home")
THAT_IS_ME = Caption("Yes, that is me", "{host} confirms it, and you have your place and tally back")
SOMEONE_ELSE = Caption("No", "I am another {name}")
ADD_A_TABLE = Caption("Open another table", "four are waiting")
TABLE_IN_VIEW = Caption("Table", "whose seats are below")
LEFT, CLOSED = "You left the table.", "You closed the table."

ROOM_IS_OPEN, BETWEEN_MATCHES = "Your room is open", "Between matches"
START_FULL = Caption("Start the match", "all four seats have players")
START_WITH_BOTS = Caption("Start the match", "with {bots}; or wait for friends")
HOLD_ON = Caption("Hold on", "do not start yet")
DRAW = Caption("Draw for partners", "deal the seats out by chance")
DRAWN = "I drew for partners, so chance has dealt the seats."

SEAT_OF = "Team {team}: {who}"
SWAP = Caption("Swap with {who}", "in team {team}")
MOVE = Caption("Move", "to an open seat in team {team}")
FILL_WITH = {
    "bot": Caption("Seat a bot", "{level}"),
    "human": Caption("Seat someone here", "at this keyboard"),
    "phone": Caption("Seat a phone", "in its browser"),
}
SIT_OUT = Caption("Sit out", "{name} watches, and may queue again")
UNSEAT = Caption("Remove", "the seat is open again")
REMOVE = Caption("Remove {name}", "{where}")
PEOPLE = Caption("People", "add or remove someone")
PEOPLE_AND_CODE = Caption("People", "add or remove someone; a new code")
ADD = Caption("Add", "someone at this keyboard, by name")
NEW_CODE = Caption("New code", "the old one stops working")
CHANGES_THE_CODE = "Removing a guest's computer also changes the code."
NEXT_MATCH = Caption("Game and rules", "change the game, series, hints or bots")
GUESTS_AGREE = "Guests are asked to agree to new rules or hints."
NEW_RULES = Caption("Rules", "the game, and any house rule")
BEST_OF = Caption("Best of", "matches, as one turn at the table")
WHO_GETS_UP = Caption("Who gets up", "when someone is waiting")
HINTS = Caption("Hints", "for everyone, or for nobody")
ROTATIONS = {"losers": "the losers", "all": "all four", "none": "nobody"}
WHO_COMES_IN = Caption("Who comes in", "phones and laptops")
LET_IN = Caption("Let in {name}", "at the door")
TURN_AWAY = "Turn away {name}"
NEW_PHONE = "A new phone"
ASKING = {True: "asks me", False: "walks in"}

PAST_MATCHES = "Past matches"
PICK_A_MATCH = "Pick one to step through it with every hand face up."
UNREADABLE = Caption("{file}", "cannot be read; pick it to see why")
FRIENDS_TOO = "fourhand standings FOLDER adds up friends' records too."
PLAYERS = "Players"
PAIRS = "Pairs"
LEFT_OUT = Caption("Left out", "{records}")
