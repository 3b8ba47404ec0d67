"""The picture in a menu's corner: who sits where if that is known, and otherwise four cards."""

from cli.menus.menu import SeatingChart
from cli.screen.canvas import Area, Canvas, clip, width_of
from cli.screen.cards import SMALL, draw_card
from cli.screen.felt import BOTTOM, LEFT, RIGHT, TOP
from cli.session.scene import place_of
from p2p.engine.cards import team

_CARDS = ("AS", "JH", "6C", "TD")


def draw_emblem(canvas: Canvas, page: Area, seating: SeatingChart | None) -> Area:
    """Draw the seating, or else four cards, at the top right of `page`. Returns the room that it took."""
    if seating is None:
        area = Area(page.right - len(_CARDS) * SMALL.width, page.y, len(_CARDS) * SMALL.width, SMALL.height)
        for index, card in enumerate(_CARDS):
            draw_card(canvas, area.x + index * SMALL.width, area.y, card, SMALL)
        return area
    width = page.width - 52 if page.width < 80 else 34
    area = Area(page.right - width, page.y, width, 5)
    canvas.fill(area, "class:felt")
    canvas.centre(area.middle, area.y + 1, "│", "class:felt-quiet")
    canvas.centre(area.middle, area.y + 3, "│", "class:felt-quiet")
    canvas.write(area.x + 1, area.y + 2, "─" * (width - 2), "class:felt-quiet")
    for seat, name in enumerate(seating.names):
        place = place_of(seat, seating.bottom, seating.rules)
        style = "class:felt-call" if team(seat) == team(seating.bottom) else "class:felt bold"
        label = f" {clip(name, width - 2 if place in (TOP, BOTTOM) else width // 2 - 3)} "
        x = {LEFT: area.x, RIGHT: area.right - width_of(label)}.get(place, area.middle - width_of(label) // 2)
        canvas.write(x, area.y + {TOP: 0, BOTTOM: 4}.get(place, 2), label, style)
    return area
