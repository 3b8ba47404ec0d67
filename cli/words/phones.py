"""A seat that is played from a phone, as the laptop and the phone speak of it."""

from collections.abc import Sequence

from p2p.engine.cards import SEATS, seat_after
from p2p.i18n import _, joined, pgettext

TRUST = _("This computer knows that seat's cards, though it never shows them.")
TRUST_OF_ALL = _("This computer knows the phones' cards, though it never shows them.")
UNREACHABLE = _(
    "No phone can open this link: its address works only on this computer. "
    "Join the room's Wi-Fi, or a phone's hotspot, and the link will change."
)
SEATED = _("The phone is at the table.")
SCAN = _("Put the phone on this Wi-Fi, then scan the code or open the link below.")
OPEN = _("Put the phone on this Wi-Fi, then open the link below.")
NEW_LINK, TO_A_BOT, NEXT_ADDRESS = _("new link"), _("give the seat to a bot"), _("next address")
FOR_ANY_BROWSER = _("A television's browser, or any other, shows the table with no hand in view.")
SCAN_TO_JOIN = _("Phones on this Wi-Fi scan the code. This computer will know their cards.")
LET_IN, TURN_AWAY = _("let in"), _("turn away")
FOR_EVERY_PHONE, TELEVISION = _("Every phone scans this"), _("The table, for a television")
TITLE = _("{name} plays from a phone")
INVITATION_TO_ALL = joined(_("Any phone on this Wi-Fi can join."), TRUST_OF_ALL)
FOR_A_TELEVISION = _("Any browser on this Wi-Fi can show the table, with no hand in view.")
AWAITED = _("Waiting for {name} to open the link on a phone.")
GONE_QUIET = _("Waiting for {name}, whose phone has gone quiet.")
AT_THE_DOOR = _("{name} is at the door, on a phone.")
KEEPING_THE_RESULT = _("Waiting a moment for {name}'s phone to get the result.")
UNREADABLE_LINKS = _(
    "Cannot read the phones' links in {path}: {why}. Delete that file to go on with new links."
)
NEWER_LINKS = _("a newer fourhand wrote it (version {version}; this one reads {known})")

# On the phone. What its page says by itself is in that page's index.html.
WRONG_LINK = _("This link is wrong, or has been replaced. Scan the code on the laptop again.\n")
WRONG_ORIGIN = _("Only this table's own page may connect.\n")
SIT_DOWN, SIT_HERE_TOO = _("Sit down"), _("Sit here too")
JOIN_THE_QUEUE, JUST_WATCH = _("Join the queue"), _("Just watch")
PLAYING_AS, TO_BE_LET_IN = _("You play as {name}."), _("Waiting for {host} to let you in…")
SECOND_SEAT = _("This browser already plays as {name}. If you sit here too, you will see both hands.")
ASKED_AT_THE_LAPTOP = _("What to do is being asked at the laptop.")
OPENED_BY_ANOTHER = _(
    "Another phone opened this link first. Ask for a new link, or try again in two minutes."
)
ENTER = _("Enter the tournament")
IF_SO = _("If so, {host} confirms it, and you have your place and your tally back.")
THAT_IS_ME, SOMEONE_ELSE = _("Yes, that is me"), _("No, another {name}")
THE_GAME = _("{game}.")
ROOM_FULL = _("The room is full.")
CROWD_AT_THE_DOOR = _("Too many are at the door. Try again in a moment.")
US_AND_THEM = pgettext("over a team's score", "Us"), pgettext("over a team's score", "Them")
# Translators: these stand for the four names, where the object of a game is told before anyone has sat down.
ANY_FOUR = _("you"), _("one opponent"), _("your partner"), _("the other")
NO_LONGER_OFFERED = _("That can no longer be done.")
LAPTOP_HAS_LEFT = _("The laptop has left the room.")
NOTHING_TO_SAY = _("Type something first.")
HOST_CANNOT_HEAR = _("That was not sent, since the host does not answer.")
BOT_HAS_YOUR_SEAT, TAKE_SEAT_BACK = (
    _("A bot is playing for you, since you were away."),
    _("take my seat back"),
)
LEAVE, LEAVE_THE_ROOM = pgettext("a button", "leave"), _("Leave the room?")


def invitation(name: str | None, seat: int | None) -> str:
    """Whose link this is, and what they trust this computer with."""
    if seat is None:
        return joined(_("{name} plays from a phone on this Wi-Fi.").format(name=name), TRUST)
    return joined(
        _("{name} plays seat {seat} from a phone on this Wi-Fi.").format(name=name, seat=seat), TRUST
    )


def with_links(paragraph: str, urls: Sequence[str]) -> str:
    links = pgettext("between links, of which any will do", " or ").join(urls)
    return joined(paragraph, _("Open {links}").format(links=links))


def teams(names: Sequence[str], seat: int) -> str:
    """Who plays with and against this seat."""
    you, after, partner, before = (names[seat_after(seat, places)] for places in SEATS)
    text = _("You play as {name}, with {partner}, against {one} and {other}.")
    return text.format(name=you, partner=partner, one=after, other=before)


def on_leaving(playing: bool) -> str:
    """What becomes of a guest's place if they leave the room."""
    if playing:
        return _("A bot will finish this deal, and then your seat is free. The same code lets you come back.")
    return _("You give up your seat or place in the queue. The same code lets you come back.")
