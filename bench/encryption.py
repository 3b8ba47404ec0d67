"""What the phone's encryption adds to connecting and to a move, in Chromium with its CPU slowed four times.

    uv run python -m bench.encryption

The real page plays against the real command, with a stopwatch round each method of its `Channel`. Connecting
is from the page's making a key to its first picture, in a browser that has compiled nothing yet. A move is
all that the page sends and receives from one of its turns to the next, so the other three seats' cards count
too. The laptop's share of the same frames is timed here and added. It exits 1 if a goal is missed.
"""

import shutil
import sys
import time
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, Route, sync_playwright

from cli.phone.channel import MESSAGE_BLOCK, REQUEST_SIZE, Channel
from tests.cli.phone.page_keys import PageKeys
from tests.lan.chromium_guest import PLAY
from tests.lan.lab import Program

SLOWDOWN, CONNECTIONS = 4, 7
CONNECTING_GOAL, MOVE_GOAL = 300, 10  # milliseconds

STOPWATCH = """
import { Channel as Real } from "./channel.js?real";
window.laps = [];
function timed(name, work) {
  const start = performance.now(), result = work();
  laps.push({ name, took: performance.now() - start, turn: Boolean(result?.turn) });
  return result;
}
export class Channel {
  real = timed("key", () => new Real());
  publicKey = this.real.publicKey;
  agree = (key) => timed("agree", () => this.real.agree(key));
  encrypt = (request) => timed("encrypt", () => this.real.encrypt(request));
  decrypt = (frame) => timed("decrypt", () => this.real.decrypt(frame));
}"""


def open_slowly(browser: Browser, link: str) -> Page:
    def add_stopwatch(route: Route) -> None:
        route.fulfill(body=STOPWATCH, content_type="text/javascript")

    page = browser.new_context(viewport={"width": 360, "height": 640}, reduced_motion="reduce").new_page()
    page.set_default_timeout(600_000)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.route("**/channel.js", add_stopwatch)
    page.add_init_script("localStorage.pace = '0'")
    page.goto(link)
    page.locator("#sit:visible").wait_for()
    return page


def laptop_share(frames: int) -> tuple[float, float]:
    """Milliseconds to agree keys, and to open one request and encrypt that many frames."""
    keys, agreeing, moving = PageKeys(), [], []
    for _ in range(100):
        start = time.perf_counter()
        channel = Channel(keys.public)
        agreeing.append(time.perf_counter() - start)
        request = keys.ciphers(channel.public_key)[0].encrypt(bytes(REQUEST_SIZE))
        start = time.perf_counter()
        channel.decrypt(request)
        for _ in range(frames):
            channel.encrypt(bytes(MESSAGE_BLOCK))
        moving.append(time.perf_counter() - start)
    return 1000 * median(agreeing), 1000 * median(moving)


def measure(browser: Browser, link: str) -> tuple[list[float], list[list[float]]]:
    """The page's milliseconds for each connection, and for each frame of each move."""
    connecting = []
    for _ in range(CONNECTIONS):
        with (page := open_slowly(browser, link)).context:
            connecting.append(sum(lap["took"] for lap in page.evaluate("laps")))
    page = open_slowly(browser, link)
    page.locator("#sit").click()
    page.locator(".my-turn").wait_for()
    page.evaluate(f"laps.length = 0; {PLAY}")
    page.locator("#words.ending").wait_for()
    moves: list[list[float]] = [[]]
    for lap in page.evaluate("laps"):
        moves[-1].append(lap["took"])
        if lap["turn"]:
            moves.append([])
    return connecting, moves


def main() -> int:
    command = [sys.executable, "-m", "cli", "play", "hokm", "--rule", "target=3", "--json"]
    command += ["--seats", "easy,phone,easy,easy", "--interface", "127.0.0.1", "--no-mdns"]
    with TemporaryDirectory() as home, sync_playwright() as playwright:
        laptop = Program(command, home)
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            connecting, moves = measure(browser, laptop.wait_for("phone")["url"])
        finally:
            laptop.kill()
    frames = round(median(map(len, moves)))
    agreeing, moving = laptop_share(frames)
    connection, each_move = median(connecting) + agreeing, [sum(move) + moving for move in moves]
    print(f"Connecting: {connection:.0f} ms, and {max(connecting) + agreeing:.0f} at worst of {CONNECTIONS}.")
    print(
        f"A move of {frames} frames: {median(each_move):.1f} ms, "
        f"and under {quantiles(each_move, n=10)[-1]:.1f} for nine in ten of {len(moves)}."
    )
    return int(connection >= CONNECTING_GOAL or median(each_move) >= MOVE_GOAL)


if __name__ == "__main__":
    sys.exit(main())
