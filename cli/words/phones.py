"""A seat that is played from a phone, as the laptop and the phone speak of it."""

from collections.abc import Sequence

from p2p.engine.cards import SEATS, seat_after

TRUST = "This computer knows that seat's cards, though it never shows them. The page is not encrypted."
TRUST_OF_ALL = "This computer knows the phones' cards, though it never shows them. The page is not encrypted."
UNREACHABLE = (
    "No phone can open this link: its address works only on this computer. "
    "Join the room's Wi-Fi, or a phone's hotspot, and the link will change."
)
SEATED = "The phone is at the table."
SCAN = "Put the phone on this Wi-Fi, then scan the code or open the link below."
OPEN = "Put the phone on this Wi-Fi, then open the link below."
NEW_LINK, TO_A_BOT, NEXT_ADDRESS = "new link", "give the seat to a bot", "next address"
FOR_ANY_BROWSER = "A television's browser, or any other, shows the table with no hand in view."
SCAN_TO_JOIN = "Phones on this Wi-Fi scan the code. This computer will know their cards."
LET_IN, TURN_AWAY = "let in", "turn away"
FOR_EVERY_PHONE, TELEVISION = "Every phone scans this", "The table, for a television"

# On the phone.
SIT_DOWN, SIT_HERE_TOO, JOIN_THE_QUEUE, JUST_WATCH = (
    "Sit down",
    "Sit here too",
    "Join the queue",
    "Just watch",
)
PRINTING = "The laptop is printing your cards (--json)."
ROOM_FULL = "The room is full."
CROWD_AT_THE_DOOR = "Too many are at the door. Try again in a moment."
US_AND_THEM = "Us", "Them"
ANY_FOUR = "you", "one opponent", "your partner", "the other"
NO_LONGER_OFFERED = "That can no longer be done."
LAPTOP_HAS_LEFT = "The laptop has left the room."
HOST_CANNOT_HEAR = "That was not sent, since the host does not answer."
BOT_HAS_YOUR_SEAT, TAKE_SEAT_BACK = "A bot is playing for you, since you were away.", "take my seat back"
LEAVE, LEAVE_THE_ROOM = "leave", "Leave the room?"


def title(name: str) -> str:
    return f"{name} plays from a phone"


def invitation(name: str, seat: int | None, url: str) -> str:
    plays = "plays" if seat is None else f"plays seat {seat}"
    return f"{name} {plays} from a phone on this Wi-Fi. {TRUST} Open {url}"


def invitation_to_all(url: str) -> str:
    return f"Any phone on this Wi-Fi can join. {TRUST_OF_ALL} Open {url}"


def for_a_television(url: str) -> str:
    return f"Any browser on this Wi-Fi can show the table, with no hand in view. Open {url}"


def awaited(name: str) -> str:
    return f"Waiting for {name} to open the link on a phone."


def gone_quiet(name: str) -> str:
    return f"Waiting for {name}, whose phone has gone quiet."


def at_the_door(name: str) -> str:
    return f"{name} is at the door, on a phone."


def keeping_the_result(name: str) -> str:
    return f"Waiting a moment for {name}'s phone to get the result."


def teams(names: Sequence[str], seat: int) -> str:
    you, after, partner, before = (names[seat_after(seat, places)] for places in SEATS)
    return f"You play as {you}, with {partner}, against {after} and {before}."


def playing_as(name: str) -> str:
    return f"You play as {name}."


def pair(one: str, other: str) -> str:
    return f"{one} & {other}"


def second_seat(name: str) -> str:
    return f"This browser already plays as {name}. If you sit here too, you will see both hands."


def to_be_let_in(host: str) -> str:
    return f"Waiting for {host} to let you in…"


def on_leaving(playing: bool) -> str:
    lost = (
        "A bot will finish the match for you." if playing else "You give up your seat or place in the queue."
    )
    return f"{lost} The same code lets you come back."
