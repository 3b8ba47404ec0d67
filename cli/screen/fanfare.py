"""The banner for a court, a hang jack or a win."""

from cli.screen.canvas import Area, Canvas, Click, clip
from cli.words.fanfare import Fanfare

WIDTH, HEIGHT = 64, 7


def draw_fanfare(canvas: Canvas, over: Area, fanfare: Fanfare, skip: Click) -> None:
    """Draw the banner: gold and starred for the audience's own team, and sober for the other."""
    banner, style = over.centred(WIDTH, HEIGHT), "class:alert" if fanfare.ours else "class:back bold"
    stars = "★ ★ ★" if fanfare.ours else ""
    canvas.frame(banner, style, skip)
    canvas.centre(banner.middle, banner.y + 2, f"{stars}   {fanfare.title.upper()}   {stars}", style, skip)
    canvas.centre(banner.middle, banner.y + 4, clip(fanfare.line, banner.width - 4), style, skip)
