"""Every colour on the screen.

Text keeps the terminal's own colours, or takes one that reads on both black and white. The felt and the cards
set both of theirs. No meaning rests on colour alone, so `NO_COLOR` loses nothing.
"""

import re
from functools import cache

from prompt_toolkit.styles import Style

_COLOURS = {
    "quiet": "#808080",
    "strong": "bold",
    "accent": "#00875f bold",
    "coach": "#0087af",
    "talk": "#af5fd7",
    "refusal": "#d75f00 bold",
    "alert": "bg:#ffd75f #000000 bold",
    "chosen": "reverse bold",
    "key": "reverse",
    "hearts": "#ff005f",
    "diamonds": "#ff005f",
    "felt": "bg:#005f00 #ffffff",
    "felt-quiet": "bg:#005f00 #87d787",
    "felt-turn": "bg:#000000 #ffd75f reverse bold",
    "felt-call": "bg:#005f00 #ffff87 bold",
    "back": "bg:#005faf #afd7ff",
    "qr": "bg:#000000 #ffffff",
    "card": "bg:#ffffff #000000",
    "card-edge": "#8a8a8a",
    "card hearts": "#d70000",
    "card diamonds": "#d70000",
    "barred": "bg:#a8a8a8",
    "lit": "bg:#ffffaf bold",
}
_FOUR_COLOURS = {
    "diamonds": "#0087ff",
    "clubs": "#00af00",
    "card diamonds": "#005fd7",
    "card clubs": "#008700",
}


@cache
def palette(four_colours: bool) -> Style:
    """The styles in colour, with a colour for each suit if `four_colours`."""
    return Style.from_dict(_COLOURS | _FOUR_COLOURS if four_colours else _COLOURS)


@cache
def colourless() -> Style:
    """The styles for `NO_COLOR`, which keep only bold and reverse.

    A QR code keeps its black and white. In a light terminal's own it would be a negative.
    """
    shapes = {name: re.sub(r"#\w{6}", "ansidefault", style) for name, style in _COLOURS.items()}
    return Style.from_dict(shapes | {"qr": _COLOURS["qr"]})
