"""A guest in Chromium, who opens a link and then does each thing that a line of input says.

python tests/lan/chromium_guest.py LINK

A line is `sit`, `say TEXT` or `play`, which is to the end of the match. Each is answered with an event.
"""

import json
import shutil
import sys

from playwright.sync_api import sync_playwright

PLAY = """setInterval(() => {
    const next = "#result[open] .dismiss, .my-turn.deciding #choices button, .my-turn .legal";
    for (const _ of [1, 2]) document.querySelector(next)?.click();
}, 100)"""


def obey(page, order, text):
    match order:
        case "sit":
            page.get_by_role("button", name="Sit down").click()
            page.locator("#table:visible, #door-warning:visible, #door-title:text('taken')").first.wait_for()
        case "say":
            page.get_by_role("button", name="Talk").click()
            page.get_by_role("textbox").fill(text)
            page.get_by_role("button", name="Send").click()
            page.locator("#talk").wait_for(state="hidden")
        case "play":
            page.evaluate(PLAY)
            page.locator("#words.ending").wait_for()


def report(page, event):
    shown, token = page.inner_text("body"), page.evaluate("localStorage.token")
    print(json.dumps({"event": event, "shown": shown, "token": token}), flush=True)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        page = playwright.chromium.launch(executable_path=path).new_page()
        page.set_default_timeout(150_000)
        page.add_init_script("localStorage.pace = '0'")
        page.goto(sys.argv[1])
        page.locator("#sit:visible, #door-title:text('taken')").first.wait_for()
        report(page, "opened")
        for order, _, text in (line.strip().partition(" ") for line in sys.stdin):
            obey(page, order, text)
            report(page, order)
