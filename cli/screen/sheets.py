"""Boxes of text, and the one that holds a deal's score."""

from collections.abc import Sequence

from cli.screen.canvas import Area, Canvas, clip, pad, wrap
from cli.session.picture import Picture
from cli.words.phrases import joined
from cli.words.screen import MATCH_OVER

WIDTH = 78
Line = tuple[str, str]  # style and text


def draw_box(canvas: Canvas, over: Area, title: str, height: int, width: int = WIDTH) -> Area:
    """An empty titled box, with room for `height` lines if `over` has it. Returns its inside."""
    box = over.centred(width, height + 2)
    canvas.frame(box)
    canvas.write(box.x + 2, box.y, f" {clip(title, box.width - 6)} ", "class:accent")
    return box.inset(2, 1)


def spaced(paragraphs: Sequence[str]) -> list[str]:
    return [line for paragraph in paragraphs for line in ("", paragraph)][1:]


def wrapped(lines: Sequence[Line], width: int) -> list[Line]:
    return [(style, line) for style, text in lines for line in wrap(text, width)]


def draw_sheet(canvas: Canvas, over: Area, title: str, lines: Sequence[Line], skip: int = 0) -> int:
    """A box of text, scrolled down by at most `skip` lines. Returns how far it really is scrolled."""
    lines = wrapped(lines, min(WIDTH, over.width) - 4)
    inside = draw_box(canvas, over, title, len(lines))
    skip = max(0, min(skip, len(lines) - inside.height))
    for y, (style, line) in enumerate(lines[skip : skip + inside.height], start=inside.y):
        canvas.prose(inside.x, y, line, style)
    if skip + inside.height < len(lines):
        canvas.write(inside.right - 10, inside.bottom, " ↓ more ", "class:accent")
    return skip


def draw_score(canvas: Canvas, over: Area, picture: Picture) -> None:
    """The deal's points in the order that they count, and at the end of the match its result."""
    sheet, ending = picture.sheet, picture.ending
    lines: list[Line] = []
    if sheet:
        for line in sheet.lines:
            points = "" if line.team is None else f"+{line.points}"
            row = f"{line.name:10}{points:3} {pad(line.winners, 22)} {line.why}"
            lines.append(("class:quiet" if line.team is None else "", clip(row, WIDTH - 4)))
        if lines:
            lines.append(("", ""))
        lines.append(("", sheet.headline))
    if ending:
        lines += [("class:accent", line) for line in ending.lines]
    elif sheet:
        lines.append(("class:strong", joined(sheet.standing, sheet.next_dealer)))
    if sheet and sheet.verdict:
        lines.append(("class:quiet", f"✓ {sheet.verdict}" if sheet.verified else sheet.verdict))
    draw_sheet(canvas, over, MATCH_OVER if ending else f"Deal {picture.deal}", lines)
