"""Puts a page on the terminal and gives it the keys and clicks. The only module that runs prompt_toolkit."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from prompt_toolkit.application import Application, get_app_session
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import DynamicStyle

from cli.failure import INTERRUPTED, Failure
from cli.screen.canvas import Canvas, Click, wrapped
from cli.screen.page import BROWSING, Page
from cli.screen.palette import colourless, palette
from cli.session.guard import InputGuard
from cli.terminal import SMALLEST
from cli.words import screen as words
from cli.words.glyphs import Glyphs
from p2p.text import western_digits

T = TypeVar("T")

LARGEST = (150, 46)  # beyond this the eye has too far to travel, so the page is centred
_KEYS = {name: name for name in (*BROWSING, "enter", "backspace", "delete", "escape")}
_KEYS |= {f"c-{letter}": f"c-{letter}" for letter in "acekuw"} | {"<sigint>": "c-c", "f1": "?"}


async def show(page: Page, until: Awaitable[T]) -> T:
    """Keep `page` on the screen while `until` runs, and leave the terminal as it was however that ends."""
    terminal = _Terminal(page)
    work = asyncio.ensure_future(until)
    try:
        await terminal.app.run_async(
            pre_run=lambda: work.add_done_callback(lambda _: terminal.leave()), set_exception_handler=False
        )
        return work.result()
    except EOFError:
        raise Failure(words.TERMINAL_CLOSED, INTERRUPTED) from None
    finally:
        work.cancel()
        await asyncio.gather(work, return_exceptions=True)


class _Terminal:
    """The prompt_toolkit application that shows one page."""

    def __init__(self, page: Page) -> None:
        self._page, self._fits, self._guard = page, True, InputGuard(asyncio.get_running_loop())
        plain = get_app_session().output.get_default_color_depth() is ColorDepth.DEPTH_1_BIT  # as by NO_COLOR
        self.app: Application[None] = Application(
            Layout(Window(_Surface(self._draw, self._click), always_hide_cursor=True)),
            key_bindings=self._bindings(),
            style=DynamicStyle(lambda: colourless() if plain else palette(page.settings.four_colours)),
            color_depth=ColorDepth.DEPTH_4_BIT if plain else None,
            include_default_pygments_style=False,
            full_screen=True,
            mouse_support=True,
            erase_when_done=True,  # after a resize, tmux would spill the last frame into the scrollback
        )
        page.redraw, page.ring_bell = self._redraw, self.app.output.bell
        self.app.ttimeoutlen = 0.05  # or Esc would lag while a longer key sequence is awaited

    def _redraw(self) -> None:
        self._guard.show(self._page.top.asking)
        self.app.invalidate()

    def leave(self, error: Exception | None = None) -> None:
        """End the application, if it is running. `show` then raises `error`, if there is one."""
        if self.app.is_done or not self.app.is_running:
            return
        if error:
            self.app.exit(exception=error)
        else:
            self.app.exit()

    def _carry_out(self, action: Click) -> None:
        """Do what a key or a click means and redraw, or leave with the error that it raises.

        prompt_toolkit would print an exception over the page and carry on. It belongs to our caller.
        """
        try:
            self._page.key_hint = ""
            action()
            self._redraw()
        except Exception as error:
            self.leave(error)

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for name, key in _KEYS.items():
            bindings.add(name, eager=True)(partial(self._press, key))
        bindings.add("c-j")(self._line_feed)
        bindings.add("c-l")(self._repaint)
        bindings.add("<any>")(self._type)
        bindings.add("<bracketed-paste>")(lambda event: self._page.paste(event.data))
        return bindings

    def _press(self, key: str, _: KeyPressEvent) -> None:
        """Give a key to the top layer, through the guard. In too small a window only Ctrl-C works."""
        if key == "c-c":
            self._carry_out(self._page.interrupt)
        elif self._fits:
            press = partial(self._carry_out, lambda: self._page.top.press(key))
            self._guard.press(key, press, self._page.top.guards(key))

    def _type(self, event: KeyPressEvent) -> None:
        """Handle a printable character, as text or as a command.

        As commands, any script's digits work. Its letters get a hint, since its layouts differ.
        """
        key = event.data
        if len(key) != 1 or not key.isprintable():
            return
        if self._page.top.takes_text:
            self._press(key, event)
        elif key.isalpha() and not key.isascii():
            self._page.key_hint = words.OTHER_LAYOUT
        else:
            self._press(western_digits(key).replace("؟", "?"), event)

    def _line_feed(self, event: KeyPressEvent) -> None:
        """Take a line feed as Enter, unless it follows a carriage return.

        Some terminals send Enter as a line feed, and some as a carriage return and then one.
        """
        if [press.key for press in event.previous_key_sequence] != ["c-m"]:
            self._press("enter", event)

    def _repaint(self, _: KeyPressEvent) -> None:
        """Draw the whole screen afresh, for Ctrl-L.

        `Renderer.clear` would leave the alternate screen first, and so wipe the shell's.
        """
        self.app.output.cursor_goto(0, 0)
        self.app.renderer.reset(leave_alternate_screen=False)

    def _click(self, event: MouseEvent) -> None:
        click = self._canvas.click_at(event.position.y, event.position.x)
        if click and self._guard.settled:
            self._carry_out(click)

    def _draw(self) -> StyleAndTextTuples:
        """Draw one frame: the page, or a complaint that the window is too small for it."""
        rows, columns = self.app.output.get_size()
        canvas = Canvas(columns, rows, Glyphs(self.app.output.encoding(), self._page.settings.suit_letters))
        if not isinstance(self.app.output, Vt100_Output):
            columns += 1  # of a Windows console, prompt_toolkit neither counts nor draws in the last
        self._fits = columns >= SMALLEST[0] and rows >= SMALLEST[1]
        if self._fits:
            try:
                self._page.draw_whole(canvas, canvas.area.centred(*LARGEST))
            except Exception as error:
                self.leave(error)
            self._guard.show(self._page.top.asking)
        else:
            complaint = words.TOO_SMALL.format(columns=columns, rows=rows)
            canvas.lines(0, 0, wrapped(max(canvas.area.width, 1), ("", complaint)))
        self._canvas = canvas
        return canvas.fragments(self.app.render_counter)


class _Surface(FormattedTextControl):
    """The control that shows the canvas, and passes on raw clicks.

    Its own way of finding what was clicked would count the characters of escape sequences.
    """

    def __init__(self, draw: Callable[[], StyleAndTextTuples], click: Callable[[MouseEvent], None]) -> None:
        super().__init__(draw)
        self._click = click

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        if mouse_event.event_type is not MouseEventType.MOUSE_DOWN:
            return NotImplemented
        self._click(mouse_event)
        return None
