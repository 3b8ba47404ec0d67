"""The headings of what `rules` and `review` print, and the progress of a command that takes a while."""

from p2p.i18n import _

HEADLINE = _("{rules}, first to {target}")
DIFFERENT_FROM = _("Different from basic {game}:")
PRESETS = _("Presets (--rules PRESET):")
IN_FORCE = _("{about} (in force)")
SAVED_HERE = _("Saved on this device (--save NAME, --forget NAME):")
SWITCHES = _("Switches in force (--rule NAME=VALUE):")
OTHER_GAME = _("For {title}: fourhand rules {name}")
SAVED = _("Saved as {name}: {rules}. To play them: fourhand play {word}")
FORGOTTEN = _("The rules saved as {name} are forgotten.")

REVIEW_OF = _("{game}: {teams}.")
CHANCE_BY_DEAL = _("Chance of winning the match, after each deal:")

DECKS = _("decks")
RECORDS = _("records verified")
# Translators: tqdm fills this in. {unit} is "decks" or "records verified", and {remaining} is a time.
PROGRESS = _("[{bar:24}] {n}/{total} {unit}  {remaining} left  {desc}")
