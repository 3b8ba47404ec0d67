"""What the coach and a lesson's teacher say around the bots' own reasons."""

HINT, REVIEW, REVIEW_TITLE, THINKING = "hint", "review", "Review", "Thinking…"
NO_HINTS = "Hints are off at this table. The host can allow them for everyone."
NOT_NOW = "Ask for a hint when it is your turn."
NO_DEAL = "There is no finished deal to review."


def advice(move: str, why: str) -> str:
    return f"Try {move}. {why}"


def keep_to_the_lesson(move: str) -> str:
    return f"That is allowed, but this lesson goes on with {move}."
