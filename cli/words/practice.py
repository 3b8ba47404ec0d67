"""Taking a move back, and trying a deal again."""

from cli.words.review import when
from p2p.device.events import Rewound
from p2p.i18n import _, pgettext

TAKE_BACK, PLAY_ON = _("take back"), _("play on")
QUESTION = _("Take back your last move?")
DETAILS = (
    _(
        "This deal then counts as practice: you play it out, but nobody scores in it, "
        "and a fresh one is dealt."
    ),
    _("The match's record will say so. If you leave meanwhile, you come back to the fresh deal."),
)
NO_MOVE = _("You have made no choice in this deal that could be taken back.")
TOO_LATE = _("That deal is over, and its score stands. fourhand replay lets you try it again.")
GOING_BACK = _("Your move is being taken back.")
FACT = pgettext("one round of cards, as a label", "Deal"), pgettext("what kind of deal this is", "practice")


def rewound(event: Rewound) -> str:
    # Translators: {when} is "trick 3" or "before play".
    return _("Practice: back to deal {deal}, {when}.").format(deal=event.deal, when=when(event.state))
