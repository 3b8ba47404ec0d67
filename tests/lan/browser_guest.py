"""A guest in Firefox or WebKit, who plays one deal from a link and prints what the page then says.

python tests/lan/browser_guest.py firefox|webkit LINK
"""

import json
import shutil
import sys
import time

from selenium import webdriver
from selenium.webdriver.common.by import By

DEAL_TIMEOUT = 150  # seconds for the whole deal
WATCH = """
window.faults = [];
addEventListener("error", event => faults.push(event.message));
addEventListener("unhandledrejection", event => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", event => faults.push(event.violatedDirective));
"""
# The first thing that a thumb could land on, and that moves the game on.
NEXT_TAP = """
const wanted = ".deciding #choices button, .my-turn #hand .legal";
const door = [...document.querySelectorAll("button")].filter(each => each.textContent.trim() == "Sit down");
for (const button of [...door, ...document.querySelectorAll(wanted)]) {
    const box = button.getBoundingClientRect();
    const under = document.elementFromPoint(box.left + 12, box.top + 20);
    if (button.contains(under)) return [Math.round(box.left + 12), Math.round(box.top + 20)];
}
"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def tap(browser, x, y):
    pointer = webdriver.ActionChains(browser, duration=0)
    pointer.w3c_actions.pointer_action.move_to_location(x, y).click()
    pointer.perform()


def play(browser, link):
    browser.set_window_size(500, 800)  # the narrowest that Firefox allows
    browser.get(link)
    browser.execute_script("localStorage.pace = '0'")
    browser.refresh()
    browser.execute_script(WATCH)
    deadline = time.monotonic() + DEAL_TIMEOUT
    # A sheet that is still fading in has no visible text.
    while not (
        result := "".join(each.text for each in browser.find_elements(By.CSS_SELECTOR, "#result[open]"))
    ):
        assert time.monotonic() < deadline, browser.find_element(By.TAG_NAME, "body").text
        if place := browser.execute_script(NEXT_TAP):
            tap(browser, *place)
        time.sleep(0.1)
    overflows = browser.execute_script("return document.documentElement.scrollWidth > innerWidth")
    return {
        "result": result,
        "faults": browser.execute_script("return faults"),
        "overflows": overflows,
    }


if __name__ == "__main__":
    with {"firefox": firefox, "webkit": webkit}[sys.argv[1]]() as opened:
        print(json.dumps({"event": "played", **play(opened, sys.argv[2])}), flush=True)
