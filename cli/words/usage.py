"""What `--help` says, and what is said of a command line that cannot be obeyed."""

from p2p.i18n import _, joined

ABOUT = _("Court Piece and All Fours for four, with no server and nobody to trust.\n\ncommands:\n{commands}")
USAGE = _("fourhand [COMMAND] [options]")
EXAMPLE = _("example:\n  fourhand {command} {example}")
WITH_NO_COMMAND = _("With no command, it opens a menu.\n\nexample:\n  fourhand host all-fours")

COMMANDS = {  # what each does, and an example
    "play": (
        _("Play on this device, alone or taking turns at it."),
        "all-fours --seats me,easy,human:Bo,easy",
    ),
    "host": (_("Open a room for friends on this network."), "hokm --name Asha"),
    "join": (_("Sit down at a friend's table, or queue for a seat."), "42-518-907 --name Bo"),
    "watch": (_("Follow a friend's room without a seat."), "42-518-907"),
    "tables": (_("List the tables on this network."), "--wait 5"),
    "resume": (_("Return to an unfinished match, or to a room."), "--at 192.168.1.20"),
    "verify": (_("Check match records (default: the latest)."), "mine.fourhand theirs.fourhand"),
    "replay": (_("Step through a past match, hands face up and costly moves marked."), "match.fourhand"),
    "learn": (_("Play a guided first deal."), "all-fours"),
    "arena": (_("Play one bot against another."), "court-piece normal easy --deals 20 --seed 1"),
    "doctor": (_("Find out what works on this network, and why joining fails."), "42-518-907"),
    "review": (_("Judge every decision of a past match (default: the latest)."), "match.fourhand --seat 0"),
    "rules": (
        _("Show the rules in force, or save them by name."),
        "all-fours --rules tobago --rule target=7",
    ),
    "score": (_("Referee open deals."), "deals.jsonl --json"),
    "standings": (_("Add up past matches, by player and by pair."), "league/ --csv > league.csv"),
}

# Translators: the kinds of seat are typed, so they stay as they are.
_KINDS = _("Each is me, human[:NAME], phone[:NAME], random, easy, normal, strong or exec:COMMAND")
ARGUMENTS = {  # one that follows a command's name is for that command alone
    "--version": _("show the version and exit"),
    "--name": _("your name at the table"),
    "--plain": _("line by line, for screen readers and dumb terminals"),
    "--json": _("machine output on stdout, with no pauses"),
    "--auto": _("a bot plays this device's human seats"),
    "--drop-after": _("under --auto, then vote out a lost device, or take over from a lost host"),
    "--record": _("also write the match record here"),
    "--interface": _("use only this address of this computer"),
    "--no-mdns": _("neither announce nor look for tables"),
    "GAME": _("court-piece, all-fours, a preset, or saved rules"),
    "--rules": _("see fourhand rules"),
    "--rule": _("change one switch"),
    "play --seats": joined(_("seats 0 to 3 (default: %(default)s)."), _KINDS),
    "host --seats": joined(_("seats 0 to 3, with open for a friend's (default: %(default)s)."), _KINDS),
    "join --seats": joined(_("the seats that this device brings (default: %(default)s)."), _KINDS),
    "play --queue": _("more people, who take turns here"),
    "join --queue": _("if the table is full, watch and wait for a seat"),
    "join --seat": _("sit here"),
    "review --seat": _("judge only this seat, which is quicker"),
    "--matches": _("then stop (default: never, or for a script 1)"),
    "--rotate": _("who gets up after a match, if someone is waiting (default: losers)"),
    "--best-of": _("the same four play a series of matches"),
    "--score": _("start from this score: A for seats 0 and 2, and B for seats 1 and 3"),
    "--deal": _("play the one deck in an open deal file"),
    "--port": _("listen here (default: 47520 if it is free)"),
    "--phones": _("show one QR code, by which any phone enters the room"),
    "join --phones": _("show a QR code, by which phones enter the room through this laptop"),
    "--tables": _("play at up to this many tables at once (default: 1)"),
    "--table": _("follow this table (default: the lowest that is playing)"),
    "--tournament": _("run one, on as many tables as it needs"),
    "--players": _("make a tournament's draw once this many people have entered"),
    "--rounds": _("of a mixer (default: 5, or 3 for four people)"),
    "--partner": _("in a tournament, if they name you too"),
    "--open": _("let anyone join, with no code"),
    "--hints": _("allow hints, for everyone"),
    "CODE": _("or a link; with neither, pick from a list"),
    "doctor CODE": _("or a link: try to join, without sitting down"),
    "--at": _("where the table is, if mDNS cannot find it"),
    "--page": _("also show the table in a browser, for a television"),
    "--wait": _("to look for (default: 3)"),
    "TABLE": _("the start of its id (default: the latest)"),
    "RECORD": _("a match record"),
    "verify RECORD": _("records of one table are also compared"),
    "--agreed": _("exit 4 unless everyone signed the result"),
    "--full": _("also list every seal and check, deal by deal"),
    "verify --browse": _("pick a match from a list, as the front door does"),
    "A": _("random, easy, normal, strong or exec:COMMAND"),
    "B": _("its opponent"),
    "--deals": _("decks to play (default: 100)"),
    "--seed": _("the same seed gives the same decks"),
    "--save": _("keep these rules under a name, to choose like a preset"),
    "--forget": _("drop the rules that were saved under a name"),
    "FILE": _("one deal as JSON, or many as JSON Lines; - reads stdin"),
    "PATH": _("a record, or a folder to search (default: this device's records)"),
    "--csv": _("for a spreadsheet"),
    "--game": _("count only court-piece, or only all-fours"),
    "--since": _("count matches from that day on: 2027-01-31, or today"),
    "--no-solo": _("count only matches with two people or more"),
    "--browse": _("in a menu, as the front door shows them"),
}

