"""A guest with a real browser the size of a phone, and the `fourhand` programs that it sits down with."""

import json
import os
import subprocess
import sys
import threading
from importlib.resources import files
from pathlib import Path

from p2p.engine import DECK
from tests.cli.phone.page_keys import KNOWN_SECRET, PageKeys

UPRIGHT, SIDEWAYS = {"width": 360, "height": 640}, {"width": 640, "height": 360}
PAGE_TIMEOUT_MS = 30_000  # milliseconds

LIFETIME = 600  # seconds, so that an event that never comes fails a test instead of hanging it
SETTLE = 400  # milliseconds, as in guard.js

# The page's timers run in real time until `stopped`. From then each has its whole length to run, by `run`.
# Playwright's clock can be paused only at a time that is still to come, which on a busy machine is a race.
CLOCK = """{
    const [timers, realTimeout] = [new Map(), setTimeout];
    const fire = id => { const timer = timers.get(id); timers.delete(id); timer?.act() };
    const inOrder = () => [...timers].sort(([, a], [, b]) => a.due - b.due);
    const next = end => inOrder().find(([, { due }]) => due <= end);
    window.clock = {
        now: 0,
        stopped: false,
        run(milliseconds) {
            const end = clock.now + milliseconds;
            for (let first; first = next(end); fire(first[0])) clock.now = first[1].due;
            clock.now = end;
        },
        restart() {
            clock.stopped = false;
            for (const [id, { due }] of timers) realTimeout(() => fire(id), due - clock.now);
        },
    };
    window.setTimeout = (act, delay) => {
        const id = realTimeout(() => clock.stopped || fire(id), delay);
        timers.set(id, { act, due: clock.now + delay });
        return id;
    };
    window.clearTimeout = id => timers.delete(id);
}"""

# So that a test can read a page's traffic. Only its key is 32 bytes long.
USE_THE_KNOWN_SECRET = f"""{{
    const random = crypto.getRandomValues.bind(crypto), known = {list(KNOWN_SECRET)};
    crypto.getRandomValues = bytes => bytes.length == 32 ? Uint8Array.from(known) : random(bytes);
}}"""


def expect(locator):
    """Playwright's. It is imported late, so that where it is missing only the browser's tests are skipped."""
    from playwright import sync_api

    return sync_api.expect(locator)


def blank_page(context):
    """One that can import the page's modules, with no laptop."""

    def serve(route):
        if name := route.request.url.partition("/page/")[2]:
            route.fulfill(path=files("cli.phone") / "page" / name)
        else:
            route.fulfill(content_type="text/html", body="")

    page = context.new_page()
    page.route("**/*", serve)
    page.goto("http://127.0.0.1/")
    return page


class LoopbackProgram:
    def __init__(self, home, arguments, output):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.cards", *arguments, "--interface", "127.0.0.1", "--no-mdns"],
            env=os.environ | {"FOURHAND_HOME": str(home)},
            cwd=Path(__file__).parents[3],
            stdin=subprocess.PIPE,
            stdout=output,
            encoding="utf-8",
        )
        self._deadline = threading.Timer(LIFETIME, self.process.kill)
        self._deadline.start()

    def event(self, name):
        return next(event for event in map(json.loads, self.process.stdout) if event["event"] == name)

    def output_up_to(self, words):
        printed = ""
        while words not in printed:
            printed += next(self.process.stdout)
        return printed

    def last_output(self):
        """Kill it, and return what it had printed and nobody had read."""
        self.process.kill()
        return self.process.stdout.read()

    def type_every_move(self):
        """`--plain` reads a script's lines only at its turn, and refuses them until one is legal."""
        self.process.stdin.write("\n".join(["stand", "take one", "trump H", *DECK] * 40) + "\n")
        self.process.stdin.flush()

    def kill(self):
        self._deadline.cancel()
        with self.process:
            self.process.kill()


