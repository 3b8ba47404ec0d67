"""What the coach and a lesson's teacher say around the bots' own reasons."""

from p2p.i18n import _, pgettext

HINT, REVIEW, REVIEW_TITLE, THINKING = (
    pgettext("a button", "hint"),
    pgettext("a button", "review"),
    _("Review of deal {deal}"),
    _("Thinking…"),
)
NO_HINTS = _("Hints are off at this table. The host can allow them for everyone.")
NO_REVIEWS = _("Hints are off at this table, and so are reviews. The host can allow them for everyone.")
NO_SEAT = _("A review is of your own moves, and you are only watching.")
NOT_NOW = _("Ask for a hint when it is your turn.")
NO_DEAL = _("There is no finished deal to review.")
NOT_OPENED = _("Deal {deal} cannot be reviewed, since a device left before its cards were opened.")
NO_CHOICES = _("You had no choice to make in deal {deal}.")
TRY = _("Try {move}.")
KEEP_TO_IT = _("That is allowed, but this lesson goes on with {move}.")
LEARNER = "You"  # the name, never translated, of someone who has a teacher's name
