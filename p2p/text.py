"""Other people's words, made safe to show."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

MAX_NAME = 24
MAX_NAMESAKES = 200  # more than a room holds
MAX_TALK = 120
TALK_A_SECOND, TALK_BURST = 0.5, 5  # lines from one seat
# Short, and at home in Trinidad, South Asia and Iran alike.
BOT_NAMES = ("Amir", "Mina", "Reza", "Zara", "Omar", "Nadia", "Kamal", "Farah")

_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\))")
_JOINERS = "\u200c\u200d"  # format characters that Persian, Urdu and emoji need
_ARABIC_KEYBOARD = str.maketrans("كي", "کی")  # it types these for the Urdu and Persian letters


def clean(text: str, limit: int) -> str:
    """One line of at most `limit` characters, with no escape sequence, control or direction override."""
    spaced = re.sub(r"\s", " ", _ESCAPE_SEQUENCE.sub("", text))
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split())[:limit].strip()


def clean_name(name: str) -> str:
    return clean(name, MAX_NAME) or "Player"


def name_key(name: str) -> str:
    """What two spellings of one name share: it has no letter case, Unicode form, spaces or half-spaces."""
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(
        c for c in plain.translate(_ARABIC_KEYBOARD) if unicodedata.category(c) not in ("Zs", "Cf")
    )


def namesakes(wanted: str) -> Iterator[str]:
    """The name, and then the same with 2, 3 and so on, since two of one name could not be told apart."""
    yield (name := clean_name(wanted))
    for number in range(2, MAX_NAMESAKES + 1):
        yield clean_name(f"{name[: MAX_NAME - 1 - len(str(number))]} {number}")


def unique_name(wanted: str, others: Iterable[str]) -> str:
    taken = set(map(name_key, others))
    return next(name for name in namesakes(wanted) if name_key(name) not in taken)


def bot_name(seat: int, taken: Iterable[str] = ()) -> str:
    """The name of that seat's bot. If it is taken, a spare one, and if they all are, one with a number."""
    keys = set(map(name_key, taken))
    names = (BOT_NAMES[seat], *BOT_NAMES[4:], *BOT_NAMES[:4], *namesakes(BOT_NAMES[seat]))
    return next(name for name in names if name_key(name) not in keys)


def check_name(name: str) -> None:
    """Raise `ValueError` unless the name is clean already, as one from a peer must be."""
    if name != clean_name(name):
        raise ValueError("a name must be one short line of plain text")


def western_digits(text: str) -> str:
    """Persian, Urdu and any other script's digits, as 0 to 9."""
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)
