"""What is said of the files that people keep and edit: records, settings, saved rules and open deals."""

from p2p.i18n import _

NO_RECORD = _("There is no match record on this device yet. Play a match, or name a record.")
CHECKING = _("The record is checked meanwhile, and the totals come once it has passed.")
PASSED_OVER = _("No trick was played in {record}, so this is the last match in which one was.")
UNSOUND = _("{record} fails its checks, so it cannot be opened. fourhand verify says why.")
NO_FINISHED_DEAL = {
    "replay": _("No deal in {record} was finished, so there is nothing to replay."),
    "review": _("No deal in {record} was finished, so there is nothing to review."),
}

CANNOT_READ = _("Cannot read {path}: {why}.")
CANNOT_WRITE = _("Cannot write {path}: {why}.")
# Translators: {why} is a sentence without its full stop, such as "It is nested too deeply".
CANNOT_USE = _("Cannot use {path}. {why}. Fix the file, or delete it.")
TOO_LARGE = _("It is larger than {kb} kB")
NOT_UTF8 = _("It is not saved as UTF-8")
TOO_DEEP = _("It is nested too deeply")
TOO_MANY_DOTS = _("A line has more than {most} dots")
WOULD_BE_TOO_LARGE = _(
    "Cannot write {path}: it would be larger than {kb} kB. Take something out of it first."
)
CANNOT_EDIT = _("Cannot make that change to {path} as it is laid out. Make it by hand.")
BAD_VERSION = _("version must be a number without quotes, such as {newest}")
NEWER = _("A newer fourhand wrote it (version {version}; this one reads {newest})")

NOT_KEPT = _("That holds for now, but is not saved. {why}")
NO_SETTING = _("There is no setting {key!r}. The settings are {settings}")
NOT_TEXT = _("{key} must be text in quotes")
NOT_A_SWITCH = _("{key} must be true or false")
NOT_ONE_OF = _("{key} must be one of {choices}")

BAD_NAME = _("A name for rules needs a letter or a digit, and has {most} characters at most.")
BUILT_IN = _("{name} already names a game or a preset. Choose another name.")
NO_MORE_ROOM = _("{most} sets of rules are saved already. Forget one first.")
NOT_SAVED = _("No rules are saved as {name!r}.")
YOU_HAVE_SAVED = _("You have saved {names}.")
NONE_SAVED = _("You have saved none.")
NOT_SAVED_RULES = _('It holds only version, chosen = "NAME", and tables like [saved."NAME"]')
TOO_MANY_SAVED = _("It holds more than {most} sets of rules")
NAMESAKE = _("{name!r} needs a name of its own")
NO_PRESET = _('It needs a line like preset = "hokm"')

STANDARD_INPUT = _("Standard input")
NO_DEAL = _("{source} holds no deal.")
AT_LINE = _("{source}, line {line}: {why}")
TOO_MANY_DEALS = _("{source} is larger than {mb} MB. Split it into smaller files.")
DEALS_NOT_UTF8 = _("{source} is not UTF-8 text. Save it as UTF-8.")
DEAL_TOO_LONG = _("One deal may take {most:,} characters at most.")
DEAL_TOO_DEEP = _("It nests more than {most} deep.")
LAST_COMMA = _("This is not JSON. Remove the comma after the last item.")
# Translators: {why} is the JSON parser's own complaint, in English.
NOT_JSON_AT = _("This is not JSON. {why} at: {found}")
NOT_JSON_HERE = _("This is not JSON. {why} here.")
GIVEN_TWICE = _("{name!r} is given twice.")
LONG_NUMBER = _("A number is too long: it may have {most} digits at most.")
NOT_A_DEAL = _("A deal is a JSON object, {…}. For many deals, put one on each line.")
ALREADY_OVER = _('By its "score" the match is already over: it is played to {target}.')
BAD_RUN = _('In "run" one team has 0, and the other {most} at most.')
# Translators: {wanted} is a noun phrase, such as "a seat, from 0 to 3".
FIELD_MISSING = _('The deal needs "{name}": {wanted}.')
FIELD_WRONG = _('"{name}" must be {wanted}.')
FIELDS = {
    "game": _('a name, like "court-piece"'),
    "rules": _('the name of a preset, like "hokm"'),
    "switches": _('names with their values, like {"target": 7}'),
    "dealer": _("a seat, from 0 to 3"),
    "score": _("the two teams' points, like [2, 0]"),
    "run": _("the hands that each team has won in a row, like [6, 0]"),
    "deck": _("a list of the 52 cards, top first, each in quotes"),
    "moves": _("a list of moves, each in quotes"),
}
