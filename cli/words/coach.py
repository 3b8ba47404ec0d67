"""What the coach and a lesson's teacher say around the bots' own reasons."""

from cli.words.voice import Voice
from p2p.engine import View

HINT, REVIEW, REVIEW_TITLE, THINKING = "hint", "review", "Review", "Thinking…"
NO_HINTS = "Hints are off at this table. The host can allow them for everyone."
NOT_NOW = "Ask for a hint when it is your turn."
NO_DEAL = "There is no finished deal to review."
NO_REGRETS = "Nothing to change: no move cost much, given what could be known at the time."


def advice(move: str, why: str) -> str:
    return f"Try {move}. {why}"


def regret(voice: Voice, view: View, played: str, better: str, why: str) -> str:
    when = f"Trick {len(view.state.tricks) + 1}" if view.state.trick else "Before play"
    return f"{when}: {voice.who(view.seat)} chose {played}; {better} was better. {why}"


def keep_to_the_lesson(move: str) -> str:
    return f"That is allowed, but this lesson goes on with {move}."
