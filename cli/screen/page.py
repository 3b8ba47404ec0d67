"""One screenful with its key bar, and whatever may be laid over it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from functools import partial
from typing import Protocol

from cli.failure import INTERRUPTED, Failure
from cli.screen.canvas import Area, Canvas, pad, width_of
from cli.settings import Settings

# Each key with what it does. A key is one character, or a name such as "enter", "left" or "pagedown".
Keys = list[tuple[str, str]]

CAPS = {"enter": "Enter", "escape": "Esc", " ": "Space", "left": "←", "right": "→"}
_ALWAYS_SHOWN = ("?", "escape")  # the way to every other key, and the way out
_BROWSING = ("left", "right", "up", "down", "home", "end", "pageup", "pagedown", "tab", "s-tab")


class Terminal(Protocol):
    def redraw(self) -> None: ...

    def ring_bell(self) -> None: ...


class Layer(ABC):
    @abstractmethod
    def draw(self, canvas: Canvas, area: Area) -> None: ...

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def keys(self) -> Keys: ...

    @property
    def asking(self) -> Hashable:
        """Changes whenever input would mean something that it did not mean before."""
        return self

    def guards(self, key: str) -> bool:
        """Whether this key could do harm if it was meant for what came before."""
        return key not in _BROWSING


class Overlay(Layer):
    """It takes the page's keys until it is put away."""

    put_away = False

    @property
    def open(self) -> bool:
        return not self.put_away


class Page(Layer):
    settings: Settings
    terminal: Terminal  # from when it is shown
    overlay: Overlay | None = None

    def redraw(self) -> None:
        """For a change that no key brought about."""
        self.terminal.redraw()

    def interrupt(self) -> None:
        raise Failure("Stopped.", INTERRUPTED)

    def paste(self, text: str) -> None:
        """Pasted text is not keys: it goes only where text is being written."""

    @property
    def top(self) -> Layer:
        if self.overlay and not self.overlay.open:
            self.overlay = None
        return self.overlay or self

    @property
    def urgent(self) -> str:
        """What must be seen even while something is laid over the page."""
        return ""

    def take(self, key: str) -> None:
        self.top.press(key)

    def draw_whole(self, canvas: Canvas, area: Area) -> None:
        top = self.top
        self.draw(canvas, area)
        if top is not self:
            canvas.recede()
            top.draw(canvas, area.inset(0, 1))
            if self.urgent:
                canvas.write(area.x, area.y, pad(f" {self.urgent}", area.width), "class:alert")
        self._draw_keys(canvas, area, top.keys())

    def _draw_keys(self, canvas: Canvas, area: Area, keys: Keys) -> None:
        """Each key can be clicked as well. A crowded bar is set tighter, and then loses its last keys."""
        roomy = _width(keys) + 2 * len(keys) <= area.width
        for spare in [key for key in reversed(keys) if key[0] not in _ALWAYS_SHOWN]:
            if _width(keys) - 1 > area.width:
                keys = [key for key in keys if key != spare]
        x, y = area.x + 1, area.bottom - 1
        for key, meaning in keys:
            click = partial(self.take, key) if len(key) == 1 or key in CAPS else None
            cap = CAPS.get(key, key)
            x = canvas.write(x, y, f" {cap} " if roomy else cap, "class:key", click)
            x = canvas.write(x, y, f" {meaning}", "", click) + 2


def _width(keys: Keys) -> int:
    """Set tightly, with a gap after each."""
    return sum(width_of(CAPS.get(key, key) + meaning) + 3 for key, meaning in keys)
