"""A phone's QR code and link, laid over the table."""

import io
from functools import lru_cache

import segno

from cli.screen.boxes import draw_box
from cli.screen.canvas import Area, Canvas, StyledLine, wrapped
from cli.screen.page import Layer
from cli.session.picture import PhoneLink
from cli.session.session import Session
from cli.words import phones as words
from cli.words.screen import BACK_KEY, NEXT_PHONE_KEY, Keys


@lru_cache(8)
def qr_code(url: str) -> list[str]:
    """The rows of a QR code, to be drawn light on dark: a block is a light module."""
    drawing = io.StringIO()
    segno.make_qr(url, error="L").terminal(drawing, border=2, compact=True)
    return drawing.getvalue().splitlines()


def qr_lines(canvas: Canvas, url: str, most: int) -> tuple[list[StyledLine], int]:
    """A QR code's styled lines and their width, or none if the terminal cannot show it in `most` lines."""
    qr = qr_code(url)
    if len(qr) > most or not all(map(canvas.can_show, qr)):
        return [], 0
    return [("class:qr", row) for row in qr], len(qr[0])


class PhoneBox(Layer):
    """The box that shows a phone's link.

    If any phone is awaited, it goes from one empty seat to the next, until all are taken.
    """

    def __init__(self, session: Session) -> None:
        self._session, self._turns = session, 0
        self._only_awaited = any(link.awaited for link in session.picture.links)

    @property
    def links(self) -> list[PhoneLink]:
        """The links that the box turns through."""
        return [link for link in self._session.picture.links if link.awaited or not self._only_awaited]

    @property
    def _link(self) -> PhoneLink:
        return self.links[self._turns % len(self.links)]

    @property
    def asking(self) -> str:
        return self._link.url

    def press(self, key: str) -> None:
        if action := next((action for action in self._link.actions if action.key == key), None):
            self._session.do(action)
        elif key in ("left", "right", "tab"):
            self._turns += -1 if key == "left" else 1
        else:
            self.closed = True

    def keys(self) -> Keys:
        keys = {action.key: action.label for action in self._link.actions} | BACK_KEY
        return NEXT_PHONE_KEY | keys if len(self.links) > 1 else keys

    def draw(self, canvas: Canvas, over: Area) -> None:
        link = self._link
        qr, width = qr_lines(canvas, link.url, over.height - 3)
        inside = draw_box(canvas, over, link.title, max(len(qr), 8) + 1)
        if link.connected:
            what_now: tuple[str, str] = "", words.SEATED
        elif link.warning:
            what_now = "class:refusal", link.warning
        else:
            what_now = "", words.SCAN if qr else words.OPEN
        x = inside.x + (width + 2 if qr else 0)
        canvas.lines(inside.x, inside.y, qr)
        canvas.lines(
            x, inside.y + 1, wrapped(inside.right - x, what_now, ("", ""), ("", link.about or words.TRUST))
        )
        canvas.write(inside.x, inside.bottom - 1, link.url, "class:strong")