class BrowserPhone:
    """`traffic` is as a `FakePhone`'s. `complaints` holds script errors, policy violations and alerts."""

    def __init__(self, context, link, prepare=None):
        self.page = page = context.new_page()
        self.traffic, self.complaints, self.fetched = [], [], []
        page.set_default_timeout(PAGE_TIMEOUT_MS)
        page.on("websocket", self._listen_in)
        page.on("request", lambda request: self.fetched.append(request.url))
        page.on("pageerror", self.complaints.append)
        page.on("dialog", lambda alert: (self.complaints.append(alert.message), alert.dismiss()))
        page.on("console", self._read_the_console)
        page.add_init_script("try { localStorage.pace ??= '0' } catch {}")
        page.add_init_script(USE_THE_KNOWN_SECRET + CLOCK)
        if prepare:
            prepare(page)
        self.response = page.goto(link)

    def _read_the_console(self, line):
        # Chromium may ask for the icon again at any time, even once the laptop has gone.
        if line.type == "error" and not line.location["url"].endswith("icon.svg"):
            self.complaints.append(line.text)

    def _listen_in(self, socket):
        ciphers = {}

        def overhear(way, frame):
            if ciphers:
                self.traffic.append((way, json.loads(ciphers[way].decrypt(frame))))
            elif way == "heard":
                ciphers["sent"], ciphers["heard"] = PageKeys(KNOWN_SECRET).ciphers(frame)

        socket.on("framereceived", lambda frame: overhear("heard", frame))
        socket.on("framesent", lambda frame: overhear("sent", frame))

    def wait_until(self, condition):
        for _ in range(PAGE_TIMEOUT_MS // 20):
            if condition():
                return
            self.page.wait_for_timeout(20)
        raise TimeoutError

    def stop_clock(self):
        """Let whatever has appeared settle. After that, time passes on the page only by `run_clock`."""
        self.page.evaluate(f"clock.stopped = true; clock.run({SETTLE})")

    def run_clock(self, milliseconds):
        self.page.evaluate(f"clock.run({milliseconds})")

    def restart_clock(self):
        self.page.evaluate("clock.restart()")

    def set_pace(self, pace):
        self.page.locator("#pace").select_option(label=pace, force=True)

    def sent(self, kind):
        return [message for way, message in self.traffic if way == "sent" and message["type"] == kind]

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()

    def enter(self, name, by="Sit down"):
        self.page.get_by_label("Your name").fill(name)
        self.tap(by)

    def heard(self, kind):
        return [message for way, message in self.traffic if way == "heard" and message["type"] == kind]

    def centre_of(self, selector):
        """Once it takes taps. A tap there later lands on whatever has come in its place."""
        target = self.page.locator(selector).first
        target.tap(trial=True)
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def play_by_itself(self):
        """Much cheaper than a tap from outside for every card."""
        self.page.evaluate(
            """setInterval(() => {
                const next = "#result[open] .dismiss, .my-turn.deciding #choices button, .my-turn .legal";
                for (const _ of [1, 2]) document.querySelector(next)?.click();
            }, 100)"""
        )

    def labels(self, selector):
        return self.page.locator(selector).evaluate_all("all => all.map(each => each.ariaLabel)")

    def cards(self):
        """What is in the hand and on the table, as a screen reader would say it."""
        return self.labels("#hand button"), self.labels("#felt .card")

    def has_turn(self):
        """Wait for a turn, or else for the score of the deal."""
        self.page.locator(".my-turn, #result[open]").first.wait_for()
        return not self.page.locator("#result").is_visible()

    def move(self):
        calls = self.page.locator(".deciding #choices button")
        if calls.count():
            calls.first.tap()
        else:
            card = self.page.locator("#hand .legal").first
            card.tap()
            card.tap()

    def play_until(self, selector):
        """Up to a turn at which the page shows this."""
        while not (self.has_turn() and self.page.locator(selector).count()):
            if self.has_turn():
                self.move()
            else:
                self.page.locator("#result .dismiss").tap()

    def sees(self, words):
        expect(self.page.get_by_text(words).filter(visible=True).first).to_be_visible(timeout=PAGE_TIMEOUT_MS)

    def out_of_reach(self):
        """Buttons that are off the screen, or too small for a thumb."""
        return self.page.locator("#table button:visible").evaluate_all(
            """all => all.filter(button => {
                const box = button.getBoundingClientRect();
                const outside = box.left < 0 || box.right > innerWidth || box.top + 40 > innerHeight;
                return outside || box.width < 36 || box.height < 40;
            }).map(button => button.ariaLabel ?? button.textContent)"""
        )


class LossySocket:
    """Stands between a page and its laptop, as a Wi-Fi that can be made to lose or hold what it carries."""

    _SCRIPT = """
        window.wire = { sends: true, delivers: true, held: [], hangUps: 0 };
        window.WebSocket = class extends WebSocket {
            send(frame) { if (wire.sends) super.send(frame) }
            set onmessage(listener) {
                const carry = event => wire.delivers ? listener(event) : wire.held.push(event.data);
                super.onmessage = listener && carry;
                wire.deliver = data => listener?.({ data });
            }
            close() { wire.hangUps++; super.close() }
        }"""

    def __call__(self, page):
        self._page = page
        page.add_init_script(self._SCRIPT)

    def carries(self, requests=True, answers=True):
        """What it does not deliver to the page, it holds."""
        self._page.evaluate("now => { Object.assign(wire, now) }", {"sends": requests, "delivers": answers})

    def release(self, picked="frames"):
        """Carry everything again, beginning with the held `frames`, or what a script makes of them.

        Returns `hang_ups` as it is just then.
        """
        return self._page.evaluate(
            f"""() => {{
                wire.sends = wire.delivers = true;
                const frames = wire.held.splice(0);
                for (const frame of {picked}) wire.deliver(frame);
                return wire.hangUps;
            }}"""
        )

    def holds(self, count):
        return self._page.evaluate("wire.held.length") >= count

    @property
    def hang_ups(self):
        return self._page.evaluate("wire.hangUps")
