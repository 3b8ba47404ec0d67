"""What only `--plain` says: how to answer by typing."""

from collections.abc import Sequence

from cli.words.cards import card_name, card_names
from cli.words.switches import Toggle
from cli.words.voice import Voice
from p2p.engine import Card, Trick
from p2p.i18n import _, either, joined, verbatim, with_commas

TYPE_HELP = _("Type help at any time.")
CANNOT_WIPE = _("This terminal cannot wipe what it has shown, so hands will stay in view.")
NO_HAND = _("No hand can be shown now.")
CURTAIN = _("Pass the keyboard to {name}. When nobody else is looking, type go.")
LIFT_THE_CURTAIN = _("{name}, type go to see your cards.")
# Translators: {word} is typed, and {label} says what it does.
OFFER = _("Type {word}: {label}.")
CONFIRM = _("{question} Type yes or no.")
ADVICE = _("Coach: {advice}")
FACT = _("{name}: {value}.")
# Translators: the name of the game, standing alone as a sentence.
TITLE = _("{game}.")
# Translators: {why} is a sentence without its full stop.
UNREADABLE = _("{why}. Type help for what you can do.")
NOT_YOUR_TURN = _("It is not your turn, so nothing was played. Type help for what you can do.")
TOO_SOON = _("That came just as the question did, so it was not taken as the answer. Type it again.")
INPUT_ENDED = _("The input ended.")
NOTHING_CHOSEN = _("The input ended before a choice was made.")
DONE = _("Done.")
NOTHING_DONE = _("You stay as you are.")
# Translators: the words to type stay as they are.
REPLAY_HELP = (
    _("Press Enter to go on. Or type back, next (deal), previous (deal), hands or quit."),
    _(
        "costly goes to the next costly move, and mine to the next by the seat that you follow; "
        "add back for the one before. seat follows the next player."
    ),
    _(
        "worth weighs the choices just told, chance follows the match, "
        "and try plays on from here against bots."
    ),
)
UNCHECKED = _("This record is unchecked so far. You will be told when it has passed.")
CHECKED = _("The record has passed its checks.")
BACK_IN_THE_REPLAY = _("You are back in the replay, where you left it.")
REPLAY_END = _("That is the end of the record. Type back or quit.")
FOLLOWING = _("You now follow {name}.")

# Translators: {back} is "go back", "leave" or "close the room".
TYPE_A_NUMBER = _("Type the number, or q to {back}.")
# Translators: {entry} is "the code" or "the name", and {back} is "go back", "leave" or "close the room".
TYPE_THE_ENTRY = _("Type {entry}, or q to {back}.")
ASK_FOR = _("{entry}? An empty line changes nothing.")
NO_SUCH_CHOICE = _("There is no choice {typed!r}. Press Enter to see them again.")
NOT_AN_OPTION = _("{typed!r} is not one of those, so nothing is changed.")
RENUMBERED = _("The choices changed as you typed, so none was taken.")


def how_to_play(actions: Sequence[str], can_talk: bool, phones: bool) -> list[str]:
    """The answer to `help`. `actions` are the words that are on offer now."""
    # Translators: the word in front of the brackets is typed, so it stays as it is.
    requests = ["hand", "table", _("last (the last trick)"), "score", "rules"]
    if can_talk:
        # Translators: "say" is typed, so it stays as it is.
        requests.append(_("say WORDS (to everyone)"))
    if phones:
        requests.append("phones")
    return [
        _("On your turn, type a card (qh, 10s) or a call (hearts, beg, take one). At any time:"),
        _("{requests}.").format(requests=with_commas([*requests, *actions])),
    ]


def hand(cards: Sequence[Card], hidden: Card | None) -> str:
    held = _("Your hand: {cards}.").format(cards=card_names(cards)) if cards else _("Your hand: empty.")
    return joined(held, _face_down(hidden))


def hand_of(name: str, cards: Sequence[Card], hidden: Card | None) -> str:
    held = (
        _("{name}: {cards}.").format(name=name, cards=card_names(cards))
        if cards
        else _("{name}: no cards.").format(name=name)
    )
    return joined(held, _face_down(hidden))


def _face_down(hidden: Card | None) -> str:
    return _("Face down: {card}.").format(card=card_name(hidden)) if hidden else ""


def turn(name: str | None, question: str, cards: Sequence[Card], any_card: bool, calls: Sequence[str]) -> str:
    """The prompt for a move. `name` is given where several people share the keyboard."""
    parts = [_("{name}, your turn.").format(name=name) if name else _("Your turn."), question]
    if cards:
        parts.append(
            _("Any of your cards will do.")
            if any_card
            else _("You can play {cards}.").format(cards=card_names(cards))
        )
    if calls:
        ask = _("Or type {choices}.") if cards else _("Type {choices}.")
        parts.append(ask.format(choices=either(calls)))
    return joined(*parts)


def last_trick(voice: Voice, trick: Trick | None, of_deal: int | None) -> str:
    """The last trick and who won it. `of_deal` is given if it was in an earlier deal."""
    if trick is None or trick.winner is None:
        return _("No trick has been finished yet.")
    cards = voice.trick(trick)
    played = (
        _("The last trick of deal {deal}: {cards}.").format(deal=of_deal, cards=cards)
        if of_deal
        else _("The last trick: {cards}.").format(cards=cards)
    )
    return joined(played, voice.sentence(trick.winner, "{who} won it.", "{who} won it."))


def scored(voice: Voice, name: str, why: str, team: int | None, points: int) -> str:
    """One line of a deal's score: what was at stake, who has it, and why."""
    if team is None:
        # Translators: {name} is a point, such as "Jack", and {why} is a clause that says why nobody has it.
        return _("{name}: nobody, since {why}.").format(name=name, why=why)
    # Translators: {name} is a point, such as "Jack", and {why} is a clause that says how it was won.
    return _("{name}: {points} to {team}; {why}.").format(
        name=name, points=points, team=voice.team(team), why=why
    )


def afterwards(label: str, others: Sequence[str]) -> str:
    """The question at the end of a match, with the other words that may be typed."""
    # Translators: {label} is the label of an action, such as "play a real match". Yes and no are typed.
    question = _("Do you want to {label}? Type yes or no.").format(label=label)
    return joined(question, _("Or type {choices}.").format(choices=either(others))) if others else question


def switch(each: Toggle, on: bool) -> str:
    """How to turn a switch, what it does, and how it stands."""
    # Translators: "on" and "off" are typed, so they stay as they are.
    how = _("Type {word} on or {word} off. {label}: {about}.").format(
        word=each.word, label=each.label, about=each.about
    )
    return joined(how, _("It is on.") if on else _("It is off."))


def ask_which(label: str, options: Sequence[str]) -> str:
    numbered = (
        verbatim("{number}. {option}").format(number=n, option=each) for n, each in enumerate(options, 1)
    )
    return _("{label}? {options}").format(label=label, options=with_commas(numbered))


def ask_for_a_number(label: str, numbers: Sequence[str]) -> str:
    first, last = int(numbers[0]), int(numbers[-1])
    if len(numbers) == last - first + 1 > 3:
        return _("{label}? Type {first} to {last}.").format(label=label, first=first, last=last)
    return _("{label}? Type {choices}.").format(label=label, choices=either(numbers))
