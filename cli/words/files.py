"""What is said of the files that people keep and edit: records, settings, saved rules and open deals."""

NO_RECORD = "There is no match record on this device yet. Play a match, or name a record."
CHECKING = "The record is checked meanwhile, and the totals come once it has passed."
PASSED_OVER = "No trick was played in {record}, so this is the last match in which one was."
UNSOUND = "{record} fails its checks, so it cannot be opened. fourhand verify says why."
NO_FINISHED_DEAL = {
    "replay": "No deal in {record} was finished, so there is nothing to replay.",
    "review": "No deal in {record} was finished, so there is nothing to review.",
}

CANNOT_READ = "Cannot read {path}: {why}."
CANNOT_WRITE = "Cannot write {path}: {why}."
CANNOT_USE = "Cannot use {path}. {why}. Fix the file, or delete it."
TOO_LARGE, NOT_UTF8 = "It is larger than {kb} kB", "It is not saved as UTF-8"
TOO_DEEP = "It is nested too deeply"
TOO_MANY_DOTS = "A line has more than {most} dots"
WOULD_BE_TOO_LARGE = "Cannot write {path}: it would be larger than {kb} kB. Take something out of it first."
CANNOT_EDIT = "Cannot make that change to {path} as it is laid out. Make it by hand."
BAD_VERSION = "version must be a number without quotes, such as {newest}"
NEWER = "A newer fourhand wrote it (version {version}; this one reads {newest})"

NOT_KEPT = "That holds for now, but is not saved. {why}"
NO_SETTING = "There is no setting {key!r}. The settings are {settings}"
NOT_TEXT = "{key} must be text in quotes"
NOT_A_SWITCH = "{key} must be true or false"
NOT_ONE_OF = "{key} must be one of {choices}"

BAD_NAME = "A name for rules needs a letter or a digit, and has {most} characters at most."
BUILT_IN = "{name} already names a game or a preset. Choose another name."
NO_MORE_ROOM = "{most} sets of rules are saved already. Forget one first."
NOT_SAVED = "No rules are saved as {name!r}."
YOU_HAVE_SAVED, NONE_SAVED = "You have saved {names}.", "You have saved none."
NOT_SAVED_RULES = 'It holds only version, chosen = "NAME", and tables like [saved."NAME"]'
TOO_MANY_SAVED = "It holds more than {most} sets of rules"
NAMESAKE = "{name!r} needs a name of its own"
NO_PRESET = 'It needs a line like preset = "hokm"'

STANDARD_INPUT = "Standard input"
NO_DEAL = "{source} holds no deal."
AT_LINE = "{source}, line {line}: {why}"
TOO_MANY_DEALS = "{source} is larger than {mb} MB. Split it into smaller files."
DEALS_NOT_UTF8 = "{source} is not UTF-8 text. Save it as UTF-8."
DEAL_TOO_LONG = "One deal may take {most:,} characters at most."
DEAL_TOO_DEEP = "It nests more than {most} deep."
LAST_COMMA = "This is not JSON. Remove the comma after the last item."
NOT_JSON_AT = "This is not JSON. {why} at: {found}"
NOT_JSON_HERE = "This is not JSON. {why} here."
GIVEN_TWICE = "{name!r} is given twice."
LONG_NUMBER = "A number is too long: it may have {most} digits at most."
NOT_A_DEAL = "A deal is a JSON object, {…}. For many deals, put one on each line."
ALREADY_OVER = 'By its "score" the match is already over: it is played to {target}.'
BAD_RUN = 'In "run" one team has 0, and the other {most} at most.'
FIELD_MISSING = 'The deal needs "{name}": {wanted}.'
FIELD_WRONG = '"{name}" must be {wanted}.'
FIELDS = {
    "game": 'a name, like "court-piece"',
    "rules": 'the name of a preset, like "hokm"',
    "switches": 'names with their values, like {"target": 7}',
    "dealer": "a seat, from 0 to 3",
    "score": "the two teams' points, like [2, 0]",
    "run": "the hands that each team has won in a row, like [6, 0]",
    "deck": "a list of the 52 cards, top first, each in quotes",
    "moves": "a list of moves, each in quotes",
}
