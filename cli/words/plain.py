"""What only `--plain` says: how to answer by typing."""

from collections.abc import Sequence

from cli.words.cards import card_name, card_names
from cli.words.phrases import joined
from cli.words.switches import Switch
from cli.words.voice import Voice
from p2p.engine import Card, Trick
from p2p.i18n import either

TYPE_HELP = "Type help at any time."
CANNOT_WIPE = "This terminal cannot wipe what it has shown, so hands will stay in view."
NO_HAND = "No hand can be shown now."
CURTAIN = "Pass the keyboard to {name}. When nobody else is looking, type go."
LIFT_THE_CURTAIN = "{name}, type go to see your cards."
OFFER, CONFIRM, ADVICE = "Type {word}: {label}.", "{question} Type yes or no.", "Coach: {advice}"
UNREADABLE = "{why}. Type help for what you can do."
NOT_YOUR_TURN = "It is not your turn, so nothing was played. Type help for what you can do."
TOO_SOON = "That came just as the question did, so it was not taken as the answer. Type it again."
INPUT_ENDED, NOTHING_CHOSEN = "The input ended.", "The input ended before a choice was made."
DONE, NOTHING_DONE = "Done.", "You stay as you are."
REPLAY_HELP = (
    "Press Enter to go on. Or type back, next (deal), previous (deal), hands or quit.",
    "costly goes to the next costly move, and mine to the next by the seat that you follow; add back for the "
    "one before. seat follows the next player.",
    "worth weighs the choices just told, chance follows the match, and try plays on from here against bots.",
)
UNCHECKED = "This record is unchecked so far. You will be told when it has passed."
CHECKED = "The record has passed its checks."
BACK_IN_THE_REPLAY = "You are back in the replay, where you left it."
REPLAY_END = "That is the end of the record. Type back or quit."
FOLLOWING = "You now follow {name}."

TYPE_A_NUMBER, TYPE_THE_ENTRY = "Type the number, or q to {back}.", "Type the {entry}, or q to {back}."
ASK_FOR = "{entry}? An empty line changes nothing."
NO_SUCH_CHOICE = "There is no choice {typed!r}. Press Enter to see them again."
NOT_AN_OPTION = "{typed!r} is not one of those, so nothing is changed."
RENUMBERED = "The choices changed as you typed, so none was taken."


def how_to_play(actions: Sequence[str], can_talk: bool, phones: bool) -> list[str]:
    requests = ["hand", "table", "last (the last trick)", "score", "rules"]
    if can_talk:
        requests.append("say WORDS (to everyone)")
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
        parts.append(f"Or type {either(calls)}." if cards else f"Type {either(calls)}.")
    return joined(*parts)


def last_trick(voice: Voice, trick: Trick | None, of_deal: int | None) -> str:
    """`of_deal` is for one of an earlier deal."""
    if trick is None or trick.winner is None:
        return "No trick has been finished yet."
    cards, winner = voice.trick(trick), voice.subject(trick.winner)
    if of_deal:
        return f"The last trick of deal {of_deal}: {cards}. {winner} won it."
    return f"The last trick: {cards}. {winner} won it."


def scored(voice: Voice, name: str, why: str, team: int | None, points: int) -> str:
    if team is None:
        return f"{name}: nobody, since {why}."
    return f"{name}: {points} to {voice.team(team)}; {why}."


def afterwards(label: str, others: Sequence[str]) -> str:
    question = f"Do you want to {label}? Type yes or no."
    return f"{question} Or type {either(others)}." if others else question


def switch(each: Switch, on: bool) -> str:
    now = "It is on." if on else "It is off."
    return f"Type {each.word} on or {each.word} off. {each.label}: {each.about}. {now}"


def ask_which(label: str, options: Sequence[str]) -> str:
    return f"{label}? " + ", ".join(f"{number}. {option}" for number, option in enumerate(options, 1))


def ask_for_a_number(label: str, numbers: Sequence[str]) -> str:
    first, last = int(numbers[0]), int(numbers[-1])
    unbroken = len(numbers) == last - first + 1 > 3
    return f"{label}? Type {f'{first} to {last}' if unbroken else either(numbers)}."
