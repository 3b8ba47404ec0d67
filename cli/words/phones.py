"""A seat that is played from a phone, as the laptop and the phone speak of it."""

from collections.abc import Sequence

from p2p.engine.cards import SEATS, seat_after

TRUST = "This computer knows that seat's cards, though it never shows them."
TRUST_OF_ALL = "This computer knows the phones' cards, though it never shows them."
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
TITLE = "{name} plays from a phone"
INVITATION_TO_ALL = f"Any phone on this Wi-Fi can join. {TRUST_OF_ALL}"
FOR_A_TELEVISION = "Any browser on this Wi-Fi can show the table, with no hand in view."
AWAITED = "Waiting for {name} to open the link on a phone."
GONE_QUIET = "Waiting for {name}, whose phone has gone quiet."
AT_THE_DOOR = "{name} is at the door, on a phone."
KEEPING_THE_RESULT = "Waiting a moment for {name}'s phone to get the result."
UNREADABLE_LINKS = "Cannot read the phones' links in {path}: {why}. Delete that file to go on with new links."
NEWER_LINKS = "a newer fourhand wrote it (version {version}; this one reads {known})"

# On the phone. What its page says by itself is in that page's index.html.
WRONG_LINK = "This link is wrong, or has been replaced. Scan the code on the laptop again.\n"
WRONG_ORIGIN = "Only this table's own page may connect.\n"
SIT_DOWN, SIT_HERE_TOO = "Sit down", "Sit here too"
JOIN_THE_QUEUE, JUST_WATCH = "Join the queue", "Just watch"
PLAYING_AS, TO_BE_LET_IN = "You play as {name}.", "Waiting for {host} to let you in…"
SECOND_SEAT = "This browser already plays as {name}. If you sit here too, you will see both hands."
ASKED_AT_THE_LAPTOP = "What to do is being asked at the laptop."
OPENED_BY_ANOTHER = "Another phone opened this link first. Ask for a new link, or try again in two minutes."
IF_SO = "If so, {host} confirms it, and you have your place and your tally back."
THAT_IS_ME, SOMEONE_ELSE = "Yes, that is me", "No, another {name}"
ROOM_FULL = "The room is full."
CROWD_AT_THE_DOOR = "Too many are at the door. Try again in a moment."
US_AND_THEM = "Us", "Them"
ANY_FOUR = "you", "one opponent", "your partner", "the other"
NO_LONGER_OFFERED = "That can no longer be done."
LAPTOP_HAS_LEFT = "The laptop has left the room."
NOTHING_TO_SAY = "Type something first."
HOST_CANNOT_HEAR = "That was not sent, since the host does not answer."
BOT_HAS_YOUR_SEAT, TAKE_SEAT_BACK = "A bot is playing for you, since you were away.", "take my seat back"
LEAVE, LEAVE_THE_ROOM = "leave", "Leave the room?"


def invitation(name: str | None, seat: int | None) -> str:
    if seat is None:
        return f"{name} plays from a phone on this Wi-Fi. {TRUST}"
    return f"{name} plays seat {seat} from a phone on this Wi-Fi. {TRUST}"


def with_links(paragraph: str, urls: Sequence[str]) -> str:
    return f"{paragraph} Open {' or '.join(urls)}"


def teams(names: Sequence[str], seat: int) -> str:
    you, after, partner, before = (names[seat_after(seat, places)] for places in SEATS)
    return f"You play as {you}, with {partner}, against {after} and {before}."


def on_leaving(playing: bool) -> str:
    if playing:
        return "A bot will finish this deal, and then your seat is free. The same code lets you come back."
    return "You give up your seat or place in the queue. The same code lets you come back."
