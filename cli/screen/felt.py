"""The green cloth: four seats around the trick, with the kicks, a face-down card and the pile."""

from collections.abc import Sequence

from cli.screen.canvas import Area, Canvas, clip, suit_style, width_of
from cli.screen.cards import SMALL, CardSize, draw_backs, draw_card
from cli.session.picture import Picture, SeatPicture
from cli.words import screen as words
from cli.words.cards import GLYPHS, card_name
from p2p.engine.cards import suit
from p2p.i18n import with_commas

BOTTOM, LEFT, TOP, RIGHT = range(4)
_FAN = CardSize(5, 3)


def draw_felt(canvas: Canvas, area: Area, card: CardSize, picture: Picture) -> None:
    canvas.fill(area, "class:felt")
    roomy = area.height >= 2 * card.height + 7
    top = area.y + (5 if roomy else 2)
    trick = Area(area.x, top, area.width, area.bottom - 1 - top).centred(3 * card.width + 4, 2 * card.height)
    # With every hand face up there is no room in the corners, and the panel shows them anyway.
    if picture.places[TOP].hand is None or area.width >= 80:
        _corners(canvas, area, card if area.height >= 3 * card.height + 1 else SMALL, picture)
        _trump(canvas, area, picture)
    _onlookers(canvas, picture.onlookers, area)
    for side, place in enumerate(picture.places):
        _played(canvas, place, side, trick, card)
        if side in (LEFT, RIGHT):
            left, right = (area.x, trick.x) if side == LEFT else (trick.right, area.right)
            y = trick.y + card.height - (3 if roomy and place.hand is None else 1)
            _side_seat(canvas, place, Area(left, y, right - left, 5).inset(1), roomy)
        elif side == TOP:
            _top_seat(canvas, place, area, roomy)
        else:
            _name(canvas, place, area.middle, area.bottom - 1, 20, _about(place))


def _corners(canvas: Canvas, area: Area, card: CardSize, picture: Picture) -> None:
    """Draw the kicks or a face-down card at the top left, and the pile at the top right."""
    x, y = area.x + 1, area.y + (area.height > 12)
    apart = card.width if len(picture.kicks) <= 3 else 4  # or a fourth would reach the top seat's cards
    for index, kick in enumerate(picture.kicks):
        draw_card(canvas, x + apart * index, y, kick, card)
    for place in picture.places:
        if place.laid:
            _face_down(canvas, place, x, y, card)
    if layers := min(picture.pile, 5):
        draw_backs(canvas, area.right - card.width - layers, area.y + 1, layers, _FAN)
        canvas.write(area.right - card.width, area.y + 2, str(picture.pile).center(3), "class:back bold")


def _trump(canvas: Canvas, felt: Area, picture: Picture) -> None:
    """Draw the trump on a plaque in a top corner, well away from any seat, so that it is nobody's call."""
    if picture.trump:
        name = words.trump(picture.trump, picture.trump_settled)
        plaque = Area(felt.x + 1, felt.y + (felt.height > 12), 15, 2)
        if picture.kicks or any(place.laid for place in picture.places):  # which have the left corner
            plaque = Area(felt.right - 16, felt.y + 1, 15, 2)
        canvas.fill(plaque, "class:card")
        canvas.centre(plaque.middle, plaque.y, words.TRUMP_PLAQUE, "class:card bold")
        canvas.centre(plaque.middle, plaque.y + 1, name, f"class:card,{suit_style(name[0])} bold")


def _onlookers(canvas: Canvas, names: Sequence[str], felt: Area) -> None:
    """Name the onlookers in the bottom left corner, and count those who do not fit."""
    width = felt.width // 2 - 10
    for shown in range(len(names), 0, -1):
        more = f" +{len(names) - shown}" if shown < len(names) else ""
        text = with_commas(names[:shown])
        if width_of(text + more) <= width or shown == 1:
            lines = words.WATCHED_BY, clip(text, width - len(more)) + more
            canvas.lines(felt.x + 1, felt.bottom - 2, [("class:felt-quiet", line) for line in lines])
            return


