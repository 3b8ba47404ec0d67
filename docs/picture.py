"""Draw the README's pictures: run the real program in a terminal emulator, type, and copy the screen.

uv run python docs/picture.py
"""

import os
import select
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape

import pyte

COLUMNS = 104
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 14
PAPER, INK = "1c1c1c", "e4e4e4"
FONTS = "'DejaVu Sans Mono', Menlo, Consolas, monospace"

# The All Fours lesson is the same deal every time. Each step is what to wait for, and what to type then.
LESSON = ["learn", "all-fours", "--name", "Asha"]
A_TRICK = [
    ("do not stand", "b\r"),
    ("hunt the jack", "ah\r"),
    ("so you lead again", "kh\r"),
    ("You hanged the jack", "4s\r"),
    ("You have no clubs", "ts\r"),
    ("unlike most games", "2h"),
    ("plays 2♥", ""),
]
DOOR = ["--name", "Asha", "--interface", "127.0.0.1", "--no-mdns"]
PICKING_RUNG = [("Quick game", "\x1b[B\r"), ("Which game?", "\x1b[B\r"), ("Quick game", "")]

# Fonts leave gaps between box characters, so they are drawn as lines. Each starts at the middle of its cell.
_X, _Y = CELL_WIDTH / 2, CELL_HEIGHT / 2
LINES = {
    "─": f"m{-_X} 0h{CELL_WIDTH}",
    "│": f"m0 {-_Y}v{CELL_HEIGHT}",
    "╭": f"m{_X} 0q{-_X} 0 {-_X} {_X}v{_Y - _X}",
    "╮": f"m{-_X} 0q{_X} 0 {_X} {_X}v{_Y - _X}",
    "╰": f"m{_X} 0q{-_X} 0 {-_X} {-_X}v{_X - _Y}",
    "╯": f"m{-_X} 0q{_X} 0 {_X} {-_X}v{_X - _Y}",
}


def play(arguments: list[str], steps: list[tuple[str, str]], rows: int) -> pyte.Screen:
    if sys.platform == "win32":
        sys.exit("This script needs a pseudo-terminal, which Windows lacks.")
    import termios

    screen = pyte.Screen(COLUMNS, rows)
    stream = pyte.ByteStream(screen)
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (rows, COLUMNS))
    with tempfile.TemporaryDirectory() as home:
        Path(home, "settings.toml").write_text('pace = "instant"\n')
        environment = {"FOURHAND_HOME": home, "TERM": "xterm-256color", "PYTHONUTF8": "1"}
        command = [str(Path(sys.executable).with_name("fourhand")), *arguments]
        with subprocess.Popen(
            command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment
        ) as program:
            try:
                for awaited, keys in steps:
                    while select.select([ours], [], [], 0.5 if awaited in "".join(screen.display) else 30)[0]:
                        stream.feed(os.read(ours, 65536))
                    if awaited not in "".join(screen.display):
                        sys.exit(f"The screen never showed {awaited!r}:\n" + "\n".join(screen.display))
                    os.write(ours, keys.encode())
            finally:
                program.terminate()
    return screen


def colours(cell: pyte.screens.Char) -> tuple[str, str, bool]:
    ink, paper = (INK if cell.fg == "default" else cell.fg), (PAPER if cell.bg == "default" else cell.bg)
    return (paper, ink, cell.bold) if cell.reverse else (ink, paper, cell.bold)


def shapes(screen: pyte.Screen) -> Iterator[str]:
    for row in range(screen.lines):
        line, top = [screen.buffer[row][at] for at in range(screen.columns)], row * CELL_HEIGHT
        for (ink, paper, bold), run in groupby(enumerate(line), lambda placed: colours(placed[1])):
            cells = {at * CELL_WIDTH + _X: cell.data for at, cell in run}
            if paper != PAPER:
                size = f'width="{len(cells) * CELL_WIDTH}" height="{CELL_HEIGHT}"'
                yield f'<rect x="{min(cells) - _X:g}" y="{top}" {size} fill="#{paper}"/>'
            if path := "".join(f"M{x:g} {top + _Y:g}{LINES[c]}" for x, c in cells.items() if c in LINES):
                yield f'<path d="{path}" stroke="#{ink}"/>'
            if letters := {x: c for x, c in cells.items() if c.strip() and c not in LINES}:
                places = " ".join(f"{x:g}" for x in letters)
                weight = ' font-weight="bold"' if bold else ""
                text = escape("".join(letters.values()))
                yield f'<text x="{places}" y="{top + 14}" fill="#{ink}"{weight}>{text}</text>'


def svg(title: str, screen: pyte.Screen) -> str:
    width, height = screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" viewBox="0 0 {width} {height}">',
            f"<title>{title}</title>",
            "<style>g rect { shape-rendering: crispEdges } path { fill: none }</style>",
            f'<rect width="{width}" height="{height}" rx="8" fill="#{PAPER}"/>',
            f'<g transform="translate({MARGIN} {MARGIN})" font-family="{FONTS}" font-size="15"'
            ' text-anchor="middle">',
            *shapes(screen),
            "</g></svg>\n",
        ]
    )


if __name__ == "__main__":
    pictures = {
        "door.svg": svg("The front door", play(DOOR, PICKING_RUNG, 24)),
        "table.svg": svg("A trick of All Fours in a terminal", play(LESSON, A_TRICK, 32)),
    }
    for name, picture in pictures.items():
        Path(__file__).with_name(name).write_text(picture, encoding="utf-8")
