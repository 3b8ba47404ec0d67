"""A phone's QR code and link, laid over the table."""

import io
from functools import lru_cache

import segno

from cli.screen.canvas import Area, Canvas
from cli.screen.page import Keys, Overlay
from cli.screen.sheets import draw_box, wrapped
from cli.session.picture import PhoneLink
from cli.session.session import Session
from cli.words import phones as words


@lru_cache(8)
def qr_code(url: str) -> list[str]:
    """To be drawn light on dark: a block is a light module."""
    drawing = io.StringIO()
    segno.make_qr(url, error="L").terminal(drawing, border=2, compact=True)
    return drawing.getvalue().splitlines()


def draw_qr(canvas: Canvas, page: Area, link: PhoneLink) -> Area:
    """At the top right of `page`, where the terminal can show it. Returns the room that it took."""
    qr = qr_code(link.url)
    qr = qr if all(map(canvas.can_show, qr)) and len(qr) < page.height else []
    width = len(qr[0]) if qr else 0
    for y, row in enumerate(qr, start=page.y):
        canvas.write(page.right - width, y, row, "class:qr")
    return Area(page.right - width, page.y, width, len(qr))


def draw_link(canvas: Canvas, over: Area, link: PhoneLink) -> None:
    qr = qr_code(link.url)
    qr = qr if all(map(canvas.can_show, qr)) and len(qr) <= over.height - 3 else []
    inside = draw_box(canvas, over, link.title, max(len(qr), 8) + 1)
    for y, row in enumerate(qr, start=inside.y):
        canvas.write(inside.x, y, row, "class:qr")
    x = inside.x + (len(qr[0]) + 2 if qr else 0)
    if link.connected:
        what_now = "", words.SEATED
    elif link.warning:
        what_now = "class:refusal", link.warning
    else:
        what_now = "", words.SCAN if qr else words.OPEN
    paragraphs = [what_now, ("", ""), ("", link.about or words.TRUST)]
    for y, (style, line) in enumerate(wrapped(paragraphs, inside.right - x)):
        canvas.write(x, inside.y + 1 + y, line, style)
    canvas.write(inside.x, inside.bottom - 1, link.url, "class:strong")


class PhoneBox(Overlay):
    """If any phone is awaited, it goes from one empty seat to the next, and closes when all are taken."""

    def __init__(self, session: Session) -> None:
        self._session, self._turns = session, 0
        self._only_awaited = any(link.awaited for link in session.picture.links)

    @property
    def _links(self) -> list[PhoneLink]:
        return [link for link in self._session.picture.links if link.awaited or not self._only_awaited]

    @property
    def _link(self) -> PhoneLink:
        return self._links[self._turns % len(self._links)]

    @property
    def open(self) -> bool:
        self.put_away |= not self._links
        return not self.put_away

    @property
    def asking(self) -> str:
        return self._link.url

    def press(self, key: str) -> None:
        if action := next((action for action in self._link.actions if action.key == key), None):
            self._session.do(action)
        elif key in ("left", "right", "tab"):
            self._turns += -1 if key == "left" else 1
        else:
            self.put_away = True

    def keys(self) -> Keys:
        keys = [*((action.key, action.label) for action in self._link.actions), ("escape", "go back")]
        return [("right", "next phone"), *keys] if len(self._links) > 1 else keys

    def draw(self, canvas: Canvas, over: Area) -> None:
        draw_link(canvas, over, self._link)
