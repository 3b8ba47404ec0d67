"""Offering a phone guest their seat back, while a bot plays it because they were away."""

from functools import partial

from cli.session.feature import Feature
from cli.session.picture import Action, Alert, Picture
from cli.words.phones import BOT_HAS_YOUR_SEAT, TAKE_SEAT_BACK
from p2p.device.match import Match


class SeatBack(Feature):
    """The offer to a guest to take their seat back from the bot."""

    def __init__(self, match: Match, seat: int) -> None:
        self._match, self._seat = match, seat

    def add_to(self, picture: Picture) -> Picture:
        player = self._match.players.get(self._seat)
        if (
            picture.ending
            or not player
            or player.kind == "phone"
            or self._match.seats[self._seat].kind != "phone"
        ):
            return picture
        take = partial(self._match.give_to_phone, self._seat)
        back = Action("", "seat back", TAKE_SEAT_BACK, take, for_phones=True)
        return picture.adding(alerts=[Alert(BOT_HAS_YOUR_SEAT, (back,))])
