"""Playing cards, in three sizes."""

from dataclasses import dataclass

from cli.screen.canvas import Area, Canvas, Click, suit_style
from cli.words.cards import card_name
from p2p.engine import Card


@dataclass(frozen=True)
class CardSize:
    """The size of a drawn card, in cells."""

    width: int
    height: int


SMALL, MEDIUM, LARGE = CardSize(5, 4), CardSize(7, 5), CardSize(9, 7)

# The three middle rows of a large card. Each * is a pip.
_PIPS = {
    "2": ("*", "", "*"),
    "3": ("*", "*", "*"),
    "4": ("*   *", "", "*   *"),
    "5": ("*   *", "*", "*   *"),
    "6": ("*   *", "*   *", "*   *"),
    "7": ("*   *", "* * *", "*   *"),
    "8": ("* * *", "*   *", "* * *"),
    "9": ("* * *", "* * *", "* * *"),
    "T": ("* * *", "* * * *", "* * *"),
    "J": ("╭───╮", "│ J │", "╰───╯"),
    "Q": ("╭───╮", "│ Q │", "╰───╯"),
    "K": ("╭───╮", "│ K │", "╰───╯"),
    "A": ("", "*", ""),
}


def draw_card(
    canvas: Canvas, x: int, y: int, card: Card, size: CardSize, look: str = "", click: Click | None = None
) -> None:
    """Draw a card face up, with its top left corner at `x` and `y`.

    `look` is "barred" for a card that may not be played, or "lit" for one that stands out.
    """
    name, inner = card_name(card), size.width - 2
    pip, paper = name[-1], f"class:card,{look}" if look else "class:card"
    if size is SMALL:
        face = [name, pip.rjust(inner)]
    else:
        middle = _PIPS[card[0]] if size is LARGE else ("*",)
        face = [name, *(row.replace("*", pip).center(inner) for row in middle), name.rjust(inner)]
    canvas.frame(Area(x, y, size.width, size.height), f"{paper},card-edge nobold", click)
    for row, text in enumerate(face, start=1):
        canvas.write(x + 1, y + row, text, f"{paper},{suit_style(pip)} bold", click)


def draw_backs(canvas: Canvas, x: int, y: int, count: int, size: CardSize) -> None:
    """Draw cards face down, fanned one column apart."""
    for left in range(x, x + count):
        canvas.frame(Area(left, y, size.width, size.height), "class:back")
    if count:
        canvas.lines(x + count, y + 1, [("class:back", "░" * (size.width - 2))] * (size.height - 2))
