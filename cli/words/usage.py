"""What `--help` says, and what is said of a command line that cannot be obeyed."""

ABOUT = "Court Piece and All Fours for four, with no server and nobody to trust.\n\ncommands:\n{commands}"
USAGE = "fourhand [COMMAND] [options]"
EXAMPLE = "example:\n  fourhand {command} {example}"
WITH_NO_COMMAND = "With no command, it opens a menu.\n\nexample:\n  fourhand host all-fours"

COMMANDS = {  # what each does, and an example
    "play": ("Play on this device, alone or taking turns at it.", "all-fours --seats me,easy,human:Bo,easy"),
    "host": ("Open a room for friends on this network.", "hokm --name Asha"),
    "join": ("Sit down at a friend's table, or queue for a seat.", "42-518-907 --name Bo"),
    "watch": ("Follow a friend's room without a seat.", "42-518-907"),
    "tables": ("List the tables on this network.", "--wait 5"),
    "resume": ("Return to an unfinished match, or to a room.", "--at 192.168.1.20"),
    "verify": ("Check match records (default: the latest).", "mine.fourhand theirs.fourhand"),
    "replay": ("Step through a past match, hands face up and costly moves marked.", "match.fourhand"),
    "learn": ("Play a guided first deal.", "all-fours"),
    "arena": ("Play one bot against another.", "court-piece normal easy --deals 20 --seed 1"),
    "doctor": ("Find out what works on this network, and why joining fails.", "42-518-907"),
    "review": ("Judge every decision of a past match (default: the latest).", "match.fourhand --seat 0"),
    "rules": ("Show the rules in force, or save them by name.", "all-fours --rules tobago --rule target=7"),
    "score": ("Referee open deals.", "deals.jsonl --json"),
    "standings": ("Add up past matches, by player and by pair.", "league/ --csv > league.csv"),
}

_KINDS = "Each is me, human[:NAME], phone[:NAME], random, easy, normal, strong or exec:COMMAND"
ARGUMENTS = {  # one that follows a command's name is for that command alone
    "--version": "show the version and exit",
    "--name": "your name at the table",
    "--plain": "line by line, for screen readers and dumb terminals",
    "--json": "machine output on stdout, with no pauses",
    "--auto": "a bot plays this device's human seats",
    "--drop-after": "under --auto, then vote out a lost device, or take over from a lost host",
    "--record": "also write the match record here",
    "--interface": "use only this address of this computer",
    "--no-mdns": "neither announce nor look for tables",
    "GAME": "court-piece, all-fours, a preset, or saved rules",
    "--rules": "see fourhand rules",
    "--rule": "change one switch",
    "play --seats": f"seats 0 to 3 (default: %(default)s). {_KINDS}",
    "host --seats": f"seats 0 to 3, with open for a friend's (default: %(default)s). {_KINDS}",
    "join --seats": f"the seats that this device brings (default: %(default)s). {_KINDS}",
    "play --queue": "more people, who take turns here",
    "join --queue": "if the table is full, watch and wait for a seat",
    "join --seat": "sit here",
    "review --seat": "judge only this seat, which is quicker",
    "--matches": "then stop (default: never, or for a script 1)",
    "--rotate": "who gets up after a match, if someone is waiting (default: losers)",
    "--best-of": "the same four play a series of matches",
    "--score": "start from this score: A for seats 0 and 2, and B for seats 1 and 3",
    "--deal": "play the one deck in an open deal file",
    "--port": "listen here (default: 47520 if it is free)",
    "--phones": "show one QR code, by which any phone enters the room",
    "join --phones": "show a QR code, by which phones enter the room through this laptop",
    "--tables": "play at up to this many tables at once (default: 1)",
    "--table": "follow this table (default: the lowest that is playing)",
    "--tournament": "run one, on as many tables as it needs",
    "--players": "make a tournament's draw once this many people have entered",
    "--rounds": "of a mixer (default: 5, or 3 for four people)",
    "--partner": "in a tournament, if they name you too",
    "--open": "let anyone join, with no code",
    "--hints": "allow hints, for everyone",
    "CODE": "or a link; with neither, pick from a list",
    "doctor CODE": "or a link: try to join, without sitting down",
    "--at": "where the table is, if mDNS cannot find it",
    "--page": "also show the table in a browser, for a television",
    "--wait": "to look for (default: 3)",
    "TABLE": "the start of its id (default: the latest)",
    "RECORD": "a match record",
    "verify RECORD": "records of one table are also compared",
    "--agreed": "exit 4 unless everyone signed the result",
    "--full": "also list every seal and check, deal by deal",
    "verify --browse": "pick a match from a list, as the front door does",
    "A": "random, easy, normal, strong or exec:COMMAND",
    "B": "its opponent",
    "--deals": "decks to play (default: 100)",
    "--seed": "the same seed gives the same decks",
    "--save": "keep these rules under a name, to choose like a preset",
    "--forget": "drop the rules that were saved under a name",
    "FILE": "one deal as JSON, or many as JSON Lines; - reads stdin",
    "PATH": "a record, or a folder to search (default: this device's records)",
    "--csv": "for a spreadsheet",
    "--game": "count only court-piece, or only all-fours",
    "--since": "count matches from that day on: 2027-01-31, or today",
    "--no-solo": "count only matches with two people or more",
    "--browse": "in a menu, as the front door shows them",
}

