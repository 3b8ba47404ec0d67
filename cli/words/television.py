"""What a television says of the room. What its page says by itself is in that page's index.html."""

from p2p.i18n import _, pgettext

TONIGHT, LEADERBOARD, BRACKET = _("Tonight"), _("Leaderboard"), pgettext("of a tournament", "The draw")
WHO_PLAYS_WHERE, QUEUE, ENTRIES = (
    _("Who plays where"),
    pgettext("those who wait for a seat", "Queue"),
    pgettext("of a tournament", "Entries"),
)
WON, PLAYED, POINTS = (
    pgettext("over a number of matches", "Won"),
    pgettext("over a number of matches", "Played"),
    pgettext("over a points difference", "Points"),
)
FEATS = {
    "hang-jack": pgettext("over a number of jacks hung", "Jacks"),
    "court": pgettext("over a number of courts made", "Courts"),
}
BYE, OPEN_SEAT = pgettext("in place of an opponent", "Bye"), _("open seat")
TERMS_OF_A_SERIES = _("{rules}, best of {number}")
SCAN, TYPE = _("On a phone, scan this"), _("On a laptop, type")
WINNER, WINNERS = _("Tonight's winner"), _("Tonight's winners")
CHAMPION, CHAMPIONS, JOINT_CHAMPIONS = _("Champion"), _("Champions"), _("Joint champions")
MOST_WINS = _("Most matches won: {number}.")