# Translators: {why} is a complaint with no full stop, such as "{typed!r} is not a port".
MISUSED = _("{command}: {why}. See {command} --help.")
NO_COMMAND = _("There is no command {typed!r}. Did you mean {nearest}? See fourhand --help.")
NOT_SECONDS = _("{typed!r} is not a number of seconds")
NOT_A_PORT = _("{typed!r} is not a port")
NOT_A_TABLE = _("{typed!r} is not a number from 1 to 16")
NOT_A_SEAT = _("{typed!r} is not a seat, from 0 to 3")
NOT_A_SCORE = _("{typed!r} is not a score, like 9-6")
NOT_MATCHES = _("{typed!r} is not a number of matches, 1 to 10000")
NOT_A_DAY = _("{typed!r} is not a day. Write the year first, as in 2027-01-31.")
NOT_A_SERIES = _("{typed!r} is not an odd number from 1 to 99")
NOT_A_SWITCH = _("--rule needs NAME=VALUE, like --rule target=7, and has {typed!r}.")
NOT_OUR_ADDRESS = _("{typed!r} is not an IPv4 address of this computer, which has {own}.")
SCORE_TOO_HIGH = _("This match is first to {target}, so both sides of --score must be under {target}.")
THREE_SEATS = _("--seats can bring three seats at most, since the host has one.")
FOUR_SEATS = _("--seats needs four seats, like me,easy,human:Bo,easy, and has {number}.")
NO_OPEN_SEAT = _("Only fourhand host can leave a seat open.")
NOT_A_PLAYER = _("{why} A seat can also be me, human:NAME, phone or open.")
NO_PROGRAM = _("The bot {program!r} could not be started: there is no such program.")
CROWDED = _("An evening has room for {most} people, and --seats and --queue name {people}.")
NO_FOLDER = _("Cannot write the record to {typed}: there is no folder {folder}.")
NOT_A_RECORD = _("{typed} already exists and is not a match record. Give --record another name.")
DEAL_ALONE = _("--deal plays one deal, from the score in its file. Leave out the other options.")
DEAL_UNRECORDED = _("An open deal leaves no record, so --deal cannot go with --record.")
DEAL_HAS_RULES = _("{file} names its own game and rules. Change them there.")
NO_LESSON = _("There is no lesson for {title}. To read its rules: fourhand rules {name}")
NO_DEALS = _("--deals must be 1 or more.")
NEEDS_PLAYERS = _("A script's tournament needs --players N, to know when to make the draw.")
NEEDS_TOURNAMENT = _("{option} is for a tournament. Add --tournament knockout, round-robin or mixer.")
ROUNDS_OF_A_MIXER = _("--rounds is for a mixer. A knockout and a round robin have as many as they need.")
NO_MATCHES = _("A tournament ends with its champions, so --matches cannot go with --tournament.")
SERIES_TOO_LONG = _("In a tournament, --best-of can be {most} at most.")
PEOPLE_ONLY = _(
    "Only people enter a tournament, so --seats cannot name a bot. To have one play for you, use --auto."
)
NOT_PLAYERS = _("{typed!r} is not a number of people from 4 to 64")
NOT_ROUNDS = _("{typed!r} is not a number of rounds from 1 to 31")
ONLY_ONE_OF = _("Choose only one of {options}.")

TRACING = _("Writing a trace to {path}. It holds no key, code or card.")
CANNOT_TRACE = _("Cannot write a trace to {path}: {why}.")
