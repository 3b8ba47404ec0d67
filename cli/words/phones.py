"""A seat that is played from a phone, as the laptop and the phone speak of it."""

from collections.abc import Sequence

from p2p.engine.cards import SEATS, seat_after

TRUST = "This computer knows that seat's cards, though it never shows them. The page is not encrypted."
UNREACHABLE = (
    "No phone can open this link: its address works only on this computer. "
    "Join the room's Wi-Fi, or a phone's hotspot, and the link will change."
)
SEATED = "The phone is at the table."
SCAN = "Put the phone on this Wi-Fi, then scan the code or open the link below."
OPEN = "Put the phone on this Wi-Fi, then open the link below."
NEW_LINK, TO_A_BOT, NEXT_ADDRESS = "new link", "give the seat to a bot", "next address"
NO_LONGER_OFFERED = "That can no longer be done."


def title(name: str) -> str:
    return f"{name} plays from a phone"


def invitation(name: str, seat: int, url: str) -> str:
    return f"{name} plays seat {seat} from a phone on this Wi-Fi. {TRUST} Open {url}"


def awaited(name: str) -> str:
    return f"Waiting for {name} to open the link on a phone."


def teams(names: Sequence[str], seat: int) -> str:
    you, after, partner, before = (names[seat_after(seat, places)] for places in SEATS)
    return f"You play as {you}, with {partner}, against {after} and {before}."
