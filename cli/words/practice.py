"""Taking a move back, and trying a deal again."""

from cli.words.review import when
from p2p.device.events import Rewound

TAKE_BACK, PLAY_ON = "take back", "play on"
QUESTION = "Take back your last move?"
DETAILS = (
    "This deal then counts as practice: you play it out, but nobody scores in it, and a fresh one is dealt.",
    "The match's record will say so. If you leave meanwhile, you come back to the fresh deal.",
)
NO_MOVE = "You have made no choice in this deal that could be taken back."
TOO_LATE = "That deal is over, and its score stands. fourhand replay lets you try it again."
GOING_BACK = "Your move is being taken back."
FACT = "Deal", "practice"


def rewound(event: Rewound) -> str:
    return f"Practice: back to deal {event.deal}, {when(event.state)}."
