"""A page that this device serves to browsers, as a lobby or a script meets it. `cli.phone` has the server."""

from functools import partial
from typing import Protocol

from cli.session.picture import Action, Alert, PhoneLink
from cli.words import phones as words
from cli.words.room import SAME_PERSON, claim
from p2p.device.match import Match
from p2p.room.state import Person

SAVED_PHONES = "phones.json"  # in the folder of a room, or of an open deal
SAVED_TELEVISION = "television.json"


class AdmissionControl(Protocol):
    """The host's say over which phones come in by the room's link."""

    asks_first: bool

    @property
    def knocking(self) -> list[str]:
        """The names of the phones that are waiting to be let in."""

    @property
    def claims(self) -> dict[str, Person]:
        """Those of them that would have someone's place once let in, and whose."""

    def let_in(self, name: str) -> None: ...
    def turn_away(self, name: str) -> None: ...


class WebPage(Protocol):
    """A served page: its links, and who is waiting to be let in."""

    @property
    def invitation(self) -> PhoneLink | None:
        """The link that is for everyone."""

    @property
    def admission(self) -> AdmissionControl | None:
        """The say over who comes in, if the page has a link for everyone."""

    def links_at(self, match: Match) -> dict[int, str]:
        """The address by which a phone plays each of its seats, where it has one to itself."""


def at_the_door(door: AdmissionControl, name: str) -> Alert:
    """The question whether to let a phone in.

    Not "yes" and "no", which the table may be asking for at the same time.
    """
    claimed = door.claims.get(name)
    let_in = Action("+", "let in", SAME_PERSON if claimed else words.LET_IN, partial(door.let_in, name))
    turn_away = Action("-", "turn away", words.TURN_AWAY, partial(door.turn_away, name))
    asked = claim(claimed, by_phone=True) if claimed else words.AT_THE_DOOR.format(name=name)
    return Alert(asked, (let_in, turn_away))


def in_words(link: PhoneLink) -> list[str]:
    """A link as lines of text, for where no QR code can be shown."""
    return [link.invitation, *filter(None, [link.warning])]
