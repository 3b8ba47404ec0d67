"""The headings of what `rules` and `review` print, and the progress of a command that takes a while."""

HEADLINE, DIFFERENT_FROM = "{rules}, first to {target}", "Different from {preset}:"
PRESETS, IN_FORCE = "Presets (--rules PRESET):", "{about} (in force)"
SAVED_HERE = "Saved on this device (--save NAME, --forget NAME):"
SWITCHES = "Switches in force (--rule NAME=VALUE):"
OTHER_GAME = "For {game.title}: fourhand rules {game.name}"
SAVED = "Saved as {name}: {rules}. To play them: fourhand play {word}"
FORGOTTEN = "The rules saved as {name} are forgotten."

CHANCE_BY_DEAL = "Chance of winning the match, after each deal:"

DECKS = "decks"
RECORDS = "records verified"
PROGRESS = "[{bar:24}] {n}/{total} {unit}  {remaining} left  {desc}"  # tqdm fills it in
