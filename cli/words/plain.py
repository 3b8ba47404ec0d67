"""What only `--plain` says: how to answer by typing."""

from collections.abc import Sequence

from cli.words.cards import card_name, card_names
from cli.words.phrases import joined, listed
from p2p.engine import Card

TYPE_HELP = "Type help at any time."
CANNOT_WIPE = "This terminal cannot wipe what it has shown, so hands will stay in view."
NO_HAND = "No hand can be shown now."
NO_LAST_TRICK = "No trick has been finished yet."
NOT_YOUR_TURN = "It is not your turn, so nothing was played. Type help for what you can do."
TOO_SOON = "That came just as the question did, so it was not taken as the answer. Type it again."
RENUMBERED = "The choices changed as you typed, so none was taken."
INPUT_ENDED, NOTHING_CHOSEN = "The input ended.", "The input ended before a choice was made."
DONE, NOTHING_DONE = "Done.", "You stay as you are."
REPLAY_HELP = (
    "Press Enter to go on. Or type back, next (deal), previous (deal), hands or quit.",
    "costly goes to the next costly move, and mine to the next by the seat that you follow; add back for the "
    "one before. seat follows the next player.",
    "worth weighs the choices just told, chance follows the match, and try plays on from here against bots.",
)
BACK_IN_THE_REPLAY = "You are back in the replay, where you left it."
REPLAY_END = "That is the end of the record. Type back or quit."


def how_to_play(actions: Sequence[str], can_talk: bool, phones: bool) -> list[str]:
    requests = ["hand", "table", "last (the last trick)", "score", "rules"]
    if can_talk:
        requests.append("say WORDS (to all four)")
    if phones:
        requests.append("phones")
    return [
        "On your turn, type a card (qh, 10s) or a call (hearts, beg, take one). At any time:",
        ", ".join([*requests, *actions]) + ".",
    ]


def hand(cards: Sequence[Card], hidden: Card | None) -> str:
    return joined(f"Your hand: {card_names(cards) or 'empty'}.", _face_down(hidden))


def hand_of(name: str, cards: Sequence[Card], hidden: Card | None) -> str:
    return joined(f"{name}: {card_names(cards) or 'no cards'}.", _face_down(hidden))


def _face_down(hidden: Card | None) -> str:
    return f"Face down: {card_name(hidden)}." if hidden else ""


def turn(name: str | None, question: str, cards: Sequence[Card], any_card: bool, calls: Sequence[str]) -> str:
    parts = [f"{name}, your turn." if name else "Your turn.", question]
    if cards:
        parts.append("Any of your cards will do." if any_card else f"You can play {card_names(cards)}.")
    if calls:
        parts.append(f"Or type {listed(calls, 'or')}." if cards else f"Type {listed(calls, 'or')}.")
    return joined(*parts)


def curtain(name: str) -> str:
    return f"Pass the keyboard to {name}. When nobody else is looking, type go."


def lift_the_curtain(name: str) -> str:
    return f"{name}, type go to see your cards."


def offer(word: str, label: str) -> str:
    return f"Type {word}: {label}."


def confirm(question: str) -> str:
    return f"{question} Type yes or no."


def afterwards(label: str, others: Sequence[str]) -> str:
    question = f"Do you want to {label}? Type yes or no."
    return f"{question} Or type {listed(others, 'or')}." if others else question


def unreadable(why: str) -> str:
    return f"{why.removesuffix('.')}. Type help for what you can do."


def advice(text: str) -> str:
    return f"Coach: {text}"


def switch(word: str, label: str, about: str, on: bool) -> str:
    return f"Type {word} on or {word} off. {label}: {about}. It is {'on' if on else 'off'}."


def following(name: str) -> str:
    return f"You now follow {name}."


def how_to_choose(entry: str | None, back_means: str) -> str:
    return f"Type the {entry.lower() if entry else 'number'}, or q to {back_means}."


def ask_for(entry: str) -> str:
    return f"{entry}? An empty line changes nothing."


def ask_which(label: str, options: Sequence[str]) -> str:
    return f"{label}? " + ", ".join(f"{number}. {option}" for number, option in enumerate(options, 1))


def ask_for_a_number(label: str, numbers: Sequence[str]) -> str:
    first, last = int(numbers[0]), int(numbers[-1])
    unbroken = len(numbers) == last - first + 1 > 3
    return f"{label}? Type {f'{first} to {last}' if unbroken else listed(numbers, 'or')}."


def not_an_option(typed: str) -> str:
    return f"{typed[:40]!r} is not one of those, so nothing is changed."


def no_such_choice(typed: str) -> str:
    return f"There is no choice {typed[:40]!r}. Press Enter to see them again."
