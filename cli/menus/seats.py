"""A room's seats, as every menu shows them."""

from cli.menus.menu import SeatingChart
from cli.session.room_picture import RoomPicture, RoomSeat
from cli.words.menus import OPEN
from cli.words.room import tagged


def occupant(seat: RoomSeat) -> str:
    """Who has a seat, with their tag, or the word for an open one."""
    return tagged(seat.name, seat.tag) if seat.name else OPEN


def seating_of(picture: RoomPicture) -> SeatingChart:
    """The chart of a room's table, with the viewer at the bottom."""
    return SeatingChart(picture.rules, [seat.name or "· · ·" for seat in picture.seats], picture.you or 0)
