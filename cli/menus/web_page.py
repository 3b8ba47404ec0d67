"""A page that this device serves to browsers, as a lobby or a script meets it. `cli.phone` has the server."""

from typing import Protocol

from cli.session.picture import PhoneLink

SAVED_PHONES = "phones.json"  # in the private folder of a match or a room


class Door(Protocol):
    asks_first: bool

    @property
    def knocking(self) -> list[str]: ...
    def let_in(self, name: str) -> None: ...
    def turn_away(self, name: str) -> None: ...


class WebPage(Protocol):
    @property
    def invitation(self) -> PhoneLink | None:
        """The link that is for everyone."""

    @property
    def door(self) -> Door | None: ...


def in_words(link: PhoneLink) -> list[str]:
    return [link.invitation, *filter(None, [link.warning])]
