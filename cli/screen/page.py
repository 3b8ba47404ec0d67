"""One screenful with its key bar, and whatever may be laid over it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from functools import partial

from cli.failure import INTERRUPTED, Failure
from cli.screen.canvas import Area, Canvas, pad, width_of
from cli.settings import Settings
from cli.words.screen import CAPS, STOPPED, Keys

BROWSING = ("left", "right", "up", "down", "home", "end", "pageup", "pagedown", "tab", "s-tab")
_ALWAYS_SHOWN = ("?", "escape")  # the way to every other key, and the way out


class Layer(ABC):
    """A page, or a box that is laid over one and takes its keys until it is `closed`."""

    closed = False

    @abstractmethod
    def draw(self, canvas: Canvas, area: Area) -> None: ...

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def keys(self) -> Keys:
        """What the key bar offers, the most needed first."""

    @property
    def asking(self) -> Hashable:
        """A value that changes whenever input would mean something that it did not mean before."""
        return self

    @property
    def takes_text(self) -> bool:
        """Whether a letter is now part of something being written, and not a command."""
        return False

    def guards(self, key: str) -> bool:
        """Whether this key could do harm if it was meant for what came before."""
        return key not in BROWSING


class Page(Layer):
    """A layer that fills the screen."""

    settings: Settings
    overlay: Layer | None = None
    urgent = ""  # what must be seen even while something is laid over the page
    key_hint = ""  # in place of the key bar, until the next key
    # From when it is shown. A key redraws by itself.
    redraw: Callable[[], None]
    ring_bell: Callable[[], None]

    def interrupt(self) -> None:
        """Do what Ctrl-C does."""
        raise Failure(STOPPED, INTERRUPTED)

    def paste(self, text: str) -> None:
        """Take pasted text. It is not keys, so it goes only where text is being written."""

    @property
    def top(self) -> Layer:
        """The layer that takes the keys: an open overlay, or else the page."""
        return self.overlay if self.overlay and not self.overlay.closed else self

    def draw_whole(self, canvas: Canvas, area: Area) -> None:
        """Draw the page, any overlay, and the key bar."""
        self.draw(canvas, area)
        if self.top is not self:
            canvas.recede()
            self.top.draw(canvas, area.inset(0, 1))
            if self.urgent:
                canvas.write(area.x, area.y, pad(f" {self.urgent}", area.width), "class:alert")
        if self.key_hint:
            canvas.write(area.x, area.bottom - 1, pad(f" {self.key_hint}", area.width), "class:alert")
        else:
            _draw_keys(canvas, area, self.top)


def _draw_keys(canvas: Canvas, area: Area, layer: Layer) -> None:
    """Draw the key bar.

    Each key can be clicked as well. A crowded bar is set tighter, and then loses its last keys.
    """
    keys = layer.keys()
    tight = {key: width_of(CAPS.get(key, key) + meaning) + 3 for key, meaning in keys.items()}
    roomy = sum(tight.values()) + 2 * len(keys) <= area.width
    for spare in reversed(keys):
        if spare not in _ALWAYS_SHOWN and sum(tight.values()) - 1 > area.width:
            del tight[spare]
    x, y = area.x + 1, area.bottom - 1
    for key in tight:
        cap, click = CAPS.get(key, key), partial(layer.press, key) if len(key) == 1 or key in CAPS else None
        x = canvas.write(x, y, f" {cap} " if roomy else cap, "class:key", click)
        x = canvas.write(x, y, f" {keys[key]}", "", click) + 2
