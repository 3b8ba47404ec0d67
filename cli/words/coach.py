"""What the coach and a lesson's teacher say around the bots' own reasons."""

HINT, REVIEW, REVIEW_TITLE, THINKING = "hint", "review", "Review of deal {deal}", "Thinking…"
NO_HINTS = "Hints are off at this table. The host can allow them for everyone."
NOT_NOW = "Ask for a hint when it is your turn."
NO_DEAL = "There is no finished deal to review."
NOT_OPENED = "Deal {deal} cannot be reviewed, since a device left before its cards were opened."
NO_CHOICES = "You had no choice to make in deal {deal}."
TRY = "Try {move}."
KEEP_TO_IT = "That is allowed, but this lesson goes on with {move}."
LEARNER = "You"  # for someone who has a teacher's name