MISUSED = "{command}: {why}. See {command} --help."
NO_COMMAND = "There is no command {typed!r}. Did you mean {nearest}? See fourhand --help."
NOT_SECONDS = "{typed!r} is not a number of seconds"
NOT_A_PORT = "{typed!r} is not a port"
NOT_A_TABLE = "{typed!r} is not a number from 1 to 16"
NOT_A_SEAT = "{typed!r} is not a seat, from 0 to 3"
NOT_A_SCORE = "{typed!r} is not a score, like 9-6"
NOT_MATCHES = "{typed!r} is not a number of matches, 1 to 10000"
NOT_A_DAY = "{typed!r} is not a day. Write the year first, as in 2027-01-31."
NOT_A_SERIES = "{typed!r} is not an odd number from 1 to 99"
NOT_A_SWITCH = "--rule needs NAME=VALUE, like --rule target=7, and has {typed!r}."
NOT_OUR_ADDRESS = "{typed!r} is not an IPv4 address of this computer, which has {own}."
SCORE_TOO_HIGH = "This match is first to {target}, so both sides of --score must be under {target}."
THREE_SEATS = "--seats can bring three seats at most, since the host has one."
FOUR_SEATS = "--seats needs four seats, like me,easy,human:Bo,easy, and has {number}."
NO_OPEN_SEAT = "Only fourhand host can leave a seat open."
NOT_A_PLAYER = "{why} A seat can also be me, human:NAME, phone or open."
NO_PROGRAM = "The bot {program!r} could not be started: there is no such program."
CROWDED = "An evening has room for {most} people, and --seats and --queue name {people}."
NO_FOLDER = "Cannot write the record to {typed}: there is no folder {folder}."
NOT_A_RECORD = "{typed} already exists and is not a match record. Give --record another name."
DEAL_ALONE = "--deal plays one deal, from the score in its file. Leave out the other options."
DEAL_UNRECORDED = "An open deal leaves no record, so --deal cannot go with --record."
DEAL_HAS_RULES = "{file} names its own game and rules. Change them there."
NO_LESSON = "There is no lesson for {game.title}. To read its rules: fourhand rules {game.name}"
NO_DEALS = "--deals must be 1 or more."
NEEDS_PLAYERS = "A script's tournament needs --players N, to know when to make the draw."
NEEDS_TOURNAMENT = "{option} is for a tournament. Add --tournament knockout, round-robin or mixer."
ROUNDS_OF_A_MIXER = "--rounds is for a mixer. A knockout and a round robin have as many as they need."
NO_MATCHES = "A tournament ends with its champions, so --matches cannot go with --tournament."
SERIES_TOO_LONG = "In a tournament, --best-of can be {most} at most."
PEOPLE_ONLY = (
    "Only people enter a tournament, so --seats cannot name a bot. To have one play for you, use --auto."
)
NOT_PLAYERS = "{typed!r} is not a number of people from 4 to 64"
NOT_ROUNDS = "{typed!r} is not a number of rounds from 1 to 31"
ONLY_ONE_OF = "Choose only one of {options}."

TRACING = "Writing a trace to {path}. It holds no key, code or card."
CANNOT_TRACE = "Cannot write a trace to {path}: {why}."
