"""Who is already waiting at a rematch."""

from cli.session.feature import Feature
from cli.session.picture import Alert, Picture
from cli.words.table import wants_rematch
from cli.words.voice import Voice
from p2p.device.events import Event, RematchOffered
from p2p.table.events import Seats


class RematchOffers(Feature):
    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._seats: Seats = ()

    def hear(self, event: Event) -> None:
        if isinstance(event, RematchOffered):
            self._seats = event.seats

    def add_to(self, picture: Picture) -> Picture:
        if self._seats and picture.ending:
            return picture.adding(alerts=[Alert(wants_rematch(self._voice, self._seats))])
        return picture