def _face_down(canvas: Canvas, place: SeatPicture, x: int, y: int, card: CardSize) -> None:
    """Draw the card that was laid face down. Its owner sees it dimmed, and the rest see its back."""
    if place.hidden:
        draw_card(canvas, x, y, place.hidden, card, "barred")
    else:
        draw_backs(canvas, x, y, 1, card)
    canvas.write(x + card.width + 1, y + 1, words.HIDDEN, "class:felt-quiet")


def _about(place: SeatPicture) -> str:
    """The small print beside a name: its tag, whether it deals, and its title."""
    return " · ".join(filter(None, (place.tag, words.DEALS if place.deals else "", place.title)))


def _name(canvas: Canvas, place: SeatPicture, middle: int, y: int, width: int, about: str = "") -> None:
    """Draw a seat's name, lit on its turn, with `about` after it."""
    name = clip(place.name, width - 4)
    label = f" ▸ {name} " if place.moves else f" {name} "
    x = middle - width_of(label) // 2
    x = canvas.write(x, y, label, "class:felt-turn" if place.moves else "class:felt bold")
    canvas.write(x + place.moves, y, about, "class:felt-quiet")


def _top_seat(canvas: Canvas, place: SeatPicture, area: Area, roomy: bool) -> None:
    """Draw the far seat's name, and its hand in one row."""
    _name(canvas, place, area.middle, area.y, 18, _about(place))
    if place.hand is None:
        _backs(canvas, place.held, area.middle, area.y + 1, roomy)
        return
    suits = _suits(place, area.width)
    x = area.middle - sum(len(text) + 2 for text in suits) // 2
    for text in suits:
        x = canvas.write(x, area.y + 1, f" {text} ", f"class:card,{suit_style(text[0])}")


def _side_seat(canvas: Canvas, place: SeatPicture, area: Area, roomy: bool) -> None:
    """Draw a side seat's name, and its hand below that."""
    _name(canvas, place, area.middle, area.y, area.width)
    canvas.centre(area.middle, area.y + (1 if place.hand is None else 5), _about(place), "class:felt-quiet")
    if place.hand is None:
        _backs(canvas, place.held, area.middle, area.y + 2, roomy)
        return
    width = min(area.width, 20)
    for y, text in enumerate(_suits(place, width - 1), start=area.y + 1):
        canvas.centre(area.middle, y, f" {text}".ljust(width), f"class:card,{suit_style(text[0])}")


def _suits(place: SeatPicture, width: int) -> list[str]:
    """A hand as bridge columns print it, one suit to a line. Spaces go when there is no room for them."""
    lines = []
    for letter, glyph in GLYPHS.items():
        ranks = [card_name(card)[:-1] for card in place.hand or () if suit(card) == letter] or ["–"]
        spaced = " ".join([glyph, *ranks])
        lines.append(spaced if len(spaced) <= width else glyph + "".join(ranks))
    return lines


def _backs(canvas: Canvas, held: int, middle: int, y: int, roomy: bool) -> None:
    """Draw a hidden hand: a fan of backs, or a bar for each card where room is short."""
    if roomy:
        draw_backs(canvas, middle - (held + _FAN.width - 1) // 2, y, held, _FAN)
    else:
        canvas.centre(middle, y, "▌" * held, "class:felt-quiet")


def _played(canvas: Canvas, place: SeatPicture, side: int, trick: Area, card: CardSize) -> None:
    """Draw a seat's card in the trick, or else the call that it has made."""
    x = trick.x + {LEFT: 0, RIGHT: 2}.get(side, 1) * (card.width + 2)
    y = trick.y + {TOP: 0, BOTTOM: card.height}.get(side, card.height // 2)
    if place.card:
        draw_card(canvas, x, y, place.card, card, "lit" if place.takes else "")
        if place.takes:
            canvas.centre(x + card.width // 2, y + card.height - 1, "★", "class:card,lit")
    elif place.call:
        call = f"“{place.call}”"
        start = {LEFT: x, RIGHT: trick.right - len(call)}.get(side, trick.middle - len(call) // 2)
        canvas.write(start, y + card.height // 2, call, "class:felt-call")
