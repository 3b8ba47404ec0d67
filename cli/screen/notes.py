"""The words between the felt and the hand: an alert, what just happened, advice and table talk."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cli.screen.canvas import Area, Canvas, width_of, wrapped
from cli.session.picture import Alert, Picture
from cli.words.screen import CAPS
from p2p.i18n import joined


def draw_notes(canvas: Canvas, area: Area, picture: Picture, press: Callable[[str], None]) -> None:
    """Draw the notes. The most urgent claim their lines first, and are nearest to the hand."""
    if picture.alerts:
        area = _draw_alert(canvas, area, picture.alerts[0], press)
    notes = [
        ("class:refusal", picture.refusal),
        *(("class:strong", alert.text) for alert in picture.alerts[1:] if not alert.actions),
        ("class:coach", picture.advice.text if picture.advice else ""),
    ]
    y, recent = area.bottom, picture.recent
    alerted = joined(*(alert.text for alert in picture.alerts))
    notices = (("class:talk", text) for text in reversed(picture.notices) if text not in alerted)
    for style, text in (*notes, *notices):
        lines = wrapped(area.width, (style, text))[: y - area.y] if text else []
        y -= len(lines)
        canvas.lines(area.x, y, lines)
    while len(lines := wrapped(area.width, ("", " ".join(recent)))) > y - area.y and recent:
        recent = recent[1:]
    canvas.lines(area.x, area.y, lines)


def _draw_alert(canvas: Canvas, notes: Area, alert: Alert, press: Callable[[str], None]) -> Area:
    """Draw an alert with its buttons. Returns what is left of `notes`.

    It is never cut short: a long one grows up over the felt.
    """
    width = notes.width - 2
    lines = wrapped(width, ("class:alert", joined(alert.text, alert.ask)))
    buttons, x, y = [], width, len(lines) - 1
    for action in alert.actions:
        cap, label = f" {CAPS.get(action.key, action.key)} ", f" {action.label}"
        if x + width_of(cap + label) > width:
            x, y = 0, y + 1
        buttons.append((x, y, cap, label, partial(press, action.key)))
        x += width_of(cap + label) + 3
    box = Area(notes.x, min(notes.y, notes.bottom - y - 2), notes.width, y + 1)
    canvas.fill(box, "class:alert")
    canvas.lines(box.x + 1, box.y, lines)
    for x, y, cap, label, click in buttons:
        x = canvas.write(box.x + 1 + x, box.y + y, cap, "class:alert reverse", click)
        canvas.write(x, box.y + y, label, "class:alert nobold", click)
    return replace(notes, y=box.bottom, height=notes.bottom - box.bottom)
