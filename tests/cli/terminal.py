"""A terminal emulator with the real screens running in it, in this process."""

import asyncio
from collections import deque
from contextlib import asynccontextmanager
from contextvars import ContextVar, copy_context
from unittest.mock import patch

import pyte
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from cli.session.guard import InputGuard
from tests.clock import Clock

SCREEN_TIMEOUT = 60  # seconds; only a failing test waits so long
A_LOOK, A_KEYSTROKE = 1, 0.1  # seconds on a terminal's own clock: before a person acts, and within a word
_CLOCK = ContextVar("the clock of the terminal that a program runs in")
KEYS = {
    "enter": "\r",
    "escape": "\x1b",
    "space": " ",
    "backspace": "\x7f",
    "ctrl-c": "\x03",
    "ctrl-u": "\x15",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
}


class Terminal:
    """A screen and a keyboard, with a `clock` for the input guard that moves only as keys arrive.

    `frames` holds the text of the screen after every write to it, and `raw` all that was written.
    """

    def __init__(self, keyboard, columns, rows, encoding):
        self.screen = pyte.Screen(columns, rows)
        self.encoding = encoding
        self.frames, self.raw = [""], ""
        self.program = self.app_session = None
        self.on_frame = lambda frame: None
        self._keyboard, self._stream = keyboard, pyte.Stream(self.screen)
        self._drawn = asyncio.Event()
        self.clock, self._pauses = Clock(), deque()  # the pause before each key that is yet to be read
        self._attach, keyboard.attach = keyboard.attach, self._attach_an_app

    def _attach_an_app(self, read):
        self.app_session.app.key_processor.before_key_press += self._pause
        return self._attach(read)

    def _pause(self, _):
        self.clock.wait(self._pauses.popleft())

    def write(self, data):
        data.encode(self.encoding)
        self.raw += data
        self._stream.feed(data)
        self.frames.append("\n".join(map("".join, self.cells)))
        self.on_frame(self.text)
        self._drawn.set()

    def flush(self):
        pass

    @property
    def cells(self):
        columns, rows = range(self.screen.columns), range(self.screen.lines)
        return [[line[x].data for x in columns] for line in map(self.screen.buffer.__getitem__, rows)]

    @property
    def text(self):
        return self.frames[-1]

    @property
    def prose(self):
        """The screen as one line, for a sentence that may have been wrapped."""
        return " ".join(self.text.replace("│", " ").split())

    def line_with(self, text):
        return next(line for line in self.text.splitlines() if text in line)

    def place_of(self, text):
        """The column and row where `text` last appears."""
        for y, row in reversed(list(enumerate(self.cells))):
            for x in range(len(row)):
                if row[x] and "".join(row[x:]).startswith(text):
                    return x, y
        raise AssertionError(f"No {text!r} in:\n{self.text}")

    def look_of(self, text):
        x, y = self.place_of(text)
        return self.screen.buffer[y][x]

    def press(self, *keys, after=A_LOOK):
        """Each is a name in `KEYS` or text to type, and comes `after` so many seconds."""
        texts = [KEYS.get(key, key) for key in keys if key]
        for text in texts:
            presses = []
            Vt100Parser(presses.append).feed_and_flush(text)
            self._pauses += [after, *[A_KEYSTROKE] * (len(presses) - 1)]
        self._keyboard.send_text("".join(texts))

    def paste(self, text):
        self.press(f"\x1b[200~{text}\x1b[201~")

    def click(self, text, after=A_LOOK):
        x, y = self.place_of(text)
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m", after=after)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.app_session.app.invalidate()

    async def until(self, condition):
        try:
            async with asyncio.timeout(SCREEN_TIMEOUT):
                while not (found := condition()):
                    assert not self.program.done(), f"It ended with {self.program.result()!r}:\n{self.text}"
                    self._drawn.clear()
                    await self._drawn.wait()
        except TimeoutError:
            raise AssertionError(f"The screen stayed at:\n{self.text}") from None
        return found

    async def sees(self, *texts):
        """Wait for any one of these, and return it."""
        return await self.until(
            lambda: next((text for text in texts if text in self.prose or text in self.text), None)
        )

    async def loses(self, text):
        await self.until(lambda: text not in self.prose)

    async def choose(self, label):
        """Move a menu's cursor down to a row, and press Enter."""
        await self.sees(label)
        while not any(f"▸ {label}" in " ".join(line.split()) for line in self.text.splitlines()):
            before = self.text
            self.press("down")
            await self.until(lambda before=before: self.text != before)
        self.press("enter")

    async def outcome(self):
        return await asyncio.wait_for(self.program, SCREEN_TIMEOUT)


@asynccontextmanager
async def showing(program, columns=80, rows=24, encoding="utf-8", colours=ColorDepth.DEPTH_8_BIT):
    with create_pipe_input() as keyboard:
        terminal = Terminal(keyboard, columns, rows, encoding)
        output = Vt100_Output(
            terminal,
            lambda: Size(terminal.screen.lines, terminal.screen.columns),
            term="xterm",
            default_color_depth=colours,
            enable_cpr=False,
        )
        with (
            create_app_session(keyboard, output) as terminal.app_session,
            patch("cli.screen.app.InputGuard", lambda loop: InputGuard(_CLOCK.get())),
        ):
            context = copy_context()
            context.run(_CLOCK.set, terminal.clock)
            terminal.program = context.run(asyncio.ensure_future, program)
            terminal.program.add_done_callback(lambda _: terminal._drawn.set())
            try:
                yield terminal
            finally:
                terminal.program.cancel()
                await asyncio.gather(terminal.program, return_exceptions=True)
